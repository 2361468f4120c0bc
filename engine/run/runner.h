// The steps of one run: compile, make inputs, inspect, launch, sample, compare.
#pragma once

#include "run/run_record.h"

namespace warpglass {

/// Keeps the run's tensors in `store`. Throws Refusal, and Stopped.
Result runExperiment(const Experiment& experiment, RunStore& store, const Context& context);
/// Answers EstimateRun.
Result estimateExperiment(Experiment experiment, RunStore& store, const Context& context);

/// Samples a finished run again, `count` times, as progress.
void repeatRun(const RunRecord& record, std::int64_t count, const Context& context);

}  // namespace warpglass
