// The list of devices in the tool bar, --remote, and the offer to fetch NVIDIA's compiler.
#pragma once

#include "shell/extension.h"

namespace warpglass::gui {

std::unique_ptr<Extension> makeDevicesExtension();

}  // namespace warpglass::gui
