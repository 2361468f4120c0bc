// The planners of conv's rungs for Hopper. Tile sizes come from measurements on an H100.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <tuple>

#include "operations/conv_ladder.h"

namespace warpglass::operations::conv_rungs {
namespace {

using std::int64_t;

std::optional<Refusal> againstWgmma(const ConvCall& call) {
  constexpr int kLargestStep = 8;  // Of the copy engine.
  if (call.groups > 1)
    return Refusal(say("This rung takes one group, not %1. Choose tuned.", call.groups), Culprit::named("groups"));
  if (call.k % kChannelsPerChunk != 0)
    return Refusal(say("This rung needs a multiple of 8 filters, not %1. Choose tuned.", call.k), Culprit::named("k"));
  if (std::max(call.strideH, call.strideW) > kLargestStep) {
    return Refusal(say("This rung takes strides up to %1, not %2. Choose tuned.", kLargestStep,
                       std::max(call.strideH, call.strideW)),
                   Culprit::named(call.strideH > kLargestStep ? "stride_h" : "stride_w"));
  }
  return againstImplicitGemm(call);
}

// wgmma.

struct PatchTile {
  int64_t patch = 0, consumers = 0, filters = 0;
};

constexpr std::array<PatchTile, 7> kPatchTiles{
    {{64, 3, 128}, {128, 2, 64}, {64, 2, 128}, {64, 3, 64}, {64, 1, 128}, {64, 2, 64}, {64, 1, 64}}};

/// The output's pixels, cut into boxes.
struct Patches {
  int64_t columns = 1, rows = 1, images = 1, count = 0;

