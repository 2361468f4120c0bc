// A worker's way to memory. Every access is checked here, and told to whoever watches.
#pragma once

#include <array>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "simulator/addresses.h"
#include "simulator/report.h"
#include "simulator/warp.h"

namespace warpglass::sim {

class Overlaps;
class Tally;
struct Checks;

/// Generic addresses, and the bytes that go with them.
using Addresses = std::array<std::uint64_t, kWarpSize>;
using Values = decltype(Access::values);

/// The addresses of an operand that Decoder::address bound.
Addresses addressesOf(const Warp& warp, const Operand& base, std::uint64_t displacement);

struct Region {
  std::uint64_t base = 0, bytes = 0;
  std::byte* host = nullptr;
  Frame* frame = nullptr;  ///< In place of `host`, for local memory.
  Space space = Space::Global;
  int buffer = kNoBuffer;
  std::uint64_t first = 0;  ///< Of a local variable's view, the bytes before this one belong to others.
  const Allocation* allocation = nullptr;
  int dynamicArray = -1;  ///< Into Kernel::dynamicArrays.
  /// By AccessKind, a bit for the accesses that the Port must hear of although nobody watches: the first of each kind,
  /// every store while it keeps track of what is written, and all for a footprint.
  unsigned wanted = 0;

  bool holds(std::uint64_t offset, std::uint64_t length) const { return offset < bytes && length <= bytes - offset; }
};

/// Each is null when it is off.
struct Watchers {
  Tally* tally = nullptr;
  Checks* checks = nullptr;
  Observer* observer = nullptr;
};

/// Other workers may touch the same global memory at any time, as a racy kernel asks them to.
template <class T>
inline T loadRelaxed(const std::byte* from) {
  return __atomic_load_n(reinterpret_cast<const T*>(from), __ATOMIC_RELAXED);
}
template <class T>
inline void storeRelaxed(std::byte* to, T value) {
  __atomic_store_n(reinterpret_cast<T*>(to), value, __ATOMIC_RELAXED);
}

class Port {
 public:
  Port(Report& report, const Watchers& watchers);

  // The general way, for any instruction. `bytes` is a power of two up to kMaxAccessBytes, and the alignment too.
  void load(Warp& warp, const Instruction& instruction, LaneMask lanes, const Addresses& addresses, int bytes,
            Values& values);
  void store(Warp& warp, const Instruction& instruction, LaneMask lanes, const Addresses& addresses, int bytes,
             const Values& values);
  using Words = std::array<std::uint64_t, kWarpSize>;
  /// Applies instruction.combine atomically to 2, 4 or 8 bytes, lane after lane. Returns found().
  const Words& update(Warp& warp, const Instruction& instruction, LaneMask lanes, const Addresses& addresses, int bytes,
                      const Words& b, const Words& c);
  const Words& found() const { return found_; }  ///< By each lane of the last update.
  void fence(const Warp& warp, const Instruction& instruction, LaneMask lanes) const;
  void synchroniseLanes(const Warp& warp, LaneMask lanes) const;  ///< Orders their accesses, as __syncwarp does.
  /// Unwatched, and with no finding: false if the bytes lie in no buffer.
  bool peek(const Warp& warp, int lane, std::uint64_t address, std::span<std::byte> to) const;
  /// The same for the description of a texture or surface, which counts as read.
  bool readObject(const Warp& warp, std::uint64_t address, std::span<std::byte> to);
  /// For the warp's active lanes. `describe` gets the name of the first.
  void fault(const Warp& warp, Fault fault, FindingKind kind, const std::function<Finding(const Text&)>& describe);

