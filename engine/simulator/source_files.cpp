#include "simulator/source_files.h"

#include <algorithm>

#include "ptx/compiled_file.h"

namespace warpglass::sim {

SourceFiles::SourceFiles(const ptx::Unit& unit, std::vector<std::string>& names) {
  for (const auto& [number, name] : ptx::usersFilesOf(unit)) {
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
