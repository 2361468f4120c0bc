// One ld or st, for many warps of a block at once.
#pragma once

#include "simulator/program.h"
#include "simulator/ptx_types.h"

namespace warpglass::sim {

/// What has been seen of the addresses in a register, since it was last written.
struct AddressPatterns {
  WarpMask known = 0, runs = 0, repeats = 0;
  std::uint32_t elementBytes = 0;  ///< That the runs rise by.
  /// Of the addresses at which the halves of those warps begin: the least, the greatest, and every bit that is set.
  std::uint64_t least = 0, greatest = 0, bits = 0;
};

struct BlockAccess {
  Warp* block;
  const Instruction& instruction;
  const WarpRows& addresses;
  AddressPatterns& patterns;
  const WarpRows* const* values;  ///< One for each component.
  const LaneMask* lanes;          ///< By warp.
  WarpMask warps;
  bool overwrites;  ///< A load may leave anything in the other lanes.
  /// Where this instruction went the last time. The next block mostly goes as much further again.
  std::uint64_t& lastOffset;
};

/// For elements that have the size of `type`.
BlockMover blockMover(AccessKind kind, StateSpace space, Type type);

}  // namespace warpglass::sim
