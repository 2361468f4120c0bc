// What the two ways of running ld and st, by warp and by block, have in common.
#pragma once

#include "simulator/lanes.h"
#include "simulator/port.h"

namespace warpglass::sim {

// A vector move is as atomic, element by element, as relaxed accesses are. But ThreadSanitizer cannot know that.
#ifdef __SANITIZE_THREAD__
constexpr bool kMovesRuns = false;
#else
constexpr bool kMovesRuns = true;
#endif

/// `Address` is U32 in the shared space, and else U64.
template <class Address>
inline U64 generic(Address base, const Instruction& instruction) {
  const auto address = static_cast<Address>(base + instruction.displacement);
  return sizeof(Address) == 4 ? addresses::kSharedWindow + address : address;
}

/// Whether the addresses of each half of the warp rise by `Step` from its first.
template <class Address, Address Step>
inline bool risesBy(const std::byte* bases) {
  static constexpr auto kRises = [] {
    std::array<Address, kHalfWarp> rises{};
    for (int lane = 0; lane < kHalfWarp; ++lane) rises[lane] = lane * Step;
    return rises;
  }();
  const auto low = readLane<Address>(bases, 0), high = readLane<Address>(bases, kHalfWarp);
  Address differences = 0;
  // Unrolled, this loop is no longer vectorised.
#pragma GCC unroll 1
  for (int lane = 0; lane < kHalfWarp; ++lane) {
    differences |= (readLane<Address>(bases, lane) ^ (low + kRises[lane])) |
                   (readLane<Address>(bases, kHalfWarp + lane) ^ (high + kRises[lane]));
  }
  return differences == 0;
}

/// In most inner loops each half of a warp reads one element, or sixteen in a row. That needs no gather, and only
/// the ends need checking.
template <class Address, class T>
inline AccessPattern patternOf(const std::byte* bases) {
  const Address step = readLane<Address>(bases, 1) - readLane<Address>(bases, 0);
  if (step == sizeof(T) && risesBy<Address, sizeof(T)>(bases)) return AccessPattern::Runs;
  return step == 0 && risesBy<Address, 0>(bases) ? AccessPattern::Repeats : AccessPattern::Scattered;
}

template <AccessKind Kind, class T>
inline void moveLane(std::byte* row, int lane, std::byte* at) {
  if constexpr (Kind == AccessKind::Load)
    writeLane(row, lane, loadRelaxed<T>(at));
  else
    storeRelaxed(at, readLane<T>(row, lane));
}

template <AccessKind Kind, class T>
inline void moveRun(std::byte* cells, std::byte* run) {
  if constexpr (sizeof(T) >= 4) {
    // GCC makes a memcpy of pieces that are too small for the next instruction to load quickly.
    using Piece [[gnu::vector_size(32), gnu::aligned(1), gnu::may_alias]] = U32;
    Piece* to = reinterpret_cast<Piece*>(Kind == AccessKind::Load ? cells : run);
    const Piece* from = reinterpret_cast<const Piece*>(Kind == AccessKind::Load ? run : cells);
#pragma GCC unroll 4
    for (std::size_t i = 0; i < kHalfWarp * sizeof(T) / sizeof(Piece); ++i) to[i] = from[i];
  } else {
    WARPGLASS_LANES_APART
    for (int lane = 0; lane < kHalfWarp; ++lane) {
      if constexpr (Kind == AccessKind::Load)
        writeLane(cells, lane, readAs<T>(run + lane * sizeof(T)));
      else
        writeAs(run + lane * sizeof(T), readLane<T>(cells, lane));
    }
  }
}

/// Moves a whole row whose halves begin at `low` and `high`. Only a load repeats.
template <AccessKind Kind, class T>
inline void moveHalves(AccessPattern pattern, std::byte* row, std::byte* low, std::byte* high) {
  std::byte* upper = row + kHalfWarp * sizeof(Cell<T>);
  if (Kind == AccessKind::Load && pattern == AccessPattern::Repeats) {
    const T first = loadRelaxed<T>(low), second = loadRelaxed<T>(high);
    for (int lane = 0; lane < kHalfWarp; ++lane) writeLane(row, lane, first);
    for (int lane = 0; lane < kHalfWarp; ++lane) writeLane(upper, lane, second);
  } else {
    moveRun<Kind, T>(row, low);
    moveRun<Kind, T>(upper, high);
  }
}

/// Fills in the offsets of such an access.
template <class T>
inline void spellOut(Access& access, AccessPattern pattern, U64 low, U64 high) {
  static constexpr auto kRises = [] {
    std::array<U64, kHalfWarp> rises{};
    for (int lane = 0; lane < kHalfWarp; ++lane) rises[lane] = lane * sizeof(T);
    return rises;
  }();
  const U64 rising = pattern == AccessPattern::Runs ? ~U64{0} : 0;
#pragma GCC unroll 1
  for (int lane = 0; lane < kHalfWarp; ++lane) {
    access.offsets[lane] = static_cast<S64>(low + (kRises[lane] & rising));
    access.offsets[kHalfWarp + lane] = static_cast<S64>(high + (kRises[lane] & rising));
  }
}

/// One component of every lane's value.
template <class T>
inline void collectComponent(Values& values, int component, const std::byte* row) {
  for (int lane = 0; lane < kWarpSize; ++lane) writeAs(&values[lane][component * sizeof(T)], readLane<T>(row, lane));
}

}  // namespace warpglass::sim
