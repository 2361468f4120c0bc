// Finds two accesses to one location that nothing orders, whichever of them happened to run first.
#pragma once

#include <array>
#include <atomic>
#include <deque>
#include <memory>
#include <mutex>
#include <vector>

#include "simulator/happens_before.h"
#include "simulator/report.h"
#include "simulator/warp.h"

namespace warpglass::sim {

/// The recent accesses to some memory: a cell for each word, until a narrower access divides them.
class History {
 public:
  struct Cell {
    Stamp write;  ///< The last plain store.
    std::uint32_t value = 0;
    std::array<Stamp, 2> others;  ///< Two other accesses since then, from threads as far apart as there were.
  };

  explicit History(std::int64_t bytes) : cells_(divideUp(bytes, 4)) {}

  int cellBytes() const { return 1 << shift_; }
  int cellsIn(int bytes) const { return bytes >> shift_; }
  void clear() { std::ranges::fill(cells_, Cell{}); }
  void divideFor(int accessBytes);
  Cell* cellsAt(std::int64_t offset) { return &cells_[offset >> shift_]; }

 private:
  std::vector<Cell> cells_;
  int shift_ = 2;
};

/// The history of global memory, which all workers share. Pages are made when they are first touched.
class GlobalHistory {
 public:
  static constexpr int kPageBytes = 2048;

  struct Page {
    /// The bytes that two blocks have read and none has written. Further reads of them add nothing.
    std::array<std::atomic<std::uint64_t>, kPageBytes / 64> widelyRead{};
    std::mutex mutex;
    History history{kPageBytes};
  };

  using Table = std::vector<std::atomic<Page*>>;

  Table& tableOf(const Allocation& allocation);

  Page* page(Table& table, std::int64_t offset);  ///< Null once the memory for pages is spent.
  void divide(Page& page, int accessBytes);
  bool overflowed() const { return overflowed_; }

 private:
  std::map<int, Table> tables_;
  std::mutex mutex_;
  std::deque<Page> pages_;
  std::atomic<std::int64_t> cells_ = 0;
  std::atomic<bool> overflowed_ = false;
};

class RaceFinder {
 public:
  RaceFinder(Report& report, GlobalHistory& global);

  void beginBlock();
  void accessed(const Warp& warp, const Access& access);
  void blockMet();
  void lanesMet(int warp, LaneMask lanes) { order_.lanesMet(warp, lanes); }
  void fenced(int warp, LaneMask lanes, bool blockOnly);

 private:
  /// One lane's part of an access.
  struct Touch {
    Stamp stamp;
    bool plainStore = false;
    int bytes = 0;
    Place place;
    const std::byte* value = nullptr;
  };

  struct DeferredRead {
    DeferredRead(const Touch& touch, LaneMask lanes) : touch(touch), lanes(lanes) {}

    std::array<std::uint32_t, kWarpSize> offsets;
    Touch touch;  ///< As if by lane 0.
    LaneMask lanes;
  };

  /// Most variables are only read, or only written, between two barriers. So reads are just noted until a write comes.
  struct Variable {
    History history;
    bool written = false;
    std::vector<DeferredRead> deferred;
  };

  void accessedShared(const Access& access, Touch touch);
  void accessedGlobal(const Access& access, Touch touch);
  void replayReads(Variable& variable);
  void synchronise(const Access& access, const Touch& touch);
  void record(History& history, std::int64_t offset, const Touch& touch);
  void recordStore(std::span<History::Cell> cells, const Touch& touch);
  void recordOther(History::Cell& cell, const Touch& touch);
  void reportRace(const Stamp& earlier, bool earlierWrites, const Touch& touch);
  void reportSameValue(const Stamp& earlier, const Touch& touch);

  Report& report_;
  GlobalHistory& global_;
  std::map<int, GlobalHistory::Table*> tables_;  ///< So that the history's lock is taken once for each buffer.
  HappensBefore order_;
  std::vector<Variable> variables_;
  std::int64_t cellsVisited_ = 0;  ///< Each costs about as much as an instruction.
  bool waitedOnFlag_ = false;      ///< The running block seems to use a lock or a flag.
};

}  // namespace warpglass::sim
