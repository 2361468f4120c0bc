// One multiprocessor's way to memory: its port for L1 and shared memory, and its share of L2 and DRAM.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "estimate/backing.h"
#include "estimate/demands.h"

namespace warpglass::estimate {

/// Does one thing at a time, in the order of asking.
struct Server {
  double freeAt = 0, busy = 0;

  /// Gives the time at which it is done.
  double serve(double now, double cycles) {
    if (cycles == 0) return now;
    busy += cycles;
    return freeAt = std::max(freeAt, now) + cycles;
  }
};

class MemoryPath {
 public:
  /// With a `load` of 0 nothing ever queues, and only latency is left.
  MemoryPath(const Observation& observation, const Rates& rates, const Backing& backing, double load);

  struct Times {
    double accepted = 0;  ///< The port is done with it.
    double done = 0;      ///< The result is there, or the store has left.
  };
  struct Origin {
    std::span<const Touch> touches;  ///< The block's.
    int slot = 0;                    ///< The warp's place on the multiprocessor, which decides its local memory.
    int guise = 0;                   ///< A sample that stands for several blocks touches other lines as each.
  };
  Times request(const Request& request, const Origin& origin, double now, Demands& used);
  Times shuffle(double now, Demands& used);
  Times spill(double now, Demands& used);

  const Flow& l2Bytes() const { return l2Bytes_; }
  /// What it read or wrote before, and L2 has lost since.
  const Flow& repeatedDramBytes() const { return repeated_; }
  double l2Cycles() const { return std::max({l2_.busy, reading_.busy, writing_.busy}); }

 private:
  struct Line {
    std::uint64_t key = ~std::uint64_t{0};
    double readyAt = 0;
    double usedAt = 0;  ///< In L1 a time. In L2, the bytes that had come through it.
    std::uint8_t sectors = 0, dirty = 0;
  };
  static constexpr std::size_t kWays = 8;

  double pass(Resource resource, double now, double cycles, Demands& used);
  Line& lineInL1(std::uint64_t key, double now);
  Line& lineInL2(std::uint64_t key, bool& lost);
  double read(std::uint64_t key, const Touch& touch, unsigned sectors, double now, Demands& used);
  double write(std::uint64_t key, const Touch& touch, double sectorPs, double now, Demands& used);
  double throughL2(double now, double picoseconds, Demands& used);
  double throughDram(double now, double nanoseconds, Demands& used);
  double random();  ///< From 0 to 1, and the same in every run.

  const Rates& rates_;
  const Backing& backing_;
  double load_;
  double cyclesPerNs_;  ///< Of the whole card's time, of which this multiprocessor has only its share.
  double peers_, atomicCycles_;
  Server port_, constants_, reading_, writing_, l2_, dram_, atomics_;
  std::vector<Line> l1Lines_, l2Lines_;
  double bytesThroughL2_ = 0;
  Flow l2Bytes_, repeated_;
  std::uint64_t draws_ = 0;
};

}  // namespace warpglass::estimate
