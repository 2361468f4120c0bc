#include "simulator/checks/value_tracker.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "simulator/instructions/words.h"

namespace warpglass::sim {
namespace {

Shadow shadowOf(const Warp& warp, const Operand& operand) {
  return operand.bank == Bank::Frame ? warp.frame().registerShadows[operand.cacheLine()] : Shadow{};
}

Shadow& shadowToChange(Frame& frame, const Operand& operand) {
  frame.shadowsBlank = false;
  return frame.registerShadows[operand.cacheLine()];
}

Shadow inLanes(Shadow value, LaneMask lanes) {
  value.unset &= lanes;
  return value;
}

/// A value that is partly set is a struct with padding, or a union.
Shadow shadowOfBytes(std::span<const Shadow> bytes) {
  Shadow value = bytes.front();
  for (const Shadow& byte : bytes) {
    value.unset &= byte.unset;
    value.polls |= byte.polls;
  }
  return value;
}

LaneMask zeroLanes(const Warp& warp, const Operand& operand) {
  if (operand.width == Width::Predicate) return ~readPredicate(warp.row(operand));
  const Port::Words words = readWords(warp, operand);
  LaneMask zeros = 0;
  for (int lane = 0; lane < kWarpSize; ++lane) zeros |= words[lane] == 0 ? laneBit(lane) : 0;
  return zeros;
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
  const auto wasJustLoaded = [&](const Operand& value) {
    for (int index = begin - 1; inRun(index) && code[index].flow != Flow::Store; --index) {
      const auto outputs = std::span(code[index].operands).first(code[index].outputs);
      if (code[index].flow == Flow::Load && value.bank == Bank::Frame &&
          std::ranges::count(outputs, value.offset, &Operand::offset) > 0)
        return true;
    }
    return false;
  };
  if (code[end].guarded && code[end].edge.loops && wasJustLoaded(code[at].operands.back())) return kAllLanes;
  LaneMask someSet = 0;
  for (const Instruction& store : std::span(code).subspan(begin, end - begin)) {
    if (store.flow != Flow::Store) continue;
    for (const Operand& value : std::span(store.operands).subspan(1)) {
      if (wasJustLoaded(value)) someSet |= ~shadowOf(warp, value).unset;
    }
  }
  return someSet;
}

/// True only if no lane finds its bytes unset. `flags` has one for each byte of the buffer.
bool findsAllSet(const Access& access, const std::byte* flags) {
  const auto isSet = [&](int lane) { return loadRelaxed<U8>(flags + access.offsets[lane]) != 0; };
  if (access.pattern == AccessPattern::Repeats) return isSet(0) && isSet(kHalfWarp);
  if (access.pattern != AccessPattern::Runs) return false;
  const auto isHalfSet = [&](int lane) {
    return !std::memchr(flags + access.offsets[lane], 0, kHalfWarp * access.bytes);
  };
  return isHalfSet(0) && isHalfSet(kHalfWarp);
}

bool isUniform(const Access& access, LaneMask lanes) {
  if (access.pattern == AccessPattern::Uniform) return true;
  const std::int64_t first = access.offsets[firstLane(lanes)];
  bool uniform = true;
  forEachLane(lanes, [&](int lane) { uniform &= access.offsets[lane] == first; });
  return uniform;
}

}  // namespace

ValueTracker::ValueTracker(Report& report, Polls& polls)
    : report_(report),
      polls_(polls),
      origins_(report),
      offered_(divideUp(report.launch().shape.block.volume(), kWarpSize)) {
  for (const SharedVariable& variable : report.launch().entry.shared) {
    variables_.push_back({std::vector<std::uint8_t>(report.launch().bytesOf(variable))});
  }
}

void ValueTracker::beginBlock() {
  for (std::size_t i = 0; i < variables_.size(); ++i) {
    Variable& variable = variables_[i];
    // The memory that the driver reserves, which goes by a special register's name, starts as zeros.
    const bool zeros = report_.launch().entry.shared[i].name.starts_with('%');
    std::ranges::fill(variable.set, zeros);
    variable.unsetCount = zeros ? 0 : std::ssize(variable.set);
    variable.sources.clear();
    variable.polls = 0;
  }
  std::ranges::fill(offered_, Shadow{});
  origins_.clear();
}

void ValueTracker::entered(Warp& warp, Frame& frame, LaneMask lanes, bool fresh) {
  const Function& function = *frame.function;
  if (fresh) {
    if (!std::exchange(frame.shadowsBlank, true)) {
      frame.registerShadows.assign(function.registerBytes / sizeof(CacheLine), {});
    }
    frame.byteShadows.assign(function.memoryBytes, {});
  }
  // The toolkit's own functions are trusted: some compute with a value that they then discard.
  if (function.foreign) return;
  for (const Operand& operand : function.maybeUnwritten) shadowToChange(frame, operand).unset |= lanes;
  for (int offset = 0; offset < function.localBytes; ++offset) frame.byteShadows[offset].unset |= lanes;
  warp.careful |= !function.maybeUnwritten.empty();
}

inline Shadow ValueTracker::joined(const Shadow& first, const Shadow& second) {
  return {first.unset | second.unset, second.unset == 0 ? first.sources : origins_.combine(first, second),
          first.polls | second.polls};
}

inline void ValueTracker::assign(Shadow& to, const Shadow& from, LaneMask lanes) {
  to = joined(inLanes(to, ~lanes), inLanes(from, lanes));
}

void ValueTracker::copied(Frame& to, Slot target, const Frame& from, Slot source, LaneMask lanes) {
  for (int i = 0; i < std::min(target.bytes, source.bytes); ++i) {
    assign(to.byteShadows[target.offset + i], from.byteShadows[source.offset + i], lanes);
  }
}

inline Shadow ValueTracker::read(const Warp& warp, const Operand& operand, int part, LaneMask lanes) {
  Shadow value = inLanes(shadowOf(warp, operand), lanes);
  if (value.unset != 0 && origins_.sources(value.sources)[firstLane(value.unset)] == 0) {
    value.sources = origins_.note(
        warp, -1 - part, {.function = warp.frame().function, .registerOffset = operand.offset, .lanes = value.unset});
  }
  return value;
}

inline Shadow ValueTracker::read(const Warp& warp, std::size_t operand, LaneMask lanes) {
  return read(warp, warp.current().operands[operand], static_cast<int>(operand) + 1, lanes);
}

Shadow ValueTracker::readAll(const Warp& warp, std::size_t first, LaneMask lanes) {
  Shadow all;
  for (std::size_t i = first; i < warp.current().operands.size(); ++i) all = joined(all, read(warp, i, lanes));
  return all;
}

void ValueTracker::decide(const Warp& warp, const Shadow& condition, LaneMask lanes) {
  const Instruction& instruction = warp.current();
  if (condition.polls != 0) {
    polls_.decided(condition.polls, instruction.edge.endsLoop ? Polls::Role::Waits : Polls::Role::Decides);
  }
  // CUB's operators compare items past the end of a tile, and then drop the outcome.
  if (!instruction.foreign) origins_.report(warp, condition, lanes);
}

void ValueTracker::step(Warp& warp, LaneMask lanes, LaneMask enabled) {
  const Instruction& instruction = warp.current();
  if (instruction.guarded) decide(warp, read(warp, instruction.guard, 0, lanes), lanes);
  if (enabled == 0) return;
  const Shadow result = resultOf(warp, enabled);
  for (const Operand& output : std::span(instruction.operands).first(instruction.outputs)) {
    assign(shadowToChange(warp.frame(), output), result, enabled);
  }
}

Shadow ValueTracker::resultOf(Warp& warp, LaneMask lanes) {
  const Instruction& instruction = warp.current();
  const std::size_t first = instruction.outputs;
  const auto inputs = std::span(instruction.operands).subspan(first);
  if (instruction.control == Control::Call || instruction.control == Control::Barrier) {
    decide(warp, readAll(warp, first, lanes), lanes);
    return {};
  }
  switch (instruction.flow) {
    case Flow::Compute: return readAll(warp, first, lanes);
    case Flow::Copy: {
      Shadow result = shadowOf(warp, inputs[0]);
      for (const Operand& input : inputs.subspan(1)) {
        result.unset &= shadowOf(warp, input).unset;
        result.polls |= shadowOf(warp, input).polls;
      }
      return result;
    }
    case Flow::Select: {
      const LaneMask takesFirst = readPredicate(warp.row(inputs[2]));
      return joined(read(warp, first + 2, lanes),
                    joined(read(warp, first, lanes & takesFirst), read(warp, first + 1, lanes & ~takesFirst)));
    }
    case Flow::Mask: {
      Shadow result = readAll(warp, first, lanes);
      for (const Operand& input : result.unset != 0 ? inputs : inputs.first(0)) {
        result.unset &= shadowOf(warp, input).unset | ~zeroLanes(warp, input);
      }
      return result;
    }
    case Flow::Difference: {
      // This is how a scan gets its exclusive sums from the inclusive ones.
      const Shadow whole = read(warp, first, lanes), part = read(warp, first + 1, lanes);
      Shadow result = joined(whole, part);
      forEachLane(whole.unset & part.unset, [&](int lane) {
        if (origins_.sources(whole.sources)[lane] == origins_.sources(part.sources)[lane])
          result.unset &= ~laneBit(lane);
      });
      return result;
    }
    case Flow::Ignore: return inLanes(readAll(warp, first, 0), 0);
    case Flow::Shuffle:
    case Flow::Pool:
      assign(offered_[warp.warp()], read(warp, first, lanes), lanes);
      return readAll(warp, first + 1, lanes);
    case Flow::LoadAll:
    case Flow::Transfer: origins_.report(warp, readAll(warp, first, lanes), lanes); return {};
    default: origins_.report(warp, read(warp, first, lanes), lanes); return {};
  }
}

Shadow ValueTracker::shuffled(const Warp& warp, const Shadow& offered, LaneMask lanes) {
  const Warp::Shuffle& shuffle = warp.lastShuffle;
  Shadow value{.polls = offered.polls};
  if (offered.unset != 0) {
    Origins::Sources sources{};
    forEachLane(lanes & ~shuffle.unanswered, [&](int lane) {
      if ((offered.unset & laneBit(shuffle.from[lane])) == 0) return;
      value.unset |= laneBit(lane);
      sources[lane] = origins_.sources(offered.sources)[shuffle.from[lane]];
    });
    value.sources = origins_.numberOf(sources);
  }
  if ((shuffle.unanswered & lanes) == 0) return value;
  Origin origin{.kind = Origin::Kind::Shuffle, .lanes = shuffle.unanswered & lanes};
  std::ranges::copy(shuffle.from, origin.offsets.begin());
  return joined(value, {origin.lanes, origins_.note(warp, 0, origin)});
}

void ValueTracker::met(Warp& warp, LaneMask lanes, LaneMask all) {
  const Instruction& instruction = warp.current();
  if (instruction.flow != Flow::Shuffle && instruction.flow != Flow::Pool) return;
  const Shadow offered = inLanes(offered_[warp.warp()], all);
  Shadow value{.polls = offered.polls};
  if (instruction.flow == Flow::Shuffle) {
    value = shuffled(warp, offered, lanes);
  } else if (offered.unset != 0) {
    Origins::Sources sources{};
    forEachLane(lanes, [&](int lane) {
      const LaneMask culprits = offered.unset & readLane<LaneMask>(warp.row(instruction.operands.back()), lane);
      if (culprits == 0) return;
      value.unset |= laneBit(lane);
      sources[lane] = origins_.sources(offered.sources)[firstLane(culprits)];
    });
    value.sources = origins_.numberOf(sources);
  }
  // Registers keep the polls that they have held, but this place serves all of the warp's collectives.
  if (lanes == all) offered_[warp.warp()].polls = 0;
  if (value.unset == 0 && value.polls == 0) return;
  Shadow& output = shadowToChange(warp.frame(), instruction.operands[0]);
  output = joined(output, value);
  warp.careful = true;
}

Shadow ValueTracker::stored(const Warp& warp, const Component& component) {
  const Instruction& instruction = warp.current();
  if (instruction.flow == Flow::Transfer) return inLanes(std::exchange(inTransit_, {}), component.lanes);
  if (!warp.careful) return {};
  if (instruction.flow == Flow::Store) return read(warp, 1 + component.number, component.lanes);
  const bool ofAll = instruction.flow == Flow::Update || instruction.flow == Flow::StoreAll;
  return ofAll ? readAll(warp, instruction.outputs + 1, component.lanes) : Shadow{};
}

void ValueTracker::deliver(Warp& warp, int component, const Shadow& value, LaneMask lanes) {
  const Instruction& instruction = warp.current();
  if (((value.unset & lanes) == 0 && value.polls == 0) || instruction.flow == Flow::Ignore) return;
  if (instruction.flow == Flow::Transfer) return assign(inTransit_, value, lanes);
  const auto outputs = std::span(instruction.operands).first(instruction.outputs);
  for (const Operand& output : instruction.flow == Flow::Load ? outputs.subspan(component, 1) : outputs) {
    Shadow& shadow = shadowToChange(warp.frame(), output);
    shadow = joined(shadow, inLanes(value, lanes));
    warp.careful = true;
  }
}

Shadow ValueTracker::firstRead(const Warp& warp, const Access& access, const Component& component, LaneMask lanes) {
  if (lanes == 0) return {};
  Origin origin{.kind = Origin::Kind::Memory, .place = placeOf(warp.current(), access, 0), .lanes = lanes};
  if (access.space == Space::Local) origin.function = warp.frameAt(access.buffer).function;
  forEachLane(lanes, [&](int lane) { origin.offsets[lane] = component.offsetIn(access, lane); });
  return {lanes, origins_.note(warp, component.number, origin)};
}

Shadow ValueTracker::loadShared(const Warp& warp, const Access& access, const Component& component) {
  const Variable& variable = variables_[access.buffer];
  Shadow carried{.polls = variable.polls};
  if (variable.unsetCount == 0 || findsAllSet(access, std::as_bytes(std::span(variable.set)).data())) return carried;
  LaneMask fresh = 0;
  Origins::Sources sources{};
  forEachLane(component.lanes, [&](int lane) {
    const std::int64_t offset = component.offsetIn(access, lane);
    const std::uint8_t* flags = &variable.set[offset];
    if (flags[0] != 0 || std::find(flags, flags + component.bytes, 1) != flags + component.bytes) return;
    sources[lane] = variable.sources.empty() ? 0 : variable.sources[offset];
    (sources[lane] == 0 ? fresh : carried.unset) |= laneBit(lane);
  });
  if (carried.unset != 0) carried.sources = origins_.numberOf(sources);
  return joined(carried, firstRead(warp, access, component, fresh));
}

void ValueTracker::storeShared(const Access& access, const Component& component, const Shadow& value) {
  Variable& variable = variables_[access.buffer];
  variable.polls |= value.polls & globalPolls_;
  if (value.unset == 0 && variable.unsetCount == 0) return;
  if (value.unset == 0 && component.bytes == 4) {
    auto* flags = reinterpret_cast<std::byte*>(variable.set.data()) + component.number * 4;
    constexpr U32 kOnes = 0x01010101;
    std::int64_t fresh = 0;
    forEachLane(component.lanes, [&](int lane) {
      std::byte* word = flags + access.offsets[lane];
      fresh += (kOnes - readAs<U32>(word)) * kOnes >> 24;  // The sum of its bytes.
      writeAs(word, kOnes);
    });
    variable.unsetCount -= fresh;
    return;
  }
  if (value.unset != 0) variable.sources.resize(variable.set.size());
  forEachLane(component.lanes, [&](int lane) {
    const std::uint8_t isSet = (value.unset & laneBit(lane)) == 0;
    const std::int64_t offset = component.offsetIn(access, lane);
    for (std::uint8_t& flag : std::span(variable.set).subspan(offset, component.bytes)) {
      variable.unsetCount += std::exchange(flag, isSet) - isSet;
    }
    if (isSet == 0) std::fill_n(&variable.sources[offset], component.bytes, origins_.sources(value.sources)[lane]);
  });
}

void ValueTracker::accessedShared(Warp& warp, const Access& access, const Component& component) {
  const Instruction& instruction = warp.current();
  const Shadow found = access.kind != AccessKind::Store ? loadShared(warp, access, component) : Shadow{};
  if (access.kind != AccessKind::Load) {
    // A fragment's elements lie among the lanes otherwise than the pieces that are stored.
    const Shadow value = instruction.flow == Flow::StoreAll ? Shadow{} : stored(warp, component);
    storeShared(access, component, instruction.ordering.update == Update::Exchange ? value : joined(found, value));
  }
  deliver(warp, component.number, found, component.lanes);
}

void ValueTracker::accessedGlobal(Warp& warp, const Access& access, const Component& component) {
  const Instruction& instruction = warp.current();
  if (access.kind != AccessKind::Load) {
    const Shadow value = stored(warp, component);
    const bool mayBePadding = value.unset != 0 && instruction.flow == Flow::Store;
    origins_.report(warp, value, mayBePadding ? ~lanesCopyingPadding(warp, report_.launch().program.code) : kAllLanes);
  }
  if (access.kind == AccessKind::Store) return;
  const std::span<const std::byte> written = access.allocation->written;
  LaneMask missing = 0;
  forEachLane(written.empty() || findsAllSet(access, written.data()) ? 0 : component.lanes, [&](int lane) {
    const std::byte* flags = &written[component.offsetIn(access, lane)];
    for (int i = 0; i < component.bytes; ++i) {
      if (loadRelaxed<std::uint8_t>(flags + i) != 0) return;
    }
    missing |= laneBit(lane);
  });
  const Shadow found = firstRead(warp, access, component, missing);
  if (access.kind == AccessKind::Atomic && instruction.ordering.update != Update::Exchange) {
    return origins_.report(warp, found, component.lanes);
  }
  deliver(warp, component.number, found, component.lanes);
}

void ValueTracker::accessedLocal(Warp& warp, const Access& access, const Component& component) {
  const auto bytes = std::span(warp.frameAt(access.buffer).byteShadows)
                         .subspan(component.offsetIn(access, firstLane(component.lanes)), component.bytes);
  if (access.kind != AccessKind::Load) {
    const Shadow value = stored(warp, component);
    for (Shadow& byte : bytes) assign(byte, value, component.lanes);
    return;
  }
  Shadow value = inLanes(shadowOfBytes(bytes), component.lanes);
  if (value.unset != 0 && origins_.sources(value.sources)[firstLane(value.unset)] == 0) {
    value.sources = firstRead(warp, access, component, value.unset).sources;
  }
  deliver(warp, component.number, value, component.lanes);
}

void ValueTracker::accessedParameter(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  warp.point(instruction, lanes);
  const int size = instruction.elementBytes;
  for (int component = 0; component * size < instruction.accessBytes; ++component) {
    const auto bytes = std::span(warp.frame().byteShadows).subspan(instruction.displacement + component * size, size);
    if (instruction.flow == Flow::Load) {
      deliver(warp, component, shadowOfBytes(bytes), lanes);
    } else {
      const Shadow value = stored(warp, {component, size, lanes});
      for (Shadow& byte : bytes) assign(byte, value, lanes);
    }
  }
}

void ValueTracker::accessed(Warp& warp, const Access& access) {
  const Instruction& instruction = warp.current();
  // The commonest case, from which nothing follows.
  if (access.space == Space::Shared && !warp.careful && !access.synchronising && instruction.flow != Flow::Transfer) {
    const Variable& variable = variables_[access.buffer];
    if (variable.unsetCount == 0 && variable.polls == 0) return;
  }
  const LaneMask lanes = access.lanes & ~access.faulty;
  const bool movesRegisters = instruction.flow == Flow::Load || instruction.flow == Flow::Store;
  const int bytes = movesRegisters ? instruction.elementBytes : access.bytes;
  const bool mayPoll = (instruction.flow == Flow::Load && instruction.ordering.isVolatile) ||
                       (instruction.flow == Flow::Update && instruction.outputs > 0);
  const PollMask poll = mayPoll && access.space != Space::Local ? polls_.bitOf(warp.site()) : 0;
  if (access.space == Space::Global) globalPolls_ |= poll;
  for (int number = 0; number * bytes < access.bytes; ++number) {
    if (access.space == Space::Shared) {
      accessedShared(warp, access, {number, bytes, lanes});
    } else if (access.space == Space::Global) {
      accessedGlobal(warp, access, {number, bytes, lanes});
    } else if (access.space == Space::Local && isUniform(access, lanes)) {
      accessedLocal(warp, access, {number, bytes, lanes});
    } else if (access.space == Space::Local) {
      forEachLane(lanes, [&](int lane) { accessedLocal(warp, access, {number, bytes, laneBit(lane)}); });
    }
    if (poll != 0) deliver(warp, number, {.polls = poll}, lanes);
  }
}

void ValueTracker::printed(const Warp& warp, int lane, std::uint64_t address, std::size_t bytes) {
  const Region region = warp.port().regionAt(warp, address);
  if (!region.frame || !region.holds(address - region.base, bytes)) return;
  const auto argument = std::span(region.frame->byteShadows).subspan(address - region.base, bytes);
  origins_.report(warp, shadowOfBytes(argument), laneBit(lane));
}

}  // namespace warpglass::sim
