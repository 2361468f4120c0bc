// Counters and findings for one launch, from running it again on the simulator.
#pragma once

#include <chrono>
#include <optional>
#include <vector>

#include "capture/captured_launch.h"
#include "warpglass/context.h"
#include "warpglass/finding.h"

namespace warpglass {

/// Budgets are in the simulator's instructions, so they give the same answer on every machine. None covers all blocks.
struct Effort {
  std::optional<std::int64_t> countingBudget;  ///< For the optimised build, which gives the counters.
  std::optional<std::int64_t> debugBudget;     ///< For the debug build, which gives divergence, and is searched.
  bool search = false;                         ///< For races, barriers and unset values.
  /// Counting without a budget gives up once no block has ended for so long.
  std::optional<std::chrono::duration<double>> patience;
  std::optional<std::int64_t> historyBytes;      ///< As in sim::Options.
  std::optional<std::int64_t> debugBlockBudget;  ///< For a single block, where there is no `debugBudget`.
};

struct Inspection {
  std::optional<Counters> counters;
  std::vector<Finding> findings;
  std::optional<Finding> mayHang;  ///< Why the kernel might never end on a GPU.
  std::int64_t countingInstructions = 0, debugInstructions = 0;
  std::int64_t blocksSearched = 0;
  bool outranDebugBlockBudget = false;
  Text obstacle;  ///< What cut it short, or kept memory out of the search, other than the budget.
};

/// Throws Stopped.
Inspection inspect(const CapturedLaunch& launch, const Effort& effort, const Context& context);

/// Advice that follows from a launch's shape and resources alone.
std::vector<Finding> adviseOnLaunch(const LaunchInfo& launch, const DeviceLimits& limits);

/// Adds those that are news. One that repeats an earlier finding only raises its count.
void mergeFindings(std::vector<Finding>& into, const std::vector<Finding>& more);

}  // namespace warpglass
