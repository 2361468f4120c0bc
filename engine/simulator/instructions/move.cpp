// Instructions that move or combine bits without caring what they mean: mov, cvta, selp and the logic operations.
#include <cstdlib>
#include <string_view>

#include "simulator/addresses.h"
#include "simulator/instructions/words.h"
#include "simulator/symbols.h"

namespace warpglass::sim {
namespace {

/// For predicates, whose lanes are the bits of one word.
template <class F>
void onMasks(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const auto& operands = instruction.operands;
  writePredicate(warp.row(operands[0]),
                 F{}(readPredicate(warp.row(operands[1])), readPredicate(warp.row(operands.back()))), lanes);
}

template <class F>
void onMasksOfWarps(WarpRows output, const WarpRows& a, const WarpRows& b, const WarpRows& /*c*/, WarpMask warps,
                    const Modifiers& /*modifiers*/) {
  forEachLane(warps, [output, a, b](int warp) {
    writeAs(output.of(warp), F{}(readPredicate(a.of(warp)), readPredicate(b.of(warp))));
  });
}

template <class F>
Handlers maskHandlers(F /*function*/) {
  return {onMasks<F>, onMasksOfWarps<F>};
}

void pack(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const auto& operands = instruction.operands;
  const U32 bits = instruction.modifiers.variant;
  forEachLane(lanes, [&](int lane) {
    U64 whole = 0;
    for (std::size_t i = operands.size() - 1; i > 0; --i) {
      whole = whole << bits | (readLane<U32>(warp.row(operands[i]), lane) & ((U64{1} << bits) - 1));
    }
    std::byte* row = warp.row(operands[0]);
    operands[0].width == Width::Wide ? writeLane(row, lane, whole) : writeLane(row, lane, static_cast<U32>(whole));
  });
}

void unpack(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const Port::Words wholes = readWords(warp, instruction.operands.back());
  const U32 bits = instruction.modifiers.variant;
  const U64 mask = (U64{1} << bits) - 1;
  for (U32 i = 0; i < instruction.outputs; ++i) {
    writeLanes<U32>(warp.row(instruction.operands[i]), lanes,
                    [&](int lane) { return static_cast<U32>(wholes[lane] >> i * bits & mask); });
  }
}

void decodeMove(Decoder& d) {
  const Type type = d.takeType();
  const std::size_t outputs = d.length(0), inputs = d.length(1), parts = std::max(outputs, inputs);
  if (std::min(outputs, inputs) != 1 || bytesOf(type) % parts != 0) d.reject();
  d.output(0, outputs > 1 ? Type::B32 : type, outputs);
  d.input(1, inputs > 1 ? Type::B32 : type, inputs);
  d.instruction().modifiers.variant = 8 * bytesOf(type) / parts;
  if (parts == 1) return d.pureHandler(glue::copy(widthOf(type)), Flow::Copy);
  if (outputs > 1) return d.pureHandler({fastest<unpack>()}, Flow::Copy);
  const bool ofWords = inputs == 2 && bytesOf(type) == 8;
  d.pureHandler(ofWords ? vectorHandlers([](U32 low, U32 high) { return U64{high} << 32 | low; }) : Handlers{pack},
                Flow::Copy);
}

void decodeConvertAddress(Decoder& d) {
  const bool fromGeneric = d.take("to");
  const StateSpace space = d.takeSpace();
  if (d.takeType() != Type::U64) d.reject();
  d.output(0, Type::U64);
  d.input(1, Type::U64);
  if (space != StateSpace::Shared) return d.pureHandler(glue::copy(Width::Wide), Flow::Copy);
  d.pureHandler(fromGeneric ? vectorHandlers([](U64 a) -> U64 { return static_cast<U32>(a); })
                            : vectorHandlers([](U64 a) { return addresses::kSharedWindow + static_cast<U32>(a); }),
                Flow::Copy);
}

void testSpace(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const std::byte* addresses = warp.row(instruction.operands[1]);
  forEachLane(lanes, [&](int lane) {
    const Space space = warp.port().regionAt(warp, readLane<U64>(addresses, lane)).space;
    writeLane(warp.row(instruction.operands[0]), lane, space == static_cast<Space>(instruction.modifiers.variant));
  });
}

void decodeIsSpace(Decoder& d) {
  const std::optional<int> space = d.takeOneOf({"shared::cta", "shared::cluster"})
                                       ? static_cast<int>(Space::Shared)
                                       : d.takeOneOf({"global", "const", "shared", "local"});
  if (!space) d.reject();
  d.output(0, Type::Pred);
  d.input(1, Type::U64);
  d.instruction().modifiers.variant = *space;
  d.handler(testSpace);
}

void decodeSelect(Decoder& d) {
  const Type type = d.takeType();
  if (type == Type::Pred) d.reject();
  if (bytesOf(type) == 8) return vectorised(d, [](U64 a, U64 b, bool first) { return first ? a : b; }, Flow::Select);
  vectorised(d, [](U32 a, U32 b, bool first) { return first ? a : b; }, Flow::Select);
}

template <class Operation>
void decodeLogic(Decoder& d) {
  const Type type = d.takeType();
  d.output(0, type);
  d.input(1, type);
  d.name() == "not" ? d.constant(~U64{0}, type) : d.input(2, type);
  // Setting a bit field begins by clearing its bits in a word that may not have a value yet.
  const bool masks = d.name() == "and";
  const bool clearsField = masks && type != Type::Pred && d.term(2).kind == ptx::Term::Kind::Integer &&
                           d.term(2).bits >> 4 * bytesOf(type) != 0;
  d.pureHandler(type == Type::Pred   ? maskHandlers(Operation{})
                : bytesOf(type) == 8 ? vectorHandlers([](U64 a, U64 b) { return Operation{}(a, b); })
                                     : vectorHandlers([](U32 a, U32 b) { return Operation{}(a, b); }),
                clearsField ? Flow::Ignore
                : masks     ? Flow::Mask
                            : Flow::Compute);
}

void addFrameDepth(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const U64 address = readLane<U64>(warp.row(instruction.operands[1]), 0) +
                      addresses::ofLocal(warp.callDepth(), false) - addresses::ofLocal(0, false);
  writeLanes<U64>(warp.row(instruction.operands[0]), lanes, [&](int) { return address; });
}

void readClock(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const U64 time = ++warp.port().instructions;
  writeLanes<U64>(warp.row(instruction.operands[0]), lanes, [&](int) { return time; });
}

}  // namespace

InstructionSet instructionSet() {
  static const InstructionSet best = [] {
#ifdef __x86_64__
    const char* setting = std::getenv("WARPGLASS_SIMD");
    const std::string_view limit = setting ? setting : "";
    const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi2");
    const bool avx512 =
        __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq");
    if (avx2 && limit != "baseline") return avx512 && limit != "avx2" ? InstructionSet::Avx512 : InstructionSet::Avx2;
#endif
    return InstructionSet::Baseline;
  }();
  return best;
}

Handlers glue::copy(Width width) {
  if (width == Width::Predicate) return maskHandlers([](LaneMask a, LaneMask) { return a; });
  return width == Width::Wide ? vectorHandlers([](U64 a) { return a; }) : vectorHandlers([](U32 a) { return a; });
}

Handlers glue::resize(Type from, Width to) {
  const bool wide = to == Width::Wide;
  Handlers handlers;
  const auto extend = [&]<class T>(T) {
    handlers = wide ? vectorHandlers([](T a) { return static_cast<U64>(a); })
                    : vectorHandlers([](T a) { return static_cast<U32>(a); });
  };
  isSigned(from) ? withSize<S8, S16, S32, S64>(from, extend) : withSize<U8, U16, U32, U64>(from, extend);
  return handlers;
}

Handlers glue::invertPredicate() {
  return maskHandlers([](LaneMask a, LaneMask) { return ~a; });
}
Handlers glue::localAddress() { return {fastest<addFrameDepth>()}; }
Handlers glue::clock() { return {readClock}; }

std::span<const Opcode> moveOpcodes() {
  static constexpr Opcode kOpcodes[] = {
      {"mov", decodeMove},
      {"cvta", decodeConvertAddress},
      {"isspacep", decodeIsSpace},
      {"selp", decodeSelect},
      {"and", decodeLogic<std::bit_and<>>},
      {"or", decodeLogic<std::bit_or<>>},
      {"xor", decodeLogic<std::bit_xor<>>},
      {"not", decodeLogic<std::bit_xor<>>},
  };
  return kOpcodes;
}

}  // namespace warpglass::sim
