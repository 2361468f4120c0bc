// An exercise's "run:" and "exec:" lines.
#pragma once

#include "exercises/exercise.h"
#include "options/parser.h"

namespace warpglass::exercises {

enum class Runs { Kernel, Program };

/// One size or, with --over, several. `shared` comes from the "options:" lines above. Throws Refusal.
std::vector<Size> parseSizes(Runs runs, const options::Arguments& shared, const options::Arguments& own);

}  // namespace warpglass::exercises
