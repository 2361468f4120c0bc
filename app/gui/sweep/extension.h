// The Sweep and Roofline views, the Sweep menu, and --over.
#pragma once

#include "shell/extension.h"

namespace warpglass::gui {

std::unique_ptr<Extension> makeSweepExtension();

}  // namespace warpglass::gui
