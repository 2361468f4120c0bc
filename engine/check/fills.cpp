#include "check/fills.h"

#include <cstring>

namespace warpglass {
namespace {

std::uint64_t splitMix(std::uint64_t state) {
  state = (state ^ (state >> 30)) * 0xBF58476D1CE4E5B9;
  state = (state ^ (state >> 27)) * 0x94D049BB133111EB;
  return state ^ (state >> 31);
}

}  // namespace

std::uint64_t poisonWord(DataType type) {
  switch (type) {
    case DataType::F32: return 0xFFA5C3D1'FFA5C3D1;
    case DataType::F64: return 0xFFF5A5C3'D1A5C3D1;
    case DataType::F16: return 0xFDD1'FDD1'FDD1'FDD1;
    case DataType::BF16: return 0xFFA5'FFA5'FFA5'FFA5;
    default: return 0xA5A5A5A5'A5A5A5A5;
  }
}

bool isPoison(DataType type, const std::byte* element) {
  const std::uint64_t word = poisonWord(type);
  return std::memcmp(element, &word, sizeOf(type)) == 0;
}

std::uint64_t randomKey(std::uint64_t seed, std::string_view tensor) {
  std::uint64_t key = splitMix(seed);
  for (const char letter : tensor) key = splitMix(key + static_cast<unsigned char>(letter));
  return key;
}

std::uint64_t randomBits(std::uint64_t key, std::int64_t index) {
  return splitMix(key + static_cast<std::uint64_t>(index + 1) * 0x9E3779B97F4A7C15);
}

double randomValue(std::uint64_t key, std::int64_t index, DataType type) {
  const std::uint64_t bits = randomBits(key, index);
  switch (type) {
    case DataType::I8:
    case DataType::I32:
    case DataType::I64: return static_cast<double>(bits % 9) - 4;
    case DataType::U8:
    case DataType::U32:
    case DataType::U64: return static_cast<double>(bits % 9);
    default: return static_cast<double>(static_cast<std::int32_t>(bits >> 40)) * 0x1p-23 - 1;
  }
}

}  // namespace warpglass
