// tex and tld4
#include "simulator/instructions/floats.h"
#include "simulator/instructions/texels.h"

namespace warpglass::sim {
namespace {

using Mode = Texture::AddressMode;
using Colour = std::array<double, 4>;
using Texel = std::array<U32, 4>;

/// The texture unit places a point between two texels, or two levels, with 8 bits.
constexpr int kFractionBits = 8, kWhole = 1 << kFractionBits;

enum class Detail : U8 { Base, Level, Gradient };

struct Fetch {
  U8 axes : 4, component : 4;
  U8 cube : 4, byIndex : 4;
  bool gathers;
  Detail detail;
};

/// Where a lane looks in one level: the first of two texels along each axis, and the weight of the second.
struct Footprint {
  const Texture::Level* level = nullptr;
  S64 slice = 0;
  std::array<S64, 3> first{};
  std::array<int, 3> fraction{};
};

/// Which face a direction points at, and where on it.
int projectOnCube(std::array<float, 3>& at) {
  const auto [x, y, z] = at;
  const int axis = std::abs(z) >= std::max(std::abs(x), std::abs(y)) ? 2 : std::abs(y) >= std::abs(x) ? 1 : 0;
  const float major = std::abs(at[axis]);
  const int face = 2 * axis + (at[axis] < 0);
  const std::array s{-z, z, x, x, x, -x}, t{-y, -y, z, -z, -y, -y};
  at = {(s[face] / major + 1) / 2, (t[face] / major + 1) / 2, 0};
  return face;
}

/// -1 for the border.
S64 addressed(S64 index, S64 size, Mode mode) {
  if (index >= 0 && index < size) return index;
  if (mode == Mode::Border) return -1;
  if (mode == Mode::Clamp) return index < 0 ? 0 : size - 1;
  const S64 period = mode == Mode::Wrap ? size : 2 * size, place = (index % period + period) % period;
  return place < size ? place : period - 1 - place;
}

/// The weights have 8 bits too, and add up to a whole: it is split along x, then z, then y, and rounded each time.
int weightOf(const Footprint& footprint, int corner) {
  const int half = kWhole / 2 - 1 + (corner & 1);
  int weight = kWhole;
  for (const int axis : {0, 2, 1}) {
    const int second = (weight * footprint.fraction[axis] + half) >> kFractionBits;
    weight = (corner >> axis & 1) != 0 ? second : weight - second;
  }
  return weight;
}

/// A normalised coordinate is cut to 21 bits of fraction, or to as many as place it in a larger texture.
double inTexels(float normalised, S64 size) {
  const int bits = std::max(21, static_cast<int>(std::bit_width(static_cast<U64>(size - 1))) + kFractionBits);
  const auto scale = static_cast<double>(S64{1} << bits);
  return std::floor(normalised * scale) / scale * static_cast<double>(size);
}

class Sampler {
 public:
  Sampler(Warp& warp, const Instruction& instruction, const Texture& texture)
      : warp_(warp),
        instruction_(instruction),
        texture_(texture),
        fetch_(std::bit_cast<Fetch>(instruction.modifiers.variant)),
        givesFloats_(texture.channel == Texture::Channel::Float || texture.normalisedValues),
        filters_(fetch_.gathers || (texture.filters && givesFloats_ && !fetch_.byIndex)),
        axes_(fetch_.axes == 1 && texture.addressModes[1] == Mode::Border ? 2 : fetch_.axes) {}

  void sample(LaneMask lanes, std::array<Texel, kWarpSize>& results) {
    std::array<int, kWarpSize> levels{};
    LaneMask between = 0;
    forEachLane(lanes, [&](int lane) {
      levels[lane] = levelOf(lane);
      footprints_[lane] = footprintOf(lane, levels[lane] >> kFractionBits);
      if (levels[lane] % kWhole != 0) between |= laneBit(lane);
    });
    if (fetch_.gathers) return gather(lanes, results);
    if (!filters_ && between == 0) return load(lanes, 0, results);
    std::array<Colour, kWarpSize> sums{};
    accumulate(lanes, sums, [&](int lane) { return kWhole - levels[lane] % kWhole; });
    forEachLane(between, [&](int lane) { footprints_[lane] = footprintOf(lane, (levels[lane] >> kFractionBits) + 1); });
    accumulate(between, sums, [&](int lane) { return levels[lane] % kWhole; });
    forEachLane(lanes, [&](int lane) {
      for (int i = 0; i < 4; ++i) results[lane][i] = std::bit_cast<U32>(rounded(sums[lane][i]));
    });
  }

 private:
  template <class T>
  T input(int number, int lane) const {
    return readLane<T>(warp_.row(instruction_.operands[instruction_.outputs + number]), lane);
  }

  std::array<S64, 3> sizesOf(const Texture::Level& level) const { return {level.width, level.height, level.slices}; }

