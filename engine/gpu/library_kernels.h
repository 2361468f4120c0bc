// The kernels that a library launches behind one call.
#pragma once

#include <vector>

#include "gpu/action.h"

namespace warpglass::gpu {

/// Captures the action into a graph, which runs nothing, and reads the graph. Empty if the library does something
/// that cannot be captured.
std::vector<LaunchInfo> kernelsBehind(Action& action, cudaStream_t stream);

}  // namespace warpglass::gpu
