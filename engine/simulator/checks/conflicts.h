// Pairs of accesses that nothing ordered. Which of them are races, and what mends them, shows once the launch has
// ended.
#pragma once

#include <map>
#include <tuple>

#include "simulator/checks/polls.h"
#include "simulator/checks/stamp.h"
#include "simulator/report.h"

namespace warpglass::sim {

class BarrierWatch;

struct Conflict {
  Stamp earlier, later;
  Place place;
  bool sameValue = false;  ///< Both store it.
  bool nearFlag = false;   ///< The block seems to use a lock or a flag.
  /// An atomic or volatile access, ordered before `later`, that saw what `earlier` wrote. If it was a poll, the thread
  /// knows that the write has happened, as the last block does that resets a counter.
  Stamp witness;
};

class Conflicts {
 public:
  void add(const Conflict& conflict);
  bool empty() const { return groups_.empty(); }
  void merge(const Conflicts& other);
  void report(Report& report, const Polls& polls, const BarrierWatch& barriers) const;

  /// Repeats between the same two sites.
  struct Group {
    Conflict example;  ///< The first.
    std::int64_t count = 0, sequence = 0;
    Distance furthest = Distance::Lanes;
  };

 private:
  using Key = std::tuple<std::uint64_t, std::uint32_t, bool, Space, int>;

  std::map<Key, Group> groups_;
};

}  // namespace warpglass::sim
