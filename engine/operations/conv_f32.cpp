// The launches of conv's f32 rungs.
#include "operations/conv_f32.h"

#include <algorithm>

#include "core/arithmetic.h"

namespace warpglass::operations::conv_rungs {

using std::int64_t;

namespace {

constexpr int64_t kQuad = 4, kTransformThreads = 128;

int64_t winogradTiles(const ConvCall& call, int64_t points) {
  const int64_t side = points - call.r + 1;
  return roundUp(call.n * divideUp(call.p, side) * divideUp(call.q, side), kQuad);
}

Kernel withEpilogue(Kernel kernel, const ConvCall& call) {
  kernel.arguments.push_back({"alpha", Scalar::of(DataType::F32, call.alpha)});
  kernel.arguments.push_back({"beta", Scalar::of(DataType::F32, call.beta)});
  kernel.defines.merge(numericDefines({{"BIAS_RELU", call.biasRelu}}));
  return kernel;
}

/// The call that leaves its bare sums in scratch memory.
ConvCall withoutEpilogue(ConvCall call, Pointer sums) {
  call.y = sums;
  call.alpha = 1;
  call.beta = 0;
  call.biasRelu = false;
  return call;
}

/// Launches the kernel that `describe` gives for a call, and adds up its slices if it has several.
template <class Describe>
void launchInSlices(Planning& planning, const ConvCall& call, int64_t slices, Describe describe) {
  if (slices == 1) {
    launchTiled(planning, describe(call));
    return;
  }
  const Pointer partial = planning.scratch("partial", DataType::F32, slices * outputsOf(call));
  launchTiled(planning, describe(withoutEpilogue(call, partial)));
  const int64_t vector = outputsOf(call) % kQuad == 0 ? kQuad : 1, packs = outputsOf(call) / vector;
  planning.launchHelper(withEpilogue({.file = "conv/sum-slices",
                                      .arguments = {{"partial", partial},
                                                    {"bias", call.bias},
                                                    {"y", call.y},
                                                    integerArgument("packs", packs),
                                                    integerArgument("slices", slices),
                                                    integerArgument("plane", int64_t{call.p} * call.q),
                                                    integerArgument("filters", call.k)},
                                      .block = {128},
                                      .reaches = {{packs}},
                                      .defines = numericDefines({{"VECTOR", vector}})},
                                     call));
}

Kernel gatheredKernel(const ConvCall& call, ProductTile tile, int64_t sliceTerms) {
  const bool holdsX = call.r == 1 && call.s == 1 && call.padH == 0 && call.padW == 0 && !hasPlanesOfQuads(call);
  if (holdsX) tile.stages = 2;  // The registers are the third.
  return withEpilogue({.file = "conv/gathered",
                       .arguments = {{"x", call.x},
                                     {"filter", call.filter},
                                     {"bias", call.bias},
                                     {"y", call.y},
                                     shapeOf(call),
                                     integerArgument("sliceTerms", sliceTerms)},
                       .block = {tile.threads()},
                       .reaches = {{.needed = tile.countIn(call), .perBlock = 1},
                                   {.needed = divideUp(termsOf(call), sliceTerms), .perBlock = 1}},
                       .defines = numericDefines({{"TAPS_DOWN", call.r},
                                                  {"TAPS_ACROSS", call.s},
                                                  {"LOAD_VECTOR", loadsQuads(call) ? kQuad : 1},
                                                  {"STORE_VECTOR", hasPlanesOfQuads(call) ? kQuad : 1},
                                                  {"HOLDS_X", holdsX},
                                                  {"TILE_FILTERS", tile.filters},
                                                  {"TILE_PIXELS", tile.pixels},
                                                  {"THREAD_FILTERS", tile.threadFilters},
                                                  {"THREAD_PIXELS", tile.threadPixels},
                                                  {"WARPS_DEEP", tile.warpsDeep},
                                                  {"STEPS", tile.steps},
                                                  {"STAGES", tile.stages},
                                                  {"BLOCKS_PER_SM", tile.blocksPerMultiprocessor}}),
                       .sharedBytes = tile.sharedBytes()},
                      call);
}

void launchMethod(Planning& planning, const ConvCall& call, const Gathered& method) {
  const int64_t terms = termsOf(call);
  const int64_t sliceTerms = std::min(terms, roundUp(divideUp(terms, method.slices), method.tile.terms()));
  launchInSlices(planning, call, divideUp(terms, sliceTerms),
                 [&](const ConvCall& sliced) { return gatheredKernel(sliced, method.tile, sliceTerms); });
}

/// A block's weights take no more shared memory than this, unless those of one channel do.
constexpr int64_t kWeightBytes = 24 << 10;
constexpr int64_t kMostSlidingTaps = 512;

Kernel slidingKernel(const ConvCall& call, const Sliding& method) {
  const int64_t channels = call.c / call.groups, inSlice = divideUp(channels, method.slices);
  const int64_t fitting = std::max<int64_t>(1, kWeightBytes / (4 * (method.filters + kQuad) * call.r * call.s));
  const int64_t chunk = divideUp(inSlice, divideUp(inSlice, fitting));
  // Unrolling saves moving the next column's registers, until the loop outgrows the instruction cache.
  const int64_t steps = chunk * call.s, perStep = method.run * method.filters * call.r;
  const int64_t unroll = steps * perStep <= 1000 ? steps : perStep <= 400 ? 2 : 1;
  return withEpilogue(
      {.file = "conv/sliding",
       .arguments = {{"x", call.x},
                     {"filter", call.filter},
                     {"bias", call.bias},
                     {"y", call.y},
                     integerArgument("images", call.n)},
       .block = {Sliding::kThreads},
       .reaches = {{.needed = method.blocksIn(call), .perBlock = 1}, {.needed = method.slices, .perBlock = 1}},
       .defines = numericDefines({{"RESIDUAL", call.beta != 0},
                                  {"CHANNELS", channels},
                                  {"FILTERS", call.k / call.groups},
                                  {"GROUPS", call.groups},
                                  {"HEIGHT", call.h},
                                  {"WIDTH", call.w},
                                  {"TAPS_DOWN", call.r},
                                  {"TAPS_ACROSS", call.s},
                                  {"PAD_H", call.padH},
                                  {"PAD_W", call.padW},
                                  {"STRIDE_H", call.strideH},
                                  {"STRIDE_W", call.strideW},
                                  {"DILATION_H", call.dilationH},
                                  {"DILATION_W", call.dilationW},
                                  {"FLIP", call.flipFilter},
                                  {"RUN", method.run},
                                  {"THREAD_FILTERS", method.filters},
                                  {"CHUNK", chunk},
                                  {"SLICES", method.slices},
                                  {"UNROLL", unroll},
                                  {"BLOCKS_PER_SM", method.blocksPerMultiprocessor()}})},
      call);
}

void launchMethod(Planning& planning, const ConvCall& call, const Sliding& method) {
  launchInSlices(planning, call, method.slices, [&](const ConvCall& sliced) { return slidingKernel(sliced, method); });
}

void launchMethod(Planning& planning, const ConvCall& call, const Winograd& method) {
  // A small output inherits the rounding of its large neighbours. Only random numbers are known to be all of a size.
  const auto isRandom = [&](const char* name) { return planning.plan.fills.at(name).kind == Fill::Kind::Random; };
  planning.plan.accuracy.transforms = !(roundsLikeASum(call, method.points) && isRandom("x") && isRandom("filter"));

  ConvCall product = atPoints(call, method.points);
  const int64_t tiles = product.q, weights = int64_t{call.k} * (call.c / call.groups);
  product.x = planning.scratch("x_at_points", DataType::F32, product.c * tiles);
  product.filter = planning.scratch("filter_at_points", DataType::F32, method.points * method.points * weights);
  product = withoutEpilogue(product, planning.scratch("y_at_points", DataType::F32, product.k * tiles));
  const Defines defines = numericDefines({{"POINTS", method.points}, {"TAPS", call.r}});

  planning.launchHelper({.file = "conv/winograd",
                         .arguments = {{"x", call.x},
                                       {"filter", call.filter},
                                       {"xAtPoints", product.x},
                                       {"filterAtPoints", product.filter},
                                       shapeOf(call),
                                       integerArgument("tiles", tiles)},
                         .block = {kTransformThreads},
                         .reaches = {{call.c * tiles + weights}},
                         .defines = defines,
                         .entry = "toPoints"});
  planning.launchHelper(gatheredKernel(product, method.tile, termsOf(product)));
  launchTiled(planning, withEpilogue({.file = "conv/winograd",
                                      .arguments = {{"yAtPoints", product.y},
                                                    {"bias", call.bias},
                                                    {"y", call.y},
                                                    shapeOf(call),
                                                    integerArgument("tiles", tiles)},
                                      .block = {kTransformThreads},
                                      .reaches = {{call.k * tiles}},
                                      .defines = defines,
                                      .entry = "fromPoints"},
                                     call));
}

std::optional<Refusal> againstChannelsLast(const char* rung, const ConvCall& call) {
  if (call.layout == ConvLayout::Nchw) return std::nullopt;
  return Refusal(say("%1 needs the layout nchw. Choose tuned.", rung), Culprit::named("layout"));
}

constexpr ProductTile kRungTile{128, 128, 8, 8, 1, 8, 3, 2};

}  // namespace

int64_t Sliding::blocksIn(const ConvCall& call) const {
  const int64_t runs = call.n * divideUp(call.p, run) * call.q;
  const int64_t tiles = call.groups * divideUp(call.k / call.groups, filters);
  return filters > 1 ? divideUp(runs, kThreads) * tiles : divideUp(runs * tiles, kThreads);
}

bool loadsQuads(const ConvCall& call) {
  return hasPlanesOfQuads(call) && call.r == 1 && call.s == 1 && call.strideH == 1 && call.strideW == 1 &&
         call.padH == 0 && call.padW == 0;
}

ConvCall atPoints(const ConvCall& call, int64_t points) {
  ConvCall product = call;
  for (int* perPoint : {&product.c, &product.k, &product.groups}) *perPoint *= static_cast<int>(points * points);
  product.n = product.h = product.p = product.r = product.s = 1;
  product.w = product.q = static_cast<int>(winogradTiles(call, points));
  product.padH = product.padW = 0;
  product.flipFilter = false;
  return product;
}

bool roundsLikeASum(const ConvCall& call, int64_t points) {
  // Against the size of the output, the tolerance grows with the channels and the transforms' error does not.
  const int64_t fewestChannels = points <= 4 ? 8 : points <= 6 ? 32 : 64;
  return call.c / call.groups >= fewestChannels && std::max(call.padH, call.padW) <= call.r / 2;
}

std::optional<Refusal> againstGathered(const ConvCall& call) {
  constexpr int64_t kMostSides = 31;  // A window has a bit for each row and each column.
  if (auto refusal = againstChannelsLast("gathered", call)) return refusal;
  if (int64_t{call.r} + call.s <= kMostSides) return std::nullopt;
  return Refusal(say("gathered needs r + s to be at most %1, and the filter is %2 × %3. Choose tuned.", kMostSides,
                     call.r, call.s),
                 Culprit::named(call.r > call.s ? "r" : "s"));
}

std::optional<Refusal> againstSliding(const ConvCall& call, int64_t run) {
  constexpr int64_t kMostRows = 32;
  if (auto refusal = againstChannelsLast("sliding", call)) return refusal;
  const int64_t rows = rowsUnder(call, run);
  if (rows <= kMostRows && int64_t{call.r} * call.s <= kMostSlidingTaps) return std::nullopt;
  return Refusal(
      say("sliding keeps up to %1 rows of x in registers, for a filter of up to %2 taps. This layer needs %3 "
          "rows and %4 taps. Choose tuned.",
          kMostRows, kMostSlidingTaps, rows, int64_t{call.r} * call.s),
      Culprit::named("r"));
}

std::optional<Refusal> againstWinograd(const ConvCall& call, int64_t points) {
  constexpr int kLargestFilter = 5;
  if (auto refusal = againstChannelsLast("winograd", call)) return refusal;
  if (call.r != call.s || call.r < 2 || call.r > kLargestFilter) {
    return Refusal(
        say("winograd needs a square filter from 2 × 2 to 5 × 5, not %1 × %2. Choose tuned.", call.r, call.s),
        Culprit::named("r"));
  }
  for (const auto& [name, value] : {std::pair{"stride_h", call.strideH}, std::pair{"stride_w", call.strideW},
                                    std::pair{"dilation_h", call.dilationH}, std::pair{"dilation_w", call.dilationW}}) {
    if (value != 1)
      return Refusal(say("winograd needs %1 = 1, not %2. Choose tuned.", name, value), Culprit::named(name));
  }
  const int64_t perPoint =
      std::max(std::max(call.c, call.k) * winogradTiles(call, points), int64_t{call.k} * (call.c / call.groups));
  if (saturatingProduct({points, points, perPoint}) <= kMaxElements) return std::nullopt;
  return Refusal(
      say("Transformed for winograd, a tensor would have more than %1 elements. Choose tuned.", grouped(kMaxElements)),
      Culprit::named("n"));
}

void gathered(Planning& planning) {
  const ConvCall call = checkedConvCall(planning);
  if (const auto refusal = againstGathered(call)) throw Refusal(*refusal);
  launchMethod(planning, call, Gathered{kRungTile});
}

void sliding(Planning& planning) {
  const ConvCall call = checkedConvCall(planning);
  const Sliding method{.run = 4, .filters = 16};
  if (const auto refusal = againstSliding(call, method.run)) throw Refusal(*refusal);
  launchMethod(planning, call, method);
}

void winograd(Planning& planning) {
  const ConvCall call = checkedConvCall(planning);
  const int64_t points = int64_t{call.r} + 3;  // For 4 × 4 outputs.
  if (const auto refusal = againstWinograd(call, points)) throw Refusal(*refusal);
  launchMethod(planning, call, Winograd{points, kRungTile});
}

bool tunedInF32(Planning& planning) {
  const ConvCall call = checkedConvCall(planning);
  const std::optional<F32Method> method = quickestMethod(call, planning.plan.device);
  if (method) std::visit([&](const auto& chosen) { launchMethod(planning, call, chosen); }, *method);
  return method.has_value();
}

}  // namespace warpglass::operations::conv_rungs
