// How gemv's tuned kernel shares out the matrix.
#pragma once

#include "operations/planning.h"

namespace warpglass::operations {

void tunedGemv(Planning& planning);

}  // namespace warpglass::operations
