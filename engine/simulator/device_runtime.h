// What the driver gives to device code: the shared memory that it reserves for cooperative groups, and those calls of
// the device runtime that need nothing of the Worker.
#pragma once

#include "ptx/syntax.h"

namespace warpglass::sim {

/// Defines those parts that the unit uses.
void addDeviceRuntime(syntax::Unit& unit);

}  // namespace warpglass::sim
