// All that an estimate knows of a launch: its machine code, and what a sample of its blocks did in the simulator.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <vector>

#include "estimate/handovers.h"
#include "estimate/path.h"
#include "estimate/requests.h"
#include "warpglass/speed.h"

namespace warpglass::estimate {

struct WarpSample {
  std::shared_ptr<const Path> path;
  std::vector<Request> requests;  ///< One for each Access and AsyncCopy along the path.
};

struct BlockSample {
  std::int64_t number = 0;
  std::vector<WarpSample> warps;
  std::vector<Touch> touches;
  std::int64_t steps = 0, instructions = 0;
  double stretch = 1;  ///< Only the beginning of a long block is kept: the whole is so many times that.

  double work() const { return static_cast<double>(instructions + std::ssize(touches)) * stretch; }
};

/// Bytes, over the whole launch.
struct Footprint {
  double byBlocks = 0;  ///< The sum of what each block touches.
  double distinct = 0;
  double blockSpan = 0;  ///< From the first byte to the last that one block touches.
};

struct BufferUse {
  std::uint64_t address = 0;
  Footprint read, written;
  double lonelyShare = 0;      ///< Of its half-used lines with no neighbours, which DRAM is slow to give.
  bool partlyWritten = false;  ///< Sectors are written in part, so the rest of them must be read.
};

struct Observation {
  LaunchInfo launch;
  DeviceLimits limits;
  Program program;
  std::vector<int> sourceLines;     ///< For each machine instruction.
  std::vector<BlockSample> blocks;  ///< Ascending.
  /// The first and the last, which often have work of their own, and so stand for no others. Perhaps neither.
  std::vector<BlockSample> ends;
  std::vector<BufferUse> buffers;  ///< By Touch::buffer.
  Flow askedOfShared, askedOfL1;
  /// The longest of each kind, without the time of a turn.
  std::optional<AtomicQueue> sliceQueue, floatQueue, sharedQueue;
  double globalAtomicRequests = 0;
  std::optional<Chain> chain;

  std::int64_t blocksOnBusiest() const { return divideUp(launch.shape.grid.volume(), limits.multiprocessors); }
  /// On that multiprocessor, at once.
  std::int64_t resident() const {
    return std::clamp<std::int64_t>(launch.occupancy->blocksPerMultiprocessor, 1, blocksOnBusiest());
  }
};

}  // namespace warpglass::estimate
