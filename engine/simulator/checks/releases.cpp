#include "simulator/checks/releases.h"

#include <algorithm>

#include "warpglass/launch.h"

namespace warpglass::sim {

void Knowledge::learn(std::uint64_t location, std::uint32_t number) {
  if (number <= latestAt(location)) return;
  auto place = std::ranges::find(latest_, location, &Latest::location);
  if (place == latest_.end()) {
    place = std::ranges::min_element(latest_, {}, &Latest::number);
    floor_ = std::max(floor_, place->number);
  }
  *place = {location, number};
}

void Knowledge::learn(const Knowledge& other) {
  if (other.empty()) return;
  floor_ = std::max(floor_, other.floor_);
  for (const auto& [location, number] : other.latest_) learn(location, number);
}

std::uint32_t Knowledge::latestAt(std::uint64_t location) const {
  const auto place = std::ranges::find(latest_, location, &Latest::location);
  return place == latest_.end() ? floor_ : std::max(floor_, place->number);
}

void Releases::release(const Stamp& who, const Fence& fence, std::uint64_t location, const Knowledge& known) {
  const std::scoped_lock lock(mutex_);
  if (overflowed()) return;
  const std::uint32_t number = ++count_;
  byBlock_[who.block].push_back({fence, who.thread, number, location});
  Knowledge& carried = locations_[location];
  carried.learn(known);
  carried.learn(location, number);
}

void Releases::acquire(std::uint64_t location, Knowledge& known) {
  if (count_ == 0) return;
  if (overflowed()) return known.learn(location, count_);
  const std::scoped_lock lock(mutex_);
  if (const auto found = locations_.find(location); found != locations_.end()) known.learn(found->second);
}

bool Releases::cover(const Stamp& earlier, const Knowledge& known) {
  if (overflowed()) return true;
  const std::scoped_lock lock(mutex_);
  const auto found = byBlock_.find(earlier.block);
  if (found == byBlock_.end()) return false;
  return std::any_of(found->second.rbegin(), found->second.rend(), [&](const Release& release) {
    const auto& [ownTime, warpTime, blockTime] = release.fence;
    const std::uint32_t other = earlier.thread;
    const std::uint32_t limit = other == release.thread                           ? ownTime
                                : other / kWarpSize == release.thread / kWarpSize ? std::max(warpTime, blockTime)
                                                                                  : blockTime;
    return earlier.time < limit && release.number <= known.latestAt(release.location);
  });
}

}  // namespace warpglass::sim
