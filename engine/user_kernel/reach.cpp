// How far a kernel reaches into its buffers, as the simulator observes it.
#include <algorithm>

#include "operations/planner.h"
#include "plan/inputs.h"
#include "simulated/simulated_plan.h"
#include "user_kernel/user_kernel.h"

namespace warpglass::user_kernel {
namespace {

constexpr std::int64_t kReachInstructions = 2'000'000, kReachBlocks = 64;
constexpr std::int64_t kFarthestReachBytes = 64 << 20;  ///< Beyond it an index is wild, and no size would help.

class ReachObserver final : public sim::Observer {
 public:
  explicit ReachObserver(std::map<std::string, std::int64_t>& reachBytes) : reachBytes_(reachBytes) {}

  void accessed(const sim::WarpView&, const sim::Access& access) override {
    if (access.space != sim::Space::Global || access.buffer == sim::kNoBuffer) return;
    std::int64_t& reach = reachBytes_[access.allocation->name];
    for (int lane = 0; lane < kWarpSize; ++lane) {
      if ((access.lanes >> lane & 1) == 0 || access.offsets[lane] >= kFarthestReachBytes) continue;
      reach = std::max(reach, access.offsets[lane] + access.bytes);
    }
  }

 private:
  std::map<std::string, std::int64_t>& reachBytes_;
};

}  // namespace

std::map<std::string, std::int64_t> measureReach(Plan plan, const Context& context) {
  const Context quiet{context.stop};
  plan.experiment.kernel().expected.clear();
  std::map<std::string, std::int64_t> byName;
  try {
    planUserKernel(plan, quiet);
    if (std::ranges::any_of(plan.launchNotes, &LaunchNote::breaksLimit)) return {};
    const std::vector<HostBuffer> images = makeImages(plan, quiet);
    SimulatedPlan(plan, images, SimulatedPlan::codeOf(plan))
        .run(plan.mainStep,
             {.blocks = blocksInOrder(plan.mainKernel()->shape.grid, kReachBlocks),
              .instructionBudget = kReachInstructions,
              .workers = 1,
              .watches = {{{.accesses = true}, [&] { return std::make_unique<ReachObserver>(byName); }}}},
             quiet, Phase::Inspect);
  } catch (const Refusal&) {
    return {};  // The run itself will say what is wrong.
  }
  return byName;
}

}  // namespace warpglass::user_kernel
