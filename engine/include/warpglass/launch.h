// The shape of a kernel launch, and what is known of one that ran.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "warpglass/fields.h"

namespace warpglass {

/// Wider than CUDA's dim3, so that it can hold a launch beyond the limits.
struct Dim3 {
  std::int64_t x = 1, y = 1, z = 1;

  std::int64_t volume() const;  ///< Saturates.
  std::int64_t& operator[](int axis) { return axis == 0 ? x : axis == 1 ? y : z; }
  std::int64_t operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
  /// Between a position in this extent and its number, with x fastest.
  Dim3 position(std::int64_t index) const { return {index % x, index / x % y, index / (x * y)}; }
  std::int64_t indexOf(const Dim3& position) const { return (position.z * y + position.y) * x + position.x; }

  bool operator==(const Dim3&) const = default;
  WARPGLASS_FIELDS(x, y, z)
};

std::string formatExtent(const Dim3& extent);                          ///< "4", "4 × 3"
std::string formatPosition(const Dim3& position, const Dim3& extent);  ///< "2", "(2,1)": as many axes as `extent` uses.

constexpr int kWarpSize = 32;
constexpr std::int64_t divideUp(std::int64_t count, std::int64_t each) { return (count + each - 1) / each; }
constexpr std::int64_t roundUp(std::int64_t count, std::int64_t each) { return divideUp(count, each) * each; }

struct LaunchShape {
  Dim3 grid, block;
  std::int64_t sharedBytes = 0;  ///< Dynamic shared memory.

  std::int64_t threads() const;  ///< Saturates.
  std::int64_t warps() const;

  bool operator==(const LaunchShape&) const = default;
  WARPGLASS_FIELDS(grid, block, sharedBytes)
};

std::string formatLaunch(const LaunchShape& shape);  ///< "<<<(4,3), (16,16)>>>"

struct ThreadId {
  Dim3 block{0, 0, 0}, thread{0, 0, 0};

  bool operator==(const ThreadId&) const = default;
  WARPGLASS_FIELDS(block, thread)
};

/// What the compiler gave a kernel.
struct KernelResources {
  int registers = 0;  ///< For each thread.
  std::int64_t staticSharedBytes = 0;
  std::int64_t localBytes = 0;

  bool operator==(const KernelResources&) const = default;
  WARPGLASS_FIELDS(registers, staticSharedBytes, localBytes)
};

enum class OccupancyLimit { Warps, Registers, SharedMemory, Blocks };
WARPGLASS_NAMES(OccupancyLimit, "warps", "registers", "shared-memory", "blocks")

struct Occupancy {
  int blocksPerMultiprocessor = 0;
  double fraction = 0;  ///< Resident warps over the most that a multiprocessor holds.
  OccupancyLimit limit = OccupancyLimit::Warps;
  double waves = 0;  ///< The grid's blocks over those that the whole device holds at once.

  WARPGLASS_FIELDS(blocksPerMultiprocessor, fraction, limit, waves)
};

/// One kernel of a run, ours or a library's.
struct LaunchInfo {
  std::string name;
  LaunchShape shape;
  KernelResources resources;
  std::optional<Occupancy> occupancy;
  bool fromLibrary = false;
  int stream = 0;
  std::optional<double> estimatedUs;

  WARPGLASS_FIELDS(name, shape, resources, occupancy, fromLibrary, stream, estimatedUs)
};

}  // namespace warpglass
