// Running code that nobody watches.
#pragma once

#include "warpglass/sweep.h"

namespace warpglass::exercises {

/// Launches and the compiler have bounds of their own, and a search takes as long as it needs. This ends whatever else
/// hangs, so that marking can be left alone. Otherwise it is runSweepPoint.
SweepPoint runUnlessStalled(Engine& engine, const Sweep& sweep, std::size_t point, const Context& context);

}  // namespace warpglass::exercises
