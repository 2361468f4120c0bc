// How many timing samples to take.
#pragma once

#include <optional>
#include <vector>

#include "plan/session.h"

namespace warpglass {

/// Warms up and samples by the experiment's options, and reports the samples as they come. `firstUs` is the checked
/// launch's time, where that counts as a sample.
std::vector<double> takeSamples(Session& session, const Plan& plan, std::optional<double> firstUs,
                                const Context& context);

/// Takes `count` more, and only reports them.
void repeatSamples(Session& session, const Plan& plan, std::int64_t count, const Context& context);

}  // namespace warpglass
