#include "simulator/checks/races.h"

#include <cstring>
#include <utility>

#include "simulator/port.h"

namespace warpglass::sim {
namespace {

using Page = GlobalHistory::Page;
using Run = GlobalHistory::Run;

constexpr std::size_t kMaxNotedSharedReads = 8192, kMaxNotedRuns = 256, kRecentTables = 64;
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

inline void addReads(History& history, std::int64_t offset, int bytes, const Stamp& stamp) {
  for (auto cell = history.cellAt(offset); cell < history.cellAt(offset + bytes); ++cell) history.addRead(cell, stamp);
}

/// Of the lanes that read one element, the history would keep none but these.
LaneMask telling(const Run& run) {
  const LaneMask all = kAllLanes >> (kWarpSize - run.threads);
  return run.step != 0 ? all : all & (0b11 | laneBit(run.threads - 1));
}

/// None of the noted accesses conflict.
void spellOut(Page& page) {
  History& history = page.history;
  page.spelledOut = true;
  for (const Run& run : std::exchange(page.noted, {})) {
    history.divideFor(run.bytes);
    forEachLane(telling(run), [&](int i) {
      const std::int64_t offset = run.offset + i * run.step;
      if (!writes(run.first.use())) return addReads(history, offset, run.bytes, run.first.plus(i));
      for (auto cell = history.cellAt(offset); cell < history.cellAt(offset + run.bytes); ++cell) {
        history.at(History::Store, cell) = run.first.plus(i);
        for (const auto column : {History::Read, History::OtherRead}) {
          if (Stamp* since = history.find(column, cell)) *since = {};
        }
      }
    });
  }
}

/// Bits `first` to `last`, inclusive.
std::uint64_t bitsBetween(unsigned first, unsigned last) {
  return ~std::uint64_t{0} << first & ~std::uint64_t{0} >> (63 - last);
}

std::uint64_t linesOf(const Run& run) { return bitsBetween(run.offset / 64U, (run.end - 1U) / 64); }

bool isWidelyRead(const Page& page, const Run& run) {
  for (unsigned at = run.offset; at < run.end; at = (at | 63) + 1) {
    const std::uint64_t bits = bitsBetween(at % 64, std::min(at | 63, run.end - 1U) % 64);
    if ((page.widelyRead[at / 64].load(std::memory_order_relaxed) & bits) != bits) return false;
  }
  return true;
}

/// The longest that begins with the first of `lanes`, and stays in its page.
inline Run runFrom(const Access& access, LaneMask lanes, const Stamp& ofLaneZero) {
  const int first = firstLane(lanes), bytes = access.bytes, most = std::countr_one(lanes >> first);
  const std::int64_t offset = access.offsets[first];
  const auto inPage = static_cast<int>(offset & (GlobalHistory::kPageBytes - 1));
  const bool repeats = most > 1 && access.kind == AccessKind::Load && access.offsets[first + 1] == offset;
  const int step = repeats ? 0 : bytes;
  int threads = 1;
  if (access.pattern == AccessPattern::Runs || access.pattern == AccessPattern::Repeats) {
    const bool halvesJoin = access.offsets[kHalfWarp] == access.offsets[0] + kHalfWarp * step;
    threads = first < kHalfWarp && !halvesJoin ? kHalfWarp - first : most;
  } else {
    while (threads < most && access.offsets[first + threads] == offset + threads * step) ++threads;
  }
  if (inPage + threads * step > GlobalHistory::kPageBytes) threads = (GlobalHistory::kPageBytes - inPage) / step;
  return {ofLaneZero.plus(first),
          static_cast<std::uint16_t>(inPage),
          static_cast<std::uint16_t>(inPage + (threads - 1) * step + bytes),
          static_cast<std::uint8_t>(threads),
          static_cast<std::uint8_t>(bytes),
          static_cast<std::uint8_t>(step)};
}

void markIfWidelyRead(Page& page, std::int64_t offset, int bytes) {
  History& history = page.history;
  for (auto cell = history.cellAt(offset); cell < history.cellAt(offset + bytes); ++cell) {
    const Stamp *other = history.find(History::OtherRead, cell), *store = history.find(History::Store, cell);
    if (!other || other->empty() || other->block == history.at(History::Read, cell).block) return;
    if (store && !store->empty()) return;
  }
  std::atomic<std::uint64_t>& word = page.widelyRead[offset / 64];
  word.store(word.load(std::memory_order_relaxed) | bitsBetween(offset % 64, offset % 64 + bytes - 1),
             std::memory_order_relaxed);
}

}  // namespace

RaceMemory::RaceMemory(std::int64_t limitBytes)
    : history(limitBytes), releases(std::clamp(limitBytes / kHistoryBytesPerRelease, kFewestReleases, kMostReleases)) {}

RaceFinder::RaceFinder(const Report& report, RaceMemory& memory)
    : report_(report),
      memory_(memory),
      order_(static_cast<int>(report.launch().shape.block.volume()), memory.releases),
      tables_(kRecentTables, {kNoBuffer, nullptr}),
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
    variable.notedOffsets.clear();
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
  const Touch touch{order_.stamp(warp.warp() * kWarpSize, warp.site(), use, instruction.ordering.blockOnly), access,
                    instruction};
  waitedOnFlag_ |= use == Use::CompareAndSwap || (!writes(use) && !isPlain(use) && access.space == Space::Global);
  const std::int64_t before = cellsVisited_;
  if (access.synchronising) synchronise(warp, access, touch.stamp);
  access.space == Space::Shared ? accessedShared(touch) : accessedGlobal(touch);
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

void RaceFinder::accessedShared(const Touch& touch) {
  const Access& access = touch.access;
  Variable& variable = variables_[access.buffer];
  const LaneMask lanes = access.lanes & ~access.faulty;
  if (access.kind == AccessKind::Load && !variable.written && variable.notedReads.size() < kMaxNotedSharedReads) {
    NotedRead& read = variable.notedReads.emplace_back();
    read.stamp = touch.stamp;
    read.lanes = lanes;
    read.bytes = static_cast<std::uint8_t>(access.bytes);
    if (access.pattern == AccessPattern::Runs || access.pattern == AccessPattern::Repeats) {
      read.pattern = access.pattern;
      read.low = static_cast<std::uint32_t>(access.offsets[0]);
      read.high = static_cast<std::uint32_t>(access.offsets[kHalfWarp]);
    } else {
      read.low = static_cast<std::uint32_t>(variable.notedOffsets.size());
      std::ranges::copy(access.offsets, variable.notedOffsets.emplace_back().begin());
    }
    return;
  }
  replayReads(variable);
  recordLanes(variable.history, 0, lanes, touch);
  forEachLane(touch.stamp.use() == Use::PendingWrite ? lanes : 0, [&](int lane) {
    Copier& copier = copiers_[touch.stamp.thread + lane];
    copier.pending.push_back(
        {access.buffer, static_cast<int>(access.offsets[lane]), access.bytes, touch.stamp.time, copier.group});
    ++variable.pendingCopies;
    anyCopies_ = true;
  });
}

void RaceFinder::replayReads(Variable& variable) {
  for (const NotedRead read : variable.notedReads) {
    variable.history.divideFor(read.bytes);
    const int step = read.pattern == AccessPattern::Runs ? read.bytes : 0;
    forEachLane(read.lanes, [&](int lane) {
      const std::uint32_t offset = read.pattern == AccessPattern::Scattered
                                       ? variable.notedOffsets[read.low][lane]
                                       : (lane < kHalfWarp ? read.low : read.high) + lane % kHalfWarp * step;
      addReads(variable.history, offset, read.bytes, read.stamp.plus(lane));
    });
    cellsVisited_ += std::popcount(read.lanes);
  }
  variable.notedReads.clear();
  variable.notedOffsets.clear();
  variable.written = true;
}

void RaceFinder::accessedGlobal(const Touch& touch) {
  const Access& access = touch.access;
  const std::int64_t bufferBytes = std::ssize(access.allocation->bytes);
  auto& [buffer, table] = tables_[static_cast<unsigned>(access.buffer) % kRecentTables];
  if (std::exchange(buffer, access.buffer) != access.buffer) table = &memory_.history.table(buffer, bufferBytes);
  const bool skippable = touch.stamp.use() == Use::Read && !report_.launch().kernel.fencesDevice;
  Page* locked = nullptr;
  std::unique_lock<std::mutex> lock;
  const auto unlock = [&] {
    if (locked && !locked->abandoned) memory_.history.charge(*locked);
    lock = {};
  };
  for (LaneMask left = access.lanes & ~access.faulty; left != 0;) {
    const int first = firstLane(left);
    const Run run = runFrom(access, left, touch.stamp);
    left &= ~(kAllLanes >> (kWarpSize - run.threads) << first);
    Page& page = memory_.history.page(*table, access.offsets[first], bufferBytes);
    if (skippable && isWidelyRead(page, run)) continue;
    if (&page != locked) {
      unlock();
      lock = std::unique_lock(page.mutex);
      locked = &page;
    }
    if (!page.abandoned) accessedRun(page, run, first, touch);
  }
  unlock();
}

bool RaceFinder::mayBeNoted(const Page& page, const Run& run) const {
  const Use use = run.first.use();
  const bool stores = writes(use);
  if (page.spelledOut || page.noted.size() == kMaxNotedRuns || (stores && (use != Use::Write || run.bytes < 4))) {
    return false;
  }
  if (((stores ? page.linesNoted : page.linesStored) & linesOf(run)) == 0) return true;
  const HappensBefore::Horizon horizon = order_.horizon();
  return std::ranges::all_of(page.noted, [&](const Run& earlier) {
    if (earlier.end <= run.offset || run.end <= earlier.offset || (!stores && !writes(earlier.first.use())))
      return true;
    const int threadsApart = static_cast<int>(run.first.thread) - static_cast<int>(earlier.first.thread);
    const bool sameThreads =
        earlier.step == run.step && run.step != 0 && run.offset - earlier.offset == threadsApart * run.step;
    return earlier.first.block == horizon.block && (sameThreads || earlier.first.time < horizon.time);
  });
}

void RaceFinder::accessedRun(Page& page, const Run& run, int firstLane, const Touch& touch) {
  History& history = page.history;
  if (mayBeNoted(page, run)) {
    if (page.noted.empty()) page.noted.reserve(kWarpSize);
    page.noted.push_back(run);
    page.linesNoted |= linesOf(run);
    if (!writes(run.first.use())) return;
    page.linesStored |= linesOf(run);
    std::uint32_t* values = &history.storedValue(history.cellAt(run.offset));
    for (int word = 0, words = run.bytes / 4; word < words; ++word) {
      for (int i = 0, threads = run.threads; i < threads; ++i) {
        std::memcpy(&values[i * words + word], &touch.access.values[firstLane + i][4 * word], 4);
      }
    }
    return;
  }
  if (!page.spelledOut) spellOut(page);
  // Every lane that races counts.
  const LaneMask lanes = history.everWritten() ? kAllLanes >> (kWarpSize - run.threads) : telling(run);
  recordLanes(history, touch.access.offsets[firstLane] - run.offset, lanes << firstLane, touch);
  for (int at = run.offset; run.first.use() == Use::Read && at < run.end; at += run.bytes) {
    markIfWidelyRead(page, at, run.bytes);
  }
}

void RaceFinder::recordLanes(History& history, std::int64_t origin, LaneMask lanes, const Touch& touch) {
  const Access& access = touch.access;
  history.divideFor(access.bytes);
  const bool simple = !history.hasAtomics() && history.cellBytes() == 4;
  if (simple && touch.stamp.use() == Use::Write) return recordPlainStores(history, origin, lanes, touch);
  const bool readsWord = simple && touch.stamp.use() == Use::Read && access.bytes == 4;
  const Stamp *stores = history.find(History::Store, 0), stamp = touch.stamp;
  const HappensBefore::Horizon horizon = order_.horizon();
  forEachLane(lanes, [&](int lane) {
    const std::int64_t offset = access.offsets[lane] - origin, cell = offset >> 2;
    if (!readsWord || (stores && !horizon.settles(stores[cell], stamp.thread + lane))) {
      return record(history, offset, touch.by(lane));
    }
    history.addRead(cell, stamp.plus(lane));
    ++cellsVisited_;
  });
}

/// What `record` does, but quickly where nothing can conflict.
void RaceFinder::recordPlainStores(History& history, std::int64_t origin, LaneMask lanes, const Touch& touch) {
  const Access& access = touch.access;
  Stamp *stores = &history.at(History::Store, 0), *reads = history.find(History::Read, 0);
  Stamp* otherReads = history.find(History::OtherRead, 0);
  std::uint32_t* values = &history.storedValue(0);
  const HappensBefore::Horizon horizon = order_.horizon();
  const Stamp stamp = touch.stamp;
  const auto recordEach = [&](int cells) {
    forEachLane(lanes, [&](int lane) {
      const std::int64_t offset = access.offsets[lane] - origin, first = offset >> 2;
      const unsigned thread = stamp.thread + lane;
      for (std::int64_t cell = first; cell < first + cells; ++cell) {
        if (!horizon.settles(stores[cell], thread) || (reads && !horizon.settles(reads[cell], thread)) ||
            (otherReads && !horizon.settles(otherReads[cell], thread))) [[unlikely]] {
          return record(history, offset, touch.by(lane));
        }
      }
      for (int i = 0; i < cells; ++i) {
        stores[first + i] = stamp.plus(lane);
        std::memcpy(&values[first + i], &access.values[lane][4 * i], 4);
        if (reads) reads[first + i] = {};
        if (otherReads) otherReads[first + i] = {};
      }
    });
  };
  access.bytes == 4 ? recordEach(1) : recordEach(access.bytes / 4);
  cellsVisited_ += std::popcount(lanes) * access.bytes / 16;
}

inline void RaceFinder::compare(History& history, History::Column column, std::int64_t cell, const Touch& touch) {
  const Stamp* earlier = history.find(column, cell);
  if (!earlier || earlier->empty() || !mayConflict(*earlier, touch.stamp)) return;
  if (earlier->use() == Use::PendingWrite || !order_.ordered(*earlier, touch.stamp.thread)) {
    noteConflict(history, cell, *earlier, touch);
  }
}

void RaceFinder::record(History& history, std::int64_t offset, const Touch& touch) {
  const std::int64_t first = history.cellAt(offset), end = history.cellAt(offset + touch.access.bytes);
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
  const std::byte* stored = touch.access.values[touch.lane].data();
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
    conflicts_.add({.earlier = sameValue, .later = touch.stamp, .place = touch.place(), .sameValue = true});
  }
}

void RaceFinder::noteConflict(History& history, std::int64_t cell, const Stamp& earlier, const Touch& touch) {
  Conflict conflict{.earlier = earlier, .later = touch.stamp, .place = touch.place(), .nearFlag = waitedOnFlag_};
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
