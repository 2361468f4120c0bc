#include "warpglass/occupancy.h"

#include <cuda_occupancy.h>

#include <algorithm>

namespace warpglass {
namespace {

constexpr std::int64_t kSharedBytesWithoutOptIn = 48 << 10;
constexpr int kRegistersPerBlock = 65536;

cudaOccDeviceProp propertiesOf(const DeviceLimits& limits) {
  cudaOccDeviceProp properties;
  properties.computeMajor = limits.computeCapability / 10;
  properties.computeMinor = limits.computeCapability % 10;
  properties.maxThreadsPerBlock = limits.threadsPerBlock;
  properties.maxThreadsPerMultiprocessor = limits.threadsPerMultiprocessor;
  properties.regsPerBlock = kRegistersPerBlock;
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

Card card(std::string name, int computeCapability, int multiprocessors, int threads, int blocks,
          std::int64_t sharedKibibytes) {
  const std::int64_t reserved = computeCapability >= 80 ? 1024 : 0;
  return {std::move(name),
          {.computeCapability = computeCapability,
           .multiprocessors = multiprocessors,
           .threadsPerMultiprocessor = threads,
           .blocksPerMultiprocessor = blocks,
           .sharedBytesPerMultiprocessor = sharedKibibytes << 10,
           .sharedBytesPerBlock = (sharedKibibytes << 10) - reserved,
           .reservedSharedBytes = reserved}};
}

}  // namespace

const std::vector<Card>& knownCards() {
  static const std::vector<Card> cards = {
      card("H100 SXM", 90, 132, 2048, 32, 228),  card("B200", 100, 148, 2048, 32, 228),
      card("A100", 80, 108, 2048, 32, 164),      card("T4", 75, 40, 1024, 16, 64),
      card("RTX 3090", 86, 82, 1536, 16, 100),   card("RTX 4090", 89, 128, 1536, 24, 100),
      card("RTX 5090", 120, 170, 1536, 24, 100),
  };
  return cards;
}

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
