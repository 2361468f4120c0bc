#include <fmt/format.h>

#include <algorithm>

#include "core/strings.h"
#include "gpu/gpu.h"
#include "gpu/libraries.h"
#include "gpu/runtime.h"

namespace warpglass::gpu {
namespace {

constexpr int kOldestCapability = 75;
constexpr int kOldestDriver = CUDART_VERSION >= 13000 ? 580 : 525;

std::string formatVersion(int version) { return fmt::format("{}.{}", version / 1000, version % 1000 / 10); }

/// The newest CUDA that the driver runs; 0 without a driver.
int driverVersion() {
  int version = 0;
  return cudaDriverGetVersion(&version) == cudaSuccess ? version : 0;
}

Text whyDriverIsUnfit() {
  const int version = driverVersion();
  if (version == 0) return say("No NVIDIA driver is installed.");
  if (version / 1000 >= CUDART_VERSION / 1000) return {};
  return say("The NVIDIA driver runs CUDA %1 at most, and Warpglass needs CUDA %2: install driver %3 or newer.",
             formatVersion(version), CUDART_VERSION / 1000, kOldestDriver);
}

DeviceLimits limitsOf(const cudaDeviceProp& device) {
  return {.computeCapability = 10 * device.major + device.minor,
          .multiprocessors = device.multiProcessorCount,
          .threadsPerBlock = device.maxThreadsPerBlock,
          .block = {device.maxThreadsDim[0], device.maxThreadsDim[1], device.maxThreadsDim[2]},
          .grid = {device.maxGridSize[0], device.maxGridSize[1], device.maxGridSize[2]},
          .threadsPerMultiprocessor = device.maxThreadsPerMultiProcessor,
          .blocksPerMultiprocessor = device.maxBlocksPerMultiProcessor,
          .registersPerMultiprocessor = device.regsPerMultiprocessor,
          .sharedBytesPerMultiprocessor = static_cast<std::int64_t>(device.sharedMemPerMultiprocessor),
          .sharedBytesPerBlock = static_cast<std::int64_t>(device.sharedMemPerBlockOptin),
          .reservedSharedBytes = static_cast<std::int64_t>(device.reservedSharedMemPerBlock),
          .constantBytes = static_cast<std::int64_t>(device.totalConstMem),
          .pitchAlignmentBytes = static_cast<std::int64_t>(device.textureAlignment),
          .l2Bytes = device.l2CacheSize};
}

DeviceInfo describe(int index) {
  cudaDeviceProp device{};
  check(cudaGetDeviceProperties(&device, index), "cudaGetDeviceProperties");
  const auto megahertz = [&](cudaDeviceAttr clock) {
    int kilohertz = 0;
    check(cudaDeviceGetAttribute(&kilohertz, clock, index), "cudaDeviceGetAttribute");
    return kilohertz / 1000;
  };
  return {.kind = DeviceKind::Gpu,
          .index = index,
          .name = device.name,
          .memoryBytes = static_cast<std::int64_t>(device.totalGlobalMem),
          .clockMhz = megahertz(cudaDevAttrClockRate),
          .memoryClockMhz = megahertz(cudaDevAttrMemoryClockRate),
          .limits = limitsOf(device),
          .versions = {.driver = formatVersion(driverVersion()), .runtime = formatVersion(CUDART_VERSION)}};
}

Survey look() {
  if (Text unfit = whyDriverIsUnfit(); !unfit.empty()) return {.whyNone = std::move(unfit)};
  Survey found{.whyNone = say("The NVIDIA driver finds no GPU.")};
  try {
    int count = 0;
    if (const cudaError_t status = cudaGetDeviceCount(&count); status != cudaErrorNoDevice) {
      check(status, "cudaGetDeviceCount");
    }
    for (int index = 0; index < count; ++index) {
      DeviceInfo device = describe(index);
      const int capability = device.limits.computeCapability;
      if (capability >= kOldestCapability) {
        found.devices.push_back(std::move(device));
      } else {
        found.whyNone = found.unfit[index] =
            say("The %1 has compute capability %2.%3, and Warpglass needs 7.5 or more.", device.name, capability / 10,
                capability % 10);
      }
    }
  } catch (const Refusal& refusal) {
    found.whyNone = refusal.message();
  }
  if (!found.devices.empty()) found.whyNone = {};
  return found;
}

template <class Load>
Component libraryComponent(const char* name, Text neededFor, Load load) {
  Component component{.name = name, .neededFor = std::move(neededFor)};
  try {
    component.version = load().version();
    component.found = true;
  } catch (const Refusal& refusal) {
    component.remedy = refusal.message();
  }
  return component;
}

}  // namespace

const DeviceInfo& Survey::gpuFor(const DeviceChoice& choice) const {
  if (devices.empty()) throw Refusal(say("There is no GPU. %1", whyNone), Culprit::Device);
  // A choice does not tell `gpu` from `gpu:0`.
  if (choice.index == 0) return devices.front();
  const auto found = std::ranges::find(devices, choice.index, &DeviceInfo::index);
  if (found != devices.end()) return *found;
  const Text usable = listOf(devices, [](const DeviceInfo& each) { return "gpu:" + std::to_string(each.index); });
  const auto why = unfit.find(choice.index);
  throw Refusal(why != unfit.end() ? say("%1 Choose from: %2.", why->second, usable)
                                   : say("There is no GPU %1. Choose from: %2.", choice.index, usable),
                Culprit::Device);
}

const Survey& survey() {
  static const Survey found = look();
  return found;
}

std::vector<Component> components() {
  const Text unfit = whyDriverIsUnfit();
  const int version = driverVersion();
  return {{.name = "NVIDIA driver",
           .found = unfit.empty(),
           .version = version == 0 ? "" : "CUDA " + formatVersion(version),
           .neededFor = say("Running on a GPU; the simulator needs none."),
           .remedy = version == 0 ? say("On a machine with an NVIDIA GPU, install driver %1 or newer.", kOldestDriver)
                                  : unfit},
          libraryComponent("cuBLAS", say("The cublas implementations, on a GPU."), blas),
          libraryComponent("cuDNN", say("The cudnn implementation, on a GPU."), dnn),
          libraryComponent("CUB", say("The cub implementations, on a GPU."), cub),
          libraryComponent("cuSPARSE", say("The cusparse implementation, on a GPU."), sparse)};
}

}  // namespace warpglass::gpu
