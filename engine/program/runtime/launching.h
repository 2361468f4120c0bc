// A program's kernel launches.
#pragma once

#include "program/runtime/turn.h"

namespace warpglass::runtime {

LaunchShape shapeOf(const dim3& grid, const dim3& block, std::size_t sharedBytes);

/// Checks the launch as a GPU would, and reads its arguments. Throws Failure.
KernelWork prepareLaunch(Call& call, Address function, const LaunchShape& shape, Address arguments,
                         bool cooperative = false);
void runKernel(Turn& turn, const KernelWork& work);

/// How many blocks a multiprocessor holds at once.
int residentBlocks(const Kernel& kernel, const LaunchShape& shape, const DeviceLimits& limits);

}  // namespace warpglass::runtime
