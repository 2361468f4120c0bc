// The limits that a launch breaks, each with a launch that keeps them.
#include <algorithm>

#include "core/arithmetic.h"
#include "operations/launch_notes.h"
#include "operations/planner.h"

namespace warpglass {
namespace {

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

Dim3 blockWithin(Dim3 block, std::int64_t threads, const DeviceLimits& limits) {
  for (int axis = 0; axis < 3; ++axis) block[axis] = std::min(block[axis], limits.block[axis]);
  while (block.volume() > threads) {
    const int longest = block.z >= std::max(block.x, block.y) ? 2 : block.y >= block.x ? 1 : 0;
    const std::int64_t others = block.volume() / block[longest];
    block[longest] = std::max(block[longest] / 2, threads / others);
  }
  return block;
}

std::vector<LaunchNote> brokenLimits(const LaunchShape& shape, const KernelResources& resources,
                                     const DeviceLimits& limits) {
  std::vector<LaunchNote> notes;
  for (const auto& note : {brokenBlockLimit(shape, resources, limits), brokenGridLimit(shape, limits),
                           brokenSharedLimit(shape, resources, limits)}) {
    if (note) notes.push_back(*note);
  }
  return notes;
}

}  // namespace warpglass
