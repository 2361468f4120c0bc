// From an experiment to a plan.
#pragma once

#include <string>

#include "plan/plan.h"

namespace warpglass {

/// Plans the experiment's operation, or returns a plan with no steps if it has none. It compiles and allocates
/// nothing. Throws Refusal for bad names, values and sizes; a launch beyond the limits is among the launch notes.
Plan planOperation(const Experiment& experiment, const DeviceInfo& device);

/// Refuses tensors that the host or the device has no memory for, and then those with too many elements.
void refuseOversized(const Plan& plan);

/// The limits that a launch breaks. `resources` is zero until the kernel is compiled.
std::vector<LaunchNote> brokenLimits(const LaunchShape& shape, const KernelResources& resources,
                                     const DeviceLimits& limits);

}  // namespace warpglass
