#include "program/building/built_program.h"

#include <algorithm>

#include "core/strings.h"
#include "program/building/elf_file.h"
#include "warpglass/files.h"
#include "warpglass/program_files.h"

namespace warpglass::program {
namespace {

/// A file under the current folder goes by its path from there.
std::string nameFromHere(const fs::path& path) {
  const fs::path here = fs::current_path();
  return liesIn(path, here) ? path.lexically_relative(here) : path;
}

}  // namespace

std::optional<std::string> readOwnFile(const fs::path& path) {
  std::error_code unreadable;
  if (!fs::is_regular_file(path, unreadable) || isSystemFile(path)) return std::nullopt;
  try {
    return readFile(path, kMaxProgramBytes);
  } catch (const Refusal&) {
    return std::nullopt;
  }
}

BuiltProgram::BuiltProgram(std::vector<UnitRecord> units, bool readsDisk) : readsDisk_(readsDisk) {
  for (UnitRecord& unit : units) units_.push_back(std::make_shared<const UnitRecord>(std::move(unit)));
}

BuiltProgram BuiltProgram::read(const UserProgram& program, const std::stop_token& stop) {
  const fs::path executable = fs::absolute(program.executable);
  if (::access(executable.c_str(), X_OK) != 0) {
    throw Refusal(say("Cannot start %1: %2.", program.executable, systemMessage()));
  }
  std::vector<fs::path> parts{executable};
  if (!program.confined) {
    const std::string libraries = runToEnd({.command = {"ldd", executable}}, stop).output;
    for (const std::string_view line : splitAt(libraries, '\n')) parts.emplace_back(between(line, " => ", " (0x"));
  }
  std::string records;
  bool usesStandIn = false;
  for (const fs::path& part : parts) {
    records += sectionOf(part, kRecordSection);
    usesStandIn |= contains(sectionOf(part, ".dynstr"), kStandInFile);
  }
  const bool hasKernels = !sectionOf(executable, ".nv_fatbin").empty();
  if (!usesStandIn || (hasKernels && records.empty())) {
    throw Refusal(
        say("%1 was not built for the simulator. Give its source files instead, or remove what was built "
            "and build it again through Warpglass, as in: warpglass-cli build -- make",
            program.executable));
  }
  std::vector<UnitRecord> units = unpackedRecords(records);
  for (UnitRecord& unit : units) {
    for (auto& [path, file] : unit.files) file.name = nameFromHere(path);
  }
  return {std::move(units), !program.confined};
}

std::shared_ptr<const UnitRecord> BuiltProgram::unitOf(std::string_view ptx) const {
  const std::string digest = digestOfPtx(ptx);
  const auto found = std::ranges::find(units_, digest, &UnitRecord::ptxDigest);
  return found == units_.end() ? nullptr : *found;
}

std::optional<SourceFile> BuiltProgram::ownFile(const fs::path& path) const {
  const fs::path normal = path.lexically_normal();
  for (const auto& unit : units_) {
    const auto kept = std::ranges::find(unit->files, normal, &OwnFile::path);
    if (kept != unit->files.end()) return kept->file;
  }
  std::optional<std::string> text = readsDisk_ ? readOwnFile(normal) : std::nullopt;
  return text ? std::optional(SourceFile{nameFromHere(normal), std::move(*text)}) : std::nullopt;
}

std::vector<SourceFile> BuiltProgram::files() const {
  std::vector<SourceFile> all;
  for (const auto& unit : units_) {
    for (const auto& [path, file] : unit->files) {
      if (std::ranges::count(all, file.name, &SourceFile::name) == 0) all.push_back(file);
    }
  }
  return all;
}

}  // namespace warpglass::program
