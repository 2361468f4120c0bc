// The planners of conv's rungs for Hopper. Tile sizes come from measurements on an H100.
#include <algorithm>
#include <array>

#include "operations/conv_patches.h"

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

int64_t channelsOfStage(const ConvCall& call) { return call.c <= 16 ? 16 : call.c <= 32 ? 32 : 64; }

struct PatchTile {
  int64_t patch = 0, consumers = 0, filters = 0;

  int64_t jobs(const ConvCall& call) const {
    return divideUp(patchFor(call, patch).countIn(call), consumers) * divideUp(call.k, filters);
  }
  double nanoseconds(const ConvCall& call, const DeviceLimits& limits) const {
    const int64_t channels = channelsOfStage(call), outputs = patch * consumers * filters;
    const double stage = 65 + 24.0 * consumers + 0.000153 * outputs * channels;
    const double job = 230 + stage * divideUp(call.c, channels) * call.r * call.s + 0.06 * outputs;
    return 650 + job * divideUp(jobs(call), limits.multiprocessors);
  }
};

constexpr std::array<PatchTile, 7> kPatchTiles{
    {{64, 3, 128}, {64, 2, 128}, {128, 2, 64}, {64, 3, 64}, {64, 1, 128}, {64, 2, 64}, {64, 1, 64}}};

const PatchTile& patchTileFor(const ConvCall& call, const DeviceLimits& limits) {
  return *std::ranges::min_element(kPatchTiles, {},
                                   [&](const PatchTile& tile) { return tile.nanoseconds(call, limits); });
}

Kernel wgmmaKernel(const ConvCall& call, const PatchTile& tile, const DeviceLimits& limits) {
  const int64_t channels = channelsOfStage(call), pixels = tile.patch * tile.consumers;
  const int64_t stageBytes = (pixels + tile.filters) * channels * 2 + 2 * kBarrierBytes;
  const int64_t otherBytes = pixels * tile.filters * 2 + tile.consumers * kBarrierBytes;
  const int64_t stages = std::min((limits.sharedBytesPerBlock - otherBytes) / stageBytes, 512 / channels);
  const Patch box = patchFor(call, tile.patch);
  TensorMap x = denseMapOf(call.x, {call.c, call.w, call.h, call.n},
                           {channels, box.columns * call.strideW, box.rows * call.strideH, box.images});
  x.elementStrides = {1, call.strideW, call.strideH, 1};
  return {.file = "conv/wgmma",
          .arguments = {{"x", x},
                        {"filter",
                         denseMapOf(call.filter, {call.c, call.s, call.r, call.k}, {channels, 1, 1, tile.filters})},
                        {"y",
                         denseMapOf(call.y, {call.k, call.q, call.p, call.n}, {64, box.columns, box.rows, box.images})},
                        {"bias", call.bias},
                        shapeOf(call),
                        {"box", integerStruct("Box", {box.columns, box.rows, box.images})},
                        integerArgument("patches", box.countIn(call))},
          .block = {tile.consumers * kWarpgroupSize + kWarpSize},
          .reaches = {{.needed = std::min<int64_t>(tile.jobs(call), limits.multiprocessors),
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

}  // namespace

TensorMap denseMapOf(Pointer start, std::vector<int64_t> sizes, std::vector<int64_t> box) {
  TensorMap map{.base = start, .sizes = std::move(sizes), .box = std::move(box)};
  map.stridesBytes = {2 * map.sizes[0], 2 * map.sizes[0] * map.sizes[1],
                      2 * map.sizes[0] * map.sizes[1] * map.sizes[2]};
  map.swizzleBytes = static_cast<int>(2 * map.box[0]);
  return map;
}

bool suitsHalo(const ConvCall& call, const DeviceLimits& limits) {
  // A single tap has no halo to share, and few channels or tiny images would leave most of each patch empty.
  const int64_t patches = HaloTile::patches(call);
  const bool filled = 3 * pixelsOf(call) >= 2 * patches * HaloTile::side * HaloTile::side;
  return filled && patches >= 2L * limits.multiprocessors && call.c > HaloTile::channels / 2 &&
         (call.r > 1 || call.s > 1) && !againstHalo(call, limits);
}

std::optional<double> nanosecondsOfWgmma(const ConvCall& call, const DeviceLimits& limits) {
  if (againstWgmma(call)) return std::nullopt;
  return patchTileFor(call, limits).nanoseconds(call, limits);
}

void fittedWgmma(Planning& planning) {
  wgmmaWith(planning, patchTileFor(checkedConvCall(planning), planning.plan.device.limits));
}

void wgmma(Planning& planning) { wgmmaWith(planning, kPatchTiles.front()); }

void halo(Planning& planning) {
  if (const auto refusal = againstHalo(checkedConvCall(planning), planning.plan.device.limits)) throw Refusal(*refusal);
  launchOnHopper(planning, haloKernel);
}

}  // namespace warpglass::operations::conv_rungs
