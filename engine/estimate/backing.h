// What lies behind L2, summed over the whole card: the misses that one multiprocessor alone cannot know of.
#pragma once

#include <vector>

#include "estimate/l2_contents.h"
#include "estimate/observation.h"

namespace warpglass::estimate {

struct Backing {
  /// For the first time that a block touches 64 bytes of a buffer.
  struct Buffer {
    double readShare = 0, writeShare = 0;  ///< Of those that cause traffic. Other blocks have touched the rest.
    double waitShare = 0;                  ///< Of the reads that wait for DRAM, perhaps behind another block's.
    double readNs = 0, writeNs = 0;        ///< For which DRAM is busy with them.
  };
  std::vector<Buffer> buffers;  ///< By Touch::buffer.
  Flow dram;
  double dramUs = 0;
  double atomicUs = 0;  ///< For the longest queue in L2.
};

/// Also brings `l2` up to the launch's end.
Backing backingOf(const Observation& observation, const Rates& rates, L2Contents& l2);

/// The longest in global memory, with the time of its turns.
std::optional<AtomicQueue> globalQueueOf(const Observation& observation, const Rates& rates);

}  // namespace warpglass::estimate
