// Opening, saving and autosaving notebooks.
#pragma once

#include "shell/extension.h"

namespace warpglass::gui {

std::unique_ptr<Extension> makeNotebookExtension();

}  // namespace warpglass::gui
