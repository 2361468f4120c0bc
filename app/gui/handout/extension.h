// The File menu's commands that hand out a lesson, the history or an animation.
#pragma once

#include "handout/handout.h"

namespace warpglass::gui {

/// `makeAll` gives the views that a handout is drawn with.
std::unique_ptr<Extension> makeHandoutExtension(MakeExtensions makeAll);

}  // namespace warpglass::gui
