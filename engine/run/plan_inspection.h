// Counters and findings for all of a plan's launches, and how much of them was searched.
#pragma once

#include <optional>
#include <vector>

#include "plan/workload.h"

namespace warpglass {

struct PlanInspection {
  std::optional<Counters> counters;                     ///< Of all launches; its lines are the main kernel's.
  std::vector<std::optional<Counters>> launchCounters;  ///< One for each kernel of the plan.
  std::vector<Finding> findings;
  std::vector<Text> notes;
  std::optional<Search> search;
  std::optional<Finding> mayHang;  ///< Why the kernel might never end on a GPU.
};

/// What is known of the plan's launches when it is inspected.
enum class Launches {
  NotYetRun,  ///< They are bound for a GPU.
  Ended,      ///< On the simulator, so the search will end too.
  Unfinished,
};

/// As much as the experiment's `inspect` asks for. Under `auto`, the user's kernel is searched in full once it has
/// ended on the simulator, and everything else keeps to a budget.
PlanInspection inspectPlan(const Workload& workload, Launches launches, const Context& context);

}  // namespace warpglass
