// The launches of conv's rungs, and what they share.
#pragma once

#include <optional>

#include "operations/conv.h"
#include "operations/ladders.h"

namespace warpglass::operations::conv_rungs {

void direct(Planning& planning);
void tiled(Planning& planning);
void implicitGemm(Planning& planning);
void strips(Planning& planning);
void patches(Planning& planning);
void wgmma(Planning& planning);
void halo(Planning& planning);
void clusters(Planning& planning);
void tuned(Planning& planning);

constexpr int kChannelsPerChunk = 8;  ///< Of a 16-bit type.

std::int64_t pixelsOf(const ConvCall& call);
Argument shapeOf(const ConvCall& call);
/// Adds the last two arguments of every rung, and launches it.
void launchRung(Planning& planning, const ConvCall& call, Kernel kernel);

// Bringing operands into the form that tensor cores want.

/// Each of `count` matrices becomes its transpose, with rows of `outPitch` elements.
void transposeEach(Planning& planning, const Rows& in, std::int64_t count, Pointer out, std::int64_t outPitch);
/// The tensor, or a copy of it, with its channels last and padded to whole chunks.
Pointer channelsLast(Planning& planning, ConvLayout layout, const std::string& name);
/// The call with x and the filter in that form.
ConvCall withChannelsLast(Planning& planning, ConvCall call);
std::optional<Refusal> againstImplicitGemm(const ConvCall& call);

/// For a dense channels-last tensor. The swizzle is as wide as the box.
TensorMap denseMapOf(Pointer start, std::vector<std::int64_t> sizes, std::vector<std::int64_t> box);
bool suitsHalo(const ConvCall& call, const DeviceLimits& limits);
void fittedWgmma(Planning& planning);  ///< With the best tile for the layer.

}  // namespace warpglass::operations::conv_rungs
