// The user's own kernel: its view, its section of the form, and opening a .cu file.
#pragma once

#include "shell/extension.h"

namespace warpglass::gui {

std::unique_ptr<Extension> makeEditorExtension();

}  // namespace warpglass::gui
