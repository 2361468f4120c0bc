// The sections of the form that every experiment has.
#pragma once

#include "shell/extension.h"

namespace warpglass::gui {

std::unique_ptr<Extension> makeProblemFormExtension();  ///< Operation, sizes and launch.
std::unique_ptr<Extension> makeRunFormExtension();      ///< Inputs, checking and timing.

}  // namespace warpglass::gui
