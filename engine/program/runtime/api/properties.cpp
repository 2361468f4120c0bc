#include "program/runtime/api/properties.h"

#include <cuda_runtime_api.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <string_view>

#include "estimate/rates.h"
#include "program/runtime/kernels.h"

namespace warpglass::runtime {
namespace {

/// What programs work out a card's peak bandwidth from, as published.
struct MemoryBus {
  std::string_view card;
  int bits, megahertz;
};
constexpr MemoryBus kMemoryBuses[] = {{"h100", 5120, 2619},    {"h200", 6016, 3201},   {"b200", 7680, 3996},
                                      {"a100", 5120, 1593},    {"t4", 256, 5001},      {"rtx3090", 384, 9751},
                                      {"rtx4090", 384, 10501}, {"rtx5090", 512, 14001}};

/// Hands each figure to `put`, with the property that holds it and the attribute that asks for it.
template <class Put>
void putFigures(cudaDeviceProp& device, const Card& card, const Put& put) {
  const DeviceLimits& limits = card.limits;
  const estimate::Rates& rates = estimate::ratesOf(card);
  const MemoryBus* const known = std::ranges::find(kMemoryBuses, card.id, &MemoryBus::card);
  const MemoryBus bus = known != std::end(kMemoryBuses) ? *known : MemoryBus{};
  put(device.major, cudaDevAttrComputeCapabilityMajor, limits.computeCapability / 10);
  put(device.minor, cudaDevAttrComputeCapabilityMinor, limits.computeCapability % 10);
  put(device.multiProcessorCount, cudaDevAttrMultiProcessorCount, limits.multiprocessors);
  put(device.warpSize, cudaDevAttrWarpSize, kWarpSize);
  put(device.maxThreadsPerBlock, cudaDevAttrMaxThreadsPerBlock, limits.threadsPerBlock);
  for (int axis = 0; axis < 3; ++axis) {
    put(device.maxThreadsDim[axis], cudaDevAttrMaxBlockDimX + axis, limits.block[axis]);
    put(device.maxGridSize[axis], cudaDevAttrMaxGridDimX + axis, limits.grid[axis]);
  }
  put(device.maxThreadsPerMultiProcessor, cudaDevAttrMaxThreadsPerMultiProcessor, limits.threadsPerMultiprocessor);
  put(device.maxBlocksPerMultiProcessor, cudaDevAttrMaxBlocksPerMultiprocessor, limits.blocksPerMultiprocessor);
  put(device.regsPerBlock, cudaDevAttrMaxRegistersPerBlock, limits.registersPerMultiprocessor);
  put(device.regsPerMultiprocessor, cudaDevAttrMaxRegistersPerMultiprocessor, limits.registersPerMultiprocessor);
  put(device.sharedMemPerBlock, cudaDevAttrMaxSharedMemoryPerBlock, kSharedBytesWithoutOptIn);
  put(device.sharedMemPerBlockOptin, cudaDevAttrMaxSharedMemoryPerBlockOptin, limits.sharedBytesPerBlock);
  put(device.sharedMemPerMultiprocessor, cudaDevAttrMaxSharedMemoryPerMultiprocessor,
      limits.sharedBytesPerMultiprocessor);
  put(device.reservedSharedMemPerBlock, cudaDevAttrReservedSharedMemoryPerBlock, limits.reservedSharedBytes);
  put(device.totalConstMem, cudaDevAttrTotalConstantMemory, limits.constantBytes);
  put(device.l2CacheSize, cudaDevAttrL2CacheSize, limits.l2Bytes);
  put(device.persistingL2CacheMaxSize, cudaDevAttrMaxPersistingL2CacheSize, limits.l2Bytes / 8 * 5);
  put(device.accessPolicyMaxWindowSize, cudaDevAttrMaxAccessPolicyWindowSize, 128 << 20);
  put(device.memPitch, cudaDevAttrMaxPitch, std::numeric_limits<int>::max());
  put(device.memoryBusWidth, cudaDevAttrGlobalMemoryBusWidth, bus.bits);
  put(device.asyncEngineCount, cudaDevAttrAsyncEngineCount, 3);
  put(device.textureAlignment, cudaDevAttrTextureAlignment, limits.pitchAlignmentBytes);
  put(device.surfaceAlignment, cudaDevAttrSurfaceAlignment, limits.pitchAlignmentBytes);
  put(device.texturePitchAlignment, cudaDevAttrTexturePitchAlignment, 32);

  const auto putEach = [&](int* properties, int firstAttribute, std::initializer_list<int> values) {
    for (const int value : values) put(*properties++, firstAttribute++, value);
  };
  putEach(&device.maxTexture1D, cudaDevAttrMaxTexture1DWidth, {131072});
  putEach(device.maxTexture2D, cudaDevAttrMaxTexture2DWidth, {131072, 65536});
  putEach(device.maxTexture3D, cudaDevAttrMaxTexture3DWidth, {16384, 16384, 16384});
  putEach(device.maxTexture3DAlt, cudaDevAttrMaxTexture3DWidthAlt, {8192, 8192, 32768});
  putEach(&device.maxTexture1DMipmap, cudaDevAttrMaxTexture1DMipmappedWidth, {32768});
  putEach(device.maxTexture2DMipmap, cudaDevAttrMaxTexture2DMipmappedWidth, {32768, 32768});
  putEach(device.maxTexture2DLinear, cudaDevAttrMaxTexture2DLinearWidth, {131072, 65000, 2097120});
  putEach(device.maxTexture2DGather, cudaDevAttrMaxTexture2DGatherWidth, {32768, 32768});
  putEach(device.maxTexture1DLayered, cudaDevAttrMaxTexture1DLayeredWidth, {32768, 2048});
  putEach(device.maxTexture2DLayered, cudaDevAttrMaxTexture2DLayeredWidth, {32768, 32768, 2048});
  putEach(&device.maxTextureCubemap, cudaDevAttrMaxTextureCubemapWidth, {32768});
  putEach(device.maxTextureCubemapLayered, cudaDevAttrMaxTextureCubemapLayeredWidth, {32768, 2046});
  putEach(&device.maxSurface1D, cudaDevAttrMaxSurface1DWidth, {32768});
  putEach(device.maxSurface2D, cudaDevAttrMaxSurface2DWidth, {131072, 65536});
  putEach(device.maxSurface3D, cudaDevAttrMaxSurface3DWidth, {16384, 16384, 16384});
  putEach(device.maxSurface1DLayered, cudaDevAttrMaxSurface1DLayeredWidth, {32768, 2048});
  putEach(device.maxSurface2DLayered, cudaDevAttrMaxSurface2DLayeredWidth, {32768, 32768, 2048});
  putEach(&device.maxSurfaceCubemap, cudaDevAttrMaxSurfaceCubemapWidth, {32768});
  putEach(device.maxSurfaceCubemapLayered, cudaDevAttrMaxSurfaceCubemapLayeredWidth, {32768, 2046});

  put(device.canMapHostMemory, cudaDevAttrCanMapHostMemory, 1);
  put(device.concurrentKernels, cudaDevAttrConcurrentKernels, 1);
  put(device.unifiedAddressing, cudaDevAttrUnifiedAddressing, 1);
  put(device.streamPrioritiesSupported, cudaDevAttrStreamPrioritiesSupported, 1);
  put(device.globalL1CacheSupported, cudaDevAttrGlobalL1CacheSupported, 1);
  put(device.localL1CacheSupported, cudaDevAttrLocalL1CacheSupported, 1);
  put(device.managedMemory, cudaDevAttrManagedMemory, 1);
  put(device.concurrentManagedAccess, cudaDevAttrConcurrentManagedAccess, 1);
  put(device.computePreemptionSupported, cudaDevAttrComputePreemptionSupported, 1);
  put(device.canUseHostPointerForRegisteredMem, cudaDevAttrCanUseHostPointerForRegisteredMem, 1);
  put(device.hostRegisterSupported, cudaDevAttrHostRegisterSupported, 1);
  put(device.cooperativeLaunch, cudaDevAttrCooperativeLaunch, 1);
  put(device.memoryPoolsSupported, cudaDevAttrMemoryPoolsSupported, 1);

#if CUDART_VERSION >= 13000
  // These are now attributes alone.
  struct {
    int clockRate, memoryClockRate, deviceOverlap, maxTexture1DLinear, singleToDoublePrecisionPerfRatio;
  } older{};
#else
  cudaDeviceProp& older = device;
#endif
  put(older.clockRate, cudaDevAttrClockRate, 1000 * std::llround(1000 * rates.clockGhz));
  put(older.memoryClockRate, cudaDevAttrMemoryClockRate, 1000 * bus.megahertz);
  put(older.deviceOverlap, cudaDevAttrGpuOverlap, 1);
  put(older.maxTexture1DLinear, cudaDevAttrMaxTexture1DLinearWidth, 1 << 28);
  put(older.singleToDoublePrecisionPerfRatio, cudaDevAttrSingleToDoublePrecisionPerfRatio,
      std::llround(std::exp2(std::round(std::log2(rates.f64 / rates.f32)))));
}

}  // namespace

cudaDeviceProp propertiesOf(const Card& card, std::int64_t memoryBytes) {
  cudaDeviceProp device{};
  std::ranges::copy("Warpglass simulator (" + card.name + " model)", device.name);
  device.totalGlobalMem = memoryBytes;
  putFigures(device, card, []<class T>(T& property, int, std::int64_t value) { property = static_cast<T>(value); });
  return device;
}

int attributeOf(const Card& card, cudaDeviceAttr attribute) {
  cudaDeviceProp unused{};
  int found = 0;
  putFigures(unused, card, [&](const auto&, int candidate, std::int64_t value) {
    if (candidate == attribute) found = static_cast<int>(value);
  });
  return found;
}

}  // namespace warpglass::runtime
