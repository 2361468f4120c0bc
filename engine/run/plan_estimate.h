// The time that a card would take over all of a plan's steps.
#pragma once

#include <memory>
#include <thread>
#include <vector>

#include "estimate/estimate.h"
#include "plan/workload.h"

namespace warpglass {

/// For each step; null for a copy. Throws Stopped, and a Refusal that says why there can be no estimate.
using PlanObservations = std::vector<std::shared_ptr<const estimate::Observation>>;
PlanObservations observePlan(const Workload& workload, const Context& context);

struct PlanEstimate {
  Estimate estimate;
  std::vector<LaunchSpeed> launches;  ///< One for each kernel of the plan.
  Timeline timeline;
};
PlanEstimate estimatePlan(const Plan& plan, const PlanObservations& observations, const estimate::Rates& rates);
/// For the plan's own card. Throws as observePlan does.
PlanEstimate estimatePlan(const Workload& workload, const Context& context);

/// The plan is one that `tuned` chose for the simulator, and the card might get another.
bool standsInForHopper(const Plan& plan, const Estimate& estimate);

/// Has the machine code read meanwhile, on a thread of its own.
std::jthread startDisassembling(const Workload& workload);

}  // namespace warpglass
