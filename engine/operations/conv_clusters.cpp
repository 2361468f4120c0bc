// The planner of conv's rung `clusters`.
#include "operations/conv_patches.h"

namespace warpglass::operations::conv_rungs {
namespace {

using std::int64_t;

struct ClusterTile {
  Patch patch;
  int64_t slabs = 1, filters = 0, channels = 0, cluster = 1, resident = 1, stages = 0;

  int64_t consumers() const { return divideUp(patch.pixels(), 64 * slabs); }
  int64_t threads() const { return consumers() * kWarpgroupSize + kWarpSize; }
  int64_t rounds(const ConvCall& call) const { return divideUp(call.c, channels * cluster); }
  int64_t blocks(const ConvCall& call) const { return patch.countIn(call) * divideUp(call.k, filters) * cluster; }
  /// A whole row of the filter, unless so few of those would fit that the ring could not run ahead.
  int64_t stageTaps(const ConvCall& call) const { return 2 * filters * channels * call.s <= 24 << 10 ? call.s : 1; }
  int64_t roundStages(const ConvCall& call) const { return int64_t{call.r} * call.s / stageTaps(call); }
  /// Whether a thread has registers for its sums and the pixels of so many taps.
  bool holdsTaps(int64_t taps, const DeviceLimits& limits) const {
    constexpr int64_t kOthers = 40, kSchedulers = 4;
    const int64_t warps = roundUp(resident * threads() / kWarpSize, kSchedulers);
    return kOthers + slabs * (filters / 2 + taps * channels / 4) <=
           limits.registersPerMultiprocessor / (warps * kWarpSize) / 8 * 8;
  }
  int64_t sharedBytes(const ConvCall& call) const {
    constexpr int64_t kSwizzleBytes = 1024;
    const HaloSide down = patch.down(call), across = patch.across(call);
    const int64_t phase = roundUp(2 * patch.images * down.places * across.places * channels, kSwizzleBytes);
    const int64_t halos = std::min(rounds(call), divideUp(stages - 1, roundStages(call)) + 1);
    const int64_t ring =
        halos * down.phases * across.phases * phase + 2 * stages * stageTaps(call) * filters * channels;
    const int64_t sums = 4 * patch.pixels() * (filters + 8);
    return roundUp(std::max(ring, sums), kSwizzleBytes) + kSwizzleBytes;
  }
  double nanoseconds(const ConvCall& call, const DeviceLimits& limits) const;
};

double ClusterTile::nanoseconds(const ConvCall& call, const DeviceLimits& limits) const {
  const int64_t taps = int64_t{call.r} * call.s, halo = patch.haloPixels(call);
  const double steps = 1.0 * rounds(call) * taps * channels / 16 * slabs;
  const double work = steps * consumers() * (13.4 + 0.064 * filters) + 0.18 * rounds(call) * (halo + filters * taps) +
                      (cluster > 1 ? 0.18 : 0.11) * patch.pixels() * filters;
  const double waiting = 0.023 * (halo + filters * stageTaps(call)) * channels + rounds(call) * (47 + 20.0 * taps) +
                         0.165 * steps * filters + (cluster > 1 ? 350 : 0);
  const int64_t each = divideUp(blocks(call), multiprocessorsFor(cluster, limits));
  return each * work + divideUp(each, resident) * waiting;
}

/// With as many stages as fit. None if they are too few.
std::optional<ClusterTile> withStages(ClusterTile tile, const ConvCall& call, const DeviceLimits& limits) {
  constexpr int64_t kMostStages = 16, kFewestStages = 3;
  const int64_t roomBytes = roomOfOneAmong(tile.resident, limits);
  const int64_t all = tile.rounds(call) * tile.roundStages(call);
  for (tile.stages = std::min(all, kMostStages); tile.stages >= std::min(all, kFewestStages); --tile.stages) {
    if (tile.holdsTaps(1, limits) && tile.sharedBytes(call) <= roomBytes) return tile;
  }
  return std::nullopt;
}

struct ClusterChoice {
  ClusterTile tile;
  double nanoseconds = 0;
};

std::optional<ClusterChoice> quickestClusters(const ConvCall& call, const DeviceLimits& limits) {
  std::optional<ClusterChoice> best;
  for (const int64_t pixels : {64, 128, 192, 256, 384, 512}) {
    const Patch patch = patchFor(call, pixels);
    const int64_t longest = std::max(patch.down(call).places * call.strideH, patch.across(call).places * call.strideW);
    for (int64_t filters = 16; longest <= kLongestBoxSide && filters <= 128; filters *= 2) {
      // Narrow stages make room for a large halo, and a single tap has none.
      for (int64_t channels = 64; channels >= (call.r == 1 && call.s == 1 && call.c > 64 ? 64 : 16); channels /= 2) {
        for (const int64_t cluster : {1, 2, 3, 4, 8}) {
          for (int64_t resident = 1; resident <= 2 && channels * (cluster - 1) < call.c; ++resident) {
            const auto tile =
                withStages({patch, pixels >= 256 ? 2 : 1, filters, channels, cluster, resident}, call, limits);
            if (!tile) continue;
            const double nanoseconds = tile->nanoseconds(call, limits);
            if (!best || nanoseconds < best->nanoseconds) best = {*tile, nanoseconds};
          }
        }
      }
    }
  }
  return best;
}

std::optional<Refusal> againstClusters(const ConvCall& call) {
  if (call.groups > 1)
    return Refusal(say("This rung takes one group, not %1. Choose tuned.", call.groups), Culprit::named("groups"));
  if (auto refusal = againstAnyHalo(call)) return refusal;
  return againstImplicitGemm(call);
}

}  // namespace

std::optional<double> nanosecondsOfClusters(const ConvCall& call, const DeviceLimits& limits) {
  constexpr int kMostTaps = 128;  // The kernel unrolls them all, and more would take seconds to compile.
  if (againstClusters(call) || call.r * call.s > kMostTaps) return std::nullopt;
  const auto best = quickestClusters(call, limits);
  return best ? std::optional(best->nanoseconds) : std::nullopt;
}

void clusters(Planning& planning) {
  const ConvCall given = checkedConvCall(planning);
  if (const auto refusal = againstClusters(given)) throw Refusal(*refusal);
  const ConvCall call = withChannelsLast(planning, given);
  const DeviceLimits& limits = planning.plan.device.limits;
  const auto best = quickestClusters(call, limits);
  if (!best) throw refusalOfLargeFilters(call);

  const ClusterTile& tile = best->tile;
  const Patch& patch = tile.patch;
  TensorMap x = denseMapOf(
      call.x, {call.c, call.w, call.h, call.n},
      {tile.channels, patch.across(call).places * call.strideW, patch.down(call).places * call.strideH, patch.images});
  x.elementStrides = {1, call.strideW, call.strideH, 1};
  // The axes of the taps and the filters change places, so that each tap of a box is a matrix by itself.
  TensorMap filter = denseMapOf(call.filter, {call.c, int64_t{call.r} * call.s, call.k, 1},
                                {tile.channels, tile.filters, tile.stageTaps(call), 1});
  std::swap(filter.sizes[1], filter.sizes[2]);
  std::swap(filter.stridesBytes[0], filter.stridesBytes[1]);
  launchRung(planning, call,
             {.file = "conv/clusters",
              .arguments = {{"x", x}, {"filter", filter}, {"bias", call.bias}, {"y", call.y}},
              .block = {tile.threads()},
              .reaches = {{.needed = tile.blocks(call), .perBlock = 1}},
              .defines = withLayer(call, tensorCoreDefines(call.type, {{"NHWC", call.layout == ConvLayout::Nhwc},
                                                                       {"PATCH_IMAGES", patch.images},
                                                                       {"PATCH_ROWS", patch.rows},
                                                                       {"PATCH_COLUMNS", patch.columns},
                                                                       {"TILE_FILTERS", tile.filters},
                                                                       {"TILE_CHANNELS", tile.channels},
                                                                       {"SLABS", tile.slabs},
                                                                       {"STAGE_TAPS", tile.stageTaps(call)},
                                                                       {"STAGES", tile.stages},
                                                                       {"CLUSTER", tile.cluster},
                                                                       {"BLOCKS", tile.resident},
                                                                       {"OVERLAP", tile.holdsTaps(2, limits)}})),
              .sharedBytes = tile.sharedBytes(call),
              .needsHopper = true});
}

}  // namespace warpglass::operations::conv_rungs
