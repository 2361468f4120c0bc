// A comparison in one sentence.
#pragma once

#include <span>

#include "run/exact_check.h"

namespace warpglass {

/// Says how an output is wrong where the pattern of its mismatches shows that, and otherwise gives the first. Whether
/// rounding may be to blame depends on how the kernel did on exact inputs.
Text explainMismatch(const RunRecord& run, const std::string& tensor, const ExactCheck& exact, const Context& context);
/// Whether the mismatches are no larger than a narrow format's rounding.
bool looksLikeRounding(const Comparison& comparison, const Plan& plan, const Context& context);

Text explainMatch(std::span<const Check> checks, const Accuracy& accuracy, ExactCheck::Outcome onExactInputs);

}  // namespace warpglass
