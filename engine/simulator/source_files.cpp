#include "simulator/source_files.h"

#include <algorithm>
#include <filesystem>

#include "ptx/compiled_file.h"

namespace warpglass::sim {
namespace {

namespace fs = std::filesystem;

bool exists(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

/// A project may have a folder named include too, so that alone says nothing.
bool isSystemHeader(const fs::path& path) {
  const std::string& name = path.native();
  const auto holds = [&](std::string_view part) { return name.find(part) != std::string::npos; };
  if (name.starts_with("/usr/include/") || name.starts_with("/usr/lib/") ||
      std::ranges::any_of(std::array{"-linux/include/", "/include/cccl/", "/include/crt/", "/include/c++/"}, holds)) {
    return true;
  }
  for (fs::path folder = path.parent_path(); folder.has_relative_path(); folder = folder.parent_path()) {
    if (folder.filename() == "include" && sim::exists(folder / "vector_types.h")) return true;
  }
  return false;
}

std::string unquoted(std::string_view text) {
  std::string plain;
  for (std::size_t i = 1; i + 1 < text.size(); ++i) plain += text[text[i] == '\\' ? ++i : i];
  return plain;
}

}  // namespace

SourceFiles::SourceFiles(const ptx::Unit& unit, std::vector<std::string>& names) {
  std::map<int, fs::path> paths;
  for (const auto& [number, name] : unit.files) paths[number] = fs::path(unquoted(name)).lexically_normal();
  const auto isGivenText = [](const auto& file) { return file.second.filename() == kCompiledFileName; };
  const bool fromText = std::ranges::any_of(paths, isGivenText);
  for (const auto& file : paths) {
    const auto& [number, path] = file;
    // With a given text come stand-ins for standard headers, which are in no folder.
    const bool ours = path.filename().native().starts_with("warpglass_") || (fromText && !sim::exists(path));
    if (!isGivenText(file) && (ours || isSystemHeader(path))) continue;
    const std::string name = isGivenText(file) ? std::string() : path.string();
    numbers_[number] = static_cast<int>(std::ranges::find(names, name) - names.begin());
    if (numbers_[number] == std::ssize(names)) names.push_back(name);
  }
}

std::vector<Located> SourceFiles::locate(const ptx::Function& function) const {
  std::vector<Located> all;
  std::map<ptx::Location, Located> latest;
  const int home = function.locations.empty() ? 0 : function.locations.front().at.file;
  Located now;
  const auto moveTo = [&](const ptx::Location& place) {
    const auto file = numbers_.find(place.file);
    if (file == numbers_.end() || place.line == 0) return;
    now.line = {file->second, place.line};
    if (place.file == home) now.homeLine = place.line;
  };
  for (const auto& [at, inlinedAt] : function.locations) {
    if (inlinedAt) {
      if (const auto call = latest.find(*inlinedAt); call != latest.end()) now = call->second;
      moveTo(*inlinedAt);
    }
    moveTo(at);
    now.foreign = !numbers_.contains(at.file);
    all.push_back(latest[at] = now);
  }
  return all;
}

}  // namespace warpglass::sim
