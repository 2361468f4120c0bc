// A register of either width as 64-bit numbers, for instructions whose speed does not matter.
#pragma once

#include "simulator/lanes.h"
#include "simulator/port.h"

namespace warpglass::sim {

inline Port::Words readWords(const Warp& warp, const Operand& operand) {
  Port::Words words;
  const std::byte* row = warp.row(operand);
  if (operand.width == Width::Wide) return readAs<Port::Words>(row);
  for (int lane = 0; lane < kWarpSize; ++lane) words[lane] = readLane<U32>(row, lane);
  return words;
}

inline void writeWords(Warp& warp, const Operand& operand, LaneMask lanes, const Port::Words& words) {
  std::byte* row = warp.row(operand);
  if (operand.width == Width::Wide) return writeLanes<U64>(row, lanes, [&](int lane) { return words[lane]; });
  writeLanes<U32>(row, lanes, [&](int lane) { return static_cast<U32>(words[lane]); });
}

}  // namespace warpglass::sim
