// A view that plays, as an animated PNG.
#pragma once

#include <string>

#include "handout/handout.h"

namespace warpglass::gui {

/// The file's contents. The view must be up to date. Throws Refusal and Stopped.
std::string animationOf(View& view, const Handout& handout);

}  // namespace warpglass::gui
