// Whether the parts of what a file holds fit together as the views take for granted.
#pragma once

#include "warpglass/sweep.h"

namespace warpglass {

bool isCoherent(const Result& run);
bool isCoherent(const Sweep& sweep);

}  // namespace warpglass
