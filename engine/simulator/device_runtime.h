// What the driver gives to device code: the shared memory that it reserves for cooperative groups, and those calls of
// the device runtime that need nothing of the Worker.
#pragma once

#include "simulator/ptx_types.h"

namespace warpglass::sim {

/// Defines those parts that the unit uses.
void addDeviceRuntime(ptx::Unit& unit);

}  // namespace warpglass::sim
