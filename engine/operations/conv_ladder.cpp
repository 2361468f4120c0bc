// The planners of conv's rungs. Tile sizes come from measurements on an H100.
#include "operations/conv_ladder.h"

#include <algorithm>
#include <array>

#include "operations/conv_patches.h"

#include "operations/conv_f32.h"

namespace warpglass::operations::conv_rungs {

using std::int64_t;

namespace {

Argument stridesOf(std::string name, const TensorInfo& tensor) {
  const auto stride = [&](std::size_t axis) { return tensor.axes[axis].strideBytes / sizeOf(tensor.type); };
  return {std::move(name), integerStruct("Strides", {stride(0), stride(1), stride(2), stride(3)})};
}

Reach tilesOf(const ConvCall& call, int64_t pixels, int64_t filters) {
  return {.needed = divideUp(pixelsOf(call), pixels) * call.groups * divideUp(call.k / call.groups, filters),
          .perBlock = 1};
}

void tiledWith(Planning& planning, int64_t tilePixels, int64_t tileFilters) {
  const ConvCall call = checkedConvCall(planning);
  std::vector<Argument> arguments = planning.arguments({"x", "filter", "bias", "y"});
  arguments.insert(arguments.end(),
                   {shapeOf(call), stridesOf("in", planning.tensor("x")), stridesOf("out", planning.tensor("y"))});
  launchRung(
      planning, call,
      {.file = "conv/tiled",
       .arguments = arguments,
       .reaches = {tilesOf(call, tilePixels, tileFilters)},
       .defines = numericDefines(
           {{"NHWC", call.layout == ConvLayout::Nhwc}, {"TILE_PIXELS", tilePixels}, {"TILE_FILTERS", tileFilters}})});
}

// mma.sync.

struct GemmTile {
  int64_t pixels = 0, filters = 0, terms = 0, warpPixels = 0, stages = 0;
  static constexpr int64_t warpFilters = 32;
};

constexpr std::array<GemmTile, 4> kGemmTiles{
    {{128, 128, 64, 64, 2}, {128, 64, 32, 64, 3}, {64, 64, 32, 32, 3}, {128, 32, 32, 32, 3}}};

/// The largest tile that the filters nearly fill and that leaves no multiprocessor idle.
const GemmTile& gemmTileFor(const ConvCall& call, const DeviceLimits& limits) {
  return *std::find_if(kGemmTiles.begin(), kGemmTiles.end() - 1, [&](const GemmTile& tile) {
    const bool enough = tile.pixels == 64 || tilesOf(call, tile.pixels, tile.filters).needed >= limits.multiprocessors;
    return enough && call.k / call.groups > tile.filters / 2;
  });
}

void implicitGemmWith(Planning& planning, const GemmTile& tile) {
  const ConvCall given = checkedConvCall(planning);
  if (const auto refusal = againstImplicitGemm(given)) throw Refusal(*refusal);
  const ConvCall call = withChannelsLast(planning, given);
  launchRung(planning, call,
             {.file = "conv/implicit-gemm",
              .arguments = {{"x", call.x},
                            {"filter", call.filter},
                            {"bias", call.bias},
                            {"y", call.y},
                            shapeOf(call),
                            stridesOf("out", planning.tensor("y"))},
              .block = {kWarpSize * (tile.pixels / tile.warpPixels) * (tile.filters / GemmTile::warpFilters)},
              .reaches = {tilesOf(call, tile.pixels, tile.filters)},
              .defines = tensorCoreDefines(call.type, {{"RESIDUAL", call.beta != 0},
                                                       {"TILE_PIXELS", tile.pixels},
                                                       {"TILE_FILTERS", tile.filters},
                                                       {"TILE_TERMS", tile.terms},
                                                       {"WARP_PIXELS", tile.warpPixels},
                                                       {"WARP_FILTERS", GemmTile::warpFilters},
                                                       {"STAGES", tile.stages}}),
              .sharedBytes = tile.stages * (tile.pixels + tile.filters) * (tile.terms + kChannelsPerChunk) * 2});
}

void fittedImplicitGemm(Planning& planning) {
  implicitGemmWith(planning, gemmTileFor(checkedConvCall(planning), planning.plan.device.limits));
}

// The choice among the rungs for 16-bit types.

using Rung = void (*)(Planning&);

/// Null if none takes the call.
Rung tensorCoreRungFor(const ConvCall& call, const DeviceInfo& device) {
  const DeviceLimits& limits = device.limits;
  if (suitsStrips(call, limits)) return strips;
  // With few channels, only implicit-gemm fills a tile, by putting several taps into it.
  if (isHopper(device) && call.c > kChannelsPerChunk) {
    if (suitsHalo(call, limits)) return halo;
    const auto whole = nanosecondsOfWgmma(call, limits), shared = nanosecondsOfClusters(call, limits);
    if (shared && (!whole || *shared < *whole)) return clusters;
    if (whole) return fittedWgmma;
  }
  const bool refused = againstImplicitGemm(call).has_value();
  const GemmTile& tile = gemmTileFor(call, limits);
  // A stride makes the halo large, so that its tiles must be small.
  const int64_t enough = (call.strideH == 1 && call.strideW == 1 ? 2L : 1L) * limits.multiprocessors;
  const bool few = call.c > kChannelsPerChunk && tilesOf(call, tile.pixels, tile.filters).needed < enough;
  const bool narrow = call.groups > 1 && call.k / call.groups < GemmTile::warpFilters;
  if ((refused || few || narrow) && suitsPatches(call, limits)) return patches;
  return refused ? nullptr : fittedImplicitGemm;
}

}  // namespace

int64_t pixelsOf(const ConvCall& call) { return int64_t{call.n} * call.p * call.q; }

Argument shapeOf(const ConvCall& call) {
  return {"shape", integerStruct("Shape", {call.n, call.c, call.h, call.w, call.k, call.r, call.s, call.p, call.q,
                                           call.padH, call.padW, call.strideH, call.strideW, call.dilationH,
                                           call.dilationW, call.groups, call.flipFilter})};
}

void launchRung(Planning& planning, const ConvCall& call, Kernel kernel) {
  for (Argument& factor : planning.arguments({"alpha", "beta"})) kernel.arguments.push_back(std::move(factor));
  kernel.defines.emplace("BIAS_RELU", call.biasRelu ? "1" : "0");
  launchTiled(planning, std::move(kernel));
  if (call.accumulator == sumType(call.type)) return;
  planning.plan.accuracy.accumulator = sumType(call.type);
  planning.plan.notes.push_back(say("This kernel sums in f32, whatever accumulate says."));
}

void transposeEach(Planning& planning, const Rows& in, int64_t count, Pointer out, int64_t outPitch) {
  planning.launchHelper(
      {.file = "conv/change-layout",
       .arguments = {{"in", in.start},
                     {"out", out},
                     integerArgument("rows", in.rows),
                     integerArgument("columns", in.columns),
                     integerArgument("inPitch", in.leading),
                     integerArgument("outPitch", outPitch)},
       .reaches = {{.needed = count * divideUp(in.columns, 64) * divideUp(outPitch, 64), .perBlock = 1}}});
}

Pointer channelsLast(Planning& planning, ConvLayout layout, const std::string& name) {
  const std::vector<int64_t> shape = planning.tensor(name).shape();
  const int64_t count = shape[0], channels = shape[1], pixels = shape[2] * shape[3],
                padded = roundUp(channels, kChannelsPerChunk);
  const Pointer start = planning.plan.pointerTo(name);
  if (layout == ConvLayout::Nhwc || pixels == 1) {
    return channels == padded ? start : padRows(planning, {start, count * pixels, channels, channels}, padded).start;
  }
  const Pointer copy = planning.scratch(name + "_nhwc", planning.type(), count * pixels * padded);
  transposeEach(planning, {start, channels, pixels, pixels}, count, copy, padded);
  return copy;
}

ConvCall withChannelsLast(Planning& planning, ConvCall call) {
  call.x = channelsLast(planning, call.layout, "x");
  call.filter = channelsLast(planning, call.layout, "filter");
  call.c = static_cast<int>(roundUp(call.c, kChannelsPerChunk));
  return call;
}

std::optional<Refusal> againstImplicitGemm(const ConvCall& call) {
  if (call.groups > 1 && call.c / call.groups % kChannelsPerChunk != 0) {
    return Refusal(
        say("implicit-gemm needs a multiple of 8 channels in each group, and groups = %1 leaves %2. Choose tuned.",
            call.groups, call.c / call.groups),
        Culprit::named("groups"));
  }
  const int64_t positions = std::max(int64_t{call.n} * call.h * call.w, int64_t{call.k} * call.r * call.s);
  if (positions * roundUp(call.c / call.groups, kChannelsPerChunk) <= kMaxElements) return std::nullopt;
  return Refusal(say("With c = %1 padded to a multiple of 8, a tensor would have more than %2 elements. Choose tuned.",
                     call.c, grouped(kMaxElements)),
                 Culprit::named("c"));
}

void direct(Planning& planning) {
  const ConvCall call = checkedConvCall(planning);
  std::vector<Argument> arguments = planning.arguments({"x", "filter", "bias", "y", "alpha", "beta"});
  arguments.push_back({"d", integerStruct("Shape", {call.n, call.c, call.h, call.w, call.k, call.r, call.s, call.p,
                                                    call.q, call.padH, call.padW, call.strideH, call.strideW,
                                                    call.dilationH, call.dilationW, call.groups})});
  const auto flag = [](bool on) { return on ? "1" : "0"; };
  planning.launch({.file = "conv/direct",
                   .arguments = std::move(arguments),
                   .block = {16, 8},
                   .reaches = {{call.q, 3}, {call.p, 2}, {.needed = std::int64_t{call.n} * call.k, .strides = true}},
                   .defines = {{"SUM", macroFor(call.accumulator)},
                               {"FACTOR", macroFor(sumType(call.type))},
                               {"NHWC", flag(call.layout == ConvLayout::Nhwc)},
                               {"FLIP", flag(call.flipFilter)},
                               {"BIAS_RELU", flag(call.biasRelu)}}});
  if (call.pitfall != ConvPitfall::None || call.algorithm != ConvAlgorithm::Heuristic) {
    planning.plan.notes.push_back(say("The algorithm and the pitfall are cuDNN's, and change nothing in this kernel."));
  }
}

void tiled(Planning& planning) { tiledWith(planning, 128, 64); }
void implicitGemm(Planning& planning) { implicitGemmWith(planning, kGemmTiles.front()); }

void tuned(Planning& planning) {
  const ConvCall call = checkedConvCall(planning);
  const DeviceLimits& limits = planning.plan.device.limits;
  if (suitsDepthwise(call)) return depthwise(planning);
  if (isSixteenBit(call.type) && limits.computeCapability >= kAmpere) {
    if (const Rung rung = tensorCoreRungFor(call, planning.plan.device)) return rung(planning);
  }
  if (call.type == DataType::F32 && tunedInF32(planning)) return;
  const int64_t filters = call.k / call.groups;
  if (filters < 4 && call.p <= limits.grid.y) return direct(planning);
  const bool large =
      filters > 64 && call.type != DataType::F64 && tilesOf(call, 128, 128).needed >= 4L * limits.multiprocessors;
  if (large) return tiledWith(planning, 128, 128);
  tiledWith(planning, filters > 32 ? 64 : 128, filters > 32 ? 64 : roundUp(filters, 16));
}

}  // namespace warpglass::operations::conv_rungs
