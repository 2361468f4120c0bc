// Two copies of one notebook, which have been worked on apart, as one again.
#pragma once

#include "warpglass/notebook.h"

namespace warpglass {

/// Holds all that either has and neither has deleted. A number that is in `saved` stays with its run.
Notebook mergeNotebooks(Notebook saved, Notebook ours, const std::optional<Experiment>& formerDraft);

}  // namespace warpglass
