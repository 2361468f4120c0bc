#include "simulator/races.h"

#include <cstring>
#include <utility>

#include "simulator/port.h"

namespace warpglass::sim {
namespace {

constexpr std::int64_t kMaxGlobalCells = kMaxRaceCheckedBytes / 4;
constexpr std::size_t kMaxDeferredReads = 8192;

bool writes(Use use) { return use == Use::SyncWrite || use == Use::CompareAndSwap; }

/// A plain read that gives a compare-and-swap loop its first guess is harmless, as the swap checks it.
bool conflict(Use a, Use b) {
  return (a == Use::Read && b == Use::SyncWrite) || (a == Use::SyncWrite && b == Use::Read);
}

int distance(const Stamp& a, const Stamp& b) {
  return a.block != b.block ? 2 : a.thread / kWarpSize != b.thread / kWarpSize ? 1 : 0;
}

Use useOf(const Instruction& instruction, const Access& access) {
  if (instruction.ordering.compareAndSwap) return Use::CompareAndSwap;
  if (!access.synchronising) return Use::Read;
  return access.kind == AccessKind::Load ? Use::SyncRead : Use::SyncWrite;
}

Text raceRemedy(const Stamp& earlier, const Stamp& later, bool bothWrite, bool lacksFence) {
  if (lacksFence) {
    return say(
        "If a lock or a flag is meant to order them, call __threadfence() between the access and the atomic that sets "
        "the flag or gives up the lock.");
  }
  if (distance(earlier, later) == 2) {
    return say(
        "Blocks cannot wait for each other. Use an atomic such as atomicAdd, give each thread its own element, or "
        "split the work into two launches.");
  }
  const int first = earlier.line, second = later.line;
  if (first < second) {
    return say(
        "Put __syncthreads() between the access on line %1 and the one on line %2. Where only one warp shares the "
        "data, __syncwarp() is enough.",
        first, second);
  }
  if (first > second) {
    return say(
        "Put __syncthreads() between the access on line %1 and the one on line %2. In a loop, put another after line "
        "%2, before the next round.",
        second, first);
  }
  if (bothWrite)
    return say("Give each thread its own element, or combine the values with an atomic such as atomicAdd.");
  return say(
      "Use an atomic such as atomicAdd. Or, if threads take values from each other, read into a variable, call "
      "__syncthreads(), write, and call it again.");
}

}  // namespace

void History::divideFor(int accessBytes) {
  while (cellBytes() > accessBytes) {
    --shift_;
    std::vector<Cell> halves;
    halves.reserve(2 * cells_.size());
    const int bits = 8 * cellBytes();
    for (const Cell& cell : cells_) {
      halves.push_back({cell.write, cell.value & ((1U << bits) - 1), cell.others});
      halves.push_back({cell.write, cell.value >> bits, cell.others});
    }
    cells_ = std::move(halves);
  }
}

GlobalHistory::Table& GlobalHistory::tableOf(const Allocation& allocation) {
  const std::scoped_lock lock(mutex_);
  return tables_.try_emplace(allocation.number, allocation.bytes.size() / kPageBytes + 1).first->second;
}

GlobalHistory::Page* GlobalHistory::page(Table& table, std::int64_t offset) {
  std::atomic<Page*>& entry = table[offset / kPageBytes];
  if (Page* page = entry.load(std::memory_order_acquire); page || overflowed_) return page;
  const std::scoped_lock lock(mutex_);
  if (cells_ > kMaxGlobalCells) overflowed_ = true;
  if (!entry && !overflowed_) {
    entry = &pages_.emplace_back();
    cells_ += kPageBytes / 4;
  }
  return entry;
}

void GlobalHistory::divide(Page& page, int accessBytes) {
  if (page.history.cellBytes() <= accessBytes) return;
  if (cells_ > kMaxGlobalCells) {
    overflowed_ = true;
    return;
  }
  cells_ += kPageBytes / accessBytes - kPageBytes / page.history.cellBytes();
  page.history.divideFor(accessBytes);
}

RaceFinder::RaceFinder(Report& report, GlobalHistory& global)
    : report_(report), global_(global), order_(static_cast<int>(report.launch().shape.block.volume())) {
  for (const SharedVariable& variable : report.launch().entry.shared) {
    variables_.push_back({History(report.launch().bytesOf(variable))});
  }
}

void RaceFinder::beginBlock() {
  order_.beginBlock(report_.position());
  waitedOnFlag_ = false;
  for (Variable& variable : variables_) variable.history.clear();
  blockMet();
}

void RaceFinder::blockMet() {
  order_.blockMet();
  for (Variable& variable : variables_) {
    variable.written = false;
    variable.deferred.clear();
  }
}

void RaceFinder::fenced(int warp, LaneMask lanes, bool blockOnly) {
  forEachLane(lanes, [&](int lane) { order_.fenced(warp * kWarpSize + lane, blockOnly); });
}

void RaceFinder::accessed(const Warp& warp, const Access& access) {
  if ((access.space != Space::Shared && access.space != Space::Global) || access.lanes == access.faulty) return;
  const Touch touch{order_.stamp(warp.warp() * kWarpSize, warp.line(), useOf(warp.current(), access)),
                    access.kind == AccessKind::Store && !access.synchronising, access.bytes,
                    placeOf(warp.current(), access, 0)};
  waitedOnFlag_ |=
      touch.stamp.use == Use::CompareAndSwap || (touch.stamp.use == Use::SyncRead && access.space == Space::Global);
  const std::int64_t before = cellsVisited_;
  access.space == Space::Shared ? accessedShared(access, touch) : accessedGlobal(access, touch);
  warp.port().instructions += cellsVisited_ - before;
}

void RaceFinder::synchronise(const Access& access, const Touch& touch) {
  // Each block has shared memory of its own.
  const std::uint64_t buffer = access.space == Space::Global
                                   ? addresses::ofAllocation(access.buffer)
                                   : ~(std::uint64_t{touch.stamp.block} << 32) - addresses::ofShared(access.buffer);
  if (access.kind != AccessKind::Store) order_.acquire(touch.stamp.thread, buffer + touch.place.offset);
  if (access.kind != AccessKind::Load) order_.release(touch.stamp.thread, buffer + touch.place.offset);
}

void RaceFinder::accessedShared(const Access& access, Touch touch) {
  Variable& variable = variables_[access.buffer];
  const LaneMask lanes = access.lanes & ~access.faulty;
  const bool plainRead = access.kind == AccessKind::Load && !access.synchronising;
  if (plainRead && !variable.written && variable.deferred.size() < kMaxDeferredReads) {
    DeferredRead& read = variable.deferred.emplace_back(touch, lanes);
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
    if (access.synchronising) synchronise(access, touch);
    record(variable.history, touch.place.offset, touch);
  });
}

