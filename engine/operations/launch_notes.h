// The grid that covers a kernel's data, and what is wrong with the launch that the user chose instead.
#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "operations/planning.h"

namespace warpglass {

constexpr std::array<std::string_view, 3> kAxisNames{"x", "y", "z"};

/// Halves the longest side until the block fits.
Dim3 blockWithin(Dim3 block, std::int64_t threads, const DeviceLimits& limits);

namespace operations {

Dim3 coveringGrid(const Kernel& kernel, const Dim3& block, const DeviceLimits& limits);
std::optional<Coverage> coverageOf(const Kernel& kernel, const Dim3& block);
/// The plan's coverage must be this kernel's.
std::vector<LaunchNote> notesOn(const Plan& plan, const Kernel& kernel, const LaunchShape& shape);

}  // namespace operations
}  // namespace warpglass
