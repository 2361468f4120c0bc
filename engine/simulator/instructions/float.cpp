// Arithmetic in f32 and f64.
#include <functional>

#include "simulator/instructions/floats.h"

namespace warpglass::sim {
namespace {

template <class Visit>
void withFloat(Decoder& d, Visit visit) {
  d.takeFloatModifiers();
  withType<float, double>(d.takeType(), visit);
}

/// .ftz also flushes a product that reaches the least normal number only by being rounded as a subnormal one.
/// `doubled` is the same product with a factor doubled.
template <class T>
T finishedProduct(const Modifiers& m, T value, T doubled) {
  const bool tiny = std::abs(doubled) < (m.flushToZero ? 2 * std::numeric_limits<T>::min() : 0);
  return finished(m, tiny ? std::copysign(T{0}, value) : value);
}

template <class Operation>
void decodeArithmetic(Decoder& d) {
  if (d.name() == "div") d.take("full");
  withFloat(d, [&]<class T>(T) {
    if (isPlain(d.instruction().modifiers)) return vectorised(d, [](T a, T b) { return canonical(Operation{}(a, b)); });
    rounded<sizeof(T) == 4>(d, [](const Modifiers& m, T a, T b) {
      constexpr bool kAdds = std::is_same_v<Operation, std::plus<>> || std::is_same_v<Operation, std::minus<>>;
      a = flushed(m, a), b = flushed(m, b);
      return kAdds ? finished(m, Operation{}(a, b)) : finishedProduct(m, Operation{}(a, b), Operation{}(2 * a, b));
    });
  });
}

void decodeFusedMultiplyAdd(Decoder& d) {
  withFloat(d, [&]<class T>(T) {
    if (isPlain(d.instruction().modifiers))
      return vectorised(d, [](T a, T b, T c) { return canonical(std::fma(a, b, c)); });
    rounded<sizeof(T) == 4>(d, [](const Modifiers& m, T a, T b, T c) {
      a = flushed(m, a), b = flushed(m, b), c = flushed(m, c);
      return finishedProduct(m, std::fma(a, b, c), std::fma(2 * a, b, 2 * c));
    });
  });
}

/// The library's transcendental functions take one value at a time.
enum class Lanes : bool { OneByOne, AllAtOnce };

template <auto Function, Lanes Taken = Lanes::AllAtOnce>
void decodeUnary(Decoder& d) {
  d.take("approx");
  withFloat(d, [&]<class T>(T) {
    rounded<Taken == Lanes::AllAtOnce>(
        d, [](const Modifiers& m, T a) { return finished(m, static_cast<T>(Function(flushed(m, a)))); });
  });
}

/// It multiplies by the reciprocal, which is zero for a divisor beyond 2¹²⁶.
void decodeFastDivide(Decoder& d) {
  d.takeFloatModifiers();
  if (!d.take("approx") || !d.take("f32")) d.reject();
  vectorised(d, [](const Modifiers& m, float a, float b) {
    a = flushed(m, a);
    return finished(m, std::abs(b) > 0x1p126F ? a * std::copysign(0.0F, b) : a / flushed(m, b));
  });
}

/// These read and write only the upper word of a double.
template <auto Function>
void decodeCoarseDouble(Decoder& d) {
  if (!d.take("approx") || !d.takeFloatModifiers().flushToZero || !d.take("f64")) d.reject();
  lanewise(d, [](const Modifiers& m, U64 a) {
    const double result = flushed(m, Function(flushed(m, std::bit_cast<double>(a >> 32 << 32))));
    return std::isnan(result) ? U64{0x7fffffff} << 32 : std::bit_cast<U64>(result) >> 32 << 32;
  });
}

void decodeExtreme(Decoder& d) {
  takeExtremeModifiers(d);
  withFloat(d, [&]<class T>(T) {
    const Modifiers& modifiers = d.instruction().modifiers;
    if (isPlain(modifiers) && modifiers.variant == 0)
      return vectorised(d, [](T a, T b) { return canonical(minimumOf(a, b)); });
    if (isPlain(modifiers) && modifiers.variant == kTakesMaximum)
      return vectorised(d, [](T a, T b) { return canonical(maximumOf(a, b)); });
    lanewise(d, [](const Modifiers& m, T a, T b) { return canonical(extremeOf(m, flushed(m, a), flushed(m, b))); });
  });
}

void decodeTestClass(Decoder& d) {
  // Each property is a set of classes: zero, subnormal, normal, infinite and NaN, from bit 0. PTX calls zero normal.
  constexpr std::array<U32, 6> kClasses{0b00111, 0b01000, 0b01111, 0b10000, 0b00101, 0b00010};
  const std::optional<int> property =
      d.takeOneOf({"finite", "infinite", "number", "notanumber", "normal", "subnormal"});
  if (!property) d.reject();
  d.instruction().modifiers.variant = kClasses[*property];
  withType<float, double>(d.takeType(), [&]<class T>(T) {
    lanewise(d, [](const Modifiers& m, T a) {
      const int kind = a == 0 ? 0 : std::isnan(a) ? 4 : std::isinf(a) ? 3 : std::isnormal(a) ? 2 : 1;
      return (m.variant >> kind & 1) != 0;
    });
  });
}

void decodeCopySign(Decoder& d) {
  withFloat(d, [&]<class T>(T) { vectorised(d, [](T sign, T magnitude) { return std::copysign(magnitude, sign); }); });
}

}  // namespace

std::span<const Opcode> floatOpcodes() {
  static constexpr Opcode kOpcodes[] = {
      {"add", decodeArithmetic<std::plus<>>},
      {"sub", decodeArithmetic<std::minus<>>},
      {"mul", decodeArithmetic<std::multiplies<>>},
      {"div", decodeArithmetic<std::divides<>>},
      {"div", decodeFastDivide},
      {"fma", decodeFusedMultiplyAdd},
      {"mad", decodeFusedMultiplyAdd},
      {"min", decodeExtreme},
      {"max", decodeExtreme},
      {"copysign", decodeCopySign},
      {"testp", decodeTestClass},
      {"neg", decodeUnary<[](auto a) { return -a; }>},
      {"abs", decodeUnary<[](auto a) { return std::abs(a); }>},
      {"sqrt", decodeUnary<[](auto a) { return std::sqrt(a); }>},
      {"rcp", decodeCoarseDouble<[](double a) { return 1 / a; }>},
      {"rsqrt", decodeCoarseDouble<[](double a) { return 1 / std::sqrt(a); }>},
      {"rcp", decodeUnary<[](auto a) { return 1 / a; }>},
      {"rsqrt", decodeUnary<[](double a) { return 1 / std::sqrt(a); }>},
      {"ex2", decodeUnary<[](auto a) { return std::exp2(a); }, Lanes::OneByOne>},
      {"lg2", decodeUnary<[](auto a) { return std::log2(a); }, Lanes::OneByOne>},
      {"sin", decodeUnary<[](auto a) { return std::sin(a); }, Lanes::OneByOne>},
      {"cos", decodeUnary<[](auto a) { return std::cos(a); }, Lanes::OneByOne>},
      {"tanh", decodeUnary<[](auto a) { return std::tanh(a); }, Lanes::OneByOne>},
  };
  return kOpcodes;
}

}  // namespace warpglass::sim
