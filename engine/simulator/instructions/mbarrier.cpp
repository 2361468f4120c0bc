// Barriers in shared memory, which cuda::barrier and cuda::pipeline are made of, and the bulk copies that signal them.
#include "simulator/checks/checks.h"
#include "simulator/instructions/words.h"

namespace warpglass::sim {
namespace {

/// The 64 bits of a barrier. Their layout is the simulator's own, as the hardware's is opaque.
struct BarrierState {
  U64 pending : 20, expected : 20, pendingBytes : 23, phase : 1;
};

enum class BarrierStep : U8 { Arrive, ArriveAndDrop, ArriveExpecting, ExpectBytes, CompleteBytes };

template <BarrierStep Step>
U64 advanceBarrier(U64 old, U64 count, U64 /*c*/, Space /*space*/) {
  using enum BarrierStep;
  auto state = std::bit_cast<BarrierState>(old);
  if (Step == ArriveAndDrop) state.expected -= count;
  if (Step == Arrive || Step == ArriveAndDrop) state.pending -= count;
  if (Step == ArriveExpecting) --state.pending;
  if (Step == ArriveExpecting || Step == ExpectBytes) state.pendingBytes += count;
  if (Step == CompleteBytes) state.pendingBytes -= count;
  if (state.pending == 0 && state.pendingBytes == 0) state = {state.expected, state.expected, 0, state.phase == 0};
  return std::bit_cast<U64>(state);
}

U64 phaseOf(U64 address, U64 parity) { return address | parity; }

/// With `TiesCopies`, the phase also completes the copies that the lanes have begun.
template <bool TiesCopies>
void updateBarrier(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const Operand* inputs = instruction.operands.data() + instruction.outputs;
  const Addresses addresses = addressesOf(warp, inputs[0], instruction.displacement);
  const Port::Words found =
      warp.port().update(warp, instruction, lanes, addresses, sizeof(U64), readWords(warp, inputs[1]), {});
  if (instruction.outputs > 0) writeWords(warp, instruction.operands[0], lanes, found);
  Checks* checks = warp.port().checks();
  forEachLane(TiesCopies && checks ? lanes : 0, [&](int lane) {
    checks->races.tiedCopies(warp.warp() * kWarpSize + lane,
                             phaseOf(addresses[lane], std::bit_cast<BarrierState>(found[lane]).phase));
  });
}

void initialiseBarrier(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const Port::Words counts = readWords(warp, instruction.operands[1]);
  Values states{};
  forEachLane(lanes, [&](int lane) { writeAs(states[lane].data(), BarrierState{counts[lane], counts[lane], 0, 0}); });
  warp.port().store(warp, instruction, lanes, addressesOf(warp, instruction.operands[0], instruction.displacement),
                    sizeof(U64), states);
}

/// The last operand is a phase's parity, or the state that an arrival in it found.
void testBarrier(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const Port::Words awaited = readWords(warp, instruction.operands[2]);
  const bool byParity = instruction.operands[2].width == Width::Narrow;
  Values states;
  const Addresses addresses = addressesOf(warp, instruction.operands[1], instruction.displacement);
  warp.port().load(warp, instruction, lanes, addresses, sizeof(U64), states);
  Checks* checks = warp.port().checks();
  forEachLane(lanes, [&](int lane) {
    const U64 phase = byParity ? awaited[lane] % 2 : std::bit_cast<BarrierState>(awaited[lane]).phase;
    const bool over = readAs<BarrierState>(states[lane].data()).phase != phase;
    writeLane(warp.row(instruction.operands[0]), lane, over);
    if (over && checks) checks->races.awaitedPhase(phaseOf(addresses[lane], phase));
  });
}

void bindBarrier(Decoder& d, std::size_t operand, bool releases) {
  Instruction& instruction = d.instruction();
  d.takeOrdering();
  d.take("b64");
  instruction.ordering = {.synchronising = true, .releases = releases, .blockOnly = true, .phased = true};
  instruction.accessBytes = instruction.elementBytes = sizeof(U64);
  instruction.displacement = d.address(operand, d.takeSpace());
}

void decodeBarrierArrival(Decoder& d) {
  using enum BarrierStep;
  const std::optional<int> kind = d.takeOneOf({"arrive", "arrive_drop", "expect_tx", "complete_tx"});
  if (!kind) d.reject();
  constexpr std::array<Combine, 4> kSteps{advanceBarrier<Arrive>, advanceBarrier<ArriveAndDrop>,
                                          advanceBarrier<ExpectBytes>, advanceBarrier<CompleteBytes>};
  d.instruction().combine = *kind == 0 && d.take("expect_tx") ? advanceBarrier<ArriveExpecting> : kSteps[*kind];
  d.take("noComplete");
  const std::size_t address = *kind < 2;
  if (address > 0) d.output(0, Type::B64);
  bindBarrier(d, address, true);
  d.operandCount() > address + 1 ? d.input(address + 1, Type::U32) : d.constant(1, Type::U32);
  d.handler(updateBarrier<false>, Flow::Ignore);
}

void decodeBarrierObject(Decoder& d) {
  if (d.takeOneOf({"test_wait", "try_wait"})) {
    d.output(0, Type::Pred);
    bindBarrier(d, 1, false);
    d.input(2, d.take("parity") ? Type::U32 : Type::B64);
    d.markUsed(d.operandCount() - 1);
    d.handler(testBarrier, Flow::Ignore);
  } else if (const std::optional<int> step = d.takeOneOf({"init", "inval"})) {
    bindBarrier(d, 0, false);
    *step == 0 ? d.input(1, Type::U32) : d.constant(0, Type::U32);
    d.handler(initialiseBarrier, Flow::StoreAll);
  }
}

/// Without .noinc it adds an arrival to wait for and then makes it, which leaves the count as it was.
void decodeArrivalOfCopies(Decoder& d) {
  if (!d.take("async") || !d.take("mbarrier") || !d.take("arrive")) d.reject();
  bindBarrier(d, 0, true);
  d.constant(d.take("noinc"), Type::U32);
  d.instruction().combine = advanceBarrier<BarrierStep::Arrive>;
  d.handler(updateBarrier<true>, Flow::Ignore);
}

/// The operands: the target, its displacement, the source, its displacement, and the size.
void copyInBulk(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const auto& operands = instruction.operands;
  const auto addresses = [&](int i) {
    return addressesOf(warp, operands[i], readLane<U64>(warp.row(operands[i + 1]), 0));
  };
  Addresses to = addresses(0), from = addresses(2);
  const Port::Words sizes = readWords(warp, operands[4]);
  for (U64 done = 0; done <= warp.port().shared().size(); done += instruction.accessBytes) {
    forEachLane(lanes, [&](int lane) { lanes &= sizes[lane] > done ? kAllLanes : ~laneBit(lane); });
    if (lanes == 0) return;
    Values values;
    warp.port().load(warp, instruction, lanes, from, instruction.accessBytes, values);
    warp.port().store(warp, instruction, lanes, to, instruction.accessBytes, values);
    forEachLane(lanes, [&](int lane) { to[lane] += instruction.accessBytes, from[lane] += instruction.accessBytes; });
  }
}

/// From global to shared memory, as cuda::memcpy_async makes for aligned data: a copy, and then the signal.
void decodeBulkCopy(Decoder& d) {
  if (!d.take("async") || !d.take("bulk") || !d.take("mbarrier::complete_tx::bytes") || d.isGuarded()) d.reject();
  if (d.takeSpace() != StateSpace::Shared || !d.take("global")) d.reject();
  Instruction& instruction = d.instruction();
  d.constant(d.address(0, StateSpace::Shared), Type::U64);
  d.constant(d.address(1, StateSpace::Global), Type::U64);
  d.input(2, Type::U32);
  d.addBefore({.handler = copyInBulk,
               .operands = std::exchange(instruction.operands, {}),
               .flow = Flow::Transfer,
               .accessBytes = 16,
               .ordering = {.asynchronous = true}});
  instruction.ordering = {.synchronising = true, .releases = true, .blockOnly = true, .phased = true};
  instruction.displacement = d.address(3, StateSpace::Shared);
  instruction.combine = advanceBarrier<BarrierStep::CompleteBytes>;
  d.input(2, Type::U32);
  d.handler(updateBarrier<true>, Flow::Ignore);
}

}  // namespace

std::span<const Opcode> mbarrierOpcodes() {
  static constexpr Opcode kOpcodes[] = {
      {"mbarrier", decodeBarrierArrival},
      {"mbarrier", decodeBarrierObject},
      {"cp", decodeArrivalOfCopies},
      {"cp", decodeBulkCopy},
  };
  return kOpcodes;
}

}  // namespace warpglass::sim
