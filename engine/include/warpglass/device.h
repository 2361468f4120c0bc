// The devices that can run an experiment, and the software found for them.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "warpglass/card.h"
#include "warpglass/text.h"

namespace warpglass {

enum class DeviceKind { Simulator, Gpu };
WARPGLASS_NAMES(DeviceKind, "simulator", "gpu")

/// Empty where the software is missing or took no part.
struct Versions {
  std::string driver, runtime, nvrtc, cublas, cudnn;

  WARPGLASS_FIELDS(driver, runtime, nvrtc, cublas, cudnn)
};

struct DeviceInfo {
  DeviceKind kind = DeviceKind::Simulator;
  int index = 0;  ///< Among the GPUs.
  std::string name;
  std::int64_t memoryBytes = 0;
  int clockMhz = 0, memoryClockMhz = 0;
  DeviceLimits limits;
  Versions versions;
  Text whySimulating;  ///< Set when `auto` fell back to the simulator.
  std::string card;    ///< Card::id, that estimates are for. Empty for a GPU that is none of the known cards.

  bool isGpu() const { return kind == DeviceKind::Gpu; }
  WARPGLASS_FIELDS(kind, index, name, memoryBytes, clockMhz, memoryClockMhz, limits, versions, whySimulating, card)
};

/// A piece of NVIDIA's software that Warpglass looks for when it runs.
struct Component {
  std::string name;
  bool found = false;
  std::string version;
  Text neededFor;
  Text remedy;  ///< When it is missing: why, and how to get it.

  WARPGLASS_FIELDS(name, found, version, neededFor, remedy)
};

/// From CUDA's own occupancy calculator. Needs no GPU.
Occupancy occupancyOf(const LaunchShape& shape, const KernelResources& resources, const DeviceLimits& limits);

}  // namespace warpglass
