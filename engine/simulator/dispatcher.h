// Runs one grid.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "simulator/report.h"

namespace warpglass::sim {

/// A launch that a kernel made. It runs once that kernel's own grid has ended.
struct ChildLaunch {
  std::size_t kernel = 0;  ///< Into Program::kernels.
  LaunchShape shape;
  std::int64_t position = 0;  ///< Of the block that made it.
  std::vector<std::byte> parameters;
  bool atTail = false;  ///< It waits for all the others of its parent.
};

/// Throws Refusal for a shape that the device would not take.
void validateShape(const Entry& entry, const Kernel& kernel, const LaunchShape& shape, const DeviceLimits& limits);

/// Appends the grid's launches to `children`, in the order in which they are to run. All blocks of a cooperative launch
/// run, and only `watchedBlocks` are observed, unless that is empty.
Outcome dispatch(const Launch& launch, std::span<const std::int64_t> watchedBlocks, std::vector<ChildLaunch>& children);

}  // namespace warpglass::sim
