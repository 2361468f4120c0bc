#include "estimate/schedule.h"

#include <algorithm>

#include "estimate/explanation.h"

namespace warpglass::estimate {

Job launchJob(const LaunchSpeed& speed, const Rates& rates) {
  // Kernels share the card as far as each leaves places for blocks, and leaves DRAM idle.
  const Estimate& estimate = speed.estimate;
  const double dramShare = demandOf(estimate, Resource::Dram) / estimate.us;
  const Occupancy& occupancy = *speed.launch.occupancy;
  const double filled = occupancy.waves * (estimate.limit == Resource::Latency ? 1 : occupancy.blocksPerMultiprocessor);
  const double us = estimate.us - rates.launchUs + rates.nextLaunchUs;
  return {.us = us, .share = std::min(1.0, std::max(filled, dramShare)), .estimate = estimate};
}

Job copyJob(Job::Lane lane, std::int64_t bytes, bool pinned, const Card& card) {
  const Rates& rates = ratesOf(card);
  const double gbs = pinned                      ? rates.pinnedGbs
                     : lane == Job::Lane::Upload ? rates.pageableUploadGbs
                                                 : rates.pageableDownloadGbs;
  Demands demands;
  const double us = demands[Resource::Copies] = rates.copyUs + static_cast<double>(bytes) / gbs / 1e3;
  Estimate estimate = estimateOf(us, demands, card);
  estimate.cause = say("Copies between the host and the card go at about %1 GB/s.", roughly(gbs));
  estimate.remedy = pinned ? say("Copy less, or overlap the copies with kernels in several streams.")
                           : say("Copy less, or use pinned memory (cudaMallocHost), which is several times as fast.");
  return {.lane = lane, .us = us, .estimate = std::move(estimate)};
}

Job idealJob(const Work& work, DataType type, const Card& card) {
  const Rates& rates = ratesOf(card);
  const Roofs roofs = roofsOf(card);
  const std::string_view name = type == DataType::F64 ? "f64" : type == DataType::F32 ? "f32" : "f16";
  const Resource pipe = type == DataType::F64   ? Resource::F64
                        : type == DataType::F32 ? Resource::F32
                                                : Resource::Tensor;
  Demands demands;
  demands[Resource::Launch] = rates.nextLaunchUs;
  demands[Resource::Dram] = work.bytes / roofs.copyGigabytesPerSecond / 1e3;
  demands[pipe] =
      work.flops / std::ranges::find(roofs.arithmetic, name, &Roofs::Arithmetic::name)->gigaflopsPerSecond / 1e3;
  const double us = rates.nextLaunchUs + std::max(demands[Resource::Dram], demands[pipe]);
  Estimate estimate = estimateOf(us, demands, card);
  estimate.cause = say("This is no kernel of the program's, so it is taken to run at the card's best rate.");
  estimate.remedy = say("Only less work would help.");
  return {.us = us, .estimate = std::move(estimate)};
}

TimeSpan Schedule::place(const Job& job, double readyUs) {
  constexpr double kWhole = 1.001;
  std::vector<Running>& lane = lanes_[static_cast<std::size_t>(job.lane)];
  double startUs = readyUs, taken = job.share;
  for (const Running& other : lane) {
    taken += other.share;
    if (taken <= kWhole) continue;
    startUs = std::max(startUs, other.endUs);
    break;
  }
  if (lane.size() >= kMostAtOnce) {
    startUs = std::max(startUs, lane.back().endUs);
    lane.pop_back();
  }
  const Running running{startUs + job.us, job.share};
  lane.insert(std::ranges::lower_bound(lane, running.endUs, std::greater(), &Running::endUs), running);
  return {startUs, startUs + job.us};
}

}  // namespace warpglass::estimate
