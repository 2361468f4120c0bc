// The features that the window is made of.
#pragma once

#include "shell/extension.h"

namespace warpglass::gui {

Extensions makeExtensions();

}  // namespace warpglass::gui
