// A launch's time on a card: a pure function of what the simulator observed, and of the card's rates.
#pragma once

#include <chrono>
#include <memory>
#include <optional>

#include "capture/captured_launch.h"
#include "estimate/l2_contents.h"
#include "warpglass/context.h"
#include "warpglass/finding.h"
#include "warpglass/speed.h"

namespace warpglass::estimate {

struct Observation;
using Timeout = std::optional<std::chrono::duration<double>>;

/// Runs a sample of the blocks on a copy of the launch's buffers. Throws Stopped, and a Refusal that says why there can
/// be no estimate.
std::shared_ptr<const Observation> observe(const CapturedLaunch& launch, const Context& context, Timeout timeout = {});

/// `l2` is what the launch finds there, and becomes what it leaves. The time is that of a launch on its own, between
/// two events.
LaunchSpeed predict(const Observation& observation, const Card& card, const Rates& rates, L2Contents& l2);

/// The `contention` advice, where atomics take much of the time.
std::optional<Finding> adviseOnAtomics(const LaunchSpeed& speed);

/// For launches or copies that take `us` together. The longest says what binds them, and what would help.
Estimate sumOf(std::span<const Estimate> parts, double us);

Listing listingOf(const CapturedLaunch& launch, const Context& context);

}  // namespace warpglass::estimate
