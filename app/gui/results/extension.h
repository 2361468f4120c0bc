// The Timings, Phases and Error views, and the history.
#pragma once

#include "shell/extension.h"

namespace warpglass::gui {

std::unique_ptr<Extension> makeResultsExtension();

}  // namespace warpglass::gui
