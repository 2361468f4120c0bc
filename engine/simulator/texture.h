// A texture or surface object. Its handle is the device address of one of these, so it lives, is freed and is captured
// like any other buffer.
#pragma once

#include <array>
#include <cstdint>
#include <type_traits>

namespace warpglass::sim {

struct Texture {
  /// The first two are in the order of cudaChannelFormatKind and cudaTextureAddressMode.
  enum class Channel : std::uint8_t { Signed, Unsigned, Float };
  enum class AddressMode : std::uint8_t { Wrap, Clamp, Mirror, Border };

  /// Elements lie in rows, and rows in slices with no gap between them.
  struct Level {
    std::uint64_t address = 0;
    std::int64_t width = 0, height = 1;
    std::int64_t slices = 1;  ///< The depth, or the layers; six for each cube.
    std::int64_t rowPitchBytes = 0;
  };

  static constexpr std::uint64_t kSignature = 0x65727574'78655457;
  static constexpr int kMaxLevels = 18;

  std::uint64_t signature = kSignature;
  std::array<Level, kMaxLevels> levels{};
  std::int32_t levelCount = 1;
  Channel channel = Channel::Float;
  std::uint8_t channels = 1, channelBytes = 4;  ///< 1, 2 or 4 of each. A float of 2 bytes is a half.

  // A surface has no use for the rest.
  std::array<AddressMode, 3> addressModes{AddressMode::Clamp, AddressMode::Clamp, AddressMode::Clamp};
  bool filters = false, filtersLevels = false;  ///< cudaFilterModeLinear
  bool normalisedCoordinates = false;
  bool normalisedValues = false;  ///< cudaReadModeNormalizedFloat
  bool sRgb = false;
  std::array<float, 4> border{};
  float levelBias = 0, lowestLevel = 0, highestLevel = 0;
};
static_assert(std::is_trivially_copyable_v<Texture>);

}  // namespace warpglass::sim
