// What the tensors hold before a run.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "core/host_buffer.h"
#include "plan/plan.h"

namespace warpglass {

/// Each tensor's bytes: its fill, with everything else poisoned. Throws a Refusal for a fill that does not fit.
std::vector<HostBuffer> makeImages(const Plan& plan, const Context& context);

/// For floats a signalling NaN, which no arithmetic produces; for integers an unlikely number.
std::uint64_t poisonWord(DataType type);

/// `random` is a function of seed, tensor name and logical index alone, the same on every machine and in every layout.
/// Element i takes SplitMix64's output for the state randomKey + (i + 1)·0x9E3779B97F4A7C15. Its top 24 bits give a
/// float in [−1, 1); its remainder by 9 gives an integer from −4 to 4, or from 0 to 8 if unsigned.
std::uint64_t randomKey(std::uint64_t seed, std::string_view tensor);
double randomValue(std::uint64_t key, std::int64_t index, DataType type);

}  // namespace warpglass
