#include "simulator/checks/happens_before.h"

#include <algorithm>
#include <utility>

#include "simulator/warp.h"

namespace warpglass::sim {

void HappensBefore::Seen::learn(const Seen& other) {
  for (int warp = 0; warp < kWarpSize; ++warp) warps[warp] = std::max(warps[warp], other.warps[warp]);
  releases.learn(other.releases);
}

HappensBefore::HappensBefore(int threads, Releases& releases)
    : releases_(releases), lanesSeen_(threads), threads_(threads) {}

void HappensBefore::beginBlock(std::int64_t position) {
  block_ = Stamp::blockAt(position);
  // Time runs on from block to block, so that nothing needs clearing until it is about to wrap.
  const bool restarts = now_ > std::uint32_t{1} << 31;
  if (restarts) {
    now_ = 0;
    lanesSeen_.assign(lanesSeen_.size(), {});
  }
  if (restarts || signalled_) {
    threads_.assign(threads_.size(), {});
    barriers_ = {};
    flags_.clear();
  }
  signalled_ = news_ = false;
  barrierTime_ = ++now_;
}

void HappensBefore::addTo(Pool& pool, const Thread& thread) const {
  pool.seen.learn(thread.seen);
  pool.blockFence |= thread.ownBlockFence > barrierTime_;
  pool.deviceFence |= thread.ownDeviceFence > barrierTime_;
}

void HappensBefore::takeFrom(const Pool& pool, Thread& thread) {
  thread.seen.learn(pool.seen);
  if (pool.blockFence) setFences(thread, pool.deviceFence);
}

void HappensBefore::setFences(Thread& thread, bool ofDevice) const {
  thread.blockFenceTime = now_;
  if (!ofDevice) return;
  thread.deviceFence = {now_, thread.warpTime, std::max(barrierTime_, std::ranges::max(thread.seen.warps))};
  thread.released = 0;
}

void HappensBefore::blockMet() {
  if (!std::exchange(news_, false)) {
    barrierTime_ = ++now_;
    return;
  }
  Pool pool;
  for (const Thread& thread : threads_) addTo(pool, thread);
  barrierTime_ = ++now_;
  for (Thread& thread : threads_) takeFrom(pool, thread);
}

void HappensBefore::lanesMet(int warp, LaneMask lanes) {
  ++now_;
  const int base = warp * kWarpSize;
  std::array<std::uint32_t, kWarpSize> seen{};
  if (lanes != kAllLanes) {
    forEachLane(lanes, [&](int lane) {
      for (int other = 0; other < kWarpSize; ++other)
        seen[other] = std::max(seen[other], lanesSeen_[base + lane][other]);
    });
  }
  forEachLane(lanes, [&](int lane) { seen[lane] = threads_[base + lane].warpTime = now_; });
  forEachLane(lanes, [&](int lane) { lanesSeen_[base + lane] = seen; });
  if (!news_) return;
  Pool pool;
  forEachLane(lanes, [&](int lane) { addTo(pool, threads_[base + lane]); });
  forEachLane(lanes, [&](int lane) { takeFrom(pool, threads_[base + lane]); });
}

void HappensBefore::arrived(int barrier, int warp, LaneMask lanes) {
  signalled_ = news_ = true;
  forEachLane(lanes, [&](int lane) { addTo(barriers_[barrier], threads_[warp * kWarpSize + lane]); });
  barriers_[barrier].seen.warps[warp] = ++now_;
}

void HappensBefore::passed(int barrier, int warp, LaneMask lanes) {
  forEachLane(lanes, [&](int lane) { takeFrom(barriers_[barrier], threads_[warp * kWarpSize + lane]); });
}

void HappensBefore::fenced(int thread, bool blockOnly) {
  Thread& state = threads_[thread];
  state.ownBlockFence = ++now_;
  if (!blockOnly) state.ownDeviceFence = now_;
  setFences(state, !blockOnly);
  signalled_ = news_ = true;
}

void HappensBefore::release(const Stamp& who, Space space, std::uint64_t location) {
  Thread& state = threads_[who.thread];
  if (state.blockFenceTime == 0) return;
  const bool leavesBlock = space == Space::Global && state.deviceFence.ownTime != 0;
  if (leavesBlock && std::exchange(state.released, location) != location) {
    releases_.release(who, state.deviceFence, location, state.seen.releases);
  }
  if (leavesBlock && state.deviceFence.ownTime == state.blockFenceTime) return;
  Seen& carried = flags_[location];
  carried.learn(state.seen);
  std::uint32_t& ownWarp = carried.warps[who.thread / kWarpSize];
  ownWarp = std::max(ownWarp, state.blockFenceTime);
}

void HappensBefore::acquire(int thread, Space space, std::uint64_t location) {
  Seen& seen = threads_[thread].seen;
  if (const auto found = flags_.find(location); found != flags_.end()) {
    seen.learn(found->second);
    news_ = true;
  }
  if (space != Space::Global) return;
  releases_.acquire(location, seen.releases);
  if (!seen.releases.empty()) signalled_ = news_ = true;
}

bool HappensBefore::heardOf(const Stamp& earlier, int thread) const {
  const Seen& seen = threads_[thread].seen;
  if (earlier.block == block_ && earlier.time < seen.warps[earlier.thread / kWarpSize]) return true;
  return !seen.releases.empty() && releases_.cover(earlier, seen.releases);
}

}  // namespace warpglass::sim
