// Counters and findings from the simulator, for a run on either device.
#pragma once

#include <optional>
#include <vector>

#include "plan/workload.h"

namespace warpglass {

struct Inspection {
  std::optional<Counters> counters;
  std::vector<Finding> findings;
  std::vector<Text> notes;
  std::optional<Finding> mayHang;  ///< Why the kernel might never end on a GPU.
};

/// As much as the experiment's `inspect` asks for. The optimised build gives the counters; the debug build gives
/// divergence, and for a suspect kernel also races, barriers and uninitialised values.
Inspection inspect(const Workload& workload, const Context& context);

/// Advice that follows from a launch's shape and resources alone.
std::vector<Finding> adviseOnLaunch(const LaunchInfo& launch, const DeviceLimits& limits);

/// Adds those that are news. One that repeats an earlier finding only raises its count.
void mergeFindings(std::vector<Finding>& into, const std::vector<Finding>& more);

}  // namespace warpglass
