// From an edit to its verdict, as the window asks for it. The target is half a second.
#include <benchmark/benchmark.h>

#include <chrono>

#include "warpglass/requests.h"
#include "warpglass/signature.h"

namespace warpglass {
namespace {

void editToVerdict(benchmark::State& state, Experiment experiment) {
  // No text comes twice, not even in another run, so the compiler's caches never answer for an earlier edit.
  static auto edits = std::chrono::system_clock::now().time_since_epoch().count();
  const std::unique_ptr<Engine> engine = makeLocalEngine();
  experiment.device = {DeviceChoice::Kind::Simulator};
  const std::string text = engine->ask(PreviewRun{experiment}, {}).source->text;
  for ([[maybe_unused]] const auto iteration : state) {
    experiment.code = UserKernel{{.text = text + "\n// " + std::to_string(++edits)}, {guessTheRest()}};
    engine->ask(ForecastSimulation{experiment}, {});
    const Result result = engine->ask(Run{experiment}, {});
    if (result.verdict == Verdict::Fail) state.SkipWithError(result.summary.english().c_str());
  }
}

constexpr const char* kPastedKernel = R"(
__global__ void saxpy(int n, float a, const float* x, float* y) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) y[i] += a * x[i];
})";

BENCHMARK_CAPTURE(editToVerdict, pasted, Experiment{.code = UserKernel{{.text = kPastedKernel}}})
    ->Unit(benchmark::kMillisecond)
    ->UseRealTime()
    ->Iterations(10);
BENCHMARK_CAPTURE(editToVerdict, tiledProduct,
                  Experiment{.operation = "matmul",
                             .implementation = "tiled",
                             .parameters = {{"m", std::int64_t{64}}, {"n", std::int64_t{64}}, {"k", std::int64_t{64}}}})
    ->Unit(benchmark::kMillisecond)
    ->UseRealTime()
    ->Iterations(10);

}  // namespace
}  // namespace warpglass
