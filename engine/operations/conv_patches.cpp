#include "operations/conv_patches.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <bit>
#include <numeric>
#include <tuple>

namespace warpglass::operations::conv_rungs {

using std::int64_t;

namespace {

/// The least length that cuts `whole` into as few parts as `most` does.
int64_t evenPart(int64_t whole, int64_t most) { return divideUp(whole, divideUp(whole, most)); }

// depthwise.

constexpr int64_t kWeightsInRegisters = 100;

struct DepthwiseTile {
  int64_t vector = 1, rows = 1, columns = 1;

  int64_t threads(const ConvCall& call) const {
    const auto along = [](int64_t outputs, int64_t patch, int64_t dilation) {
      return patch > 1 ? divideUp(outputs, patch * dilation) * dilation : outputs;
    };
    return call.n * along(call.p, rows, call.dilationH) * along(call.q, columns, call.dilationW) * (call.c / vector);
  }
};

/// The largest patch that leaves threads enough to hide the wait for memory.
DepthwiseTile depthwiseTileFor(const ConvCall& call, const DeviceLimits& limits) {
  const auto overlaps = [](int64_t outputs, int taps, int stride, int dilation, int64_t patch) {
    return taps > stride && outputs >= patch * dilation;
  };
  DepthwiseTile tile{std::min<int64_t>(4, elementsPerChunk(call.type)), 4, 2};
  while (call.c % tile.vector != 0 || tile.vector * call.r * call.s > kWeightsInRegisters) tile.vector /= 2;
  while (tile.rows > 1 && !overlaps(call.p, call.r, call.strideH, call.dilationH, tile.rows)) tile.rows /= 2;
  if (call.strideW > 1 || !overlaps(call.q, call.s, call.strideW, call.dilationW, tile.columns)) tile.columns = 1;
  while (tile.rows * tile.columns > 1 && tile.threads(call) < 256L * limits.multiprocessors)
    (tile.rows > tile.columns ? tile.rows : tile.columns) /= 2;
  return tile;
}

// strips.

struct StripTile {
  Patch patch;
  int64_t filters = 0, warpPixels = 0;
  static constexpr int64_t warps = 4;

  int64_t blocks(const ConvCall& call) const { return patch.countIn(call) * divideUp(call.k, filters); }
  int64_t haloPairs(const ConvCall& call) const {
    const int64_t pixelStep = int64_t{call.strideW} * call.c, pairStep = pixelStep % 2 == 0 ? 2 : 1;
    const int64_t rows = (patch.rows - 1) * call.strideH + (call.r - 1) * call.dilationH + 1;
    return rows * (((patch.columns - 1) * pixelStep + roundUp(int64_t{call.s} * call.c, 2) - 2) / pairStep + 1);
  }
  int64_t sharedBytes(const ConvCall& call) const {
    const int64_t filterPairs = roundUp(call.r * divideUp(int64_t{call.s} * call.c, 2), 8) + 4;
    return roundUp(4 * (filters * filterPairs + haloPairs(call)), kChunkBytes);
  }
};

/// The largest patch that gives each multiprocessor a few blocks, which then fetch and multiply in turn.
StripTile stripTileFor(const ConvCall& call, const DeviceLimits& limits) {
  constexpr int64_t kMostPairsOfThread = 24, kFewestPixels = 64;
  // Twice the pixels for a warp halve its reading of the filters, which counts once they are long.
  // Short ones leave only the writing of y, which is quickest in whole pixels.
  const bool longFilters = int64_t{call.r} * call.s * call.c > 48;
  ConvCall image = call;
  image.n = 1;
  for (int64_t pixels = 512;; pixels /= 2) {
    const StripTile tile{.patch = patchFor(image, pixels),
                         .filters = roundUp(evenPart(call.k, longFilters ? 64 : 160), 16),
                         .warpPixels = longFilters && pixels > kFewestPixels ? 32 : 16};
    const bool light = tile.haloPairs(call) <= kMostPairsOfThread * kWarpSize * StripTile::warps &&
                       tile.sharedBytes(call) <= roomOfOneAmong(2, limits);
    if (pixels == kFewestPixels || (light && 2 * tile.blocks(call) >= 5L * limits.multiprocessors)) return tile;
  }
}

std::optional<Refusal> againstStrips(const ConvCall& call, const DeviceLimits& limits) {
  constexpr int kMostChannels = 32;
  if (call.groups > 1)
    return Refusal(say("This rung takes one group, not %1. Choose tuned.", call.groups), Culprit::named("groups"));
  if (call.c > kMostChannels) {
    return Refusal(say("strips takes up to %1 channels, not %2. Choose tuned.", kMostChannels, call.c),
                   Culprit::named("c"));
  }
  if (call.dilationW > 1) {
    return Refusal(say("strips needs dilation_w = 1, not %1. Choose tuned.", call.dilationW),
                   Culprit::named("dilation_w"));
  }
  if (auto refusal = againstAnyHalo(call)) return refusal;
  if (stripTileFor(call, limits).sharedBytes(call) > limits.sharedBytesPerBlock) return refusalOfLargeFilters(call);
  return std::nullopt;
}

// patches.

struct WholePatchTile {
  Patch patch;
  int64_t filters = 0, channels = 0, warpPixels = 0, warpFilters = 0, shares = 1, stages = 1;

