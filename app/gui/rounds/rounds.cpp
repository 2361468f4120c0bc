#include "rounds/rounds.h"

#include <algorithm>
#include <map>
#include <set>

namespace warpglass::gui {
namespace {

constexpr std::size_t kMostRows = 24;

bool isSharedStore(const BlockTrace& trace, const Touch& touch) {
  return touch.direction != Direction::Load && trace.launch.buffers[touch.buffer].space == MemorySpace::Shared;
}

class RoundFinder {
 public:
  explicit RoundFinder(const BlockTrace& trace) : trace_(trace) {
    std::set<Rounds::Column> stored;
    for (const TraceStep& step : trace.steps) {
      for (const Touch& touch : step.touches) {
        if (!isSharedStore(trace, touch)) continue;
        for (const int index : touch.indices) stored.insert({touch.buffer, index});
      }
    }
    found_.columns.assign(stored.begin(), stored.end());
    row_.cells.resize(stored.size());
  }

  Rounds find() {
    int barriers = 0;
    for (const TraceStep& step : trace_.steps) {
      for (const Touch& touch : step.touches) take(step, touch);
      if (!step.releases) continue;
      row_.barriers.push_back(++barriers);
      endRow();
    }
    row_.barriers.clear();
    endRow();
    return std::move(found_);
  }

 private:
  struct Read {
    int column = 0;
    bool raced = false, used = false;
  };

  std::optional<int> columnOf(int buffer, int index) const {
    const auto found = std::ranges::equal_range(found_.columns, Rounds::Column{buffer, index});
    return found.empty() ? std::nullopt : std::optional<int>(found.begin() - found_.columns.begin());
  }

  void take(const TraceStep& step, const Touch& touch) {
    if (found_.goesOn) return;
    const auto storedAlready = [&](int index) { return row_.cells[*columnOf(touch.buffer, index)].isStored(); };
    // As after __syncwarp. Atomics, though, are meant to meet.
    if (touch.direction == Direction::Store && isSharedStore(trace_, touch) &&
        std::ranges::any_of(touch.indices, storedAlready)) {
      endRow();
    }
    for (int lane = 0; lane < std::ssize(touch.ofLanes); ++lane) {
      const int index = touch.ofLanes[lane], thread = step.warp * kWarpSize + lane;
      if (index < 0) continue;
      const std::optional<int> column = columnOf(touch.buffer, index);
      const bool raced = std::ranges::count(touch.raced, index) > 0;
      if (touch.direction == Direction::Load) {
        if (column) reads_[thread].push_back({*column, raced});
      } else if (column) {
        store(thread, *column, raced, step.line);
      } else {
        reads_.erase(thread);  // What it had read has gone to global memory.
      }
    }
    for (std::size_t i = 0; i < touch.values.size(); ++i) {
      row_.cells[*columnOf(touch.buffer, touch.indices[i])].value = touch.values[i];
    }
  }

  void store(int thread, int column, bool raced, int line) {
    row_.cells[column].thread = thread;
    row_.cells[column].line = line;
    for (Read& read : reads_[thread]) {
      arrows_[{read.column, column}] |= read.raced || (raced && read.column == column);
      read.used = true;
    }
  }

  void endRow() {
    if (found_.goesOn || row_.stores() == 0) return;
    found_.goesOn = found_.rows.size() == kMostRows || (arrows_.empty() && found_.rounds() > 0);
    if (found_.goesOn) return;
    for (const auto& [ends, raced] : std::exchange(arrows_, {}))
      row_.arrows.push_back({ends.first, ends.second, raced});
    found_.rows.push_back(row_);
    row_.barriers.clear();
    row_.arrows.clear();
    for (Rounds::Cell& cell : row_.cells) cell = {cell.value};
    for (auto& [thread, reads] : reads_) std::erase_if(reads, [](const Read& read) { return read.used; });
  }

  const BlockTrace& trace_;
  Rounds found_;
  Rounds::Row row_;
  std::map<std::pair<int, int>, bool> arrows_;  ///< Of that row, and whether each is in a race.
  std::map<int, std::vector<Read>> reads_;      ///< By thread, since the row of its last store.
};

}  // namespace

std::int64_t Rounds::Row::stores() const { return std::ranges::count_if(cells, &Cell::isStored); }

std::int64_t Rounds::rounds() const {
  return std::ranges::count_if(rows, [](const Row& row) { return !row.arrows.empty(); });
}

std::int64_t Rounds::storesInRounds() const {
  std::int64_t stores = 0;
  for (const Row& row : rows) stores += row.arrows.empty() ? 0 : row.stores();
  return stores;
}

bool Rounds::hasRace() const {
  return std::ranges::any_of(rows, [](const Row& row) { return std::ranges::any_of(row.arrows, &Arrow::raced); });
}

Rounds roundsOf(const BlockTrace& trace) { return RoundFinder(trace).find(); }

}  // namespace warpglass::gui
