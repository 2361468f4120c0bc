// When copies and kernels in several streams would run.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "estimate/rates.h"
#include "warpglass/program.h"
#include "warpglass/speed.h"
#include "warpglass/timing.h"

namespace warpglass::estimate {

/// One piece of work in a stream.
struct Job {
  enum class Lane : std::uint8_t { Upload, Download, Multiprocessors };

  Lane lane = Lane::Multiprocessors;
  double us = 0;
  double share = 1;  ///< Of its lane, which leaves the rest to other streams.
  Estimate estimate;
};

Job launchJob(const LaunchSpeed& speed, const Rates& rates);
/// Between the host and the card, so `lane` is Upload or Download.
Job copyJob(Job::Lane lane, std::int64_t bytes, bool pinned, const Card& card);
/// A memset, a copy on the card or a library's call: the time that the card's best rates allow. `type` is of the flops.
Job idealJob(const Work& work, DataType type, const Card& card);

/// Times count from the first call. Whoever calls keeps each stream in order, through `readyUs`.
class Schedule {
 public:
  /// It starts at `readyUs`, or when its lane has room.
  TimeSpan place(const Job& job, double readyUs);

 private:
  struct Running {
    double endUs = 0, share = 0;
  };
  static constexpr std::size_t kMostAtOnce = 128;
  std::array<std::vector<Running>, 3> lanes_;
};

}  // namespace warpglass::estimate
