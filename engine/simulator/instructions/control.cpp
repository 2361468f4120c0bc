// Branches, calls, barriers and fences. The Worker carries most of them out.
#include "simulator/lanes.h"
#include "simulator/port.h"
#include "simulator/symbols.h"

namespace warpglass::sim {
namespace {

using ptx::Term;

/// Until the function is complete, a target is the number of a statement.
Edge edgeTo(Decoder& d, const Term& label) {
  const std::optional<int> statement = d.symbols().findLabel(label.name, d.scope());
  if (!statement) throw Refusal(say("The PTX branches to %1, which is not a label.", label.name.substr(0, 80)));
  return {*statement};
}

void decodeBranch(Decoder& d) {
  d.take("uni");
  d.markUsed(0);
  d.instruction().control = Control::Branch;
  d.instruction().edge = edgeTo(d, d.term(0));
}

/// A jump table becomes a chain of branches.
void decodeIndexedBranch(Decoder& d) {
  d.take("uni");
  d.take("idx");
  d.input(0, Type::U32);
  d.markUsed(1);
  const std::vector<Term>* labels = d.symbols().findBranchTargets(d.term(1).name, d.scope());
  if (!labels || labels->empty() || d.isGuarded()) d.reject();
  const Operand index = d.instruction().operands[0], chosen = d.symbols().scratch(Width::Predicate);
  for (std::size_t i = 0; i + 1 < labels->size(); ++i) {
    d.addBefore(vectorHandlers([](U32 a, U32 b) { return a == b; }),
                {chosen, index, d.symbols().module().constant(i, Width::Narrow)}, Flow::Compute);
    d.addBefore({.guarded = true, .control = Control::Branch, .guard = chosen, .edge = edgeTo(d, (*labels)[i])});
  }
  d.instruction().control = Control::Branch;
  d.instruction().edge = edgeTo(d, labels->back());
}

/// Takes the next operand if it is a list.
std::vector<Slot> takeSlots(Decoder& d, std::size_t& operand) {
  std::vector<Slot> slots;
  if (operand >= d.operandCount() || d.term(operand).kind != Term::Kind::List) return slots;
  for (const Term& term : d.term(operand).parts) {
    const Symbol symbol = d.symbol(term.name);
    if (symbol.kind != Symbol::Kind::InFrame) d.reject();
    slots.push_back(symbol.slot);
  }
  d.markUsed(operand++);
  return slots;
}

void decodeCall(Decoder& d) {
  d.take("uni");
  std::size_t operand = 0;
  CallSite site{.results = takeSlots(d, operand)};
  const std::string_view callee = d.term(operand).name;
  const bool direct = d.symbol(callee).space == StateSpace::Generic;
  if (direct) site.function = d.symbols().module().functionNumber(callee);
  direct ? d.markUsed(operand++) : d.input(operand++, Type::U64);
  site.arguments = takeSlots(d, operand);
  if (!direct) d.markUsed(operand);
  std::vector<CallSite>& calls = d.symbols().module().program().calls;
  d.instruction().control = Control::Call;
  d.instruction().index = static_cast<int>(calls.size());
  calls.push_back(std::move(site));
}

template <Control Kind>
void decodeBare(Decoder& d) {
  d.take("uni");
  d.instruction().control = Kind;
}

void synchroniseLanes(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const std::byte* masks = warp.row(instruction.operands[0]);
  while (lanes != 0) {
    const int first = firstLane(lanes);
    const LaneMask members = (readLane<LaneMask>(masks, first) & lanes) | laneBit(first);
    warp.port().synchroniseLanes(warp, members);
    lanes &= ~members;
  }
}

BarrierKind takeBarrierKind(Decoder& d) {
  if (d.take("sync")) return BarrierKind::Wait;
  if (d.take("arrive")) return BarrierKind::Arrive;
  if (!d.take("red")) d.reject();
  const BarrierKind kind = d.take("popc") ? BarrierKind::Count : d.take("and") ? BarrierKind::All : BarrierKind::Any;
  d.take("or");
  const Type type = kind == BarrierKind::Count ? Type::U32 : Type::Pred;
  if (d.takeType() != type) d.reject();
  d.output(0, type);
  return kind;
}

void decodeBarrier(Decoder& d) {
  if (d.take("warp")) {
    d.take("sync");
    d.collective(0);
    return d.handler(synchroniseLanes);
  }
  Instruction& instruction = d.instruction();
  d.take("cta");
  instruction.control = Control::Barrier;
  instruction.ordering.sameCallOnly = d.take("aligned") || d.name() == "bar";
  instruction.modifiers.variant = static_cast<U32>(takeBarrierKind(d));
  const std::size_t votes = instruction.outputs;
  d.input(votes, Type::U32);
  d.operandCount() == 2 + 2 * votes ? d.input(votes + 1, Type::U32) : d.constant(0, Type::U32);
  if (votes > 0) d.input(d.operandCount() - 1, Type::Pred);
}

void decodeFence(Decoder& d) {
  // The simulator has one way to memory, so a fence between proxies is an ordinary one.
  if (d.take("proxy") && d.takeOneOf({"async", "alias"})) d.takeSpace();
  d.take("mbarrier_init");
  d.takeOrdering();
  d.instruction().ordering.releases = true;
  d.handler(
      [](Warp& warp, const Instruction& instruction, LaneMask lanes) { warp.port().fence(warp, instruction, lanes); });
}

/// A launch begins only once the one before has ended, so there is nothing to signal or to wait for.
void decodeGridDependency(Decoder& d) {
  if (d.takeOneOf({"launch_dependents", "wait"})) d.handler([](Warp&, const Instruction&, LaneMask) {});
}

void decodeSleep(Decoder& d) {
  d.take("u32");
  d.input(0, Type::U32);
  d.handler([](Warp& warp, const Instruction&, LaneMask) { warp.notePoll(); });
}

}  // namespace

std::span<const Opcode> controlOpcodes() {
  static constexpr Opcode kOpcodes[] = {
      {"bra", decodeBranch},
      {"brx", decodeIndexedBranch},
      {"call", decodeCall},
      {"ret", decodeBare<Control::Return>},
      {"exit", decodeBare<Control::Exit>},
      {"trap", decodeBare<Control::Trap>},
      {"brkpt", decodeBare<Control::Trap>},
      {"bar", decodeBarrier},
      {"barrier", decodeBarrier},
      {"membar", decodeFence},
      {"fence", decodeFence},
      {"griddepcontrol", decodeGridDependency},
      {"nanosleep", decodeSleep},
  };
  return kOpcodes;
}

}  // namespace warpglass::sim
