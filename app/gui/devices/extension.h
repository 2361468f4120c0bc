// The list of devices in the tool bar, and --remote.
#pragma once

#include "shell/extension.h"

namespace warpglass::gui {

std::unique_ptr<Extension> makeDevicesExtension();

}  // namespace warpglass::gui
