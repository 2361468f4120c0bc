// PTX's syntax, with the few of its names that every instruction uses.
#pragma once

#include "ptx/syntax.h"

namespace warpglass::sim {

using ptx::bytesOf, ptx::isFloat, ptx::isSigned, ptx::StateSpace, ptx::Type;

}  // namespace warpglass::sim
