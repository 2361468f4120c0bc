// The user's own code: the editor, a kernel's section of the form, and opening source files.
#pragma once

#include "shell/extension.h"

namespace warpglass::gui {

std::unique_ptr<Extension> makeEditorExtension();

}  // namespace warpglass::gui
