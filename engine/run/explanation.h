// A comparison in one sentence.
#pragma once

#include <span>

#include "check/comparison.h"
#include "plan/plan.h"

namespace warpglass {

/// Says how an output is wrong where the pattern of its mismatches shows that, and otherwise gives the first.
Text explainMismatch(const Comparison& comparison, const Plan& plan, const Context& context);

Text explainMatch(std::span<const Check> checks, const Accuracy& accuracy);

}  // namespace warpglass
