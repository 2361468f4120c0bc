#include "ptx/compiled_file.h"

#include <algorithm>
#include <array>
#include <filesystem>

#include "ptx/outline.h"

namespace warpglass::ptx {
namespace {

namespace fs = std::filesystem;

bool isThere(const fs::path& path) {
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
    if (folder.filename() == "include" && isThere(folder / "vector_types.h")) return true;
  }
  return false;
}

std::string unquotedPath(std::string_view text) {
  std::string plain;
  for (std::size_t i = 1; i + 1 < text.size(); ++i) plain += text[text[i] == '\\' ? ++i : i];
  return plain;
}

}  // namespace

std::map<int, std::string> usersFilesOf(const Unit& unit) {
  std::map<int, fs::path> paths;
  for (const auto& [number, name] : unit.files) paths[number] = fs::path(unquotedPath(name)).lexically_normal();
  const auto isGivenText = [](const auto& file) { return file.second.filename() == kCompiledFileName; };
  const bool fromText = std::ranges::any_of(paths, isGivenText);
  std::map<int, std::string> users;
  for (const auto& file : paths) {
    const auto& [number, path] = file;
    // With a given text come stand-ins for standard headers, which are in no folder.
    const bool ours = path.filename().native().starts_with("warpglass_") || (fromText && !isThere(path));
    if (isGivenText(file)) {
      users[number] = {};
    } else if (!ours && !isSystemHeader(path)) {
      users[number] = path;
    }
  }
  return users;
}

}  // namespace warpglass::ptx
