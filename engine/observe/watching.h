// What the maps and the traces have in common.
#pragma once

#include "capture/replay.h"
#include "warpglass/traces.h"

namespace warpglass::observe {

/// A block that takes more warp instructions than this is given up, so that an endless kernel hangs nothing.
constexpr std::int64_t kMaxBlockInstructions = 40'000'000;

/// Why the simulator stopped early or may differ from a GPU, if it did or may.
Text caveatOf(const sim::Outcome& outcome);

/// Lets a simulator's worker use an observer that the caller goes on owning.
std::function<std::unique_ptr<sim::Observer>()> lend(sim::Observer& observer);

using sim::forEachLane;

}  // namespace warpglass::observe
