// Counts what each instruction did, and gives the advice that follows from the counts.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "simulator/access_cost.h"
#include "simulator/report.h"
#include "simulator/warp.h"

namespace warpglass::sim {

class Tally {
 public:
  explicit Tally(Report& report);

  /// `lanes` have run from `first` to `last`, inclusive, without a branch.
  void ran(const Warp& warp, const Instruction* first, const Instruction* last, LaneMask lanes);
  /// The same in the kernel's own code, for several warps, and up to `end`.
  void ran(const Instruction* first, const Instruction* end, int warps, int lanes) {
    Step &begin = steps_[first - code_.data()], &after = steps_[end - code_.data()];
    begin.executions += warps;
    after.executions -= warps;
    begin.lanes += lanes;
    after.lanes -= lanes;
  }
  /// In the kernel's own code, for warps that it did not split.
  void branchedAlike(const Instruction& branch, int warps) { siteAt(&branch - code_.data()).counts.branches += warps; }
  void branched(const Warp& warp, const Instruction& branch, LaneMask lanes, LaneMask taken);
  void arrived(const Warp& warp) { ++siteOf(warp, warp.current()).counts.barriers; }
  void accessed(const Warp& warp, const Access& access);

  void merge(const Tally& other);
  void addTo(Counters& counters) const;
  void advise();  ///< To the report, as far as the options ask.

 private:
  /// The first execution that was costly.
  struct Example {
    std::int64_t position = 0;
    int firstThread = 0, secondThread = 0;
    Place first, second;
  };

  /// An instruction's lanes mostly keep their distances, and then its cost depends only on where the first one is.
  struct Pattern {
    std::array<std::uint32_t, kWarpSize> distances{};
    LaneMask lanes = 0;
    int bytes = 0;
    Space space = Space::Global;
    std::array<std::int8_t, kSectorBytes> costs{};  ///< By the first lane's offset in its sector; -1 if not yet known.
  };

  /// Of shared memory: the first request that was costly, or else the first.
  struct Sample {
    bool isCostly = false;
    std::int64_t position = 0;
    Access access;

    bool precedes(const Sample& other) const {
      return isCostly != other.isCostly ? isCostly : position < other.position;
    }
  };

  struct Site {
    Counts counts;
    std::int64_t fewestSectors = 0, scatteredBranches = 0;
    std::optional<Example> example;
    std::shared_ptr<const Sample> sample;
    Pattern pattern;
  };

  /// Differences between each instruction's figure and the one before, so that a run of them is two additions.
  struct Step {
    std::int64_t executions = 0, lanes = 0;
  };

  Site& siteAt(std::size_t index);
  Site& siteOf(const Warp& warp, const Instruction& instruction);
  void noteExample(Site& site, const Warp& warp, const Access& access);
  void adviseOnAccess(SourceLine line, const Site& site);
  Text bankRemedy(const Site& site) const;
  void adviseOnBranch(SourceLine line, const Site& site);

  Report& report_;
  const std::vector<Instruction>& code_;
  std::vector<Step> steps_;
  /// One for each instruction. That of a call also counts the functions from the toolkit that it leads to.
  std::vector<std::unique_ptr<Site>> sites_;
  std::vector<int> widestAccesses_;  ///< To each shared variable: the alignment that its rows must keep.
};

}  // namespace warpglass::sim
