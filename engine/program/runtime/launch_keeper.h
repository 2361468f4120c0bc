// Decides which of a program's launches are listed, which are kept for the views, and how far each is inspected.
#pragma once

#include <memory>
#include <optional>
#include <set>
#include <tuple>
#include <vector>

#include "core/stopwatch.h"
#include "program/runtime/launch_findings.h"
#include "program/runtime/server.h"
#include "program/runtime/snapshots.h"

namespace warpglass::runtime {

/// For the snapshots of kept launches. Those that repeat an earlier kernel and shape get a quarter of it at most.
constexpr std::int64_t kMaxKeptBytes = std::int64_t{1} << 30;
constexpr std::int64_t kMaxKeptRepeats = 200;
constexpr std::size_t kMaxDistinctLaunches = 2000;

// Budgets count the simulator's instructions, so that they give the same answer on every machine.
/// Launches are searched in full, the shortest first, while the optimised code's instructions stay within this.
constexpr std::int64_t kInstructionsSearchedInFull = 40'000'000;
/// The others share this for their debug builds, and half as much for their counters, but none gets less than the
/// least.
constexpr std::int64_t kSamplingBudget = 80'000'000, kLeastSamplingBudget = 8'000'000;
/// Kept repeats are searched in full too, in their order, while they stay within this.
constexpr std::int64_t kInstructionsOfSearchedRepeats = 2'000'000, kDebugInstructionsOfRepeats = 20'000'000;
/// The compiler removes work that has no effect, but not from the debug build. A block of that is given up after the
/// first number of instructions, and the second for each of the optimised launch.
constexpr std::int64_t kLongDebugBlock = 20'000'000, kDebugInstructionsEach = 1000;

class LaunchKeeper {
 public:
  explicit LaunchKeeper(Session& session);

  struct Begun {
    std::int64_t ordinal = 0;
    std::optional<int> index;  ///< If it is listed.
    const KernelWork* work = nullptr;
    SourceLine source;
    int stream = 0;
    bool isDistinct = false, isWanted = false, isLast = false, isSampled = false;
    std::optional<std::vector<Snapshots::Taken>> taken;
    std::vector<std::pair<std::string, BufferStory>> stories;
  };
  Begun begin(const KernelWork& work, const SourceLine& source, int stream);
  void list(Begun& launch);
  /// Before it runs: makes sure of a snapshot, from which its time can be estimated.
  void takeForSample(Begun& launch);
  struct Sampled {
    std::shared_ptr<const CapturedLaunch> captured;
    LaunchStory story;
    std::optional<int> index;
  };
  std::optional<Sampled> end(Begun launch, const sim::Outcome& outcome);
  void noteTime(int index, double aloneUs, const TimeSpan& span);
  /// Keeps the last launch, which does not run, and throws ReachedLastLaunch.
  [[noreturn]] void endBefore(Begun launch);
  bool isTimeForProgress();

  void noteChange(int buffer) { snapshots_.noteChange(buffer); }
  void noteRelease(int buffer) { snapshots_.noteRelease(buffer); }

  /// Inspects those that were kept for it, and fills in the launches, their counters and the search.
  void finish(Recording& recording);

 private:
  struct Subject {
    std::shared_ptr<CapturedLaunch> captured;
    LaunchStory story;
    std::optional<int> index;
    std::int64_t instructions = 0;
    bool isOwed = false;  ///< The search is not full without it.
    bool ranToItsEnd = false, isDescribed = false;
  };
  using Likeness = std::tuple<const Kernel*, ShapeFigures>;

  LaunchInfo infoOf(const Begun& launch) const;
  std::int64_t roomFor(const Begun& launch) const;
  void take(Begun& launch, std::int64_t room);
  Subject subjectOf(Begun& launch, const sim::Outcome& outcome) const;
  void describe(Subject& subject);
  void inspectOwed(Subject& subject, std::int64_t othersSampled);
  /// Gives the instructions of the debug build that it took.
  std::int64_t inspectWithin(Subject& subject, std::optional<std::int64_t> budget);
  void inspectKept();
  std::optional<Search> describeSearch() const;

  Session& session_;
  Snapshots snapshots_;
  Stopwatch sinceProgress_;
  std::set<Likeness> seen_;
  std::vector<LaunchInfo> infos_;
  std::vector<std::optional<Counters>> counters_;
  std::vector<Subject> kept_;
  std::int64_t keptBytes_ = 0, keptRepeats_ = 0;

  std::int64_t instructionsLeft_ = kInstructionsSearchedInFull;
  std::int64_t blocksOwed_ = 0, blocksSearched_ = 0, repeats_ = 0, repeatsSearched_ = 0;
  Text obstacle_;
};

}  // namespace warpglass::runtime
