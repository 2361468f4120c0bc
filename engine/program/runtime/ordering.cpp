#include "program/runtime/ordering.h"

#include <algorithm>

namespace warpglass::runtime {
namespace {

bool isFinishedTick(const std::pair<const std::shared_ptr<Lane>, std::int64_t>& tick) {
  return tick.second <= tick.first->finished;
}

}  // namespace

void Instant::add(const Instant& other) {
  us = std::max(us, other.us);
  workEndedUs = std::max(workEndedUs, other.workEndedUs);
  latestGap = std::max(latestGap, other.latestGap);
}

bool Past::includes(const Moment& moment) const {
  if (moment.isFinished()) return true;
  const auto found = ticks_.find(moment.lane);
  return found != ticks_.end() && found->second >= moment.tick;
}

bool Past::isFinished() const { return std::ranges::all_of(ticks_, isFinishedTick); }

void Past::add(const Past& other) {
  instant.add(other.instant);
  for (const auto& [lane, tick] : other.ticks_) {
    std::int64_t& own = ticks_[lane];
    own = std::max(own, tick);
  }
  std::erase_if(ticks_, isFinishedTick);
}

Moment Past::advance(const std::shared_ptr<Lane>& lane) { return {lane, ticks_[lane] = ++lane->issued}; }

void Past::finish() {
  for (const auto& [lane, tick] : ticks_) lane->finished = std::max(lane->finished, tick);
  ticks_.clear();
}

}  // namespace warpglass::runtime
