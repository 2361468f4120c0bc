#include "io/included_files.h"

#include <fstream>
#include <functional>
#include <set>

#include "core/strings.h"
#include "warpglass/files.h"
#include "warpglass/program_files.h"

namespace warpglass {
namespace {

bool isExecutableFile(const std::string& path) {
  std::string start(4, '\0');
  return std::filesystem::is_regular_file(path) && std::ifstream(path).read(start.data(), 4) && start == "\177ELF";
}

void attachThose(UserProgram& program, const std::function<bool(const std::filesystem::path&)>& mayRead) {
  std::set<std::filesystem::path> known;
  for (const SourceFile& file : program.files) known.insert(std::filesystem::path(file.name).lexically_normal());
  for (std::size_t index = 0; index < program.files.size(); ++index) {
    for (const auto& places : includedBy(program.files[index], program.includeFolders)) {
      const auto found = std::ranges::find_if(places, [&](const std::filesystem::path& place) {
        std::error_code unreadable;
        return known.contains(place) || (is_regular_file(place, unreadable) && mayRead(place));
      });
      if (found == places.end() || !known.insert(*found).second) continue;
      program.files.push_back({*found, readFile(*found, kMaxProgramBytes)});
      checkSize(program);
    }
  }
}

}  // namespace

std::vector<std::vector<std::filesystem::path>> includedBy(const SourceFile& file,
                                                           const std::vector<std::string>& includeFolders) {
  namespace fs = std::filesystem;
  std::vector<std::vector<fs::path>> includes;
  for (const std::string_view line : splitAt(file.text, '\n')) {
    const std::string_view lead = trimmed(before(line, "#")), directive = trimmed(after(line, "#"));
    if (!(lead.empty() || lead == "\xEF\xBB\xBF") || !directive.starts_with("include")) continue;
    const std::string_view operand = trimmed(after(directive, "include"));
    const bool isQuoted = operand.starts_with('"');
    const std::string_view name = isQuoted ? between(operand, "\"", "\"") : between(operand, "<", ">");
    if (name.empty()) continue;
    std::vector<fs::path>& places = includes.emplace_back();
    if (isQuoted) places.push_back((fs::path(file.name).parent_path() / name).lexically_normal());
    for (const std::string& folder : includeFolders) places.push_back((fs::path(folder) / name).lexically_normal());
  }
  return includes;
}

std::vector<const SourceFile*> unitsOf(const UserProgram& program) {
  std::set<std::filesystem::path> included;
  for (const SourceFile& file : program.files) {
    for (const auto& places : includedBy(file, program.includeFolders)) {
      for (const std::filesystem::path& place : places) {
        if (place != std::filesystem::path(file.name).lexically_normal()) included.insert(place);
      }
    }
  }
  std::vector<const SourceFile*> units;
  for (const SourceFile& file : program.files) {
    const bool isNew = included.insert(std::filesystem::path(file.name).lexically_normal()).second;
    if (isNew && isCompiledFile(file.name)) units.push_back(&file);
  }
  return units;
}

void checkSize(const UserProgram& program) {
  std::int64_t bytes = 0;
  for (const SourceFile& file : program.files) bytes += std::ssize(file.text);
  if (program.files.size() > kMaxProgramFiles || bytes > kMaxProgramBytes) {
    throw Refusal(
        say("The program has %1 files of %2 in all, but the most is %3 files of %4. Build a larger one with "
            "warpglass-cli build.",
            program.files.size(), byteSize(static_cast<double>(bytes)), kMaxProgramFiles, byteSize(kMaxProgramBytes)));
  }
}

UserProgram readProgramFiles(const std::vector<std::string>& paths) {
  if (paths.size() == 1 && isExecutableFile(paths.front())) return {.executable = paths.front()};
  UserProgram program;
  for (const std::string& path : paths) {
    if (isExecutableFile(path)) {
      throw Refusal(
          say("%1 is built already, so it goes with no other file. Put a program's own arguments after --.", path));
    }
    if (!program.files.empty() && !path.ends_with(".cu") && !std::filesystem::exists(path)) {
      throw Refusal(say("There is no file “%1”. Put a program's own arguments after --.", path));
    }
    program.files.push_back({path, readFile(path, kMaxProgramBytes)});
    checkSize(program);
  }
  return program;
}

void attachHeaders(UserProgram& program) {
  attachThose(program, [](const std::filesystem::path&) { return true; });
}

void attachHeadersBelow(UserProgram& program) {
  std::vector<std::string> folders = program.includeFolders;
  for (const SourceFile& file : program.files) folders.push_back(std::filesystem::absolute(file.name).parent_path());
  attachThose(program, [&](const std::filesystem::path& header) {
    return std::ranges::any_of(folders, [&](const std::string& folder) {
      std::error_code missing;
      const std::filesystem::path real = std::filesystem::canonical(folder, missing);
      return !missing && std::filesystem::canonical(header, missing).native().starts_with((real / "").native());
    });
  });
}

}  // namespace warpglass
