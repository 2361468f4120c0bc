// Says whether an earlier access is ordered before what a thread of the running block does now.
//
// Where it must approximate, it takes more to be ordered than is, so a race that it reports is a real one.
#pragma once

#include <array>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "simulator/checks/releases.h"
#include "simulator/program.h"

namespace warpglass::sim {

class HappensBefore {
 public:
  HappensBefore(int threads, Releases& releases);

  void beginBlock(std::int64_t position);
  Stamp stamp(std::uint32_t thread, std::uint32_t site, Use use, bool blockOnly) const {
    return {block_, static_cast<std::uint32_t>(use), blockOnly, now_, site, thread};
  }
  std::uint32_t now() const { return now_; }

  /// The block's last barrier, which settles most questions.
  struct Horizon {
    std::uint32_t block = 0, time = 0;

    /// True only if the access cannot race with what the thread does now.
    bool settles(const Stamp& earlier, unsigned thread) const {
      return earlier.empty() || (earlier.block == block && (earlier.time < time || earlier.thread == thread) &&
                                 earlier.use() != Use::PendingWrite);
    }
  };
  Horizon horizon() const { return {block_, barrierTime_}; }

  bool ordered(const Stamp& earlier, int thread) const {
    if (earlier.block == block_) {
      if (earlier.time < barrierTime_ || static_cast<int>(earlier.thread) == thread) return true;
      if (earlier.thread / kWarpSize == static_cast<unsigned>(thread) / kWarpSize &&
          earlier.time < lanesSeen_[thread][earlier.thread % kWarpSize]) {
        return true;
      }
    }
    return earlier.empty() || (signalled_ && heardOf(earlier, thread));
  }

  void blockMet();
  void lanesMet(int warp, LaneMask lanes);
  /// A barrier with a count of threads orders only those that arrive before those that wait.
  void arrived(int barrier, int warp, LaneMask lanes);
  void passed(int barrier, int warp, LaneMask lanes);
  void reopened(int barrier) { barriers_[barrier] = {}; }

  void fenced(int thread, bool blockOnly);
  /// An atomic or volatile access: a write passes on what its thread has fenced, and a read learns of it.
  void release(const Stamp& who, Space space, std::uint64_t location);
  void acquire(int thread, Space space, std::uint64_t location);

 private:
  /// What a thread is ordered after, beyond the block's last barrier and the lanes that it has met.
  struct Seen {
    std::array<std::uint32_t, kWarpSize> warps{};  ///< Each warp's accesses before this time.
    Knowledge releases;

    void learn(const Seen& other);
  };

  /// Threads that meet pool what they have seen, and a fence by one of them then stands for all.
  struct Pool {
    Seen seen;
    bool blockFence = false, deviceFence = false;
  };

  struct Thread {
    Seen seen;
    std::uint32_t warpTime = 0;
    std::uint32_t blockFenceTime = 0;                     ///< 0 if it has none.
    Fence deviceFence;                                    ///< Its ownTime is 0 if it has none.
    std::uint32_t ownBlockFence = 0, ownDeviceFence = 0;  ///< When it last made one itself.
    std::uint64_t released = 0;                           ///< The last location to which deviceFence went.
  };

  bool heardOf(const Stamp& earlier, int thread) const;
  void addTo(Pool& pool, const Thread& thread) const;
  void takeFrom(const Pool& pool, Thread& thread);
  void setFences(Thread& thread, bool ofDevice) const;

  Releases& releases_;
  std::uint32_t block_ = 0, now_ = 1, barrierTime_ = 1;
  bool signalled_ = false;  ///< Something other than __syncthreads and __syncwarp has ordered this block's threads.
  bool news_ = false;       ///< It has since the block last met.
  /// Up to when each thread is after each lane of its warp.
  std::vector<std::array<std::uint32_t, kWarpSize>> lanesSeen_;
  std::vector<Thread> threads_;
  std::array<Pool, kBarriers> barriers_{};
  std::unordered_map<std::uint64_t, Seen> flags_;  ///< What this block's threads have released to each other.
};

}  // namespace warpglass::sim
