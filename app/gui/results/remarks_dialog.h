// Naming a run, and writing notes on it.
#pragma once

#include "model/workspace.h"

class QWidget;

namespace warpglass::gui {

void askForRemarks(QWidget& parent, Workspace& workspace, const RunRecord& run);

}  // namespace warpglass::gui
