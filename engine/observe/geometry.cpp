#include "observe/geometry.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace warpglass {

ThreadNumber numberOf(const ThreadId& thread, const LaunchShape& shape) {
  return shape.grid.indexOf(thread.block) * roundUp(shape.block.volume(), kWarpSize) +
         shape.block.indexOf(thread.thread);
}

ThreadId threadOf(ThreadNumber number, const LaunchShape& shape) {
  const std::int64_t perBlock = roundUp(shape.block.volume(), kWarpSize);
  return {shape.grid.position(number / perBlock), shape.block.position(number % perBlock)};
}

bool hasThread(const LaunchShape& shape, const ThreadId& thread) {
  return std::ranges::all_of(std::array{0, 1, 2}, [&](int axis) {
    return thread.block[axis] >= 0 && thread.block[axis] < shape.grid[axis] && thread.thread[axis] >= 0 &&
           thread.thread[axis] < shape.block[axis];
  });
}

MapLayout::Point MapLayout::pointOf(const Sheet::Cell& cell) const {
  return {cell.slice / panelsAcross * (rows + gap) + topMargin + cell.row,
          cell.slice % panelsAcross * (columns + gap) + cell.column};
}

std::optional<Sheet::Cell> MapLayout::cellAt(const Point& point) const {
  if (point.row < 0 || point.column < 0 || point.column >= width()) return std::nullopt;
  const std::int64_t down = rows + gap, across = columns + gap;
  const Sheet::Cell cell{point.row / down * panelsAcross + point.column / across, point.row % down - topMargin,
                         point.column % across};
  if (cell.slice >= panels || cell.row + topMargin >= rows || cell.column >= columns) return std::nullopt;
  return cell;
}

MapLayout gridLayout(const LaunchShape& shape) {
  const std::int64_t threads = shape.block.volume();
  MapLayout layout{.panels = shape.grid.volume()};
  layout.columns = threads == shape.block.x ? std::min<std::int64_t>(threads, kWarpSize) : shape.block.x;
  layout.rows = divideUp(threads, layout.columns);
  observe::arrangePanels(layout);
  if (layout.panels > shape.grid.x) layout.panelsAcross = shape.grid.x;
  return layout;
}

