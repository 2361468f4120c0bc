// The Thread view: what one thread ran, read and wrote.
#pragma once

#include "shell/extension.h"

namespace warpglass::gui {

std::unique_ptr<Extension> makeThreadExtension();

}  // namespace warpglass::gui
