// A block's life in few enough moments to hand out.
#pragma once

#include "view/explorable.h"
#include "warpglass/traces.h"

namespace warpglass::gui {

/// How long playing stays on a step: it lingers where there is something to see.
int holdMsOf(const TraceStep& step);

/// A long trace is thinned line by line, so that a loop's many steps do not crowd out those that fill a tile.
Film filmOf(const BlockTrace& trace, int shownStep);

}  // namespace warpglass::gui
