// Times work on the GPU by events around that work alone.
#pragma once

#include <functional>
#include <optional>

#include "gpu/loaded_code.h"
#include "warpglass/context.h"

namespace warpglass::gpu {

/// The kernels that the timer and the roofs need, for this device.
std::shared_ptr<const CompiledKernel> measuringKernels(const DeviceInfo& device, const Context& context);

constexpr double kTypicalBudgetUs = 100'000;

class EventTimer {
 public:
  /// Queues work on the timer's stream, or on others that start from it and join it again.
  using Enqueue = std::function<void()>;

  struct Options {
    Cache cache = Cache::Cold;
    bool holdStream = true;  ///< Not for work whose calls block until the stream has reached them.
    std::optional<double> limitSeconds;
  };

  EventTimer(const DeviceInfo& device, cudaStream_t stream, const Context& context);

  /// In microseconds. The work must have run before, or loading its code is timed with it.
  double time(const Enqueue& enqueue, const Options& options, const Context& context);
  /// The median of a few, with `prepare` queued before each and outside its time. One, if that takes long.
  double typicalTime(const Enqueue& prepare, const Enqueue& enqueue, const Options& options, const Context& context,
                     double budgetUs = kTypicalBudgetUs);

  /// Leaves the L2 cache full of clean lines that no kernel will ask for.
  void flushCache();

 private:
  cudaStream_t stream_;
  std::int64_t flushBytes_;
  LoadedCode code_;
  cudaKernel_t gate_, readThrough_;
  PinnedMemory gateIsOpen_ = allocatePinned(sizeof(unsigned));
  DeviceMemory flushed_;
  Event start_ = makeEvent(), stop_ = makeEvent();
};

}  // namespace warpglass::gpu
