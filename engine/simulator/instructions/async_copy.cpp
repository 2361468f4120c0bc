// cp.async
#include "simulator/checks/checks.h"
#include "simulator/instructions/words.h"
#include "simulator/symbols.h"

namespace warpglass::sim {
namespace {

/// Loads the first `sizes` bytes in each lane, and leaves the rest zero.
Values loadLeadingBytes(Warp& warp, const Instruction& instruction, LaneMask lanes, const Port::Words& sizes) {
  Addresses addresses = addressesOf(warp, instruction.operands[1], readLane<U64>(warp.row(instruction.operands[2]), 0));
  Values values{};
  for (U64 piece = instruction.accessBytes; piece > 0 && lanes != 0; piece /= 2) {
    LaneMask some = 0;
    forEachLane(lanes, [&](int lane) { some |= (sizes[lane] & piece) != 0 ? laneBit(lane) : 0; });
    Values loaded;
    warp.port().load(warp, instruction, some, addresses, static_cast<int>(piece), loaded);
    forEachLane(some, [&](int lane) {
      std::memcpy(&values[lane][sizes[lane] & -(2 * piece)], loaded[lane].data(), piece);
      addresses[lane] += piece;
      if (sizes[lane] % piece == 0) lanes &= ~laneBit(lane);
    });
  }
  return values;
}

/// The operands: where to, where from and its displacement, and the bytes to read or whether to read none.
void copyAsynchronously(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const Operand& limit = instruction.operands[3];
  const U32 bytes = instruction.accessBytes;
  Port::Words sizes{};
  LaneMask reading = 0;
  forEachLane(lanes, [&](int lane) {
    sizes[lane] = limit.width != Width::Predicate         ? std::min(readLane<U32>(warp.row(limit), lane), bytes)
                  : readLane<bool>(warp.row(limit), lane) ? 0
                                                          : bytes;
    if (sizes[lane] != 0) reading |= laneBit(lane);
  });
  const Values values = loadLeadingBytes(warp, instruction, reading, sizes);
  warp.port().store(warp, instruction, lanes, addressesOf(warp, instruction.operands[0], instruction.displacement),
                    static_cast<int>(bytes), values);
}

/// Copies land at once, so committing and waiting matter only to the search for races.
template <bool Commits, bool Waits>
void advanceCopies(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  Checks* checks = warp.port().checks();
  if (!checks) return;
  forEachLane(lanes, [&](int lane) {
    const int thread = warp.warp() * kWarpSize + lane;
    if (Commits) checks->races.committedCopies(thread);
    if (Waits) checks->races.awaitedCopies(thread, instruction.modifiers.variant);
  });
}

void decodeAsyncCopy(Decoder& d) {
  if (!d.take("async")) d.reject();
  if (d.take("commit_group")) return d.handler(advanceCopies<true, false>);
  if (d.take("wait_all")) return d.handler(advanceCopies<true, true>);
  if (d.take("wait_group")) {
    d.instruction().modifiers.variant = d.literal(0);
    return d.handler(advanceCopies<false, true>);
  }
  if (!d.takeOneOf({"ca", "cg"}) || d.takeSpace() != StateSpace::Shared || !d.take("global")) d.reject();
  const bool hinted = d.take("L2::cache_hint");
  if (hinted) d.markUsed(d.operandCount() - 1);
  d.takeAllStartingWith("L2::");
  const U64 bytes = d.literal(2);
  if (bytes != 4 && bytes != 8 && bytes != 16) d.reject();
  Instruction& instruction = d.instruction();
  instruction.accessBytes = bytes;
  instruction.displacement = d.address(0, StateSpace::Shared);
  d.constant(d.address(1, StateSpace::Global), Type::U64);
  if (d.operandCount() - hinted == 3) {
    d.constant(bytes, Type::U32);
  } else {
    const ptx::Term& limit = d.term(3);
    const bool ignores = limit.kind == ptx::Term::Kind::Name && d.symbol(limit.name).operand.width == Width::Predicate;
    d.input(3, ignores ? Type::Pred : Type::U32);
  }
  instruction.ordering.asynchronous = true;
  d.handler(copyAsynchronously, Flow::Transfer);
}

}  // namespace

std::span<const Opcode> asyncCopyOpcodes() {
  static constexpr Opcode kOpcodes[] = {{"cp", decodeAsyncCopy}};
  return kOpcodes;
}

}  // namespace warpglass::sim
