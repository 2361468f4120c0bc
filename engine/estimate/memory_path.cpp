#include "estimate/memory_path.h"

#include <bit>
#include <cmath>

#include "warpglass/occupancy.h"

namespace warpglass::estimate {
namespace {

/// L1 has this much, and whatever shared memory the resident blocks leave.
constexpr std::int64_t kLeastL1Bytes = 28 << 10;
constexpr std::size_t kMostLinesInL2 = 1 << 16;

std::uint64_t scrambled(std::uint64_t key) {
  key = (key ^ key >> 31) * 0x9e37'79b9'7f4a'7c15;
  return (key ^ key >> 29) * 0xbf58'476d'1ce4'e5b9 >> 32;
}

std::size_t l1Lines(const Observation& observation) {
  const LaunchInfo& launch = observation.launch;
  const std::int64_t shared = allowancesOf(launch.shape, launch.resources, observation.limits).sharedBytesPerBlock *
                              launch.occupancy->blocksPerMultiprocessor;
  return (kLeastL1Bytes + std::max<std::int64_t>(observation.limits.sharedBytesPerMultiprocessor - shared, 0)) /
         kLineBytes;
}

std::size_t l2Lines(const Observation& observation) {
  std::size_t touches = 1;
  for (const BlockSample& block : observation.blocks) touches += block.touches.size();
  return std::min(std::bit_ceil(4 * touches), kMostLinesInL2);
}

}  // namespace

MemoryPath::MemoryPath(const Observation& observation, const Rates& rates, const Backing& backing, double load)
    : rates_(rates),
      backing_(backing),
      load_(load),
      peers_(static_cast<double>(observation.launch.shape.grid.volume()) /
             static_cast<double>(observation.blocksOnBusiest())),
      l1Lines_(l1Lines(observation) / kWays * kWays),
      l2Lines_(l2Lines(observation)) {
  cyclesPerNs_ = rates.clockGhz * peers_ * load;
  atomicCycles_ = backing.atomicUs * 1e3 * cyclesPerNs_ / std::max(observation.globalAtomicRequests, 1.0);
}

double MemoryPath::random() { return (static_cast<double>(scrambled(++draws_)) + 0.5) / 0x1p32; }

double MemoryPath::pass(Resource resource, double now, double cycles, Demands& used) {
  used[resource] += cycles;
  return (resource == Resource::Constant ? constants_ : port_).serve(now, load_ * cycles);
}

double MemoryPath::throughL2(double now, double picoseconds, Demands& used) {
  used[Resource::L2] += picoseconds / 1e3 * cyclesPerNs_;
  return l2_.serve(now, picoseconds / 1e3 * cyclesPerNs_);
}

/// Its share serves one line more slowly than the card would, so what counts is when that line's turn begins.
double MemoryPath::throughDram(double now, double nanoseconds, Demands& used) {
  const double cycles = nanoseconds * cyclesPerNs_;
  used[Resource::Dram] += cycles;
  return dram_.serve(now, cycles) - cycles;
}

MemoryPath::Line& MemoryPath::lineInL1(std::uint64_t key, double now) {
  const std::span set = std::span(l1Lines_).subspan(scrambled(key) % (l1Lines_.size() / kWays) * kWays, kWays);
  auto line = std::ranges::find(set, key, &Line::key);
  if (line == set.end()) {
    line = std::ranges::min_element(set, {}, &Line::usedAt);
    *line = {key};
  }
  line->usedAt = now + 1;
  return *line;
}

MemoryPath::Line& MemoryPath::lineInL2(std::uint64_t key, bool& lost) {
  Line& line = l2Lines_[scrambled(key) & (l2Lines_.size() - 1)];
  lost = line.key == key && random() > shareKept(bytesThroughL2_ - line.usedAt, rates_);
  if (line.key != key || lost) line = {key};
  line.usedAt = bytesThroughL2_;
  return line;
}

double MemoryPath::read(std::uint64_t key, const Touch& touch, unsigned sectors, double now, Demands& used) {
  const int count = std::popcount(sectors);
  l2Bytes_.read += count * kSectorBytes;
  now = reading_.serve(now, load_ * std::max(rates_.portReadLine, count * rates_.portReadSector));
  now = throughL2(now, std::max(rates_.l2ReadLinePs, count * rates_.l2ReadSectorPs), used);

  bool lost = false;
  Line& line = lineInL2(key, lost);
  const double halves = std::popcount(withPartners(sectors) & ~unsigned{line.sectors}) / 2.0;
  const Backing::Buffer& buffer = backing_.buffers[touch.buffer];
  const double share = lost ? 1 : buffer.readShare;
  line.sectors |= withPartners(sectors);
  bytesThroughL2_ += halves * kDramBytes * peers_ * share;
  if (lost) repeated_.read += halves * kDramBytes;
  const double wait = -std::log(static_cast<float>(random()));
  const double turn = throughDram(now, halves * share * buffer.readNs, used);
  if (halves == 0 || (!lost && random() > buffer.waitShare)) {
    return std::max(line.readyAt, now + rates_.l2Latency + wait * rates_.l2Spread);
  }
  const double busy = std::min(dram_.busy / (turn + rates_.dramLatency), 1.0);
  return line.readyAt = turn + rates_.dramLatency + wait * rates_.dramSpread + busy * busy * rates_.dramCrowding;
}

double MemoryPath::write(std::uint64_t key, const Touch& touch, double sectorPs, double now, Demands& used) {
  const int count = std::popcount(touch.sectors);
  l2Bytes_.written += count * kSectorBytes;
  now = writing_.serve(now, load_ * std::max(rates_.portWriteLine, count * rates_.portWriteSector));
  now = throughL2(now, std::max(rates_.l2WriteLinePs, count * sectorPs), used);

  bool lost = false;
  Line& line = lineInL2(key, lost);
  const double halves = std::popcount(withPartners(touch.sectors) & ~unsigned{line.dirty}) / 2.0;
  const double added = std::popcount(withPartners(touch.sectors) & ~unsigned{line.sectors}) / 2.0;
  const Backing::Buffer& buffer = backing_.buffers[touch.buffer];
  const double share = lost ? 1 : buffer.writeShare;
  line.sectors |= line.dirty |= withPartners(touch.sectors);
  bytesThroughL2_ += added * kDramBytes * peers_ * (touch.buffer == kLocalBuffer ? 1 : std::min(share, 1.0));
  if (lost) repeated_.written += halves * kDramBytes;
  return throughDram(now, halves * share * buffer.writeNs, used);
}

MemoryPath::Times MemoryPath::shuffle(double now, Demands& used) {
  const double accepted = pass(Resource::Shared, now, rates_.shuffle, used);
  return {accepted, accepted + rates_.shuffleLatency};
}

MemoryPath::Times MemoryPath::spill(double now, Demands& used) {
  const double accepted = pass(Resource::L1, now, rates_.pass, used);
  return {accepted, accepted + rates_.l1Latency};
}

MemoryPath::Times MemoryPath::request(const Request& request, const Origin& origin, double now, Demands& used) {
  const auto near = [&](Resource resource, double cyclesEach, double latency) {
    const double accepted = pass(resource, now, request.passes * cyclesEach, used);
    return Times{accepted, accepted + latency};
  };
  // Only the passes after the first are spent queueing.
  const auto atomic = [&](double cyclesEach, double latency) {
    const double first = pass(Resource::Shared, now, cyclesEach, used);
    const double accepted = pass(Resource::Atomics, first, (request.passes - 1) * cyclesEach, used);
    return Times{accepted, accepted + latency};
  };
  switch (request.kind) {
    case Request::Kind::None: return {now, now};
    case Request::Kind::Shared: return near(Resource::Shared, rates_.pass, rates_.sharedLatency);
    case Request::Kind::SharedAtomic: return atomic(rates_.sharedAtomic, rates_.sharedLatency);
    case Request::Kind::SharedSwap: return atomic(rates_.sharedSwap, request.rounds * rates_.swapLatency);
    case Request::Kind::Constant: return near(Resource::Constant, rates_.constant, rates_.constantLatency);
    default: break;
  }

  const bool isAtomic = request.kind == Request::Kind::Atomic;
  const double accepted =
      pass(Resource::L1, now, std::max(request.passes * rates_.pass, request.touches * rates_.tag), used);
  double done = accepted + rates_.l1Latency;
  if (isAtomic) {
    used[Resource::Atomics] += atomicCycles_;
    done = atomics_.serve(accepted, atomicCycles_);
  }
  for (const Touch& touch : origin.touches.subspan(request.firstTouch, request.touches)) {
    const std::uint64_t key = touch.key() | std::uint64_t(touch.buffer == kLocalBuffer ? origin.slot : origin.guise)
                                                << 48;
    if (isAtomic) {
      done = std::max(done, write(key, touch, rates_.l2AtomicSectorPs, accepted, used));
    } else if (request.kind == Request::Kind::Store) {
      if (touch.buffer == kLocalBuffer) lineInL1(key, accepted).sectors |= touch.sectors;
      done = std::max(done, write(key, touch, rates_.l2WriteSectorPs, accepted, used));
    } else if (request.kind == Request::Kind::LoadPastL1) {
      done = std::max(done, read(key, touch, touch.sectors, accepted, used));
    } else {
      Line& line = lineInL1(key, accepted);
      const unsigned missing = touch.sectors & ~unsigned{line.sectors};
      if (missing != 0) line.readyAt = std::max(line.readyAt, read(key, touch, missing, accepted, used));
      line.sectors |= missing;
      done = std::max(done, line.readyAt);
    }
  }
  return {accepted, done};
}

}  // namespace warpglass::estimate
