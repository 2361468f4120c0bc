// What a launch costs a whole program, from Run to verdict, and whether the engine's memory grows with their number.
#include <benchmark/benchmark.h>
#include <sys/resource.h>

#include "program/program_runner.h"
#include "simulated/simulator_session.h"
#include "warpglass/files.h"

namespace warpglass {
namespace {

Verdict runLaunches(std::int64_t launches) {
  const std::string path = "tests/runtime/data/many_launches.cu";
  const UserProgram code{
      .files = {{path, readFile(path, kMaxSourceBytes)}}, .arguments = {std::to_string(launches)}, .confined = false};
  return program::runProgram({.code = code, .timeoutSeconds = 600}, simulatorDevice(), {}).result.verdict;
}

void tinyLaunches(benchmark::State& state) {
  runLaunches(1);
  for ([[maybe_unused]] auto round : state) {
    if (runLaunches(state.range(0)) == Verdict::Fail) state.SkipWithError("The program failed.");
  }
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  state.counters["peak_MiB"] = static_cast<double>(usage.ru_maxrss) / 1024;
}
BENCHMARK(tinyLaunches)->Arg(10'000)->Arg(1'000'000)->Iterations(1)->UseRealTime()->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace warpglass
