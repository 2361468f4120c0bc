// Where a kernel goes with arguments that were guessed, as the simulator observes it.
#include <algorithm>

#include "operations/planner.h"
#include "plan/inputs.h"
#include "simulated/simulated_plan.h"
#include "user_kernel/user_kernel.h"

namespace warpglass::user_kernel {
namespace {

constexpr std::int64_t kTrialInstructions = 2'000'000, kTrialBlocks = 64;
constexpr std::int64_t kFarthestReachBytes = 64 << 20;  ///< Beyond it an index is wild, and no size would help.

class TrialObserver final : public sim::Observer {
 public:
  explicit TrialObserver(Trial& trial) : trial_(trial) {}

  void accessed(const sim::WarpView&, const sim::Access& access) override {
    trial_.overrunsShared |= access.space == sim::Space::Shared && access.faulty != 0;
    if (access.space != sim::Space::Global || access.buffer == sim::kNoBuffer) return;
    std::int64_t& reach = trial_.reachBytes[access.allocation->name];
    for (int lane = 0; lane < kWarpSize; ++lane) {
      if ((access.lanes >> lane & 1) == 0 || access.offsets[lane] >= kFarthestReachBytes) continue;
      reach = std::max(reach, access.offsets[lane] + access.bytes);
    }
  }

 private:
  Trial& trial_;
};

}  // namespace

Trial runTrial(Plan plan, const Context& context) {
  const Context quiet{context.stop};
  plan.experiment.kernel().expected.clear();
  Trial trial;
  try {
    planUserKernel(plan, quiet);
    if (std::ranges::any_of(plan.launchNotes, &LaunchNote::breaksLimit)) return {};
    const std::vector<HostBuffer> images = makeImages(plan, quiet);
    const sim::Outcome outcome =
        SimulatedPlan(plan, images, SimulatedPlan::codeOf(plan))
            .run(plan.mainStep,
                 {.blocks = blocksInOrder(plan.mainKernel()->shape.grid, kTrialBlocks),
                  .instructionBudget = kTrialInstructions,
                  .workers = 1,
                  .watches = {{{.accesses = true}, [&] { return std::make_unique<TrialObserver>(trial); }}}},
                 quiet, Phase::Inspect);
    trial.strays = outcome.fault == sim::Fault::IllegalAddress;
  } catch (const Refusal&) {
    return {};  // The run itself will say what is wrong.
  }
  return trial;
}

}  // namespace warpglass::user_kernel
