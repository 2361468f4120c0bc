// Runs a block's warps together: each instruction for all of them, before the next. That is many times faster than
// taking turns, and gives the same wherever there is no race. Before an instruction that could tell the difference,
// such as an atomic whose result is used, the block is handed over to the Worker, which goes on by turns.
#pragma once

#include <deque>
#include <functional>
#include <utility>

#include "simulator/lockstep/registers.h"
#include "simulator/port.h"

namespace warpglass::sim {

class Lockstep {
 public:
  /// Takes a path through its call or collective. False unless all its lanes got to the next instruction; the warp then
  /// has their paths.
  using Aside = std::function<bool(Warp&, const Path&)>;
  /// Once it is handed over, the warps have their paths and frames.
  enum class Stop { Ended, Paused, HandedOver };

  Lockstep(const Launch& launch, std::span<Warp> warps, Tally* tally, Checks* checks, Aside aside);

  void beginBlock();
  Stop handOverAtOnce() { return handOver(next_, next_->runBegin); }
  /// Takes back a block that it handed over, if all its threads have just passed one barrier of the kernel's own code.
  bool takeBack();
  /// Pauses once Port::instructions has passed `limit`.
  Stop run(std::int64_t limit);

  struct Round {
    const Instruction* branch = nullptr;
    int thread = 0;
  };
  /// Of the outermost loop that has gone round since this was last asked.
  Round takeRound() { return std::exchange(round_, {}); }

 private:
  /// Lanes at the start of one run. As in a warp, those of the lowest rank go first.
  struct Party {
    Group* group = nullptr;
    const Step* at = nullptr;
    int rank = 0;
  };

  Stop runSteps(std::int64_t limit);
  static Stop runStepsOf(Lockstep& lockstep, std::int64_t limit) { return lockstep.runSteps(limit); }
  bool perform(const Step& step, const Group& group);  ///< False if a warp has become careful.
  void describe(Group& group) const;
  WarpMask select(const Step& step, Group& enabled) const;
  void count(const Instruction* first, const Instruction* end);
  const Step* branch(const Step& step);
  void noteRound(const Instruction& branch, const Group& group);
  void meet(const Step& step);
  bool goAside(const Step& step);
  const Step* exit();
  const Step* goTo(const Step* step, int rank);
  /// Takes the group, and leaves another in its place.
  void park(Group*& group, const Step* step, int rank);
  const Step* takeNext();
  void forgetParked();
  bool anyCareful() const;
  /// The running lanes are at `at`, and have taken the steps before `next`.
  Stop handOver(const Step* next, const Instruction* at);

  const Script& script_;
  const Function& kernel_;
  std::span<Warp> warps_;
  Port& port_;
  Tally* tally_;
  Checks* checks_;
  Aside aside_;
  BlockRegisters registers_;
  Group existing_, alive_;
  /// Groups change hands as pointers, since copying one that was just written takes longer than most steps.
  std::deque<Group> groups_;
  std::vector<Group*> unused_;
  Group *running_ = &groups_.emplace_back(), *enabled_ = &groups_.emplace_back();
  const Step* next_ = nullptr;
  std::vector<Party> parked_;
  int rankLimit_ = 0;
  std::int64_t partedSince_ = 0;
  Round round_;
};

}  // namespace warpglass::sim
