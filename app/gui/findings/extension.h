// The Findings view: what a run's inspection found.
#pragma once

#include "shell/extension.h"

namespace warpglass::gui {

std::unique_ptr<Extension> makeFindingsExtension();

}  // namespace warpglass::gui
