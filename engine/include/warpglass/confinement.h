// A kernel that is somebody else's may not include whatever the user can read.
#pragma once

#include <filesystem>

#include "warpglass/experiment.h"

namespace warpglass {

struct Notebook;

/// For a kernel that came in a file in `folder`. Whoever wrote that may not choose what else of the user's it reads, so
/// only its header folders in or below `folder` stay. Any other kind of experiment is left as it is.
void confineKernel(Experiment& experiment, const std::filesystem::path& folder);
/// Those of its runs, its sweeps and its draft.
void confineKernels(Notebook& notebook, const std::filesystem::path& file);

/// For the user's own kernel, before it takes in a stranger's lines. It keeps the headers that it has.
void confineOwnKernel(KernelSource& source);

}  // namespace warpglass
