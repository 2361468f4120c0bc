// What the search for races remembers of an access.
#pragma once

#include <cstdint>

namespace warpglass::sim {

enum class Use : std::uint8_t {
  Read,
  PruningRead,  ///< It only decides whether an atomicMax or atomicMin is worth making.
  VolatileRead,
  AtomicRead,
  AtomicWrite,
  Extremum,
  CompareAndSwap,
  VolatileWrite,
  Write,
  PendingWrite,  ///< An asynchronous copy that nobody has waited for yet.
};

constexpr bool writes(Use use) { return use >= Use::AtomicWrite; }
constexpr bool isStore(Use use) { return use >= Use::VolatileWrite; }
constexpr bool isAtomic(Use use) { return use >= Use::AtomicRead && use <= Use::CompareAndSwap; }
constexpr bool isVolatile(Use use) { return use == Use::VolatileRead || use == Use::VolatileWrite; }
constexpr bool isPlain(Use use) { return !isAtomic(use) && !isVolatile(use); }

/// Who made an access, where and when.
struct Stamp {
  static constexpr int kBlockBits = 27;
  static constexpr std::uint32_t blockAt(std::int64_t position) {
    return static_cast<std::uint32_t>(position % ((1 << kBlockBits) - 1)) + 1;
  }

  std::uint32_t block : kBlockBits = 0;  ///< Its position plus one; 0 for no access.
  std::uint32_t useBits : 4 = 0;
  std::uint32_t blockOnly : 1 = 0;  ///< An atomic whose scope is its block.
  std::uint32_t time = 0;           ///< Advances whenever threads of that block synchronise.
  std::uint32_t site : 22 = 0;      ///< See Warp::site.
  std::uint32_t thread : 10 = 0;

  Use use() const { return static_cast<Use>(useBits); }
  void setUse(Use use) { useBits = static_cast<std::uint32_t>(use); }
  bool empty() const { return block == 0; }
  /// The same access, by the thread so many further on.
  Stamp plus(int threads) const {
    return {block, useBits, blockOnly, time, site, static_cast<std::uint32_t>(thread + threads)};
  }
};

enum class Distance : std::uint8_t { Lanes, Warps, Blocks };

constexpr Distance distance(const Stamp& a, const Stamp& b) {
  return a.block != b.block ? Distance::Blocks : a.thread >> 5 != b.thread >> 5 ? Distance::Warps : Distance::Lanes;
}

}  // namespace warpglass::sim
