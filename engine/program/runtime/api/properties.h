// What a program is told about the simulated device: its card's figures, less what the simulator lacks.
#pragma once

#include <driver_types.h>

#include "warpglass/device.h"

namespace warpglass::runtime {

constexpr int kGreatestStreamPriority = -5;

cudaDeviceProp propertiesOf(const Card& card, std::int64_t memoryBytes);
int attributeOf(const Card& card, cudaDeviceAttr attribute);

}  // namespace warpglass::runtime
