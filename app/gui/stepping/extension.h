// The Stepping view: one block, line by line.
#pragma once

#include "shell/extension.h"

namespace warpglass::gui {

std::unique_ptr<Extension> makeSteppingExtension();

}  // namespace warpglass::gui
