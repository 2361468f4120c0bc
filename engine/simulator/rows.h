// What an instruction is given when it runs for many warps of a block at once. See lockstep/lockstep.h.
#pragma once

#include <cstddef>
#include <cstdint>

namespace warpglass::sim {

using WarpMask = std::uint32_t;  ///< Bit n stands for warp n of the block.

/// An operand's row in each warp. With no stride they all share one.
struct WarpRows {
  std::byte* first;
  std::size_t stride;

  std::byte* of(int warp) const { return first + warp * stride; }
};

}  // namespace warpglass::sim
