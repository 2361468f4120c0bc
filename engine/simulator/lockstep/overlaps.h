// Notices warps that pass values through shared memory with no barrier in between. Lockstep would make such a kernel
// give the right numbers, and so hide its mistake.
#pragma once

#include <vector>

#include "simulator/rows.h"
#include "simulator/warp.h"

namespace warpglass::sim {

class Overlaps {
 public:
  explicit Overlaps(std::size_t sharedBytes) : cells_(sharedBytes) {}

  void blockMet() { ++phase_; }
  /// `start` is that of the variable, in the block's shared memory.
  void accessed(int warp, const Access& access, std::size_t start) {
    const int kind = static_cast<int>(access.kind);
    forEachLane(access.lanes & ~access.faulty, [&](int lane) {
      Cell& cell = cells_[start + access.offsets[lane]];
      if (cell.phase != phase_) cell = {phase_};
      cell.warps[kind] |= laneBit(warp);
      // Accesses of one kind come to the same in either order.
      found_ |= ((cell.warps[(kind + 1) % 3] | cell.warps[(kind + 2) % 3]) & ~laneBit(warp)) != 0;
    });
  }
  bool found() const { return found_; }

 private:
  /// Of the accesses that begin at one byte.
  struct Cell {
    std::uint32_t phase = 0;
    std::array<WarpMask, 3> warps{};  ///< By AccessKind.
  };

  std::vector<Cell> cells_;
  std::uint32_t phase_ = 0;
  bool found_ = false;
};

}  // namespace warpglass::sim