void RaceFinder::replayReads(Variable& variable) {
  for (DeferredRead& read : variable.deferred) {
    variable.history.divideFor(read.touch.bytes);
    const unsigned base = read.touch.stamp.thread;
    forEachLane(read.lanes, [&](int lane) {
      read.touch.stamp.thread = base + lane;
      read.touch.place.offset = read.offsets[lane];
      record(variable.history, read.touch.place.offset, read.touch);
    });
  }
  variable.deferred.clear();
  variable.written = true;
}

void RaceFinder::accessedGlobal(const Access& access, Touch touch) {
  GlobalHistory::Table*& table = tables_[access.buffer];
  if (!table) table = &global_.tableOf(*access.allocation);
  const bool skippable =
      access.kind == AccessKind::Load && !access.synchronising && !report_.launch().program.hasFences;
  const unsigned base = touch.stamp.thread;
  GlobalHistory::Page* page = nullptr;
  std::int64_t pageNumber = -1;
  std::unique_lock<std::mutex> lock;
  forEachLane(access.lanes & ~access.faulty, [&](int lane) {
    const std::uint64_t offset = access.offsets[lane], inPage = offset % GlobalHistory::kPageBytes;
    if (std::exchange(pageNumber, offset / GlobalHistory::kPageBytes) !=
        static_cast<std::int64_t>(offset / GlobalHistory::kPageBytes)) {
      lock = {};
      page = global_.page(*table, access.offsets[lane]);
    }
    const std::uint64_t bits = ((std::uint64_t{1} << access.bytes) - 1) << inPage % 64;
    if (skippable && page && (page->widelyRead[inPage / 64].load(std::memory_order_relaxed) & bits) == bits) return;
    touch.stamp.thread = base + lane;
    touch.place.offset = access.offsets[lane];
    touch.value = access.values[lane].data();
    if (access.synchronising) synchronise(access, touch);
    if (!page) return;
    if (!lock) {
      lock = std::unique_lock(page->mutex);
      global_.divide(*page, access.bytes);
    }
    if (page->history.cellBytes() > access.bytes) return;
    const History::Cell* cells = page->history.cellsAt(inPage);
    record(page->history, inPage, touch);
    const auto readByTwoBlocks = [](const History::Cell& cell) {
      return cell.write.block == 0 && cell.others[1].block != 0 && cell.others[0].block != cell.others[1].block;
    };
    if (skippable && std::all_of(cells, cells + page->history.cellsIn(access.bytes), readByTwoBlocks)) {
      std::atomic<std::uint64_t>& word = page->widelyRead[inPage / 64];
      word.store(word.load(std::memory_order_relaxed) | bits, std::memory_order_relaxed);
    }
  });
}

