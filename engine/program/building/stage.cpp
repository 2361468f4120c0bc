#include "program/building/stage.h"

#include <algorithm>

#include "core/strings.h"

namespace warpglass::program {

Stage::Stage(const UserProgram& program) : here_(folder_.path() / "files") {
  std::ptrdiff_t depth = 0;
  const auto makeRoomFor = [&](const std::string& name) {
    const fs::path normal = fs::path(name).lexically_normal();
    depth = std::max(depth, std::count(normal.begin(), normal.end(), ".."));
    if (name.empty() || name.find_first_of(std::string_view("\"\n\\\0", 4)) != std::string::npos) {
      throw Refusal(
          say("nvcc cannot take the name “%1”. Rename it, without quotes, backslashes and line breaks.", name));
    }
  };
  for (const SourceFile& file : program.files) makeRoomFor(file.name);
  for (const std::string& folder : program.includeFolders) makeRoomFor(folder);
  while (depth-- > 0) here_ /= "_";
  std::error_code failure;
  if (fs::create_directories(here_, failure); failure) {
    throw Refusal(say("Cannot write %1: %2.", here_.string(), failure.message()));
  }
}

fs::path Stage::placeOf(const fs::path& name) const {
  const fs::path normal = name.lexically_normal();
  return (normal.is_absolute() ? folder_.path() / "root" / normal.relative_path() : here_ / normal).lexically_normal();
}

fs::path Stage::put(const SourceFile& file) const {
  fs::path place = placeOf(file.name);
  std::error_code leftToWrite;
  fs::create_directories(place.parent_path(), leftToWrite);
  folder_.write(place.lexically_relative(folder_.path()), file.text);
  return place;
}

}  // namespace warpglass::program
