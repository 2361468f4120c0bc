// The planners of matmul's rungs. Tile sizes and costs come from measurements on an H100.
#include "operations/matmul_ladder.h"

#include <algorithm>
#include <array>

#include "operations/gemv_tuned.h"
#include "operations/matmul_deep.h"
#include "operations/matmul_hopper.h"

namespace warpglass::operations::matmul_rungs {
namespace {

using std::int64_t;

// Ordinary multiply-adds.

void registerTilesWith(Planning& planning, int64_t side) {
  constexpr int64_t kThreadsASide = 16;
  Kernel kernel = blockForEachTile("matmul/register-tiles", operandsOf(planning), side, side, 256);
  kernel.defines = numericDefines({{"TILE_M", side},
                                   {"TILE_N", side},
                                   {"TILE_K", 1024 / side},
                                   {"THREAD_M", side / kThreadsASide},
                                   {"THREAD_N", side / kThreadsASide}});
  launchTiled(planning, kernel);
}

/// 8 × 8 sums of f64 would not fit a thread's registers.
int64_t largestRegisterTile(DataType type) { return type == DataType::F64 ? 64 : 128; }

struct FmaTile {
  int64_t m = 0, n = 0, k = 0, warpM = 0, warpN = 0, lanesM = 0, stages = 0, blocksPerMultiprocessor = 0;

  int64_t warps() const { return m / warpM * (n / warpN); }
};

constexpr std::array<FmaTile, 8> kFmaTiles{{{128, 256, 8, 64, 64, 8, 3, 1},
                                            {128, 128, 16, 32, 64, 4, 3, 2},
                                            {64, 128, 16, 32, 64, 4, 3, 3},
                                            {64, 64, 16, 32, 32, 4, 3, 4},
                                            {128, 32, 16, 32, 32, 4, 3, 4},
                                            {16, 128, 16, 16, 32, 4, 4, 4},
                                            {64, 16, 16, 32, 16, 8, 4, 8},
                                            {32, 32, 16, 16, 32, 4, 4, 8}}};

/// Roughly the cycles of the busiest multiprocessor.
double costOf(const FmaTile& tile, const Product& product, int64_t slices, const DeviceLimits& limits) {
  const auto blocks = static_cast<double>(divideUp(product.tiles(tile.m, tile.n) * slices, limits.multiprocessors));
  const double warps = blocks * static_cast<double>(tile.warps());
  const double perTerm = static_cast<double>(tile.m * tile.n) / 128 + 0.08 * static_cast<double>(tile.m + tile.n);
  const double idling = std::max(1.0, 4 / warps) * (1 + 0.2 / warps);
  const int64_t startAndEnd = 40 / tile.blocksPerMultiprocessor;  // In terms. Other blocks hide part of it.
  const double summing = slices > 1 ? 6000 + 0.3 * partialsPerMultiprocessor(product, slices, limits) : 0;
  return blocks * static_cast<double>(divideUp(product.k, slices) + startAndEnd) * perTerm * idling + summing;
}

void doubleBufferedWith(Planning& planning, const Choice<FmaTile>& choice) {
  const FmaTile& tile = choice.tile;
  Product product = operandsOf(planning);
  const int64_t slices = beginSlices(planning, product, choice.sliceK);
  const bool inQuads = hasWholeChunks(product.b, product.type) && hasWholeChunks(product.c, product.type);
  Kernel kernel = blockForEachTile("matmul/double-buffered", product, tile.m, tile.n, kWarpSize * tile.warps());
  kernel.arguments.push_back(integerArgument("sliceK", choice.sliceK));
  kernel.reaches.push_back({.needed = slices, .perBlock = 1});
  kernel.sharedBytes = tile.stages * tile.k * (tile.m + 4 + tile.n) * sizeOf(product.type);
  kernel.defines = numericDefines({{"TILE_M", tile.m},
                                   {"TILE_N", tile.n},
                                   {"TILE_K", tile.k},
                                   {"WARP_M", tile.warpM},
                                   {"WARP_N", tile.warpN},
                                   {"LANES_M", tile.lanesM},
                                   {"STAGES", tile.stages},
                                   {"BLOCKS_PER_SM", tile.blocksPerMultiprocessor},
                                   {"VECTOR", inQuads ? 4 : 1}});
  launchTiled(planning, kernel);
  endSlices(planning, product, slices);
}

// Tensor cores.

struct MmaTile {
  int64_t m = 0, n = 0, k = 0, warpSide = 0, stages = 0;

