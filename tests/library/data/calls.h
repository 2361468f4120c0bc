// For the programs that call the libraries. Their inputs are small whole numbers, so that every result is exact.
#pragma once

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cstdio>
#include <vector>

inline std::vector<void*> allocations;

template <class T>
T* onDevice(const std::vector<T>& host) {
  T* device;
  cudaMalloc(&device, host.size() * sizeof(T));
  cudaMemcpy(device, host.data(), host.size() * sizeof(T), cudaMemcpyHostToDevice);
  allocations.push_back(device);
  return device;
}

template <class T>
T* numbers(int count, int seed) {
  std::vector<T> host;
  for (int i = 0; i < count; ++i) host.push_back(T(float((i * i + seed * i + 3 * seed) % 11 - 5)));
  return onDevice(host);
}

template <class T>
void show(const T* device, int count) {
  std::vector<T> host(count);
  cudaMemcpy(host.data(), device, count * sizeof(T), cudaMemcpyDeviceToHost);
  for (T value : host) printf(" %g", float(value) + 0.0);
  puts("");
}

inline void freeAll() {
  for (void* allocation : allocations) cudaFree(allocation);
}
