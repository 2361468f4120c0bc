// What one access of one warp asks of the memory system.
#pragma once

#include <cstdint>
#include <vector>

#include "estimate/program.h"
#include "simulator/access_cost.h"

namespace warpglass::estimate {

using sim::kSectorBytes;
constexpr int kLineBytes = 128, kDramBytes = 64;
/// Local memory is buffer 0, whose lines count from the start of the warp's own part.
constexpr int kLocalBuffer = 0;

/// The part of a request that falls in one line of the caches.
struct Touch {
  std::uint32_t line = 0;
  std::uint16_t buffer = 0;
  std::uint8_t sectors = 0;  ///< A bit for each.
  std::uint8_t turns = 0;    ///< Of an atomic: for each sector, the most lanes that have one address.

  std::uint64_t key() const { return std::uint64_t{buffer} << 32 | line; }
};

/// DRAM gives both halves of 64 bytes.
constexpr unsigned withPartners(unsigned sectors) { return sectors | (sectors & 5) << 1 | (sectors & 10) >> 1; }

struct Request {
  enum class Kind : std::uint8_t { None, Shared, SharedAtomic, SharedSwap, Constant, Load, LoadPastL1, Store, Atomic };

  Kind kind = Kind::None;
  std::uint8_t rounds = 1;  ///< Of a loop round a compare-and-swap.
  std::uint16_t passes = 0;
  std::uint32_t firstTouch = 0, touches = 0;
};

/// Adds its lines to `touches`. `buffer` is the number that they are to have.
Request requestOf(const sim::Access& access, const Site& site, int buffer, std::vector<Touch>& touches);

}  // namespace warpglass::estimate