  int64_t sharedBytes() const { return stages * (m * (k + 8) + k * (n + 8)) * 2; }
};

constexpr std::array<MmaTile, 3> kMmaTiles{{{128, 256, 64, 64, 3}, {128, 128, 32, 64, 4}, {64, 64, 32, 32, 4}}};

/// Takes the largest tile that fits shared memory and gives `wantedBlocks`.
void mmaWith(Planning& planning, int64_t wantedBlocks) {
  const Product product = withWholeChunks(planning);
  const MmaTile& tile = *std::find_if(kMmaTiles.begin(), kMmaTiles.end() - 1, [&](const MmaTile& each) {
    return each.sharedBytes() <= planning.plan.device.limits.sharedBytesPerBlock &&
           product.tiles(each.m, each.n) >= wantedBlocks;
  });
  const int64_t warps = tile.m / tile.warpSide * (tile.n / tile.warpSide);
  Kernel kernel = blockForEachTile("matmul/mma", product, tile.m, tile.n, kWarpSize * warps);
  kernel.sharedBytes = tile.sharedBytes();
  kernel.defines = tensorCoreDefines(product.type, {{"TILE_M", tile.m},
                                                    {"TILE_N", tile.n},
                                                    {"TILE_K", tile.k},
                                                    {"WARP_M", tile.warpSide},
                                                    {"WARP_N", tile.warpSide},
                                                    {"STAGES", tile.stages}});
  launchTiled(planning, kernel);
}

/// Padding costs launches that a tiny product cannot win back, and memory that a huge one may not have.
bool suitsTensorCores(const Product& product, int capability) {
  if (!isSixteenBit(product.type) || (product.type == DataType::BF16 && capability < kAmpere)) return false;
  const bool tiny = product.k <= 128 && product.m * product.n <= 256 * 256L;
  return std::ranges::all_of(std::array{product.a, product.b}, [&](const Rows& operand) {
    return hasWholeChunks(operand, product.type) || (!tiny && operand.rows * paddedLength(operand) <= kMaxElements);
  });
}

void onTensorCores(Planning& planning) {
  const Product product = operandsOf(planning);
  const DeviceLimits& limits = planning.plan.device.limits;
  const Choice<DeepTile> deep = cheapestDeepTile(product, limits);
  const Choice<HopperTile> wide = cheapestHopperTile(planning);
  if (deep.cost < wide.cost) return launchDeepTiles(planning, deep);
  if (isHopper(planning.plan.device)) return launchHopperTiles(planning, wide);
  // `mma` cannot share out k.
  if (2 * product.tiles(64, 64) < limits.multiprocessors) return launchDeepTiles(planning, deep);
  mmaWith(planning, limits.multiprocessors);
}

/// Of a product with one column or one row. gemv reads a row-major matrix as its transpose.
GemvOperands asGemv(const Product& product) {
  if (product.n > 1)
    return {.m = product.n,
            .n = product.k,
            .lda = product.b.leading,
            .a = product.b.start,
            .x = product.a.start,
            .y = product.c.start,
            .outputAxis = 1};
  return {.transposed = true,
          .m = product.k,
          .n = product.m,
          .lda = product.a.leading,
          .incx = product.b.leading,
          .incy = product.c.leading,
          .a = product.a.start,
          .x = product.b.start,
          .y = product.c.start};
}

/// Only the A100, Hopper and the B200 have quick tensor cores for f64, and only Hopper's keep up with its f32 units.
bool suitsDmma(DataType type, const DeviceLimits& limits) {
  const int capability = limits.computeCapability;
  if (type == DataType::F32) return capability == 90;
  return type == DataType::F64 && (capability == kAmpere || capability == 90 || capability == 100);
}

}  // namespace

std::function<void(Planning&)> tilesOf(const char* file, ProductTile tile) {
  return [=](Planning& planning) {
    launchTiled(planning, blockForEachTile(file, operandsOf(planning), tile.rows, tile.columns, tile.threads));
  };
}

void registerTiles(Planning& planning) { registerTilesWith(planning, largestRegisterTile(planning.type())); }
void doubleBuffered(Planning& planning) { doubleBufferedWith(planning, {kFmaTiles.front(), planning.whole("k")}); }

void wmma(Planning& planning) {
  if (planning.type() == DataType::BF16 && planning.plan.device.limits.computeCapability < kAmpere) {
    throw Refusal(say("The tensor cores of %1 cannot multiply bf16. Choose f16, or the implementation tuned.",
                      planning.plan.device.name),
                  Culprit::named(kTypeParameter));
  }
  Kernel kernel = blockForEachTile("matmul/wmma", withWholeChunks(planning), 128, 128, 256);
  kernel.entry = "warpMatrices";
  launchTiled(planning, kernel);
}

void mma(Planning& planning) { mmaWith(planning, 1); }

void tuned(Planning& planning) {
  const Product product = operandsOf(planning);
  const DeviceLimits& limits = planning.plan.device.limits;
  const bool ampere = limits.computeCapability >= kAmpere;
  if (!isSixteenBit(product.type) && std::min(product.m, product.n) == 1)
    return launchTunedGemv(planning, asGemv(product));
  if (suitsDmma(product.type, limits)) return launchDeepTiles(planning, cheapestDeepTile(product, limits));
  if (suitsTensorCores(product, limits.computeCapability)) return ampere ? onTensorCores(planning) : wmma(planning);
  if (sizeOf(product.type) == 4 && ampere) return doubleBufferedWith(planning, cheapest(kFmaTiles, product, limits));
  int64_t side = largestRegisterTile(product.type);
  while (side > 32 && product.tiles(side, side) < limits.multiprocessors) side /= 2;
  if (sizeOf(product.type) == 4 && side == 128) return tilesOf("matmul/warp-tiles")(planning);
  registerTilesWith(planning, side);
}

}  // namespace warpglass::operations::matmul_rungs
