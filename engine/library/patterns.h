// The libraries' calls for the parallel patterns: in words, and carried out on the CPU.
#pragma once

#include <string>

#include "library/cpu_steps.h"
#include "library/pattern_steps.h"

namespace warpglass::library {

std::string functionOf(const CubCall& call);  ///< "cub::DeviceScan::InclusiveSum"

/// With the status of success.
LibraryCall describe(const CubCall& call, std::span<const TensorInfo> tensors);
LibraryCall describe(const SoftmaxCall& call, std::span<const TensorInfo> tensors);
LibraryCall describe(const SpmvCall& call, std::span<const TensorInfo> tensors);

Computed computeOnCpu(const CubCall& call, const HostTensors& tensors, const Context& context);
Computed computeOnCpu(const SoftmaxCall& call, const HostTensors& tensors, const Context& context);
Computed computeOnCpu(const SpmvCall& call, const HostTensors& tensors, const Context& context);

}  // namespace warpglass::library
