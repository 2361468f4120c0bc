#include "simulator/uninitialised.h"

#include <algorithm>
#include <utility>

#include "simulator/port.h"

namespace warpglass::sim {
namespace {

using Unwritten = Frame::Unwritten;

Unwritten stateOf(const Warp& warp, const Operand& operand) {
  return operand.bank == Bank::Frame ? warp.frame().unwrittenRegisters[operand.cacheLine()] : Unwritten{};
}

void assign(Unwritten& to, const Unwritten& from, LaneMask lanes) {
  to.lanes = (to.lanes & ~lanes) | (from.lanes & lanes);
  if ((from.lanes & lanes) != 0) to.origin = from.origin;
}

/// Of a component that the current instruction stores.
Unwritten storedState(const Warp& warp, int component) {
  const Instruction& instruction = warp.current();
  return warp.careful && instruction.flow == Flow::Store ? stateOf(warp, instruction.operands[1 + component])
                                                         : Unwritten{};
}

/// A value that is partly written is a struct with padding, or a union.
Unwritten loadedState(std::span<const Unwritten> bytes) {
  Unwritten value = bytes.front();
  for (const Unwritten& byte : bytes) value.lanes &= byte.lanes;
  return value;
}

/// The lanes in which what the current instruction stores may be a struct's padding. A struct is copied by a run of
/// loads and then a run of stores, of which some have a value; or, if it is large, by a loop with nothing else in it.
LaneMask lanesCopyingPadding(const Warp& warp, const std::vector<Instruction>& code) {
  const int at = warp.instruction();
  const auto inRun = [&](int index) {
    return index >= warp.frame().function->begin && code[index].control == Control::None &&
           code[index].line == code[at].line;
  };
  int begin = at, end = at;
  while (inRun(begin - 1) && code[begin - 1].flow != Flow::Load) --begin;
  while (inRun(end) && code[end].flow != Flow::Load) ++end;
  if (code[end].guarded && code[end].edge.loops) return kAllLanes;
  const auto wasJustLoaded = [&](const Operand& value) {
    for (int index = begin - 1; inRun(index) && code[index].flow != Flow::Store; --index) {
      const auto outputs = std::span(code[index].operands).first(code[index].outputs);
      if (code[index].flow == Flow::Load && value.bank == Bank::Frame &&
          std::ranges::count(outputs, value.offset, &Operand::offset) > 0)
        return true;
    }
    return false;
  };
  LaneMask someWritten = 0;
  for (const Instruction& store : std::span(code).subspan(begin, end - begin)) {
    if (store.flow != Flow::Store) continue;
    for (const Operand& value : std::span(store.operands).subspan(1)) {
      if (wasJustLoaded(value)) someWritten |= ~stateOf(warp, value).lanes;
    }
  }
  return someWritten;
}

Text localRemedy() { return say("Give the variable or array a value where it is declared, as in float sum = 0."); }

bool isUniform(const Access& access, LaneMask lanes) {
  const std::int64_t first = access.offsets[firstLane(lanes)];
  bool uniform = true;
  forEachLane(lanes, [&](int lane) { uniform &= access.offsets[lane] == first; });
  return uniform;
}

}  // namespace

UninitialisedFinder::UninitialisedFinder(Report& report) : report_(report) {
  for (const SharedVariable& variable : report.launch().entry.shared) {
    variables_.push_back({std::vector<std::uint8_t>(report.launch().bytesOf(variable))});
  }
}

void UninitialisedFinder::beginBlock() {
  for (Variable& variable : variables_) {
    std::ranges::fill(variable.written, 0);
    variable.unwrittenCount = std::ssize(variable.written);
  }
  // The memory that the driver reserves, which goes by a special register's name, starts as zeros.
  for (std::size_t i = 0; i < variables_.size(); ++i) {
    if (!report_.launch().entry.shared[i].name.starts_with('%')) continue;
    std::ranges::fill(variables_[i].written, 1);
    variables_[i].unwrittenCount = 0;
  }
  origins_.assign(1, {});
  originNumbers_.clear();
}

void UninitialisedFinder::entered(Warp& warp, Frame& frame, LaneMask lanes, bool fresh) {
  const Function& function = *frame.function;
  if (fresh) {
    frame.unwrittenRegisters.assign(function.registerBytes / sizeof(CacheLine), {});
    frame.unwrittenBytes.assign(function.memoryBytes, {});
  }
  // The toolkit's own functions are trusted: some compute with a value that they then discard.
  if (function.foreign) return;
  for (const Operand& operand : function.maybeUnwritten) frame.unwrittenRegisters[operand.cacheLine()].lanes |= lanes;
  for (int offset = 0; offset < function.localBytes; ++offset) frame.unwrittenBytes[offset].lanes |= lanes;
  warp.careful |= !function.maybeUnwritten.empty();
}

void UninitialisedFinder::copied(Frame& to, Slot target, const Frame& from, Slot source, LaneMask lanes) {
  for (int i = 0; i < std::min(target.bytes, source.bytes); ++i) {
    assign(to.unwrittenBytes[target.offset + i], from.unwrittenBytes[source.offset + i], lanes);
  }
}

Finding UninitialisedFinder::describeRegister(const Warp& warp, const Operand* operand, const Text& who) const {
  const Declarations* source = report_.launch().options.declarations;
  const Function& function = *warp.frame().function;
  Finding finding{.message = say("A variable that was never given a value is used by %1.", who),
                  .remedy = localRemedy()};
  for (const auto& [name, number] : function.registerNumbers) {
    if (!source || !operand || function.registers[number].operand.offset != operand->offset) continue;
    if (const auto variable = source->inRegister(function.name, name, warp.ptxLine())) {
      finding.message = say("%1 is used by %2 before it has been given a value.", variable->name, who);
    }
  }
  return finding;
}

Finding UninitialisedFinder::describeMemory(const Origin& origin, int lane, const Text& who) const {
  const Launch& launch = report_.launch();
  Place place = origin.place;
  place.offset = origin.offsets[lane];
  if (place.space == Space::Local) {
    const Declarations* source = launch.options.declarations;
    const auto variable = source ? source->local(origin.function, place.offset) : std::nullopt;
    return {.message = variable ? say("%1 is used by %2 before it has been given a value.",
                                      elementName(*variable, place.offset - variable->offset), who)
                                : say("A variable that was never given a value is used by %1.", who),
            .remedy = localRemedy()};
  }
  return findingAt(
      launch, place, {}, say("%1 is read by %2 before any thread has written it.", elementName(launch, place), who),
      place.space == Space::Shared ? say("Shared memory starts with arbitrary values. Write every element that will be "
                                         "read, with zero where there is no data, and then call __syncthreads().")
                                   : say("An output starts with arbitrary values. Build the result in a variable that "
                                         "starts at zero, and store that."));
}

void UninitialisedFinder::require(const Warp& warp, const Operand& operand, LaneMask lanes) {
  require(warp, stateOf(warp, operand), lanes, &operand);
}

void UninitialisedFinder::require(const Warp& warp, const Unwritten& value, LaneMask lanes, const Operand* operand) {
  lanes &= value.lanes;
  if (lanes == 0) return;
  const Origin& origin = origins_[value.origin];
  const int line = value.origin != 0 ? origin.line : warp.line();
  report_.add(
      {FindingKind::Uninitialized, line, 0, origin.place.space, origin.place.buffer}, std::popcount(lanes), [&] {
        const ThreadId thread = report_.thread(warp.warp(), firstLane(lanes));
        const Text who = report_.launch().describe(thread);
        Finding finding =
            value.origin == 0 ? describeRegister(warp, operand, who) : describeMemory(origin, firstLane(lanes), who);
        finding.threads = {thread};
        finding.line = line;
        finding.otherLine = warp.line() != line ? warp.line() : 0;
        return finding;
      });
}

void UninitialisedFinder::step(Warp& warp, LaneMask lanes, LaneMask enabled) {
  if (warp.current().guarded) require(warp, warp.current().guard, lanes);
  if (enabled != 0) propagate(warp, enabled);
}

void UninitialisedFinder::propagate(Warp& warp, LaneMask lanes) {
  const Instruction& instruction = warp.current();
  const std::span<const Operand> operands = instruction.operands, inputs = operands.subspan(instruction.outputs);
  Unwritten result;
  switch (instruction.flow) {
    case Flow::Compute:
      for (const Operand& input : inputs) require(warp, input, lanes);
      break;
    case Flow::Copy:
      result.lanes = kAllLanes;
      for (const Operand& input : inputs)
        result = {result.lanes & stateOf(warp, input).lanes, stateOf(warp, input).origin};
      break;
    case Flow::Select: {
      require(warp, inputs[2], lanes);
      const LaneMask takesFirst = *reinterpret_cast<const LaneMask*>(warp.row(inputs[2]));
      result = stateOf(warp, inputs[1]);
      assign(result, stateOf(warp, inputs[0]), takesFirst);
      break;
    }
    case Flow::Load:
    case Flow::Store: require(warp, inputs[0], lanes); break;
    case Flow::Ignore: break;
  }
  for (const Operand& output : operands.first(instruction.outputs)) {
    assign(warp.frame().unwrittenRegisters[output.cacheLine()], result, lanes);
  }
}

void UninitialisedFinder::deliver(Warp& warp, int component, const Unwritten& value, LaneMask lanes) {
  if ((value.lanes & lanes) == 0) return;
  const Instruction& instruction = warp.current();
  if (instruction.flow == Flow::Compute) require(warp, value, lanes);
  if (instruction.flow != Flow::Load) return;
  assign(warp.frame().unwrittenRegisters[instruction.operands[component].cacheLine()], value, lanes);
  warp.careful = true;
}

int UninitialisedFinder::noteOrigin(const Warp& warp, const Access& access, int component, int bytes, LaneMask lanes) {
  const auto [found, isNew] = originNumbers_.try_emplace({warp.instruction(), warp.warp(), component}, origins_.size());
  if (isNew) origins_.emplace_back();
  Origin& origin = origins_[found->second];
  origin.line = warp.line();
  origin.place = placeOf(warp.current(), access, 0);
  if (access.space == Space::Local) origin.function = warp.function(access.buffer);
  forEachLane(lanes, [&](int lane) { origin.offsets[lane] = access.offsets[lane] + component * bytes; });
  return found->second;
}

void UninitialisedFinder::accessedShared(Warp& warp, const Access& access, int component, int bytes) {
  Variable& variable = variables_[access.buffer];
  const LaneMask lanes = access.lanes & ~access.faulty;
  const auto flagsOf = [&](int lane) {
    return std::span(variable.written).subspan(access.offsets[lane] + component * bytes, bytes);
  };
  if (access.kind != AccessKind::Store && variable.unwrittenCount > 0) {
    LaneMask missing = 0;
    forEachLane(lanes, [&](int lane) {
      if (std::ranges::find(flagsOf(lane), 1) == flagsOf(lane).end()) missing |= laneBit(lane);
    });
    if (missing != 0) deliver(warp, component, {missing, noteOrigin(warp, access, component, bytes, missing)}, lanes);
  }
  const LaneMask missing = storedState(warp, component).lanes & lanes;
  if (access.kind == AccessKind::Load || (missing == 0 && variable.unwrittenCount == 0)) return;
  forEachLane(lanes, [&](int lane) {
    const std::uint8_t written = (missing & laneBit(lane)) == 0;
    for (std::uint8_t& flag : flagsOf(lane)) variable.unwrittenCount += std::exchange(flag, written) - written;
  });
}

void UninitialisedFinder::accessedGlobal(Warp& warp, const Access& access, int component, int bytes) {
  const Launch& launch = report_.launch();
  const LaneMask lanes = access.lanes & ~access.faulty;
  if (const Unwritten stored = storedState(warp, component); (stored.lanes & lanes) != 0) {
    require(warp, warp.current().operands[1 + component], lanes & ~lanesCopyingPadding(warp, launch.program.code));
  }
  if (access.kind == AccessKind::Store || access.allocation->written.empty()) return;
  LaneMask missing = 0;
  forEachLane(lanes, [&](int lane) {
    const std::byte* written = access.allocation->written.data() + access.offsets[lane] + component * bytes;
    bool any = false;
    for (int i = 0; i < bytes; ++i) any |= loadRelaxed<std::uint8_t>(written + i) != 0;
    missing |= any ? 0 : laneBit(lane);
  });
  if (missing != 0) deliver(warp, component, {missing, noteOrigin(warp, access, component, bytes, missing)}, lanes);
}

void UninitialisedFinder::accessedLocal(Warp& warp, const Access& access, int component, int bytes, LaneMask lanes) {
  const auto states = std::span(warp.frameAt(access.buffer).unwrittenBytes)
                          .subspan(access.offsets[firstLane(lanes)] + component * bytes, bytes);
  if (access.kind != AccessKind::Load) {
    const Unwritten value = storedState(warp, component);
    for (Unwritten& state : states) assign(state, value, lanes);
    return;
  }
  Unwritten value = loadedState(states);
  if ((value.lanes & lanes) != 0 && value.origin == 0) value.origin = noteOrigin(warp, access, component, bytes, lanes);
  deliver(warp, component, value, lanes);
}

void UninitialisedFinder::accessedParameter(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  warp.point(instruction, lanes);
  const int bytes = instruction.elementBytes;
  for (int component = 0; component * bytes < instruction.accessBytes; ++component) {
    const auto states =
        std::span(warp.frame().unwrittenBytes).subspan(instruction.displacement + component * bytes, bytes);
    if (instruction.flow == Flow::Load) {
      deliver(warp, component, loadedState(states), lanes);
    } else {
      const Unwritten value = storedState(warp, component);
      for (Unwritten& state : states) assign(state, value, lanes);
    }
  }
}

void UninitialisedFinder::accessed(Warp& warp, const Access& access) {
  const Instruction& instruction = warp.current();
  const bool loads = access.kind == AccessKind::Load;
  const LaneMask lanes = access.lanes & ~access.faulty;
  if (lanes == 0) return;
  const bool movesRegisters = instruction.flow == Flow::Load || instruction.flow == Flow::Store;
  const int bytes = movesRegisters ? instruction.elementBytes : access.bytes;
  for (int component = 0; component * bytes < access.bytes; ++component) {
    if (access.space == Space::Shared) {
      if (!loads || variables_[access.buffer].unwrittenCount > 0) accessedShared(warp, access, component, bytes);
    } else if (access.space == Space::Local) {
      const auto visit = [&](LaneMask some) { accessedLocal(warp, access, component, bytes, some); };
      isUniform(access, lanes) ? visit(lanes) : forEachLane(lanes, [&](int lane) { visit(laneBit(lane)); });
    } else if (access.space == Space::Global) {
      accessedGlobal(warp, access, component, bytes);
    }
  }
}

}  // namespace warpglass::sim
