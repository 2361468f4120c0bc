#include "warpglass/tensor.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/arithmetic.h"
#include "warpglass/launch.h"

namespace warpglass {

std::int64_t TensorInfo::elements() const {
  std::int64_t count = 1;
  for (const Axis& axis : axes) count = saturatingProduct({count, axis.size});
  return count;
}

std::vector<std::int64_t> TensorInfo::shape() const {
  std::vector<std::int64_t> sizes(axes.size());
  std::ranges::transform(axes, sizes.begin(), &Axis::size);
  return sizes;
}

std::vector<std::int64_t> TensorInfo::coordinatesOf(std::int64_t index) const {
  std::vector<std::int64_t> coordinates(axes.size());
  for (std::size_t i = axes.size(); i-- > 0; index /= axes[i].size) coordinates[i] = index % axes[i].size;
  return coordinates;
}

std::int64_t TensorInfo::byteOffsetOf(std::int64_t index) const {
  std::int64_t offset = originBytes;
  for (std::size_t i = axes.size(); i-- > 0; index /= axes[i].size)
    offset += index % axes[i].size * axes[i].strideBytes;
  return offset;
}

std::optional<std::int64_t> TensorInfo::indexAt(std::int64_t byteOffset) const {
  struct Digit {
    const Axis* axis;
    std::int64_t weight;
  };
  std::vector<Digit> digits;
  std::int64_t rest = byteOffset - originBytes, weight = 1;
  for (std::size_t i = axes.size(); i-- > 0; weight *= axes[i].size) {
    if (axes[i].size > 1 && axes[i].strideBytes != 0) digits.push_back({&axes[i], weight});
    if (axes[i].strideBytes < 0) rest -= (axes[i].size - 1) * axes[i].strideBytes;
  }
  if (rest < 0) return std::nullopt;
  std::ranges::sort(digits, std::greater{}, [](const Digit& digit) { return std::abs(digit.axis->strideBytes); });

  std::int64_t index = 0;
  for (const auto& [axis, digitWeight] : digits) {
    const std::int64_t steps = rest / std::abs(axis->strideBytes);
    if (steps >= axis->size) return std::nullopt;
    rest %= std::abs(axis->strideBytes);
    index += (axis->strideBytes < 0 ? axis->size - 1 - steps : steps) * digitWeight;
  }
  return rest < sizeOf(type) ? std::optional(index) : std::nullopt;
}

std::string TensorInfo::formatElement(std::int64_t index) const {
  return axes.empty() ? name : fmt::format("{}[{}]", name, fmt::join(coordinatesOf(index), "]["));
}

TensorInfo denseTensor(std::string name, DataType type, Role role, std::vector<Axis> axes) {
  std::int64_t stride = sizeOf(type);
  for (std::size_t i = axes.size(); i-- > 0; stride = saturatingProduct({stride, axes[i].size})) {
    axes[i].strideBytes = stride;
  }
  return {.name = std::move(name), .type = type, .role = role, .axes = std::move(axes), .sizeBytes = stride};
}

std::string formatShape(const std::vector<std::int64_t>& shape) {
  return shape.empty() ? "1" : fmt::format("{}", fmt::join(shape, " × "));
}

std::optional<std::int64_t> Sheet::indexOf(const Cell& cell) const {
  if (cell.slice < 0 || cell.slice >= slices || cell.row < 0 || cell.row >= rows || cell.column < 0 ||
      cell.column >= columns) {
    return std::nullopt;
  }
  const std::int64_t index = (cell.slice * rows + cell.row) * columns + cell.column;
  return index < elements ? std::optional(index) : std::nullopt;
}

Region Sheet::clip(const Region& region) const {
  Region inside{std::clamp<std::int64_t>(region.top, 0, rows), std::clamp<std::int64_t>(region.left, 0, columns)};
  inside.rows = std::clamp(region.top + region.rows, inside.top, rows) - inside.top;
  inside.columns = std::clamp(region.left + region.columns, inside.left, columns) - inside.left;
  if (region.slice) inside.slice = std::clamp<std::int64_t>(*region.slice, 0, slices - 1);
  return inside;
}

Sheet sheetOf(const TensorInfo& tensor) {
  const std::int64_t elements = std::max<std::int64_t>(tensor.elements(), 1);
  if (tensor.axes.size() >= 2) {
    const std::int64_t rows = tensor.axes[tensor.axes.size() - 2].size, columns = tensor.axes.back().size;
    return {elements / (rows * columns), rows, columns, elements};
  }
  // At least a warp across, and then about twice as wide as tall, like the panes.
  const auto side = static_cast<std::uint64_t>(std::sqrt(static_cast<double>(elements)));
  const auto columns = std::min(elements, std::max<std::int64_t>(kWarpSize, std::bit_ceil(side + 1)));
  return {1, divideUp(elements, columns), columns, elements, columns < elements};
}

}  // namespace warpglass