  int64_t jobs(const ConvCall& call, const PatchTile& tile) const {
    return divideUp(count, tile.consumers) * divideUp(call.k, tile.filters);
  }
};

/// The fewest boxes of at most `pixels`. Among equals, compact ones, whose taps overlap most in the cache.
Patches patchesOf(const ConvCall& call, int64_t pixels) {
  constexpr int64_t kLongestSide = 256;  // Of a box of x.
  const auto rank = [](const Patches& each) {
    return std::tuple(each.count, each.images, std::abs(each.columns - each.rows));
  };
  Patches best{.count = pixelsOf(call)};
  for (int64_t columns = 1; columns <= std::min({int64_t{call.q}, pixels, kLongestSide / call.strideW}); ++columns) {
    for (int64_t rows = 1; rows <= std::min({int64_t{call.p}, pixels / columns, kLongestSide / call.strideH}); ++rows) {
      const int64_t images = std::min<int64_t>(call.n, pixels / columns / rows);
      const Patches candidate{columns, rows, images,
                              divideUp(call.q, columns) * divideUp(call.p, rows) * divideUp(call.n, images)};
      if (rank(candidate) < rank(best)) best = candidate;
    }
  }
  return best;
}

const PatchTile& patchTileFor(const ConvCall& call, const DeviceLimits& limits) {
  return *std::ranges::min_element(kPatchTiles, {}, [&](const PatchTile& tile) {
    return hopperCostPerTerm(tile.patch * tile.consumers, tile.filters, patchesOf(call, tile.patch).jobs(call, tile),
                             limits);
  });
}

/// For a dense channels-last tensor. The swizzle is as wide as the box.
TensorMap denseMapOf(Pointer start, std::vector<int64_t> sizes, std::vector<int64_t> box) {
  TensorMap map{.base = start, .sizes = std::move(sizes), .box = std::move(box)};
  map.stridesBytes = {2 * map.sizes[0], 2 * map.sizes[0] * map.sizes[1],
                      2 * map.sizes[0] * map.sizes[1] * map.sizes[2]};
  map.swizzleBytes = static_cast<int>(2 * map.box[0]);
  return map;
}

Kernel wgmmaKernel(const ConvCall& call, const PatchTile& tile, const DeviceLimits& limits) {
  const int64_t channels = call.c <= 16 ? 16 : call.c <= 32 ? 32 : 64, pixels = tile.patch * tile.consumers;
  const int64_t stageBytes = (pixels + tile.filters) * channels * 2 + 2 * kBarrierBytes;
  const int64_t otherBytes = pixels * tile.filters * 2 + tile.consumers * kBarrierBytes;
  const int64_t stages = std::min((limits.sharedBytesPerBlock - otherBytes) / stageBytes, 512 / channels);
  const Patches patches = patchesOf(call, tile.patch);
  TensorMap x = denseMapOf(call.x, {call.c, call.w, call.h, call.n},
                           {channels, patches.columns * call.strideW, patches.rows * call.strideH, patches.images});
  x.elementStrides = {1, call.strideW, call.strideH, 1};
  return {.file = "conv/wgmma",
          .arguments = {{"x", x},
                        {"filter",
                         denseMapOf(call.filter, {call.c, call.s, call.r, call.k}, {channels, 1, 1, tile.filters})},
                        {"y", denseMapOf(call.y, {call.k, call.q, call.p, call.n},
                                         {64, patches.columns, patches.rows, patches.images})},
                        {"bias", call.bias},
                        shapeOf(call),
                        {"box", integerStruct("Box", {patches.columns, patches.rows, patches.images})},
                        integerArgument("patches", patches.count)},
          .block = {tile.consumers * kWarpgroupSize + kWarpSize},
          .reaches = {{.needed = std::min<int64_t>(patches.jobs(call, tile), limits.multiprocessors),
                       .perBlock = 1,
                       .strides = true}},
          .defines = tensorCoreDefines(call.type, {{"RESIDUAL", call.beta != 0},
                                                   {"PATCH", tile.patch},
                                                   {"CONSUMERS", tile.consumers},
                                                   {"TILE_FILTERS", tile.filters},
                                                   {"TILE_CHANNELS", channels},
                                                   {"STAGES", stages}}),
          .sharedBytes = stages * stageBytes + otherBytes,
          .needsHopper = true};
}

/// Launches the kernel that `kernelFor` makes for the call with all its tensors channels-last.
template <class KernelFor>
void launchOnHopper(Planning& planning, const KernelFor& kernelFor) {
  const ConvCall given = checkedConvCall(planning);
  if (const auto refusal = againstWgmma(given)) throw Refusal(*refusal);
  ConvCall call = withChannelsLast(planning, given);
  const int64_t plane = int64_t{call.p} * call.q;
  const bool throughCopy = call.layout == ConvLayout::Nchw && plane > 1;
  if (throughCopy) {
    call.y = call.beta != 0 ? channelsLast(planning, call.layout, "y")
                            : planning.scratch("y_nhwc", call.type, pixelsOf(call) * call.k);
  }
  launchRung(planning, call, kernelFor(call, planning.plan.device.limits));
  if (throughCopy) transposeEach(planning, {call.y, plane, call.k, call.k}, call.n, given.y, plane);
}

void wgmmaWith(Planning& planning, const PatchTile& tile) {
  launchOnHopper(planning,
                 [&](const ConvCall& call, const DeviceLimits& limits) { return wgmmaKernel(call, tile, limits); });
}

// wgmma with the filters resident.

struct HaloTile {
  int64_t filters = 0, warpgroups = 0;
  static constexpr int64_t side = 8, channels = 64;

