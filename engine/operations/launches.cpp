// A kernel's launch: its default shape, and what is wrong with the one that the user chose.
#include <algorithm>
#include <cctype>

#include "core/arithmetic.h"
#include "operations/planner.h"
#include "operations/planning.h"

namespace warpglass {
namespace {

constexpr std::array<std::string_view, 3> kAxisNames{"x", "y", "z"};

/// Halves the longest side until the block fits.
Dim3 blockWithin(Dim3 block, std::int64_t threads, const DeviceLimits& limits) {
  for (int axis = 0; axis < 3; ++axis) block[axis] = std::min(block[axis], limits.block[axis]);
  while (block.volume() > threads) {
    const int longest = block.z >= std::max(block.x, block.y) ? 2 : block.y >= block.x ? 1 : 0;
    const std::int64_t others = block.volume() / block[longest];
    block[longest] = std::max(block[longest] / 2, threads / others);
  }
  return block;
}

/// The fix keeps at least as many threads along each axis.
LaunchNote blockNote(Text message, const LaunchShape& shape, std::int64_t threads, const DeviceLimits& limits) {
  LaunchShape fix = shape;
  fix.block = blockWithin(shape.block, threads, limits);
  for (int axis = 0; axis < 3; ++axis) {
    const std::int64_t reach = saturatingProduct({shape.grid[axis], shape.block[axis]});
    fix.grid[axis] = std::min(divideUp(reach, fix.block[axis]), limits.grid[axis]);
  }
  return {true, Culprit::Block, std::move(message), say("Use a block of %1", formatExtent(fix.block)), fix};
}

std::optional<LaunchNote> brokenBlockLimit(const LaunchShape& shape, const KernelResources& resources,
                                           const DeviceLimits& limits) {
  const std::int64_t threads = shape.block.volume();
  const auto note = [&](Text message, std::int64_t most) { return blockNote(std::move(message), shape, most, limits); };
  if (threads > limits.threadsPerBlock) {
    return note(say("A block of %1 threads is too large: a block can have %2 in all.", formatExtent(shape.block),
                    grouped(limits.threadsPerBlock)),
                limits.threadsPerBlock);
  }
  for (int axis = 0; axis < 3; ++axis) {
    if (shape.block[axis] <= limits.block[axis]) continue;
    return note(say("The block has %1 threads along %2, and the limit there is %3.", shape.block[axis],
                    kAxisNames[axis], grouped(limits.block[axis])),
                limits.threadsPerBlock);
  }
  if (resources.registers == 0) return std::nullopt;
  // Registers are handed out eight a thread at a time, from each of a multiprocessor's four quarters.
  const std::int64_t warpRegisters = roundUp(resources.registers, 8) * kWarpSize;
  const std::int64_t most = limits.registersPerMultiprocessor / 4 / warpRegisters * 4 * kWarpSize;
  if (threads <= most) return std::nullopt;
  return note(say("Each thread needs %1 registers, so a block can have %2 threads, not %3.", resources.registers, most,
                  threads),
              most);
}

std::optional<LaunchNote> brokenGridLimit(const LaunchShape& shape, const DeviceLimits& limits) {
  LaunchShape fix = shape;
  for (int axis = 0; axis < 3; ++axis) fix.grid[axis] = std::min(shape.grid[axis], limits.grid[axis]);
  for (int axis = 0; axis < 3; ++axis) {
    if (shape.grid[axis] == fix.grid[axis]) continue;
    return LaunchNote{true, Culprit::Grid,
                      say("The grid has %1 blocks along %2, and the limit there is %3.", shape.grid[axis],
                          kAxisNames[axis], grouped(limits.grid[axis])),
                      say("Use a grid of %1", formatExtent(fix.grid)), fix};
  }
  return std::nullopt;
}

std::optional<LaunchNote> brokenSharedLimit(const LaunchShape& shape, const KernelResources& resources,
                                            const DeviceLimits& limits) {
  LaunchShape fix = shape;
  fix.sharedBytes = std::max<std::int64_t>(limits.sharedBytesPerBlock - resources.staticSharedBytes, 0);
  if (shape.sharedBytes <= fix.sharedBytes) return std::nullopt;
  return LaunchNote{true, Culprit::Shared,
                    say("The launch asks for %1 bytes of dynamic shared memory, and a block has room for %2.",
                        shape.sharedBytes, grouped(fix.sharedBytes)),
                    say("Use %1 bytes", fix.sharedBytes), fix};
}

}  // namespace

std::vector<LaunchNote> brokenLimits(const LaunchShape& shape, const KernelResources& resources,
                                     const DeviceLimits& limits) {
  std::vector<LaunchNote> notes;
  for (const auto& note : {brokenBlockLimit(shape, resources, limits), brokenGridLimit(shape, limits),
                           brokenSharedLimit(shape, resources, limits)}) {
    if (note) notes.push_back(*note);
  }
  return notes;
}

namespace operations {
namespace {

std::int64_t perBlock(const Kernel& kernel, const Dim3& block, int axis) {
  const std::int64_t fixed = kernel.reaches[axis].perBlock;
  return fixed != 0 ? fixed : std::min(block[axis], kSaturated);
}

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

/// A rough guess, which only decides whether the launch is kept where Stop can kill it.
bool mayTakeSeconds(const Plan& plan, const Kernel& kernel, const LaunchShape& shape) {
  constexpr double kResidentThreads = 2e5, kSecondsPerStep = 30e-9, kSecondsPerBlock = 1e-9;
  double threads = std::min(static_cast<double>(shape.threads()), kResidentThreads);
  if (!kernel.reaches.empty() && kernel.whyBlockIsFixed.empty()) {
    double useful = 1;
    for (const Reach& reach : kernel.reaches) useful *= static_cast<double>(reach.needed);
    threads = std::min(threads, useful);
  }
  const double steps = std::max(plan.work.flops, plan.work.bytes / 4) / threads;
  return steps * kSecondsPerStep + static_cast<double>(shape.grid.volume()) * kSecondsPerBlock > 0.2;
}

std::string entryOf(const Kernel& kernel) {
  if (!kernel.entry.empty()) return kernel.entry;
  std::string name = kernel.file.substr(kernel.file.find('/') + 1);
  for (std::size_t dash = name.find('-'); dash != std::string::npos; dash = name.find('-')) {
    name.replace(dash, 2, 1, static_cast<char>(std::toupper(name[dash + 1])));
  }
  return name;
}

}  // namespace

LaunchShape Planning::launch(const Kernel& kernel) {
  const Experiment& experiment = plan.experiment;
  const Dim3 block = experiment.block.value_or(kernel.block);
  // The user's own text may have another tile, or none.
  if (experiment.is<BuiltIn>()) plan.whyBlockIsFixed = kernel.whyBlockIsFixed;
  if (!plan.whyBlockIsFixed.empty() && block != kernel.block) {
    throw Refusal(say("%1 needs a block of %2, not %3. %4", experiment.implementation, formatExtent(kernel.block),
                      formatExtent(block), kernel.whyBlockIsFixed),
                  Culprit::Block);
  }
  const LaunchShape shape{experiment.grid.value_or(coveringGrid(kernel, block, plan.device.limits)), block,
                          experiment.sharedBytes.value_or(kernel.sharedBytes)};
  if (shape.sharedBytes < kernel.sharedBytes && experiment.is<BuiltIn>()) {
    throw Refusal(say("%1 needs %2 bytes of dynamic shared memory, not %3.", experiment.implementation,
                      kernel.sharedBytes, shape.sharedBytes),
                  Culprit::Shared);
  }
  plan.mainStep = plan.steps.size();
  plan.coverage = coverageOf(kernel, block);
  plan.launchNotes = notesOn(plan, kernel, shape);
  plan.slow = mayTakeSeconds(plan, kernel, shape);
  addKernelStep(kernel, shape);
  return shape;
}

LaunchShape Planning::launchHelper(const Kernel& kernel) {
  const LaunchShape shape{coveringGrid(kernel, kernel.block, plan.device.limits), kernel.block, kernel.sharedBytes};
  addKernelStep(kernel, shape);
  return shape;
}

void Planning::addKernelStep(const Kernel& kernel, const LaunchShape& shape) {
  KernelSource source{kernel.file + ".cu", std::string(kernelText(kernel.file)), entryOf(kernel), kernel.defines};
  source.defines.try_emplace("T", macroFor(type()));
  if (source.text.find("SUM") != std::string::npos) source.defines.try_emplace("SUM", macroFor(sumType(type())));
  addStep({KernelStep{.source = std::move(source),
                      .shape = shape,
                      .arguments = kernel.arguments,
                      .symbols = kernel.symbols,
                      .needsHopper = kernel.needsHopper},
           kernel.stream});
}

}  // namespace operations
}  // namespace warpglass
