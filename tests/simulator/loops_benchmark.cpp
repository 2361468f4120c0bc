// Kernels of homework size on the simulator, over plain serial loops that do the same. The simulator's time is the one
// that a run reports, and each side gets the best of a few rounds.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <cmath>

#include "core/stopwatch.h"
#include "warpglass/requests.h"

namespace warpglass {
namespace {

constexpr int kRounds = 5;
constexpr std::int64_t kSide = 4096, kCells = kSide * kSide, kSaxpyLength = 1 << 23, kProductSide = 2048;

constexpr const char* kShortKernels = R"(
__device__ int threadNumber() { return blockIdx.x * blockDim.x + threadIdx.x; }

__global__ void saxpy(const float* x, float* y, int n) {
  const int threads = gridDim.x * blockDim.x;
  for (int i = threadNumber(); i < n; i += threads) y[i] += 2 * x[i];
}

__global__ void heat(const float* in, float* out, int n) {
  const int column = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y;
  if (column < 1 || row < 1 || column >= n - 1 || row >= n - 1) return;
  const float sides = in[row * n + column - 1] + in[row * n + column + 1];
  out[row * n + column] = 0.25f * (sides + in[(row - 1) * n + column] + in[(row + 1) * n + column]);
})";

Experiment simulated(Experiment experiment) {
  experiment.device = {DeviceChoice::Kind::Simulator};
  experiment.inspect = Inspect::Off;
  experiment.samples = kRounds;
  return experiment;
}

Experiment shortKernel(const char* entry, Dim3 grid, Dim3 block, std::vector<Binding> arguments) {
  return simulated(
      {.grid = grid, .block = block, .code = UserKernel{{"short.cu", kShortKernels, entry}, std::move(arguments)}});
}

Experiment saxpy() {
  return shortKernel("saxpy", {kSaxpyLength / 256}, {256},
                     {{"x", "f32[8388608]:random"}, {"y", "f32[8388608]"}, {"n", "8388608"}});
}

Experiment heat() {
  return shortKernel("heat", {kSide / 32, kSide / 8}, {32, 8},
                     {{"in", "f32[4096,4096]:random"}, {"out", "f32[4096,4096]"}, {"n", "4096"}});
}

Result resultOf(const Experiment& experiment) {
  Result result = makeLocalEngine()->ask(Run{experiment}, {});
  if (result.verdict == Verdict::Fail) throw std::logic_error("Unexpected verdict.");
  return result;
}

double simulatedMs(const Experiment& experiment) {
  return std::ranges::min(resultOf(experiment).timing.samplesUs) / 1e3;
}

using SerialLoop = void (*)(const float* in, float* out, std::int64_t n);

[[gnu::noinline]] void saxpyLoop(const float* x, float* y, std::int64_t n) {
  for (std::int64_t i = 0; i < n; ++i) y[i] += 2 * x[i];
}

[[gnu::noinline]] void sumLoop(const float* in, float* out, std::int64_t n) {
  float sum = 0;
  for (std::int64_t i = 0; i < n; ++i) sum += in[i];
  *out = sum;
}

[[gnu::noinline]] void heatLoop(const float* in, float* out, std::int64_t n) {
  for (std::int64_t row = 1; row < n - 1; ++row) {
    for (std::int64_t i = row * n + 1; i < (row + 1) * n - 1; ++i) {
      out[i] = 0.25F * (in[i - 1] + in[i + 1] + in[i - n] + in[i + n]);
    }
  }
}

[[gnu::noinline]] void transposeLoop(const float* in, float* out, std::int64_t n) {
  for (std::int64_t row = 0; row < n; ++row) {
    for (std::int64_t column = 0; column < n; ++column) out[column * n + row] = in[row * n + column];
  }
}

double loopMs(SerialLoop loop, std::int64_t n) {
  std::vector<float> in(kCells, 0.5F), out(in);
  double best = INFINITY;
  for (int round = 0; round < kRounds; ++round) {
    benchmark::DoNotOptimize(n);
    const Stopwatch stopwatch;
    loop(in.data(), out.data(), n);
    benchmark::DoNotOptimize(out.data());
    best = std::min(best, stopwatch.microseconds() / 1e3);
  }
  return best;
}

/// The geometric mean is at most 4.
void shortKernelsOverLoops(benchmark::State& state) {
  for ([[maybe_unused]] const auto round : state) {
    double product = 1;
    const auto compare = [&](const std::string& name, const Experiment& experiment, SerialLoop loop, std::int64_t n) {
      const double serial = state.counters[name + "_loop_ms"] = loopMs(loop, n);
      const double ms = state.counters[name + "_ms"] = simulatedMs(experiment);
      product *= state.counters[name + "_ratio"] = ms / serial;
    };
    compare("saxpy", saxpy(), saxpyLoop, kSaxpyLength);
    compare("reduce", simulated({"reduce", "sequential", {{"n", kCells}}}), sumLoop, kCells);
    compare("heat", heat(), heatLoop, kSide);
    compare("transpose", simulated({"transpose", "padded", {{"rows", kSide}, {"columns", kSide}}}), transposeLoop,
            kSide);
    state.counters["geometric_mean"] = std::pow(product, 0.25);
  }
}
BENCHMARK(shortKernelsOverLoops)->Iterations(1)->Unit(benchmark::kSecond);

void largeTiledProduct(benchmark::State& state) {
  Experiment experiment =
      simulated({"matmul", "tiled", {{"m", kProductSide}, {"n", kProductSide}, {"k", kProductSide}}});
  experiment.samples = 1;
  for ([[maybe_unused]] const auto round : state) state.counters["simulated_s"] = simulatedMs(experiment) / 1e3;
}
BENCHMARK(largeTiledProduct)->Iterations(1)->Unit(benchmark::kSecond);

/// What a kernel of one's own gets by default: counters within a budget, and the search of every block.
void fullSearch(benchmark::State& state) {
  const auto secondsFor = [](Experiment experiment) {
    experiment.inspect = Inspect::Auto;
    experiment.samples = 1;
    const Result result = resultOf(experiment);
    return std::ranges::find(result.phases, Phase::Inspect, &PhaseTime::phase)->microseconds / 1e6;
  };
  for ([[maybe_unused]] const auto round : state) {
    state.counters["saxpy_s"] = secondsFor(saxpy());
    state.counters["heat_s"] = secondsFor(heat());
  }
}
BENCHMARK(fullSearch)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace warpglass
