// Observes a launch a few blocks at a time, and answers questions about what it has seen.
#pragma once

#include "observe/raster.h"

namespace warpglass::observe {

/// Thread-safe.
class LaunchMap {
 public:
  /// Throws Refusal for a launch beyond the device's limits or kMaxMappedWarps.
  LaunchMap(const Specimen& specimen, const Context& context);

  LaunchSurvey observe(double seconds, const Context& context);
  LaunchPixels draw(const ReadLaunchMap& request) const;
  Writers writers(const ReadWriters& request);
  /// It was stopped within a block, so it holds half of that block's writes and can go no further.
  bool spoiled() const { return spoiled_; }

 private:
  std::vector<std::int64_t> nextBlocks(std::int64_t count);
  void run(std::vector<std::int64_t> blocks, const Context& context);
  bool complete() const { return record_.blocksObserved() >= specimen_.shape().grid.volume() && !gaveUp_; }
  OutputPicture pictureOf(std::size_t tensor) const { return {record_, record_.tensors()[tensor], complete()}; }
  LaunchSurvey survey() const;

  const Specimen& specimen_;
  const SimulatedKernel& kernel_;
  WriteRecord record_;
  std::atomic<bool> gaveUp_ = false, spoiled_ = false;

  std::mutex running_;  ///< Guards the rest.
  std::vector<HostBuffer> tensors_;
  std::vector<std::int64_t> telling_;  ///< The blocks to take first; then come the others, ascending.
  std::int64_t position_ = 0;          ///< In that order.
  std::int64_t batchBlocks_ = 1;
  Text caveat_;
};

}  // namespace warpglass::observe
