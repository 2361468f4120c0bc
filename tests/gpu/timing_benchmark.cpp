// The full-size convolution: what a run of it costs, and its median beside a bare loop that shares no timing code.
#include <benchmark/benchmark.h>
#include <cudnn.h>
#include <sys/resource.h>

#include "core/stopwatch.h"
#include "gpu/gpu.h"
#include "gpu/runtime.h"
#include "run/preparation.h"

namespace warpglass::gpu {
namespace {

constexpr int kImages = 8, kChannels = 64, kSide = 224, kFilters = 128, kLaunches = 100;

Experiment fullSize(Cache cache) {
  Experiment experiment{
      .operation = "conv", .implementation = "cudnn", .device = {DeviceChoice::Kind::Gpu}, .cache = cache};
  experiment.parameters = {{"n", kImages},  {"c", kChannels},   {"h", kSide},    {"w", kSide},
                           {"k", kFilters}, {"r", 3},           {"s", 3},        {"pad_h", 1},
                           {"pad_w", 1},    {"layout", "nhwc"}, {"dtype", "f16"}};
  return experiment;
}

void require(cudnnStatus_t status) {
  if (status != CUDNN_STATUS_SUCCESS) throw std::runtime_error(cudnnGetErrorString(status));
}

/// cuDNN, called as a course would call it.
class BareConvolution {
 public:
  explicit BareConvolution(const Workload& workload) {
    for (std::size_t i = 0; i < workload.images.size(); ++i) {
      const HostBuffer& image = workload.images[i];
      const DeviceMemory& memory = tensors_[workload.plan.tensors[i].name] = allocate(image.size(), {});
      copyAsync(memory.get(), image.data(), image.size(), nullptr);
    }
    require(cudnnCreate(&handle_));
    require(cudnnCreateTensorDescriptor(&x_));
    require(cudnnCreateTensorDescriptor(&y_));
    require(cudnnCreateFilterDescriptor(&filter_));
    require(cudnnCreateConvolutionDescriptor(&convolution_));
    require(cudnnSetTensor4dDescriptor(x_, CUDNN_TENSOR_NHWC, CUDNN_DATA_HALF, kImages, kChannels, kSide, kSide));
    require(cudnnSetTensor4dDescriptor(y_, CUDNN_TENSOR_NHWC, CUDNN_DATA_HALF, kImages, kFilters, kSide, kSide));
    require(cudnnSetFilter4dDescriptor(filter_, CUDNN_DATA_HALF, CUDNN_TENSOR_NHWC, kFilters, kChannels, 3, 3));
    require(cudnnSetConvolution2dDescriptor(convolution_, 1, 1, 1, 1, 1, 1, CUDNN_CROSS_CORRELATION, CUDNN_DATA_FLOAT));
    require(cudnnSetConvolutionMathType(convolution_, CUDNN_TENSOR_OP_MATH));
    int count = 0;
    require(cudnnGetConvolutionForwardAlgorithm_v7(handle_, x_, filter_, convolution_, y_, 1, &count, &best_));
    workspace_ = allocate(static_cast<std::int64_t>(best_.memory), {});
  }
  BareConvolution(const BareConvolution&) = delete;
  BareConvolution& operator=(const BareConvolution&) = delete;
  ~BareConvolution() {
    cudnnDestroyConvolutionDescriptor(convolution_);
    cudnnDestroyFilterDescriptor(filter_);
    cudnnDestroyTensorDescriptor(y_);
    cudnnDestroyTensorDescriptor(x_);
    cudnnDestroy(handle_);
  }

  /// The host runs ahead of the GPU, so the events hold no time of its calls.
  double medianUs(Cache cache, std::int64_t l2Bytes) {
    const DeviceMemory flush = allocate(2 * l2Bytes, {});
    std::vector<std::pair<Event, Event>> events(kLaunches);
    for (auto& pair : events) pair = {makeEvent(), makeEvent()};
    const float one = 1, zero = 0;
    for (const auto& [start, stop] : events) {
      if (cache == Cache::Cold) check(cudaMemsetAsync(flush.get(), 0, 2 * l2Bytes), "cudaMemsetAsync");
      record(start, nullptr);
      require(cudnnConvolutionForward(handle_, &one, x_, tensors_["x"].get(), filter_, tensors_["filter"].get(),
                                      convolution_, best_.algo, workspace_.get(), best_.memory, &zero, y_,
                                      tensors_["y"].get()));
      record(stop, nullptr);
    }
    check(cudaDeviceSynchronize(), "cudaDeviceSynchronize");
    std::vector<double> samples;
    samples.reserve(events.size());
    for (const auto& [start, stop] : events) samples.push_back(elapsedUs(start, stop));
    return spreadOf(samples).median;
  }

 private:
  std::map<std::string, DeviceMemory> tensors_;
  DeviceMemory workspace_;
  cudnnHandle_t handle_ = nullptr;
  cudnnTensorDescriptor_t x_ = nullptr, y_ = nullptr;
  cudnnFilterDescriptor_t filter_ = nullptr;
  cudnnConvolutionDescriptor_t convolution_ = nullptr;
  cudnnConvolutionFwdAlgoPerf_t best_{};
};

Engine& sharedEngine() {
  static const std::unique_ptr<Engine> engine = makeLocalEngine();
  return *engine;
}

/// The targets are a second run within 3 s, and a peak under 2 GiB.
void twoCheckedRuns(benchmark::State& state) {
  if (survey().devices.empty()) return state.SkipWithError(survey().whyNone.english().c_str());
  while (state.KeepRunning()) {
    for (const char* seconds : {"first_s", "second_s"}) {
      const Stopwatch stopwatch;
      const Result result = sharedEngine().ask(Run{fullSize(Cache::Cold)}, {});
      state.counters[seconds] = stopwatch.seconds();
      if (result.verdict != Verdict::Pass) return state.SkipWithError(result.summary.english().c_str());
      state.counters["checked"] = static_cast<double>(result.check()->elements);
      state.counters["max_rel_error"] = result.check()->maxRelError;
    }
  }
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  state.counters["peak_GiB"] = static_cast<double>(usage.ru_maxrss) / (1 << 20);
}

/// The target is a ratio between 0.95 and 1.05.
void reportedOverBare(benchmark::State& state, Cache cache) {
  if (survey().devices.empty()) return state.SkipWithError(survey().whyNone.english().c_str());
  const Experiment experiment = fullSize(cache);
  const Workload workload = prepareWorkload(experiment, {});
  while (state.KeepRunning()) {
    const double reportedUs = sharedEngine().ask(Run{experiment}, {}).timing.medianUs();
    const double bareUs = BareConvolution(workload).medianUs(cache, workload.plan.device.limits.l2Bytes);
    state.counters = {{"reported_us", reportedUs}, {"bare_us", bareUs}, {"ratio", reportedUs / bareUs}};
  }
}

BENCHMARK(twoCheckedRuns)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(reportedOverBare, cold, Cache::Cold)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(reportedOverBare, warm, Cache::Warm)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace warpglass::gpu