namespace observe {
namespace {

std::int64_t divideDown(std::int64_t count, std::int64_t each) { return count / each - (count % each < 0 ? 1 : 0); }

/// The one axis along which `to` lies beyond `from`, and how far. The axis is -1 for any other difference.
struct Stride {
  int along = -1;
  std::int64_t length = 0;
};

Stride strideBetween(const std::array<std::int64_t, 3>& from, const std::array<std::int64_t, 3>& to) {
  Stride stride;
  for (int axis = 0; axis < 3; ++axis) {
    if (to[axis] == from[axis]) continue;
    if (to[axis] < from[axis] || stride.along >= 0) return {};
    stride = {axis, to[axis] - from[axis]};
  }
  return stride;
}

}  // namespace

ElementFinder::ElementFinder(const TensorInfo& tensor)
    : tensor_(&tensor), shift_(std::countr_zero(static_cast<std::uint64_t>(sizeOf(tensor.type)))) {
  // A run goes along the axis whose elements are neighbours, and on through the axes before it that add no padding.
  std::int64_t weight = 1;
  bool growing = false;
  for (std::size_t i = tensor.axes.size(); i-- > 0; weight *= tensor.axes[i].size) {
    const Axis& axis = tensor.axes[i];
    if (axis.size == 1) continue;
    if (axis.strideBytes == runLength_ << shift_) {
      if (!growing) runWeight_ = weight;
      runLength_ *= axis.size;
      growing = true;
    } else if (growing) {
      break;
    }
  }
}

std::optional<std::int64_t> ElementFinder::findRun(std::int64_t offset) {
  const std::optional<std::int64_t> index = tensor_->indexAt(offset);
  if (!index) return std::nullopt;
  const std::int64_t before = *index / runWeight_ % runLength_;
  run_.beginBytes = offset - (before << shift_);
  run_.endBytes = run_.beginBytes + (runLength_ << shift_);
  run_.firstIndex = *index - before * runWeight_;
  return index;
}

Sheet::Cell continuedCell(const Sheet& sheet, std::int64_t index) {
  if (sheet.slices > 1 && index >= 0) return sheet.cellOf(index);
  const std::int64_t row = divideDown(index, sheet.columns);
  return {0, row, index - row * sheet.columns};
}

Sheet::Cell strayCell(const TensorInfo& tensor, std::int64_t byteOffset) {
  const Sheet sheet = sheetOf(tensor);
  std::int64_t rest = byteOffset - tensor.originBytes;
  if (tensor.axes.size() < 2) {
    const std::int64_t stride = tensor.axes.empty() ? sizeOf(tensor.type) : tensor.axes[0].strideBytes;
    return continuedCell(sheet, stride < 0 ? divideDown(-rest, -stride) : divideDown(rest, stride));
  }
  std::vector<std::size_t> outermostFirst(tensor.axes.size());
  std::iota(outermostFirst.begin(), outermostFirst.end(), 0);
  std::ranges::stable_sort(outermostFirst, std::greater{}, [&](std::size_t i) { return tensor.axes[i].strideBytes; });
  std::vector<std::int64_t> coordinates(tensor.axes.size());
  for (const std::size_t i : outermostFirst) {
    if (tensor.axes[i].strideBytes <= 0) continue;
    coordinates[i] = divideDown(rest, tensor.axes[i].strideBytes);
    rest -= coordinates[i] * tensor.axes[i].strideBytes;
  }
  Sheet::Cell cell{0, coordinates[coordinates.size() - 2], coordinates.back()};
  for (std::size_t i = 0; i + 2 < coordinates.size(); ++i)
    cell.slice = cell.slice * tensor.axes[i].size + coordinates[i];
  return cell;
}

std::optional<Lattice> Lattice::fit(const LaunchShape& shape, const Sheet& sheet, std::span<const FirstWrite> writes) {
  if (writes.empty()) return std::nullopt;
  const bool linear = shape.threads() == shape.grid.x * shape.block.x;
  for (const bool byIndex : {linear, !linear}) {
    Lattice lattice(shape, sheet, byIndex);
    if (lattice.learn(writes)) return lattice;
  }
  return std::nullopt;
}

bool Lattice::learn(std::span<const FirstWrite> writes) {
  const FirstWrite& first = writes.front();
  const Position start = positionOf(sheet_.cellOf(first.index));
  const auto strideToNext = [&](Dim3 ThreadId::* level, int axis) -> std::optional<Stride> {
    ThreadId next = first.thread;
    ++(next.*level)[axis];
    const auto found = std::ranges::find(writes, next, &FirstWrite::thread);
    if (found == writes.end()) return std::nullopt;
    return strideBetween(start, positionOf(sheet_.cellOf(found->index)));
  };

  std::array<bool, 3> taken{};
  std::vector<int> unseen;
  bool threadsLineUp = shape_.block.volume() == 1;
  for (int axis = 0; axis < 3; ++axis) {
    const auto thread = strideToNext(&ThreadId::thread, axis), block = strideToNext(&ThreadId::block, axis);
    if (!thread && !block) {
      unseen.push_back(axis);
      continue;
    }
    Spacing& spacing = spacings_[axis];
    spacing = {thread ? thread->along : block->along, thread ? thread->length : 1};
    spacing.block = block ? block->length : spacing.thread * shape_.block[axis];
    if (spacing.along < 0 || taken[spacing.along] || spacing.block < spacing.thread * shape_.block[axis]) return false;
    taken[spacing.along] = true;
    threadsLineUp = threadsLineUp || thread;
  }
  // Only the first threads along these axes wrote, so the tensor is one element thick there.
  for (const int axis : unseen) {
    if (byIndex_ && shape_.block[axis] * shape_.grid[axis] > 1) return false;
    const auto free = static_cast<int>(std::ranges::find(taken, false) - taken.begin());
    spacings_[axis] = {free, 1, shape_.block[axis]};
    taken[free] = true;
  }

  const Position offset = positionOf(first.thread);
  for (int axis = 0; axis < 3; ++axis) origin_[axis] = start[axis] - offset[axis];
  return threadsLineUp && std::ranges::all_of(writes, [&](const FirstWrite& write) {
           return positionOf(write.thread) == positionOf(sheet_.cellOf(write.index));
         });
}

Lattice::Position Lattice::positionOf(const Sheet::Cell& cell) const {
  if (byIndex_) return {(cell.slice * sheet_.rows + cell.row) * sheet_.columns + cell.column, 0, 0};
  return {cell.column, cell.row, cell.slice};
}

Lattice::Position Lattice::positionOf(const ThreadId& thread) const {
  Position position = origin_;
  for (int axis = 0; axis < 3; ++axis) {
    const Spacing& spacing = spacings_[axis];
    position[spacing.along] += thread.block[axis] * spacing.block + thread.thread[axis] * spacing.thread;
  }
  return position;
}

std::optional<ThreadId> Lattice::locate(const Sheet::Cell& cell) const {
  if (byIndex_ && (cell.column >= sheet_.columns || (sheet_.slices > 1 && cell.row >= sheet_.rows)))
    return std::nullopt;
  const Position position = positionOf(cell);
  ThreadId id;
  for (int axis = 0; axis < 3; ++axis) {
    const Spacing& spacing = spacings_[axis];
    const std::int64_t distance = position[spacing.along] - origin_[spacing.along];
    id.block[axis] = distance / spacing.block;
    id.thread[axis] = distance % spacing.block / spacing.thread;
    if (distance < 0 || id.block[axis] >= shape_.grid[axis]) return std::nullopt;
  }
  return id;
}

std::optional<Dim3> Lattice::blockAt(const Sheet::Cell& cell) const {
  const std::optional<ThreadId> id = locate(cell);
  return id ? std::optional(id->block) : std::nullopt;
}

std::optional<ThreadId> Lattice::threadAt(const Sheet::Cell& cell) const {
  const std::optional<ThreadId> id = locate(cell);
  for (int axis = 0; id && axis < 3; ++axis) {
    if (id->thread[axis] >= shape_.block[axis]) return std::nullopt;
  }
  return id;
}

Sheet::Cell Lattice::lastCell() const {
  const Position last = positionOf(
      ThreadId{shape_.grid.position(shape_.grid.volume() - 1), shape_.block.position(shape_.block.volume() - 1)});
  return byIndex_ ? continuedCell(sheet_, last[0]) : Sheet::Cell{last[2], last[1], last[0]};
}

std::pair<std::int64_t, std::int64_t> Lattice::blockExtent() const {
  Position extent{};
  for (const Spacing& spacing : spacings_) extent[spacing.along] = spacing.block;
  if (!byIndex_) return {extent[1], extent[0]};
  return {extent[0] % sheet_.columns == 0 ? extent[0] / sheet_.columns : 0,
          sheet_.columns % extent[0] == 0 ? extent[0] : 0};
}

void arrangePanels(MapLayout& layout) {
  constexpr double kAspect = 1.5;
  const bool many = layout.panels > 16;  // Their cells are drawn smaller, so a title needs more of them.
  const auto title = std::max<std::int64_t>({1, layout.rows / (many ? 3 : 5), layout.columns / (many ? 6 : 12)});
  layout.topMargin += title;
  layout.rows += title;
  layout.gap = std::max<std::int64_t>(1, std::min(layout.rows, layout.columns) / 12);
  const double ideal =
      std::sqrt(kAspect * static_cast<double>(layout.panels) * static_cast<double>(layout.rows + layout.gap) /
                static_cast<double>(layout.columns + layout.gap));
  const std::int64_t across = std::clamp<std::int64_t>(std::llround(ideal), 1, layout.panels);
  layout.panelsAcross = divideUp(layout.panels, divideUp(layout.panels, across));
}

}  // namespace observe
}  // namespace warpglass
