// The Compare view: two kernels side by side.
#pragma once

#include "shell/extension.h"

namespace warpglass::gui {

std::unique_ptr<Extension> makeCompareExtension();

}  // namespace warpglass::gui
