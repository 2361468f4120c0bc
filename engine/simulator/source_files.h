// Tells the user's files from the toolkit's and the system's, and gives each statement a line in one of them.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "simulator/program.h"
#include "simulator/ptx_types.h"

namespace warpglass::sim {

/// What one .loc stands for. Code from another file has the line of the call that it was inlined at, or else the
/// nearest line before it.
struct Located {
  SourceLine line;   ///< In any of the user's files.
  int homeLine = 0;  ///< In the file that defines the function.
  bool foreign = true;
};

class SourceFiles {
 public:
  /// Adds the user's files to `names`.
  SourceFiles(const ptx::Unit& unit, std::vector<std::string>& names);

  std::vector<Located> locate(const ptx::Function& function) const;  ///< For each of its locations.

 private:
  std::map<int, int> numbers_;  ///< From the unit's numbers to places in `names`.
};

}  // namespace warpglass::sim
