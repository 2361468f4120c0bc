// What the planners share whose rungs lead from the course kernels to the libraries' speed. A rung keeps one tile size,
// so that its counters can be compared with the next one's. `tuned` chooses the rung and the tile by device, type and
// shape.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <string>
#include <utility>

#include "operations/operation.h"

namespace warpglass::operations {

constexpr int kAmpere = 80;               ///< The first compute capability with cp.async and bf16 tensor cores.
constexpr std::int64_t kChunkBytes = 16;  ///< The widest access of one thread.
constexpr std::int64_t kBarrierBytes = 8;
constexpr std::int64_t kWarpgroupSize = 128;

using Defines = std::map<std::string, std::string>;
Defines numericDefines(std::initializer_list<std::pair<const char*, std::int64_t>> values);
/// The same, with the name that PTX has for the 16-bit type.
Defines tensorCoreDefines(DataType type, std::initializer_list<std::pair<const char*, std::int64_t>> values);

Implementation forAmpere(Implementation implementation);
Implementation forHopper(Implementation implementation);
bool isHopper(const DeviceInfo& device);
/// Those that clusters of so many blocks can use. A cluster lies within one of the GPU's groups of multiprocessors, so
/// larger ones leave some of each group over.
inline std::int64_t multiprocessorsFor(std::int64_t clusterBlocks, const DeviceLimits& limits) {
  return clusterBlocks > 2 ? limits.multiprocessors * 10 / 11 : limits.multiprocessors;
}
inline bool isSixteenBit(DataType type) { return type == DataType::F16 || type == DataType::BF16; }
inline std::vector<DataType> sixteenBitTypes() { return {DataType::F16, DataType::BF16}; }
inline std::vector<DataType> fourByteTypes() { return {DataType::F32, DataType::I32}; }
/// CUB would keep the sums of a 16-bit type in that type.
inline std::vector<DataType> cubTypes() { return {DataType::F32, DataType::F64, DataType::I32}; }
inline std::int64_t elementsPerChunk(DataType type) { return kChunkBytes / sizeOf(type); }
/// The elements in one access: a whole chunk if all these parameters are multiples of one.
std::int64_t vectorLength(const Planning& planning, const std::vector<std::string>& parameters);

/// The main launch of a kernel whose block is fixed by its tile.
LaunchShape launchTiled(Planning& planning, Kernel kernel);

/// The main launch of a kernel that gives each warp of its block one of the rows that lie along x.
void launchWarpPerRow(Planning& planning, Kernel kernel);
/// Adds a launch that sets a whole tensor to 0.
void launchClear(Planning& planning, const Pointer& tensor);

/// A row-major matrix in one of the plan's tensors.
struct Rows {
  Pointer start;
  std::int64_t rows = 1, columns = 1, leading = 1;
};

/// Adds a launch that copies the matrix to scratch memory, with rows of `leading` elements that end in zeros.
Rows padRows(Planning& planning, const Rows& matrix, std::int64_t leading);

}  // namespace warpglass::operations
