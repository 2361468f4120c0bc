// The values that tensors get where the user chose none: the poison, and random numbers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "warpglass/data_type.h"

namespace warpglass {

/// For floats a signalling NaN, which no arithmetic produces; for integers an unlikely number.
std::uint64_t poisonWord(DataType type);
bool isPoison(DataType type, const std::byte* element);

/// `random` is a function of seed, tensor name and logical index alone, the same on every machine and in every layout.
/// Element i takes SplitMix64's output for the state randomKey + (i + 1)·0x9E3779B97F4A7C15. Its top 24 bits give a
/// float in [−1, 1); its remainder by 9 gives an integer from −4 to 4, or from 0 to 8 if unsigned.
std::uint64_t randomKey(std::uint64_t seed, std::string_view tensor);
std::uint64_t randomBits(std::uint64_t key, std::int64_t index);
double randomValue(std::uint64_t key, std::int64_t index, DataType type);

}  // namespace warpglass
