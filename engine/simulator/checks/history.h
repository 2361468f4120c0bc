// The recent accesses to memory, as far as the search for races needs them.
#pragma once

#include <array>
#include <atomic>
#include <deque>
#include <map>
#include <mutex>
#include <vector>

#include "simulator/checks/stamp.h"

namespace warpglass::sim {

/// A cell for each word, until a narrower access divides them. Most memory is only read or only written, so each
/// column of the cells is made when it is first needed.
class History {
 public:
  /// The last store, and of what came since, two reads and two atomic writes.
  enum Column : std::uint8_t { Store, Read, OtherRead, LastAtomic, OtherAtomic, kColumns };

  explicit History(std::int64_t bytes) : cells_((bytes + 3) / 4) {}

  int cellBytes() const { return 1 << shift_; }
  std::int64_t cellAt(std::int64_t offset) const { return offset >> shift_; }
  void divideFor(int accessBytes) {
    while (cellBytes() > accessBytes) divide();
  }

  Stamp* find(Column column, std::int64_t cell) { return columns_[column].empty() ? nullptr : &columns_[column][cell]; }
  Stamp& at(Column column, std::int64_t cell) {
    if (columns_[column].empty()) [[unlikely]]
      columns_[column].resize(cells_);
    return columns_[column][cell];
  }
  std::uint32_t& storedValue(std::int64_t cell) {
    if (values_.empty()) values_.resize(cells_);
    return values_[cell];
  }
  bool hasAtomics() const { return !columns_[LastAtomic].empty(); }
  bool everWritten() const { return !columns_[Store].empty() || !columns_[LastAtomic].empty(); }

  /// These keep the accesses that are likeliest to race with a later one: the newest, and the furthest apart.
  void addRead(std::int64_t cell, const Stamp& read) {
    Stamp& first = at(Read, cell);
    // A plain read races with more than any other does, so no other takes its place.
    const auto yields = [&](const Stamp& kept) { return read.use() <= kept.use(); };
    if (first.empty() || (sameThread(first, read) && yields(first))) {
      first = read;
      return;
    }
    Stamp& second = at(OtherRead, cell);
    if (displacesFirst(first, second, read) && yields(first)) {
      first = read;
    } else if (second.empty() || second.time != read.time || read.use() < second.use() ||
               distance(first, read) > distance(first, second)) {
      second = read;
    }
  }
  void addAtomic(std::int64_t cell, const Stamp& atomic);

  void clear();
  std::int64_t heldBytes() const;

 private:
  static bool sameThread(const Stamp& a, const Stamp& b) { return a.block == b.block && a.thread == b.thread; }
  /// Whether `fresh` should take the place of the first of two reads, and not that of the second.
  static bool displacesFirst(const Stamp& first, const Stamp& second, const Stamp& fresh) {
    if (second.empty() || sameThread(second, fresh)) return false;
    if (first.block != second.block) return first.block == fresh.block;
    return first.time < second.time;
  }
  void divide();

  std::array<std::vector<Stamp>, kColumns> columns_;
  std::vector<std::uint32_t> values_;
  std::int64_t cells_;
  int shift_ = 2;
};

/// The history of global memory, which all workers share. Pages are made when they are first touched.
class GlobalHistory {
 public:
  static constexpr int kPageBytes = 4096;

  /// Consecutive threads that access consecutive elements, or all read one.
  struct Run {
    Stamp first;
    std::uint16_t offset = 0, end = 0;  ///< In its page.
    std::uint8_t threads = 0, bytes = 0;
    std::uint8_t step = 0;  ///< `bytes`, or 0.
  };

  struct Page {
    /// The bytes that two blocks have read and none has written. Further reads of them add nothing.
    std::array<std::atomic<std::uint64_t>, kPageBytes / 64> widelyRead{};
    std::mutex mutex;
    /// Until two accesses may conflict, or they are many, they wait here and the history has only the stored values. So
    /// memory that each thread has to itself costs little, and memory that is read once next to nothing.
    std::vector<Run> noted;
    std::uint64_t linesNoted = 0, linesStored = 0;  ///< A bit for each 64 bytes.
    bool spelledOut = false;                        ///< It is past that.
    History history{0};
    std::int64_t chargedBytes = 0;
    bool abandoned = false;
  };
  using Table = std::vector<std::atomic<Page*>>;

  explicit GlobalHistory(std::int64_t limitBytes) : room_(limitBytes) { beyondLimit_.abandoned = true; }

  Table& table(int buffer, std::int64_t bufferBytes);
  /// An abandoned one once the room is used up.
  Page& page(Table& table, std::uint64_t offset, std::int64_t bufferBytes) {
    Page* known = table[offset / kPageBytes].load(std::memory_order_acquire);
    return known ? *known : addPage(table, static_cast<std::int64_t>(offset), bufferBytes);
  }
  /// With the page locked, after it may have grown. Abandons it if there is no room for that.
  void charge(Page& page);

  std::int64_t touchedBytes() const { return touchedPages_ * kPageBytes; }
  std::int64_t uncheckedBytes() const { return abandonedPages_ * kPageBytes; }

 private:
  Page& addPage(Table& table, std::int64_t offset, std::int64_t bufferBytes);

  std::mutex mutex_;
  std::map<int, Table> tables_;
  std::deque<Page> pages_;
  Page beyondLimit_;
  std::atomic<std::int64_t> room_, touchedPages_ = 0, abandonedPages_ = 0;
};

}  // namespace warpglass::sim
