// The simulator's run of a kernel, as the reference for a GPU's run of the same text.
#pragma once

#include <vector>

#include "plan/workload.h"

namespace warpglass {

/// Adds an expectation for each written tensor that has none. Returns notes on why it could not.
std::vector<Text> expectSimulatorsOutputs(Workload& workload, const Context& context);

}  // namespace warpglass
