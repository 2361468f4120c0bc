// An estimate's range, what binds it, and the words for that.
#pragma once

#include "estimate/demands.h"
#include "warpglass/card.h"
#include "warpglass/speed.h"

namespace warpglass::estimate {

/// Without its sentences.
Estimate estimateOf(double us, const Demands& demandsUs, const Card& card);

/// Adds the cause and the remedy.
void explain(LaunchSpeed& speed, const DeviceLimits& limits);
/// Replaces them, and widens the range, for blocks that work in single file.
void explainChain(Estimate& estimate, double links);

}  // namespace warpglass::estimate
