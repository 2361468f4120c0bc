// The columns that say where a time came from.
#pragma once

#include "view/table.h"

namespace warpglass {
struct Result;
}

namespace warpglass::gui {

class Workspace;

/// The experiment, the device and the versions of NVIDIA's software. Every table of times ends in these.
QStringList provenanceColumns();
Table::Row provenanceOf(const Result& result);

/// Blank for a run that has no estimate.
QStringList estimateColumns();
Table::Row estimateCellsOf(const Result& result);

/// A row for each run of the history.
Table tableOfRuns(const Workspace& workspace);

}  // namespace warpglass::gui
