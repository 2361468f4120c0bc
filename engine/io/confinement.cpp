#include "warpglass/confinement.h"

#include <algorithm>

#include "io/included_files.h"
#include "warpglass/input_files.h"
#include "warpglass/notebook.h"

namespace warpglass {

void confineOwnKernel(KernelSource& source) {
  if (std::exchange(source.confined, true)) return;
  std::error_code absent;
  if (!std::filesystem::is_regular_file(source.fileName, absent)) return;
  // With no folders to search, the only place for a header is beside the file.
  for (const std::vector<std::filesystem::path>& places : includedBy({source.fileName, source.text}, {})) {
    if (places.empty() || !is_regular_file(places.front(), absent)) continue;
    source.includeFolders.insert(source.includeFolders.begin(),
                                 std::filesystem::absolute(source.fileName).parent_path());
    return;
  }
}

void confineKernel(Experiment& experiment, const std::filesystem::path& folder) {
  if (!experiment.is<UserKernel>()) return;
  KernelSource& source = experiment.kernel().source;
  confineOwnKernel(source);
  std::erase_if(source.includeFolders,
                [&](const std::string& name) { return !liesWithin(std::filesystem::path(".") / name, folder); });
}

void confineKernels(Notebook& notebook, const std::filesystem::path& file) {
  const std::filesystem::path folder = absolute(file).parent_path();
  for (KeptRun& run : notebook.runs) confineKernel(run.experiment, folder);
  for (KeptSweep& sweep : notebook.sweeps) {
    confineKernel(sweep.base, folder);
    for (SweepPoint& point : sweep.points) {
      if (point.result) confineKernel(point.result->experiment, folder);
    }
  }
  if (notebook.draft) confineKernel(*notebook.draft, folder);
}

}  // namespace warpglass
