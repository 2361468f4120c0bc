// Observes a launch a few blocks at a time, and answers questions about what it has seen.
#pragma once

#include "observe/raster.h"

namespace warpglass::observe {

/// Thread-safe.
class LaunchMap {
 public:
  /// Throws Refusal for a launch of more than kMaxMappedWarps. `captured` must outlive it.
  explicit LaunchMap(const CapturedLaunch& captured);

  LaunchSurvey observe(double seconds, const Context& context);
  LaunchPixels draw(const ReadLaunchMap& request) const;
  Writers writers(const ReadWriters& request);
  /// It was stopped within a block, so it holds half of that block's writes and can go no further.
  bool spoiled() const { return spoiled_; }

 private:
  std::vector<std::int64_t> nextBlocks(std::int64_t count);
  void run(std::vector<std::int64_t> blocks, const Context& context);
  bool complete() const { return record_.blocksObserved() >= captured_.shape().grid.volume() && !gaveUp_; }
  OutputPicture pictureOf(std::size_t tensor) const { return {record_, record_.tensors()[tensor], complete()}; }
  LaunchSurvey survey() const;

  const CapturedLaunch& captured_;
  WriteRecord record_;
  std::atomic<bool> gaveUp_ = false, spoiled_ = false;

  std::mutex running_;                 ///< Guards the rest.
  std::optional<Replay> replay_;       ///< Until there is no more to observe.
  std::vector<std::int64_t> telling_;  ///< The blocks to take first; then come the others, ascending.
  std::int64_t position_ = 0;          ///< In that order.
  std::int64_t batchBlocks_ = 1;
  Text caveat_;
};

}  // namespace warpglass::observe
