// The Speed and Machine code views: where a launch's estimated time goes, and the instructions that it rests on.
#pragma once

#include "shell/extension.h"

namespace warpglass::gui {

std::unique_ptr<Extension> makeSpeedExtension();

}  // namespace warpglass::gui
