// A block as one step of its trace leaves it.
#pragma once

#include <map>

#include "model/selection.h"
#include "warpglass/traces.h"

namespace warpglass::gui {

struct BlockState {
  struct Warp {
    int line = 0;  ///< The last that it ran; 0 before its first.
    std::uint32_t lanes = 0, active = 0, waiting = 0, exited = 0;

    bool ended() const { return exited == lanes; }
    bool waits() const { return !ended() && (waiting | exited) == lanes; }
  };
  /// An element of shared memory.
  struct Element {
    double value = 0;
    int storedInRound = -1;  ///< How many barriers the block had passed; −1 while nothing is stored.
    bool readTooEarly = false, raced = false;
  };

  /// Just after `trace.steps[step]`. Warps that this step releases are still shown waiting.
  BlockState(const BlockTrace& trace, std::size_t step);

  int barriersPassed = 0;
  std::vector<Warp> warps;
  std::map<int, std::vector<Element>> shared;  ///< By buffer.
};

/// The steps after which the whole block stands at a barrier.
std::vector<int> barrierSteps(const BlockTrace& trace);
/// The first race, between warps if any is; else the first use of what other threads put in shared memory; else the
/// first divergence or store.
int mostTellingStep(const BlockTrace& trace);
/// The step that a selection names, from 0. The trace must have steps.
int stepOf(const BlockTrace& trace, const std::optional<Selection::Step>& step);

}  // namespace warpglass::gui
