// What an estimate adds to a lesson-sized run, and what one takes alone at full size.
#include <benchmark/benchmark.h>

#include "warpglass/requests.h"

namespace warpglass {
namespace {

Experiment productOfSide(std::int64_t side) {
  return {.operation = "matmul",
          .implementation = "tiled",
          .parameters = {{"m", side}, {"n", side}, {"k", side}},
          .device = {DeviceChoice::Kind::Simulator},
          .samples = 1};
}

double estimatingSeconds(Engine& engine, const Experiment& experiment) {
  const Result result = engine.ask(Run{experiment}, {});
  return std::ranges::find(result.phases, Phase::Estimate, &PhaseTime::phase)->microseconds / 1e6;
}

void addedToRun(benchmark::State& state) {
  const auto engine = makeLocalEngine();
  estimatingSeconds(*engine, productOfSide(64));
  for ([[maybe_unused]] auto round : state) state.SetIterationTime(estimatingSeconds(*engine, productOfSide(64)));
}
BENCHMARK(addedToRun)->UseManualTime()->Iterations(20)->Unit(benchmark::kMillisecond);

/// Its machine code has yet to be read.
void addedToFirstRunOfText(benchmark::State& state) {
  const auto engine = makeLocalEngine();
  Experiment experiment = productOfSide(64);
  experiment.code = UserKernel{engine->ask(PreviewRun{experiment}, {}).source.value()};
  for ([[maybe_unused]] auto round : state) {
    experiment.kernel().source.text.insert(0, "\n");
    state.SetIterationTime(estimatingSeconds(*engine, experiment));
  }
}
BENCHMARK(addedToFirstRunOfText)->UseManualTime()->Iterations(5)->Unit(benchmark::kMillisecond);

void estimateAlone(benchmark::State& state) {
  const auto engine = makeLocalEngine();
  for ([[maybe_unused]] auto round : state) engine->ask(EstimateRun{productOfSide(4096)}, {});
}
BENCHMARK(estimateAlone)->UseRealTime()->Iterations(3)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace warpglass
