// The commands that take figures, tables and commands out of the window.
#pragma once

#include "shell/extension.h"

namespace warpglass::gui {

std::unique_ptr<Extension> makeExportExtension();

}  // namespace warpglass::gui
