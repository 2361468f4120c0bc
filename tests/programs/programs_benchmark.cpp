// From Run to the verdict, for whole programs. Run it from the repository's root.
#include <benchmark/benchmark.h>

#include <chrono>

#include "warpglass/program.h"
#include "warpglass/program_files.h"
#include "warpglass/requests.h"

namespace warpglass {
namespace {

constexpr const char* kLaunchesMany = R"(#include <cstdlib>
__global__ void count(int* total) { ++*total; }
int main(int, char** words) {
  int *total, launches = atoi(words[1]), counted = 0;
  cudaMalloc(&total, sizeof(int));
  cudaMemset(total, 0, sizeof(int));
  for (int i = 0; i < launches; ++i) count<<<1, 1>>>(total);
  cudaMemcpy(&counted, total, sizeof(int), cudaMemcpyDeviceToHost);
  return counted != launches;
})";

Experiment experimentOf(UserProgram program) {
  program.confined = false;
  return {.code = std::move(program), .device = {DeviceChoice::Kind::Simulator}};
}

Experiment hello() { return experimentOf(readProgramFiles({"tests/programs/data/hello.cu"})); }

void runSoundly(benchmark::State& state, const Experiment& experiment) {
  const Result result = makeLocalEngine()->ask(Run{experiment}, {});
  if (result.verdict == Verdict::Fail) state.SkipWithError(result.summary.english().c_str());
}

void helloAfterAnEdit(benchmark::State& state) {
  state.SetLabel("target: 4 s");
  for ([[maybe_unused]] auto turn : state) {
    Experiment edited = hello();
    edited.program().files.front().text +=
        "// " + std::to_string(std::chrono::system_clock::now().time_since_epoch().count());
    runSoundly(state, edited);
  }
}
BENCHMARK(helloAfterAnEdit)->Unit(benchmark::kMillisecond)->UseRealTime()->Iterations(3);

void helloUnchanged(benchmark::State& state) {
  state.SetLabel("target: 0.5 s");
  runSoundly(state, hello());
  for ([[maybe_unused]] auto turn : state) runSoundly(state, hello());
}
BENCHMARK(helloUnchanged)->Unit(benchmark::kMillisecond)->UseRealTime()->Iterations(5);

void tenThousandLaunches(benchmark::State& state) {
  state.SetLabel("target: 2 s");
  runSoundly(state, experimentOf({.files = {{"many.cu", kLaunchesMany}}, .arguments = {"1"}}));
  for ([[maybe_unused]] auto turn : state) {
    runSoundly(state, experimentOf({.files = {{"many.cu", kLaunchesMany}}, .arguments = {"10000"}}));
  }
}
BENCHMARK(tenThousandLaunches)->Unit(benchmark::kMillisecond)->UseRealTime()->Iterations(3);

void stopAProgram(benchmark::State& state) {
  using Clock = std::chrono::steady_clock;
  state.SetLabel("target: 200 ms");
  const Experiment busy = experimentOf({.files = {{"many.cu", kLaunchesMany}}, .arguments = {"10000000"}});
  for ([[maybe_unused]] auto turn : state) {
    std::stop_source stop;
    Clock::time_point asked;
    const Context context{stop.get_token(), [&](const Progress& progress) {
                            if (progress.launch < 1000 || stop.stop_requested()) return;
                            asked = Clock::now();
                            stop.request_stop();
                          }};
    try {
      state.SkipWithError(makeLocalEngine()->ask(Run{busy}, context).summary.english().c_str());
    } catch (const Stopped&) {
      state.SetIterationTime(std::chrono::duration<double>(Clock::now() - asked).count());
    }
  }
}
BENCHMARK(stopAProgram)->Unit(benchmark::kMillisecond)->UseManualTime()->Iterations(3);

}  // namespace
}  // namespace warpglass
