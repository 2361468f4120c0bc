// What lies behind a launch's occupancy.
#pragma once

#include <array>
#include <cstdint>

#include "warpglass/device.h"

namespace warpglass {

struct Allowances {
  /// By OccupancyLimit: the blocks that a multiprocessor could hold if only that resource counted.
  std::array<int, 4> blocks{};
  std::int64_t registersPerBlock = 0, sharedBytesPerBlock = 0;  ///< As allocated: rounded up, with what is reserved.
};

/// All zero for a launch or a device that the calculator does not accept.
Allowances allowancesOf(const LaunchShape& shape, const KernelResources& resources, const DeviceLimits& limits);

}  // namespace warpglass
