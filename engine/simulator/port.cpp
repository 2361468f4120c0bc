#include "simulator/port.h"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <mutex>
#include <utility>

#include "simulator/checks/checks.h"
#include "simulator/lanes.h"
#include "simulator/lockstep/overlaps.h"
#include "simulator/observers.h"
#include "simulator/tally.h"

namespace warpglass::sim {
namespace {

/// In instructions, for an access that goes lane by lane.
constexpr int kGeneralAccessCost = 40;

constexpr unsigned bitOf(AccessKind kind) { return 1U << static_cast<int>(kind); }
constexpr unsigned kWritingKinds = bitOf(AccessKind::Store) | bitOf(AccessKind::Atomic);
constexpr unsigned kAllKinds = kWritingKinds | bitOf(AccessKind::Load);

Region regionOf(const Allocation& allocation) {
  return {.base = allocation.address,
          .bytes = allocation.bytes.size(),
          .host = allocation.bytes.data(),
          .space = allocation.kind == Allocation::Kind::Constant ? Space::Constant : Space::Global,
          .buffer = allocation.number,
          .allocation = &allocation,
          .wanted = kAllKinds};
}

/// Moves an aligned access in pieces that lie together in any region: words, or the whole of a smaller one.
template <class Move>
[[gnu::always_inline]] inline void forEachPiece(const Region& region, int lane, std::uint64_t offset, int bytes,
                                                Move move) {
  std::byte* const start = region.frame ? region.frame->at(offset, lane) : region.host + offset;
  if (bytes == 4) return move(U32{}, start, 0);
  if (bytes == 2) return move(U16{}, start, 0);
  if (bytes == 1) return move(U8{}, start, 0);
  for (int at = 0; at < bytes; at += region.frame ? 4 : 8) {
    region.frame ? move(U32{}, region.frame->at(offset + at, lane), at) : move(U64{}, start + at, at);
  }
}

inline void readFrom(const Region& region, int lane, std::uint64_t offset, int bytes, std::byte* to) {
  forEachPiece(region, lane, offset, bytes,
               [&]<class T>(T, const std::byte* from, int at) { writeAs(to + at, loadRelaxed<T>(from)); });
}

inline void writeTo(const Region& region, int lane, std::uint64_t offset, int bytes, const std::byte* from) {
  forEachPiece(region, lane, offset, bytes,
               [&]<class T>(T, std::byte* to, int at) { storeRelaxed(to, readAs<T>(from + at)); });
}

/// CUB keeps a tile's status and its value in one vector of 16 bytes, and relies on a GPU to move that whole.
std::unique_lock<std::mutex> holdIfWide(const Instruction& instruction, int bytes) {
  static std::mutex mutex;
  return instruction.ordering.synchronising && bytes > 8 ? std::unique_lock(mutex) : std::unique_lock<std::mutex>();
}

template <class T, class Change>
void changeAtomically(std::byte* at, Change change) {
  std::atomic_ref<T> value(*reinterpret_cast<T*>(at));
  T old = value.load();
  for (;;) {
    const auto changed = static_cast<T>(change(old));
    if (changed == old || value.compare_exchange_weak(old, changed)) return;
  }
}

}  // namespace

Addresses addressesOf(const Warp& warp, const Operand& base, std::uint64_t displacement) {
  Addresses addresses;
  const std::byte* row = warp.row(base);
  for (int lane = 0; lane < kWarpSize; ++lane) {
    addresses[lane] = base.width == Width::Wide
                          ? readLane<U64>(row, lane) + displacement
                          : addresses::kSharedWindow + static_cast<U32>(readLane<U32>(row, lane) + displacement);
  }
  return addresses;
}

Port::Port(Report& report, const Watchers& watchers)
    : sharedRegions_(1),
      report_(report),
      watchers_(watchers),
      interests_(watchers.observer ? report.launch().interests : Interests{}) {
  watchFor(nullptr);

  const Launch& launch = report.launch();
  parameters_ = {addresses::slotBase(addresses::kParameterSlot), launch.parameters.size(), launch.parameters.data(),
                 nullptr, Space::Constant};
  const std::vector<SharedVariable>& variables = launch.entry.shared;
  if (!variables.empty()) sharedBytes_ = variables.back().offset + launch.bytesOf(variables.back());
  shared_.resize(sharedBytes_ / sizeof(CacheLine) + 1);
  for (int i = 0; i < std::ssize(variables); ++i) {
    const auto addSlot = [&](std::size_t slot, int dynamicArray) {
      sharedRegions_.resize(std::max(sharedRegions_.size(), slot + 1));
      sharedRegions_[slot] = {.base = addresses::kSharedWindow + addresses::ofShared(slot),
                              .bytes = static_cast<U64>(launch.bytesOf(variables[i])),
                              .host = reinterpret_cast<std::byte*>(shared_.data()) + variables[i].offset,
                              .space = Space::Shared,
                              .buffer = i,
                              .dynamicArray = dynamicArray};
    };
    if (!variables[i].dynamic) addSlot(variables[i].slot, -1);
    const std::vector<DynamicArray>& names = launch.kernel.dynamicArrays;
    for (int name = 0; variables[i].dynamic && name < std::ssize(names); ++name) addSlot(names[name].slot, name);
  }
  sharedRegionCount_ = sharedRegions_.size();
}

const Region& Port::lookUp(std::uint64_t address) const {
  const std::uint64_t slot = addresses::slotOf(address);
  if (slot == addresses::kParameterSlot) return parameters_;
  const bool ofHost = address < addresses::kFirstDeviceAddress;
  for (const Region& region : std::span(hostCache_).first(ofHost ? kCachedHostRegions : 0)) {
    if (address - region.base < region.bytes) return region;
  }
  std::shared_ptr<const Allocation> allocation =
      slot == addresses::kLocalSlot ? nullptr : report_.launch().device.find(address);
  if (!allocation) return uncached_ = {};
  const Region region = regionOf(*allocation);
  if (allocation->kind == Allocation::Kind::Heap || allocation->freed) {
    held_[heapLookUps_++ % held_.size()] = std::move(allocation);
    return uncached_ = region;
  }
  if (!ofHost) return (cache_[slot % kCachedRegions] = {slot, region}).region;
  return (address - region.base < region.bytes ? hostCache_[hostLookUps_++ % kCachedHostRegions] : uncached_) = region;
}

void Port::noteUse(const Region& region, AccessKind kind, LaneMask lanes, int bytes) {
  const std::span<std::byte> written = region.allocation->written;
  const bool marks = kind != AccessKind::Load && !written.empty();
  if (marks && access_.pattern == AccessPattern::Runs) {
    for (const int lane : {0, kHalfWarp}) std::memset(&written[access_.offsets[lane]], 1, kHalfWarp * bytes);
  } else if (marks) {
    forEachLane(lanes, [&](int lane) {
      forEachPiece({.host = written.data()}, lane, access_.offsets[lane], bytes,
                   []<class T>(T, std::byte* to, int) { storeRelaxed(to, static_cast<T>(0x0101'0101'0101'0101)); });
    });
  }
  const unsigned noted = bitOf(kind) << kNotedShift;
  if ((region.wanted & noted) != 0) return;
  if (kind != AccessKind::Store) buffersRead_.insert(region.buffer);
  if (kind != AccessKind::Load) buffersWritten_.insert(region.buffer);
  worksInPlace_ |= buffersRead_.contains(region.buffer) && buffersWritten_.contains(region.buffer);
  const auto update = [&, buffer = region.buffer](Region& cached) {
    if (cached.buffer != buffer) return;
    cached.wanted = (cached.wanted & (marks || interests_.footprint ? ~0U : ~bitOf(kind))) | noted;
  };
  update(cache_[addresses::slotOf(region.base) % kCachedRegions].region);
  std::ranges::for_each(hostCache_, update);
}

void Port::addTo(Outcome& outcome) const {
  outcome.blocksCommunicate |= sawCommunication_;
  outcome.buffersRead.insert(buffersRead_.begin(), buffersRead_.end());
  outcome.buffersWritten.insert(buffersWritten_.begin(), buffersWritten_.end());
}

void Port::beginBlock() {
  std::memset(shared_.data(), 0, sharedBytes_);
  idlePolls = 0;
}

void Port::watchFor(Overlaps* overlaps) {
  overlaps_ = overlaps;
  const bool all = overlaps || watchers_.tally || watchers_.checks || interests_.accesses;
  watched_ = all ? kAllKinds : interests_.globalStores ? kWritingKinds : 0;
}

void Port::notePoll(Warp& warp, std::uint64_t address) {
  warp.notePoll();
  idlePolls += address == lastPolled_ && addresses::slotOf(address) >= addresses::kFirstAllocationSlot;
  lastPolled_ = address;
}

Region Port::localRegion(const Warp& warp, std::uint64_t address) {
  const U64 part = (address - addresses::kLocalWindow) >> addresses::kLocalPartBits;
  const int depth = static_cast<int>(part / 2);
  if (depth > warp.callDepth()) return {};
  Frame& frame = warp.frameAt(depth);
  const bool parameters = part % 2 != 0;
  const std::vector<int>& starts = frame.function->localStarts;
  const U64 view = (address >> addresses::kLocalViewBits) % addresses::kLocalViews;
  if (view > starts.size()) return {};
  const U64 bytes = parameters ? frame.function->memoryBytes : frame.function->localBytes;
  Region region{addresses::ofLocal(depth, parameters) + addresses::ofLocalView(view),
                bytes,
                nullptr,
                &frame,
                Space::Local,
                depth};
  if (view > 0) region.first = starts[view - 1];
  if (view > 0 && view < starts.size()) region.bytes = starts[view];
  return region;
}

void Port::announce(Warp& warp, const Instruction& instruction, const Region& region, AccessKind kind, LaneMask lanes,
                    int bytes, LaneMask faulty) {
  const bool readsParameters = region.space == Space::Constant && region.buffer == kNoBuffer;
  if (readsParameters && faulty == 0) return;
  warp.point(instruction, lanes);
  access_.kind = kind;
  access_.space = region.space;
  access_.buffer = region.buffer;
  access_.allocation = region.allocation;
  access_.bytes = bytes;
  access_.lanes = lanes;
  access_.faulty = faulty;
  access_.synchronising = instruction.ordering.synchronising;
  if (faulty != 0)
    report_.addFaults(warp, instruction, access_, static_cast<S64>(region.first), static_cast<S64>(region.bytes));
  if (watchers_.tally) watchers_.tally->accessed(warp, access_);
  if (watchers_.checks) watchers_.checks->accessed(warp, access_, region.dynamicArray);
  // After the search for unset values, to which an atomic must find its place as it was.
  if ((region.wanted & bitOf(kind)) != 0) noteUse(region, kind, lanes & ~faulty, bytes);
  if (overlaps_ && region.host) {
    // All of a block's dynamic arrays are one.
    overlaps_->accessed(warp.warp(), access_, region.allocation ? region.base : region.host - shared().data());
  }
  if (wants(interests_, access_)) watchers_.observer->accessed(warp, access_);
}

template <class Move>
void Port::forEachBuffer(Warp& warp, const Instruction& instruction, AccessKind kind, LaneMask lanes,
                         const Addresses& addresses, int bytes, Move move) {
  instructions += kGeneralAccessCost;
  access_.pattern = AccessPattern::Scattered;
  if (instruction.ordering.releases) fence(warp, instruction, lanes);
  while (lanes != 0) {
    const Region region = regionAt(warp, addresses[firstLane(lanes)]);
    const bool mayBeFlag = watchers_.checks && instruction.ordering.synchronising && region.space == Space::Global;
    const auto lock =
        mayBeFlag ? watchers_.checks->races.holdFlag(addresses[firstLane(lanes)]) : std::unique_lock<std::mutex>();
    LaneMask here = 0, faulty = 0;
    forEachLane(lanes, [&](int lane) {
      const U64 offset = addresses[lane] - region.base;
      const bool inside = offset >= region.first && region.holds(offset, bytes);
      if (!inside && regionAt(warp, addresses[lane]).base != region.base) return;
      here |= laneBit(lane);
      access_.offsets[lane] = static_cast<std::int64_t>(offset);
      if (inside && (offset & (bytes - 1)) == 0) return move(region, lane, offset);
      faulty |= laneBit(lane);
      access_.values[lane] = {};
    });
    sawCommunication_ |= instruction.ordering.synchronising && kind != AccessKind::Store &&
                         region.space == Space::Global && instruction.outputs > 0;
    if (faulty != 0 || watches(kind, region)) announce(warp, instruction, region, kind, here, bytes, faulty);
    lanes &= ~here;
  }
}

void Port::load(Warp& warp, const Instruction& instruction, LaneMask lanes, const Addresses& addresses, int bytes,
                Values& values) {
  if (instruction.ordering.synchronising && lanes != 0) notePoll(warp, addresses[firstLane(lanes)]);
  const auto lock = holdIfWide(instruction, bytes);
  LaneMask skipped = lanes;
  forEachBuffer(warp, instruction, AccessKind::Load, lanes, addresses, bytes,
                [&](const Region& region, int lane, U64 offset) {
                  skipped &= ~laneBit(lane);
                  forEachPiece(region, lane, offset, bytes, [&]<class T>(T, const std::byte* from, int at) {
                    const T piece = loadRelaxed<T>(from);
                    writeAs(&access_.values[lane][at], piece);
                    writeAs(&values[lane][at], piece);
                  });
                });
  forEachLane(skipped, [&](int lane) { values[lane] = {}; });
}

void Port::store(Warp& warp, const Instruction& instruction, LaneMask lanes, const Addresses& addresses, int bytes,
                 const Values& values) {
  const auto lock = holdIfWide(instruction, bytes);
  forEachBuffer(warp, instruction, AccessKind::Store, lanes, addresses, bytes,
                [&](const Region& region, int lane, U64 offset) {
                  access_.values[lane] = values[lane];
                  writeTo(region, lane, offset, bytes, values[lane].data());
                });
}

template <class T>
bool Port::updateAs(Warp& warp, const Instruction& instruction, LaneMask lanes, const Addresses& addresses,
                    const Words& b, const Words& c) {
  const Combine combine = instruction.combine;
  bool changedAny = false;
  LaneMask done = 0;
  const auto update = [&](const Region& region, int lane, U64 offset) {
    const auto change = [&](int each, T old) {
      const auto left = static_cast<T>(combine(old, b[each], c[each], region.space));
      found_[each] = old;
      writeAs(access_.values[each].data(), U64{left});
      return left;
    };
    if (region.space != Space::Global) {
      T old = 0;
      readFrom(region, lane, offset, sizeof old, reinterpret_cast<std::byte*>(&old));
      changedAny |= change(lane, old) != old;
      return writeTo(region, lane, offset, sizeof old, access_.values[lane].data());
    }
    if ((done & laneBit(lane)) != 0) return;
    // Neighbours that queue for one address take their turns here, so that the host's cores contend for it once.
    LaneMask queue = laneBit(lane);
    for (LaneMask later = lanes & ~1U << lane; later != 0 && addresses[firstLane(later)] == addresses[lane];) {
      queue |= later & -later;
      later &= later - 1;
    }
    done |= queue;
    bool changed = false;
    changeAtomically<T>(region.host + offset, [&](T value) {
      changed = false;
      forEachLane(queue, [&](int each) {
        const T old = std::exchange(value, change(each, value));
        changed |= value != old;
      });
      return value;
    });
    changedAny |= changed;
  };
  forEachBuffer(warp, instruction, AccessKind::Atomic, lanes, addresses, sizeof(T), update);
  return changedAny;
}

const Port::Words& Port::update(Warp& warp, const Instruction& instruction, LaneMask lanes, const Addresses& addresses,
                                int bytes, const Words& b, const Words& c) {
  found_ = {};
  const bool changedAny = bytes == 8   ? updateAs<U64>(warp, instruction, lanes, addresses, b, c)
                          : bytes == 4 ? updateAs<U32>(warp, instruction, lanes, addresses, b, c)
                                       : updateAs<U16>(warp, instruction, lanes, addresses, b, c);
  if (changedAny) {
    idlePolls = 0;
  } else if (lanes != 0) {
    notePoll(warp, addresses[firstLane(lanes)]);
  }
  return found_;
}

void Port::fence(const Warp& warp, const Instruction& instruction, LaneMask lanes) const {
  // A read-modify-write is as strong as a fence here, and ThreadSanitizer understands it.
  static std::atomic<int> fences;
  fences.fetch_add(1);
  forEachLane(watchers_.checks ? lanes : 0, [&](int lane) {
    watchers_.checks->races.order().fenced(warp.warp() * kWarpSize + lane, instruction.ordering.blockOnly);
  });
}

void Port::synchroniseLanes(const Warp& warp, LaneMask lanes) const {
  if (watchers_.checks) watchers_.checks->races.order().lanesMet(warp.warp(), lanes);
}

bool Port::readObject(const Warp& warp, std::uint64_t address, std::span<std::byte> to) {
  const Region region = regionAt(warp, address);
  if (!region.allocation || !region.holds(address - region.base, to.size())) return false;
  std::memcpy(to.data(), region.host + (address - region.base), to.size());
  noteUse(region, AccessKind::Load, 0, 0);
  return true;
}

void Port::fault(const Warp& warp, Fault fault, FindingKind kind, const std::function<Finding(const Text&)>& describe) {
  report_.noteFault(fault);
  report_.add({kind, warp.sourceLine()}, std::popcount(warp.active()), [&] {
    const ThreadId thread = report_.thread(warp.warp(), firstLane(warp.active()));
    Finding finding = describe(report_.launch().describe(thread));
    finding.threads = {thread};
    return finding;
  });
}

bool Port::peek(const Warp& warp, int lane, std::uint64_t address, std::span<std::byte> to) const {
  const Region region = regionAt(warp, address);
  if (!region.holds(address - region.base, to.size())) return false;
  for (std::size_t i = 0; i < to.size(); ++i) readFrom(region, lane, address - region.base + i, 1, &to[i]);
  return true;
}

}  // namespace warpglass::sim
