// What a whole program, and its compilers, may use.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/process_limits.h"

namespace warpglass::program {

struct ProgramLimits {
  ProcessLimits process;         ///< Its `seconds` are for the whole run, simulation included.
  std::size_t outputBytes = 0;   ///< Both streams together.
  std::int64_t deviceBytes = 0;  ///< Of the simulator's memory.
};

ProgramLimits programsLimits(bool confined);
ProcessLimits compilersLimits(bool confined);

}  // namespace warpglass::program
