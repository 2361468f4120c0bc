// A kind of GPU and its limits. The simulator, occupancy and the checks of a launch all take theirs from here.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "warpglass/launch.h"

namespace warpglass {

/// On every card, a block's shared memory beyond this needs cudaFuncSetAttribute.
constexpr std::int64_t kSharedBytesWithoutOptIn = 48 << 10;

/// The defaults are an H100's.
struct DeviceLimits {
  int computeCapability = 90;
  int multiprocessors = 132;
  int threadsPerBlock = 1024;
  Dim3 block{1024, 1024, 64}, grid{2147483647, 65535, 65535};
  int threadsPerMultiprocessor = 2048;
  int blocksPerMultiprocessor = 32;
  int registersPerMultiprocessor = 65536;
  std::int64_t sharedBytesPerMultiprocessor = 233472;
  std::int64_t sharedBytesPerBlock = 232448;  ///< For a kernel that opts in to more than 48 KiB.
  std::int64_t reservedSharedBytes = 1024;
  std::int64_t constantBytes = 65536;
  std::int64_t pitchAlignmentBytes = 512;
  std::int64_t l2Bytes = 50 << 20;

  WARPGLASS_FIELDS(computeCapability, multiprocessors, threadsPerBlock, block, grid, threadsPerMultiprocessor,
                   blocksPerMultiprocessor, registersPerMultiprocessor, sharedBytesPerMultiprocessor,
                   sharedBytesPerBlock, reservedSharedBytes, constantBytes, pitchAlignmentBytes, l2Bytes)
};

/// Of a card's limits, those that bear on occupancy and the size of L2 are its own.
struct Card {
  std::string id;  ///< As `--card` spells it: "h100", "rtx4090".
  std::string name;
  DeviceLimits limits;
  bool calibrated = false;  ///< Its rates were measured, and not taken from its published figures.
};

/// The first is the default.
const std::vector<Card>& knownCards();
/// By its id, in either case; the default for none. Throws a Refusal that lists them.
const Card& findCard(std::string_view id);

}  // namespace warpglass
