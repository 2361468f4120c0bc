// What the planners of matmul's rungs share: the operands, slices of k, and the search for the cheapest tile.
#pragma once

#include <algorithm>
#include <limits>

#include "operations/ladders.h"

namespace warpglass::operations::matmul_rungs {

struct Product {
  DataType type = DataType::F32;
  std::int64_t m = 1, n = 1, k = 1;
  Rows a, b, c;

  std::int64_t tiles(std::int64_t tileM, std::int64_t tileN) const { return divideUp(m, tileM) * divideUp(n, tileN); }
};

Product operandsOf(const Planning& planning);

/// The most elements, up to a chunk, that every row is whole, aligned vectors of.
std::int64_t vectorOf(const Rows& matrix, DataType type);
bool hasWholeChunks(const Rows& matrix, DataType type);
/// Long rows are padded to whole cache lines, which the copy engine reads faster.
std::int64_t paddedLength(const Rows& matrix);
/// The product with operands that tensor-core kernels can load.
Product withWholeChunks(Planning& planning);

Kernel blockForEachTile(std::string file, const Product& product, std::int64_t tileM, std::int64_t tileN,
                        std::int64_t threads);

// Cutting k into slices, for products with too few tiles.

/// Sends the product to scratch memory if it comes in slices. Returns how many there are.
std::int64_t beginSlices(Planning& planning, Product& product, std::int64_t sliceK);
void endSlices(Planning& planning, const Product& product, std::int64_t slices);
double partialsPerMultiprocessor(const Product& product, std::int64_t slices, const DeviceLimits& limits);

// Costs are roughly the cycles of the busiest multiprocessor, less those that every launch takes.

/// Of the launch that pads the operand's rows.
double costOfPadding(const Rows& operand);
/// Of a 16-bit product that would take `cycles` if its operands came from memory in no time.
double withMemoryTraffic(double cycles, const Product& product);

template <class Tile>
struct Choice {
  Tile tile;
  std::int64_t sliceK = 0;
  double cost = std::numeric_limits<double>::infinity();
};

/// The tile with the least costOf, with k whole or in as many slices as give each multiprocessor one more block.
template <class Tiles, class Tile = typename Tiles::value_type>
Choice<Tile> cheapest(const Tiles& tiles, const Product& product, const DeviceLimits& limits) {
  Choice<Tile> best;
  for (const Tile& tile : tiles) {
    for (std::int64_t blocks = 0; blocks <= tile.blocksPerMultiprocessor; ++blocks) {
      const std::int64_t wanted = blocks * limits.multiprocessors / product.tiles(tile.m, tile.n);
      const std::int64_t sliceK = wanted > 1 ? roundUp(divideUp(product.k, wanted), 64) : product.k;
      const double cost = costOf(tile, product, divideUp(product.k, sliceK), limits);
      if (cost < best.cost) best = {tile, sliceK, cost};
    }
  }
  return best;
}

}  // namespace warpglass::operations::matmul_rungs
