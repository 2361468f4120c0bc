#include "simulator/checks/barrier_watch.h"

#include <algorithm>
#include <utility>

#include "simulator/lanes.h"

namespace warpglass::sim {
namespace {

bool waitsAt(const Path& path, int number) { return path.state == Path::State::AtBarrier && path.barrier == number; }

SourceLine barrierLine(const Path& path) { return path.frame->siteOf(*path.at).line; }

/// Where two paths of different warps part ways: the lines of the outermost calls that differ. Nothing if they do not.
std::optional<std::pair<SourceLine, SourceLine>> differingLines(const Path& a, const Path& b) {
  if (a.at != b.at || a.frame->depth != b.frame->depth) return std::pair(barrierLine(a), barrierLine(b));
  std::optional<std::pair<SourceLine, SourceLine>> lines;
  for (const Frame *first = a.frame, *second = b.frame; first; first = first->caller, second = second->caller) {
    if (first->call != second->call) lines = {first->site->line, second->site->line};
  }
  return lines;
}

Text sameCallRemedy() {
  return say(
      "Every thread of a block must reach the same call. Move it out of the branch, and give a loop around it the same "
      "number of rounds in all threads.");
}

}  // namespace

BarrierWatch::BarrierWatch(Report& report)
    : report_(report),
      code_(report.launch().program.code),
      warps_(divideUp(report.launch().shape.block.volume(), kWarpSize)) {}

void BarrierWatch::beginBlock(std::span<const Warp> warps) {
  for (Loop* loop : std::exchange(turning_, {})) loop->rounds.clear();
  for (const Warp& warp : warps) {
    warps_[warp.warp()].present = warp.alive();
    warps_[warp.warp()].touches.clear();
  }
  disordered_ = false;
}

void BarrierWatch::looped(const Warp& warp, const Instruction& branch, LaneMask lanes) {
  Loop& loop = loops_[branch.edge.target];
  if (loop.rounds.empty()) {
    loop.branch = &branch;
    loop.function = warp.frame().function;
    loop.rounds.resize(warps_.size() * kWarpSize);
    turning_.push_back(&loop);
  }
  std::uint32_t* rounds = &loop.rounds[static_cast<std::size_t>(warp.warp()) * kWarpSize];
  for (int lane = 0; lane < kWarpSize; ++lane) rounds[lane] += (lanes & kLaneBits[lane]) != 0;
}

void BarrierWatch::locate(Position& position, const Frame& frame, const Instruction& instruction) {
  position = {};
  const Instruction* at = &instruction;
  for (const Frame* each = &frame; each; at = each->call, each = each->caller) {
    if (each->depth < std::ssize(position)) position[each->depth] = at;
  }
}

BarrierWatch::Position BarrierWatch::positionOf(const Frame& frame, const Instruction& instruction) {
  Position position;
  locate(position, frame, instruction);
  return position;
}

void BarrierWatch::touched(const Warp& warp, LaneMask lanes) {
  if (!report_.launch().kernel.hasBarriers) return;
  std::vector<Touch>& touches = warps_[warp.warp()].touches;
  if (touches.size() != 1 || (touches[0].lanes & ~lanes) != 0) {
    for (Touch& touch : touches) touch.lanes &= ~lanes;
    std::erase_if(touches, [](const Touch& touch) { return touch.lanes == 0; });
    touches.emplace_back();
  }
  Touch& touch = touches.back();
  touch.lanes = lanes;
  touch.line = warp.sourceLine();
  locate(touch.position, warp.frame(), warp.current());
}

bool BarrierWatch::holds(const Loop& loop, const Instruction* instruction) const {
  if (!instruction) return false;
  const auto index = instruction - code_.data();
  return index >= loop.function->begin && index < loop.function->end &&
         instruction->rank >= code_[loop.branch->edge.target].rank && instruction->rank < loop.branch->edge.rank;
}

bool BarrierWatch::leadsTo(const Position& from, const Position& to) {
  const auto [start, goal] = std::ranges::mismatch(from, to);
  if (start == from.end() || !*start || !*goal) return true;
  // Within a call that is made again later, anything may follow.
  for (auto call = from.begin(); call <= start; ++call) {
    const Instruction* target = call == start ? *goal : *call;
    const auto [found, isNew] = paths_.try_emplace({*call, target});
    if (isNew) {
      found->second = canReach(code_, static_cast<int>(*call - code_.data()), Loops::Follow,
                               [&](const Instruction& each) { return &each == target; });
    }
    if (found->second) return true;
  }
  return false;
}

void BarrierWatch::blockMeets(std::span<Warp> warps, int number) {
  Waiter first;
  for (Warp& warp : warps) {
    const auto found = std::ranges::find_if(warp.paths(), [&](const Path& path) { return waitsAt(path, number); });
    if (found == warp.paths().end()) continue;
    first = {&*found, warp.warp() * kWarpSize + firstLane(found->lanes)};
    break;
  }
  if (first.path) {
    disordered_ =
        !checkSameCall(warps, number, first) || disordered_ || !checkRounds(warps, first) || !checkAbsent(warps, first);
  }
  closeLoops();
  for (const Warp& warp : warps) {
    warps_[warp.warp()].present = warp.alive();
    warps_[warp.warp()].touches.clear();
  }
}

bool BarrierWatch::checkSameCall(std::span<Warp> warps, int number, const Waiter& first) {
  if (!first.path->at->ordering.sameCallOnly) return true;
  const Launch& launch = report_.launch();
  for (Warp& warp : warps) {
    for (const Path& path : warp.paths()) {
      if (!waitsAt(path, number) || !path.at->ordering.sameCallOnly) continue;
      const auto lines = differingLines(*first.path, path);
      if (!lines) continue;
      report_.add({FindingKind::Barrier, lines->first, lines->second}, 1, [&] {
        const ThreadId a = threadAt(first.thread), b = report_.thread(warp.warp(), firstLane(path.lanes));
        return Finding{
            .message =
                say("Threads wait at different __syncthreads() calls: %1 on line %2, and %3 on line %4.",
                    launch.describe(a), launch.nameOf(lines->first), launch.describe(b), launch.nameOf(lines->second)),
            .remedy = sameCallRemedy(),
            .threads = {a, b}};
      });
      return false;
    }
  }
  return true;
}

bool BarrierWatch::checkRounds(std::span<Warp> warps, const Waiter& first) {
  const Launch& launch = report_.launch();
  const Position barrier = positionOf(*first.path->frame, *first.path->at);
  for (const Loop* loop : turning_) {
    if (std::ranges::none_of(barrier, [&](const Instruction* each) { return holds(*loop, each); })) continue;
    const std::uint32_t expected = loop->rounds[first.thread];
    for (Warp& warp : warps) {
      const int base = warp.warp() * kWarpSize;
      const std::uint32_t* rounds = &loop->rounds[base];
      const LaneMask unequal = lanesWhere([&](int lane) { return rounds[lane] != expected; });
      if (unequal == 0) continue;
      // Threads that meet from different calls of an unaligned barrier need not be in this loop at all.
      LaneMask alike = 0;
      for (const Path& path : warp.paths()) alike |= differingLines(*first.path, path) ? 0 : path.lanes;
      const LaneMask ahead = lanesWhere([&](int lane) { return rounds[lane] > expected; });
      const LaneMask odd = warps_[warp.warp()].present & ((~warp.alive() & ahead) | (warp.alive() & alike & unequal));
      if (odd == 0) continue;
      report_.add({FindingKind::Barrier, barrierLine(*first.path)}, std::popcount(odd), [&] {
        ThreadId waiter = threadAt(first.thread), skipper = threadAt(base + firstLane(odd));
        if (loop->rounds[base + firstLane(odd)] < expected) std::swap(waiter, skipper);
        return Finding{.message = say("While %1 waits at this __syncthreads(), %2 skips it and goes round the loop.",
                                      launch.describe(waiter), launch.describe(skipper)),
                       .remedy = sameCallRemedy(),
                       .threads = {waiter, skipper}};
      });
      return false;
    }
  }
  return true;
}

bool BarrierWatch::checkAbsent(std::span<Warp> warps, const Waiter& first) {
  const Launch& launch = report_.launch();
  const Position barrier = positionOf(*first.path->frame, *first.path->at);
  const SourceLine line = barrierLine(*first.path);
  int absent = 0, example = 0;
  for (const Warp& warp : warps) {
    const WarpState& state = warps_[warp.warp()];
    const LaneMask exited = state.present & ~warp.alive();
    if (exited == 0) continue;
    if (absent == 0) example = warp.warp() * kWarpSize + firstLane(exited);
    absent += std::popcount(exited);
    for (const Touch& touch : state.touches) {
      // An access from which the barrier could still be reached came before the thread branched around it.
      if ((touch.lanes & exited) == 0 || leadsTo(touch.position, barrier)) continue;
      report_.add({FindingKind::Barrier, line, touch.line}, std::popcount(touch.lanes & exited), [&] {
        const ThreadId waiter = threadAt(first.thread);
        const ThreadId skipper = report_.thread(warp.warp(), firstLane(touch.lanes & exited));
        return Finding{
            .message = say("While %1 waits at this __syncthreads(), %2 skips it and then accesses memory on line %3.",
                           launch.describe(waiter), launch.describe(skipper), launch.nameOf(touch.line)),
            .remedy = sameCallRemedy(),
            .threads = {waiter, skipper}};
      });
      return false;
    }
  }
  // What the toolkit's own kernels do is nothing that a user could change.
  if (absent == 0 || line.number == 0) return true;
  report_.add({.kind = FindingKind::Barrier, .line = line, .severity = Severity::Advice}, absent, [&] {
    const ThreadId waiter = threadAt(first.thread), skipper = threadAt(example);
    return Finding{.message = say("While %1 waits at this __syncthreads(), %2 exits without coming to it.",
                                  launch.describe(waiter), launch.describe(skipper)),
                   .remedy = say("Today's GPUs do not wait for threads that have exited, but CUDA does not promise "
                                 "that. Let every thread reach the call, and guard only the accesses around it."),
                   .threads = {waiter, skipper}};
  });
  return true;
}

void BarrierWatch::closeLoops() {
  for (Loop* loop : turning_) {
    const auto rounds = std::span(loop->rounds).first(report_.launch().shape.block.volume());
    loop->uneven = loop->uneven || !std::equal(rounds.data() + 1, rounds.data() + rounds.size(), rounds.data());
    loop->rounds.clear();
  }
  turning_.clear();
}

void BarrierWatch::merge(const BarrierWatch& other) {
  for (const auto& [head, loop] : other.loops_) loops_.try_emplace(head, loop).first->second.uneven |= loop.uneven;
}

bool BarrierWatch::inLoop(int site) const {
  return std::ranges::any_of(loops_, [&](const auto& entry) { return holds(entry.second, &code_[site]); });
}

std::optional<SourceLine> BarrierWatch::unevenLoopAround(std::initializer_list<int> sites) const {
  for (const auto& entry : loops_) {
    const Loop& loop = entry.second;
    if (loop.uneven && std::ranges::all_of(sites, [&](int site) { return holds(loop, &code_[site]); })) {
      return loop.branch->line;
    }
  }
  return std::nullopt;
}

}  // namespace warpglass::sim
