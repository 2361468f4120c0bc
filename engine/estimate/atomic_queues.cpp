#include "estimate/atomic_queues.h"

#include <algorithm>
#include <bit>

namespace warpglass::estimate {
namespace {

constexpr std::size_t kMostAddresses = 1 << 16, kMostShown = 32;

/// Each KiB is served by two slices of L2, which take 256 bytes by turns.
std::int64_t sliceOf(std::uint32_t line) { return std::int64_t{line} / 8 * 2 + line / 2 % 2; }

}  // namespace

void AtomicQueues::Count::add(double more, std::int64_t block) {
  turns += more;
  if (firstBlock < 0) firstBlock = block;
  common |= block != firstBlock;
}

void AtomicQueues::add(const sim::Access& access, const Request& request, std::span<const Touch> touches,
                       const Source& source) {
  Target& target = targets_[{access.space, access.buffer}];
  if (target.elementBytes == 0) target = {std::string(source.buffer), access.bytes};
  for (sim::LaneMask lanes = access.lanes & ~access.faulty; lanes != 0; lanes &= lanes - 1) {
    const std::int64_t offset = access.offsets[std::countr_zero(lanes)];
    ++target.updates;
    if (target.addresses.size() < kMostAddresses || target.addresses.contains(offset)) {
      target.addresses[offset].add(1, source.block);
    }
  }
  const auto queue = [&](Kind kind, std::int64_t place, double turns) {
    target.queues[static_cast<std::size_t>(kind)][place].add(turns, source.block);
    target.turnsByLine[source.line] += turns;
  };
  if (access.space == sim::Space::Shared) return queue(Kind::Shared, 0, request.passes - 1);
  ++globalRequests_;
  for (const Touch& touch : touches) {
    queue(Kind::Slice, sliceOf(touch.line), touch.turns);
    for (unsigned left = source.onFloats ? touch.sectors : 0; left != 0; left &= left - 1) {
      queue(Kind::FloatSector, std::int64_t{touch.line} * 4 + std::countr_zero(left),
            1.0 * touch.turns / std::popcount(touch.sectors));
    }
  }
}

std::optional<AtomicQueue> AtomicQueues::longest(Kind kind, double scale) const {
  const Target* worst = nullptr;
  double turns = 0;
  for (const auto& [key, target] : targets_) {
    for (const auto& [place, count] : target.queues[static_cast<std::size_t>(kind)]) {
      const double own = kind == Kind::Shared ? count.turns * scale : count.scaled(scale);
      if (own <= turns) continue;
      worst = &target;
      turns = own;
    }
  }
  if (!worst) return std::nullopt;

  std::vector<AtomicQueue::Place> places;
  places.reserve(worst->addresses.size());
  for (const auto& [offset, count] : worst->addresses)
    places.push_back({offset / worst->elementBytes, count.scaled(scale)});
  std::ranges::sort(places, {},
                    [](const AtomicQueue::Place& place) { return std::pair(-place.updates, place.element); });
  places.resize(std::min(places.size(), kMostShown));
  std::ranges::sort(places, {}, &AtomicQueue::Place::element);
  return AtomicQueue{
      .buffer = worst->name,
      .shared = kind == Kind::Shared,
      .line = std::ranges::max_element(worst->turnsByLine, {}, [](const auto& each) { return each.second; })->first,
      .updates = worst->updates * scale,
      .turns = turns,
      .addresses = std::ssize(worst->addresses),
      .busiest = std::move(places)};
}

}  // namespace warpglass::estimate
