// ld and st for many warps at once. The buffer is looked up once, and a register's addresses are examined once.
// Whatever is not plainly sound is left to memory.cpp.
#include "simulator/block_access.h"
#include "simulator/instructions/runs.h"

namespace warpglass::sim {
namespace {

template <AccessKind Kind, class Address, class T>
class BlockMove {
 public:
  static WarpMask run(const BlockAccess& access) {
    const int warp = firstLane(access.warps);
    const U64 first =
        generic(readLane<Address>(access.addresses.of(warp), firstLane(access.lanes[warp])), access.instruction);
    if (addresses::slotOf(first) == addresses::kLocalSlot) return access.warps;
    return BlockMove(access, access.block->port().tabledRegion(first)).moveAll();
  }

 private:
  using Offsets = std::array<Address, kWarpSize>;
  static constexpr U64 kRunBytes = kHalfWarp * sizeof(T);

  BlockMove(const BlockAccess& access, const Region& region)
      : access_(access),
        region_(region),
        port_(access.block->port()),
        shift_(static_cast<Address>(access.instruction.displacement - region.base)) {}

  WarpMask moveAll() const {
    const bool watched = port_.watches(Kind, region_);
    WarpMask left = access_.warps;
    if (!kMovesRuns || access_.instruction.accessBytes != sizeof(T)) {
      while (left != 0 && moveScattered(firstLane(left), watched)) left &= left - 1;
      return left;
    }
    const AddressPatterns& patterns = examine();
    if (!watched && (left & ~patterns.runs) == 0) left = moveAlike<AccessPattern::Runs>(patterns, nullptr);
    if constexpr (Kind == AccessKind::Load) {
      if (!watched && (access_.warps & ~patterns.repeats) == 0)
        left = moveAlike<AccessPattern::Repeats>(patterns, nullptr);
    } else if (std::byte* marks = watched ? port_.marksAlone(region_) : nullptr;
               marks && (left & ~patterns.runs) == 0) {
      left = moveAlike<AccessPattern::Runs>(patterns, marks);
    }
    while (left != 0 && moveOne(firstLane(left), patterns, watched)) left &= left - 1;
    return left;
  }

  bool holdsHalves(AccessPattern pattern, U64 furthest, U64 bits) const {
    return region_.holds(furthest, pattern == AccessPattern::Runs ? kRunBytes : sizeof(T)) && bits % sizeof(T) == 0;
  }

  /// With one check for all the warps. Returns those from the first that has idle lanes in its way.
  template <AccessPattern Pattern>
  WarpMask moveAlike(const AddressPatterns& patterns, std::byte* marks) const {
    const Address shift = shift_, least = patterns.least + shift, greatest = patterns.greatest + shift;
    if (least > greatest || !holdsHalves(Pattern, greatest, patterns.bits | shift)) return access_.warps;
    // Copies, which no store to the device's memory can be taken to change.
    const WarpRows addresses = access_.addresses, values = *access_.values[0];
    const LaneMask* const lanes = access_.lanes;
    const bool anyLanes = Kind == AccessKind::Load && access_.overwrites;
    std::byte* const host = region_.host;
    const U64 ahead = least - std::exchange(access_.lastOffset, least);
    const bool fetchesAhead = sizeof(Address) == 8 && Pattern == AccessPattern::Runs &&
                              greatest + ahead < region_.bytes && least + ahead < region_.bytes;
    WarpMask left = access_.warps;
    for (; left != 0; left &= left - 1) {
      const int warp = firstLane(left);
      if (!anyLanes && lanes[warp] != kAllLanes) break;
      const Address low = readLane<Address>(addresses.of(warp), 0) + shift;
      const Address high = readLane<Address>(addresses.of(warp), kHalfWarp) + shift;
      moveHalves<Kind, T>(Pattern, values.of(warp), host + low, host + high);
      for (std::size_t line = 0; fetchesAhead && line < kRunBytes; line += sizeof(CacheLine)) {
        __builtin_prefetch(host + (low + ahead) + line);
        __builtin_prefetch(host + (high + ahead) + line);
      }
      if (!marks) continue;
      std::memset(marks + low, 1, kRunBytes);
      std::memset(marks + high, 1, kRunBytes);
    }
    return left;
  }

  bool moveOne(int warp, const AddressPatterns& patterns, bool watched) const {
    const AccessPattern pattern = (patterns.runs >> warp & 1) != 0 ? AccessPattern::Runs : AccessPattern::Repeats;
    const WarpMask inHalves = patterns.runs | (Kind == AccessKind::Load ? patterns.repeats : 0);
    const Address low = readLane<Address>(access_.addresses.of(warp), 0) + shift_;
    const Address high = readLane<Address>(access_.addresses.of(warp), kHalfWarp) + shift_;
    const bool allLanes = access_.lanes[warp] == kAllLanes, anyLanes = Kind == AccessKind::Load && access_.overwrites;
    if ((inHalves >> warp & 1) == 0 || !holdsHalves(pattern, std::max(low, high), low | high)) {
      return moveScattered(warp, watched);
    }
    std::byte *row = access_.values[0]->of(warp), *host = region_.host;
    if (allLanes || anyLanes) {
      moveHalves<Kind, T>(pattern, row, host + low, host + high);
    } else {
      const std::size_t step = pattern == AccessPattern::Runs ? sizeof(T) : 0;
      const LaneMask lanes = access_.lanes[warp], lower = lanes & kAllLanes >> kHalfWarp;
      forEachLane(lower, [&](int lane) { moveLane<Kind, T>(row, lane, host + low + lane * step); });
      forEachLane(lanes ^ lower,
                  [&](int lane) { moveLane<Kind, T>(row, lane, host + high + (lane - kHalfWarp) * step); });
    }
    if (!watched) return true;
    spellOut<T>(port_.access(), pattern, low, high);
    tell(warp, allLanes ? pattern : AccessPattern::Scattered);
    return true;
  }

