// Names that tell runs apart.
#pragma once

#include <QStringList>
#include <vector>

#include "model/workspace.h"

namespace warpglass::gui {

/// "3. tiled tile=8": each run's number, and the user's name for it, or else its kernel and what sets it apart from the
/// runs that are most like it.
QStringList namesAmong(const std::vector<const RunRecord*>& runs);

}  // namespace warpglass::gui
