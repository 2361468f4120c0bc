#include "observe/inspection.h"

#include <algorithm>

#include "capture/replay.h"

namespace warpglass {
namespace {

// No block is so short that a budget could cover more of them.
constexpr std::int64_t kMostBlocksInBudget = 1 << 18;
// However little is left of a budget, only a block that takes more than this is suspected of hanging.
constexpr std::int64_t kLongBlockInstructions = 20'000'000;
// The compiler may remove a loop that never ends, and that the debug build still has.
constexpr std::int64_t kMostInstructionsOfDebugBlock = 4'000'000'000;

class Inspector {
 public:
  Inspector(const CapturedLaunch& launch, const Effort& effort, const Context& context)
      : launch_(launch), effort_(effort), context_(context) {}

  Inspection run() {
    try {
      count();
      examineDebugBuild();
    } catch (const Refusal& refusal) {
      inspection_.obstacle = refusal.message();
    }
    return std::move(inspection_);
  }

 private:
  sim::Outcome pass(Build build, sim::Options options) {
    if (options.instructionBudget) options.blocks = blocksInOrder(launch_.shape().grid, kMostBlocksInBudget);
    sim::Outcome outcome = Replay(launch_, build).run(options, context_);
    // Blocks that wait for each other need their own order.
    if (options.blocks.size() > 2 && outcome.stuck && outcome.blocksCommunicate) {
      options.blocks.clear();
      outcome = Replay(launch_, build).run(options, context_);
    }
    takeFindings(std::move(outcome.findings));
    return outcome;
  }

  /// The debug build has a branch for every ?: and if, of which the optimised one may make a select.
  bool isOptimisedAway(const Finding& branch) const {
    return inspection_.counters && std::ranges::none_of(inspection_.counters->lines, [&](const LineCounts& line) {
             return line.line == branch.line && line.file == branch.file && line.counts.divergentBranches > 0;
           });
  }

  void takeFindings(std::vector<Finding> findings) {
    // Whether the kernel ends, or can be simulated at all, matters only to the checked launch.
    std::erase_if(findings, [&](const Finding& finding) {
      if (finding.kind == FindingKind::Unsupported) inspection_.obstacle = finding.message;
      return finding.kind == FindingKind::Unsupported || finding.kind == FindingKind::Timeout ||
             (finding.kind == FindingKind::Divergence && isOptimisedAway(finding));
    });
    for (const Finding& finding : findings) {
      const bool hangs = finding.kind == FindingKind::Barrier && finding.severity == Severity::Error;
      if (hangs && !inspection_.mayHang) inspection_.mayHang = finding;
    }
    mergeFindings(inspection_.findings, findings);
  }

  void count() {
    sim::Options options{.instructionBudget = effort_.countingBudget, .adviseOnMemory = true};
    if (effort_.countingBudget) {
      options.blockBudget = std::max(*effort_.countingBudget, kLongBlockInstructions);
    } else {
      options.patience = effort_.patience;
    }
    sim::Outcome outcome = pass(Build::Optimised, std::move(options));
    inspection_.countingInstructions = outcome.instructions;
    if (outcome.blocksCompleted > 0) inspection_.counters = std::move(outcome.counters);
    if (outcome.stuck) inspection_.mayHang = outcome.stuck;
    if (outcome.ending == sim::Ending::TimedOut) throw Refusal(outcome.stuck->message);
  }

  void examineDebugBuild() {
    const sim::Outcome outcome = pass(
        Build::Debug,
        {.instructionBudget = effort_.debugBudget,
         .blockBudget = effort_.debugBudget.value_or(effort_.debugBlockBudget.value_or(kMostInstructionsOfDebugBlock)),
         .adviseOnBranches = true,
         .check = effort_.search,
         .historyBytes = effort_.historyBytes});
    inspection_.debugInstructions = outcome.instructions;
    if (!effort_.search) return;
    inspection_.blocksSearched = outcome.blocksCompleted;
    if (outcome.stuck && !effort_.debugBudget) inspection_.obstacle = outcome.stuck->message;
    inspection_.outranDebugBlockBudget = outcome.stuck && !effort_.debugBudget && effort_.debugBlockBudget;
    if (outcome.childrenLeftOut)
      inspection_.obstacle = say("Not all of the launches that the kernel makes were searched.");
    if (outcome.uncheckedBytes > 0) {
      inspection_.obstacle = say(
          "For lack of memory, races were not looked for in %1 of the %2 that the kernel touched.",
          byteSize(static_cast<double>(outcome.uncheckedBytes)), byteSize(static_cast<double>(outcome.touchedBytes)));
    }
  }

  const CapturedLaunch& launch_;
  const Effort& effort_;
  const Context& context_;
  Inspection inspection_;
};

Text remedyFor(OccupancyLimit limit) {
  switch (limit) {
    case OccupancyLimit::Registers: return say("Registers are the limit: use fewer in each thread, or smaller blocks.");
    case OccupancyLimit::SharedMemory: return say("Shared memory is the limit: use less of it in each block.");
    default: return say("Use larger blocks, of 128 to 256 threads.");
  }
}

}  // namespace

Inspection inspect(const CapturedLaunch& launch, const Effort& effort, const Context& context) {
  return Inspector(launch, effort, context).run();
}

std::vector<Finding> adviseOnLaunch(const LaunchInfo& launch, const DeviceLimits& limits) {
  std::vector<Finding> advice;
  const std::int64_t threads = launch.shape.block.volume(), lanes = roundUp(threads, kWarpSize);
  if (lanes != threads) {
    advice.push_back(
        {FindingKind::PartialWarp, Severity::Advice,
         say("The block's size, %1, leaves %2 of its last warp's 32 lanes empty.", threads, lanes - threads),
         say("Make the block a multiple of 32 threads.")});
  }
  // With too few blocks to fill the device, what a multiprocessor could hold does not matter.
  const auto& occupancy = launch.occupancy;
  if (occupancy && occupancy->fraction < 0.25 && occupancy->waves > 1) {
    advice.push_back(
        {FindingKind::LowOccupancy, Severity::Advice,
         say("A multiprocessor holds only %1 of its %2 warps, so there is little to hide waiting behind.",
             occupancy->blocksPerMultiprocessor * lanes / kWarpSize, limits.threadsPerMultiprocessor / kWarpSize),
         remedyFor(occupancy->limit)});
  }
  return advice;
}

void mergeFindings(std::vector<Finding>& into, const std::vector<Finding>& more) {
  const auto earlier = std::ssize(into);
  for (const Finding& finding : more) {
    const auto same = std::find_if(into.begin(), into.begin() + earlier, [&](const Finding& known) {
      // A GPU reports damage without a line; the simulator's account of it says more.
      return known.kind == finding.kind && known.severity == finding.severity &&
             (known.buffer == finding.buffer ||
              (finding.line != 0 && (known.buffer.empty() || finding.buffer.empty()))) &&
             (finding.line == 0 ||
              (known.file == finding.file && known.line == finding.line && known.otherLine == finding.otherLine));
    });
    if (same == into.begin() + earlier) {
      into.push_back(finding);
    } else {
      const std::int64_t count = std::max(same->count, finding.count);
      // Only a debug build knows the name of a local array.
      if (same->buffer.empty() && !finding.buffer.empty()) *same = finding;
      same->count = count;
    }
  }
}

}  // namespace warpglass
