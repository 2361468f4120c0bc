#include "gpu/loaded_code.h"

namespace warpglass::gpu {
namespace {

dim3 narrow(const Dim3& extent) {
  return {static_cast<unsigned>(extent.x), static_cast<unsigned>(extent.y), static_cast<unsigned>(extent.z)};
}

}  // namespace

LoadedCode::LoadedCode(const CompiledKernel& compiled) {
  cudaLibrary_t library = nullptr;
  check(cudaLibraryLoadData(&library, compiled.machineCode.data(), nullptr, nullptr, 0, nullptr, nullptr, 0),
        "cudaLibraryLoadData");
  library_.reset(library);
}

cudaKernel_t LoadedCode::kernel(const std::string& loweredName, const DeviceInfo& device) const {
  cudaKernel_t kernel = nullptr;
  check(cudaLibraryGetKernel(&kernel, library_.get(), loweredName.c_str()), "cudaLibraryGetKernel");
  // Asking for its attributes also loads it now, and not in the middle of its first launch.
  cudaFuncAttributes attributes{};
  check(cudaFuncGetAttributes(&attributes, kernel), "cudaFuncGetAttributes");
  const auto dynamicBytes = static_cast<int>(device.limits.sharedBytesPerBlock - attributes.sharedSizeBytes);
  check(
      cudaKernelSetAttributeForDevice(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, dynamicBytes, device.index),
      "cudaKernelSetAttributeForDevice");
  return kernel;
}

std::span<std::byte> LoadedCode::variable(const DeviceVariable& variable) const {
  void* address = nullptr;
  std::size_t bytes = 0;
  check(cudaLibraryGetGlobal(&address, &bytes, library_.get(), variable.loweredName.c_str()), "cudaLibraryGetGlobal");
  return {static_cast<std::byte*>(address), bytes};
}

void launch(cudaKernel_t kernel, const LaunchShape& shape, void** parameters, cudaStream_t stream) {
  const cudaError_t status =
      cudaLaunchKernel(kernel, narrow(shape.grid), narrow(shape.block), parameters, shape.sharedBytes, stream);
  if (status == cudaErrorInvalidValue || status == cudaErrorInvalidConfiguration ||
      status == cudaErrorLaunchOutOfResources || status == cudaErrorInvalidClusterSize) {
    cudaGetLastError();
    throw LaunchRefused(say("The GPU refused the launch %1 with %2: %3.", formatLaunch(shape), cudaGetErrorName(status),
                            cudaGetErrorString(status)),
                        Culprit::Block);
  }
  check(status, "cudaLaunchKernel");
}

}  // namespace warpglass::gpu
