// Finds two accesses to one location that nothing orders, whichever of them happened to run first.
#pragma once

#include <array>
#include <mutex>
#include <unordered_map>
#include <vector>

#include "simulator/checks/conflicts.h"
#include "simulator/checks/happens_before.h"
#include "simulator/checks/history.h"
#include "simulator/warp.h"

namespace warpglass::sim {

/// What the race finders of a launch's workers share.
struct RaceMemory {
  explicit RaceMemory(std::int64_t limitBytes);

  /// Of the global memory that the launch touched, how much was not searched in full.
  std::int64_t uncheckedBytes() const {
    return releases.overflowed() ? history.touchedBytes() : history.uncheckedBytes();
  }

  GlobalHistory history;
  Releases releases;
  std::array<std::mutex, 64> flagLocks;
};

class RaceFinder {
 public:
  RaceFinder(const Report& report, RaceMemory& memory);

  void beginBlock();
  /// Held around an atomic or volatile access, so that no other worker sees its effect before it is recorded.
  std::unique_lock<std::mutex> holdFlag(std::uint64_t address);
  void accessed(const Warp& warp, const Access& access);
  void blockMet();
  HappensBefore& order() { return order_; }
  Conflicts& conflicts() { return conflicts_; }

  // An asynchronous copy races with every access to its target until one of these has completed it.
  void committedCopies(int thread) { ++copiers_[thread].group; }
  void awaitedCopies(int thread, std::uint32_t groupsLeft);
  /// `phase` stands for an mbarrier and the parity of its phase.
  void tiedCopies(int thread, std::uint64_t phase);
  void awaitedPhase(std::uint64_t phase);

 private:
  /// One lane's part of an access.
  struct Touch {
    Stamp stamp;
    const Access& access;
    const Instruction& instruction;
    int lane = 0;

    Touch by(int other) const { return {stamp.plus(other - lane), access, instruction, other}; }
    Place place() const { return placeOf(instruction, access, lane); }
  };

  struct NotedRead {
    Stamp stamp;  ///< As if by lane 0.
    LaneMask lanes = 0;
    std::uint8_t bytes = 0;
    AccessPattern pattern = AccessPattern::Scattered;
    /// The offsets at which the halves of the warp begin. If it is scattered, `low` is into Variable::notedOffsets.
    std::uint32_t low = 0, high = 0;
  };

  /// Most variables are only read, or only written, between two barriers. So reads are just noted until a write comes.
  struct Variable {
    History history;
    bool written = false;
    std::int64_t pendingCopies = 0;
    std::vector<NotedRead> notedReads;
    std::vector<std::array<std::uint32_t, kWarpSize>> notedOffsets;
  };

  struct Copy {
    int buffer = 0, offset = 0, bytes = 0;
    std::uint32_t time = 0, group = 0;
    std::uint64_t phase = 0;  ///< 0 until it is tied to one.
  };

  struct Copier {
    std::vector<Copy> pending;
    std::uint32_t group = 0;
  };

  void synchronise(const Warp& warp, const Access& access, Stamp stamp);
  // These take the touch of lane 0.
  void accessedShared(const Touch& touch);
  void accessedGlobal(const Touch& touch);
  void accessedRun(GlobalHistory::Page& page, const GlobalHistory::Run& run, int firstLane, const Touch& touch);
  /// `origin` is the offset at which the history begins.
  void recordLanes(History& history, std::int64_t origin, LaneMask lanes, const Touch& touch);
  void recordPlainStores(History& history, std::int64_t origin, LaneMask lanes, const Touch& touch);

  bool mayBeNoted(const GlobalHistory::Page& page, const GlobalHistory::Run& run) const;
  void replayReads(Variable& variable);
  void record(History& history, std::int64_t offset, const Touch& touch);
  void recordStore(History& history, std::int64_t first, std::int64_t end, const Touch& touch);
  void compare(History& history, History::Column column, std::int64_t cell, const Touch& touch);
  void noteConflict(History& history, std::int64_t cell, const Stamp& earlier, const Touch& touch);
  void complete(const Copy& copy, int thread, std::uint32_t time);

  const Report& report_;
  RaceMemory& memory_;
  HappensBefore order_;
  Conflicts conflicts_;
  std::vector<Variable> variables_;
  std::vector<std::pair<int, GlobalHistory::Table*>> tables_;  ///< Of recent buffers, by their numbers.
  std::vector<Copier> copiers_;
  std::unordered_map<std::uint64_t, std::vector<int>> tiedThreads_;  ///< By phase.
  bool anyCopies_ = false;
  std::int64_t cellsVisited_ = 0;  ///< Each costs about as much as an instruction.
  bool waitedOnFlag_ = false;      ///< The running block seems to use a lock or a flag.
};

}  // namespace warpglass::sim
