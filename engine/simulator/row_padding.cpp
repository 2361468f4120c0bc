#include "simulator/row_padding.h"

#include <limits>

#include "simulator/warp.h"

namespace warpglass::sim {

int conflictsWithPadding(Access access, std::int64_t rowBytes, std::int64_t paddingBytes) {
  forEachLane(access.lanes, [&](int lane) { access.offsets[lane] += access.offsets[lane] / rowBytes * paddingBytes; });
  return conflictsOf(access);
}

std::int64_t bestRowPadding(std::span<const TypicalRequest> requests, std::int64_t rowBytes, std::int64_t unitBytes) {
  std::int64_t best = 0, fewest = std::numeric_limits<std::int64_t>::max();
  for (std::int64_t padding = 0; padding < std::int64_t{kSharedBanks} * kBankBytes; padding += unitBytes) {
    std::int64_t conflicts = 0;
    for (const auto& [access, times] : requests) conflicts += times * conflictsWithPadding(*access, rowBytes, padding);
    if (conflicts >= fewest) continue;
    fewest = conflicts;
    best = padding;
  }
  return best;
}

}  // namespace warpglass::sim
