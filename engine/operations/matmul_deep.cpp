// Tiles and costs come from measurements on an H200.
#include "operations/matmul_deep.h"

#include <array>
#include <bit>
#include <span>

#include "operations/matmul_ladder.h"

namespace warpglass::operations::matmul_rungs {
namespace {

using std::int64_t;

constexpr auto kSkinnyTiles = std::to_array<DeepTile>({{16, 16, 256, 16, 16, 8, 4, 2},
                                                       {16, 8, 256, 16, 8, 8, 4, 4},
                                                       {32, 8, 256, 32, 8, 8, 4, 2},
                                                       {32, 16, 256, 32, 16, 8, 4, 1},
                                                       {64, 16, 128, 32, 16, 4, 6, 1},
                                                       {16, 32, 256, 16, 32, 8, 4, 1},
                                                       {32, 32, 256, 32, 32, 8, 4, 1},
                                                       {48, 32, 128, 48, 16, 4, 6, 1},
                                                       {64, 32, 128, 32, 32, 4, 6, 1},
                                                       {16, 64, 128, 16, 32, 4, 6, 1},
                                                       {48, 80, 128, 48, 40, 4, 5, 1},
                                                       {64, 96, 64, 32, 48, 2, 4, 1}});

constexpr auto kF32Tiles = std::to_array<DeepTile>({{64, 64, 16, 32, 32, 1, 4, 3},
                                                    {64, 96, 32, 32, 48, 2, 4, 1},
                                                    {48, 32, 64, 48, 32, 4, 3, 2},
                                                    {32, 32, 64, 32, 32, 4, 4, 3},
                                                    {16, 32, 128, 16, 32, 8, 4, 2},
                                                    {32, 16, 128, 32, 16, 8, 4, 2},
                                                    {16, 16, 128, 16, 16, 8, 4, 2},
                                                    {16, 8, 128, 16, 8, 8, 4, 2}});

constexpr auto kF64Tiles = std::to_array<DeepTile>({{128, 128, 16, 64, 32, 1, 3, 1},
                                                    {64, 64, 16, 32, 32, 1, 3, 3},
                                                    {32, 32, 32, 32, 32, 2, 3, 4},
                                                    {16, 16, 64, 16, 16, 4, 4, 3},
                                                    {16, 8, 64, 16, 8, 4, 4, 4}});

std::span<const DeepTile> deepTilesFor(DataType type) {
  if (isSixteenBit(type)) return kSkinnyTiles;
  if (type == DataType::F32) return kF32Tiles;
  return kF64Tiles;
}

int64_t warpsOf(const DeepTile& tile) { return tile.m / tile.warpM * divideUp(tile.n, tile.warpN) * tile.warpsK; }

/// The kernels' padded stages, or the warps' sums, which take their place at the end.
int64_t sharedBytesOf(const DeepTile& tile, const Product& product) {
  const int64_t size = sizeOf(product.type), shift = vectorOf(product.b, product.type) == 1 ? 8 : 0;
  const bool halves = isSixteenBit(product.type);
  const int64_t padded = halves ? (tile.n + shift) | 8 : tile.n + 32 / size;
  const int64_t pitchA = tile.k + (halves ? 8 : 4), pitchB = tile.n * size > (halves ? 2 : 32) ? padded : tile.n;
  const int64_t sums = tile.warpsK > 1 ? tile.warpsK * tile.m * (roundUp(tile.n, 8) | 8) * (halves ? 4 : 8) : 0;
  return std::max(tile.stages * (tile.m * pitchA + tile.k * pitchB) * size, sums);
}

/// cp.async moves no less than 4 bytes.
bool needsPadding(const Product& product) { return vectorOf(product.a, product.type) * sizeOf(product.type) < 4; }

/// What the busiest multiprocessor has to do.
struct DeepLoad {
  double blocks = 1, waves = 1, warps = 1, terms = 1;
};

double costOfSkinny(const DeepTile& tile, const Product& product, const DeepLoad& load) {
  const int64_t vector = vectorOf(product.b, product.type);
  const double unaligned = vector == 8 || tile.n == 8 ? 1 : vector > 1 ? 1.15 : 1.25;
  const double scattered = product.n > tile.n ? 1.9 : 1;  // The tile's rows of B do not follow each other.
  const double loading =
      load.terms * (static_cast<double>(tile.m) + static_cast<double>(tile.n) * unaligned * scattered) / 17;
  const double ending = static_cast<double>(tile.m * tile.n * tile.warpsK) / 32;
  return withMemoryTraffic(load.blocks * (loading + ending) + 1500 * (load.waves - 1), product) +
         (needsPadding(product) ? costOfPadding(product.a) : 0);
}

double costOfDmma(const DeepTile& tile, const Product& product, const DeepLoad& load) {
  const double multiplying = static_cast<double>(tile.m * tile.n) / 128;
  const double loading = 0.016 * static_cast<double>((tile.m + tile.n) * sizeOf(product.type));
  return load.blocks * load.terms * (multiplying + loading) * (1 + 0.8 / load.warps) + 6000 * (load.waves - 1);
}

}  // namespace

double costOf(const DeepTile& tile, const Product& product, int64_t slices, const DeviceLimits& limits) {
  if (sharedBytesOf(tile, product) > limits.sharedBytesPerBlock) return std::numeric_limits<double>::infinity();
  const int64_t blocks = divideUp(product.tiles(tile.m, tile.n) * slices, limits.multiprocessors);
  const DeepLoad load{.blocks = static_cast<double>(blocks),
                      .waves = static_cast<double>(divideUp(blocks, tile.blocksPerMultiprocessor)),
                      .warps = static_cast<double>(std::min(blocks, tile.blocksPerMultiprocessor) * warpsOf(tile)),
                      .terms = static_cast<double>(roundUp(divideUp(product.k, slices), tile.k))};
  const double summing = slices > 1 ? 6000 + 0.4 * partialsPerMultiprocessor(product, slices, limits) : 0;
  return (isSixteenBit(product.type) ? costOfSkinny : costOfDmma)(tile, product, load) + summing;
}

Choice<DeepTile> cheapestDeepTile(const Product& product, const DeviceLimits& limits) {
  Choice<DeepTile> choice = cheapest(deepTilesFor(product.type), product, limits);
  const bool isWholeColumn = product.b.leading == 1 && !needsPadding(product);
  // Copies of columns that do not exist would still crowd the few cache lines of B, which every block reads.
  if (choice.tile.n == 8 && product.n < 8 && (!isSixteenBit(product.type) || isWholeColumn)) {
    choice.tile.n = static_cast<int64_t>(std::bit_ceil(static_cast<std::uint64_t>(product.n)));
  }
  return choice;
}

void launchDeepTiles(Planning& planning, const Choice<DeepTile>& choice) {
  const DeepTile& tile = choice.tile;
  Product product = operandsOf(planning);
  const bool halves = isSixteenBit(product.type);
  if (needsPadding(product)) {
    product.a = padRows(planning, product.a, paddedLength(product.a));
    product.a.columns = product.a.leading;
  }
  const int64_t slices = beginSlices(planning, product, choice.sliceK);

  Kernel kernel =
      blockForEachTile(halves ? "matmul/skinny" : "matmul/dmma", product, tile.m, tile.n, kWarpSize * warpsOf(tile));
  kernel.arguments.push_back(integerArgument("sliceK", choice.sliceK));
  kernel.reaches.push_back({.needed = slices, .perBlock = 1});
  kernel.sharedBytes = sharedBytesOf(tile, product);
  kernel.defines = numericDefines({{"TILE_M", tile.m},
                                   {"TILE_N", tile.n},
                                   {"TILE_K", tile.k},
                                   {"WARP_M", tile.warpM},
                                   {"WARP_N", tile.warpN},
                                   {"WARPS_K", tile.warpsK},
                                   {"STAGES", tile.stages},
                                   {"VECTOR_A", vectorOf(product.a, product.type)},
                                   {"VECTOR_B", vectorOf(product.b, product.type)}});
  if (halves) {
    kernel.defines.merge(tensorCoreDefines(product.type, {}));
    if (slices > 1) kernel.defines.emplace("OUT", "float");
  } else {
    kernel.defines.merge(numericDefines({{"BLOCKS_PER_SM", tile.blocksPerMultiprocessor}}));
  }
  launchTiled(planning, kernel);
  endSlices(planning, product, slices);
}

void firstDeepTile(Planning& planning) {
  const Product product = operandsOf(planning);
  const std::span<const DeepTile> tiles = deepTilesFor(product.type);
  const auto tile = std::find_if(tiles.begin(), tiles.end() - 1, [&](const DeepTile& each) {
    return sharedBytesOf(each, product) <= planning.plan.device.limits.sharedBytesPerBlock;
  });
  launchDeepTiles(planning, {*tile, product.k});
}

}  // namespace warpglass::operations::matmul_rungs
