// conv's rungs for f32, which get no help from tensor cores: their tiles, and how `tuned` chooses between them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <variant>

#include "core/arithmetic.h"
#include "operations/conv_ladder.h"

namespace warpglass::operations::conv_rungs {

void gathered(Planning& planning);
void sliding(Planning& planning);
void winograd(Planning& planning);
/// Plans the quickest of the three. Returns false, with nothing planned, if none suits the call and the device.
bool tunedInF32(Planning& planning);

/// Of conv/gathered.
struct ProductTile {
  std::int64_t filters = 0, pixels = 0, threadFilters = 0, threadPixels = 0, warpsDeep = 0, steps = 0, stages = 0;
  std::int64_t blocksPerMultiprocessor = 0;

  std::int64_t terms() const { return warpsDeep * steps; }
  std::int64_t threads() const { return filters / threadFilters * (pixels / threadPixels) * warpsDeep; }
  std::int64_t sharedBytes() const {
    return 4 * std::max(stages * terms() * (filters + 4 + pixels), warpsDeep * filters * pixels);
  }
  std::int64_t countIn(const ConvCall& call) const {
    return call.groups * divideUp(call.k / call.groups, filters) * divideUp(pixelsOf(call), pixels);
  }
};

struct Gathered {
  ProductTile tile;
  std::int64_t slices = 1;
};

struct Sliding {
  static constexpr std::int64_t kThreads = 128;
  std::int64_t run = 1, filters = 1, slices = 1;

  std::int64_t blocksIn(const ConvCall& call) const;  ///< For each slice.
  std::int64_t blocksPerMultiprocessor() const { return run * filters > 96 ? 2 : run * filters > 32 ? 4 : 5; }
};

struct Winograd {
  std::int64_t points = 0;
  ProductTile tile;
};

using F32Method = std::variant<Gathered, Sliding, Winograd>;

std::optional<Refusal> againstGathered(const ConvCall& call);
std::optional<Refusal> againstSliding(const ConvCall& call, std::int64_t run);
std::optional<Refusal> againstWinograd(const ConvCall& call, std::int64_t points);

inline std::int64_t termsOf(const ConvCall& call) { return std::int64_t{call.c} / call.groups * call.r * call.s; }
inline std::int64_t outputsOf(const ConvCall& call) { return pixelsOf(call) * call.k; }
/// The rows of x under `run` rows of y.
inline std::int64_t rowsUnder(const ConvCall& call, std::int64_t run) {
  return (run - 1) * call.strideH + std::int64_t{call.r - 1} * call.dilationH + 1;
}
inline bool hasPlanesOfQuads(const ConvCall& call) { return std::int64_t{call.p} * call.q % 4 == 0; }
/// Whether conv/gathered can copy four pixels of x at once.
bool loadsQuads(const ConvCall& call);
/// Winograd's products, as a 1 × 1 layer with a group for each point and a pixel for each tile.
ConvCall atPoints(const ConvCall& call, std::int64_t points);
/// Whether, on inputs that are all of a size, Winograd's method stays well within the tolerance of a plain sum.
bool roundsLikeASum(const ConvCall& call, std::int64_t points);

std::optional<F32Method> quickestMethod(const ConvCall& call, const DeviceInfo& device);

}  // namespace warpglass::operations::conv_rungs
