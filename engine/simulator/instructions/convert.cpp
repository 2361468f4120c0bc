// cvt. The conversions of inner loops have handlers of their own; the rest go through a double.
#include "simulator/instructions/floats.h"
#include "simulator/instructions/words.h"
#include "simulator/symbols.h"

namespace warpglass::sim {
namespace {

struct Conversion {
  Type to, from;
  U8 toWhole : 4, rectifies : 4, staysFinite : 4, tiesAway : 4;
};

template <class T>
T wholeNumber(Rounding rounding, T value) {
  if (rounding == Rounding::Nearest) return std::nearbyint(value);
  return rounding == Rounding::Zero   ? std::trunc(value)
         : rounding == Rounding::Down ? std::floor(value)
                                      : std::ceil(value);
}

__int128_t integerFrom(Type type, U64 bits) {
  const int unused = 64 - 8 * bytesOf(type);
  return isSigned(type) ? __int128_t{static_cast<S64>(bits << unused) >> unused} : bits << unused >> unused;
}

U64 clampedToType(Type type, __int128_t value) {
  const __int128_t end = __int128_t{1} << (8 * bytesOf(type) - isSigned(type));
  return static_cast<U64>(std::clamp(value, isSigned(type) ? -end : 0, end - 1));
}

double valueFrom(const Modifiers& m, Type type, U64 bits) {
  if (type == Type::F16) return Half::widen(bits);
  if (type == Type::BF16) return Bfloat::widen(bits);
  if (type == Type::F32) return flushed(m, std::bit_cast<float>(static_cast<U32>(bits)));
  if (type == Type::F64) return std::bit_cast<double>(bits);
  const __int128_t integer = integerFrom(type, bits);
  return sumRoundedToOdd(static_cast<double>(static_cast<S64>(integer >> 32)) * 0x1p32, static_cast<U32>(integer));
}

U64 integerBits(const Conversion& conversion, double whole) {
  if (!std::isnan(whole))
    return clampedToType(conversion.to, static_cast<__int128_t>(std::clamp(whole, -0x1p65, 0x1p65)));
  if (conversion.from != Type::F64 && bytesOf(conversion.to) < 8) return 0;
  return static_cast<U64>(integerFrom(conversion.to, U64{1} << (8 * bytesOf(conversion.to) - 1)));
}

template <class Format>
U64 smallFloatBits(const Modifiers& m, const Conversion& conversion, double value) {
  const U16 bits = Format::narrow(value, m.rounding);
  return conversion.staysFinite && (bits & Format::kNan) == Format::kInfinity ? bits - 1 : bits;
}

U64 tf32Bits(const Modifiers& m, const Conversion& conversion, U32 source, double value) {
  constexpr U32 kLastBit = 1 << 13;
  if (std::isnan(value) && !conversion.tiesAway) return 0x7fffe000;
  const U32 bits = conversion.tiesAway ? (source + (std::isfinite(value) ? kLastBit / 2 : 0)) & -kLastBit
                                       : roundToFormat<8, 10>(value, m.rounding) * kLastBit;
  return conversion.staysFinite && !std::isfinite(std::bit_cast<float>(bits)) ? bits - kLastBit : bits;
}

U64 convertBits(const Modifiers& m, U64 bits) {
  const auto conversion = std::bit_cast<Conversion>(m.variant);
  if (!isFloat(conversion.to) && !isFloat(conversion.from))
    return clampedToType(conversion.to, integerFrom(conversion.from, bits));
  double value = valueFrom(m, conversion.from, bits);
  if (conversion.toWhole) value = wholeNumber(m.rounding, value);
  if (!isFloat(conversion.to)) return integerBits(conversion, value);
  if (m.saturate) value = saturated(value);
  if (conversion.rectifies) value = rectified(value);
  switch (conversion.to) {
    case Type::F16: return smallFloatBits<Half>(m, conversion, value);
    case Type::BF16: return smallFloatBits<Bfloat>(m, conversion, value);
    case Type::TF32: return tf32Bits(m, conversion, bits, value);
    case Type::F64: return std::bit_cast<U64>(value);
    default: break;
  }
  if (std::isnan(value))
    return std::bit_cast<U32>(conversion.from == Type::F64 ? static_cast<float>(value)
                                                           : canonical(static_cast<float>(value)));
  return std::bit_cast<U32>(flushed(m, std::bit_cast<float>(roundToFormat<8, 23>(value, m.rounding))));
}

void convertGenerally(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  Port::Words words = readWords(warp, instruction.operands[1]);
  forEachLane(lanes, [&](int lane) { words[lane] = convertBits(instruction.modifiers, words[lane]); });
  writeWords(warp, instruction.operands[0], lanes, words);
}

void decodeBetweenIntegers(Decoder& d, Type to, Type from) {
  d.output(0, to);
  d.input(1, from);
  // A narrower result must be extended too, in case its register is wider than it.
  const Type narrower = bytesOf(to) <= bytesOf(from) ? to : from;
  if (widthOf(from) == Width::Wide && widthOf(to) == Width::Narrow) {
    d.pureHandler(glue::resize(from, Width::Narrow), Flow::Copy);
    if (bytesOf(to) < 4) d.extendOutputs(to);
  } else {
    d.pureHandler(glue::resize(narrower, widthOf(to)), Flow::Copy);
    if (to == Type::U16 && from == Type::S8) d.extendOutputs(to);
  }
}

S32 clampedWord(double whole, double forNan) {
  whole = whole == whole ? whole : forNan;
  whole = whole > -0x1p31 ? whole : -0x1p31;
  return static_cast<S32>(whole < 0x1p31 - 1 ? whole : 0x1p31 - 1);
}

/// Returns whether it is one of them.
bool decodeFrequentConversion(Decoder& d, const Conversion& conversion) {
  const Modifiers& modifiers = d.instruction().modifiers;
  const auto tryAs = [&](Type to, Type from, auto function) {
    if (conversion.to == to && conversion.from == from) vectorised(d, function);
  };
  const auto tryWhole = [&]<Rounding Mode>() {
    if (modifiers.rounding != Mode) return;
    tryAs(Type::F32, Type::F32,
          [](const Modifiers& m, float a) { return finished(m, wholeNumber(Mode, flushed(m, a))); });
    tryAs(Type::S32, Type::F32,
          [](const Modifiers& m, float a) { return clampedWord(wholeNumber(Mode, flushed(m, a)), 0); });
    if (modifiers.flushToZero || modifiers.saturate) return;
    tryAs(Type::S32, Type::F64, [](double a) { return clampedWord(wholeNumber(Mode, a), -0x1p31); });
  };
  if (conversion.rectifies || conversion.staysFinite) return false;
  if (conversion.toWhole) {
    tryWhole.operator()<Rounding::Zero>();
    tryWhole.operator()<Rounding::Nearest>();
    tryWhole.operator()<Rounding::Down>();
  } else if (modifiers.flushToZero || modifiers.saturate) {
    tryAs(Type::F32, Type::F32, [](const Modifiers& m, float a) { return finished(m, flushed(m, a)); });
  } else if (modifiers.rounding == Rounding::Nearest) {
    tryAs(Type::F64, Type::U32, [](U32 a) { return static_cast<double>(a); });
    tryAs(Type::F32, Type::F16, [](U16 a) { return canonical(Half::widen(a)); });
    tryAs(Type::F32, Type::BF16, [](U16 a) { return Bfloat::widen(a); });
    tryAs(Type::F32, Type::S32, [](S32 a) { return static_cast<float>(a); });
    tryAs(Type::F32, Type::U32, [](U32 a) { return static_cast<float>(a); });
    tryAs(Type::F32, Type::F64, [](double a) { return static_cast<float>(a); });
    tryAs(Type::F64, Type::F32, [](float a) { return static_cast<double>(a); });
    tryAs(Type::F64, Type::S32, [](S32 a) { return static_cast<double>(a); });
  }
  return d.instruction().handler != nullptr;
}

void decodeConvert(Decoder& d) {
  d.takeFloatModifiers();
  Modifiers& modifiers = d.instruction().modifiers;
  const std::optional<int> whole = d.takeOneOf({"rni", "rzi", "rmi", "rpi"});
  if (whole) modifiers.rounding = static_cast<Rounding>(*whole);
  Conversion conversion{d.takeType(),   d.takeType(),        whole.has_value(),
                        d.take("relu"), d.take("satfinite"), d.take("rna")};
  const Type to = conversion.to, from = conversion.from;
  if (to == Type::Pred || from == Type::Pred || from == Type::F16x2 || from == Type::BF16x2 || from == Type::TF32)
    d.reject();
  if (!isFloat(to) && !isFloat(from) && !modifiers.saturate) return decodeBetweenIntegers(d, to, from);
  if (to == Type::F16) modifiers.flushToZero = false;  // The hardware ignores it there.
  if (decodeFrequentConversion(d, conversion)) return;
  if (to == Type::F64 && (from == Type::S64 || from == Type::U64)) {
    return withType<S64, U64>(from, [&]<class T>(T) {
      // Clang converts a U64 by subtracting, which makes 0 negative when it rounds down.
      rounded(d, [](const Modifiers& m, T a) { return finished(m, a == 0 ? 0.0 : static_cast<double>(a)); });
    });
  }
  if (to == Type::F16x2 || to == Type::BF16x2) {
    conversion.to = to == Type::F16x2 ? Type::F16 : Type::BF16;
    lanewise(d, [](const Modifiers& m, U32 high, U32 low) {
      return static_cast<U32>(convertBits(m, high) << 16 | convertBits(m, low));
    });
  } else {
    d.output(0, to);
    d.input(1, from);
    d.pureHandler({convertGenerally});
  }
  modifiers.variant = std::bit_cast<U32>(conversion);
}

constexpr U32 kHasFiveExponentBits = 1, kRectifiesFp8 = 2;

/// Always to the nearest, and never to infinity.
U32 fp8Bits(const Modifiers& m, double value) {
  if (std::isnan(value)) return 0x7f;
  if ((m.variant & kRectifiesFp8) != 0) value = rectified(value);
  if ((m.variant & kHasFiveExponentBits) != 0)
    return roundToFormat<5, 2>(std::clamp(value, -57344.0, 57344.0), Rounding::Nearest);
  // e4m3 has numbers where other formats have infinity. It is the lower half of a format with a fifth exponent bit.
  const U32 bits = roundToFormat<5, 3>(std::clamp(value, -448.0, 448.0) / 256, Rounding::Nearest);
  return (bits >> 1 & 0x80) | (bits & 0x7f);
}

U32 halfFromFp8(const Modifiers& m, U8 bits) {
  const double value = (m.variant & kHasFiveExponentBits) != 0 ? Half::widen(bits << 8) : widenE4m3(bits);
  return Half::narrow((m.variant & kRectifiesFp8) != 0 ? rectified(value) : value);
}

void decodeConvertFp8(Decoder& d) {
  const std::optional<int> format = d.takeOneOf({"e4m3x2", "e5m2x2"});
  if (!format || !d.take("rn")) d.reject();
  d.instruction().modifiers.variant = *format | (d.take("relu") ? kRectifiesFp8 : 0);
  const bool narrows = d.take("satfinite");
  if (narrows && d.take("f32")) {
    return lanewise(d,
                    [](const Modifiers& m, float high, float low) { return fp8Bits(m, high) << 8 | fp8Bits(m, low); });
  }
  if (!d.take("f16x2")) d.reject();
  if (!narrows)
    return lanewise(
        d, [](const Modifiers& m, U16 pair) { return halfFromFp8(m, pair >> 8) << 16 | halfFromFp8(m, pair); });
  lanewise(d, [](const Modifiers& m, U32 pair) {
    return fp8Bits(m, Half::widen(pair >> 16)) << 8 | fp8Bits(m, Half::widen(pair));
  });
}

}  // namespace

std::span<const Opcode> convertOpcodes() {
  static constexpr Opcode kOpcodes[] = {
      {"cvt", decodeConvert},
      {"cvt", decodeConvertFp8},
  };
  return kOpcodes;
}

}  // namespace warpglass::sim
