// Costs come from measurements on an H200.
#include "operations/matmul_hopper.h"

#include <array>
#include <cmath>
#include <vector>

#include "operations/matmul_ladder.h"

namespace warpglass::operations::matmul_rungs {
namespace {

using std::int64_t;

constexpr int64_t kStepK = 64, kGroupColumns = 64;

int64_t clusterOf(const HopperTile& tile) { return tile.clusterM * tile.clusterN * tile.clusterK; }

int64_t residentClusters(const HopperTile& tile, const DeviceLimits& limits) {
  const int64_t cluster = clusterOf(tile);
  return std::max<int64_t>(1, multiprocessorsFor(cluster, limits) / cluster);
}

int64_t jobsOf(const HopperTile& tile, const Product& product, int64_t slices) {
  return product.tiles(tile.m * tile.clusterM, tile.n * tile.clusterN) * slices;
}

/// `wgmma` is a little quicker where one of its few tiles fits. `fitted` has all whose sums fit the registers.
std::vector<HopperTile> hopperTiles() {
  std::vector<HopperTile> tiles{
      {128, 256, 1, 1, 1, false}, {128, 256, 2, 1, 1, false}, {64, 128, 1, 1, 1, false}, {64, 64, 1, 1, 1, false}};
  // Of two that cost the same, the first is taken. That should be the one with two warpgroups, not one.
  for (const auto& [n, highest] : std::array<std::array<int64_t, 2>, 3>{{{128, 256}, {64, 256}, {192, 160}}}) {
    for (int64_t m = 16; m <= highest; m += 16) {
      tiles.insert(tiles.end(), {{m, n}, {m, n, 2, 1, 1}, {m, n, 1, 2, 1}});
      for (int64_t clusterK = 2; clusterK <= 8 && m <= 128 && n <= 128 && m * n <= 96 * 128L; clusterK *= 2)
        tiles.push_back({m, n, 1, 1, clusterK});
    }
  }
  return tiles;
}

/// The terms that each block of a cluster takes.
int64_t shareOf(const HopperTile& tile, int64_t sliceK) { return roundUp(divideUp(sliceK, tile.clusterK), kStepK); }

/// The cycles of one step along k. `busy` is the share of the multiprocessors that compete for the L2 cache.
double costOfStep(const HopperTile& tile, const Product& product, double busy) {
  const auto m = static_cast<double>(tile.m), n = static_cast<double>(tile.n);
  const double ofA = m / static_cast<double>(tile.clusterN), ofB = n / static_cast<double>(tile.clusterM);
  const auto straddles = [](const Rows& matrix) { return matrix.leading % 16 == 8; };  // Others are padded, or aligned.
  const double straddling = (straddles(product.a) ? ofA : 0) + (straddles(product.b) ? ofB : 0);
  const double crowding = product.n < kGroupColumns ? 2.9 * ofB : 0;  // All ask for the same few cache lines.
  const double loading = 100 + 0.55 * (m + n) + busy * (1.1 * (ofA + ofB) + crowding) + 1.3 * straddling;
  // Sharing loads ties two blocks' steps together.
  const double waiting = tile.clusterM * tile.clusterN > 1 ? 1.03 : 1;
  return std::pow(std::pow(m * n / 32, 4) + std::pow(loading, 4), 0.25) * waiting;
}

/// The shared memory for results on their way out, or for the sums that a cluster's other blocks deliver.
int64_t resultBytesOf(const HopperTile& tile) {
  if (!tile.fitted) return tile.m * std::min<int64_t>(tile.n, 128) * 2;
  const int64_t rows = tile.clusterK > 1 ? roundUp(tile.m, 8 * tile.clusterK) : std::min<int64_t>(tile.m, 64);
  return rows * tile.n * 4 + kBarrierBytes;
}

TensorMap mapOf(const Rows& matrix, int64_t boxRows) {
  return {.base = matrix.start,
          .sizes = {matrix.columns, matrix.rows},
          .box = {kGroupColumns, boxRows},
          .stridesBytes = {2 * matrix.leading},
          .swizzleBytes = 128};
}

}  // namespace

double costOf(const HopperTile& tile, const Product& product, int64_t slices, const DeviceLimits& limits) {
  const int64_t jobs = jobsOf(tile, product, slices), waves = divideUp(jobs, residentClusters(tile, limits));
  const int64_t terms = shareOf(tile, divideUp(product.k, slices)), cluster = clusterOf(tile);
  const bool sharesFail = tile.clusterK > 1 && (waves > 1 || terms * (tile.clusterK - 1) >= product.k);
  if ((slices > 1 && cluster > 1) || sharesFail || (!tile.fitted && !hasWholeChunks(product.c, product.type)))
    return std::numeric_limits<double>::infinity();

  const double busy = static_cast<double>(jobs * cluster) / static_cast<double>(waves * limits.multiprocessors);
  const double job = static_cast<double>(terms) / kStepK * costOfStep(tile, product, busy) + 700;
  const double starting =
      (tile.fitted ? 300 : 0) + (cluster > tile.clusterK ? 1200 : 0) + 40 * static_cast<double>(tile.clusterK - 1);
  const double ending = static_cast<double>(tile.m * tile.n) * (tile.clusterK > 1 ? 0.26 : 0.12);
  double cost = starting + withMemoryTraffic(static_cast<double>(waves) * job, product) + ending;
  if (slices > 1) cost += 3100 + 0.2 * partialsPerMultiprocessor(product, slices, limits);
  for (const Rows& operand : {product.a, product.b}) {
    if (!hasWholeChunks(operand, product.type)) cost += costOfPadding(operand);
  }
  return cost;
}

Choice<HopperTile> cheapestHopperTile(const Planning& planning, bool onlyFitted) {
  std::vector<HopperTile> tiles = hopperTiles();
  // The user's grid might not be whole clusters.
  const bool alone = planning.plan.experiment.grid.has_value();
  std::erase_if(tiles,
                [&](const HopperTile& tile) { return (alone && clusterOf(tile) > 1) || (onlyFitted && !tile.fitted); });
  return cheapest(tiles, operandsOf(planning), planning.plan.device.limits);
}

void launchHopperTiles(Planning& planning, const Choice<HopperTile>& choice) {
  const HopperTile& tile = choice.tile;
  const DeviceLimits& limits = planning.plan.device.limits;
  Product product = withWholeChunks(planning);
  const int64_t slices = beginSlices(planning, product, choice.sliceK);
  // No more blocks than shorten the longest queue of jobs: the others would only use up power.
  const int64_t jobs = jobsOf(tile, product, slices), waves = divideUp(jobs, residentClusters(tile, limits));
  const int64_t stageBytes = (tile.m + tile.n) * kStepK * 2 + 2 * kBarrierBytes, resultBytes = resultBytesOf(tile);
  const int64_t stages = std::min<int64_t>(8, (limits.sharedBytesPerBlock - resultBytes) / stageBytes);
  const bool storesPlainly = slices > 1 || tile.clusterK > 1 || !hasWholeChunks(product.c, product.type);

  Kernel kernel{
      .file = tile.fitted ? "matmul/fitted" : "matmul/wgmma",
      .arguments = {{"a", mapOf(product.a, tile.m / tile.clusterN)},
                    {"b", mapOf(product.b, tile.fitted ? kStepK / tile.clusterM : kStepK)},
                    storesPlainly ? Argument{"c", product.c.start} : Argument{"c", mapOf(product.c, 16)},
                    integerArgument("m", product.m),
                    integerArgument("n", product.n),
                    integerArgument("k", product.k),
                    integerArgument("ldc", product.c.leading),
                    integerArgument("sliceK", tile.clusterK > 1 ? shareOf(tile, product.k) : choice.sliceK)},
      .block = {((tile.fitted ? tile.n : tile.m) / kGroupColumns + 1) * kWarpgroupSize},
      .reaches = {{.needed = divideUp(jobs, waves) * clusterOf(tile), .perBlock = 1, .strides = true}},
      .defines = tensorCoreDefines(product.type, {{"TILE_M", tile.m}, {"TILE_N", tile.n}, {"STAGES", stages}}),
      .sharedBytes = stages * stageBytes + resultBytes,
      .needsHopper = true};
  if (tile.fitted) {
    kernel.defines.merge(numericDefines({{"CLUSTER_M", tile.clusterM},
                                         {"CLUSTER_N", tile.clusterN},
                                         {"CLUSTER_K", tile.clusterK},
                                         {"VECTOR_C", vectorOf(product.c, product.type)},
                                         {"PERSISTENT", waves > 1 || planning.plan.experiment.grid.has_value()},
                                         {"PARTIAL", slices > 1}}));
  } else {
    kernel.defines.merge(numericDefines({{"CLUSTER", tile.clusterM}}));
    if (storesPlainly) kernel.defines.emplace("PLAIN_OUT", slices > 1 ? "float" : "T");
  }
  launchTiled(planning, kernel);
  endSlices(planning, product, slices);
}

void wgmma(Planning& planning) {
  const Product product = operandsOf(planning);
  const DeviceLimits& limits = planning.plan.device.limits;
  const HopperTile alone{128, 256, 1, 1, 1, false}, paired{128, 256, 2, 1, 1, false};
  const bool pairs =
      !planning.plan.experiment.grid && costOf(paired, product, 1, limits) < costOf(alone, product, 1, limits);
  launchHopperTiles(planning, {pairs ? paired : alone, product.k});
}

void fitted(Planning& planning) { launchHopperTiles(planning, cheapestHopperTile(planning, true)); }

}  // namespace warpglass::operations::matmul_rungs
