// From a launch that a program made to the settings of an experiment.
#pragma once

#include <vector>

#include "capture/captured_launch.h"
#include "warpglass/context.h"
#include "warpglass/experiment.h"

namespace warpglass::user_kernel {

enum class Outputs { Unchecked, Expected };

/// Gives an experiment with a kernel of its own whatever it leaves open of the launch's shape, arguments and
/// variables. Their data travels in UserKernel::files. Says why for each one that no spec can stand for, which stays
/// open.
std::vector<Text> takeFromLaunch(Experiment& experiment, const CapturedLaunch& launch, Outputs outputs,
                                 const Context& context);

}  // namespace warpglass::user_kernel
