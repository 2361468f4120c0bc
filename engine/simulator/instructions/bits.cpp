// Shifts, bit fields and permutations.
#include "simulator/instructions/integers.h"

namespace warpglass::sim {
namespace {

/// Most shifts are by a number, and one count for all lanes is quicker. `Shift` takes the value and the count.
template <class T, class Shift>
void bindShift(Decoder& d, Shift shift) {
  if (d.term(2).kind != ptx::Term::Kind::Integer) return vectorised(d, shift);
  d.instruction().modifiers.variant = static_cast<U32>(d.literal(2));
  vectorised(d, [](const Modifiers& m, T a) { return Shift{}(a, m.variant); });
}

void decodeShiftLeft(Decoder& d) {
  withCell(d, [&]<class T>(T) {
    bindShift<T>(d, [](T a, U32 by) { return (a << (by % kBits<T>)) & -static_cast<T>(by < kBits<T>); });
  });
}

void decodeShiftRight(Decoder& d) {
  withInteger(d, [&]<class T>(T) {
    bindShift<T>(d, [](T a, U32 by) {
      const T shifted = a >> std::min(by, kBits<T> - 1);
      return std::is_signed_v<T> || by < kBits<T> ? shifted : T{0};
    });
  });
}

void decodeFunnelShift(Decoder& d) {
  const bool left = d.take("l");
  if (!left) d.take("r");
  d.instruction().modifiers.variant = left;
  d.instruction().modifiers.saturate = d.takeOneOf({"wrap", "clamp"}) == 1;
  if (d.takeType() != Type::B32) d.reject();
  vectorised(d, [](const Modifiers& m, U32 low, U32 high, U32 by) {
    const U64 both = U64{high} << 32 | low;
    by = m.saturate ? std::min(by, 32U) : by % 32;
    return static_cast<U32>(m.variant != 0 ? both << by >> 32 : both >> by);
  });
}

void decodePopulationCount(Decoder& d) {
  withType<U32, U64>(d.takeType(), [&]<class T>(T) { lanewise(d, [](T a) { return std::popcount(a); }); });
}

void decodeLeadingZeros(Decoder& d) {
  withType<U32, U64>(d.takeType(), [&]<class T>(T) { lanewise(d, [](T a) { return std::countl_zero(a); }); });
}

void decodeReverse(Decoder& d) {
  withType<U32, U64>(d.takeType(), [&]<class T>(T) {
    lanewise(d, [](T a) {
      T reversed = 0;
      for (U32 i = 0; i < kBits<T>; ++i, a >>= 1) reversed = reversed << 1 | (a & 1);
      return reversed;
    });
  });
}

void decodeFindBit(Decoder& d) {
  d.instruction().modifiers.variant = d.take("shiftamt");
  withType<U32, U64, S32, S64>(d.takeType(), [&]<class T>(T) {
    lanewise(d, [](const Modifiers& m, T a) {
      const auto bits = static_cast<Cell<T>>(std::cmp_less(a, 0) ? ~a : a);
      const U32 zeros = std::countl_zero(bits);
      return bits == 0 ? ~0U : m.variant != 0 ? zeros : kBits<T> - 1 - zeros;
    });
  });
}

void decodeExtractField(Decoder& d) {
  withType<U32, U64, S32, S64>(d.takeType(), [&]<class T>(T) {
    lanewise(d, [](T a, U8 start, U8 length) -> T {
      if (length == 0 || (start >= kBits<T> && !std::is_signed_v<T>)) return 0;
      const U32 end = std::min<U32>(start + length, kBits<T>), above = kBits<T> - end;
      return static_cast<T>(static_cast<Cell<T>>(a) << above) >> std::min(above + start, kBits<T> - 1);
    });
  });
}

void decodeInsertField(Decoder& d) {
  withType<U32, U64>(d.takeType(), [&]<class T>(T) {
    lanewise(
        d,
        [](T field, T into, U8 start, U8 length) -> T {
          if (start >= kBits<T>) return into;
          const T mask = (length >= kBits<T> ? ~T{0} : (T{1} << length) - 1) << start;
          return (into & ~mask) | (field << start & mask);
        },
        Flow::Copy);
  });
}

/// For the modes of prmt that have names: the selectors that each value of the last operand stands for.
constexpr std::array<std::array<U16, 4>, 6> kNamedPermutations{{{0x3210, 0x4321, 0x5432, 0x6543},
                                                                {0x5670, 0x6701, 0x7012, 0x0123},
                                                                {0x0000, 0x1111, 0x2222, 0x3333},
                                                                {0x3210, 0x3211, 0x3222, 0x3333},
                                                                {0x0000, 0x1110, 0x2210, 0x3210},
                                                                {0x1010, 0x3232, 0x1010, 0x3232}}};

void decodePermute(Decoder& d) {
  if (d.takeType() != Type::B32) d.reject();
  d.instruction().modifiers.variant = d.takeOneOf({"f4e", "b4e", "rc8", "ecl", "ecr", "rc16"}).value_or(-1) + 1;
  lanewise(
      d,
      [](const Modifiers& m, U32 a, U32 b, U32 selectors) {
        if (m.variant != 0) selectors = kNamedPermutations[m.variant - 1][selectors % 4];
        const U64 both = U64{b} << 32 | a;
        U32 result = 0;
        for (int i = 0; i < 4; ++i, selectors >>= 4) {
          const auto byte = static_cast<U8>(both >> 8 * (selectors & 7));
          result |= ((selectors & 8) != 0 ? (byte >> 7) * 0xffU : byte) << 8 * i;
        }
        return result;
      },
      Flow::Copy);
}

void decodeTruthTable(Decoder& d) {
  d.take("b32");
  d.instruction().modifiers.variant = d.literal(4);
  lanewise(d, [](const Modifiers& m, U32 a, U32 b, U32 c) {
    U32 result = 0;
    for (U32 row = 0; row < 8; ++row) {
      if ((m.variant >> row & 1) != 0)
        result |= ((row & 4) != 0 ? a : ~a) & ((row & 2) != 0 ? b : ~b) & ((row & 1) != 0 ? c : ~c);
    }
    return result;
  });
}

void decodeLogicalNot(Decoder& d) {
  withType<U16, U32, U64>(d.takeType(), [&]<class T>(T) { lanewise(d, [](T a) -> T { return a == 0; }); });
}

void decodeFindNthBit(Decoder& d) {
  d.take("b32");
  lanewise(d, [](U32 mask, U32 base, S32 offset) {
    if (offset == 0) return base < 32 && (mask >> base & 1) != 0 ? base : ~0U;
    S64 left = std::abs(S64{offset});
    for (U32 at = base; at < 32; at += offset > 0 ? 1 : -1) {
      if ((mask >> at & 1) != 0 && --left == 0) return at;
    }
    return ~0U;
  });
}

U32 limitedToWord(const Modifiers& m, U32 count) { return m.saturate ? std::min(count, 32U) : count % 32; }

void decodeBitMask(Decoder& d) {
  d.take("b32");
  d.instruction().modifiers.saturate = d.takeOneOf({"wrap", "clamp"}) == 1;
  lanewise(d, [](const Modifiers& m, U32 start, U32 length) {
    return static_cast<U32>(((U64{1} << limitedToWord(m, length)) - 1) << limitedToWord(m, start));
  });
}

void decodeExtend(Decoder& d) {
  d.instruction().modifiers.saturate = d.takeOneOf({"wrap", "clamp"}) == 1;
  d.instruction().modifiers.variant = d.takeOneOf({"u32", "s32"}) == 1;
  lanewise(d, [](const Modifiers& m, U32 a, U32 length) {
    const int bits = static_cast<int>(limitedToWord(m, length));
    return bits == 0 ? 0 : static_cast<U32>(partOfWord(a, bits, 0, m.variant != 0));
  });
}

}  // namespace

std::span<const Opcode> bitOpcodes() {
  static constexpr Opcode kOpcodes[] = {
      {"shl", decodeShiftLeft},        {"shr", decodeShiftRight},   {"shf", decodeFunnelShift},
      {"popc", decodePopulationCount}, {"clz", decodeLeadingZeros}, {"brev", decodeReverse},
      {"bfind", decodeFindBit},        {"bfe", decodeExtractField}, {"bfi", decodeInsertField},
      {"prmt", decodePermute},         {"lop3", decodeTruthTable},  {"cnot", decodeLogicalNot},
      {"fns", decodeFindNthBit},       {"bmsk", decodeBitMask},     {"szext", decodeExtend},
  };
  return kOpcodes;
}

}  // namespace warpglass::sim
