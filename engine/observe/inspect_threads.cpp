// The variables, reads and writes of a thread, a warp or a block.
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "core/strings.h"
#include "observe/tracer.h"

namespace warpglass::observe {
namespace {

/// The elements of one buffer that were read, or those that were written.
class ElementCollector {
 public:
  explicit ElementCollector(std::int64_t elements) : bits_(divideUp(elements, 64) * 8) {}

  void add(std::int64_t index) {
    std::uint64_t& word = bits_.as<std::uint64_t>()[index / 64];
    if (word == 0) usedWords_.push_back(index / 64);
    word |= std::uint64_t{1} << index % 64;
  }

  ElementSet finish() {
    ElementSet set;
    std::ranges::sort(usedWords_);
    for (const std::int64_t at : usedWords_) {
      for (std::uint64_t word = bits_.as<std::uint64_t>()[at]; word != 0; word &= word - 1) {
        const std::int64_t index = at * 64 + std::countr_zero(word);
        ++set.count;
        if (!set.runs.empty() && set.runs.back().first + set.runs.back().count == index) {
          ++set.runs.back().count;
        } else if (set.runs.size() < kMaxIndexRuns) {
          set.runs.push_back({index, 1});
        }
      }
    }
    return set;
  }

 private:
  HostBuffer bits_;
  std::vector<std::int64_t> usedWords_;
};

/// The values that one line gave one variable: one after another in a thread, or side by side in several.
class ValueHistory {
 public:
  void add(const VariableNote& note) {
    if (count_ > 0 && note.values == last_.values) return;
    if (first_.size() < kShown) first_.push_back(note.values);
    if (count_ == 0 || numberIn(note) < numberIn(least_)) least_ = note;
    if (count_ == 0 || numberIn(note) >= numberIn(most_)) most_ = note;
    last_ = note;
    ++count_;
  }

  VariableNote summary(Scope scope) const {
    VariableNote note = last_;
    if (count_ == 1) return note;
    note.integer.reset();
    if (scope != Scope::Thread) {
      note.values = fmt::format("{} … {}", least_.values, most_.values);
    } else if (count_ <= kShown) {
      note.values = listOf(first_, std::identity()).english();
    } else if (last_.integer && !startsEvenly()) {
      note.values = fmt::format("{}, {}, {}{}{}", first_[0], first_[1], first_[2], count_ == kShown + 1 ? ", " : " … ",
                                last_.values);
    } else {
      note.values = fmt::format("{}, {} … {}", first_[0], first_[1], last_.values);
    }
    return note;
  }

 private:
  static constexpr std::size_t kShown = 3;
  /// What is no number counts as zero, so that its range runs from the first thread's value to the last's.
  static double numberIn(const VariableNote& note) {
    double number = 0;
    std::from_chars(note.values.data(), note.values.data() + note.values.size(), number);
    return number;
  }
  /// Otherwise two values would suggest the wrong ones between: "1, 2 … 8" for a loop that doubles.
  bool startsEvenly() const {
    const auto at = [this](std::size_t index) { return numberIn({.values = first_[index]}); };
    return at(1) - at(0) == at(2) - at(1);
  }

  std::vector<std::string> first_;
  VariableNote last_, least_, most_;
  std::size_t count_ = 0;
};

class ThreadInspector final : public Tracer {
 public:
  ThreadInspector(const CapturedLaunch& captured, const InspectThreads& request, const Context& context)
      : Tracer(captured, Build::Debug, request.thread, context), scope_(request.scope) {
    const auto thread = static_cast<int>(captured.shape().block.indexOf(request.thread.thread));
    if (scope_ == Scope::Block) watched_.fill(sim::kAllLanes);
    watched_.at(thread / kWarpSize) = scope_ == Scope::Thread ? 1U << thread % kWarpSize : sim::kAllLanes;
  }

  ThreadReport report() {
    run({.accesses = true, .steps = true});
    if (linesFinished_ > kMaxLinesFollowed && launch().caveat.empty()) {
      setCaveat(say("Variables were followed through the thread's first %1 lines only.", grouped(kMaxLinesFollowed)));
    }
    ThreadReport report{launch()};
    for (const Lanes& warps : reached_) {
      std::int64_t& threads = report.threadsByLine.emplace_back();
      for (const sim::LaneMask lanes : warps) threads += std::popcount(lanes);
    }
    for (const auto& [place, history] : histories_) report.variables.push_back(history.summary(scope_));
    for (auto& [buffer, tally] : tallies_) {
      report.footprints.push_back(
          {buffer, tally.read.finish(), tally.written.finish(), tally.outOfRange, tally.firstOutOfRangeBytes});
    }
    return report;
  }

