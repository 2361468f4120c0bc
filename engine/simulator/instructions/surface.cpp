// suld and sust
#include "simulator/instructions/texels.h"

namespace warpglass::sim {
namespace {

enum class Boundary : U8 { Trap, Clamp, Zero };

/// Fills in the addresses, and returns the lanes that have one. The first coordinate counts bytes.
LaneMask locateInSurface(Warp& warp, const Instruction& instruction, const Texture& surface, LaneMask lanes,
                         Addresses& addresses) {
  const Operand* inputs = instruction.operands.data() + instruction.outputs;
  const Texture::Level& level = surface.levels[0];
  const auto boundary = static_cast<Boundary>(instruction.modifiers.variant);
  const std::array<S64, 3> last{level.width * elementBytesOf(surface) - instruction.accessBytes, level.height - 1,
                                level.slices - 1};
  LaneMask outside = 0;
  forEachLane(lanes, [&](int lane) {
    const auto input = [&](int i) -> S64 { return readLane<S32>(warp.row(inputs[i]), lane); };
    const std::array<S64, 3> asked{input(2), input(3), input(4) + input(1)};
    std::array<S64, 3> at{};
    for (int axis = 0; axis < 3; ++axis) at[axis] = std::max<S64>(0, std::min(asked[axis], last[axis]));
    if (at != asked && boundary != Boundary::Clamp) outside |= laneBit(lane);
    addresses[lane] = rowAddress(level, at[1], at[2]) + at[0];
  });
  if (outside != 0 && boundary == Boundary::Trap) {
    warp.point(instruction, outside);
    warp.port().fault(warp, Fault::IllegalAddress, FindingKind::OutOfBounds, [&](const Text& who) {
      return Finding{
          .message = say("A surface of %1 rows of %2 bytes is accessed outside its bounds by %3.", level.height,
                         level.width * elementBytesOf(surface), who),
          .remedy = say("Guard the access. The x coordinate counts bytes, and the others count rows and layers.")};
    });
  }
  return lanes & ~outside;
}

void loadFromSurface(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  Values values{};
  forEachObject(warp, instruction, lanes, [&](const Texture& surface, LaneMask some) {
    Addresses addresses{};
    some = locateInSurface(warp, instruction, surface, some, addresses);
    warp.port().load(warp, instruction, some, addresses, instruction.accessBytes, values);
  });
  for (int i = 0; i < instruction.outputs; ++i) {
    Port::Words words{};
    forEachLane(lanes, [&](int lane) {
      std::memcpy(&words[lane], &values[lane][std::size_t{instruction.elementBytes} * i], instruction.elementBytes);
    });
    writeWords(warp, instruction.operands[i], lanes, words);
  }
}

void storeToSurface(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  Values values{};
  for (std::size_t i = 0; kTexelOperands + i < instruction.operands.size(); ++i) {
    const Port::Words words = readWords(warp, instruction.operands[kTexelOperands + i]);
    forEachLane(lanes, [&](int lane) {
      std::memcpy(&values[lane][instruction.elementBytes * i], &words[lane], instruction.elementBytes);
    });
  }
  forEachObject(warp, instruction, lanes, [&](const Texture& surface, LaneMask some) {
    Addresses addresses{};
    some = locateInSurface(warp, instruction, surface, some, addresses);
    warp.port().store(warp, instruction, some, addresses, instruction.accessBytes, values);
  });
}

void decodeSurfaceAccess(Decoder& d) {
  const bool loads = d.name() == "suld";
  const Geometry geometry = takeGeometry(d);
  const std::optional<int> boundary = d.takeOneOf({"trap", "clamp", "zero"});
  if (!d.take("b") || !boundary || geometry.cube) d.reject();
  d.takeOneOf({"ca", "cg", "cs", "cv", "wb", "wt"});
  const int count = 1 << d.takeOneOf({"v1", "v2", "v4"}).value_or(0);
  const Type type = d.takeType();
  Instruction& instruction = d.instruction();
  instruction.modifiers.variant = *boundary;
  instruction.elementBytes = bytesOf(type);
  instruction.accessBytes = count * bytesOf(type);
  if (loads) d.output(0, type, count);
  bindTexel(d, loads ? 1 : 0, geometry, Type::S32);
  if (!loads) d.input(1, type, count);
  d.handler(loads ? loadFromSurface : storeToSurface, loads ? Flow::LoadAll : Flow::StoreAll);
}

}  // namespace

std::span<const Opcode> surfaceOpcodes() {
  static constexpr Opcode kOpcodes[] = {{"suld", decodeSurfaceAccess}, {"sust", decodeSurfaceAccess}};
  return kOpcodes;
}

}  // namespace warpglass::sim
