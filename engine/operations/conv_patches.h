// The kernels of conv that are compiled for their layer, and fetch each patch of it once.
#pragma once

#include "core/arithmetic.h"
#include "operations/conv_ladder.h"

namespace warpglass::operations::conv_rungs {

/// One side of the inputs under a patch. A stride sorts them into phases, in each of which a tap meets neighbours.
struct HaloSide {
  std::int64_t phases = 1, places = 1;

  HaloSide(std::int64_t outputs, std::int64_t taps, std::int64_t stride, std::int64_t dilation)
      : phases(std::min((taps - 1) * dilation + 1, stride)), places(outputs + (taps - 1) * dilation / stride) {}
  std::int64_t inputs() const { return phases * places; }
};

/// A box of the output's pixels.
struct Patch {
  std::int64_t images = 1, rows = 1, columns = 1;

  std::int64_t pixels() const { return images * rows * columns; }
  std::int64_t countIn(const ConvCall& call) const {
    return divideUp(call.n, images) * divideUp(call.p, rows) * divideUp(call.q, columns);
  }
  HaloSide down(const ConvCall& call) const { return {rows, call.r, call.strideH, call.dilationH}; }
  HaloSide across(const ConvCall& call) const { return {columns, call.s, call.strideW, call.dilationW}; }
  std::int64_t haloPixels(const ConvCall& call) const {
    return saturatingProduct({images, down(call).inputs(), across(call).inputs()});
  }
};

constexpr std::int64_t kLongestBoxSide = 256;  ///< For the copy engine.

/// The box of at most `pixels` of which the fewest cover the output. Among equals, the one with the least halo.
Patch patchFor(const ConvCall& call, std::int64_t pixels);
/// Strides, filters and padding within which a halo's sizes and places fit an int.
std::optional<Refusal> againstAnyHalo(const ConvCall& call);
/// The bytes of shared memory that a block may take, if so many are to share a multiprocessor.
std::int64_t roomOfOneAmong(std::int64_t blocks, const DeviceLimits& limits);
Refusal refusalOfLargeFilters(const ConvCall& call);
/// Adds the layer and the epilogue.
Defines withLayer(const ConvCall& call, Defines defines);

bool suitsDepthwise(const ConvCall& call);
void depthwise(Planning& planning);

bool suitsStrips(const ConvCall& call, const DeviceLimits& limits);
bool suitsPatches(const ConvCall& call, const DeviceLimits& limits);

// What `tuned` chooses by: a rung's time with its best tile, as a weighted count of what its busiest multiprocessor
// does. The weights were fitted to an H200, and leave out what all rungs share. None if the rung refuses the call.

std::optional<double> nanosecondsOfWgmma(const ConvCall& call, const DeviceLimits& limits);
std::optional<double> nanosecondsOfClusters(const ConvCall& call, const DeviceLimits& limits);

}  // namespace warpglass::operations::conv_rungs
