// The registers of all warps of a block, side by side. One that holds the same row in every warp is kept once, and what
// is computed from such registers alone is computed once.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "simulator/block_access.h"
#include "simulator/lockstep/script.h"
#include "simulator/warp.h"

namespace warpglass::sim {

/// Some lanes of some warps.
struct Group {
  WarpMask warps = 0;
  WarpMask partial = 0;                     ///< Those of them that have living lanes outside the group.
  bool whole = false;                       ///< It has every living lane of the block.
  std::array<LaneMask, kWarpSize> lanes{};  ///< By warp; valid for `warps` only.
};

class BlockRegisters {
 public:
  /// Takes the script's prologue. `eachWarpIsWatched`: the Port must hear of every warp's own accesses.
  BlockRegisters(const Script& script, const Function& kernel, std::span<Warp> warps, bool eachWarpIsWatched);

  /// For the Worker's handlers. Its registers are up to date only as far as the functions below say.
  Frame& frame(int warp) { return frames_[warp]; }
  const WarpRows& rows(int place) const { return places_[place].rows; }
  void beginBlock();

  // One for each Step::Kind that is no control.
  void compute(const Step& step, const Group& group) {
    const std::array<int, 4>& places = step.firstPlaces;
    if (!step.overwrites && !group.whole) return computeMasked(step, group);
    const WarpRows &a = rows(places[1]), &b = rows(places[2]), &c = rows(places[3]);
    Place& output = places_[places[0]];
    const bool common = (a.stride | b.stride | c.stride) == 0;
    const WarpRows& result = common ? output.common : output.own;
    step.handler(result, a, b, c, common ? 1 : group.warps, step.instruction->modifiers);
    assign(output, result);
  }
  void access(const Step& step, const Group& group);
  void runByWarps(const Step& step, const Group& group);

  /// Puts the step's operands in these warps' frames, and takes it that its outputs will be written there.
  void lend(const Step& step, WarpMask warps);
  /// Puts all that is still needed in the frames. `warps` are at `next`, and the others at the start of a run.
  void giveUp(const Step* next, WarpMask warps);
  void takeBack();  ///< Between two runs.

 private:
  struct Place {
    WarpRows rows{};  ///< For a register, one of the next two.
    WarpRows own{}, common{};
    AddressPatterns patterns;
    Width width = Width::Narrow;
  };

  WarpRows homeOf(const Operand& operand) const { return {frames_[0].registers + operand.offset, stride_}; }
  static void assign(Place& place, const WarpRows& rows) {
    place.rows = rows;
    place.patterns.known = 0;
  }

  void copy(WarpRows to, const WarpRows& from, Width width, WarpMask warps) const;
  void spread(Place& place);
  void gatherIfAlike(Place& place);
  void computeMasked(const Step& step, const Group& group);
  bool loadOnce(const Step& step, const Group& group);
  void bringInputsHome(const Step& step, WarpMask warps);
  void runHandler(const Step& step, const Group& group, WarpMask warps);

  const Script& script_;
  const Function& kernel_;
  std::span<Warp> warps_;
  WarpMask allWarps_;
  bool eachWarpIsWatched_;
  std::size_t stride_ = 0;
  std::unique_ptr<CacheLine[]> storage_;
  std::vector<Frame> frames_;
  std::vector<Place> places_;
  WarpRows spare_{};
  std::vector<std::uint64_t> lastOffsets_;  ///< By step.
  std::array<BlockHandler, 3> copiers_{};   ///< By Width.
  std::vector<int> taken_;
};

}  // namespace warpglass::sim
