// What the user has picked within the launch in focus. All views share it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "warpglass/launch.h"

namespace warpglass::gui {

/// A view sets the parts that it knows. One that picks an element leaves `thread` empty, and the view that can
/// look the thread up fills it in.
struct Selection {
  struct Element {
    std::string tensor;
    std::int64_t index = 0;  ///< In the logical shape.

    bool operator==(const Element&) const = default;
  };
  enum class Scope { Thread, Warp, Block };
  /// A moment in the life of the thread's block, counted from 1.
  struct Step {
    enum class Unit { Line, Barrier };
    int number = 1;
    Unit unit = Unit::Line;  ///< The nth line that any of its warps runs, or the nth time that all reach a barrier.

    bool operator==(const Step&) const = default;
  };

  std::optional<Element> element;
  std::optional<ThreadId> thread;
  Scope scope = Scope::Thread;  ///< That thread alone, its warp or its block.
  int line = 0;                 ///< In `file`, from 1; 0 for none.
  std::optional<Step> step;     ///< None for the most telling one.
  std::string file;             ///< As findings name it. Empty for the text of a kernel that was given as one.

  bool operator==(const Selection&) const = default;
};

}  // namespace warpglass::gui
