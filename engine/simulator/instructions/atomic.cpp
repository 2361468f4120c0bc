// atom and red
#include "simulator/instructions/floats.h"
#include "simulator/instructions/words.h"

namespace warpglass::sim {
namespace {

/// A vector is updated element by element.
void update(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const Operand* inputs = instruction.operands.data() + instruction.outputs;
  const int count = instruction.accessBytes / instruction.elementBytes;
  std::array<Port::Words, 8> found;
  for (int i = 0; i < count; ++i) {
    const Addresses addresses = addressesOf(warp, inputs[0], instruction.displacement + i * instruction.elementBytes);
    found[i] = warp.port().update(warp, instruction, lanes, addresses, instruction.elementBytes,
                                  readWords(warp, inputs[1 + i]), readWords(warp, instruction.operands.back()));
  }
  for (int i = 0; i < instruction.outputs; ++i) writeWords(warp, instruction.operands[i], lanes, found[i]);
}

template <class Format>
U64 addHalves(U64 old, U64 b, U64 /*c*/, Space /*space*/) {
  const auto half = [&](int shift) {
    return U64{Format::narrow(double{Format::widen(old >> shift)} + Format::widen(b >> shift))} << shift;
  };
  return half(0) | half(16);
}

/// In global memory, and only there, it flushes subnormals.
U64 addFloats(U64 old, U64 b, U64 /*c*/, Space space) {
  const Modifiers modifiers{.flushToZero = space == Space::Global};
  const auto value = [&](U64 bits) { return flushed(modifiers, std::bit_cast<float>(static_cast<U32>(bits))); };
  return std::bit_cast<U32>(finished(modifiers, value(old) + value(b)));
}

Combine addition(Type type) {
  switch (type) {
    case Type::F16:
    case Type::F16x2: return addHalves<Half>;
    case Type::BF16:
    case Type::BF16x2: return addHalves<Bfloat>;
    case Type::F32: return addFloats;
    case Type::F64:
      return [](U64 old, U64 b, U64, Space) {
        return std::bit_cast<U64>(std::bit_cast<double>(old) + std::bit_cast<double>(b));
      };
    default: return [](U64 old, U64 b, U64, Space) { return old + b; };
  }
}

Combine takeOperation(Decoder& d, Type type) {
  if (d.take("add")) return addition(type);
  if (d.take("and")) return [](U64 old, U64 b, U64, Space) { return old & b; };
  if (d.take("or")) return [](U64 old, U64 b, U64, Space) { return old | b; };
  if (d.take("xor")) return [](U64 old, U64 b, U64, Space) { return old ^ b; };
  if (d.take("exch")) return [](U64, U64 b, U64, Space) { return b; };
  if (d.take("inc")) return [](U64 old, U64 b, U64, Space) { return old >= b ? 0 : old + 1; };
  if (d.take("dec")) return [](U64 old, U64 b, U64, Space) { return old == 0 || old > b ? b : old - 1; };
  Combine combine = nullptr;
  withType<U16, U32, U64, S32, S64>(type, [&]<class T>(T) {
    if (d.take("cas")) {
      combine = [](U64 old, U64 b, U64 c, Space) { return static_cast<T>(old) == static_cast<T>(b) ? c : old; };
    } else if (d.take("min")) {
      combine = [](U64 old, U64 b, U64, Space) { return static_cast<T>(b) < static_cast<T>(old) ? b : old; };
    } else if (d.take("max")) {
      combine = [](U64 old, U64 b, U64, Space) { return static_cast<T>(b) > static_cast<T>(old) ? b : old; };
    } else {
      d.reject();
    }
  });
  return combine;
}

void decodeAtomic(Decoder& d) {
  Instruction& instruction = d.instruction();
  d.takeOrdering();
  d.take("noftz");
  instruction.ordering.synchronising = true;
  instruction.ordering.update = d.has("cas")                   ? Update::CompareAndSwap
                                : d.has("exch")                ? Update::Exchange
                                : d.has("min") || d.has("max") ? Update::Extremum
                                                               : Update::Other;
  const StateSpace space = d.takeSpace();
  const Type type = d.takeType();
  if (bytesOf(type) < 2) d.reject();
  instruction.ordering.commutes = !isFloat(type) && (d.has("add") || d.has("and") || d.has("or") || d.has("xor") ||
                                                     instruction.ordering.update == Update::Extremum);
  instruction.combine = takeOperation(d, type);
  const int count = 1 << d.takeOneOf({"v1", "v2", "v4", "v8"}).value_or(0);
  instruction.elementBytes = bytesOf(type);
  instruction.accessBytes = count * bytesOf(type);
  std::size_t operand = 0;
  if (d.name() == "atom") d.output(operand++, type, count);
  instruction.displacement = d.address(operand++, space);
  d.input(operand++, type, count);
  if (instruction.ordering.update == Update::CompareAndSwap) d.input(operand, type);
  d.handler(update, Flow::Update);
}

}  // namespace

std::span<const Opcode> atomicOpcodes() {
  static constexpr Opcode kOpcodes[] = {{"atom", decodeAtomic}, {"red", decodeAtomic}};
  return kOpcodes;
}

}  // namespace warpglass::sim
