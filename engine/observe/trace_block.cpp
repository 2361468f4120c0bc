// One block, line by line: where each warp is, what it touches, and where it races.
#include <algorithm>

#include "observe/tracer.h"

namespace warpglass::observe {
namespace {

/// Accesses by different threads to one element between two barriers, one of them a store. Whether something else
/// orders them, such as __syncwarp, is for the simulator's race finder to say.
class ConflictFinder {
 public:
  struct Use {
    int thread = -1, line = 0;
    bool stored = false, synchronising = false;
  };

  /// The earlier use that this one conflicts with.
  std::optional<Use> add(int buffer, std::int64_t index, const Use& use) {
    Element& element = elements_[{buffer, index}];
    std::optional<Use> conflict;
    for (const Use& earlier : {element.store, element.loads[0], element.loads[1]}) {
      const bool clash = (earlier.stored || use.stored) && !(earlier.synchronising && use.synchronising);
      if (!conflict && clash && earlier.thread >= 0 && earlier.thread != use.thread) conflict = earlier;
    }
    if (use.stored) {
      element.store = use;
    } else {
      // Of two threads' loads, one is always another's than the next store's.
      element.loads[element.loads[0].thread < 0 || element.loads[0].thread == use.thread ? 0 : 1] = use;
    }
    return conflict;
  }
  void clear() { elements_.clear(); }

 private:
  struct Element {
    Use store;
    std::array<Use, 2> loads;
  };
  std::map<std::pair<int, std::int64_t>, Element> elements_;
};

class BlockTracer final : public Tracer {
 public:
  BlockTracer(const CapturedLaunch& captured, const TraceBlock& request, const Context& context)
      : Tracer(captured, Build::Debug, {request.block}, context) {}

  BlockTrace trace() {
    const sim::Outcome outcome = run({.accesses = true, .barriers = true, .steps = true}, {.check = true});
    if (full_) setCaveat(say("The trace stops after %1 steps; the block goes on.", grouped(std::ssize(steps_))));
    for (const Suspect& suspect : suspects_) {
      TraceStep& step = steps_[suspect.step];
      if (!isRace(outcome.findings, step.line, suspect.race.otherLine)) continue;
      Touch& touch = step.touches[suspect.touch];
      const auto index = static_cast<std::int32_t>(suspect.race.index);
      if (std::ranges::count(touch.raced, index) == 0) touch.raced.push_back(index);
      if (!touch.race) touch.race = suspect.race;
    }
    return {launch(), std::move(steps_)};
  }

  bool satisfied() const override { return full_; }

  void stepped(const sim::WarpView& warp) override {
    TraceStep* step = begin(warp);
    if (!step) return;
    for (const SourceVariable& variable : variablesOf(warp)) {
      if (variable.isParameter || variable.type->kind == SourceType::Kind::Array) continue;
      if (auto note = noteOn(variable, warp, std::countr_zero(warp.active()))) step->variables.push_back(*note);
    }
  }

  void arrived(const sim::WarpView& warp) override {
    if (TraceStep* step = current(warp)) step->arrived |= warp.active();
  }

  void exited(const sim::WarpView& warp) override {
    if (TraceStep* step = current(warp)) step->exited |= warp.active();
  }

  void released() override {
    if (!full_ && !steps_.empty()) steps_.back().releases = true;
    conflicts_.clear();
  }

  void accessed(const sim::WarpView& warp, const sim::Access& access) override {
    const std::optional<int> buffer = bufferOf(access);
    TraceStep* step = buffer ? current(warp) : nullptr;
    if (!step) return;
    Touch touch{*buffer, directionOf(access)};
    touch.ofLanes.assign(kWarpSize, -1);
    const bool shared = access.space == sim::Space::Shared, stores = touch.direction != Direction::Load;
    const DataType type = launch().buffers[*buffer].tensor.type;
    forEachLane(access.lanes & ~access.faulty, [&](int lane) {
      const std::int64_t start = access.offsets[lane];
      const ConflictFinder::Use use{warp.warp() * kWarpSize + lane, step->line, stores, access.synchronising};
      finderOf(*buffer).forEach(start, access.bytes, [&](std::int64_t offset, std::optional<std::int64_t> index) {
        if (!index) return;
        if (touch.ofLanes[lane] < 0) touch.ofLanes[lane] = static_cast<std::int32_t>(*index);
        const auto other = shared ? conflicts_.add(*buffer, *index, use) : std::nullopt;
        if (other) {
          suspects_.push_back({steps_.size() - 1,
                               step->touches.size(),
                               {*index, use.thread, other->thread, other->line, other->stored}});
        }
        if (std::ranges::count(touch.indices, *index) != 0) return;
        touch.indices.push_back(static_cast<std::int32_t>(*index));
        const std::int64_t inShared = launch().buffers[*buffer].sharedOffsetBytes + offset;
        if (shared && stores) touch.values.push_back(loadValue(type, warp.shared().data() + inShared));
      });
    });
    elements_ += touch.indices.size();
    step->touches.push_back(std::move(touch));
  }

 private:
  struct Suspect {
    std::size_t step = 0, touch = 0;
    Race race;
  };

  static bool isRace(const std::vector<Finding>& findings, int line, int otherLine) {
    return std::ranges::any_of(findings, [&](const Finding& finding) {
      return finding.kind == FindingKind::Race &&
             std::minmax(finding.line, finding.otherLine) == std::minmax(line, otherLine);
    });
  }

  TraceStep* begin(const sim::WarpView& warp) {
    full_ = full_ || steps_.size() >= kMaxTraceSteps || elements_ >= kMaxTracedElements;
    return full_ ? nullptr : &steps_.emplace_back(TraceStep{warp.warp(), warp.line(), warp.active()});
  }

  /// A warp whose turn ended within a line goes on with it in a step of its own.
  TraceStep* current(const sim::WarpView& warp) {
    const bool goesOn = !steps_.empty() && steps_.back().warp == warp.warp() && !steps_.back().releases;
    return goesOn && !full_ && elements_ < kMaxTracedElements ? &steps_.back() : begin(warp);
  }

  std::vector<TraceStep> steps_;
  std::size_t elements_ = 0;
  bool full_ = false;
  ConflictFinder conflicts_;
  std::vector<Suspect> suspects_;
};

}  // namespace

BlockTrace traceBlock(const CapturedLaunch& captured, const TraceBlock& request, const Context& context) {
  return BlockTracer(captured, request, context).trace();
}

}  // namespace warpglass::observe
