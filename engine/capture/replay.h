// A captured launch, run again on a device of its own.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "capture/captured_launch.h"
#include "simulator/simulator.h"
#include "warpglass/context.h"

namespace warpglass {

/// Runs a launch's code on a device that holds its buffers. The context's stop token applies, and progress is reported
/// as `phase`. Throws Refusal, and Stopped.
sim::Outcome launchOn(sim::Device& device, const CapturedLaunch& launch, Build build, sim::Options options,
                      const Context& context, Phase phase = Phase::Inspect);

class Replay {
 public:
  /// Its buffers start as the launch found them. `launch` must outlive it.
  Replay(const CapturedLaunch& launch, Build build);

  /// Each run finds the buffers as the last one left them.
  sim::Outcome run(sim::Options options, const Context& context) {
    return launchOn(device_, launch_, build_, std::move(options), context);
  }

  const sim::Device& device() const { return device_; }
  std::span<const std::byte> bytesOf(std::size_t buffer) const { return copies_[buffer].bytes; }
  /// Its place among the launch's buffers. None for a variable that is not among them, and for a new block of the heap.
  static std::optional<std::size_t> bufferOf(const sim::Allocation* allocation) {
    return allocation && allocation->tag >= 0 ? std::optional<std::size_t>(allocation->tag) : std::nullopt;
  }

 private:
  const CapturedLaunch& launch_;
  Build build_;
  std::vector<Snapshot::Copy> copies_, written_;
  sim::Device device_;
};

/// Up to `count` block numbers in the order that tells most: first, last, corners, a spread along the edges, and then
/// the rest ascending. A longer list begins with the shorter one.
std::vector<std::int64_t> blocksInOrder(const Dim3& grid, std::int64_t count);

}  // namespace warpglass
