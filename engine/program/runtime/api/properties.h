// What a program is told about the simulated device: an H100's figures, less what the simulator lacks.
#pragma once

#include <driver_types.h>

#include "warpglass/device.h"

namespace warpglass::runtime {

constexpr int kGreatestStreamPriority = -5;

cudaDeviceProp propertiesOf(const DeviceLimits& limits, std::int64_t memoryBytes);
int attributeOf(const DeviceLimits& limits, cudaDeviceAttr attribute);

}  // namespace warpglass::runtime