  /// With 8 bits of fraction.
  int levelOf(int lane) const {
    if (texture_.levelCount == 1) return 0;
    double level = fetch_.detail == Detail::Level ? input<float>(kTexelOperands, lane) : 0;
    if (fetch_.detail == Detail::Gradient) {
      std::array<double, 2> squares{};
      for (int i = 0; i < 2 * fetch_.axes; ++i) {
        const auto size = static_cast<double>(sizesOf(texture_.levels[0])[i / 2]);
        squares[i % 2] += std::pow(size * input<float>(kTexelOperands + i, lane), 2);
      }
      level = std::log2(std::max(squares[0], squares[1])) / 2;
    }
    level = std::fmin(std::fmax(level + texture_.levelBias, texture_.lowestLevel), texture_.highestLevel);
    const auto fixed = static_cast<int>(std::fmin(std::fmax(level, 0), texture_.levelCount - 1) * kWhole);
    return texture_.filtersLevels && givesFloats_ ? fixed : (fixed + kWhole / 2) & -kWhole;
  }

  Footprint footprintOf(int lane, int levelNumber) const {
    Footprint footprint{&texture_.levels[levelNumber]};
    const std::array<S64, 3> sizes = sizesOf(*footprint.level);
    const int faces = fetch_.cube ? 6 : 1;
    footprint.slice = std::min<S64>(input<U32>(1, lane), std::max<S64>(sizes[2] / faces - 1, 0)) * faces;
    if (fetch_.byIndex) {
      for (int axis = 0; axis < fetch_.axes; ++axis) footprint.first[axis] = input<S32>(2 + axis, lane);
      return footprint;
    }
    std::array<float, 3> at{input<float>(2, lane), input<float>(3, lane), input<float>(4, lane)};
    if (fetch_.cube) footprint.slice += projectOnCube(at);
    for (int axis = 0; axis < axes_; ++axis) {
      const bool normalised = texture_.normalisedCoordinates || fetch_.cube;
      const double exact = normalised ? inTexels(at[axis], sizes[axis]) : at[axis];
      const double place = std::isnan(exact) ? 0 : std::clamp(exact, -0x1p50, 0x1p50);
      const auto fixed = static_cast<S64>(std::floor(filters_ ? (place - 0.5) * kWhole + 0.5 : place * kWhole));
      footprint.first[axis] = fixed >> kFractionBits;
      footprint.fraction[axis] = filters_ ? static_cast<int>(fixed & (kWhole - 1)) : 0;
    }
    return footprint;
  }

  Mode modeOf(int axis) const {
    const Mode mode = texture_.addressModes[axis];
    if (fetch_.byIndex) return Mode::Border;
    return texture_.normalisedCoordinates || mode == Mode::Border ? mode : Mode::Clamp;
  }

  U32 valueOf(const std::byte* stored, int channel) const {
    const int bits = 8 * texture_.channelBytes;
    const U32 raw = bits == 32 ? readAs<U32>(stored) : bits == 16 ? readAs<U16>(stored) : readAs<U8>(stored);
    if (texture_.channel == Texture::Channel::Float) return bits == 16 ? std::bit_cast<U32>(Half::widen(raw)) : raw;
    const bool isSigned = texture_.channel == Texture::Channel::Signed;
    const S64 whole = isSigned ? static_cast<S32>(raw << (32 - bits)) >> (32 - bits) : S64{raw};
    if (!texture_.normalisedValues) return static_cast<U32>(whole);
    float value = static_cast<float>(whole) / static_cast<float>((S64{1} << (bits - isSigned)) - 1);
    if (!filters_) value = std::max(value, -1.0F);
    if (texture_.sRgb && channel < 3)
      value = value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
    return std::bit_cast<U32>(value);
  }

  /// A filtered value has 16 bits, unless the texels have more.
  float rounded(double sum) const {
    if (texture_.channelBytes == 4 || texture_.sRgb || std::isnan(sum)) return static_cast<float>(sum);
    if (texture_.channel == Texture::Channel::Float) return Half::widen(Half::narrow(sum));
    const double whole = texture_.channel == Texture::Channel::Signed ? 32767 : 65535;
    return static_cast<float>(std::max(std::round(sum * whole) / whole, -1.0));
  }

