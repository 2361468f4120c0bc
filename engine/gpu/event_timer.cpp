#include "gpu/event_timer.h"

#include <atomic>
#include <vector>

#include "gpu/waiting.h"

namespace warpglass::gpu {
namespace {

constexpr const char* kMeasuringSource = R"(
__device__ unsigned long long nanoseconds() {
  unsigned long long now;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
  return now;
}

// Holds its stream until the host opens it, or until its patience ends.
extern "C" __global__ void gate(const volatile unsigned* isOpen, unsigned long long patience) {
  const unsigned long long start = nanoseconds();
  while (!*isOpen && nanoseconds() - start < patience) {
  }
}

// The data is all zeros, so nothing is ever written; the compiler cannot know that.
extern "C" __global__ void readThrough(uint4* data) {
  const uint4 read = data[blockIdx.x * blockDim.x + threadIdx.x];
  if (read.x | read.y | read.z | read.w) data->x = 0;
}

// 16 independent chains of multiply-adds in each thread, with no memory traffic.
extern "C" __global__ void multiplyAdd(float* out, float factor, int rounds) {
  float chains[16];
  for (int i = 0; i < 16; ++i) chains[i] = threadIdx.x + i;
#pragma unroll 16
  for (int round = 0; round < rounds; ++round) {
    for (int i = 0; i < 16; ++i) chains[i] = fmaf(chains[i], factor, 0.25f);
  }
  float sum = 0;
  for (int i = 0; i < 16; ++i) sum += chains[i];
  if (sum < 0) *out = sum;
}
)";

/// Far longer than queueing takes. It is waited out only where a launch blocks, as under a profiler.
constexpr unsigned long long kGatePatienceNs = 20'000'000;
constexpr std::int64_t kFlushThreads = 512, kFlushBytesPerBlock = kFlushThreads * 16;

}  // namespace

std::shared_ptr<const CompiledKernel> measuringKernels(const DeviceInfo& device, const Context& context) {
  return compile({.fileName = "measuring.cu", .text = kMeasuringSource, .entry = "gate"},
                 {.computeCapability = device.limits.computeCapability}, context.stop);
}

EventTimer::EventTimer(const DeviceInfo& device, cudaStream_t stream, const Context& context)
    : stream_(stream),
      flushBytes_(roundUp(2 * device.limits.l2Bytes, kFlushBytesPerBlock)),
      code_(*measuringKernels(device, context)),
      gate_(code_.kernel("gate", device)),
      readThrough_(code_.kernel("readThrough", device)) {}

void EventTimer::flushCache() {
  if (!flushed_) {
    flushed_ = allocate(flushBytes_, say("flushing the L2 cache"));
    check(cudaMemsetAsync(flushed_.get(), 0, flushBytes_, stream_), "cudaMemsetAsync");
  }
  // Reading, unlike the usual memset, leaves no dirty lines whose writing back the timed kernel would pay for.
  launchWith(readThrough_, {{flushBytes_ / kFlushBytesPerBlock}, {kFlushThreads}}, stream_, flushed_.get());
}

double EventTimer::time(const Enqueue& enqueue, const Options& options, const Context& context) {
  const std::atomic_ref isOpen(*reinterpret_cast<unsigned*>(gateIsOpen_.get()));
  if (options.cache == Cache::Cold) flushCache();
  if (options.holdStream) {
    isOpen = 0;
    launchWith(gate_, {}, stream_, gateIsOpen_.get(), kGatePatienceNs);
  }
  record(start_, stream_);
  enqueue();
  record(stop_, stream_);
  isOpen = 1;
  waitFor(stream_, context, options.limitSeconds);
  return elapsedUs(start_, stop_);
}

double EventTimer::typicalTime(const Enqueue& prepare, const Enqueue& enqueue, const Options& options,
                               const Context& context, double budgetUs) {
  constexpr std::size_t kSamples = 7;
  std::vector<double> samples;
  for (double spentUs = 0; samples.size() < kSamples && spentUs < budgetUs; spentUs += samples.back()) {
    context.throwIfStopped();
    if (prepare) prepare();
    samples.push_back(time(enqueue, options, context));
  }
  return spreadOf(samples).median;
}

}  // namespace warpglass::gpu
