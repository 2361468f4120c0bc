// What the host does: the Library, Host code and Timeline views.
#pragma once

#include "shell/extension.h"

namespace warpglass::gui {

std::unique_ptr<Extension> makeCallsExtension();

}  // namespace warpglass::gui
