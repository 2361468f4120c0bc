#include <algorithm>

#include "check/computation.h"
#include "operations/conv.h"

namespace warpglass::operations {
namespace {

/// One row of the matrix of patches: what one tap of the filter meets at successive output positions.
void readPatches(const ConvCall& call, const TensorView& x, std::int64_t product, std::int64_t term,
                 std::int64_t firstPosition, std::span<double> values) {
  const std::int64_t taps = std::int64_t{call.r} * call.s;
  const std::int64_t tap = call.flipFilter ? taps - 1 - term % taps : term % taps;
  const std::int64_t image = product / call.groups;
  const std::int64_t channel = product % call.groups * (call.c / call.groups) + term / taps;
  const std::int64_t top = tap / call.s * call.dilationH - call.padH, left = tap % call.s * call.dilationW - call.padW;
  const std::vector<Axis>& axes = x.info.axes;
  const std::byte* plane = x.bytes + image * axes[0].strideBytes + channel * axes[1].strideBytes;

  // Outside these output columns the tap lies in the padding.
  const std::int64_t firstInside = divideUp(std::max<std::int64_t>(-left, 0), call.strideW);
  const std::int64_t endInside = divideUp(std::max<std::int64_t>(call.w - left, 0), call.strideW);
  std::ranges::fill(values, 0);
  const std::int64_t endPosition = firstPosition + std::ssize(values);
  for (std::int64_t outRow = firstPosition / call.q; outRow * call.q < endPosition; ++outRow) {
    const std::int64_t row = top + outRow * call.strideH, rowStart = outRow * call.q;
    const std::int64_t begin = std::max(firstInside, firstPosition - rowStart);
    const std::int64_t end = std::min({endInside, std::int64_t{call.q}, endPosition - rowStart});
    if (row < 0 || row >= call.h || begin >= end) continue;
    loadValues(call.type, plane + row * axes[2].strideBytes + (left + begin * call.strideW) * axes[3].strideBytes,
               call.strideW * axes[3].strideBytes, values.subspan(rowStart + begin - firstPosition, end - begin));
  }
}

}  // namespace

void computeConvolution(const ConvCall& call, const Inputs& inputs, Multiplying method, Reference& reference,
                        const Context& context) {
  const TensorView x = inputs["x"], filter = inputs["filter"], bias = inputs["bias"];
  // One product for each group of each image: its filters by its patches.
  Products products{.count = std::int64_t{call.n} * call.groups,
                    .rows = call.k / call.groups,
                    .columns = std::int64_t{call.p} * call.q,
                    .terms = filter.info.elements() / call.k,
                    .type = call.type};
  products.left = [&](std::int64_t product, std::int64_t row, std::int64_t firstTerm, std::span<double> values) {
    filter.read((product % call.groups * products.rows + row) * products.terms + firstTerm, values);
  };
  products.right = std::bind_front(readPatches, std::cref(call), x);
  products.finish = [&, old = inputs["y"]](const Piece& piece) {
    piece.scale(call.alpha, call.type);
    piece.add(call.beta, old);
    if (!call.biasRelu) return;
    piece.add(1, std::vector(piece.size(), bias.at(piece.firstIndex / products.columns % call.k)), call.type);
    for (double& value : piece.values) value = value < 0 ? 0 : value;
  };
  computeProducts(products, method, reference, context);
}

}  // namespace warpglass::operations
