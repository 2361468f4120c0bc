// What the window calls a finding.
#pragma once

#include <QString>

#include "warpglass/finding.h"

namespace warpglass::gui {

QString titleOf(const Finding& finding);  ///< "✗ Race"

}  // namespace warpglass::gui
