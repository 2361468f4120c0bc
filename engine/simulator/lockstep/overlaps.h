// Notices warps that pass values through memory with no barrier in between. Lockstep would make such a kernel give the
// right numbers, and so hide its mistake.
#pragma once

#include <vector>

#include "simulator/warp.h"

namespace warpglass::sim {

class Overlaps {
 public:
  void blockMet() { ++phase_; }
  /// `start` is the address of the buffer.
  void accessed(int warp, const Access& access, std::uint64_t start) {
    const int kind = static_cast<int>(access.kind);
    forEachLane(access.lanes & ~access.faulty, [&](int lane) {
      const std::uint64_t address = start + access.offsets[lane];
      Cell& cell = cells_[(address * kScrambler >> 32) % kCells];
      if (cell.address != address || cell.phase != phase_) cell = {address, phase_};
      cell.warps[kind] |= laneBit(warp);
      // Accesses of one kind come to the same in either order.
      found_ |= ((cell.warps[(kind + 1) % 3] | cell.warps[(kind + 2) % 3]) & ~laneBit(warp)) != 0;
    });
  }
  bool found() const { return found_; }

 private:
  /// A sample is enough, so an address may take the cell of another.
  static constexpr std::size_t kCells = 8192, kScrambler = 0x9e37'79b9'7f4a'7c15;

  /// Of the accesses that begin at one byte.
  struct Cell {
    std::uint64_t address = 0;
    std::uint32_t phase = 0;
    std::array<WarpMask, 3> warps{};  ///< By AccessKind.
  };

  std::vector<Cell> cells_ = std::vector<Cell>(kCells);
  std::uint32_t phase_ = 0;
  bool found_ = false;
};

}  // namespace warpglass::sim
