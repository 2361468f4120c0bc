// What CUDA 13 removed, and programs written for CUDA 12 still use. Each is made of what replaced it.
#pragma once
#ifdef __cplusplus
#ifndef __CUDACC_RTC__
#include <cuda_runtime.h>
#endif

#if !defined(__CUDACC_RTC__) && CUDART_VERSION >= 13000
struct warpglassDeviceProp : cudaDeviceProp {
  int clockRate, memoryClockRate, computeMode, deviceOverlap, kernelExecTimeoutEnabled, maxTexture1DLinear,
      singleToDoublePrecisionPerfRatio, cooperativeMultiDeviceLaunch;
};

inline cudaError_t cudaGetDeviceProperties(warpglassDeviceProp* properties, int device) {
  const cudaError_t status = cudaGetDeviceProperties(static_cast<cudaDeviceProp*>(properties), device);
  if (status != cudaSuccess) return status;
  cudaDeviceGetAttribute(&properties->clockRate, cudaDevAttrClockRate, device);
  cudaDeviceGetAttribute(&properties->memoryClockRate, cudaDevAttrMemoryClockRate, device);
  cudaDeviceGetAttribute(&properties->computeMode, cudaDevAttrComputeMode, device);
  cudaDeviceGetAttribute(&properties->deviceOverlap, cudaDevAttrGpuOverlap, device);
  cudaDeviceGetAttribute(&properties->kernelExecTimeoutEnabled, cudaDevAttrKernelExecTimeout, device);
  cudaDeviceGetAttribute(&properties->maxTexture1DLinear, cudaDevAttrMaxTexture1DLinearWidth, device);
  cudaDeviceGetAttribute(&properties->singleToDoublePrecisionPerfRatio, cudaDevAttrSingleToDoublePrecisionPerfRatio,
                         device);
  properties->cooperativeMultiDeviceLaunch = 0;
  return status;
}
#define cudaDeviceProp warpglassDeviceProp

inline cudaMemLocation warpglassLocationOf(int device) {
  cudaMemLocation location = cudaMemLocation();
  location.type = device == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice;
  location.id = device == cudaCpuDeviceId ? 0 : device;
  return location;
}

// These are templates so that a program's own replacement, if it has one, is preferred and is no second definition.
#define WARPGLASS_OLD \
  template <int = 0>  \
  inline cudaError_t

WARPGLASS_OLD cudaMemPrefetchAsync(const void* memory, size_t bytes, int device, cudaStream_t stream = 0) {
  return cudaMemPrefetchAsync(memory, bytes, warpglassLocationOf(device), 0, stream);
}
WARPGLASS_OLD cudaMemAdvise(const void* memory, size_t bytes, cudaMemoryAdvise advice, int device) {
  return cudaMemAdvise(memory, bytes, advice, warpglassLocationOf(device));
}
WARPGLASS_OLD cudaMemPrefetchAsync_v2(const void* memory, size_t bytes, cudaMemLocation location, unsigned flags,
                                      cudaStream_t stream = 0) {
  return cudaMemPrefetchAsync(memory, bytes, location, flags, stream);
}
WARPGLASS_OLD cudaMemAdvise_v2(const void* memory, size_t bytes, cudaMemoryAdvise advice, cudaMemLocation location) {
  return cudaMemAdvise(memory, bytes, advice, location);
}

WARPGLASS_OLD cudaThreadSynchronize() { return cudaDeviceSynchronize(); }
WARPGLASS_OLD cudaThreadExit() { return cudaDeviceReset(); }
WARPGLASS_OLD cudaThreadSetLimit(cudaLimit limit, size_t value) { return cudaDeviceSetLimit(limit, value); }
WARPGLASS_OLD cudaThreadGetLimit(size_t* value, cudaLimit limit) { return cudaDeviceGetLimit(value, limit); }
WARPGLASS_OLD cudaThreadSetCacheConfig(cudaFuncCache choice) { return cudaDeviceSetCacheConfig(choice); }
WARPGLASS_OLD cudaThreadGetCacheConfig(cudaFuncCache* choice) { return cudaDeviceGetCacheConfig(choice); }

