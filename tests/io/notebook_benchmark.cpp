// A notebook of 1,000 runs should open within a second.
#include <benchmark/benchmark.h>

#include "support/running.h"
#include "support/scratch_folder.h"
#include "warpglass/notebook.h"

namespace warpglass::testing {
namespace {

/// Each run has counters by line, an error map of the largest size, and as many samples as a short GPU run takes.
const Notebook& thousandRuns() {
  static const Notebook notebook = [] {
    Experiment experiment = quick("matmul", "tiled", {{"m", 512}, {"n", 512}, {"k", 16}});
    experiment.inspect = Inspect::Auto;
    Result result = run(experiment);
    result.timing.samplesUs.assign(1000, 3.456);
    return Notebook{.runs = std::vector<KeptRun>(1000, result)};
  }();
  return notebook;
}

void openThousandRuns(benchmark::State& state) {
  const ScratchFolder folder;
  writeNotebook(folder / "a.warpglass", thousandRuns());
  while (state.KeepRunning()) benchmark::DoNotOptimize(readNotebook(folder / "a.warpglass"));
  state.counters["MB"] = static_cast<double>(std::filesystem::file_size(folder / "a.warpglass")) / 1e6;
}
BENCHMARK(openThousandRuns)->Unit(benchmark::kMillisecond);

void saveThousandRuns(benchmark::State& state) {
  const ScratchFolder folder;
  const Notebook& notebook = thousandRuns();
  while (state.KeepRunning()) writeNotebook(folder / "a.warpglass", notebook);
}
BENCHMARK(saveThousandRuns)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace warpglass::testing
