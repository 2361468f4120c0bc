#include "compiler/compiler_log.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "core/strings.h"
#include "ptx/outline.h"

namespace warpglass {
namespace {

constexpr std::size_t kMaxFindings = 30;
constexpr std::size_t kMaxMessageBytes = 2000;

struct Diagnostic {
  Severity severity = Severity::Error;
  std::string_view file;
  int line = 0;  ///< In `file`.
  std::string message;
  /// Where that file was included from, or its template used, from the innermost out.
  std::vector<std::pair<std::string_view, int>> trail;
  bool fromAssembler = false;
};

/// "ptxas input, line 30; error   : …", or "ptxas error   : …"
std::optional<Diagnostic> readAssemblerLine(std::string_view line) {
  const std::string_view head = before(line, " : ");
  const bool isError = contains(head, " error") || contains(head, " fatal");
  if ((!isError && !contains(head, " warning")) || contains(line, "aborted due to errors")) return std::nullopt;
  return Diagnostic{.severity = isError ? Severity::Error : Severity::Advice,
                    .line = static_cast<int>(leadingNumber(after(head, ", line "))),
                    .message = std::string(after(line, " : ")),
                    .fromAssembler = true};
}

/// The front end's "file(3): error: …" and "file(3): warning #177-D: …", or the preprocessor's "file:3:10: error: …".
std::optional<Diagnostic> readFirstLine(std::string_view line) {
  if (line.starts_with("ptxas")) return readAssemblerLine(line);
  const std::string_view place = before(line, ": "), kind = between(line, ": ", ": ");
  const bool isError = contains(kind, "error") || kind.starts_with("Error");
  if (line.starts_with(' ') || (!isError && !kind.starts_with("warning"))) return std::nullopt;
  const std::size_t fileEnd = std::min(place.ends_with(')') ? place.rfind('(') : place.find(':'), place.size());
  return Diagnostic{.severity = isError ? Severity::Error : Severity::Advice,
                    .file = place.substr(0, fileEnd),
                    .line = static_cast<int>(leadingNumber(place.substr(std::min(fileEnd + 1, place.size())))),
                    .message = std::string(after(after(line, ": "), ": "))};
}

/// The lines under a message give the arguments' types, and for a header's template the line that used it.
void readDetail(std::string_view line, Diagnostic& diagnostic) {
  line = trimmed(line);
  if (line.starts_with("argument types are:") || line.starts_with("operand types are:")) {
    diagnostic.message.append("; ").append(line);
  }
  if (const std::size_t at = line.rfind("at line "); at != std::string_view::npos) {
    diagnostic.trail.emplace_back(after(line.substr(at), " of "), leadingNumber(after(line.substr(at), "line ")));
  }
}

std::vector<Diagnostic> diagnosticsOf(std::string_view log) {
  std::vector<Diagnostic> diagnostics;
  decltype(Diagnostic::trail) includers;  // The host's compiler names them before its message.
  for (const std::string_view line : splitAt(log, '\n')) {
    if (line.starts_with("In file included from ") || (!includers.empty() && trimmed(line).starts_with("from "))) {
      includers.emplace_back(between(line, "from ", ":"), leadingNumber(after(line, ":")));
    } else if (auto diagnostic = readFirstLine(line)) {
      diagnostic->trail = std::exchange(includers, {});
      diagnostics.push_back(std::move(*diagnostic));
    } else if (!diagnostics.empty()) {
      readDetail(line, diagnostics.back());
    }
  }
  std::ranges::stable_sort(diagnostics, {}, &Diagnostic::severity);
  return diagnostics;
}

Text remedyFor(std::string_view message) {
  const auto isBeyondAscii = [](unsigned char letter) { return letter > 127; };
  if (contains(message, "unrecognized token") || contains(message, "not valid in an identifier") ||
      std::ranges::any_of(message, isBeyondAscii)) {
    return say(
        "Slides, PDFs and input methods bring curly quotes, long dashes and wide punctuation. Retype them as plain "
        "ASCII.");
  }
  if (contains(message, "open source file") || contains(message, "No such file")) {
    return say(
        "Give the header's folder with -I (Headers, in the window), or remove the #include and the code that needs "
        "it.");
  }
  if (contains(message, "is undefined")) {
    return say("Check the spelling, and declare it before this line. If it is a macro, give it a value.");
  }
  if (contains(message, "redefinition of macro") || message.ends_with("redefined")) {
    return say("The text's own #define wins over a macro given outside it. Put it inside #ifndef and #endif.");
  }
  if (contains(message, "calling a __host__ function")) {
    return say("A kernel can call only __device__ functions. Mark the function __device__, or __host__ __device__.");
  }
  if (contains(message, "too much shared data")) {
    return say(
        "Arrays declared __shared__ may take 48 KiB in all. Shrink them, or use extern __shared__ and give its "
        "size with the launch.");
  }
  return {};
}

/// At the innermost of the user's own lines that led to it.
Finding findingOf(const Diagnostic& diagnostic, const OwnName& ownName) {
  Finding finding{FindingKind::Compile, diagnostic.severity,
                  verbatim(std::string_view(diagnostic.message).substr(0, kMaxMessageBytes)),
                  remedyFor(diagnostic.message)};
  const auto placeAt = [&](std::string_view path, int line) {
    std::optional<std::string> name = line > 0 && !path.empty() ? ownName(path) : std::nullopt;
    if (name) std::tie(finding.file, finding.line) = std::pair(std::move(*name), line);
    return name.has_value();
  };
  if (placeAt(diagnostic.file, diagnostic.line) || diagnostic.line == 0 || diagnostic.fromAssembler) return finding;
  finding.message = say("In %1, line %2: %3", std::filesystem::path(diagnostic.file).filename().string(),
                        diagnostic.line, finding.message);
  for (const auto& [path, line] : diagnostic.trail) {
    if (placeAt(path, line)) break;
  }
  return finding;
}

std::vector<Finding> foldedFindings(const std::vector<Diagnostic>& diagnostics, const OwnName& ownName) {
  std::vector<Finding> findings;
  for (const Diagnostic& diagnostic : diagnostics) {
    Finding finding = findingOf(diagnostic, ownName);
    if (finding.severity == Severity::Advice && finding.line == 0) continue;
    const auto same = std::ranges::find_if(findings, [&](const Finding& other) {
      return other.line == finding.line && other.file == finding.file && other.message == finding.message;
    });
    if (same != findings.end()) {
      ++same->count;
    } else if (findings.size() < kMaxFindings) {
      findings.push_back(std::move(finding));
    }
  }
  return findings;
}

std::optional<std::string> kernelsOwnName(std::string_view path) {
  return path.ends_with(kCompiledFileName) ? std::optional(std::string()) : std::nullopt;
}

/// By the PTX's lines, those of the kernel's own text. None for PTX that an `asm` has broken beyond reading.
std::map<int, int> ownLinesOf(std::string_view text) {
  std::map<int, int> lines;
  try {
    const ptx::Unit unit = ptx::outline(text);
    const int ownFile = ptx::fileNumber(unit, kCompiledFileName);
    for (const ptx::Function& function : unit.functions) {
      const std::vector<int> located = ptx::linesIn(ownFile, function);
      for (const ptx::Statement& statement : function.statements) {
        lines[statement.ptxLine] = statement.location < 0 ? 0 : located[statement.location];
      }
    }
  } catch (const Refusal&) {
    return {};
  }
  return lines;
}

/// Of "Used 32 registers, 128 bytes smem", the number that precedes `unit`.
std::int64_t amountOf(std::string_view report, std::string_view unit) {
  if (!contains(report, unit)) return 0;
  const std::string_view head = before(report, unit);
  return leadingNumber(head.substr(head.rfind(' ') + 1));
}

}  // namespace

std::vector<Finding> findingsOfLog(std::string_view log, const OwnName& ownName) {
  return foldedFindings(diagnosticsOf(log), ownName);
}

std::vector<Finding> findingsOf(const CompilerOutput& output) {
  std::vector<Diagnostic> diagnostics = diagnosticsOf(output.log);
  std::map<int, int> ownLines;
  for (Diagnostic& diagnostic : diagnostics) {
    if (!diagnostic.fromAssembler || diagnostic.line == 0) continue;
    if (ownLines.empty()) ownLines = ownLinesOf(output.ptx);
    const auto next = ownLines.upper_bound(diagnostic.line);
    diagnostic.file = kCompiledFileName;
    diagnostic.line = next == ownLines.begin() ? 0 : std::prev(next)->second;
  }
  std::vector<Finding> findings = foldedFindings(diagnostics, kernelsOwnName);
  if (!output.succeeded && !hasError(findings)) {
    const Text message = say("The compiler failed: %1", trimmed(output.log).substr(0, kMaxMessageBytes));
    findings.insert(findings.begin(), {FindingKind::Compile, Severity::Error, message});
  }
  return findings;
}

std::string instantiationError(std::string_view log) {
  const std::vector<Diagnostic> diagnostics = diagnosticsOf(log);
  if (diagnostics.empty() || !diagnostics.front().file.ends_with(kInstantiationFileName)) return {};
  return diagnostics.front().message;
}

bool needsHostCompiler(std::string_view log) {
  return std::ranges::any_of(diagnosticsOf(log), [](const Diagnostic& diagnostic) {
    const std::string& message = diagnostic.message;
    const bool inHeader = diagnostic.line > 0 && findingOf(diagnostic, kernelsOwnName).line == 0 &&
                          !diagnostic.fromAssembler && !diagnostic.file.ends_with(kInstantiationFileName);
    return diagnostic.severity == Severity::Error &&
           (inHeader || contains(message, "JIT mode") || contains(message, "open source file") ||
            contains(message, "namespace \"std\"") || contains(message, "invalid redeclaration of type name"));
  });
}

KernelResources resourcesOf(std::string_view log, std::string_view loweredName) {
  const std::string heading = std::string("Compiling entry function '").append(loweredName).append("'");
  const std::string_view report = between(log, heading, "Compiling entry function");
  return {static_cast<int>(amountOf(report, " registers")), amountOf(report, " bytes smem"),
          std::max(amountOf(report, " bytes stack frame"), amountOf(report, " bytes cumulative stack size"))};
}

}  // namespace warpglass