void RaceFinder::record(History& history, std::int64_t offset, const Touch& touch) {
  const std::span cells(history.cellsAt(offset), history.cellsIn(touch.bytes));
  cellsVisited_ += std::ssize(cells);
  if (touch.plainStore) return recordStore(cells, touch);
  for (History::Cell& each : cells) recordOther(each, touch);
}

inline void RaceFinder::recordStore(std::span<History::Cell> cells, const Touch& touch) {
  const int thread = touch.stamp.thread;
  const std::size_t step = cells.size() == 1 ? touch.bytes : touch.bytes / cells.size();
  const std::byte* stored = touch.value;
  Stamp sameValue, otherValue;
  for (History::Cell& cell : cells) {
    std::uint32_t value = 0;
    step == 4 ? std::memcpy(&value, stored, 4) : std::memcpy(&value, stored, step);
    stored += step;
    for (const Stamp& other : cell.others) {
      if (!order_.ordered(other, thread)) reportRace(other, writes(other.use), touch);
    }
    if (!order_.ordered(cell.write, thread)) (cell.value == value ? sameValue : otherValue) = cell.write;
    cell = {touch.stamp, value};
  }
  if (otherValue.block != 0) return reportRace(otherValue, true, touch);
  if (sameValue.block != 0) reportSameValue(sameValue, touch);
}

inline void RaceFinder::recordOther(History::Cell& cell, const Touch& touch) {
  const Stamp& stamp = touch.stamp;
  if (!order_.ordered(cell.write, stamp.thread)) reportRace(cell.write, true, touch);
  Stamp* replaced = nullptr;
  for (Stamp& other : cell.others) {
    if (!order_.ordered(other, stamp.thread)) {
      if (conflict(other.use, stamp.use)) reportRace(other, writes(other.use), touch);
    } else if (!replaced) {
      replaced = &other;
    }
  }
  auto& [first, second] = cell.others;
  if (!replaced && (distance(first, stamp) > distance(first, second) || stamp.use != first.use)) replaced = &second;
  if (replaced) *replaced = stamp;
}

void RaceFinder::reportRace(const Stamp& earlier, bool earlierWrites, const Touch& touch) {
  const Stamp& later = touch.stamp;
  const int earlierLine = earlier.line, laterLine = later.line;
  const Report::Key key{FindingKind::Race, std::min(earlierLine, laterLine), std::max(earlierLine, laterLine),
                        touch.place.space, touch.place.buffer};
  report_.add(key, 1, [&] {
    const Launch& launch = report_.launch();
    const bool laterWrites = touch.plainStore || writes(later.use);
    // The writer is named first.
    const Stamp &writer = laterWrites ? later : earlier, &other = laterWrites ? earlier : later;
    const ThreadId a = launch.thread(writer.block - 1, writer.thread), b = launch.thread(other.block - 1, other.thread);
    const Text element = elementName(launch, touch.place), first = launch.describe(a), second = launch.describe(b);
    const bool bothWrite = earlierWrites && laterWrites;
    const int line = writer.line, otherLine = other.line;
    Finding finding = findingAt(
        launch, touch.place, {a, b},
        bothWrite ? say("%1 is written by %2 on line %3 and by %4 on line %5, and nothing orders the two.", element,
                        first, line, second, otherLine)
                  : say("%1 is written by %2 on line %3 and read by %4 on line %5, and nothing orders the two.",
                        element, first, line, second, otherLine),
        raceRemedy(earlier, later, bothWrite,
                   waitedOnFlag_ && (touch.place.space == Space::Global || line == otherLine)));
    finding.line = line;
    finding.otherLine = otherLine;
    return finding;
  });
}

void RaceFinder::reportSameValue(const Stamp& earlier, const Touch& touch) {
  const int line = touch.stamp.line;
  report_.add({FindingKind::SameValueStores, line, 0, touch.place.space, touch.place.buffer}, 1, [&] {
    const Launch& launch = report_.launch();
    const ThreadId a = launch.thread(earlier.block - 1, earlier.thread);
    const ThreadId b = launch.thread(touch.stamp.block - 1, touch.stamp.thread);
    Finding finding = findingAt(launch, touch.place, {a, b},
                                say("%1 is written by both %2 and %3, with the same value.",
                                    elementName(launch, touch.place), launch.describe(a), launch.describe(b)),
                                say("This is harmless for a flag. Otherwise the threads repeat each other's work: "
                                    "check that the index uses all of threadIdx and blockIdx."));
    finding.severity = Severity::Advice;
    return finding;
  });
}

}  // namespace warpglass::sim
