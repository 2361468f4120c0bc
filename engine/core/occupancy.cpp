#include "warpglass/occupancy.h"

#include <cuda_occupancy.h>

#include <algorithm>

namespace warpglass {
namespace {

cudaOccDeviceProp propertiesOf(const DeviceLimits& limits) {
  cudaOccDeviceProp properties;
  properties.computeMajor = limits.computeCapability / 10;
  properties.computeMinor = limits.computeCapability % 10;
  properties.maxThreadsPerBlock = limits.threadsPerBlock;
  properties.maxThreadsPerMultiprocessor = limits.threadsPerMultiprocessor;
  properties.regsPerBlock = limits.registersPerMultiprocessor;
  properties.regsPerMultiprocessor = limits.registersPerMultiprocessor;
  properties.warpSize = kWarpSize;
  properties.sharedMemPerBlock = kSharedBytesWithoutOptIn;
  properties.sharedMemPerMultiprocessor = limits.sharedBytesPerMultiprocessor;
  properties.numSms = limits.multiprocessors;
  properties.sharedMemPerBlockOptin = limits.sharedBytesPerBlock;
  properties.reservedSharedMemPerBlock = limits.reservedSharedBytes;
  return properties;
}

cudaOccFuncAttributes attributesOf(const LaunchShape& shape, const KernelResources& resources,
                                   const DeviceLimits& limits) {
  cudaOccFuncAttributes attributes;
  attributes.maxThreadsPerBlock = limits.threadsPerBlock;
  attributes.numRegs = resources.registers;
  attributes.sharedSizeBytes = resources.staticSharedBytes;
  attributes.shmemLimitConfig = FUNC_SHMEM_LIMIT_OPTIN;
  attributes.maxDynamicSharedSizeBytes = shape.sharedBytes;
  attributes.numBlockBarriers = 1;
  return attributes;
}

}  // namespace

Allowances allowancesOf(const LaunchShape& shape, const KernelResources& resources, const DeviceLimits& limits) {
  // The calculator counts in int, so absurd requests are brought down to ones that merely do not fit.
  LaunchShape bounded = shape;
  bounded.sharedBytes = std::clamp<std::int64_t>(shape.sharedBytes, 0, limits.sharedBytesPerBlock + 1);
  const int threads = static_cast<int>(std::min<std::int64_t>(shape.block.volume(), limits.threadsPerBlock + 1));

  const cudaOccDeviceProp properties = propertiesOf(limits);
  const cudaOccFuncAttributes attributes = attributesOf(bounded, resources, limits);
  const cudaOccDeviceState state;
  cudaOccResult result{};
  if (cudaOccMaxActiveBlocksPerMultiprocessor(&result, &properties, &attributes, &state, threads,
                                              bounded.sharedBytes) != CUDA_OCC_SUCCESS) {
    return {};
  }
  return {.blocks = {result.blockLimitWarps, result.blockLimitRegs, result.blockLimitSharedMem,
                     std::min(result.blockLimitBlocks, result.blockLimitBarriers)},
          .registersPerBlock = result.allocatedRegistersPerBlock,
          .sharedBytesPerBlock = static_cast<std::int64_t>(result.allocatedSharedMemPerBlock)};
}

Occupancy occupancyOf(const LaunchShape& shape, const KernelResources& resources, const DeviceLimits& limits) {
  const Allowances allowances = allowancesOf(shape, resources, limits);
  const auto scarcest = std::ranges::min_element(allowances.blocks);
  Occupancy occupancy{.blocksPerMultiprocessor = *scarcest,
                      .limit = static_cast<OccupancyLimit>(scarcest - allowances.blocks.begin())};
  if (*scarcest == 0) return occupancy;
  const std::int64_t residentThreads = *scarcest * roundUp(shape.block.volume(), kWarpSize);
  occupancy.fraction = static_cast<double>(residentThreads) / limits.threadsPerMultiprocessor;
  occupancy.waves = static_cast<double>(shape.grid.volume()) / (*scarcest * limits.multiprocessors);
  return occupancy;
}

}  // namespace warpglass
