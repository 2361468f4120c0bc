// CUDA's runtime behind small owning handles, with its statuses turned into exceptions.
#pragma once

#include <cuda_runtime_api.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <type_traits>

#include "warpglass/finding.h"

namespace warpglass::gpu {

/// Throws DeviceLost for a status that a kernel's fault left behind, and Refusal for any other failure.
void check(cudaError_t status, const char* call);

/// What a status says of the kernel that caused it; none if it is no kernel's fault.
std::optional<Finding> faultOf(cudaError_t status);

template <class Pointer, auto destroy>
struct Destroy {
  void operator()(Pointer pointer) const { destroy(pointer); }
};
template <class Pointer, auto destroy>
using Handle = std::unique_ptr<std::remove_pointer_t<Pointer>, Destroy<Pointer, destroy>>;

using Stream = Handle<cudaStream_t, cudaStreamDestroy>;
using Event = Handle<cudaEvent_t, cudaEventDestroy>;
using Graph = Handle<cudaGraph_t, cudaGraphDestroy>;
using CodeLibrary = Handle<cudaLibrary_t, cudaLibraryUnload>;
using DeviceMemory = Handle<std::byte*, cudaFree>;
using PinnedMemory = Handle<std::byte*, cudaFreeHost>;

Stream makeStream();
Event makeEvent();
void record(const Event& event, cudaStream_t stream);
double elapsedUs(const Event& from, const Event& to);

/// The GPU has no room for an allocation.
class OutOfMemory : public Refusal {
 public:
  using Refusal::Refusal;
};

/// Takes what an allocating call gave. `purpose` names it in the OutOfMemory that a failure becomes.
DeviceMemory adopt(cudaError_t status, void* memory, std::int64_t bytes, const Text& purpose);
DeviceMemory allocate(std::int64_t bytes, const Text& purpose);
PinnedMemory allocatePinned(std::int64_t bytes);

/// In any direction.
void copyAsync(std::byte* to, const std::byte* from, std::int64_t bytes, cudaStream_t stream);

/// A function of the driver, found at run time so that the program starts where there is no driver.
template <class Function>
Function driverFunction(const char* name) {
  void* address = nullptr;
  // The driver's own release, since CUDA 12 gained functions on its way; but no later than the headers'.
  int release = 0;
  check(cudaDriverGetVersion(&release), name);
  check(cudaGetDriverEntryPointByVersion(name, &address, std::min(release, CUDART_VERSION), cudaEnableDefault), name);
  if (address == nullptr) check(cudaErrorCallRequiresNewerDriver, name);
  return reinterpret_cast<Function>(address);
}

}  // namespace warpglass::gpu
