// The planners of `skinny` and `dmma`, whose tiles can be deep, with warps that take turns along k.
#pragma once

#include "operations/matmul_product.h"

namespace warpglass::operations::matmul_rungs {

struct DeepTile {
  std::int64_t m = 0, n = 0, k = 0, warpM = 0, warpN = 0, warpsK = 0, stages = 0, blocksPerMultiprocessor = 0;
};

/// Infinite if the tile does not fit shared memory.
double costOf(const DeepTile& tile, const Product& product, std::int64_t slices, const DeviceLimits& limits);

/// Of `skinny`'s tiles for 16-bit types, and `dmma`'s for the others.
Choice<DeepTile> cheapestDeepTile(const Product& product, const DeviceLimits& limits);
void launchDeepTiles(Planning& planning, const Choice<DeepTile>& choice);

}  // namespace warpglass::operations::matmul_rungs
