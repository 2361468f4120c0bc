// Which thread wrote which element, as the simulator observed it.
//
// These questions name an experiment, so they can be asked before it runs, and after it crashed a GPU. Only a
// program must have run.
// The engine keeps what it has observed of the latest few experiments.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "warpglass/engine.h"
#include "warpglass/experiment.h"

namespace warpglass {

/// One kernel launch: of an experiment, or of a program's run that the engine keeps.
struct Subject {
  Experiment experiment;
  std::optional<int> launch;  ///< Its place in Result::launches. The main one if there is no such.
  std::uint64_t run = 0;      ///< For a program, whose launches are known only from running it: Result::id.
  std::map<std::string, std::vector<std::int64_t>> shapes;  ///< The user's own, for buffers of these names.

  bool operator==(const Subject&) const = default;
  WARPGLASS_FIELDS(experiment, launch, run, shapes)
};

/// Counts through a launch's warps, 32 to each, so that it also tells warp and lane. Partial warps leave gaps.
using ThreadNumber = std::uint32_t;
constexpr std::int64_t kMaxMappedWarps = (1 << 25) - 1;
ThreadNumber numberOf(const ThreadId& thread, const LaunchShape& shape);
ThreadId threadOf(ThreadNumber number, const LaunchShape& shape);
bool hasThread(const LaunchShape& shape, const ThreadId& thread);

/// Panels of cells, side by side and row under row: a tensor's slices, or a grid's blocks.
/// A tensor's panels have margins for the threads and the writes that fall outside it.
struct MapLayout {
  std::int64_t panels = 1, panelsAcross = 1;
  std::int64_t rows = 1, columns = 1;  ///< Of one panel, with its margins.
  std::int64_t topMargin = 0;          ///< Rows above a panel's row 0. Among several panels, they hold its title.
  std::int64_t gap = 0;                ///< Between panels.

  struct Point {
    std::int64_t row = 0, column = 0;
  };
  std::int64_t width() const { return panelsAcross * (columns + gap) - gap; }
  std::int64_t height() const { return divideUp(panels, panelsAcross) * (rows + gap) - gap; }
  Point pointOf(const Sheet::Cell& cell) const;  ///< The cell's slice is its panel.
  std::optional<Sheet::Cell> cellAt(const Point& point) const;

  bool operator==(const MapLayout&) const = default;
  WARPGLASS_FIELDS(panels, panelsAcross, rows, columns, topMargin, gap)
};

/// A panel for each block, in which a thread's place is its number in the block, row by row.
MapLayout gridLayout(const LaunchShape& shape);

/// What became of an element or a thread. A pixel shows the last in this order of those under it.
enum class Mark : std::uint8_t {
  Nothing,   ///< Between panels, or in a margin.
  Pending,   ///< Not observed yet.
  Idle,      ///< A thread that touched no memory.
  Helper,    ///< A thread that read or used shared memory, and wrote no global memory.
  Written,   ///< By one thread; or a thread that wrote.
  Combined,  ///< By atomics from several threads.
  Unwritten,
  WrittenTwice,  ///< By plain stores from several threads.
  OutOfRange,    ///< A write outside the tensor or into its padding; or a thread that made one.
};

/// One write of a small launch.
struct Link {
  ThreadNumber thread = 0;
  std::int64_t index = 0;  ///< Outside the tensor for a write that is out of range.

  auto operator<=>(const Link&) const = default;
  WARPGLASS_FIELDS(thread, index)
};
constexpr std::int64_t kMaxLinkedThreads = 64, kMaxLinkedElements = 64;

struct OutputSurvey {
  TensorInfo tensor;
  MapLayout layout;
  std::int64_t blockRows = 0, blockColumns = 0;  ///< How far apart blocks were seen to write; 0 if not evenly.
  std::int64_t written = 0, writtenTwice = 0, combined = 0;  ///< Elements.
  std::int64_t outOfRange = 0;                               ///< Writes.
  /// Every write, in order, if the launch and the tensor are one-dimensional and within the limits above.
  std::optional<std::vector<Link>> links;

  WARPGLASS_FIELDS(tensor, layout, blockRows, blockColumns, written, writtenTwice, combined, outOfRange, links)
};

struct LaunchSurvey {
  LaunchInfo launch;
  std::vector<OutputSurvey> outputs;  ///< The tensors that it writes or should write; the main one first.
  std::int64_t blocksObserved = 0;
  std::int64_t idleThreads = 0, helperThreads = 0;
  std::int64_t strayedThreads = 0;  ///< Those that wrote out of range, also far from any tensor.
  bool finished = false;            ///< There is no more to observe.
  Text caveat;                      ///< Why it finished early, or why a GPU may do otherwise.

  WARPGLASS_FIELDS(launch, outputs, blocksObserved, idleThreads, helperThreads, strayedThreads, finished, caveat)
};

/// Observes more of the launch's blocks, the first, last and edge ones first, and sums up all observed so far.
/// Refused for a library's call, whose kernels the simulator cannot run.
struct ObserveLaunch {
  using Answer = LaunchSurvey;
  Subject subject;
  double seconds = 0.05;  ///< It starts no more blocks after this long.

  WARPGLASS_FIELDS(subject, seconds)
};

/// A thread's number is that of the lowest where several wrote, and means nothing for Nothing, Pending and Unwritten.
struct Writers {
  std::vector<std::byte> marks;
  std::vector<ThreadNumber> threads;

  Mark mark(std::size_t at) const { return static_cast<Mark>(marks[at]); }
  WARPGLASS_FIELDS(marks, threads)
};
constexpr std::int64_t kMaxWritersInAnswer = 1 << 22;
constexpr bool hasThread(Mark mark) { return mark >= Mark::Idle && mark != Mark::Unwritten; }

struct LaunchPixels {
  MapLayout layout;
  Region region;                             ///< Of the layout. It starts at multiples of the steps.
  std::int64_t rowStep = 1, columnStep = 1;  ///< Cells to a pixel.
  int width = 0, height = 0;
  Writers pixels;                   ///< Row by row.
  std::int64_t blocksObserved = 0;  ///< Fewer than a survey said, if the engine has since forgotten the launch.

  WARPGLASS_FIELDS(layout, region, rowStep, columnStep, width, height, pixels, blocksObserved)
};

/// Part of the picture of what has been observed so far. It does not wait for an ObserveLaunch that is under way.
struct ReadLaunchMap {
  using Answer = LaunchPixels;
  Subject subject;
  std::string tensor;  ///< Empty for the grid itself.
  Region region;
  int width = 0, height = 0;  ///< At the most, but for one more where the region is not on the steps.

  WARPGLASS_FIELDS(subject, tensor, region, width, height)
};

/// Who wrote a run of elements. If the first is pending, the block that looks likely to write it is observed now.
struct ReadWriters {
  using Answer = Writers;
  Subject subject;
  std::string tensor;
  std::int64_t first = 0, count = 1;

  WARPGLASS_FIELDS(subject, tensor, first, count)
};

/// The launch with the registers and shared memory that the compiler gives its kernel on some architecture.
/// It has no occupancy, which depends on the card.
struct CompileFor {
  using Answer = LaunchInfo;
  Subject subject;
  int computeCapability = 90;

  WARPGLASS_FIELDS(subject, computeCapability)
};

}  // namespace warpglass