  int64_t warps() const { return divideUp(patch.pixels(), warpPixels) * (filters / warpFilters) * shares; }
  int64_t rounds(const ConvCall& call) const { return divideUp(call.c / call.groups, channels); }
  int64_t blocks(const ConvCall& call) const {
    return patch.countIn(call) * call.groups * divideUp(call.k / call.groups, filters);
  }
  int64_t stageBytes(const ConvCall& call) const {
    const auto padded = [](int64_t pitch, int64_t like) { return pitch + ((like - pitch) & 63); };
    const int64_t pixel = channels + kChannelsPerChunk;
    const int64_t row = padded(patch.across(call).inputs() * pixel, patch.columns * pixel);
    const int64_t image = padded(patch.down(call).inputs() * row, patch.rows * row);
    return 2 * (patch.images * image + filters * (channels * call.r * call.s + kChannelsPerChunk));
  }
  int64_t sharedBytes(const ConvCall& call) const {
    return std::max(stages * stageBytes(call), 4 * shares * roundUp(patch.pixels(), warpPixels) * (filters + 8));
  }
  double nanoseconds(const ConvCall& call, const DeviceLimits& limits) const;
};

/// A weighted count of what the busiest multiprocessor does. The weights were fitted to an H200.
double WholePatchTile::nanoseconds(const ConvCall& call, const DeviceLimits& limits) const {
  const int64_t taps = int64_t{call.r} * call.s, vector = std::gcd(call.c / call.groups, kChannelsPerChunk);
  const double rows = rounds(call) * (patch.haloPixels(call) + filters * taps), copies = rows * channels / vector;
  const double warpSteps = 1.0 * rounds(call) * taps * channels / 16 / shares;
  const double work = 0.32 * rows + 0.12 * copies + 0.12 * warpSteps * warps() * (warpPixels + warpFilters) +
                      0.064 * patch.pixels() * filters * shares;
  const double waiting = 330 + 0.18 * copies / warps() + 0.032 * warpSteps * warpPixels * warpFilters;
  const int64_t each = divideUp(blocks(call), limits.multiprocessors);
  return each * work + divideUp(each, sharedBytes(call) <= roomOfOneAmong(2, limits) ? 2 : 1) * waiting;
}

/// With as many stages as fit in `roomBytes`. None if they are too few to fetch one while another is used.
std::optional<WholePatchTile> staged(WholePatchTile tile, const ConvCall& call, int64_t roomBytes) {
  constexpr int64_t kWarps = 8, kMostStages = 8;
  const int64_t pixels = std::max<int64_t>(16, std::bit_ceil<std::uint64_t>(tile.patch.pixels()));
  tile.warpPixels = std::min<int64_t>(pixels, pixels * tile.filters >= 8192 ? 64 : 32);
  tile.warpFilters = std::min<int64_t>(tile.filters, pixels * tile.filters >= 32768 ? 64 : 32);
  while (2 * tile.warps() <= kWarps && 32 * tile.shares <= tile.channels) tile.shares *= 2;
  tile.stages = std::min({tile.rounds(call), roomBytes / tile.stageBytes(call), kMostStages});
  if (tile.stages < std::min<int64_t>(2, tile.rounds(call)) || tile.sharedBytes(call) > roomBytes) return std::nullopt;
  return tile;
}

std::optional<WholePatchTile> wholePatchTileFor(const ConvCall& call, const DeviceLimits& limits) {
  const auto widest = [](int64_t needed, int64_t most) {
    return std::min(std::max<int64_t>(16, 2 * needed - 1), most);
  };
  std::optional<WholePatchTile> best;
  for (int64_t pixels = 16; pixels <= 256; pixels *= 2) {
    const Patch patch = patchFor(call, pixels);
    for (int64_t filters = 16; filters <= widest(call.k / call.groups, 128); filters *= 2) {
      for (int64_t channels = 16; channels <= widest(call.c / call.groups, 256); channels *= 2) {
        for (const int resident : {1, 2}) {
          const auto tile = staged({patch, filters, channels}, call, roomOfOneAmong(resident, limits));
          if (tile && (!best || tile->nanoseconds(call, limits) < best->nanoseconds(call, limits))) best = tile;
        }
      }
    }
  }
  return best;
}

/// Whether x and the filter are first brought channels-last, and padded to whole chunks.
bool needsCopies(const ConvCall& call) {
  // One element at a time, a kernel would wait for each in turn.
  return call.layout == ConvLayout::Nchw || (call.groups == 1 && call.c % 2 != 0);
}

std::optional<Refusal> againstPatches(const ConvCall& call) {
  if (!needsCopies(call)) return againstAnyHalo(call);
  if (call.groups > 1 && call.c / call.groups % kChannelsPerChunk != 0) {
    return Refusal(say("With the layout nchw, patches needs a multiple of 8 channels in each group, and groups = %1 "
                       "leaves %2. Choose tuned.",
                       call.groups, call.c / call.groups),
                   Culprit::named("groups"));
  }
  if (auto refusal = againstImplicitGemm(call)) return refusal;
  return againstAnyHalo(call);
}

/// The call with groups joined until they fill the smallest tile.
ConvCall withGroupsMerged(ConvCall call) {
  while (call.groups % 2 == 0 && std::max(call.c, call.k) / call.groups <= 8) call.groups /= 2;
  return call;
}

}  // namespace

Patch patchFor(const ConvCall& call, int64_t pixels) {
  const auto rank = [&](const Patch& each) {
    return std::tuple(each.countIn(call), each.haloPixels(call), -each.columns);
  };
  Patch best;
  for (int64_t columns = 1; columns <= std::min({int64_t{call.q}, pixels, kLongestBoxSide / call.strideW}); ++columns) {
    for (int64_t rows = 1; rows <= std::min({int64_t{call.p}, pixels / columns, kLongestBoxSide / call.strideH});
         ++rows) {
      const Patch candidate{evenPart(call.n, std::min(pixels / columns / rows, kLongestBoxSide)), rows, columns};
      if (rank(candidate) < rank(best)) best = candidate;
    }
  }
  return best;
}

std::optional<Refusal> againstAnyHalo(const ConvCall& call) {
  constexpr int64_t kLargestStride = 8, kLongestReach = 128;
  for (const auto& [name, value, most] :
       {std::tuple<const char*, int64_t, int64_t>{"stride_h", call.strideH, kLargestStride},
        {"stride_w", call.strideW, kLargestStride},
        {"pad_h", call.padH, kLongestReach},
        {"pad_w", call.padW, kLongestReach},
        {"dilation_h", call.dilationH, kLongestReach},
        {"dilation_w", call.dilationW, kLongestReach},
        {"r", call.r, kLongestReach},
        {"s", call.s, kLongestReach}}) {
    if (value > most)
      return Refusal(say("This rung takes %1 up to %2, not %3. Choose tuned.", name, most, value),
                     Culprit::named(name));
  }
  return std::nullopt;
}

int64_t roomOfOneAmong(int64_t blocks, const DeviceLimits& limits) {
  return std::min(limits.sharedBytesPerMultiprocessor / blocks - limits.reservedSharedBytes,
                  limits.sharedBytesPerBlock);
}

Refusal refusalOfLargeFilters(const ConvCall& call) {
  return Refusal(say("This rung keeps filters and the inputs under them in shared memory, where those of %1 × %2 "
                     "taps do not fit. Choose tuned.",
                     call.r, call.s),
                 Culprit::named("r"));
}

Defines withLayer(const ConvCall& call, Defines defines) {
  const std::array members{call.n,
                           call.c,
                           call.h,
                           call.w,
                           call.k,
                           call.r,
                           call.s,
                           call.p,
                           call.q,
                           call.padH,
                           call.padW,
                           call.strideH,
                           call.strideW,
                           call.dilationH,
                           call.dilationW,
                           call.groups,
                           int{call.flipFilter}};
  defines.emplace("LAYER", fmt::format("{}", fmt::join(members, ", ")));
  defines.merge(numericDefines({{"RESIDUAL", call.beta != 0}}));
  return defines;
}

bool suitsDepthwise(const ConvCall& call) {
  return call.layout == ConvLayout::Nhwc && call.groups == call.c && call.groups == call.k &&
         int64_t{call.r} * call.s <= kWeightsInRegisters;
}

void depthwise(Planning& planning) {
  const ConvCall call = checkedConvCall(planning);
  const DepthwiseTile tile = depthwiseTileFor(call, planning.plan.device.limits);
  launchRung(planning, call,
             {.file = "conv/depthwise",
              .arguments = planning.arguments({"x", "filter", "bias", "y"}),
              .block = {128},
              .reaches = {{tile.threads(call)}},
              .defines = withLayer(call, numericDefines({{"VECTOR", tile.vector},

                                                         {"PATCH_ROWS", tile.rows},
                                                         {"PATCH_COLUMNS", tile.columns}}))});
}

bool suitsStrips(const ConvCall& call, const DeviceLimits& limits) {  // With more channels it pays only where a layer
                                                                      // widens them, so that y is most of the traffic.
  const bool widens = call.r == 1 && call.s == 1 && call.k >= 2L * call.c && call.layout == ConvLayout::Nhwc;
  return (call.c <= 16 || widens) && !againstStrips(call, limits);
}

void strips(Planning& planning) {
  const ConvCall call = checkedConvCall(planning);
  const DeviceLimits& limits = planning.plan.device.limits;
  if (const auto refusal = againstStrips(call, limits)) throw Refusal(*refusal);
  const StripTile tile = stripTileFor(call, limits);
  launchRung(planning, call,
             {.file = "conv/strips",
              .arguments = planning.arguments({"x", "filter", "bias", "y"}),
              .block = {kWarpSize * StripTile::warps},
              .reaches = {{.needed = tile.blocks(call), .perBlock = 1}},
              .defines = withLayer(call, tensorCoreDefines(call.type, {{"NHWC", call.layout == ConvLayout::Nhwc},
                                                                       {"PATCH_ROWS", tile.patch.rows},
                                                                       {"PATCH_COLUMNS", tile.patch.columns},
                                                                       {"TILE_FILTERS", tile.filters},
                                                                       {"WARP_PIXELS", tile.warpPixels}})),
              .sharedBytes = tile.sharedBytes(call)});
}

bool suitsPatches(const ConvCall& call, const DeviceLimits& limits) {
  const ConvCall merged = withGroupsMerged(call);
  return merged.k / merged.groups >= 4 && !againstPatches(call) && wholePatchTileFor(merged, limits);
}

void patches(Planning& planning) {
  ConvCall call = checkedConvCall(planning);
  if (const auto refusal = againstPatches(call)) throw Refusal(*refusal);
  if (needsCopies(call)) call = withChannelsLast(planning, call);
  const ConvCall merged = withGroupsMerged(call);
  const auto tile = wholePatchTileFor(merged, planning.plan.device.limits);
  if (!tile) throw refusalOfLargeFilters(call);
  launchRung(planning, call,
             {.file = "conv/patches",
              .arguments = {{"x", call.x}, {"filter", call.filter}, {"bias", call.bias}, {"y", call.y}},
              .block = {kWarpSize * tile->warps()},
              .reaches = {{.needed = tile->blocks(merged), .perBlock = 1}},
              .defines = withLayer(call, tensorCoreDefines(call.type, {{"NHWC", call.layout == ConvLayout::Nhwc},
                                                                       {"PATCH_IMAGES", tile->patch.images},
                                                                       {"PATCH_ROWS", tile->patch.rows},
                                                                       {"PATCH_COLUMNS", tile->patch.columns},
                                                                       {"TILE_FILTERS", tile->filters},
                                                                       {"TILE_CHANNELS", tile->channels},
                                                                       {"WARP_PIXELS", tile->warpPixels},
                                                                       {"WARP_FILTERS", tile->warpFilters},
                                                                       {"SHARES", tile->shares},
                                                                       {"STAGES", tile->stages},
                                                                       {"MERGED", call.groups / merged.groups}})),
              .sharedBytes = tile->sharedBytes(merged)});
}

}  // namespace warpglass::operations::conv_rungs