// A graph's edges have gained data of their own.
WARPGLASS_OLD cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t* from, const cudaGraphNode_t* to,
                                       size_t count) {
  return cudaGraphAddDependencies(graph, from, to, NULL, count);
}
WARPGLASS_OLD cudaGraphRemoveDependencies(cudaGraph_t graph, const cudaGraphNode_t* from, const cudaGraphNode_t* to,
                                          size_t count) {
  return cudaGraphRemoveDependencies(graph, from, to, NULL, count);
}
WARPGLASS_OLD cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t* from, cudaGraphNode_t* to, size_t* count) {
  return cudaGraphGetEdges(graph, from, to, NULL, count);
}
WARPGLASS_OLD cudaGraphNodeGetDependencies(cudaGraphNode_t node, cudaGraphNode_t* nodes, size_t* count) {
  return cudaGraphNodeGetDependencies(node, nodes, NULL, count);
}
WARPGLASS_OLD cudaGraphNodeGetDependentNodes(cudaGraphNode_t node, cudaGraphNode_t* nodes, size_t* count) {
  return cudaGraphNodeGetDependentNodes(node, nodes, NULL, count);
}
WARPGLASS_OLD cudaGraphAddNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after, size_t count,
                               cudaGraphNodeParams* parameters) {
  return cudaGraphAddNode(node, graph, after, NULL, count, parameters);
}
WARPGLASS_OLD cudaStreamGetCaptureInfo(cudaStream_t stream, cudaStreamCaptureStatus* status, unsigned long long* id,
                                       cudaGraph_t* graph, const cudaGraphNode_t** after, size_t* count) {
  return cudaStreamGetCaptureInfo(stream, status, id, graph, after, NULL, count);
}
WARPGLASS_OLD cudaStreamUpdateCaptureDependencies(cudaStream_t stream, cudaGraphNode_t* after, size_t count,
                                                  unsigned flags = 0) {
  return cudaStreamUpdateCaptureDependencies(stream, after, NULL, count, flags);
}
#undef WARPGLASS_OLD
#endif

// Shuffles and votes without a mask were among the lanes that happened to be together. The toolkit still declares the
// shuffles for the host's pass, and the votes for both, though no card can run them.
#ifdef __CUDA_ARCH__
#define WARPGLASS_OLD(name) \
  __attribute__((           \
      deprecated("CUDA 13 refuses it. Use " #name "_sync, with a mask of lanes"))) static __device__ __forceinline__
#define WARPGLASS_SHUFFLE(name)                                                                      \
  template <class Value>                                                                             \
  WARPGLASS_OLD(name)                                                                                \
  auto name(Value value, int lane, int width = 32) -> decltype(name##_sync(0, value, lane, width)) { \
    return name##_sync(__activemask(), value, lane, width);                                          \
  }
WARPGLASS_SHUFFLE(__shfl)
WARPGLASS_SHUFFLE(__shfl_up)
WARPGLASS_SHUFFLE(__shfl_down)
WARPGLASS_SHUFFLE(__shfl_xor)
#undef WARPGLASS_SHUFFLE
#else
#define WARPGLASS_OLD(name) static __device__ __forceinline__
#endif

#ifdef __CUDACC__
WARPGLASS_OLD(__any) int __any_lane(int condition) { return __any_sync(__activemask(), condition); }
WARPGLASS_OLD(__all) int __all_lanes(int condition) { return __all_sync(__activemask(), condition); }
WARPGLASS_OLD(__ballot) unsigned __ballot_of_lanes(int condition) { return __ballot_sync(__activemask(), condition); }
#define __any __any_lane
#define __all __all_lanes
#define __ballot __ballot_of_lanes
#endif
#undef WARPGLASS_OLD
#endif