  // For the fast paths of ld and st, which move the bytes themselves.
  /// Has no bytes for a local address. Valid until the next call.
  const Region& tabledRegion(std::uint64_t address) const {
    const std::uint64_t slot = addresses::slotOf(address);
    // An unsigned index that went below zero changes only the high bits, and is still a fault of its own array.
    if (slot == addresses::kSharedSlot) return sharedRegion(static_cast<std::uint32_t>(address));
    const CachedRegion& cached = cache_[slot % kCachedRegions];
    return cached.slot == slot ? cached.region : lookUp(address);
  }
  const Region& sharedRegion(std::uint32_t address) const {
    const std::uint64_t slot = address >> addresses::kSharedSlotBits;
    return sharedRegions_[slot < sharedRegionCount_ ? slot : 0];
  }
  Region regionAt(const Warp& warp, std::uint64_t address) const {
    return addresses::slotOf(address) == addresses::kLocalSlot ? localRegion(warp, address) : tabledRegion(address);
  }
  bool watches(AccessKind kind, const Region& region) const {
    return ((watched_ | region.wanted) >> static_cast<int>(kind) & 1) != 0;
  }
  /// Allocation::written, if marking that is all that a store there needs. Else null.
  std::byte* marksAlone(const Region& region) const {
    constexpr unsigned kStoreNoted = 1U << (static_cast<int>(AccessKind::Store) + kNotedShift);
    const bool alone = watched_ == 0 && !interests_.footprint && (region.wanted & kStoreNoted) != 0;
    return alone ? region.allocation->written.data() : nullptr;
  }
  bool needsValues(AccessKind kind, Space space) const {
    return interests_.values || (watchers_.checks && kind != AccessKind::Load && space != Space::Local);
  }
  Access& access() { return access_; }
  /// Tells of an access whose offsets and pattern, and values if they are needed, are in access().
  void announce(Warp& warp, const Instruction& instruction, const Region& region, AccessKind kind, LaneMask lanes,
                int bytes, LaneMask faulty = 0);
  Checks* checks() const { return watchers_.checks; }

  void beginBlock();
  void watchFor(Overlaps* overlaps);                   ///< Until it is given null.
  bool worksInPlace() const { return worksInPlace_; }  ///< It has both read and written some buffer.
  std::span<const std::byte> parameters() const { return report_.launch().parameters; }
  const std::byte* parameterBytes() const { return parameters_.host; }
  std::span<const std::byte> shared() const { return std::as_bytes(std::span(shared_)).first(sharedBytes_); }
  void addTo(Outcome& outcome) const;  ///< What it saw of the buffers.
  /// The work of this worker so far, and the device's clock. A handler that is slow adds what it costs.
  std::int64_t instructions = 0;
  int idlePolls = 0;  ///< How often the block has looked at the same global flag again, since it last set one.

 private:
  /// A worker asks the device about a buffer once, so a launch costs the same however many there are.
  struct CachedRegion {
    std::uint64_t slot = ~std::uint64_t{0};
    Region region;
  };
  static constexpr std::size_t kCachedRegions = 64, kCachedHostRegions = 8;
  /// In Region::wanted, the three bits above those of the kinds say which are in the sets of buffers already.
  static constexpr int kNotedShift = 3;

  const Region& lookUp(std::uint64_t address) const;
  void noteUse(const Region& region, AccessKind kind, LaneMask lanes, int bytes);
  static Region localRegion(const Warp& warp, std::uint64_t address);
  void notePoll(Warp& warp, std::uint64_t address);
  /// Returns whether memory changed.
  template <class T>
  bool updateAs(Warp& warp, const Instruction& instruction, LaneMask lanes, const Addresses& addresses, const Words& b,
                const Words& c);
  /// Calls move(region, lane, offset) for each sound lane, one buffer at a time.
  template <class Move>
  void forEachBuffer(Warp& warp, const Instruction& instruction, AccessKind kind, LaneMask lanes,
                     const Addresses& addresses, int bytes, Move move);

  mutable std::array<CachedRegion, kCachedRegions> cache_;
  mutable std::array<Region, kCachedHostRegions> hostCache_;
  mutable Region uncached_;
  /// Blocks of the heap are never cached, since any worker may free one. These keep the latest few alive.
  mutable std::array<std::shared_ptr<const Allocation>, 2 * kWarpSize> held_;
  mutable std::size_t hostLookUps_ = 0, heapLookUps_ = 0;
  Region parameters_;
  std::vector<Region> sharedRegions_;
  std::size_t sharedRegionCount_ = 0;
  std::set<int> buffersRead_, buffersWritten_;
  unsigned watched_ = 0;  ///< As Region::wanted.
  bool sawCommunication_ = false, worksInPlace_ = false;
  std::uint64_t lastPolled_ = 0;
  Words found_{};
  Report& report_;
  Watchers watchers_;
  Overlaps* overlaps_ = nullptr;
  Interests interests_;
  std::vector<CacheLine> shared_;
  std::size_t sharedBytes_ = 0;
  alignas(CacheLine) Access access_{};
};

}  // namespace warpglass::sim
