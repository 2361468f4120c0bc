// The Rounds view: all the rounds of a scan or a reduction in one picture.
#pragma once

#include "shell/extension.h"

namespace warpglass::gui {

std::unique_ptr<Extension> makeRoundsExtension();

}  // namespace warpglass::gui