  void accessed(const sim::WarpView& warp, const sim::Access& access) override {
    const sim::LaneMask lanes = access.lanes & watched_[warp.warp()];
    const std::optional<int> buffer = lanes != 0 ? bufferOf(access) : std::nullopt;
    if (!buffer) return;
    auto found = tallies_.find(*buffer);
    if (found == tallies_.end()) found = tallies_.emplace(*buffer, launch().buffers[*buffer].tensor.elements()).first;
    Tally& tally = found->second;
    forEachLane(lanes, [&](int lane) {
      finderOf(*buffer).forEach(access.offsets[lane], access.bytes, [&](std::int64_t offset, auto index) {
        if (!index && tally.outOfRange++ == 0) tally.firstOutOfRangeBytes = offset;
        if (!index || (access.faulty >> lane & 1) != 0) return;
        if (access.kind != sim::AccessKind::Store) tally.read.add(*index);
        if (access.kind != sim::AccessKind::Load) tally.written.add(*index);
      });
    });
  }

  void stepped(const sim::WarpView& warp) override {
    const sim::LaneMask lanes = warp.active() & watched_[warp.warp()];
    if (lanes == 0) return;
    // A function that has returned must not leave its last line to the next one that is called.
    openLines_.lanes(warp.callDepth() + 1, warp.warp()) &= ~lanes;
    // Within a line, lanes part and meet again, and calls return: only a loop starts it afresh.
    sim::LaneMask goingOn = 0;
    forEachLane(lanes & openLines_.lanes(warp.callDepth(), warp.warp()), [&](int lane) {
      const OpenLine& open = openLines_.at(warp.callDepth(), warp.warp(), lane);
      if (open.line == warp.line() && open.ptxLine < warp.ptxLine()) goingOn |= 1U << lane;
    });
    finishLines(warp, lanes & ~goingOn);
    if (warp.line() >= std::ssize(reached_)) reached_.resize(warp.line() + 1);
    sim::LaneMask& reached = reached_[warp.line()][warp.warp()];
    const sim::LaneMask followed = scope_ == Scope::Thread ? lanes : lanes & ~reached;
    reached |= lanes;
    forEachLane(followed,
                [&](int lane) { openLines_.at(warp.callDepth(), warp.warp(), lane) = {warp.line(), warp.ptxLine()}; });
    if (followed != 0) openLines_.lanes(warp.callDepth(), warp.warp()) |= followed;
  }

  void exited(const sim::WarpView& warp) override { finishLines(warp, warp.active()); }

 private:
  using Lanes = std::array<sim::LaneMask, kWarpSize>;  ///< By warp.

  struct Tally {
    explicit Tally(std::int64_t elements) : read(elements), written(elements) {}
    ElementCollector read, written;
    std::int64_t outOfRange = 0, firstOutOfRangeBytes = 0;
  };

  struct OpenLine {
    int line = 0, ptxLine = 0;
  };

  /// For each depth of call, the line that each thread is on, if its variables are wanted afterwards.
  class OpenLines {
   public:
    OpenLine& at(int depth, int warp, int lane) { return frame(depth).lines[warp][lane]; }
    sim::LaneMask& lanes(int depth, int warp) { return frame(depth).lanes[warp]; }

   private:
    struct Frame {
      Lanes lanes{};
      std::array<std::array<OpenLine, kWarpSize>, kWarpSize> lines{};
    };
    Frame& frame(int depth) {
      if (depth >= std::ssize(frames_)) frames_.resize(depth + 1);
      return frames_[depth];
    }
    std::deque<Frame> frames_;
  };

  /// A line is done when its lanes come to another in the same call.
  void finishLines(const sim::WarpView& warp, sim::LaneMask lanes) {
    sim::LaneMask& open = openLines_.lanes(warp.callDepth(), warp.warp());
    const sim::LaneMask done = open & lanes;
    open &= ~done;
    forEachLane(done,
                [&](int lane) { finishLine(openLines_.at(warp.callDepth(), warp.warp(), lane).line, warp, lane); });
  }

  void finishLine(int line, const sim::WarpView& warp, int lane) {
    const bool alone = scope_ == Scope::Thread;
    if (alone && ++linesFinished_ > kMaxLinesFollowed) return;
    for (const SourceVariable& variable : variablesOf(warp)) {
      const bool isNew = !lastValues_.contains(&variable);
      const bool declared = variable.line == line || (variable.isParameter && isNew);
      std::optional<VariableNote> note = declared || alone ? noteOn(variable, warp, lane) : std::nullopt;
      if (!note) continue;
      const bool changed = std::exchange(lastValues_[&variable], note->values) != note->values;
      if (!declared && (!changed || line < variable.line)) continue;
      if (!declared) note->line = line;
      histories_[{note->line, &variable}].add(*note);
    }
  }

  static constexpr std::int64_t kMaxLinesFollowed = 100'000;
  std::int64_t linesFinished_ = 0;
  Scope scope_;
  Lanes watched_{};
  std::vector<Lanes> reached_;  ///< By line.
  OpenLines openLines_;
  std::map<const SourceVariable*, std::string> lastValues_;
  std::map<std::pair<int, const SourceVariable*>, ValueHistory> histories_;
  std::map<int, Tally> tallies_;
};

}  // namespace

ThreadReport inspectThreads(const CapturedLaunch& captured, const InspectThreads& request, const Context& context) {
  return ThreadInspector(captured, request, context).report();
}

}  // namespace warpglass::observe
