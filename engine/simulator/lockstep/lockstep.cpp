#include "simulator/lockstep/lockstep.h"

#include <limits>

#include "simulator/checks/checks.h"
#include "simulator/lanes.h"
#include "simulator/tally.h"

namespace warpglass::sim {
namespace {

/// Lanes that have kept others waiting for so many instructions may themselves be waiting for those.
constexpr std::int64_t kLongestParting = 1 << 23;
constexpr int kNoRankLimit = std::numeric_limits<int>::max();

}  // namespace

Lockstep::Lockstep(const Launch& launch, std::span<Warp> warps, Tally* tally, Checks* checks, Aside aside)
    : script_(*launch.kernel.script),
      kernel_(launch.program.functions[launch.kernel.function]),
      warps_(warps),
      port_(warps[0].port()),
      tally_(tally),
      checks_(checks),
      aside_(std::move(aside)),
      registers_(script_, kernel_, warps, tally || checks) {
  existing_.whole = true;
  for (const Warp& warp : warps) {
    existing_.warps |= laneBit(warp.warp());
    existing_.lanes[warp.warp()] = warp.alive();
  }
}

void Lockstep::beginBlock() {
  registers_.beginBlock();
  *running_ = alive_ = existing_;
  next_ = script_.steps.data();
  forgetParked();
  port_.instructions += std::ssize(warps_) * costOfEntering(kernel_);
  for (Warp& warp : warps_) {
    warp.careful = false;
    if (checks_) ValueTracker::entered(warp, registers_.frame(warp.warp()), warp.alive(), true);
  }
}

void Lockstep::forgetParked() {
  for (const Party& party : parked_) unused_.push_back(party.group);
  parked_.clear();
  rankLimit_ = kNoRankLimit;
}

bool Lockstep::takeBack() {
  const Instruction* at = nullptr;
  alive_.warps = 0;
  for (Warp& warp : warps_) {
    if (warp.alive() == 0) continue;
    if (warp.careful || warp.paths().size() != 1) return false;
    const Path& path = warp.paths().front();
    if (path.state != Path::State::Ready || path.frame->caller || (at && at != path.at)) return false;
    at = path.at;
    alive_.warps |= laneBit(warp.warp());
    alive_.lanes[warp.warp()] = path.lanes;
  }
  if (!at) return false;
  next_ = &*std::ranges::lower_bound(script_.steps, at, {}, &Step::instruction);
  if (next_->runBegin != at) return false;
  for (Warp& warp : warps_) warp.paths().clear();
  *running_ = alive_;
  forgetParked();
  registers_.takeBack();
  return true;
}

Lockstep::Stop Lockstep::run(std::int64_t limit) {
  static const auto kRun = upToAvx2<runStepsOf>();
  const bool starves = !parked_.empty() && port_.instructions - partedSince_ > kLongestParting;
  return starves || (checks_ && anyCareful()) ? handOverAtOnce() : kRun(*this, limit);
}

Lockstep::Stop Lockstep::runSteps(std::int64_t limit) {
  for (const Step* step = next_;;) {
    for (; step->kind <= Step::Kind::ByWarps; ++step) {
      if (step->guarded) select(*step, *enabled_);
      const Group& group = step->guarded ? *enabled_ : *running_;
      if (group.warps != 0 && !perform(*step, group)) return handOver(step + 1, step->instruction + 1);
    }
    if (step->kind == Step::Kind::Leave || (step->kind == Step::Kind::Barrier && !running_->whole)) {
      return handOver(step, step->instruction);
    }
    count(step->runBegin, step->instruction + 1);
    if (step->kind == Step::Kind::Branch) {
      step = branch(*step);
    } else if (step->kind == Step::Kind::Barrier) {
      if (tally_ || checks_) meet(*step);
      ++step;
    } else if (step->kind == Step::Kind::Aside) {
      if (!goAside(*step)) return handOver(step + 1, step->instruction + 1);
      ++step;
    } else if (step = exit(); !step) {
      return Stop::Ended;
    }
    if (port_.instructions > limit) {
      next_ = step;
      return Stop::Paused;
    }
  }
}

inline bool Lockstep::perform(const Step& step, const Group& group) {
  if (step.kind == Step::Kind::Compute) {
    registers_.compute(step, group);
    return true;
  }
  step.kind == Step::Kind::Access ? registers_.access(step, group) : registers_.runByWarps(step, group);
  return !checks_ || !anyCareful();
}

inline bool Lockstep::anyCareful() const { return std::ranges::any_of(warps_, &Warp::careful); }

inline void Lockstep::describe(Group& group) const {
  WarpMask partial = 0;
  forEachLane(group.warps, [&](int warp) { partial |= WarpMask{group.lanes[warp] != alive_.lanes[warp]} << warp; });
  group.partial = partial;
  group.whole = partial == 0 && group.warps == alive_.warps;
}

/// Returns the warps in which the guard holds some running lanes back.
inline WarpMask Lockstep::select(const Step& step, Group& enabled) const {
  const WarpRows guard = registers_.rows(step.guard);
  const LaneMask flip = step.instruction->guardNegated ? kAllLanes : 0;
  WarpMask some = 0, others = 0;
  forEachLane(running_->warps, [&](int warp) {
    const LaneMask lanes = running_->lanes[warp], passed = lanes & (readPredicate(guard.of(warp)) ^ flip);
    enabled.lanes[warp] = passed;
    some |= WarpMask{passed != 0} << warp;
    others |= WarpMask{passed != lanes} << warp;
  });
  enabled.warps = some;
  enabled.partial = some & (others | running_->partial);
  enabled.whole = running_->whole && others == 0;
  return others;
}

inline void Lockstep::count(const Instruction* first, const Instruction* end) {
  const int warps = std::popcount(running_->warps);
  port_.instructions += (end - first) * warps;
  if (!tally_) return;
  int lanes = 0;
  forEachLane(running_->warps, [&](int warp) { lanes += std::popcount(running_->lanes[warp]); });
  tally_->ran(first, end, warps, lanes);
}

inline const Step* Lockstep::branch(const Step& step) {
  const Instruction& instruction = *step.instruction;
  WarpMask taking = running_->warps, staying = 0;
  if (step.guarded) {
    const WarpRows& guard = registers_.rows(step.guard);
    const LaneMask common = guard.stride == 0 ? readPredicate(guard.first) : 1;
    if (common != 0 && common != kAllLanes) {
      staying = select(step, *enabled_);
      taking = enabled_->warps;
    } else if ((common != 0) == instruction.guardNegated) {
      std::swap(taking, staying);
    }
    if (tally_) {
      tally_->branchedAlike(instruction, std::popcount(taking ^ staying));
      forEachLane(taking & staying, [&](int warp) {
        tally_->branched(warps_[warp], instruction, running_->lanes[warp], enabled_->lanes[warp]);
      });
    }
  }
  if (taking != 0 && instruction.edge.loops) noteRound(instruction, staying == 0 ? *running_ : *enabled_);
  const Step* target = &script_.steps[step.target];
  if (staying == 0) return goTo(target, instruction.edge.rank);
  if (taking != 0) {
    if (parked_.empty()) partedSince_ = port_.instructions;
    forEachLane(taking & staying, [&](int warp) { running_->lanes[warp] &= ~enabled_->lanes[warp]; });
    park(enabled_, target, instruction.edge.rank);
    running_->warps = staying;
    running_->partial = staying & (taking | running_->partial);
    running_->whole = false;
  }
  return goTo(&step + 1, (&instruction + 1)->rank);
}

inline void Lockstep::noteRound(const Instruction& branch, const Group& group) {
  if (checks_) {
    forEachLane(group.warps, [&](int warp) { checks_->barriers.looped(warps_[warp], branch, group.lanes[warp]); });
  }
  if (round_.branch && branch.edge.rank <= round_.branch->edge.rank) return;
  const int warp = firstLane(group.warps);
  round_ = {&branch, warp * kWarpSize + firstLane(group.lanes[warp])};
}

[[gnu::noinline]] void Lockstep::meet(const Step& step) {
  forEachLane(running_->warps, [&](int number) {
    Warp& warp = warps_[number];
    warp.point(*step.instruction, running_->lanes[number]);
    if (tally_) tally_->arrived(warp);
    if (checks_) warp.paths().push_back({&warp.frame(), step.instruction, warp.active(), 0, Path::State::AtBarrier});
  });
  if (!checks_) return;
  checks_->barriers.blockMeets(warps_, 0);
  checks_->races.blockMet();
  for (Warp& warp : warps_) warp.paths().clear();
}

[[gnu::noinline]] bool Lockstep::goAside(const Step& step) {
  const Instruction& instruction = *step.instruction;
  if (instruction.control == Control::Collective && running_->partial == 0 && !checks_) {
    registers_.runByWarps(step, *running_);
    return true;
  }
  registers_.lend(step, running_->warps);
  WarpMask stuck = 0;
  forEachLane(running_->warps, [&](int warp) {
    const Path path{&registers_.frame(warp), &instruction, running_->lanes[warp], instruction.rank};
    if (!aside_(warps_[warp], path)) stuck |= laneBit(warp);
  });
  running_->warps &= ~stuck;
  return stuck == 0 && !(checks_ && anyCareful());
}

inline const Step* Lockstep::exit() {
  if (running_->whole) return nullptr;
  forEachLane(running_->warps, [&](int warp) {
    warps_[warp].retire(running_->lanes[warp]);
    alive_.lanes[warp] &= ~running_->lanes[warp];
  });
  alive_.warps &= ~running_->warps | running_->partial;
  return takeNext();
}

inline const Step* Lockstep::goTo(const Step* step, int rank) {
  if (rank < rankLimit_) return step;
  park(running_, step, rank);
  return takeNext();
}

inline void Lockstep::park(Group*& group, const Step* step, int rank) {
  rankLimit_ = std::min(rankLimit_, rank);
  for (Party& party : parked_) {
    if (party.at != step) continue;
    Group& there = *party.group;
    const WarpMask both = group->warps & there.warps;
    forEachLane(both, [&](int warp) { there.lanes[warp] |= group->lanes[warp]; });
    forEachLane(group->warps & ~both, [&](int warp) { there.lanes[warp] = group->lanes[warp]; });
    there.warps |= group->warps;
    party.rank = std::min(party.rank, rank);
    return;
  }
  Party& party = parked_.emplace_back();
  party.group = group;
  party.at = step;
  party.rank = rank;
  if (unused_.empty()) unused_.push_back(&groups_.emplace_back());
  group = unused_.back();
  unused_.pop_back();
}

inline const Step* Lockstep::takeNext() {
  Party& next = *std::ranges::min_element(parked_, {}, &Party::rank);
  const Step* step = next.at;
  unused_.push_back(std::exchange(running_, next.group));
  describe(*running_);
  if (&next != &parked_.back()) next = parked_.back();
  parked_.pop_back();
  rankLimit_ = kNoRankLimit;
  for (const Party& party : parked_) rankLimit_ = std::min(rankLimit_, party.rank);
  return step;
}

[[gnu::noinline]] Lockstep::Stop Lockstep::handOver(const Step* next, const Instruction* at) {
  count(next->runBegin, at);
  registers_.giveUp(next, running_->warps);
  const auto give = [&](const Group& group, const Instruction* instruction, int rank) {
    forEachLane(group.warps,
                [&](int warp) { warps_[warp].park({&registers_.frame(warp), instruction, group.lanes[warp], rank}); });
  };
  give(*running_, at, at->rank);
  for (const Party& party : parked_) give(*party.group, party.at->runBegin, party.rank);
  for (const Warp& warp : warps_) registers_.frame(warp.warp()).lanes = warp.alive();
  return Stop::HandedOver;
}

}  // namespace warpglass::sim
