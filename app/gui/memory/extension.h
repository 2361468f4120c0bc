// The Memory view: the sectors and banks that a warp's requests hit.
#pragma once

#include "shell/extension.h"

namespace warpglass::gui {

std::unique_ptr<Extension> makeMemoryExtension();

}  // namespace warpglass::gui
