// One worker's search for races, unset values, misplaced barriers and overlapping arrays.
#pragma once

#include "simulator/checks/aliases.h"
#include "simulator/checks/barrier_watch.h"
#include "simulator/checks/races.h"
#include "simulator/checks/value_tracker.h"

namespace warpglass::sim {

struct Checks {
  Checks(Report& report, RaceMemory& memory)
      : races(report, memory), values(report, polls), barriers(report), aliases(report) {}

  void beginBlock(std::span<const Warp> warps) {
    races.beginBlock();
    values.beginBlock();
    aliases.beginBlock();
    barriers.beginBlock(warps);
  }

  void accessed(Warp& warp, const Access& access, int dynamicArray) {
    if (access.lanes == access.faulty) return;
    if (access.space == Space::Shared || access.space == Space::Global) {
      races.accessed(warp, access);
      barriers.touched(warp, access.lanes);
    }
    if (dynamicArray >= 0) aliases.accessed(warp, access, dynamicArray);
    values.accessed(warp, access);
  }

  void merge(Checks& other) {
    polls.merge(other.polls);
    races.conflicts().merge(other.races.conflicts());
    barriers.merge(other.barriers);
  }

  void conclude(Report& report) { races.conflicts().report(report, polls, barriers); }

  Polls polls;
  RaceFinder races;
  ValueTracker values;
  BarrierWatch barriers;
  AliasFinder aliases;
};

}  // namespace warpglass::sim
