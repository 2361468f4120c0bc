// What a program needs in order to run on a real GPU.
#pragma once

#include <string>
#include <vector>

#include "core/sandbox.h"
#include "program/building/source_build.h"
#include "warpglass/device.h"

namespace warpglass::program {

/// NVIDIA's own libraries, with the tracer if there is one. Throws Refusal.
BuildTarget targetFor(const DeviceInfo& gpu);

/// Lets a confined program reach the cards, the driver and the libraries. Gives the folders to load those from.
std::vector<fs::path> openToGpu(Sandbox& sandbox, const BuildTarget& target);

/// For CUDA_VISIBLE_DEVICES, so that the chosen GPU is the program's device 0.
std::string devicesStartingWith(const DeviceInfo& gpu);

}  // namespace warpglass::program
