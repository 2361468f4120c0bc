// Whose a file is, by the names that learning platforms give to what they hand out for marking.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace warpglass::cli {

struct Ownership {
  std::string key;  ///< The same for all files of one student. Empty for a file that is nobody's.
  std::string name, id;
  bool late = false;
  std::filesystem::path file;  ///< As the student named it.
};

/// One for each of the paths, which start from the class's folder or archive, called `whole`.
std::vector<Ownership> ownersOf(std::vector<std::filesystem::path> paths, const std::filesystem::path& whole);

}  // namespace warpglass::cli
