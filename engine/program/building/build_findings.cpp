#include "program/building/build_findings.h"

#include <algorithm>

#include "compiler/compiler_log.h"
#include "compiler/toolkit.h"
#include "core/strings.h"

namespace warpglass::program {
namespace {

constexpr std::size_t kMaxLinkFindings = 30, kMaxQuotedBytes = 2000;

const OwnFile* ownFileAt(const UnitRecord& unit, std::string_view spelling) {
  const fs::path path = fs::path(spelling).lexically_normal();
  const auto found = std::ranges::find_if(unit.files, [&](const OwnFile& own) {
    return own.path == path || fs::path(own.file.name).lexically_normal() == path;
  });
  return found == unit.files.end() ? nullptr : &*found;
}

void explainFailure(std::vector<Finding>& findings, std::string_view log, const Ending& ending) {
  if (ending.succeeded() || hasError(findings)) return;
  const Text cause =
      ending.cause == Ending::Cause::Exit ? verbatim(trimmed(log).substr(0, kMaxQuotedBytes)) : describeEnding(ending);
  findings.insert(findings.begin(), {FindingKind::Compile, Severity::Error, say("The compiler failed: %1", cause)});
}

std::optional<Finding> readLinkersLine(std::string_view line) {
  const auto error = [](Text message, Text remedy) {
    return Finding{FindingKind::Compile, Severity::Error, std::move(message), std::move(remedy)};
  };
  const auto named = [&](std::string_view complaint) {
    const std::string_view rest = after(line, complaint);
    return rest.empty() ? rest : before(rest.substr(1), "'");
  };
  const std::string_view missing = named("ndefined reference to "), twice = named("ultiple definition of ");
  if (missing == "main") {
    return error(say("The program has no main function."),
                 say("Name all of its source files. To run a kernel on its own, use run --kernel."));
  }
  for (const std::string_view library : {"cudnn", "cublas", "curand", "cufft", "cusparse", "cusolver"}) {
    if (!missing.starts_with(library) || !isIdentifier(missing)) continue;
    return error(say("%1 belongs to the library %2, which was not found, or is too old to have it.", missing, library),
                 say("Install the library for CUDA %1, and set CUDA_HOME to its folder.", toolkitMajor()));
  }
  if (!missing.empty()) {
    return error(say("%1 is declared and used, but none of the program's files defines it.", missing),
                 say("Name the source file that defines it too, or its library with -l."));
  }
  if (!twice.empty()) {
    return error(say("%1 is defined in more than one of the program's files.", twice),
                 say("Keep one definition, or mark it static or inline. Each program needs a run of its own."));
  }
  if (contains(line, "cannot find -l")) {
    return error(say("The library %1 was not found.", before(after(line, "cannot find -l"), ":")),
                 say("Check its name, and install its development package."));
  }
  return std::nullopt;
}

}  // namespace

std::vector<Finding> compilersFindings(const UnitRecord& unit, const Ending& ending) {
  std::vector<Finding> findings = findingsOfLog(unit.log, [&](std::string_view path) -> std::optional<std::string> {
    const OwnFile* own = ownFileAt(unit, path);
    return own ? std::optional(own->file.name) : std::nullopt;
  });
  for (Finding& finding : findings) {
    if (contains(finding.message.english(), "No such file")) {
      finding.remedy =
          say("Check the header's name, or name its folder with -I. A confined program sees only the "
              "files that came with it.");
    }
  }
  explainFailure(findings, unit.log, ending);
  return findings;
}

std::vector<Finding> linkersFindings(std::string_view log, const Ending& ending, const std::vector<UnitRecord>& units) {
  std::vector<Finding> findings;
  for (std::string_view line : splitAt(log, '\n')) {
    std::optional<Finding> finding = readLinkersLine(line);
    if (!finding || findings.size() == kMaxLinkFindings) continue;
    if (std::ranges::count(findings, finding->message, &Finding::message) > 0) continue;
    // "/usr/bin/ld: /home/a/main.cu:12: undefined reference to …"
    if (before(line, ": ").ends_with("ld")) line = after(line, ": ");
    for (const UnitRecord& unit : units) {
      if (const OwnFile* own = ownFileAt(unit, before(line, ":"))) {
        finding->file = own->file.name;
        finding->line = static_cast<int>(leadingNumber(after(line, ":")));
      }
    }
    findings.push_back(std::move(*finding));
  }
  explainFailure(findings, log, ending);
  return findings;
}

bool needsRelocatableCode(std::string_view log) {
  return std::ranges::any_of(std::array{"Unresolved extern", "requires separate compilation",
                                        "is treated as a static definition", "-static-global-template-stub"},
                             [&](const char* sign) { return contains(log, sign); });
}

}  // namespace warpglass::program
