#include "simulator/worker.h"

#include "simulator/lanes.h"

namespace warpglass::sim {
namespace {

constexpr std::int64_t kLoopMemoryInstructions = 1 << 20;
constexpr std::int64_t kOverlapInstructions = 1 << 16;  ///< For which a block is watched for overlaps.

LaneMask enabledLanes(const Warp& warp, const Instruction& instruction, LaneMask lanes) {
  if (!instruction.guarded) return lanes;
  const LaneMask guard = readPredicate(warp.row(instruction.guard));
  return lanes & (instruction.guardNegated ? ~guard : guard);
}

void fillRow(std::vector<CacheLine>& rows, BlockRow which, std::int64_t value) {
  std::byte* row = reinterpret_cast<std::byte*>(rows.data()) + static_cast<int>(which) * kNarrowRowBytes;
  for (int lane = 0; lane < kWarpSize; ++lane) writeLane(row, lane, static_cast<U32>(value));
}

void fillRows(std::vector<CacheLine>& rows, BlockRow first, const Dim3& values) {
  for (int axis = 0; axis < 3; ++axis)
    fillRow(rows, static_cast<BlockRow>(static_cast<int>(first) + axis), values[axis]);
}

bool countsAccesses(const Options& options) { return options.count || options.adviseOnMemory; }

}  // namespace

Worker::Worker(const Launch& launch, RaceMemory* races, std::unique_ptr<Observer> observer, Poll poll)
    : launch_(launch),
      code_(launch.program.code.data()),
      poll_(std::move(poll)),
      report_(launch),
      tally_(countsAccesses(launch.options) || launch.options.adviseOnBranches ? std::make_unique<Tally>(report_)
                                                                               : nullptr),
      checks_(races ? std::make_unique<Checks>(report_, *races) : nullptr),
      observer_(std::move(observer)),
      interests_(observer_ ? launch.interests : Interests{}),
      port_(report_, {countsAccesses(launch.options) ? tally_.get() : nullptr, checks_.get(), observer_.get()}),
      frames_(launch.program),
      blockRows_(namesOf(BlockRow{}).size() * kNarrowRowBytes / sizeof(CacheLine)) {
  const LaunchShape& shape = launch.shape;
  fillRows(blockRows_, BlockRow::SizeX, shape.block);
  fillRows(blockRows_, BlockRow::GridX, shape.grid);
  fillRow(blockRows_, BlockRow::Multiprocessors, launch.device.limits().multiprocessors);
  fillRow(blockRows_, BlockRow::DynamicShared, shape.sharedBytes);
  fillRow(blockRows_, BlockRow::TotalShared, shape.sharedBytes + launch.entry.staticSharedBytes);
  fillRow(blockRows_, BlockRow::WorkspaceHigh, static_cast<U32>(launch.gridWorkspace >> 32));
  fillRow(blockRows_, BlockRow::WorkspaceLow, static_cast<U32>(launch.gridWorkspace));
  const std::int64_t warps = divideUp(shape.block.volume(), kWarpSize);
  warps_.reserve(warps);  // A warp points into its own rows, so it must not be copied.
  for (int number = 0; number < warps; ++number) {
    warps_.emplace_back(launch.program, port_, number, shape.block, reinterpret_cast<std::byte*>(blockRows_.data()));
  }
}

void Worker::beginBlock(std::int64_t position) {
  const std::int64_t block = launch_.blockAt(position);
  fillRows(blockRows_, BlockRow::X, launch_.shape.grid.position(block));
  fillRow(blockRows_, BlockRow::Multiprocessor, block % launch_.device.limits().multiprocessors);
  report_.beginBlock(position);
  port_.beginBlock();
  for (Warp& warp : warps_) warp.reset();
  if (checks_) checks_->beginBlock(warps_);
  if (barriersInUse_ != 0) barriers_ = {};
  barriersInUse_ = 0;
  aliveThreads_ = static_cast<int>(launch_.shape.block.volume());
  blockStart_ = loopsSeenSince_ = port_.instructions;
  recentLoop_ = earlierLoop_ = {};
  started_ = false;
  lastErrors_.clear();
  if (observer_) observer_->blockBegan(block);
}

Worker::Ending Worker::resumeBlock() {
  Ending ending = Ending::Faulted;
  try {
    ending = runWarps();
  } catch (const Halt&) {
    ending = Ending::Faulted;
  }
  if (ending == Ending::Waiting) return ending;
  if (ending != Ending::Completed) frames_.releaseAll();
  if (ending == Ending::Completed && checks_) checks_->barriers.endBlock();
  aliveThreads_ = 0;
  if (observer_) observer_->blockEnded(launch_.blockAt(position()), ending == Ending::Completed);
  return ending;
}

Worker::Ending Worker::runWarps() {
  const Function& kernel = launch_.program.functions[launch_.kernel.function];
  bool first = !std::exchange(started_, true);
  if (first) {
    if (const std::optional<Ending> ending = beginInLockstep()) return *ending;
    first = !inLockstepFrames_;
  }
  for (; aliveThreads_ > 0; first = false) {
    bool anyRan = false;
    for (Warp& warp : warps_) {
      // A warp gets its frame only now. If it ends in one turn, the next finds that frame still in the cache.
      if (first) {
        warp.careful = interests_.steps;
        const Instruction* start = code_ + kernel.begin;
        warp.park({&enterFrame(warp, kernel, nullptr, warp.alive()), start, warp.alive(), start->rank});
      }
      anyRan |= runTurn(warp);
      if (aliveThreads_ > 0 && observer_ && observer_->satisfied()) return Ending::Satisfied;
      if (aliveThreads_ > 0 && !mayGoOn()) return Ending::Interrupted;
    }
    if (!anyRan) breakDeadlock();
    if (std::exchange(justMet_, false) && inLockstepFrames_ && barriersInUse_ == 0 && prefersLockstep() &&
        lockstep_->takeBack()) {
      if (const std::optional<Ending> ending = runInLockstep()) return *ending;
    }
    if (launch_.options.cooperative && aliveThreads_ > 0 && std::exchange(port_.idlePolls, 0) > 0)
      return Ending::Waiting;
  }
  return Ending::Completed;
}

bool Worker::mayGoOn() {
  if (port_.instructions < nextPoll_) return true;
  nextPoll_ = port_.instructions + kTurnInstructions;
  if (!poll_(*this)) return false;
  if (port_.instructions - loopsSeenSince_ > kLoopMemoryInstructions) {
    earlierLoop_ = std::exchange(recentLoop_, {});
    loopsSeenSince_ = port_.instructions;
  }
  if (overlaps_ && instructionsInBlock() > kOverlapInstructions) stopWatchingOverlaps();
  return true;
}

bool Worker::runTurn(Warp& warp) {
  const std::int64_t start = port_.instructions;
  turnEnd_ = start + kTurnInstructions;
  for (int rankLimit = 0; port_.instructions < turnEnd_;) {
    const std::optional<Path> path = warp.takeNext(rankLimit);
    if (!path) return warp.resumeYielded() || port_.instructions > start;
    follow(warp, *path, rankLimit);
  }
  warp.noteLongTurn();
  return true;
}

inline const Instruction* Worker::runStraight(Warp& warp, const Instruction* at, LaneMask lanes) {
  for (;; ++at) {
    for (; at->plain && !warp.careful; ++at) at->handler(warp, *at, lanes);
    if (at->control != Control::None) return at;
    const LaneMask enabled = enabledLanes(warp, *at, lanes);
    if (warp.careful) inspect(warp, *at, lanes, enabled);
    if (enabled != 0) at->handler(warp, *at, enabled);
  }
}

void Worker::inspect(Warp& warp, const Instruction& instruction, LaneMask lanes, LaneMask enabled) {
  warp.point(instruction, lanes);
  const bool visible = interests_.steps && instruction.homeLine != 0 && !instruction.hidden &&
                       warp.frame().function->file == warp.frameAt(0).function->file;
  if (visible && (instruction.homeLine != warp.lastStepLine || lanes != warp.lastStepLanes)) {
    warp.lastStepLine = instruction.homeLine;
    warp.lastStepLanes = lanes;
    observer_->stepped(warp);
  }
  if (checks_) checks_->values.step(warp, lanes, enabled);
}

inline void Worker::noteLoop(Warp& warp, const Instruction& branch, LaneMask lanes) {
  warp.lastStepLine = 0;
  if (checks_) checks_->barriers.looped(warp, branch, lanes);
  const Frame& frame = warp.frame();
  const Loop loop{frame.siteOf(branch).line, warp.warp() * kWarpSize + firstLane(lanes), frame.depth, branch.edge.rank};
  if (loop.encloses(recentLoop_)) recentLoop_ = loop;
}

void Worker::follow(Warp& warp, Path path, int rankLimit) {
  warp.enter(*path.frame);
  const LaneMask lanes = path.lanes;
  for (const Instruction* first = path.at;;) {
    const Instruction* at = runStraight(warp, first, lanes);
    port_.instructions += at - first + 1;
    const LaneMask enabled = enabledLanes(warp, *at, lanes);
    if (tally_) tally_->ran(warp, first, at, lanes);
    if (interests_.runs) observer_->ran(warp, static_cast<int>(first - code_), static_cast<int>(at - code_));
    if (warp.careful) inspect(warp, *at, lanes, enabled);
    if (at->control != Control::Branch) {
      if (enabled != lanes) advance(warp, {path.frame, at, lanes & ~enabled});
      if (enabled != 0) transfer(warp, {path.frame, at, enabled, at->rank});
      return;
    }

    if (tally_ && at->guarded) tally_->branched(warp, *at, lanes, enabled);
    const bool loops = enabled != 0 && at->edge.loops;
    if (loops) noteLoop(warp, *at, enabled);
    const bool yields = loops && warp.impatient();
    first = enabled != 0 ? code_ + at->edge.target : at + 1;
    const int rank = enabled != 0 ? at->edge.rank : first->rank;
    const bool splits = enabled != 0 && enabled != lanes;
    if (!splits && !yields && rank < rankLimit && port_.instructions < turnEnd_) continue;

    if (splits) advance(warp, {path.frame, at, lanes & ~enabled});
    if (yields) warp.calmDown();
    return warp.park(
        {path.frame, first, splits ? enabled : lanes, rank, yields ? Path::State::Yielded : Path::State::Ready});
  }
}

void Worker::advance(Warp& warp, const Path& path) {
  warp.park({path.frame, path.at + 1, path.lanes, path.at[1].rank});
}

void Worker::transfer(Warp& warp, const Path& path) {
  warp.point(*path.at, path.lanes);
  switch (path.at->control) {
    case Control::Call: return call(warp, path);
    case Control::Return: return path.frame->caller ? leave(warp, path) : exit(warp, path);
    case Control::Exit: return exit(warp, path);
    case Control::Barrier: return arrive(warp, path);
    case Control::Collective: return meet(warp, path);
    case Control::Trap:
      halt(warp, Fault::Trap, say("The kernel was ended by a trap in %1.", describeFirstLane(warp)),
           launch_.kernel.meetsGrid && !launch_.options.cooperative
               ? say("If this line waits for the whole grid, launch the kernel with cudaLaunchCooperativeKernel.")
               : say("Find out why this line is reached. The compiler also puts a trap where a function runs off its "
                     "end."));
    default:
      halt(warp, Fault::IllegalInstruction,
           say("The simulator does not have the instruction %1.", launch_.program.unsupported[path.at->index]),
           say("Run this kernel on a GPU."));
  }
}

Text Worker::describeFirstLane(const Warp& warp) const {
  return launch_.describe(report_.thread(warp.warp(), firstLane(warp.active())));
}

void Worker::halt(const Warp& warp, Fault fault, Text message, Text remedy) {
  const FindingKind kind = fault == Fault::IllegalInstruction ? FindingKind::Unsupported
                           : fault == Fault::Deadlock         ? FindingKind::Barrier
                                                              : FindingKind::DeviceFault;
  report_.noteFault(fault);
  report_.add({kind, warp.sourceLine()}, 1, [&] {
    return Finding{.message = std::move(message),
                   .remedy = std::move(remedy),
                   .threads = {report_.thread(warp.warp(), firstLane(warp.active()))}};
  });
  throw Halt{};
}

}  // namespace warpglass::sim
