// The forward convolution on the host's memory, as products of filters and patches.
#pragma once

#include <array>

#include "library/library_steps.h"
#include "library/matrix.h"

namespace warpglass::library {

/// Images, channels, height and width, whatever their order in memory.
struct Tensor4 {
  using Extents = std::array<std::int64_t, 4>;

  DataType type = DataType::F32;
  std::byte* first = nullptr;
  Extents strides{};  ///< In elements.

  static Extents packedStrides(const Extents& sizes, ConvLayout layout);
  /// The channels of one position from `channel` on, as a column.
  Matrix channels(std::int64_t image, std::int64_t channel, std::int64_t row, std::int64_t column) const;
};

/// y = alpha·(x ⋆ filter) + beta·z + bias, and then perhaps a ReLU. A tensor that takes no part has no `first`.
struct ConvTensors {
  Tensor4 x, filter, z, bias, y;
  bool relu = false;
};

/// Takes the sizes, the steps and the factors from the call.
void convolve(const ConvCall& call, const ConvTensors& tensors, Precision precision, const Context& context);

}  // namespace warpglass::library