  const AddressPatterns& examine() const {
    AddressPatterns& patterns = access_.patterns;
    const WarpMask known = patterns.elementBytes == sizeof(T) ? patterns.known : 0, fresh = access_.warps & ~known;
    if (fresh == 0) return patterns;
    WarpMask runs = patterns.runs & known, repeats = patterns.repeats & known;
    U64 least = known != 0 ? patterns.least : ~U64{0}, greatest = known != 0 ? patterns.greatest : 0;
    U64 bits = known != 0 ? patterns.bits : 0;
    const WarpRows addresses = access_.addresses;
    forEachLane(fresh, [&](int warp) {
      const std::byte* bases = addresses.of(warp);
      const AccessPattern pattern = patternOf<Address, T>(bases);
      if (pattern == AccessPattern::Scattered) return;
      runs |= pattern == AccessPattern::Runs ? laneBit(warp) : 0;
      repeats |= pattern == AccessPattern::Runs ? 0 : laneBit(warp);
      const U64 low = readLane<Address>(bases, 0), high = readLane<Address>(bases, kHalfWarp);
      least = std::min({least, low, high});
      greatest = std::max({greatest, low, high});
      bits |= low | high;
    });
    return patterns = {known | fresh, runs, repeats, sizeof(T), least, greatest, bits};
  }

  /// False, and nothing is moved, unless every lane is inside the buffer and aligned.
  bool moveScattered(int warp, bool watched) const {
    const LaneMask lanes = access_.lanes[warp];
    const std::byte* bases = access_.addresses.of(warp);
    const Address bytes = access_.instruction.accessBytes, last = static_cast<Address>(region_.bytes) - bytes;
    const auto standIn = readLane<Address>(bases, firstLane(lanes));
    alignas(CacheLine) Offsets offsets;
    // An offset that is negative or beyond the last sets the top bit.
    Address outside = last, bits = 0;
    WARPGLASS_LANES_APART
    for (int lane = 0; lane < kWarpSize; ++lane) {
      const auto active = static_cast<Address>(-static_cast<S32>((lanes & kLaneBits[lane]) != 0));
      offsets[lane] = standIn + shift_ + ((readLane<Address>(bases, lane) - standIn) & active);
      outside |= last - offsets[lane];
      bits |= offsets[lane];
    }
    if (static_cast<std::make_signed_t<Address>>(outside | bits) < 0 || (bits & (bytes - 1)) != 0) return false;

    for (std::size_t i = 0; i * sizeof(T) < bytes; ++i) {
      std::byte *row = access_.values[i]->of(warp), *start = region_.host + i * sizeof(T);
      const auto move = [&](int lane) { moveLane<Kind, T>(row, lane, start + offsets[lane]); };
      if (lanes == kAllLanes) {
#pragma GCC unroll 8
        for (int lane = 0; lane < kWarpSize; ++lane) move(lane);
      } else {
        forEachLane(lanes, move);
      }
    }
    if (watched) {
      std::ranges::copy(offsets, port_.access().offsets.begin());
      tell(warp, AccessPattern::Scattered);
    }
    return true;
  }

  void tell(int warp, AccessPattern pattern) const {
    const Instruction& instruction = access_.instruction;
    for (int i = 0; port_.needsValues(Kind, region_.space) && i * sizeof(T) < instruction.accessBytes; ++i) {
      collectComponent<T>(port_.access().values, i, access_.values[i]->of(warp));
    }
    port_.access().pattern = pattern;
    port_.announce(access_.block[warp], instruction, region_, Kind, access_.lanes[warp], instruction.accessBytes);
  }

  const BlockAccess& access_;
  const Region& region_;
  Port& port_;
  Address shift_;  ///< From what a register holds to an offset in the region.
};

template <AccessKind Kind, class T>
BlockMover moverIn(StateSpace space) {
  return space == StateSpace::Shared ? upToAvx2<BlockMove<Kind, U32, T>::run>()
                                     : upToAvx2<BlockMove<Kind, U64, T>::run>();
}

}  // namespace

BlockMover blockMover(AccessKind kind, StateSpace space, Type type) {
  BlockMover mover = nullptr;
  withSize<U8, U16, U32, U64>(type, [&]<class T>(T) {
    mover = kind == AccessKind::Load ? moverIn<AccessKind::Load, T>(space) : moverIn<AccessKind::Store, T>(space);
  });
  return mover;
}

}  // namespace warpglass::sim
