// The launches of matmul's rungs.
#pragma once

#include <functional>

#include "operations/ladders.h"

namespace warpglass::operations::matmul_rungs {

struct ProductTile {
  std::int64_t rows = 128, columns = 128, threads = 256;
};

/// For a kernel of (a, b, c, m, n, k, lda, ldb, ldc) with a block for each tile of c, numbered along x.
std::function<void(Planning&)> tilesOf(const char* file, ProductTile tile = {});

// Rungs that `tuned` also launches with other tiles.

void registerTiles(Planning& planning);
void doubleBuffered(Planning& planning);
void wmma(Planning& planning);
void mma(Planning& planning);
void wgmma(Planning& planning);
void fitted(Planning& planning);
/// `skinny` for 16-bit types, and `dmma` for the others.
void firstDeepTile(Planning& planning);
void tuned(Planning& planning);

}  // namespace warpglass::operations::matmul_rungs
