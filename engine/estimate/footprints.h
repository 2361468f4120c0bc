// How much of each buffer a launch touches, from how much a sample of its blocks did.
#pragma once

#include "estimate/observation.h"

namespace warpglass::estimate {

/// Fills in all but the addresses. `sizes` and `bytesStored`, over the whole launch, go by Touch::buffer.
void measureFootprints(Observation& observation, std::span<const std::int64_t> sizes,
                       std::span<const double> bytesStored);

}  // namespace warpglass::estimate
