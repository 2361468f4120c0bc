// The planners of `wgmma` and `fitted`.
#pragma once

#include "operations/matmul_product.h"

namespace warpglass::operations::matmul_rungs {

struct HopperTile {
  std::int64_t m = 0, n = 0;
  std::int64_t clusterM = 1, clusterN = 1, clusterK = 1;  ///< A cluster's blocks along each axis of the product.
  bool fitted = true;                                     ///< Or for `wgmma`.
  static constexpr std::int64_t blocksPerMultiprocessor = 1;
};

/// Infinite if the kernel cannot share out the product in that way.
double costOf(const HopperTile& tile, const Product& product, std::int64_t slices, const DeviceLimits& limits);

Choice<HopperTile> cheapestHopperTile(const Planning& planning, bool onlyFitted = false);
void launchHopperTiles(Planning& planning, const Choice<HopperTile>& choice);

}  // namespace warpglass::operations::matmul_rungs
