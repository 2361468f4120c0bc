#include "estimate/backing.h"

#include <algorithm>
#include <cmath>

namespace warpglass::estimate {
namespace {

double ratio(double part, double whole) { return whole > 0 ? part / whole : 0; }

/// The bytes that pass between L2 and DRAM. Blocks that keep to a small part of a buffer share it with their
/// neighbours in time; those that roam find only as much as L2 holds, though a wave's blocks help each other.
double missedBytes(const Footprint& footprint, double found, double waves, const Rates& rates) {
  const double roamed = std::min(footprint.blockSpan, footprint.distinct);
  const double kept = std::min(1.0, ratio(rates.l2KeptMb * 1e6, roamed));
  const double again = std::min(footprint.byBlocks - footprint.distinct, footprint.distinct * (waves - 1));
  return footprint.distinct * (1 - found) + again * (1 - kept);
}

}  // namespace

std::optional<AtomicQueue> globalQueueOf(const Observation& observation, const Rates& rates) {
  const bool floatsBind = observation.floatQueue && observation.floatQueue->turns * rates.floatTurnNs >
                                                        observation.sliceQueue->turns * rates.atomicTurnNs;
  std::optional<AtomicQueue> queue = floatsBind ? observation.floatQueue : observation.sliceQueue;
  if (queue) queue->nanosecondsEach = floatsBind ? rates.floatTurnNs : rates.atomicTurnNs;
  return queue;
}

Backing backingOf(const Observation& observation, const Rates& rates, L2Contents& l2) {
  const auto waves = static_cast<double>(divideUp(observation.blocksOnBusiest(), observation.resident()));
  std::vector<L2Contents::Use> uses;
  double touched = 0;
  for (const BufferUse& use : observation.buffers) {
    touched += uses.emplace_back(L2Contents::Use{use.address, std::max(use.read.distinct, use.written.distinct)}).bytes;
  }
  const std::vector<double> found = l2.sharesFound(uses, rates);

  std::vector<Flow> flows;
  Flow all;
  double written = 0, rewritten = 0;
  for (std::size_t buffer = 0; buffer < uses.size(); ++buffer) {
    const BufferUse& use = observation.buffers[buffer];
    const Footprint& fetched = use.partlyWritten ? use.written : use.read;
    flows.push_back({missedBytes(fetched, found[buffer], waves, rates), missedBytes(use.written, 0, waves, rates)});
    all = {all.read + flows.back().read, all.written + flows.back().written};
    written += use.written.distinct;
    rewritten += use.written.distinct * found[buffer];
  }
  // What the last launch left unwritten goes out now, unless this one writes it again.
  const double owed = all.written + std::max(l2.dirtyBytes() - rewritten, 0.0);
  const double left = std::min(owed, rates.l2DirtyMb * 1e6 * ratio(written, touched));
  const double paidShare = std::min(1.0, ratio(owed - left, all.written));
  l2.add(uses, left);

  Backing backing{.dram = {all.read, all.written * paidShare}};
  const double turning = 1 + rates.dramTurnShare * ratio(std::min(backing.dram.read, backing.dram.written),
                                                         backing.dram.read + backing.dram.written);
  for (std::size_t buffer = 0; buffer < uses.size(); ++buffer) {
    const BufferUse& use = observation.buffers[buffer];
    const auto nanoseconds = [&](double gbs) {
      return turning * std::lerp(kDramBytes / gbs, rates.dramLonelyPs / 1e3, std::min(use.lonelyShare, 1.0));
    };
    const double readNs = nanoseconds(rates.dramReadGbs), writeNs = nanoseconds(rates.dramWriteGbs);
    const Flow flow{flows[buffer].read, flows[buffer].written * paidShare};
    Backing::Buffer own{.readShare = ratio(flow.read, use.read.byBlocks), .readNs = readNs, .writeNs = writeNs};
    own.waitShare = std::max(own.readShare, (1 - found[buffer]) / waves);
    own.writeShare = ratio(flow.written + (use.partlyWritten ? flow.read : 0), use.written.byBlocks);
    backing.buffers.push_back(own);
    backing.dramUs += (flow.read * readNs + flow.written * writeNs) / kDramBytes / 1e3;
  }
  if (const auto queue = globalQueueOf(observation, rates))
    backing.atomicUs = queue->turns * queue->nanosecondsEach / 1e3;
  return backing;
}

}  // namespace warpglass::estimate
