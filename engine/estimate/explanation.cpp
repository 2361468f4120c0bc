#include "estimate/explanation.h"

#include <algorithm>
#include <cmath>

#include "estimate/estimate.h"

namespace warpglass::estimate {
namespace {

/// A range goes from the time over this to the time by this.
constexpr double kCalibratedSpread = 1.2, kCacheSpread = 1.35, kUncalibratedSpread = 1.7;
/// Atomics get advice when their queue takes this share of the work's time, and at least this long.
constexpr double kContendedShare = 0.4, kContendedUs = 0.5;

Text count(double amount) { return grouped(std::llround(amount)); }
double bytesOf(const Flow& flow) { return flow.read + flow.written; }

struct Words {
  Text cause, remedy;
};

Words wordsForQueue(const AtomicQueue& queue) {
  if (queue.shared) {
    return {say("Atomics on %1 in shared memory take about %2 turns on each multiprocessor, one after another.",
                queue.buffer, count(queue.turns)),
            say("Add up in registers or with shuffles first, or give each warp a copy of its own.")};
  }
  return {say("About %1 atomics on %2 queue for the same few places: %3 turns follow each other at the busiest, %4 ns "
              "each.",
              count(queue.updates), queue.buffer, count(queue.turns), roughly(queue.nanosecondsEach)),
          say("Add up within each block first, in registers or shared memory, so that a block makes one atomic for "
              "each result.")};
}

Words wordsForLatency(const LaunchSpeed& speed, const DeviceLimits& limits) {
  const std::int64_t blocks = speed.launch.shape.grid.volume();
  const int most = limits.threadsPerMultiprocessor / kWarpSize;
  const Text cause =
      say("Warps wait for their own results, and a multiprocessor has %1 of at most %2 to run meanwhile.",
          speed.warpsInFlight, most);
  if (blocks < limits.multiprocessors) {
    return {cause, say("The grid gives work to only %1 of the %2 multiprocessors. Divide the work among more blocks.",
                       blocks, limits.multiprocessors)};
  }
  if (2 * speed.warpsInFlight > most) {
    return {cause,
            say("Give each thread several loads or sums that do not depend on each other, and use fewer barriers.")};
  }
  if (speed.launch.occupancy->waves <= 1) return {cause, say("Launch more threads, with less work for each.")};
  return {cause, say("Let more warps fit on a multiprocessor: the Occupancy view shows what keeps them out.")};
}

Words wordsForPort(const LaunchSpeed& speed) {
  const Estimate& estimate = speed.estimate;
  const Text l1 = duration(demandOf(estimate, Resource::L1)), shared = duration(demandOf(estimate, Resource::Shared));
  if (estimate.limit == Resource::L1) {
    return {say("Threads ask L1 for %1, and its port serves at most 128 bytes a cycle, hit or miss: %2 of passes.",
                byteSize(bytesOf(speed.traffic.l1)), l1),
            say("Let neighbouring threads touch neighbouring elements, and keep values that are used again in "
                "registers.")};
  }
  return {
      say("Shared memory goes through the same port as L1, at most 128 bytes a cycle: %1 of passes, and %2 for L1.",
          shared, l1),
      say("Let each thread use a value for several results while it is in a register, and mend any bank conflicts.")};
}

Words wordsFor(const LaunchSpeed& speed, const DeviceLimits& limits) {
  const Resource limit = speed.estimate.limit;
  const Text time = duration(demandOf(speed.estimate, limit));
  const std::int64_t blocks = speed.launch.shape.grid.volume();
  const auto pipe = [&](const Text& remedy) {
    const bool fills = blocks >= limits.multiprocessors;
    return Words{say("%1: that pipe is busy for %2.", titleOf(limit), time),
                 fills ? remedy : wordsForLatency(speed, limits).remedy};
  };
  switch (limit) {
    case Resource::Launch:
    case Resource::Copies:
      return {say("There is so little work that the fixed cost of a launch, %1, is the largest part.", time),
              say("Nothing in the kernel matters at this size. Give a launch more work, or join several into one.")};
    case Resource::BlockStarts:
      return {say("The card needs %1 just to start %2 blocks.", time, grouped(blocks)),
              say("Use fewer blocks: larger ones, or several elements for each thread.")};
    case Resource::Issue:
      return {say("The warps run about %1 instructions, and each scheduler issues only one a cycle.",
                  count(speed.instructions)),
              pipe(say("Run fewer instructions: less index arithmetic, wider loads, and no idle lanes.")).remedy};
    case Resource::Integer: return pipe(say("Work out indices once, and avoid dividing by a variable."));
    case Resource::F32: return pipe(say("Only fewer operations, or tensor cores, would help."));
    case Resource::F64: return pipe(say("Use float where it is exact enough, and write its constants as 0.5f."));
    case Resource::SpecialFunction:
      return pipe(say("Use fewer roots, divisions, sines, exponentials and conversions."));
    case Resource::Tensor: return pipe(say("Only fewer products, or a narrower type, would help."));
    case Resource::L1:
    case Resource::Shared: return wordsForPort(speed);
    case Resource::Constant:
      return {say("Constant memory serves one address at a time, which takes %1.", time),
              say("Let all of a warp's threads read the same element, or keep the table in shared memory.")};
    case Resource::L2:
      return {say("%1 pass between L1 and L2, in whole sectors of 32 bytes.", byteSize(bytesOf(speed.traffic.l2))),
              say("Let neighbouring threads touch neighbouring elements, and use data again within a block.")};
    case Resource::Dram: {
      const bool wasteful = bytesOf(speed.traffic.dram) > 1.5 * bytesOf(speed.traffic.l1);
      return {say("%1 pass between L2 and DRAM.", byteSize(bytesOf(speed.traffic.dram))),
              wasteful
                  ? say("DRAM gives 64 bytes at a time, and most of those go unused. Pack the data that is needed.")
                  : say("Only moving fewer bytes would help: a narrower type, or joining this kernel to the next.")};
    }
    case Resource::Atomics: return wordsForQueue(*speed.atomics);
    case Resource::Latency: return wordsForLatency(speed, limits);
  }
  return {};
}

}  // namespace

Estimate estimateOf(double us, const Demands& demandsUs, const Card& card) {
  Estimate estimate{.card = card.id, .calibrated = card.calibrated, .us = us};
  for (std::size_t resource = 0; resource < demandsUs.values.size(); ++resource) {
    if (demandsUs.values[resource] > 0)
      estimate.parts.push_back({static_cast<Resource>(resource), demandsUs.values[resource]});
  }
  // The two share a port, so they bind together.
  Demands binding = demandsUs;
  binding[demandsUs[Resource::L1] > demandsUs[Resource::Shared] ? Resource::L1 : Resource::Shared] =
      demandsUs[Resource::L1] + demandsUs[Resource::Shared];
  estimate.limit = static_cast<Resource>(std::ranges::max_element(binding.values) - binding.values.begin());

  const bool unsure = estimate.limit == Resource::L2 || estimate.limit == Resource::Latency ||
                      estimate.limit == Resource::Atomics || estimate.limit == Resource::Copies;
  const double spread = !card.calibrated ? kUncalibratedSpread : unsure ? kCacheSpread : kCalibratedSpread;
  estimate.lowUs = us / spread;
  estimate.highUs = us * spread;
  return estimate;
}

void explain(LaunchSpeed& speed, const DeviceLimits& limits) {
  auto [cause, remedy] = wordsFor(speed, limits);
  speed.estimate.cause = std::move(cause);
  speed.estimate.remedy = std::move(remedy);
}

void explainChain(Estimate& estimate, double links) {
  estimate.cause =
      say("A flag or a lock is handed on about %1 times, and each holder waits for the one before.", count(links));
  estimate.remedy =
      say("Hand on less often: give each block more work, or combine the blocks' results in a second launch.");
  estimate.lowUs = estimate.us / kUncalibratedSpread;
  estimate.highUs = estimate.us * kUncalibratedSpread;
}

Estimate sumOf(std::span<const Estimate> parts, double us) {
  Estimate sum = std::ranges::max(parts, {}, &Estimate::us);
  Demands demands;
  double total = 0, low = 0, high = 0;
  for (const Estimate& part : parts) {
    for (const Demand& demand : part.parts) demands[demand.resource] += demand.us;
    total += part.us;
    low += part.lowUs;
    high += part.highUs;
  }
  sum.parts = estimateOf(us, demands, findCard(sum.card)).parts;
  sum.us = us;
  sum.lowUs = us * low / total;
  sum.highUs = us * high / total;
  return sum;
}

std::optional<Finding> adviseOnAtomics(const LaunchSpeed& speed) {
  const std::optional<AtomicQueue>& queue = speed.atomics;
  if (!queue) return std::nullopt;
  const double queuedUs = demandOf(speed.estimate, Resource::Atomics);
  const double workUs = speed.estimate.us - demandOf(speed.estimate, Resource::Launch);
  if (queuedUs < std::max(kContendedShare * workUs, kContendedUs)) return std::nullopt;
  auto [cause, remedy] = wordsForQueue(*queue);
  return Finding{.kind = FindingKind::Contention,
                 .severity = Severity::Advice,
                 .message = std::move(cause),
                 .remedy = std::move(remedy),
                 .line = queue->line,
                 .buffer = queue->buffer};
}

}  // namespace warpglass::estimate
