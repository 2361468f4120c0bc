// A library's work on the device, with each of its operands checked as a kernel's accesses would be.
#pragma once

#include "library/caller.h"
#include "program/runtime/turn.h"

namespace warpglass::runtime {

/// An operand that lies outside a live allocation gives a finding, and ends the work.
void runOnOperands(Turn& turn, const library::Work& work);

}  // namespace warpglass::runtime
