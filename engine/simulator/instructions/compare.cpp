// setp, set and slct
#include <functional>

#include "simulator/instructions/floats.h"
#include "simulator/symbols.h"

namespace warpglass::sim {
namespace {

/// A comparison is the set of relations for which it holds.
constexpr U32 kLess = 1, kEqual = 2, kGreater = 4, kUnordered = 8;

U32 takeComparison(Decoder& d) {
  const std::optional<int> ordered =
      d.takeOneOf({"lt", "eq", "le", "gt", "ne", "ge", "num", "nan", "ltu", "equ", "leu", "gtu", "neu", "geu"});
  if (ordered) return *ordered + 1;
  const std::optional<int> unsignedOnly = d.takeOneOf({"lo", "ls", "hi", "hs"});
  if (!unsignedOnly) d.reject();
  return std::array{kLess, kLess | kEqual, kGreater, kGreater | kEqual}[*unsignedOnly];
}

template <class T>
bool holds(U32 comparison, T a, T b) {
  const U32 less = a < b ? kLess : 0, equal = a == b ? kEqual : 0, greater = a > b ? kGreater : 0;
  const U32 relation = less | equal | greater;
  return (comparison & (relation == 0 ? kUnordered : relation)) != 0;
}

template <class Format>
bool holdsForHalves(const Modifiers& m, U16 a, U16 b) {
  return holds(m.variant, Format::widen(Format::flush(m, a)), Format::widen(Format::flush(m, b)));
}

/// If the comparison is the one that holds for `Relations`, or its opposite, it takes a single vector instruction.
template <class T, U32 Relations, class Compare>
void tryAsSingle(U32 comparison, Handlers& handlers) {
  static constexpr U32 kPossible = kLess | kEqual | kGreater | (std::is_floating_point_v<T> ? kUnordered : 0);
  if ((comparison & kPossible) != Relations && (~comparison & kPossible) != Relations) return;
  handlers =
      vectorHandlers([](const Modifiers& m, T a, T b) { return Compare{}(a, b) != ((m.variant & Relations) == 0); });
}

/// Sets a predicate from two values; for a pair of 16-bit floats, from their upper halves if `upper`.
Handlers comparisonHandlers(const Modifiers& modifiers, Type type, bool upper) {
  Handlers handlers;
  const auto laneByLane = [&]<class F>(F) { handlers = {HandlersFor<F>::oneByOne}; };
  if (isFloat(type) && type < Type::TF32) {
    withSmallFloat(type, [&]<class Format>(Format) {
      upper ? laneByLane([](const Modifiers& m, U32 a, U32 b) { return holdsForHalves<Format>(m, a >> 16, b >> 16); })
            : laneByLane([](const Modifiers& m, U32 a, U32 b) { return holdsForHalves<Format>(m, a, b); });
    });
  } else if (type == Type::F32 && modifiers.flushToZero) {
    handlers = vectorHandlers(
        [](const Modifiers& m, float a, float b) { return holds(m.variant, flushed(m, a), flushed(m, b)); });
  } else {
    withType<U16, U32, U64, S16, S32, S64, float, double>(type, [&]<class T>(T) {
      if constexpr (sizeof(T) >= 4) {
        tryAsSingle<T, kLess, std::less<>>(modifiers.variant, handlers);
        tryAsSingle<T, kEqual, std::equal_to<>>(modifiers.variant, handlers);
        tryAsSingle<T, kGreater, std::greater<>>(modifiers.variant, handlers);
      }
      if constexpr (std::is_floating_point_v<T>) {
        tryAsSingle<T, kLess | kEqual, std::less_equal<>>(modifiers.variant, handlers);
        tryAsSingle<T, kGreater | kEqual, std::greater_equal<>>(modifiers.variant, handlers);
      }
      if (handlers.warp) return;
      const auto general = [](const Modifiers& m, T a, T b) { return holds(m.variant, a, b); };
      if constexpr (sizeof(T) >= 4 && std::is_integral_v<T>)
        laneByLane(general);
      else
        handlers = vectorHandlers(general);
    });
  }
  return handlers;
}

const Modifiers& takeComparisonModifiers(Decoder& d) {
  d.instruction().modifiers.variant = takeComparison(d);
  return d.takeFloatModifiers();
}

void decodeSimpleComparison(Decoder& d) {
  const Modifiers& modifiers = takeComparisonModifiers(d);
  const Type type = d.takeType();
  d.output(0, Type::Pred);
  d.input(1, type);
  d.input(2, type);
  d.pureHandler(comparisonHandlers(modifiers, type, false));
}

/// The other forms compare first, as an instruction of their own. That leaves three inputs: the outcome, the outcome
/// for the upper half or else the opposite one, and a predicate to combine them with, as the variant says.
void bindOutcomes(Decoder& d, Type type) {
  Instruction& instruction = d.instruction();
  const std::optional<int> combination = d.takeOneOf({"and", "or", "xor"});
  const bool pair = type == Type::F16x2 || type == Type::BF16x2;
  d.input(1, type);
  d.input(2, type);
  const std::span values = std::span(instruction.operands).last(2);
  const Operand a = values[0], b = values[1];
  for (const bool second : {false, true}) {
    Modifiers modifiers = instruction.modifiers;
    if (second && !pair) modifiers.variant = ~modifiers.variant;
    values[second] = d.symbols().scratch(Width::Predicate);
    const Handlers handlers = comparisonHandlers(modifiers, type, second && pair);
    d.addBefore({.handler = handlers.warp,
                 .operands = {values[second], a, b},
                 .pure = true,
                 .outputs = 1,
                 .modifiers = modifiers,
                 .blockHandler = handlers.block});
  }
  combination ? d.input(3, Type::Pred) : d.constant(1, Type::Pred);
  instruction.modifiers.variant = combination.value_or(0);
}

std::array<LaneMask, 2> combinedOutcomes(const Warp& warp, const Instruction& instruction) {
  const Operand* inputs = instruction.operands.data() + instruction.outputs;
  const auto combined = [&](const Operand& outcome) {
    const LaneMask a = readPredicate(warp.row(outcome)), b = readPredicate(warp.row(inputs[2]));
    return std::array{a & b, a | b, a ^ b}[instruction.modifiers.variant];
  };
  return {combined(inputs[0]), combined(inputs[1])};
}

void decodeSetPredicates(Decoder& d) {
  takeComparisonModifiers(d);
  d.outputPart(0, 0, Type::Pred);
  d.outputPart(0, 1, Type::Pred);
  bindOutcomes(d, d.takeType());
  d.handler([](Warp& warp, const Instruction& instruction, LaneMask lanes) {
    const auto outcomes = combinedOutcomes(warp, instruction);
    for (const int i : {0, 1}) writePredicate(warp.row(instruction.operands[i]), outcomes[i], lanes);
  });
}

U32 bitsOfTruth(Type type) {
  if (type == Type::F16 || type == Type::F16x2) return Half::narrow(1);
  if (type == Type::BF16 || type == Type::BF16x2) return Bfloat::narrow(1);
  return type == Type::F32 ? std::bit_cast<U32>(1.0F) : ~0U;
}

void decodeSet(Decoder& d) {
  takeComparisonModifiers(d);
  const Type to = d.takeType(), from = d.takeType();
  const bool pair = from == Type::F16x2 || from == Type::BF16x2;
  d.output(0, Type::B32);
  bindOutcomes(d, from);
  d.constant(pair ? bitsOfTruth(to) & 0xffff : bitsOfTruth(to), Type::B32);
  d.constant(pair ? bitsOfTruth(to) << 16 : 0, Type::B32);
  d.handler([](Warp& warp, const Instruction& instruction, LaneMask lanes) {
    const auto outcomes = combinedOutcomes(warp, instruction);
    writeLanes<U32>(warp.row(instruction.operands[0]), lanes, [&](int lane) {
      const auto part = [&](int i) {
        return (outcomes[i] & laneBit(lane)) != 0 ? readLane<U32>(warp.row(instruction.operands[4 + i]), lane) : 0;
      };
      return part(0) | part(1);
    });
  });
}

void decodeSelectBySign(Decoder& d) {
  d.takeFloatModifiers();
  withSize<U16, U32, U64>(d.takeType(), [&]<class T>(T) {
    if (d.take("s32")) return lanewise(d, [](T a, T b, S32 c) { return c >= 0 ? a : b; });
    if (d.take("f32")) lanewise(d, [](const Modifiers& m, T a, T b, float c) { return flushed(m, c) >= 0 ? a : b; });
  });
}

}  // namespace

std::span<const Opcode> compareOpcodes() {
  static constexpr Opcode kOpcodes[] = {
      {"setp", decodeSimpleComparison},
      {"setp", decodeSetPredicates},
      {"set", decodeSet},
      {"slct", decodeSelectBySign},
  };
  return kOpcodes;
}

}  // namespace warpglass::sim
