// Runs blocks, one at a time, on one thread of the host.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "simulator/checks/checks.h"
#include "simulator/dispatcher.h"
#include "simulator/lockstep/lockstep.h"
#include "simulator/lockstep/overlaps.h"
#include "simulator/port.h"
#include "simulator/report.h"
#include "simulator/tally.h"
#include "simulator/warp.h"

namespace warpglass::sim {

/// Where a block was last seen going round.
struct Loop {
  SourceLine line;
  int thread = 0;
  int depth = 0, rank = -1;

  bool encloses(const Loop& other) const {
    return other.rank < 0 || std::pair(-depth, rank) > std::pair(-other.depth, other.rank);
  }
};

class Worker {
 public:
  /// Only a block of a cooperative launch is ever Waiting, for the others. It can then be resumed.
  enum class Ending { Completed, Waiting, Interrupted, Satisfied, Faulted };
  /// Asked every few thousand instructions whether to go on.
  using Poll = std::function<bool(Worker&)>;

  /// `races` is null unless the options ask for checks.
  Worker(const Launch& launch, RaceMemory* races, std::unique_ptr<Observer> observer, Poll poll);

  void beginBlock(std::int64_t position);
  Ending resumeBlock();

  std::int64_t instructions() const { return port_.instructions; }
  bool inBlock() const { return aliveThreads_ > 0; }
  std::int64_t position() const { return report_.position(); }
  std::int64_t instructionsInBlock() const { return port_.instructions - blockStart_; }
  /// The outermost loop that went round lately: an endless one is outside those that end.
  Loop loop() const { return earlierLoop_.encloses(recentLoop_) ? earlierLoop_ : recentLoop_; }
  std::vector<ChildLaunch>& children() { return children_; }
  Report& report() { return report_; }
  Checks* checks() { return checks_.get(); }
  Tally* tally() { return tally_.get(); }
  const Port& port() const { return port_; }
  /// True now and then for as long as the block keeps looking at a global flag that does not change.
  bool seemsToWait() { return port_.idlePolls > kIdlePolls && std::exchange(port_.idlePolls, 0) > 0; }
  /// By the blocks' positions, and only a little beyond the limit.
  const std::vector<std::pair<std::int64_t, std::string>>& printed() const { return printed_; }

 private:
  /// Thrown once the finding that ends the launch is in the report.
  struct Halt {};

  struct Barrier {
    int arrived = 0, expected = 0;  ///< Threads; 0 expected means all.
    int inWholeWarps = 0, votes = 0;
  };
  static constexpr int kIdlePolls = 1000;
  static constexpr std::int64_t kTurnInstructions = 2048;

  // worker.cpp: the flow of control.
  Ending runWarps();
  bool mayGoOn();  ///< Polls, if that is due.
  bool runTurn(Warp& warp);
  void follow(Warp& warp, Path path, int rankLimit);
  const Instruction* runStraight(Warp& warp, const Instruction* at, LaneMask lanes);
  void inspect(Warp& warp, const Instruction& instruction, LaneMask lanes, LaneMask enabled);
  void noteLoop(Warp& warp, const Instruction& branch, LaneMask lanes);
  void transfer(Warp& warp, const Path& path);
  static void advance(Warp& warp, const Path& path);
  [[noreturn]] void halt(const Warp& warp, Fault fault, Text message, Text remedy);
  Text describeFirstLane(const Warp& warp) const;

  // pace.cpp: which blocks run in lockstep.
  bool mayUseLockstep() const;
  bool prefersLockstep();
  /// These give nothing if the block is to go on by turns.
  std::optional<Ending> beginInLockstep();
  std::optional<Ending> runInLockstep();
  bool takeAside(Warp& warp, const Path& path);
  void stopWatchingOverlaps();

  // calls.cpp
  Frame& enterFrame(Warp& warp, const Function& function, Frame* caller, LaneMask lanes);
  void call(Warp& warp, const Path& path);
  void callFunction(Warp& warp, const Path& path, const Function& function);
  void callBuiltin(Warp& warp, const Path& path, const Function& function);
  void callHeap(Warp& warp, const Path& path, Builtin builtin);
  void passSlots(const Warp& warp, Frame& to, std::span<const Slot> targets, const Frame& from,
                 std::span<const Slot> sources, LaneMask lanes);
  void leave(Warp& warp, const Path& path);
  void exit(Warp& warp, const Path& path);
  void leaveFrame(Frame& frame, LaneMask lanes);

  // device_launches.cpp
  void callDeviceRuntime(Warp& warp, const Path& path, Builtin builtin);
  std::uint64_t prepareChild(const Warp& warp, const CallSite& site, int lane);  ///< Where its parameters go, or 0.
  int launchChild(std::uint64_t buffer, std::uint64_t stream);
  int failChild(const Warp& warp, int lane, int status, const Text& cause);

  // meetings.cpp: barriers, and instructions that wait for other lanes.
  void arrive(Warp& warp, const Path& path);
  void releaseIfComplete(int number);
  void meet(Warp& warp, const Path& path);
  void checkOwnMasks(const Warp& warp, const Path& path);
  void runWaitingCollectives(Warp& warp);
  void runTogether(Warp& warp, const Instruction& example, LaneMask lanes);
  void finishCollective(Warp& warp, const Path& part, LaneMask all);
  void breakDeadlock();

  const Launch& launch_;
  const Instruction* code_;
  Poll poll_;
  Report report_;
  std::unique_ptr<Tally> tally_;
  std::unique_ptr<Checks> checks_;
  std::unique_ptr<Observer> observer_;
  Interests interests_;
  Port port_;
  FramePool frames_;
  std::vector<CacheLine> blockRows_, staging_;
  std::vector<Warp> warps_;
  std::unique_ptr<Lockstep> lockstep_;
  std::unique_ptr<Overlaps> overlaps_;
  bool isLong_ = false, triedByTurns_ = false, sawOverlap_ = false;
  bool inLockstepFrames_ = false, justMet_ = false;
  std::array<Barrier, kBarriers> barriers_{};
  unsigned barriersInUse_ = 0;
  int aliveThreads_ = 0;
  bool started_ = false;
  std::int64_t blockStart_ = 0, turnEnd_ = 0, nextPoll_ = 0, loopsSeenSince_ = 0;
  Loop recentLoop_, earlierLoop_;
  std::vector<std::pair<std::int64_t, std::string>> printed_;
  std::size_t printedBytes_ = 0;
  std::vector<ChildLaunch> children_;
  std::map<std::uint64_t, ChildLaunch> preparedChildren_;  ///< By the address of their parameters.
  std::map<int, int> lastErrors_;                          ///< By thread.
};

}  // namespace warpglass::sim
