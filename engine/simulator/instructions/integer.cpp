// Integer arithmetic.
#include <cmath>

#include "simulator/instructions/integers.h"
#include "simulator/symbols.h"

namespace warpglass::sim {
namespace {

void decodeAdd(Decoder& d) {
  withCell(d, [&]<class T>(T) { vectorised(d, [](T a, T b) { return a + b; }); });
}

void decodeSubtract(Decoder& d) {
  withCell(d, [&]<class T>(T) { vectorised(d, [](T a, T b) { return a - b; }, Flow::Difference); });
}

void decodeNegate(Decoder& d) {
  withCell(d, [&]<class T>(T) { vectorised(d, [](T a) { return -a; }); });
}

void decodeMultiply(Decoder& d) {
  if (d.take("lo")) return withCell(d, [&]<class T>(T) { vectorised(d, [](T a, T b) { return a * b; }); });
  if (d.take("hi")) return withInteger(d, [&]<class T>(T) { vectorised(d, [](T a, T b) { return highHalf(a, b); }); });
  if (!d.take("wide")) d.reject();
  withType<U16, U32, S16, S32>(d.takeType(), [&]<class T>(T) {
    using Wide = std::conditional_t<sizeof(T) == 4, U64, U32>;
    vectorised(d, [](T a, T b) { return static_cast<Wide>(Product<T>{a} * b); });
  });
}

void decodeMultiplyAdd(Decoder& d) {
  if (d.take("lo")) return withCell(d, [&]<class T>(T) { vectorised(d, [](T a, T b, T c) { return a * b + c; }); });
  if (d.take("hi")) {
    return withInteger(d, [&]<class T>(T) {
      lanewise(d, [](T a, T b, Cell<T> c) { return static_cast<Cell<T>>(highHalf(a, b)) + c; });
    });
  }
  if (!d.take("wide")) d.reject();
  withType<U16, U32, S16, S32>(d.takeType(), [&]<class T>(T) {
    using Wide = std::conditional_t<sizeof(T) == 4, U64, U32>;
    vectorised(d, [](T a, T b, Wide c) { return static_cast<Wide>(Product<T>{a} * b) + c; });
  });
}

/// Dividing by zero gives all ones, as on the hardware.
template <class T>
T quotient(T a, T b) {
  if constexpr (sizeof(T) < 8) {
    // Exact for 32-bit operands, and unlike an integer division it vectorises. The sum has the integer in its low bits.
    const double ratio = std::trunc(static_cast<double>(a) / static_cast<double>(b));
    return static_cast<T>(static_cast<U32>(std::bit_cast<U64>(ratio + 0x1.8p52)) | -U32{b == 0});
  } else {
    if (b == 0) return static_cast<T>(-1);
    return std::is_signed_v<T> && b == static_cast<T>(-1) ? static_cast<T>(-static_cast<U64>(a)) : a / b;
  }
}

void decodeDivide(Decoder& d) {
  withInteger(d, [&]<class T>(T) { vectorised(d, [](T a, T b) { return quotient(a, b); }); });
}

void decodeRemainder(Decoder& d) {
  withInteger(d, [&]<class T>(T) {
    vectorised(d, [](T a, T b) {
      const auto whole = static_cast<Cell<T>>(quotient(a, b)) * static_cast<Cell<T>>(b);
      return static_cast<T>(b == 0 ? ~Cell<T>{0} : static_cast<Cell<T>>(a) - whole);
    });
  });
}

void decodeAbsolute(Decoder& d) {
  withType<S16, S32, S64>(d.takeType(), [&]<class T>(T) {
    vectorised(d, [](T a) { return a < 0 ? -static_cast<Cell<T>>(a) : static_cast<Cell<T>>(a); });
  });
}

void decodeMinimum(Decoder& d) {
  withInteger(d, [&]<class T>(T) { vectorised(d, [](T a, T b) { return b < a ? b : a; }); });
}

void decodeMaximum(Decoder& d) {
  withInteger(d, [&]<class T>(T) { vectorised(d, [](T a, T b) { return b > a ? b : a; }); });
}

S32 saturatedWord(S64 value) { return static_cast<S32>(clampedToBits(value, 32, true)); }

void decodeSaturating(Decoder& d) {
  if (!d.take("sat") || !d.take("s32")) d.reject();
  if (d.name() == "add") return lanewise(d, [](S32 a, S32 b) { return saturatedWord(S64{a} + b); });
  if (d.name() == "sub") return lanewise(d, [](S32 a, S32 b) { return saturatedWord(S64{a} - b); });
  if (d.take("hi")) lanewise(d, [](S32 a, S32 b, S32 c) { return saturatedWord(S64{highHalf(a, b)} + c); });
}

void decodeAddDistance(Decoder& d) {
  withInteger(d, [&]<class T>(T) {
    lanewise(d, [](T a, T b, Cell<T> c) {
      return c + static_cast<Cell<T>>(std::max(a, b)) - static_cast<Cell<T>>(std::min(a, b));
    });
  });
}

/// The variant is the number of low bits that are dropped.
template <class T>
T productOf24Bits(const Modifiers& m, T a, T b) {
  return static_cast<T>(partOfWord(a, 24, 0, std::is_signed_v<T>) * partOfWord(b, 24, 0, std::is_signed_v<T>) >>
                        m.variant);
}

void decodeMultiply24(Decoder& d) {
  d.instruction().modifiers.variant = d.takeOneOf({"lo", "hi"}) == 1 ? 16 : 0;
  d.instruction().modifiers.saturate = d.take("sat");
  withType<U32, S32>(d.takeType(), [&]<class T>(T) {
    if (d.name() == "mul24") return lanewise(d, [](const Modifiers& m, T a, T b) { return productOf24Bits(m, a, b); });
    lanewise(d, [](const Modifiers& m, T a, T b, T c) {
      const S64 sum = S64{productOf24Bits(m, a, b)} + c;
      return static_cast<T>(m.saturate ? saturatedWord(sum) : sum);
    });
  });
}

enum class CarryStep { Add, Subtract, AddLowProduct, AddHighProduct };

/// The operands: the result, the carry out, two or three values, and the carry in. As on the hardware, a subtraction
/// adds the complement, so its carry is set when it does not borrow. The division of __int128 relies on that.
template <class T>
void addWithCarry(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const auto& operands = instruction.operands;
  const auto step = static_cast<CarryStep>(instruction.modifiers.variant);
  forEachLane(lanes, [&](int lane) {
    const auto value = [&](std::size_t operand) { return readLane<Cell<T>>(warp.row(operands[operand]), lane); };
    Cell<T> first = value(2);
    if (step == CarryStep::AddLowProduct) first *= value(3);
    if (step == CarryStep::AddHighProduct) first = highHalf<T>(first, value(3));
    const Cell<T> last = value(operands.size() - 2), second = step == CarryStep::Subtract ? ~last : last;
    const __uint128_t total = __uint128_t{first} + second + readLane<bool>(warp.row(operands.back()), lane);
    writeLane(warp.row(operands[0]), lane, static_cast<Cell<T>>(total));
    writeLane(warp.row(operands[1]), lane, total >> kBits<T> != 0);
  });
}

void decodeCarry(Decoder& d) {
  const bool takesCarry = d.name().ends_with('c'), givesCarry = d.take("cc"), multiplies = d.name().starts_with("mad");
  if (!takesCarry && !givesCarry) d.reject();
  CarryStep step = d.name().starts_with("sub") ? CarryStep::Subtract : CarryStep::Add;
  if (multiplies) step = d.takeOneOf({"lo", "hi"}) == 1 ? CarryStep::AddHighProduct : CarryStep::AddLowProduct;
  Instruction& instruction = d.instruction();
  instruction.modifiers.variant = static_cast<U32>(step);
  const Type type = d.takeType();
  d.output(0, type);
  instruction.operands.push_back(givesCarry ? d.symbols().carry() : d.symbols().scratch(Width::Predicate));
  ++instruction.outputs;
  for (int operand = 1; operand <= (multiplies ? 3 : 2); ++operand) d.input(operand, type);
  takesCarry ? instruction.operands.push_back(d.symbols().carry())
             : d.constant(step == CarryStep::Subtract, Type::Pred);
  withType<U32, U64, S32, S64>(type, [&]<class T>(T) { d.handler(addWithCarry<T>); });
}

}  // namespace

std::span<const Opcode> integerOpcodes() {
  static constexpr Opcode kOpcodes[] = {
      {"add", decodeAdd},         {"sub", decodeSubtract},    {"neg", decodeNegate},       {"mul", decodeMultiply},
      {"mad", decodeMultiplyAdd}, {"div", decodeDivide},      {"rem", decodeRemainder},    {"abs", decodeAbsolute},
      {"min", decodeMinimum},     {"max", decodeMaximum},     {"add", decodeSaturating},   {"sub", decodeSaturating},
      {"mad", decodeSaturating},  {"sad", decodeAddDistance}, {"mul24", decodeMultiply24}, {"mad24", decodeMultiply24},
      {"add", decodeCarry},       {"sub", decodeCarry},       {"mad", decodeCarry},        {"addc", decodeCarry},
      {"subc", decodeCarry},      {"madc", decodeCarry},
  };
  return kOpcodes;
}

}  // namespace warpglass::sim
