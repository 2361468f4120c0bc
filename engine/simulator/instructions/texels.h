// What texture and surface instructions have in common: the object, its geometry, and where an element lies.
#pragma once

#include "simulator/instructions/words.h"
#include "simulator/texture.h"

namespace warpglass::sim {

/// A layer's number comes before the coordinates.
struct Geometry {
  U8 axes = 1;
  bool layered = false, cube = false;

  int coordinates() const { return cube ? 3 : axes; }
};

inline Geometry takeGeometry(Decoder& d) {
  constexpr std::array<Geometry, 7> kGeometries{
      {{1}, {2}, {3}, {1, true}, {2, true}, {2, false, true}, {2, true, true}}};
  const std::optional<int> which = d.takeOneOf({"1d", "2d", "3d", "a1d", "a2d", "cube", "acube"});
  if (!which) d.reject();
  return kGeometries[*which];
}

/// Binds [object, {layer, x, y, z}] as the handle, a layer and three coordinates, of which those left out are zero.
inline void bindTexel(Decoder& d, std::size_t operand, const Geometry& geometry, Type type) {
  const ptx::Term& term = d.term(operand);
  if (term.kind != ptx::Term::Kind::List || term.parts.size() != 2) d.reject();
  const bool listed = term.parts[1].kind == ptx::Term::Kind::List;
  const auto parts = listed ? std::span(term.parts[1].parts) : std::span(term.parts).last(1);
  if (std::ssize(parts) < geometry.layered + geometry.coordinates()) d.reject();
  d.markUsed(operand);
  d.inputTerm(term.parts[0], Type::U64);
  geometry.layered ? d.inputTerm(parts[0], Type::U32) : d.constant(0, Type::U32);
  for (int axis = 0; axis < 3; ++axis) {
    axis < geometry.coordinates() ? d.inputTerm(parts[geometry.layered + axis], type) : d.constant(0, type);
  }
  d.instruction().textured = true;
}
constexpr int kTexelOperands = 5;

inline int elementBytesOf(const Texture& texture) { return texture.channels * texture.channelBytes; }

inline U64 rowAddress(const Texture::Level& level, S64 row, S64 slice) {
  return level.address + (static_cast<U64>(slice) * level.height + row) * level.rowPitchBytes;
}

/// A kernel can overwrite an object, as it lies in device memory.
inline bool isSound(const Texture& texture) {
  const auto isOneTwoOrFour = [](int count) { return count == 1 || count == 2 || count == 4; };
  const auto hasElements = [](const Texture::Level& level) {
    return std::min({level.width, level.height, level.slices}) > 0 &&
           std::max({level.width, level.height, level.slices}) < S64{1} << 40;
  };
  return texture.signature == Texture::kSignature && isOneTwoOrFour(texture.channels) &&
         isOneTwoOrFour(texture.channelBytes) && texture.levelCount > 0 && texture.levelCount <= Texture::kMaxLevels &&
         std::ranges::all_of(std::span(texture.levels).first(texture.levelCount), hasElements);
}

/// Calls visit(texture, lanes) for each object that the lanes name.
template <class Visit>
void forEachObject(Warp& warp, const Instruction& instruction, LaneMask lanes, Visit visit) {
  const Port::Words handles = readWords(warp, instruction.operands[instruction.outputs]);
  while (lanes != 0) {
    const U64 handle = handles[firstLane(lanes)];
    LaneMask same = 0;
    forEachLane(lanes, [&](int lane) { same |= handles[lane] == handle ? laneBit(lane) : 0; });
    lanes &= ~same;
    Texture texture;
    if (warp.port().readObject(warp, handle, std::as_writable_bytes(std::span(&texture, 1))) && isSound(texture)) {
      visit(texture, same);
      continue;
    }
    warp.point(instruction, same);
    warp.port().fault(warp, Fault::IllegalAddress, FindingKind::DeviceFault, [](const Text& who) {
      return Finding{.message = say("A texture or surface object that does not exist is used by %1.", who),
                     .remedy = say("Check that creating it succeeded, and destroy it only after the launch.")};
    });
  }
}

}  // namespace warpglass::sim
