// A plan, written out as the CUDA program that a user would write.
#pragma once

#include "plan/plan.h"

namespace warpglass {

/// A complete .cu program that carries out the plan.
HostProgram writeHostProgram(const Plan& plan);

}  // namespace warpglass
