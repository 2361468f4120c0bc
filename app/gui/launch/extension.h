// The Launch view: which thread wrote which element.
#pragma once

#include "shell/extension.h"

namespace warpglass::gui {

std::unique_ptr<Extension> makeLaunchExtension();

}  // namespace warpglass::gui
