// Following a run from its reports.
#pragma once

#include "warpglass/context.h"

namespace warpglass::gui {

/// Takes the phase, the fraction and the launch from a newer report, and adds what a program printed. Of that it keeps
/// the end. Timing samples are left to the caller.
void advance(Progress& progress, const Progress& newer);

}  // namespace warpglass::gui
