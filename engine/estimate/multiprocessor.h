// Replays sampled blocks on a model of one multiprocessor.
#pragma once

#include <span>
#include <vector>

#include "estimate/backing.h"
#include "estimate/demands.h"

namespace warpglass::estimate {

struct Replayed {
  double cycles = 0;
  Demands busy;  ///< In cycles, of the busiest of each kind.
  /// For each step. Latency is the time that warps waited for its result, or behind it.
  std::vector<Demands> byStep;
  std::vector<std::int64_t> executions;
  Flow l2Bytes, repeatedDramBytes;
};

enum class Queues : bool { Ignored, Modelled };

/// The blocks start in this order, as places become free.
Replayed replayOnMultiprocessor(const Observation& observation, std::span<const BlockSample* const> blocks,
                                const Rates& rates, const Backing& backing, Queues queues);

/// For which a step holds each of its scheduler's pipes, and the scheduler itself.
Demands arithmeticOf(const Step& step, const Rates& rates);

}  // namespace warpglass::estimate
