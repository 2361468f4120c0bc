// All that is known of one subject. Its parts are made by whoever needs them first.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>

#include "estimate/estimate.h"
#include "observe/launch_map.h"
#include "plan/workload.h"

namespace warpglass {

/// Thread-safe. Every function throws Refusal, also for a text that does not compile.
class Study {
 public:
  /// `recorded` is a program's launch; without it, the subject's experiment is planned.
  Study(Subject subject, std::shared_ptr<const CapturedLaunch> recorded)
      : subject_(std::move(subject)), recorded_(std::move(recorded)) {}

  const Subject& subject() const { return subject_; }
  std::int64_t bytes() const { return bytes_; }

  const CapturedLaunch& launch(const Context& context);
  std::shared_ptr<observe::LaunchMap> map(const Context& context);
  std::span<const std::byte> bytesAfter(std::size_t buffer, const Context& context);
  LaunchSpeed speed(const Context& context);
  /// Needs none of the launch's data.
  LaunchInfo compileFor(int computeCapability, const Context& context);

 private:
  void plan(const Context& context);
  void makeInputs(const Context& context);
  CapturedLaunch capture(const Context& context);

  Subject subject_;
  std::shared_ptr<const CapturedLaunch> recorded_;
  std::atomic<std::int64_t> bytes_ = 0;
  std::mutex planning_, capturing_, mapping_, replaying_, estimating_;
  std::optional<Workload> workload_;
  std::size_t step_ = 0;
  std::optional<CapturedLaunch> launch_;
  std::shared_ptr<observe::LaunchMap> map_;
  std::unique_ptr<Replay> replayed_;
  std::optional<LaunchSpeed> speed_;
};

}  // namespace warpglass
