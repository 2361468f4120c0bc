#include "gpu/runtime.h"

#include <algorithm>

#include "gpu/gpu.h"

namespace warpglass::gpu {
namespace {

Finding fault(Text message, Text remedy) { return {.message = std::move(message), .remedy = std::move(remedy)}; }

}  // namespace

std::optional<Finding> faultOf(cudaError_t status) {
  const char* name = cudaGetErrorName(status);
  const Text simulate = say("Run it on the simulator, which names the line and the thread.");
  switch (status) {
    case cudaErrorIllegalAddress:
    case cudaErrorInvalidAddressSpace:
      return fault(say("The GPU stopped the kernel at an address that is not its own (%1).", name), simulate);
    case cudaErrorMisalignedAddress:
      return fault(say("The GPU stopped the kernel at an address that is no multiple of the access's size (%1).", name),
                   simulate);
    case cudaErrorAssert: return fault(say("An assertion failed on the GPU (%1).", name), simulate);
    case cudaErrorHardwareStackError:
      return fault(say("A thread overran its call stack on the GPU (%1).", name),
                   say("Recurse less deeply, or use a loop."));
    case cudaErrorLaunchTimeout:
      return fault(say("The display's watchdog ended the kernel, which ran for too long (%1).", name),
                   say("Use a smaller size, or a GPU that drives no display."));
    case cudaErrorIllegalInstruction:
    case cudaErrorInvalidPc:
    case cudaErrorLaunchFailure: return fault(say("The kernel failed on the GPU (%1).", name), simulate);
    default: return std::nullopt;
  }
}

void check(cudaError_t status, const char* call) {
  if (status == cudaSuccess) return;
  cudaGetLastError();  // Otherwise a later call would be blamed.
  if (auto finding = faultOf(status)) throw DeviceLost(std::move(*finding));
  if (status == cudaErrorMemoryAllocation) {
    throw OutOfMemory(say("The GPU ran out of memory in %1. Use smaller sizes, or end other work on it.", call));
  }
  throw Refusal(say("%1 failed with %2: %3.", call, cudaGetErrorName(status), cudaGetErrorString(status)),
                Culprit::Device);
}

Stream makeStream() {
  cudaStream_t stream = nullptr;
  check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "cudaStreamCreateWithFlags");
  return Stream(stream);
}

Event makeEvent() {
  cudaEvent_t event = nullptr;
  check(cudaEventCreate(&event), "cudaEventCreate");
  return Event(event);
}

void record(const Event& event, cudaStream_t stream) { check(cudaEventRecord(event.get(), stream), "cudaEventRecord"); }

double elapsedUs(const Event& from, const Event& to) {
  float milliseconds = 0;
  check(cudaEventElapsedTime(&milliseconds, from.get(), to.get()), "cudaEventElapsedTime");
  return 1000.0 * milliseconds;
}

DeviceMemory adopt(cudaError_t status, void* memory, std::int64_t bytes, const Text& purpose) {
  if (status == cudaErrorMemoryAllocation) {
    cudaGetLastError();
    std::size_t free = 0, total = 0;
    check(cudaMemGetInfo(&free, &total), "cudaMemGetInfo");
    throw OutOfMemory(
        say("The GPU has no memory left for %1, which needs %2: %3 of its %4 are free. Use smaller sizes, or end other "
            "work on it.",
            purpose, byteSize(static_cast<double>(bytes)), byteSize(static_cast<double>(free)),
            byteSize(static_cast<double>(total))));
  }
  check(status, "cudaMalloc");
  return DeviceMemory(static_cast<std::byte*>(memory));
}

DeviceMemory allocate(std::int64_t bytes, const Text& purpose) {
  void* memory = nullptr;
  const cudaError_t status = cudaMalloc(&memory, bytes);
  return adopt(status, memory, bytes, purpose);
}

PinnedMemory allocatePinned(std::int64_t bytes) {
  void* memory = nullptr;
  const cudaError_t status = cudaHostAlloc(&memory, std::max<std::int64_t>(bytes, 1), cudaHostAllocMapped);
  if (status == cudaErrorMemoryAllocation) {
    cudaGetLastError();
    throw Refusal(say("The host cannot pin %1 more of its memory. Use smaller sizes, or pageable copies.",
                      byteSize(static_cast<double>(bytes))));
  }
  check(status, "cudaHostAlloc");
  return PinnedMemory(static_cast<std::byte*>(memory));
}

void copyAsync(std::byte* to, const std::byte* from, std::int64_t bytes, cudaStream_t stream) {
  check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream), "cudaMemcpyAsync");
}

}  // namespace warpglass::gpu
