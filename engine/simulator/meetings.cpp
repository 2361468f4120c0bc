// The part of Worker where threads wait for each other: barriers of the block, and the collectives of a warp.
#include "simulator/lanes.h"
#include "simulator/worker.h"

namespace warpglass::sim {
namespace {

using State = Path::State;

BarrierKind kindOf(const Instruction& barrier) { return static_cast<BarrierKind>(barrier.modifiers.variant); }

/// The lanes that `lane` waits for, with the path's frame entered.
LaneMask membersOf(const Warp& warp, const Instruction& collective, int lane) {
  return readLane<LaneMask>(warp.row(collective.operands.back()), lane) & warp.alive();
}

bool canMeet(const Path& first, const Path& second) {
  const Instruction &a = *first.at, &b = *second.at;
  if (a.ordering.sameCallOnly) return first.at == second.at && first.frame == second.frame;
  const auto sameWidth = [](const Operand& x, const Operand& y) { return x.width == y.width; };
  return a.handler == b.handler && a.modifiers.variant == b.modifiers.variant && a.outputs == b.outputs &&
         std::ranges::equal(a.operands, b.operands, sameWidth);
}

}  // namespace

void Worker::arrive(Warp& warp, const Path& path) {
  const Instruction& instruction = *path.at;
  const Operand* inputs = instruction.operands.data() + instruction.outputs;
  const int lane = firstLane(path.lanes), count = std::popcount(path.lanes);
  const int number = static_cast<int>(readLane<U32>(warp.row(inputs[0]), lane) % kBarriers);
  Barrier& barrier = barriers_[number];
  barriersInUse_ |= 1U << number;
  barrier.expected = readLane<int>(warp.row(inputs[1]), lane);
  barrier.arrived += count;
  barrier.inWholeWarps += count + (lane == firstLane(warp.alive()) ? kWarpSize - std::popcount(warp.alive()) : 0);
  if (instruction.outputs > 0) barrier.votes += std::popcount(readPredicate(warp.row(inputs[2])) & path.lanes);
  if (tally_) tally_->arrived(warp);
  if (checks_ && barrier.expected > 0) checks_->races.order().arrived(number, warp.warp(), path.lanes);
  if (interests_.barriers) observer_->arrived(warp);
  if (kindOf(instruction) == BarrierKind::Arrive) {
    advance(warp, path);
  } else {
    warp.park({path.frame, path.at, path.lanes, path.rank, State::AtBarrier, number});
  }
  releaseIfComplete(number);
}

void Worker::releaseIfComplete(int number) {
  const Barrier barrier = barriers_[number];
  const bool complete =
      barrier.expected > 0 ? barrier.inWholeWarps >= barrier.expected : barrier.arrived >= aliveThreads_;
  if (!complete) return;
  if (checks_ && barrier.expected == 0) checks_->barriers.blockMeets(warps_, number);
  int waiting = 0;
  barriers_[number] = {};
  barriersInUse_ &= ~(1U << number);
  const auto waitsHere = [&](const Path& path) { return path.state == State::AtBarrier && path.barrier == number; };
  for (Warp& warp : warps_) {
    for (Path& path : warp.paths()) {
      if (!waitsHere(path)) continue;
      waiting += std::popcount(path.lanes);
      if (checks_ && barrier.expected > 0) checks_->races.order().passed(number, warp.warp(), path.lanes);
      if (path.at->outputs > 0) {
        std::byte* result = path.frame->registers + path.at->operands[0].offset;
        const BarrierKind kind = kindOf(*path.at);
        const bool holds = kind == BarrierKind::All ? barrier.votes == barrier.arrived : barrier.votes > 0;
        if (kind == BarrierKind::Count) writeLanes<int>(result, path.lanes, [&](int) { return barrier.votes; });
        if (kind != BarrierKind::Count) writePredicate(result, holds ? kAllLanes : 0, path.lanes);
      }
      path = {path.frame, path.at + 1, path.lanes, path.at[1].rank};
    }
  }
  if (checks_ && barrier.expected > 0) checks_->races.order().reopened(number);
  if (checks_ && (barrier.expected == 0 || waiting == launch_.shape.block.volume())) checks_->races.blockMet();
  if (overlaps_) overlaps_->blockMet();
  justMet_ = true;
  if (interests_.barriers) observer_->released();
  // The last warp to arrive waits for its turn like the others, so that warps keep their order.
  turnEnd_ = 0;
}

void Worker::checkOwnMasks(const Warp& warp, const Path& path) {
  LaneMask strangers = 0;
  forEachLane(path.lanes, [&](int lane) { strangers |= ~membersOf(warp, *path.at, lane) & laneBit(lane); });
  if (strangers == 0) return;
  report_.add({FindingKind::Barrier, warp.sourceLine()}, std::popcount(strangers), [&] {
    const ThreadId thread = report_.thread(warp.warp(), firstLane(strangers));
    return Finding{.message = say("The mask that %1 gives leaves out its own lane, %2.", launch_.describe(thread),
                                  firstLane(strangers)),
                   .remedy = say("A mask must name every lane that makes the call: for a whole warp it is 0xffffffff."),
                   .threads = {thread}};
  });
}

void Worker::meet(Warp& warp, const Path& path) {
  if (checks_) checkOwnMasks(warp, path);
  LaneMask members = 0;
  if (path.lanes != warp.alive())
    forEachLane(path.lanes, [&](int lane) { members |= membersOf(warp, *path.at, lane); });
  if ((members & ~path.lanes) == 0) {
    path.at->handler(warp, *path.at, path.lanes);
    return finishCollective(warp, path, path.lanes);
  }
  warp.park({path.frame, path.at, path.lanes, path.rank, State::AtCollective});
  runWaitingCollectives(warp);
}

void Worker::runWaitingCollectives(Warp& warp) {
  for (std::size_t i = 0; i < warp.paths().size(); ++i) {
    if (warp.paths()[i].state != State::AtCollective) continue;
    const Path first = warp.paths()[i];
    std::array<LaneMask, kWarpSize> members{};
    LaneMask ready = 0;
    for (const Path& path : warp.paths()) {
      if (path.state != State::AtCollective || !canMeet(path, first)) continue;
      warp.enter(*path.frame);
      forEachLane(path.lanes, [&](int lane) { members[lane] = membersOf(warp, *path.at, lane); });
      ready |= path.lanes;
    }
    for (LaneMask before = 0; before != ready;) {
      before = ready;
      forEachLane(before, [&](int lane) { ready &= (members[lane] & ~before) != 0 ? ~laneBit(lane) : kAllLanes; });
    }
    if (ready == 0) continue;
    runTogether(warp, *first.at, ready);
    return runWaitingCollectives(warp);
  }
}

// The lanes may be at different instructions, with different registers. So their operands are gathered in one place.
void Worker::runTogether(Warp& warp, const Instruction& example, LaneMask lanes) {
  Instruction staged = example;
  staging_.assign(staged.operands.size() * kWideRowBytes / sizeof(CacheLine), {});
  warp.setBank(Bank::Staging, reinterpret_cast<std::byte*>(staging_.data()));
  for (std::size_t i = 0; i < staged.operands.size(); ++i) {
    staged.operands[i] = {static_cast<U32>(i * kWideRowBytes), Bank::Staging, staged.operands[i].width};
  }
  std::vector<Path> parts;
  for (Path& path : warp.paths()) {
    if ((path.lanes & lanes) != 0) parts.push_back({path.frame, path.at, path.lanes & lanes});
    path.lanes &= ~lanes;
  }
  std::erase_if(warp.paths(), [](const Path& path) { return path.lanes == 0; });

  if (parts.size() == 1) {
    warp.enter(*parts[0].frame);
    parts[0].at->handler(warp, *parts[0].at, lanes);
    return finishCollective(warp, parts[0], lanes);
  }
  for (const Path& part : parts) {
    warp.enter(*part.frame);
    for (std::size_t i = staged.outputs; i < staged.operands.size(); ++i) {
      copyRow(warp.row(staged.operands[i]), warp.row(part.at->operands[i]), staged.operands[i].width, part.lanes);
    }
  }
  staged.handler(warp, staged, lanes);
  for (const Path& part : parts) {
    warp.enter(*part.frame);
    for (std::size_t i = 0; i < staged.outputs; ++i) {
      copyRow(warp.row(part.at->operands[i]), warp.row(staged.operands[i]), staged.operands[i].width, part.lanes);
    }
    finishCollective(warp, part, lanes);
  }
}

void Worker::finishCollective(Warp& warp, const Path& part, LaneMask all) {
  if (checks_) {
    warp.point(*part.at, part.lanes);
    checks_->values.met(warp, part.lanes, all);
  }
  advance(warp, part);
}

void Worker::breakDeadlock() {
  for (const State state : {State::AtCollective, State::AtBarrier}) {
    for (Warp& warp : warps_) {
      const auto stuck = std::ranges::find(warp.paths(), state, &Path::state);
      if (stuck == warp.paths().end()) continue;
      const Path path = *stuck;
      warp.enter(*path.frame);
      warp.point(*path.at, path.lanes);
      if (state == State::AtBarrier) {
        halt(warp, Fault::Deadlock, say("The barrier at which %1 waits can never complete.", describeFirstLane(warp)),
             say("Make the other threads arrive at a barrier with the same number, and check its count of threads."));
      }
      // What a GPU does here is undefined. Going on with the lanes that came keeps the rest of the picture.
      if (checks_) {
        report_.add({FindingKind::Barrier, warp.sourceLine()}, 1, [&] {
          return Finding{.message = say("The mask that %1 gives names lanes of its warp that never come to this call.",
                                        describeFirstLane(warp)),
                         .remedy = say("Let the whole warp make the call, or give a mask of just the lanes that do, "
                                       "from __ballot_sync before the branch."),
                         .threads = {report_.thread(warp.warp(), firstLane(path.lanes))}};
        });
      }
      return runTogether(warp, *path.at, path.lanes);
    }
  }
}

}  // namespace warpglass::sim
