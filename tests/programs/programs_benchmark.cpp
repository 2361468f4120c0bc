// From Run to the verdict, for whole programs. Run it from the repository's root.
#include <benchmark/benchmark.h>

#include <chrono>
#include <mutex>
#include <thread>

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

constexpr const char* kKeepsBusy = R"(#include <cstdlib>
#include <cstring>
__global__ void spin(volatile int* flag) { while (*flag == 0) {} }
__global__ void step(int* x) { x[blockIdx.x * blockDim.x + threadIdx.x] += 1; }
int main(int, char** words) {
  const size_t bytes = 256 << 20;
  int* x;
  cudaMalloc(&x, bytes);
  cudaMemset(x, 0, bytes);
  if (!strcmp(words[1], "endless")) spin<<<4, 32>>>(x);
  if (!strcmp(words[1], "search")) step<<<bytes / 1024, 256>>>(x);
  while (!strcmp(words[1], "tiny")) step<<<1, 1>>>(x);
  for (void* host = malloc(bytes); !strcmp(words[1], "copies");) cudaMemcpy(host, x, bytes, cudaMemcpyDeviceToHost);
  for (volatile bool spins = !strcmp(words[1], "host"); spins;) {}
})";

std::string unheardOfComment() {
  return "// " + std::to_string(std::chrono::system_clock::now().time_since_epoch().count());
}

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
    edited.program().files.front().text += unheardOfComment();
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

/// Asks to stop a while after the phase has begun, and gives the time from then to the answer.
void stopAProgram(benchmark::State& state, const char* work, Phase phase) {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::milliseconds kWhile(400);
  state.SetLabel("target: 200 ms");
  double longest = 0;
  for ([[maybe_unused]] auto turn : state) {
    Experiment busy = experimentOf({.files = {{"busy.cu", kKeepsBusy}}, .arguments = {work}});
    if (phase == Phase::Inspect) busy.inspect = Inspect::All;
    if (phase == Phase::Compile) busy.program().files.front().text += unheardOfComment();
    std::stop_source stop;
    Clock::time_point asked;
    std::once_flag begun;
    std::jthread stopper;
    const auto stopSoon = [&] {
      std::this_thread::sleep_for(kWhile);
      asked = Clock::now();
      stop.request_stop();
    };
    const Context context{stop.get_token(), [&](const Progress& progress) {
                            if (progress.phase == phase)
                              std::call_once(begun, [&] { stopper = std::jthread(stopSoon); });
                          }};
    try {
      state.SkipWithError(makeLocalEngine()->ask(Run{busy}, context).summary.english().c_str());
    } catch (const Stopped&) {
      const double seconds = std::chrono::duration<double>(Clock::now() - asked).count();
      state.SetIterationTime(seconds);
      longest = std::max(longest, seconds);
    }
  }
  state.counters["longest_ms"] = 1000 * longest;
}
void timedByHand(benchmark::internal::Benchmark* each) {
  each->Unit(benchmark::kMillisecond)->UseManualTime()->Iterations(3);
}
BENCHMARK_CAPTURE(stopAProgram, inTheCompiler, "host", Phase::Compile)->Apply(timedByHand);
BENCHMARK_CAPTURE(stopAProgram, inHostCode, "host", Phase::Program)->Apply(timedByHand);
BENCHMARK_CAPTURE(stopAProgram, inAnEndlessKernel, "endless", Phase::Program)->Apply(timedByHand);
BENCHMARK_CAPTURE(stopAProgram, amongTinyLaunches, "tiny", Phase::Program)->Apply(timedByHand);
BENCHMARK_CAPTURE(stopAProgram, amongLargeCopies, "copies", Phase::Program)->Apply(timedByHand);
BENCHMARK_CAPTURE(stopAProgram, inTheSearch, "search", Phase::Inspect)->Apply(timedByHand);

}  // namespace
}  // namespace warpglass
