// Instructions in which the lanes of a warp exchange values.
#include <functional>

#include "simulator/instructions/words.h"

namespace warpglass::sim {
namespace {

enum class Shuffle { Up, Down, Butterfly, Index };
enum class Vote { All, Any, Uniform, Ballot };

template <Shuffle Mode>
void shuffle(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const auto& operands = instruction.operands;
  const auto values = readAs<std::array<U32, kWarpSize>>(warp.row(operands[2]));
  const std::byte *distances = warp.row(operands[3]), *bounds = warp.row(operands[4]);
  std::array<int, kWarpSize> from;
  const LaneMask inRange = lanesWhere([&](int lane) {
    const int b = readLane<int>(distances, lane) & 31, c = readLane<int>(bounds, lane);
    const int segment = c >> 8 & 31, first = lane & segment, limit = first | (c & 31 & ~segment);
    const int source = Mode == Shuffle::Up          ? lane - b
                       : Mode == Shuffle::Down      ? lane + b
                       : Mode == Shuffle::Butterfly ? lane ^ b
                                                    : first | (b & ~segment);
    const bool valid = Mode == Shuffle::Up ? source >= limit : source <= limit;
    from[lane] = valid ? source : lane;
    return valid;
  });
  if (warp.port().checks()) {
    const std::byte* masks = warp.row(operands[5]);
    std::ranges::copy(from, warp.lastShuffle.from.begin());
    warp.lastShuffle.unanswered =
        lanes & lanesWhere([&](int lane) {
          return (((readLane<LaneMask>(masks, lane) | kLaneBits[lane]) & lanes) >> from[lane] & 1) == 0;
        });
  }
  writeLanes<U32>(warp.row(operands[0]), lanes,
                  [&](int lane) { return values[from[lane]] & -(lanes >> from[lane] & 1); });
  writePredicate(warp.row(operands[1]), inRange, lanes);
}

void decodeShuffle(Decoder& d) {
  const std::optional<int> mode = d.takeOneOf({"up", "down", "bfly", "idx"});
  if (!mode || !d.take("sync") || !d.take("b32")) d.reject();
  d.outputPart(0, 0, Type::B32);
  d.outputPart(0, 1, Type::Pred);
  for (const int operand : {1, 2, 3}) d.input(operand, Type::B32);
  d.collective(4);
  const std::array handlers{upToAvx2<shuffle<Shuffle::Up>>(), upToAvx2<shuffle<Shuffle::Down>>(),
                            upToAvx2<shuffle<Shuffle::Butterfly>>(), upToAvx2<shuffle<Shuffle::Index>>()};
  d.handler(handlers[*mode], Flow::Shuffle);
}

void vote(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const auto& operands = instruction.operands;
  const auto mode = static_cast<Vote>(instruction.modifiers.variant);
  const LaneMask ayes = readPredicate(warp.row(operands[1]));
  std::byte* result = warp.row(operands[0]);
  const auto among = [masks = warp.row(operands[2])](LaneMask some) {
    return [=](int lane) { return readLane<LaneMask>(masks, lane) & some; };
  };
  if (mode == Vote::Ballot) return writeLanes<U32>(result, lanes, among(lanes & ayes));
  const LaneMask seeAye = lanesWhere(among(lanes & ayes)), seeNo = lanesWhere(among(lanes & ~ayes));
  writePredicate(result, mode == Vote::Any ? seeAye : mode == Vote::All ? ~seeNo : ~(seeAye & seeNo), lanes);
}

void decodeVote(Decoder& d) {
  const std::optional<int> mode = d.takeOneOf({"all", "any", "uni", "ballot"});
  const Type type = d.takeType();
  if (!mode || !d.take("sync") || type != (static_cast<Vote>(*mode) == Vote::Ballot ? Type::B32 : Type::Pred))
    d.reject();
  d.instruction().modifiers.variant = *mode;
  d.output(0, type);
  d.input(1, Type::Pred);
  d.collective(2);
  // Of a ballot, the bits of lanes without data are mostly masked off.
  d.handler(vote, type == Type::Pred ? Flow::Pool : Flow::Compute);
}

/// The lanes that take part with this one.
LaneMask partnersOf(const Warp& warp, const Instruction& instruction, LaneMask lanes, int lane) {
  return readLane<LaneMask>(warp.row(instruction.operands.back()), lane) & lanes;
}

void matchValues(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const Port::Words values = readWords(warp, instruction.operands[2]);
  const bool needsAll = instruction.modifiers.variant != 0;
  forEachLane(lanes, [&](int lane) {
    const LaneMask members = partnersOf(warp, instruction, lanes, lane);
    LaneMask same = 0;
    forEachLane(members, [&](int other) { same |= values[other] == values[lane] ? laneBit(other) : 0; });
    writeLane(warp.row(instruction.operands[0]), lane, needsAll && same != members ? 0 : same);
    writeLane(warp.row(instruction.operands[1]), lane, same == members);
  });
}

void decodeMatch(Decoder& d) {
  const std::optional<int> mode = d.takeOneOf({"any", "all"});
  if (!mode || !d.take("sync")) d.reject();
  d.instruction().modifiers.variant = *mode;
  d.outputPart(0, 0, Type::B32);
  d.outputPart(0, 1, Type::Pred);
  d.input(1, d.takeType());
  d.collective(2);
  d.handler(matchValues);
}

template <class T, class Operation>
void reduceLanes(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const auto values = readAs<std::array<T, kWarpSize>>(warp.row(instruction.operands[1]));
  while (lanes != 0) {
    const int first = firstLane(lanes);
    const LaneMask others = partnersOf(warp, instruction, lanes, first) & ~laneBit(first);
    T result = values[first];
    forEachLane(others, [&](int lane) { result = Operation{}(result, values[lane]); });
    writeLanes<T>(warp.row(instruction.operands[0]), others | laneBit(first), [&](int) { return result; });
    lanes &= ~(others | laneBit(first));
  }
}

void decodeReduction(Decoder& d) {
  using Least = decltype([](auto a, auto b) { return std::min(a, b); });
  using Greatest = decltype([](auto a, auto b) { return std::max(a, b); });
  const std::optional<int> operation = d.takeOneOf({"add", "and", "or", "xor", "min", "max"});
  if (!operation || !d.take("sync")) d.reject();
  d.output(0, Type::B32);
  d.input(1, Type::B32);
  d.collective(2);
  withType<U32, S32>(d.takeType(), [&]<class T>(T) {
    constexpr std::array<Handler, 6> kHandlers{reduceLanes<U32, std::plus<>>,   reduceLanes<U32, std::bit_and<>>,
                                               reduceLanes<U32, std::bit_or<>>, reduceLanes<U32, std::bit_xor<>>,
                                               reduceLanes<T, Least>,           reduceLanes<T, Greatest>};
    d.handler(kHandlers[*operation], Flow::Pool);
  });
}

void decodeElect(Decoder& d) {
  d.take("sync");
  d.outputPart(0, 0, Type::B32);
  d.outputPart(0, 1, Type::Pred);
  d.collective(1);
  d.handler([](Warp& warp, const Instruction& instruction, LaneMask lanes) {
    forEachLane(lanes, [&](int lane) {
      const int leader = firstLane(partnersOf(warp, instruction, lanes, lane));
      writeLane(warp.row(instruction.operands[0]), lane, leader);
      writeLane(warp.row(instruction.operands[1]), lane, leader == lane);
    });
  });
}

void decodeActiveMask(Decoder& d) {
  d.take("b32");
  d.output(0, Type::B32);
  d.handler([](Warp& warp, const Instruction& instruction, LaneMask lanes) {
    writeLanes<U32>(warp.row(instruction.operands[0]), lanes, [&](int) { return lanes; });
  });
}

}  // namespace

std::span<const Opcode> warpOpcodes() {
  static constexpr Opcode kOpcodes[] = {
      {"shfl", decodeShuffle},    {"vote", decodeVote},   {"match", decodeMatch},
      {"redux", decodeReduction}, {"elect", decodeElect}, {"activemask", decodeActiveMask},
  };
  return kOpcodes;
}

}  // namespace warpglass::sim
