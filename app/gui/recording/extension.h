// Whole programs: the Program view, their section of the form, and --launch.
#pragma once

#include "shell/extension.h"

namespace warpglass::gui {

std::unique_ptr<Extension> makeRecordingExtension();

}  // namespace warpglass::gui