  int64_t sharedBytes(const ConvCall& call) const {
    constexpr int64_t kRowBytes = 2 * channels, kSwizzleBytes = 1024;
    const int64_t halo = roundUp((side + call.r - 1) * (side + call.s - 1) * kRowBytes, kSwizzleBytes);
    return filters * call.r * call.s * kRowBytes + warpgroups * (halo + side * side * kRowBytes) + kSwizzleBytes;
  }
  static int64_t patches(const ConvCall& call) { return call.n * divideUp(call.p, side) * divideUp(call.q, side); }
};

HaloTile haloTileFor(const ConvCall& call, const DeviceLimits& limits) {
  constexpr HaloTile kWide{128, 3}, kNarrow{64, 4};
  return call.k > kNarrow.filters && kWide.sharedBytes(call) <= limits.sharedBytesPerBlock ? kWide : kNarrow;
}

std::optional<Refusal> againstHalo(const ConvCall& call, const DeviceLimits& limits) {
  if (call.c > HaloTile::channels) {
    return Refusal(say("halo takes up to %1 channels, not %2. Choose tuned.", HaloTile::channels, call.c),
                   Culprit::named("c"));
  }
  for (const auto& [name, value] : {std::pair{"stride_h", call.strideH},
                                    {"stride_w", call.strideW},
                                    {"dilation_h", call.dilationH},
                                    {"dilation_w", call.dilationW}}) {
    if (value != 1) return Refusal(say("halo needs %1 = 1, not %2. Choose tuned.", name, value), Culprit::named(name));
  }
  const HaloTile tile = haloTileFor(call, limits);
  if (tile.sharedBytes(call) > limits.sharedBytesPerBlock) {
    return Refusal(
        say("halo keeps the filters in shared memory, where %1 × %2 taps do not fit. Choose tuned.", call.r, call.s),
        Culprit::named("r"));
  }
  if (divideUp(call.k, tile.filters) > limits.multiprocessors) {
    return Refusal(
        say("halo takes up to %1 filters, not %2. Choose tuned.", tile.filters * limits.multiprocessors, call.k),
        Culprit::named("k"));
  }
  return againstWgmma(call);
}

Kernel haloKernel(const ConvCall& call, const DeviceLimits& limits) {
  constexpr int64_t kSide = HaloTile::side, kChannels = HaloTile::channels;
  const HaloTile tile = haloTileFor(call, limits);
  const int64_t patches = HaloTile::patches(call), filterTiles = divideUp(call.k, tile.filters);
  return {
      .file = "conv/halo",
      .arguments = {{"x", denseMapOf(call.x, {call.c, call.w, call.h, call.n},
                                     {kChannels, kSide + call.s - 1, kSide + call.r - 1, 1})},
                    {"filter",
                     denseMapOf(call.filter, {call.c, call.s, call.r, call.k}, {kChannels, 1, 1, tile.filters})},
                    {"y", denseMapOf(call.y, {call.k, call.q, call.p, call.n}, {64, kSide, 2, 1})},
                    {"bias", call.bias},
                    shapeOf(call),
                    integerArgument("patches", patches)},
      .block = {tile.warpgroups * kWarpgroupSize},
      .reaches = {{.needed = std::min(patches, limits.multiprocessors / filterTiles), .perBlock = 1, .strides = true},
                  {.needed = filterTiles, .perBlock = 1}},
      .defines = tensorCoreDefines(call.type, {{"RESIDUAL", call.beta != 0},
                                               {"TAPS_DOWN", call.r},
                                               {"TAPS_ACROSS", call.s},
                                               {"TILE_FILTERS", tile.filters},
                                               {"WARPGROUPS", tile.warpgroups}}),
      .sharedBytes = tile.sharedBytes(call),
      .needsHopper = true};
}

/// A single tap has no halo to share, and few channels or tiny images would leave most of each patch empty.
bool suitsHalo(const ConvCall& call, const DeviceLimits& limits) {
  const bool filled = 3 * pixelsOf(call) >= 2 * HaloTile::patches(call) * HaloTile::side * HaloTile::side;
  return filled && call.c > HaloTile::channels / 2 && (call.r > 1 || call.s > 1) && !againstHalo(call, limits);
}

}  // namespace

bool suitsHopper(const ConvCall& call, const DeviceInfo& device) {
  // With few channels, only implicit-gemm fills a tile, by putting several taps into it.
  return isHopper(device) && call.c > 16 && !againstWgmma(call);
}

void tunedOnHopper(Planning& planning) {
  const ConvCall call = checkedConvCall(planning);
  const DeviceLimits& limits = planning.plan.device.limits;
  suitsHalo(call, limits) ? halo(planning) : wgmmaWith(planning, patchTileFor(call, limits));
}

void wgmma(Planning& planning) { wgmmaWith(planning, kPatchTiles.front()); }

void halo(Planning& planning) {
  if (const auto refusal = againstHalo(checkedConvCall(planning), planning.plan.device.limits)) throw Refusal(*refusal);
  launchOnHopper(planning, haloKernel);
}

}  // namespace warpglass::operations::conv_rungs
