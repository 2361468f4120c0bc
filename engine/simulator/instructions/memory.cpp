// ld and st. Each tries the cheapest way first: two runs of memory, then lanes scattered over one buffer, and only
// then the Port's general way, which deals with faults.
#include "simulator/block_access.h"
#include "simulator/checks/checks.h"
#include "simulator/instructions/runs.h"
#include "simulator/symbols.h"

namespace warpglass::sim {
namespace {

/// A load's operands are its values and then the address; a store's are the other way round.
template <AccessKind Kind>
const Operand& baseOf(const Instruction& instruction) {
  return instruction.operands[Kind == AccessKind::Load ? instruction.outputs : 0];
}
template <AccessKind Kind>
std::byte* valueRow(const Warp& warp, const Instruction& instruction, int component) {
  return warp.row(instruction.operands[(Kind == AccessKind::Store) + component]);
}

template <class T>
void loadFromFrame(const Frame& frame, U64 offset, std::byte* row, LaneMask lanes) {
  const std::byte* words = frame.at(offset & ~U64{3}, 0);
  writeLanes<T>(row, lanes, [&](int lane) {
    const U32 word = readLane<U32>(words, lane);
    if constexpr (sizeof(T) == 8)
      return word | U64{readLane<U32>(words + kNarrowRowBytes, lane)} << 32;
    else
      return static_cast<T>(word >> 8 * (offset % 4));
  });
}

template <class T>
void storeToFrame(const Frame& frame, U64 offset, const std::byte* row, LaneMask lanes) {
  std::byte* words = frame.at(offset & ~U64{3}, 0);
  const U32 shift = 8 * (offset % 4), kept = ~(static_cast<U32>(std::numeric_limits<T>::max()) << shift);
  writeLanes<U32>(words, lanes, [&](int lane) {
    return (readLane<U32>(words, lane) & kept) | static_cast<U32>(readLane<T>(row, lane)) << shift;
  });
  if constexpr (sizeof(T) == 8) {
    writeLanes<U32>(words + kNarrowRowBytes, lanes,
                    [&](int lane) { return static_cast<U32>(readLane<T>(row, lane) >> 32); });
  }
}

/// All lanes use the same offset of their own memory.
template <AccessKind Kind, class T>
void moveFrameRows(Warp& warp, const Instruction& instruction, LaneMask lanes, const Frame& frame, U64 offset) {
  for (int i = 0; i * sizeof(T) < instruction.accessBytes; ++i) {
    std::byte* row = valueRow<Kind>(warp, instruction, i);
    if constexpr (Kind == AccessKind::Load)
      loadFromFrame<T>(frame, offset + i * sizeof(T), row, lanes);
    else
      storeToFrame<T>(frame, offset + i * sizeof(T), row, lanes);
  }
}

template <AccessKind Kind, class T>
void moveParameter(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  moveFrameRows<Kind, T>(warp, instruction, lanes, warp.frame(), instruction.displacement);
  // Until a warp is careful, nothing in its parameters is worth following.
  if (Checks* checks = warp.port().checks(); checks && warp.careful)
    checks->values.accessedParameter(warp, instruction, lanes);
}

template <class T>
void loadKernelParameter(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  for (int i = 0; i < instruction.outputs; ++i) {
    const T value = readAs<T>(warp.port().parameterBytes() + instruction.displacement + i * sizeof(T));
    writeLanes<T>(warp.row(instruction.operands[i]), lanes, [&](int) { return value; });
  }
}

template <AccessKind Kind, class T>
void collectValues(const Warp& warp, const Instruction& instruction, Values& values) {
  for (int i = 0; i * sizeof(T) < instruction.accessBytes; ++i) {
    collectComponent<T>(values, i, valueRow<Kind>(warp, instruction, i));
  }
}

template <AccessKind Kind, class T>
[[gnu::noinline]] void announce(Warp& warp, const Instruction& instruction, LaneMask lanes, const Region& region,
                                AccessPattern pattern) {
  Port& port = warp.port();
  if (port.needsValues(Kind, region.space)) collectValues<Kind, T>(warp, instruction, port.access().values);
  port.access().pattern = pattern;
  port.announce(warp, instruction, region, Kind, lanes, instruction.accessBytes);
}

template <AccessKind Kind, class T>
[[gnu::noinline]] void moveGenerally(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const Addresses addresses = addressesOf(warp, baseOf<Kind>(instruction), instruction.displacement);
  Values values;
  if constexpr (Kind == AccessKind::Store) {
    collectValues<Kind, T>(warp, instruction, values);
    warp.port().store(warp, instruction, lanes, addresses, instruction.accessBytes, values);
  } else {
    warp.port().load(warp, instruction, lanes, addresses, instruction.accessBytes, values);
    for (int i = 0; i < instruction.outputs; ++i) {
      std::byte* row = valueRow<Kind>(warp, instruction, i);
      forEachLane(lanes, [&](int lane) { writeLane(row, lane, readAs<T>(&values[lane][i * sizeof(T)])); });
    }
  }
}

/// The offsets are sound, and in the Port's access.
template <AccessKind Kind, class T>
[[gnu::noinline]] void moveLanes(Warp& warp, const Instruction& instruction, LaneMask lanes, const Region& region) {
  const auto& offsets = warp.port().access().offsets;
  for (int i = 0; i * sizeof(T) < instruction.accessBytes; ++i) {
    std::byte* row = valueRow<Kind>(warp, instruction, i);
    const auto move = [row](int lane, std::byte* at) { moveLane<Kind, T>(row, lane, at); };
    if (region.frame) {
      forEachLane(lanes, [&](int lane) { move(lane, region.frame->at(offsets[lane] + i * sizeof(T), lane)); });
    } else if (std::byte* start = region.host + i * sizeof(T); lanes == kAllLanes) {
#pragma GCC unroll 8
      for (int lane = 0; lane < kWarpSize; ++lane) move(lane, start + offsets[lane]);
    } else {
      forEachLane(lanes, [&](int lane) { move(lane, start + offsets[lane]); });
    }
  }
}

template <AccessKind Kind, class Address, class T>
inline void moveScattered(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  Port& port = warp.port();
  const std::byte* bases = warp.row(baseOf<Kind>(instruction));
  const U64 first = generic(readLane<Address>(bases, firstLane(lanes)), instruction), bytes = instruction.accessBytes;
  const Region region = port.regionAt(warp, first);
  const U64 firstOffset = first - region.base, lastOffset = region.bytes - bytes;
  auto& offsets = port.access().offsets;
  // An offset that is before the first or beyond the last sets the top bit.
  U64 outside = lastOffset, varying = 0;
  const auto firstBase = readLane<Address>(bases, firstLane(lanes));
  WARPGLASS_LANES_APART
  for (int lane = 0; lane < kWarpSize; ++lane) {
    // Inactive lanes stand where the first does.
    const auto active = static_cast<Address>(-static_cast<S32>((lanes & kLaneBits[lane]) != 0));
    const auto step = static_cast<std::make_signed_t<Address>>((readLane<Address>(bases, lane) - firstBase) & active);
    const U64 offset = firstOffset + step;
    outside |= (offset - region.first) | (lastOffset - offset);
    varying |= offset ^ firstOffset;
    offsets[lane] = static_cast<S64>(offset);
  }
  const bool sound = static_cast<S64>(outside) >= 0 && ((firstOffset | varying) & (bytes - 1)) == 0;
  // In a frame, the words of one value lie apart.
  if (!sound || (region.frame && varying != 0 && sizeof(T) > 4))
    return moveGenerally<Kind, T>(warp, instruction, lanes);
  region.frame&& varying == 0 ? moveFrameRows<Kind, T>(warp, instruction, lanes, *region.frame, firstOffset)
                              : moveLanes<Kind, T>(warp, instruction, lanes, region);
  if (!port.watches(Kind, region)) return;
  announce<Kind, T>(warp, instruction, lanes, region, varying == 0 ? AccessPattern::Uniform : AccessPattern::Scattered);
}

/// For a whole warp at one local address.
template <AccessKind Kind, class T>
inline bool moveInFrame(Warp& warp, const Instruction& instruction, U64 address) {
  Port& port = warp.port();
  const Region region = port.regionAt(warp, address);
  const U64 offset = address - region.base;
  if (offset < region.first || !region.holds(offset, sizeof(T)) || offset % sizeof(T) != 0) return false;
  moveFrameRows<Kind, T>(warp, instruction, kAllLanes, *region.frame, offset);
  if (!port.watches(Kind, region)) return true;
  if (port.checks() && !warp.careful && port.checks()->values.accessedPlainly(Kind, *region.frame, offset, sizeof(T))) {
    return true;
  }
  port.access().offsets.fill(static_cast<S64>(offset));
  announce<Kind, T>(warp, instruction, kAllLanes, region, AccessPattern::Uniform);
  return true;
}

template <AccessKind Kind, class Address, class T>
inline bool moveRuns(Warp& warp, const Instruction& instruction) {
  const std::byte* bases = warp.row(baseOf<Kind>(instruction));
  const AccessPattern pattern = patternOf<Address, T>(bases);
  if (pattern == AccessPattern::Scattered) return false;
  Port& port = warp.port();
  const U64 first = generic(readLane<Address>(bases, 0), instruction);
  const U64 middle = generic(readLane<Address>(bases, kHalfWarp), instruction);
  if (sizeof(Address) == 8 && addresses::slotOf(first) == addresses::kLocalSlot) {
    return pattern == AccessPattern::Repeats && first == middle && moveInFrame<Kind, T>(warp, instruction, first);
  }
  if (Kind == AccessKind::Store && pattern == AccessPattern::Repeats) return false;
  const Region& region = port.tabledRegion(first);
  const U64 low = first - region.base, high = middle - region.base;
  const U64 length = pattern == AccessPattern::Repeats ? sizeof(T) : kHalfWarp * sizeof(T);
  if (!region.holds(std::max(low, high), length) || (low | high) % sizeof(T) != 0) return false;
  moveHalves<Kind, T>(pattern, valueRow<Kind>(warp, instruction, 0), region.host + low, region.host + high);
  if (!port.watches(Kind, region)) return true;
  spellOut<T>(port.access(), pattern, low, high);
  announce<Kind, T>(warp, instruction, kAllLanes, region, pattern);
  return true;
}

template <AccessKind Kind, class Address, class T>
void move(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const bool mayBeRuns = kMovesRuns && lanes == kAllLanes && instruction.accessBytes == sizeof(T);
  if (!mayBeRuns || !moveRuns<Kind, Address, T>(warp, instruction))
    moveScattered<Kind, Address, T>(warp, instruction, lanes);
}

/// A parameter that is named outright needs no checks once it is decoded.
template <AccessKind Kind>
bool bindParameter(Decoder& d, std::size_t operand, Type type) {
  const ptx::Term& term = d.term(operand);
  if (term.kind != ptx::Term::Kind::Address || term.name.empty()) return false;
  const Symbol symbol = d.symbol(term.name);
  Instruction& instruction = d.instruction();
  const bool ofKernel = symbol.kind == Symbol::Kind::Address;
  if (symbol.space != StateSpace::Parameter || (ofKernel && Kind == AccessKind::Store) ||
      !Region{.bytes = static_cast<U64>(symbol.slot.bytes)}.holds(term.bits, instruction.accessBytes) ||
      term.bits % std::min(bytesOf(type), 4) != 0) {
    return false;
  }
  d.markUsed(operand);
  d.constant(0, Type::U32);
  instruction.displacement = symbol.slot.offset + term.bits;
  instruction.pure = ofKernel;
  withSize<U8, U16, U32, U64>(type, [&]<class T>(T) {
    instruction.handler = ofKernel ? fastest<loadKernelParameter<T>>() : fastest<moveParameter<Kind, T>>();
  });
  return true;
}

template <AccessKind Kind>
void bindAddress(Decoder& d, std::size_t operand, StateSpace space, Type type) {
  if (bindParameter<Kind>(d, operand, type)) return;
  Instruction& instruction = d.instruction();
  instruction.displacement = d.address(operand, space);
  withSize<U8, U16, U32, U64>(type, [&]<class T>(T) {
    instruction.handler = instruction.ordering.synchronising ? moveGenerally<Kind, T>
                          : space == StateSpace::Shared      ? fastest<move<Kind, U32, T>>()
                                                             : fastest<move<Kind, U64, T>>();
  });
  if (!instruction.ordering.synchronising && space != StateSpace::Local) {
    instruction.blockMover = blockMover(Kind, space, type);
  }
}

void takeCacheHints(Decoder& d) {
  d.takeOneOf({"ca", "cg", "cs", "lu", "cv", "wb", "wt"});
  d.take("nc");
  if (d.take("L2::cache_hint")) d.markUsed(d.operandCount() - 1);
  d.takeAllStartingWith("L1::");
  d.takeAllStartingWith("L2::");
}

template <AccessKind Kind>
void decodeAccess(Decoder& d) {
  Instruction& instruction = d.instruction();
  d.takeOrdering();
  takeCacheHints(d);
  const StateSpace space = d.takeSpace();
  const int count = 2 << d.takeOneOf({"v1", "v2", "v4", "v8"}).value_or(0) >> 1;
  const Type type = d.takeType();
  if (count * bytesOf(type) > kMaxAccessBytes) d.reject();
  instruction.elementBytes = bytesOf(type);
  instruction.accessBytes = count * bytesOf(type);
  if constexpr (Kind == AccessKind::Load) {
    instruction.flow = Flow::Load;
    d.output(0, type, count);
    if (isSigned(type) && bytesOf(type) < 4) d.extendOutputs(type);
    bindAddress<Kind>(d, 1, space, type);
  } else {
    instruction.flow = Flow::Store;
    bindAddress<Kind>(d, 0, space, type);
    d.input(1, type, count);
  }
}

void decodePrefetch(Decoder& d) {
  d.takeSpace();
  d.takeAllStartingWith("L");
  d.markUsed(0);
  d.handler([](Warp&, const Instruction&, LaneMask) {});
}

}  // namespace

std::span<const Opcode> memoryOpcodes() {
  static constexpr Opcode kOpcodes[] = {
      {"ld", decodeAccess<AccessKind::Load>},  {"ldu", decodeAccess<AccessKind::Load>},
      {"st", decodeAccess<AccessKind::Store>}, {"prefetch", decodePrefetch},
      {"prefetchu", decodePrefetch},
  };
  return kOpcodes;
}

}  // namespace warpglass::sim
