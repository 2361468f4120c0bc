// Finds barriers of the block that not all of its threads come to alike.
#pragma once

#include <array>
#include <initializer_list>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "simulator/report.h"
#include "simulator/warp.h"

namespace warpglass::sim {

class BarrierWatch {
 public:
  explicit BarrierWatch(Report& report);

  void beginBlock(std::span<const Warp> warps);
  void endBlock() { closeLoops(); }
  void looped(const Warp& warp, const Instruction& branch, LaneMask lanes);
  void touched(const Warp& warp, LaneMask lanes);  ///< Shared or global memory.
  /// Every thread that has not exited waits at the barrier with this number.
  void blockMeets(std::span<Warp> warps, int number);

  void merge(const BarrierWatch& other);
  bool inLoop(int site) const;
  /// The line of a loop that holds all these sites, and that some threads of a block went round more often than others.
  std::optional<SourceLine> unevenLoopAround(std::initializer_list<int> sites) const;

 private:
  /// The calls that lead to an instruction, outermost first, and then that instruction. Deep ones are cut short.
  using Position = std::array<const Instruction*, 6>;

  struct Loop {
    const Instruction* branch = nullptr;
    const Function* function = nullptr;
    std::vector<std::uint32_t> rounds;  ///< Of each thread since the block last met; empty if there were none.
    bool uneven = false;
  };

  struct Touch {
    LaneMask lanes = 0;
    Position position{};
    SourceLine line;
  };

  struct WarpState {
    LaneMask present = 0;        ///< The lanes that were alive when the block last met.
    std::vector<Touch> touches;  ///< The last of each lane since then.
  };

  struct Waiter {
    const Path* path = nullptr;
    int thread = 0;
  };

  static void locate(Position& position, const Frame& frame, const Instruction& instruction);
  static Position positionOf(const Frame& frame, const Instruction& instruction);
  bool holds(const Loop& loop, const Instruction* instruction) const;
  bool leadsTo(const Position& from, const Position& to);
  bool checkSameCall(std::span<Warp> warps, int number, const Waiter& first);
  bool checkRounds(std::span<Warp> warps, const Waiter& first);
  bool checkAbsent(std::span<Warp> warps, const Waiter& first);
  void closeLoops();
  ThreadId threadAt(int number) const { return report_.launch().thread(report_.position(), number); }

  Report& report_;
  const std::vector<Instruction>& code_;
  std::vector<WarpState> warps_;
  std::map<int, Loop> loops_;  ///< By their first instructions.
  std::vector<Loop*> turning_;
  std::map<std::pair<const Instruction*, const Instruction*>, bool> paths_;
  bool disordered_ = false;  ///< The running block has made a mistake, from which others would only follow.
};

}  // namespace warpglass::sim
