// The Occupancy view: how many blocks a multiprocessor holds, and what limits them.
#pragma once

#include "shell/extension.h"

namespace warpglass::gui {

std::unique_ptr<Extension> makeOccupancyExtension();

}  // namespace warpglass::gui
