// The way that a warp takes through the machine code, from the way that it took through the PTX.
#pragma once

#include <span>
#include <vector>

#include "estimate/program.h"

namespace warpglass::estimate {

/// Instructions of the simulator that ran one after another.
struct Straight {
  int first = 0, last = 0;

  auto operator<=>(const Straight&) const = default;
};

struct Path {
  std::vector<int> blocks;  ///< Into Program::blocks.
  std::int64_t steps = 0, instructions = 0;
};

/// The assembler unrolls, peels, hoists and predicates, so no block of its code need match one of the PTX. Instead
/// each block takes the executions of its witnesses that earlier blocks have left, and runs as often as most of
/// them say. `ptxLines` has a line for each instruction of the simulator, or 0.
Path pathOf(std::span<const Straight> runs, std::span<const int> ptxLines, const Program& program);

}  // namespace warpglass::estimate
