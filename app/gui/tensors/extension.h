// The Values and Storage views.
#pragma once

#include "shell/extension.h"

namespace warpglass::gui {

std::unique_ptr<Extension> makeTensorsExtension();

}  // namespace warpglass::gui
