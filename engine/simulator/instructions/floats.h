// What the families of floating-point instructions have in common.
#pragma once

#include <cfenv>
#include <cmath>
#include <limits>

#include "simulator/lanes.h"

namespace warpglass::sim {

/// Arithmetic in f32 gives one NaN only.
template <class T>
inline T canonical(T value) {
  if constexpr (sizeof(T) == 4) return std::isnan(value) ? std::bit_cast<float>(0x7fffffffU) : value;
  return value;
}

template <class T>
inline T flushed(const Modifiers& modifiers, T value) {
  const T least = modifiers.flushToZero ? std::numeric_limits<T>::min() : 0;
  return std::abs(value) < least ? std::copysign(T{0}, value) : value;
}

/// A result, with .ftz and .sat applied.
template <class T>
inline T finished(const Modifiers& modifiers, T value) {
  if (modifiers.saturate) value = value > 0 ? std::min(value, T{1}) : T{0};
  return canonical(flushed(modifiers, value));
}

inline bool isPlain(const Modifiers& modifiers) {
  return modifiers.rounding == Rounding::Nearest && !modifiers.flushToZero && !modifiers.saturate;
}

/// Runs `Body` with the host's arithmetic rounding as the instruction says.
template <Handler Body>
void withRounding(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  constexpr std::array kModes{FE_TONEAREST, FE_TOWARDZERO, FE_DOWNWARD, FE_UPWARD};
  std::fesetround(kModes[static_cast<int>(instruction.modifiers.rounding)]);
  Body(warp, instruction, lanes);
  std::fesetround(FE_TONEAREST);
}

/// Like lanewise, for a function whose arithmetic must round as the instruction says.
template <class F>
void rounded(Decoder& decoder, F function) {
  lanewise(decoder, function);
  if (decoder.instruction().modifiers.rounding != Rounding::Nearest)
    decoder.pureHandler({withRounding<HandlersFor<F>::oneByOne>});
}

/// The same, vectorised where `Often` says that inner loops have it.
template <bool Often, class F>
void rounded(Decoder& decoder, F function) {
  if constexpr (Often) {
    vectorised(decoder, function);
    if (decoder.instruction().modifiers.rounding != Rounding::Nearest)
      decoder.pureHandler({upToAvx2<withRounding<HandlersFor<F>::allAtOnce>>()});
  } else {
    rounded(decoder, function);
  }
}

/// Rounds a number that is no NaN to a binary format with infinities, and gives its bits.
template <int ExponentBits, int FractionBits>
inline U32 roundToFormat(double value, Rounding rounding) {
  constexpr U64 kInfinity = ((U64{1} << ExponentBits) - 1) << FractionBits;
  const U64 bits = std::bit_cast<U64>(value);
  const U32 sign = bits >> 63 << (ExponentBits + FractionBits);
  const int exponent = static_cast<int>(bits >> 52 & 0x7ff) - 1024 + (1 << (ExponentBits - 1));
  const int dropped = std::min(52 - FractionBits + std::max(0, 1 - exponent), 63);
  const U64 significand = (bits & ((U64{1} << 52) - 1)) | U64{value != 0} << 52;
  const U64 rest = significand & ((U64{1} << dropped) - 1), half = U64{1} << (dropped - 1);
  U64 kept = (static_cast<U64>(std::max(exponent, 1) - 1) << FractionBits) + (significand >> dropped);
  const bool away = rounding == (sign != 0 ? Rounding::Down : Rounding::Up), nearest = rounding == Rounding::Nearest;
  kept += nearest ? rest + (kept & 1) > half : away && rest != 0;
  return sign | static_cast<U32>(std::min(kept, nearest || away || std::isinf(value) ? kInfinity : kInfinity - 1));
}

/// a + b, with an odd last bit if it is inexact. Rounding that to a narrower format is as good as rounding once.
inline double sumRoundedToOdd(double a, double b) {
  const double sum = a + b, part = sum - a, error = (a - (sum - part)) + (b - part);
  const U64 bits = std::bit_cast<U64>(sum);
  if (!std::isfinite(sum) || error == 0 || bits % 2 != 0) return sum;
  return std::bit_cast<double>((error > 0) == (sum > 0) ? bits + 1 : bits - 1);
}

/// A 16-bit floating-point format.
template <int FractionBits>
struct SmallFloat {
  static constexpr int kBias = (1 << (14 - FractionBits)) - 1;
  static constexpr U16 kSign = 0x8000, kNan = 0x7fff, kInfinity = kNan >> FractionBits << FractionBits;

