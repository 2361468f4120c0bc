#include "simulator/checks/races.h"

#include <cstring>
#include <utility>

#include "simulator/port.h"

namespace warpglass::sim {
namespace {

using Page = GlobalHistory::Page;

constexpr std::size_t kMaxNotedSharedReads = 8192, kMaxNotedPageReads = 256;
/// Releases may take a quarter as much memory as the history, at about 128 bytes each.
constexpr std::int64_t kHistoryBytesPerRelease = 512, kFewestReleases = 1 << 16, kMostReleases = 1 << 30;

Use useOf(const Instruction& instruction, AccessKind kind) {
  const Ordering& ordering = instruction.ordering;
  if (kind == AccessKind::Load) {
    if (ordering.synchronising) return ordering.isVolatile ? Use::VolatileRead : Use::AtomicRead;
    return instruction.prunes ? Use::PruningRead : Use::Read;
  }
  if (ordering.update == Update::CompareAndSwap) return Use::CompareAndSwap;
  if (ordering.update == Update::Extremum) return Use::Extremum;
  if (ordering.synchronising) return ordering.isVolatile ? Use::VolatileWrite : Use::AtomicWrite;
  return ordering.asynchronous ? Use::PendingWrite : Use::Write;
}

/// A compare-and-swap checks what was read before it, and a stale value costs an atomicMax only a needless call.
bool toleratesStaleRead(Use atomic, Use read) {
  return (atomic == Use::CompareAndSwap && !writes(read)) || (atomic == Use::Extremum && read == Use::PruningRead);
}

/// For two accesses of which one writes.
bool mayConflict(const Stamp& a, const Stamp& b) {
  if (isAtomic(a.use()) && isAtomic(b.use())) return a.block != b.block && (a.blockOnly != 0 || b.blockOnly != 0);
  return !toleratesStaleRead(a.use(), b.use()) && !toleratesStaleRead(b.use(), a.use());
}

void addReads(History& history, std::int64_t offset, int bytes, const Stamp& stamp) {
  for (auto cell = history.cellAt(offset); cell < history.cellAt(offset + bytes); ++cell) history.addRead(cell, stamp);
}

void replayPageReads(Page& page) {
  for (GlobalHistory::Run run : std::exchange(page.notedReads, {})) {
    page.history.divideFor(run.bytes);
    for (int i = 0; i < run.threads; ++i, ++run.first.thread) {
      addReads(page.history, run.offset + i * run.bytes, run.bytes, run.first);
    }
  }
}

std::uint64_t bitsOfBytes(std::int64_t offset, int bytes) { return ((std::uint64_t{1} << bytes) - 1) << offset % 64; }

bool isWidelyRead(const Page& page, std::int64_t offset, int bytes) {
  const std::uint64_t bits = bitsOfBytes(offset, bytes);
  return (page.widelyRead[offset / 64].load(std::memory_order_relaxed) & bits) == bits;
}

void markIfWidelyRead(Page& page, std::int64_t offset, int bytes) {
  History& history = page.history;
  for (auto cell = history.cellAt(offset); cell < history.cellAt(offset + bytes); ++cell) {
    const Stamp *other = history.find(History::OtherRead, cell), *store = history.find(History::Store, cell);
    if (!other || other->empty() || other->block == history.at(History::Read, cell).block) return;
    if (store && !store->empty()) return;
  }
  std::atomic<std::uint64_t>& word = page.widelyRead[offset / 64];
  word.store(word.load(std::memory_order_relaxed) | bitsOfBytes(offset, bytes), std::memory_order_relaxed);
}

}  // namespace

RaceMemory::RaceMemory(std::int64_t limitBytes)
    : history(limitBytes), releases(std::clamp(limitBytes / kHistoryBytesPerRelease, kFewestReleases, kMostReleases)) {}

RaceFinder::RaceFinder(const Report& report, RaceMemory& memory)
    : report_(report),
      memory_(memory),
      order_(static_cast<int>(report.launch().shape.block.volume()), memory.releases),
      copiers_(report.launch().shape.block.volume()) {
  for (const SharedVariable& variable : report.launch().entry.shared) {
    variables_.push_back({History(report.launch().bytesOf(variable))});
  }
}

void RaceFinder::beginBlock() {
  order_.beginBlock(report_.position());
  waitedOnFlag_ = false;
  for (Variable& variable : variables_) {
    variable.history.clear();
    variable.pendingCopies = 0;
  }
  if (std::exchange(anyCopies_, false)) {
    for (Copier& copier : copiers_) copier.pending.clear();
    tiedThreads_.clear();
  }
  blockMet();
}

void RaceFinder::blockMet() {
  order_.blockMet();
  for (Variable& variable : variables_) {
    variable.written = variable.pendingCopies > 0;
    variable.notedReads.clear();
  }
}

std::unique_lock<std::mutex> RaceFinder::holdFlag(std::uint64_t address) {
  // Lanes may read a flag each, so where fences make flags carry data, one lock has to stand for all.
  const std::uint64_t which = report_.launch().kernel.fencesDevice ? 0 : address / 4 % memory_.flagLocks.size();
  return std::unique_lock(memory_.flagLocks[which]);
}

void RaceFinder::accessed(const Warp& warp, const Access& access) {
  const Instruction& instruction = warp.current();
  const Use use = useOf(instruction, access.kind);
  const Touch touch{order_.stamp(warp.warp() * kWarpSize, warp.site(), use, instruction.ordering.blockOnly),
                    access.bytes, placeOf(instruction, access, 0)};
  waitedOnFlag_ |= use == Use::CompareAndSwap || (!writes(use) && !isPlain(use) && access.space == Space::Global);
  const std::int64_t before = cellsVisited_;
  if (access.synchronising) synchronise(warp, access, touch.stamp);
  access.space == Space::Shared ? accessedShared(access, touch) : accessedGlobal(access, touch);
  warp.port().instructions += cellsVisited_ - before;
}

void RaceFinder::synchronise(const Warp& warp, const Access& access, Stamp stamp) {
  // Flags in different buffers, or in different spaces, are different flags.
  const std::uint64_t buffer = (2 * std::uint64_t(access.buffer) + 1 + (access.space == Space::Shared)) << 40;
  const bool ofGrid = access.allocation && access.allocation->address == report_.launch().gridWorkspace;
  const bool phased = ofGrid || warp.current().ordering.phased;
  const unsigned base = stamp.thread;
  forEachLane(access.lanes & ~access.faulty, [&](int lane) {
    stamp.thread = base + lane;
    std::uint64_t location = buffer + access.offsets[lane];
    // A barrier's top bit flips with each phase. One who is late to see it learns nothing of those who have gone on.
    if (phased && access.kind == AccessKind::Atomic) location += warp.port().found()[lane] >> (8 * access.bytes - 1);
    if (phased && access.kind == AccessKind::Load) location += access.values[lane][access.bytes - 1] < std::byte{0x80};
    if (access.kind != AccessKind::Store) order_.acquire(stamp.thread, access.space, location);
    if (access.kind != AccessKind::Load) order_.release(stamp, access.space, location);
  });
}

void RaceFinder::accessedShared(const Access& access, Touch touch) {
  Variable& variable = variables_[access.buffer];
  const LaneMask lanes = access.lanes & ~access.faulty;
  if (access.kind == AccessKind::Load && !variable.written && variable.notedReads.size() < kMaxNotedSharedReads) {
    NotedRead& read = variable.notedReads.emplace_back(touch, lanes);
    for (int lane = 0; lane < kWarpSize; ++lane) read.offsets[lane] = static_cast<std::uint32_t>(access.offsets[lane]);
    return;
  }
  replayReads(variable);
  variable.history.divideFor(access.bytes);
  const unsigned base = touch.stamp.thread;
  forEachLane(lanes, [&](int lane) {
    touch.stamp.thread = base + lane;
    touch.place.offset = access.offsets[lane];
    touch.value = access.values[lane].data();
    record(variable.history, touch.place.offset, touch);
    if (touch.stamp.use() != Use::PendingWrite) return;
    Copier& copier = copiers_[base + lane];
    copier.pending.push_back(
        {access.buffer, static_cast<int>(touch.place.offset), access.bytes, touch.stamp.time, copier.group});
    ++variable.pendingCopies;
    anyCopies_ = true;
  });
}

void RaceFinder::replayReads(Variable& variable) {
  for (NotedRead& read : variable.notedReads) {
    variable.history.divideFor(read.bytes);
    const unsigned base = read.stamp.thread;
    forEachLane(read.lanes, [&](int lane) {
      read.stamp.thread = base + lane;
      addReads(variable.history, read.offsets[lane], read.bytes, read.stamp);
    });
    cellsVisited_ += std::popcount(read.lanes);
  }
  variable.notedReads.clear();
  variable.written = true;
}

void RaceFinder::accessedGlobal(const Access& access, Touch touch) {
  constexpr int kPageBytes = GlobalHistory::kPageBytes;
  const Launch& launch = report_.launch();
  GlobalHistory::Table*& table = tables_[access.buffer];
  if (!table) table = &memory_.history.table(access.buffer, std::ssize(access.allocation->bytes));
  const bool skippable = touch.stamp.use() == Use::Read && !launch.kernel.fencesDevice;
  Page* locked = nullptr;
  std::unique_lock<std::mutex> lock;
  const auto unlock = [&] {
    if (locked && !locked->abandoned) memory_.history.charge(*locked);
    lock = {};
  };
  for (LaneMask left = access.lanes & ~access.faulty; left != 0;) {
    const int first = firstLane(left);
    const std::int64_t offset = access.offsets[first], inPage = offset % kPageBytes;
    Page& page = memory_.history.page(*table, offset, std::ssize(access.allocation->bytes));
    left &= left - 1;
    if (skippable && isWidelyRead(page, inPage, access.bytes)) continue;
    int lanes = 1;
    for (; left != 0 && firstLane(left) == first + lanes; ++lanes, left &= left - 1) {
      const int step = lanes * access.bytes;
      if (access.offsets[first + lanes] != offset + step || inPage + step >= kPageBytes) break;
    }
    if (&page != locked) {
      unlock();
      lock = std::unique_lock(page.mutex);
      locked = &page;
    }
    if (!page.abandoned) accessedRun(page, access, first, lanes, touch);
  }
  unlock();
}

void RaceFinder::accessedRun(Page& page, const Access& access, int firstLane, int lanes, Touch touch) {
  touch.stamp.thread += firstLane;
  std::int64_t inPage = access.offsets[firstLane] % GlobalHistory::kPageBytes;
  const bool untouched = !page.history.everWritten() && !page.history.find(History::Read, 0);
  if (access.kind == AccessKind::Load && untouched && page.notedReads.size() < kMaxNotedPageReads) {
    page.notedReads.push_back({touch.stamp, static_cast<std::uint16_t>(inPage), static_cast<std::uint8_t>(lanes),
                               static_cast<std::uint8_t>(access.bytes)});
    return;
  }
  if (!page.notedReads.empty()) replayPageReads(page);
  page.history.divideFor(access.bytes);
  for (int lane = firstLane; lane < firstLane + lanes; ++lane, ++touch.stamp.thread, inPage += access.bytes) {
    touch.place.offset = access.offsets[lane];
    touch.value = access.values[lane].data();
    record(page.history, inPage, touch);
    if (touch.stamp.use() == Use::Read) markIfWidelyRead(page, inPage, access.bytes);
  }
}

inline void RaceFinder::compare(History& history, History::Column column, std::int64_t cell, const Touch& touch) {
  const Stamp* earlier = history.find(column, cell);
  if (!earlier || earlier->empty() || !mayConflict(*earlier, touch.stamp)) return;
  if (earlier->use() == Use::PendingWrite || !order_.ordered(*earlier, touch.stamp.thread)) {
    noteConflict(history, cell, *earlier, touch);
  }
}

void RaceFinder::record(History& history, std::int64_t offset, const Touch& touch) {
  const std::int64_t first = history.cellAt(offset), end = history.cellAt(offset + touch.bytes);
  cellsVisited_ += end - first;
  const Use use = touch.stamp.use();
  if (isStore(use)) return recordStore(history, first, end, touch);
  for (std::int64_t cell = first; cell < end; ++cell) {
    for (const auto column : {History::Store, History::LastAtomic, History::OtherAtomic}) {
      compare(history, column, cell, touch);
    }
    if (!writes(use)) {
      history.addRead(cell, touch.stamp);
      continue;
    }
    for (const auto column : {History::Read, History::OtherRead}) compare(history, column, cell, touch);
    history.addAtomic(cell, touch.stamp);
  }
}

inline void RaceFinder::recordStore(History& history, std::int64_t first, std::int64_t end, const Touch& touch) {
  constexpr std::array kSince{History::Read, History::OtherRead, History::LastAtomic, History::OtherAtomic};
  const int step = history.cellBytes();
  const std::byte* stored = touch.value;
  Stamp sameValue;
  bool raced = false;
  for (std::int64_t cell = first; cell < end; ++cell, stored += step) {
    std::uint32_t value = 0;
    step == 4 ? std::memcpy(&value, stored, 4) : std::memcpy(&value, stored, step);
    for (const auto column : kSince) compare(history, column, cell, touch);
    Stamp& last = history.at(History::Store, cell);
    const bool same = std::exchange(history.storedValue(cell), value) == value;
    if (last.use() == Use::PendingWrite || !order_.ordered(last, touch.stamp.thread)) {
      if (same) sameValue = last;
      if (!same && !std::exchange(raced, true)) noteConflict(history, cell, last, touch);
    }
    last = touch.stamp;
    for (const auto column : kSince) {
      if (Stamp* since = history.find(column, cell)) *since = {};
    }
  }
  if (!raced && !sameValue.empty()) {
    conflicts_.add({.earlier = sameValue, .later = touch.stamp, .place = touch.place, .sameValue = true});
  }
}

void RaceFinder::noteConflict(History& history, std::int64_t cell, const Stamp& earlier, const Touch& touch) {
  Conflict conflict{.earlier = earlier, .later = touch.stamp, .place = touch.place, .nearFlag = waitedOnFlag_};
  if (writes(earlier.use()) && !isPlain(earlier.use()) && isPlain(touch.stamp.use())) {
    for (const auto column : {History::Read, History::OtherRead, History::LastAtomic}) {
      const Stamp* seen = history.find(column, cell);
      if (seen && !seen->empty() && !isPlain(seen->use()) && order_.ordered(*seen, touch.stamp.thread)) {
        conflict.witness = *seen;
      }
    }
  }
  conflicts_.add(conflict);
}

void RaceFinder::complete(const Copy& copy, int thread, std::uint32_t time) {
  Variable& variable = variables_[copy.buffer];
  --variable.pendingCopies;
  History& history = variable.history;
  for (auto cell = history.cellAt(copy.offset); cell < history.cellAt(copy.offset + copy.bytes); ++cell) {
    Stamp& store = history.at(History::Store, cell);
    if (store.use() != Use::PendingWrite || static_cast<int>(store.thread) != thread || store.time != copy.time)
      continue;
    store.setUse(Use::Write);
    store.time = time;
  }
}

void RaceFinder::awaitedCopies(int thread, std::uint32_t groupsLeft) {
  Copier& copier = copiers_[thread];
  std::erase_if(copier.pending, [&](const Copy& copy) {
    const bool done = copier.group - copy.group > groupsLeft;
    if (done) complete(copy, thread, order_.now());
    return done;
  });
}

void RaceFinder::tiedCopies(int thread, std::uint64_t phase) {
  bool any = false;
  for (Copy& copy : copiers_[thread].pending) {
    if (copy.phase != 0) continue;
    copy.phase = phase;
    any = true;
  }
  if (any) tiedThreads_[phase].push_back(thread);
}

// The copies keep their times, which the barrier has released to those who wait for it.
void RaceFinder::awaitedPhase(std::uint64_t phase) {
  const auto tied = tiedThreads_.extract(phase);
  if (!tied) return;
  for (const int thread : tied.mapped()) {
    std::erase_if(copiers_[thread].pending, [&](const Copy& copy) {
      if (copy.phase == phase) complete(copy, thread, copy.time);
      return copy.phase == phase;
    });
  }
}

}  // namespace warpglass::sim