  /// One corner of each lane's footprint; its bits say along which axes it is the second texel.
  void load(LaneMask lanes, int corner, std::array<Texel, kWarpSize>& texels) {
    Addresses addresses{};
    LaneMask inside = lanes;
    forEachLane(lanes, [&](int lane) {
      const Footprint& footprint = footprints_[lane];
      const std::array<S64, 3> sizes = sizesOf(*footprint.level);
      std::array<S64, 3> at{0, 0, footprint.slice};
      for (int axis = 0; axis < axes_; ++axis) {
        at[axis] = addressed(footprint.first[axis] + (corner >> axis & 1), sizes[axis], modeOf(axis));
        if (at[axis] < 0) inside &= ~laneBit(lane);
      }
      addresses[lane] = rowAddress(*footprint.level, at[1], at[2]) + at[0] * elementBytesOf(texture_);
    });
    Values values;
    warp_.port().load(warp_, instruction_, inside, addresses, elementBytesOf(texture_), values);
    forEachLane(lanes, [&](int lane) {
      texels[lane] = {};
      for (int i = 0; i < texture_.channels; ++i) {
        if ((inside & laneBit(lane)) != 0) {
          texels[lane][i] = valueOf(&values[lane][std::size_t{texture_.channelBytes} * i], i);
        } else if (!fetch_.byIndex) {
          texels[lane][i] = std::bit_cast<U32>(texture_.border[i]);
        }
      }
    });
  }

  void gather(LaneMask lanes, std::array<Texel, kWarpSize>& results) {
    constexpr std::array kCorners{2, 3, 1, 0};
    std::array<Texel, kWarpSize> texels;
    for (int i = 0; i < 4; ++i) {
      load(lanes, kCorners[i], texels);
      forEachLane(lanes, [&](int lane) { results[lane][i] = texels[lane][fetch_.component]; });
    }
  }

  /// Texels that have no weight are not read, so they may be unset.
  template <class Share>
  void accumulate(LaneMask lanes, std::array<Colour, kWarpSize>& sums, Share share) {
    std::array<Texel, kWarpSize> texels;
    for (int corner = 0; corner < 1 << axes_; ++corner) {
      LaneMask some = 0;
      forEachLane(lanes, [&](int lane) { some |= weightOf(footprints_[lane], corner) != 0 ? laneBit(lane) : 0; });
      if (some == 0) continue;
      load(some, corner, texels);
      forEachLane(some, [&](int lane) {
        const double weight = weightOf(footprints_[lane], corner) * 0x1p-16 * share(lane);
        for (int i = 0; i < texture_.channels; ++i) sums[lane][i] += weight * std::bit_cast<float>(texels[lane][i]);
      });
    }
  }

  Warp& warp_;
  const Instruction& instruction_;
  const Texture& texture_;
  const Fetch fetch_;
  const bool givesFloats_, filters_;
  const int axes_;  ///< A line is a plane of one row, read at its edge, so half of a filtered value is the border's.
  std::array<Footprint, kWarpSize> footprints_;
};

void fetchTexels(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  std::array<Texel, kWarpSize> results{};
  forEachObject(warp, instruction, lanes, [&](const Texture& texture, LaneMask some) {
    Sampler(warp, instruction, texture).sample(some, results);
  });
  for (int i = 0; i < instruction.outputs; ++i) {
    writeLanes<U32>(warp.row(instruction.operands[i]), lanes, [&](int lane) { return results[lane][i]; });
  }
}

void decodeTextureFetch(Decoder& d) {
  const std::optional<int> component = d.takeOneOf({"r", "g", "b", "a"});
  const auto detail = static_cast<Detail>(d.takeOneOf({"base", "level", "grad"}).value_or(0));
  const Geometry geometry = takeGeometry(d);
  const Type result = d.takeType(), coordinate = d.takeType();
  const bool known = d.take("v4") && (result == Type::F32 || result == Type::U32 || result == Type::S32) &&
                     (coordinate == Type::F32 || (coordinate == Type::S32 && detail == Detail::Base));
  if (!known || component.has_value() != (d.name() == "tld4") || (geometry.cube && detail == Detail::Gradient))
    d.reject();
  d.output(0, result, 4);
  bindTexel(d, 1, geometry, coordinate);
  if (detail == Detail::Level) d.input(2, Type::F32);
  // Along each axis, the change across the picture and then that down it.
  for (int i = 0; detail == Detail::Gradient && i < 2 * geometry.axes; ++i) {
    const ptx::Term& gradient = d.term(2 + i % 2);
    if (std::ssize(gradient.parts) < geometry.axes) d.reject();
    d.markUsed(2 + i % 2);
    d.inputTerm(gradient.parts[i / 2], Type::F32);
  }
  d.instruction().modifiers.variant =
      std::bit_cast<U32>(Fetch{geometry.axes, static_cast<U8>(component.value_or(0)), geometry.cube,
                               coordinate == Type::S32, component.has_value(), detail});
  d.handler(upToAvx2<fetchTexels>(), Flow::LoadAll);
}

}  // namespace

std::span<const Opcode> textureOpcodes() {
  static constexpr Opcode kOpcodes[] = {{"tex", decodeTextureFetch}, {"tld4", decodeTextureFetch}};
  return kOpcodes;
}

}  // namespace warpglass::sim
