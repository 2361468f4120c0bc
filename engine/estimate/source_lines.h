// Ties the lines of a PTX text to the simulator's instructions and to the source.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "capture/captured_launch.h"

namespace warpglass::estimate {

struct SourceLines {
  /// For each of the simulator's instructions. 0 for one of its own making, and -1 for one of another PTX text.
  std::vector<int> ptxLines;
  std::map<int, int> byPtxLine;  ///< In the file that defines the kernel.
  std::set<int> spinning;        ///< The lines with a loop that does nothing but read a flag or try a lock.

  int at(int ptxLine) const {
    const auto found = byPtxLine.find(ptxLine);
    return found == byPtxLine.end() ? 0 : found->second;
  }
};

SourceLines sourceLinesOf(const sim::Module& module, const Assembly& assembly);

}  // namespace warpglass::estimate
