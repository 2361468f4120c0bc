#include "operations/launch_notes.h"

#include <algorithm>

#include "core/arithmetic.h"
#include "operations/planner.h"

namespace warpglass::operations {
namespace {

std::int64_t perBlock(const Kernel& kernel, const Dim3& block, int axis) {
  const std::int64_t fixed = kernel.reaches[axis].perBlock;
  return fixed != 0 ? fixed : std::min(block[axis], kSaturated);
}

/// A launch within the limits that covers the data, as near to `shape` as can be; none if the data is too tall.
std::optional<LaunchShape> workingLaunch(const Kernel& kernel, LaunchShape shape, const DeviceLimits& limits) {
  if (kernel.whyBlockIsFixed.empty()) {
    shape.block = blockWithin(shape.block, limits.threadsPerBlock, limits);
    while (coveringGrid(kernel, shape.block, limits).y > limits.grid.y && shape.block.y < limits.block.y) {
      shape.block.y = std::min(2 * shape.block.y, limits.block.y);
      shape.block.x = std::clamp<std::int64_t>(limits.threadsPerBlock / shape.block.y, 1, shape.block.x);
    }
  }
  shape.grid = coveringGrid(kernel, shape.block, limits);
  return brokenLimits({shape.grid, shape.block}, {}, limits).empty() ? std::optional(shape) : std::nullopt;
}

void offerFix(LaunchNote& note, const Kernel& kernel, const LaunchShape& shape, const DeviceLimits& limits) {
  const std::optional<LaunchShape> fix = workingLaunch(kernel, shape, limits);
  note.fix = fix.value_or(shape);
  note.fixLabel = !fix                        ? Text{}
                  : fix->block == shape.block ? say("Use a grid of %1", formatExtent(fix->grid))
                                              : say("Use a block of %1", formatExtent(fix->block));
}

Text shortfall(const Plan& plan, int axis, std::int64_t blocks) {
  const Coverage::Extent& extent = plan.coverage->axes[axis];
  const Text reach = verbatim(std::to_string(blocks) + " × " + std::to_string(extent.perBlock) + " = " +
                              grouped(blocks * extent.perBlock).english());
  const Text needed = grouped(extent.needed);
  const std::string_view along = kAxisNames[axis];
  const auto rank = std::ssize(plan.tensors[plan.tensorIndex(plan.output)].axes);
  if (rank > 1 && extent.outputAxis == rank - 1) {
    return say("Along %1 the grid reaches %2, but %3 has %4 columns.", along, reach, plan.output, needed);
  }
  if (rank > 1 && extent.outputAxis == rank - 2) {
    return say("Along %1 the grid reaches %2, but %3 has %4 rows.", along, reach, plan.output, needed);
  }
  if (extent.outputAxis) {
    return say("Along %1 the grid reaches %2, but %3 has %4 elements.", along, reach, plan.output, needed);
  }
  return say("Along %1 the grid reaches %2, but the data needs %3.", along, reach, needed);
}

std::vector<LaunchNote> missedData(const Plan& plan, const LaunchShape& shape) {
  std::vector<LaunchNote> notes;
  for (int axis = 0; plan.coverage && axis < std::ssize(plan.coverage->axes); ++axis) {
    const Coverage::Extent& extent = plan.coverage->axes[axis];
    if (shape.grid[axis] >= divideUp(extent.needed, extent.perBlock)) continue;
    notes.push_back({false, Culprit::Grid, shortfall(plan, axis, shape.grid[axis])});
  }
  return notes;
}

/// Threads along an axis that the kernel never looks at do the same work again, and race where it is done in place.
std::optional<LaunchNote> repeatedWork(const Kernel& kernel, const LaunchShape& shape, const DeviceLimits& limits) {
  if (kernel.reaches.empty()) return std::nullopt;
  LaunchShape fix = shape;
  std::optional<int> unused;
  for (int axis = 2; axis >= std::ssize(kernel.reaches); --axis) {
    if (kernel.whyBlockIsFixed.empty()) fix.block[axis] = 1;
    if (shape.grid[axis] != 1 || shape.block[axis] != fix.block[axis]) unused = axis;
  }
  if (!unused) return std::nullopt;
  fix.grid = coveringGrid(kernel, fix.block, limits);
  return LaunchNote{
      false, fix.block == shape.block ? Culprit::Grid : Culprit::Block,
      say("This kernel does not use %1, so threads along it repeat each other's work.", kAxisNames[*unused]),
      say("Use %1", formatLaunch(fix)), fix};
}

}  // namespace

Dim3 coveringGrid(const Kernel& kernel, const Dim3& block, const DeviceLimits& limits) {
  Dim3 grid = kernel.grid.value_or(Dim3{});
  for (int axis = 0; axis < std::ssize(kernel.reaches); ++axis) {
    grid[axis] = divideUp(kernel.reaches[axis].needed, perBlock(kernel, block, axis));
    if (kernel.reaches[axis].strides) grid[axis] = std::min(grid[axis], limits.grid[axis]);
  }
  return grid;
}

std::optional<Coverage> coverageOf(const Kernel& kernel, const Dim3& block) {
  if (std::ranges::all_of(kernel.reaches, &Reach::strides)) return std::nullopt;
  Coverage coverage;
  for (int axis = 0; axis < std::ssize(kernel.reaches); ++axis) {
    const Reach& reach = kernel.reaches[axis];
    coverage.axes.push_back({reach.strides ? 1 : reach.needed, perBlock(kernel, block, axis), reach.outputAxis});
  }
  return coverage;
}

std::vector<LaunchNote> notesOn(const Plan& plan, const Kernel& kernel, const LaunchShape& shape) {
  const DeviceLimits& limits = plan.device.limits;
  std::vector<LaunchNote> notes = brokenLimits(shape, {}, limits);
  if (notes.empty()) notes = missedData(plan, shape);
  for (LaunchNote& note : notes) {
    if (note.culprit != Culprit::Shared && !kernel.reaches.empty()) offerFix(note, kernel, shape, limits);
  }
  if (notes.empty() && plan.experiment.is<BuiltIn>()) {
    if (auto note = repeatedWork(kernel, shape, limits)) notes.push_back(std::move(*note));
  }
  return notes;
}

}  // namespace warpglass::operations
