// From an experiment to a workload: its device, its plan, its compiled kernels and its inputs.
#pragma once

#include "plan/workload.h"

namespace warpglass {

/// The device that a choice comes to. Throws Refusal.
DeviceInfo resolveDevice(const DeviceChoice& choice);

constexpr std::int64_t kMaxSamples = 100'000;
constexpr double kMaxTimeoutSeconds = 86'400;

/// Plans the operation alone, and compiles nothing. Throws Refusal, for the options of timing and checking too.
Plan planWithoutCompiling(const Experiment& experiment);

/// Plans the experiment, the user's kernel included, and compiles; the images are still to be made. The limits that
/// the compiled kernels break are among the launch notes. Throws Refusal, and CompileFailure.
Workload compileWorkload(const Experiment& experiment, const Context& context);

/// The same, with the images.
Workload prepareWorkload(const Experiment& experiment, const Context& context);

}  // namespace warpglass
