// Watches blocks in the simulator, and restates what their warps did in terms of the machine code.
#pragma once

#include <map>
#include <mutex>

#include "estimate/atomic_queues.h"
#include "estimate/observation.h"
#include "estimate/source_lines.h"
#include "simulator/simulator.h"

namespace warpglass::estimate {

/// What the recorders of one launch have in common. Sums are over the sampled blocks.
struct Recording {
  Observation& observation;
  const SourceLines& lines;
  const sim::Entry& entry;
  std::int64_t instructionsKept = 0;  ///< For each warp.

  std::mutex mutex;  ///< Guards the rest, and the observation.
  std::map<std::vector<Straight>, std::shared_ptr<const Path>> paths;
  std::map<int, int> buffers;  ///< From Allocation::number to Touch::buffer.
  std::vector<std::int64_t> sizes{0};
  std::vector<double> bytesStored{0};
  Flow askedOfShared, askedOfL1;
  AtomicQueues atomics;
  Handovers handovers;
  std::int64_t instructions = 0, foreignInstructions = 0;
};

sim::Watch watchFor(Recording& recording);

}  // namespace warpglass::estimate