  static float widen(U16 bits) {
    const U32 sign = static_cast<U32>(bits & kSign) << 16, magnitude = static_cast<U32>(bits & kNan)
                                                                       << (23 - FractionBits);
    if constexpr (kBias == 127) return std::bit_cast<float>(sign | magnitude);
    // Subnormals get an implicit one that is then taken away, as arithmetic on the host's own subnormals is slow.
    const U32 rebiased = magnitude + ((127 - kBias) << 23), subnormal = -static_cast<U32>((bits & kInfinity) == 0);
    const float value =
        std::bit_cast<float>(rebiased + (subnormal & 1 << 23)) - std::bit_cast<float>(subnormal & (128 - kBias) << 23);
    const U32 special = -static_cast<U32>((bits & kInfinity) == kInfinity) & 0x7f800000;
    return std::bit_cast<float>(std::bit_cast<U32>(value) | special | sign);
  }

  static U16 narrow(double value, Rounding rounding = Rounding::Nearest) {
    return std::isnan(value) ? kNan : roundToFormat<15 - FractionBits, FractionBits>(value, rounding);
  }

  static U16 flush(const Modifiers& modifiers, U16 bits) {
    return modifiers.flushToZero && (bits & kInfinity) == 0 ? bits & kSign : bits;
  }
};
using Half = SmallFloat<10>;
using Bfloat = SmallFloat<7>;

inline float widenE4m3(U8 bits) {
  return (bits & 0x7f) == 0x7f ? std::numeric_limits<float>::quiet_NaN()
                               : 256 * Half::widen((bits & 0x80) << 8 | (bits & 0x7f) << 7);
}

/// Calls visit(Half{}) or visit(Bfloat{}) for one of the four 16-bit types, and rejects any other.
template <class Visit>
void withSmallFloat(Type type, Visit visit) {
  if (type == Type::F16 || type == Type::F16x2) return visit(Half{});
  if (type != Type::BF16 && type != Type::BF16x2) Decoder::reject();
  visit(Bfloat{});
}

/// .sat and .relu
inline double saturated(double value) { return value > 0 ? std::min(value, 1.0) : 0; }
inline double rectified(double value) { return value <= 0 ? 0 : value; }

/// A NaN loses to a number, and -0 is less than +0.
template <class T>
inline T minimumOf(T a, T b) {
  return std::isnan(a) || b < a || (a == b && std::signbit(b)) ? b : a;
}
template <class T>
inline T maximumOf(T a, T b) {
  return std::isnan(a) || b > a || (a == b && std::signbit(a)) ? b : a;
}

/// min or max, with Modifiers::variant from takeExtremeModifiers.
constexpr U32 kTakesMaximum = 1, kPassesNan = 2, kXorsSigns = 4;
inline void takeExtremeModifiers(Decoder& d) {
  d.instruction().modifiers.variant = (d.name() == "max" ? kTakesMaximum : 0) | (d.take("NaN") ? kPassesNan : 0) |
                                      (d.take("xorsign") && d.take("abs") ? kXorsSigns : 0);
}
template <class T>
inline T extremeOf(const Modifiers& m, T a, T b) {
  if ((m.variant & kPassesNan) != 0 && std::isunordered(a, b)) return a + b;
  const auto pick = (m.variant & kTakesMaximum) != 0 ? maximumOf<T> : minimumOf<T>;
  if ((m.variant & kXorsSigns) == 0) return pick(a, b);
  const T magnitude = pick(std::abs(a), std::abs(b));
  return std::signbit(a) != std::signbit(b) ? -magnitude : magnitude;
}

}  // namespace warpglass::sim
