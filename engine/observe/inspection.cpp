#include "observe/inspection.h"

#include <algorithm>

#include "simulated/replay.h"

namespace warpglass {
namespace {

// Warp instructions for each pass of `--inspect auto`. Together they take about a second, on one core.
constexpr std::int64_t kCountingBudget = 20'000'000, kCheckingBudget = 20'000'000, kBranchBudget = 500'000;
// No block is so short that a budget could cover more of them.
constexpr std::int64_t kMostBlocksInBudget = 1 << 18;

void addCounters(Counters& sum, const Counters& more, bool withLines) {
  sum.blocksInspected += more.blocksInspected;
  sum.total += more.total;
  if (!withLines) return;
  for (const LineCounts& line : more.lines) {
    auto place = std::ranges::lower_bound(sum.lines, line.line, {}, &LineCounts::line);
    if (place == sum.lines.end() || place->line != line.line) place = sum.lines.insert(place, {line.line});
    place->executions += line.executions;
    place->counts += line.counts;
  }
}

class Inspector {
 public:
  Inspector(const Workload& workload, const Context& context)
      : workload_(workload), plan_(workload.plan), context_(context) {
    for (std::size_t step = 0; step < plan_.steps.size(); ++step) {
      if (const auto* kernel = std::get_if<KernelStep>(&plan_.steps[step].action)) {
        launches_.push_back({step, kernel});
        blocks_ += kernel->shape.grid.volume();
      }
    }
  }

  Inspection run() {
    if (plan_.experiment.inspect == Inspect::Off || launches_.empty()) return {};
    if (std::ranges::any_of(launches_, [](const Launch& launch) { return launch.kernel->needsHopper; })) {
      return {.notes = {say("This kernel uses Hopper instructions that the simulator lacks, so it has no counters.")}};
    }
    count();
    examineDebugBuild();
    return std::move(inspection_);
  }

 private:
  struct Launch {
    std::size_t step;
    const KernelStep* kernel;
  };

  enum class Order { EdgesFirst, Ascending };

  std::optional<std::int64_t> unlessAll(std::int64_t budget) const {
    return plan_.experiment.inspect == Inspect::All ? std::nullopt : std::optional(budget);
  }

  /// Runs the launches in order while the budget lasts, since each needs the whole output of those before it.
  template <class Visit>
  void pass(Build build, sim::Options options, const Visit& visit) {
    if (plan_.experiment.is<UserKernel>() && !options.instructionBudget) {
      options.timeout = std::chrono::duration<double>(plan_.experiment.timeoutSeconds);
    }
    if (!passInOrder(build, options, Order::EdgesFirst, visit)) passInOrder(build, options, Order::Ascending, visit);
  }

  /// False, before anything is noted, if the first launch's blocks wait for each other and so need their own order.
  template <class Visit>
  bool passInOrder(Build build, sim::Options options, Order order, const Visit& visit) {
    std::vector<HostBuffer> tensors = privateCopies(workload_.images);
    for (int index = 0; index < std::ssize(launches_); ++index) {
      const Launch& launch = launches_[index];
      const Dim3& grid = launch.kernel->shape.grid;
      if (options.instructionBudget && order == Order::EdgesFirst)
        options.blocks = blocksInOrder(grid, kMostBlocksInBudget);
      const sim::Outcome outcome =
          SimulatedKernel(plan_, launch.step, build, context_).launch(tensors, options, context_);
      if (index == 0 && options.blocks.size() > 2 && outcome.stuck && outcome.blocksCommunicate) return false;
      takeFindings(outcome.findings, index);
      visit(launch, outcome);
      if (outcome.blocksCompleted < grid.volume()) break;
      if (!options.instructionBudget) continue;
      *options.instructionBudget -= outcome.instructions;
      if (*options.instructionBudget <= 0) break;
    }
    return true;
  }

  void takeFindings(std::vector<Finding> findings, int launch) {
    // Whether the kernel ends, or can be simulated at all, matters only to the checked launch.
    std::erase_if(findings, [&](const Finding& finding) {
      if (finding.kind == FindingKind::Unsupported && !unsupported_) unsupported_ = finding;
      return finding.kind == FindingKind::Unsupported || finding.kind == FindingKind::Timeout;
    });
    for (Finding& finding : findings) {
      finding.launch = launch;
      if (finding.kind == FindingKind::Barrier && !inspection_.mayHang) inspection_.mayHang = finding;
    }
    mergeFindings(inspection_.findings, findings);
  }

  void count() {
    Counters counters{.blocksLaunched = blocks_};
    const KernelStep* shown = plan_.mainKernel();
    pass(Build::Optimised, {.instructionBudget = unlessAll(kCountingBudget), .adviseOnMemory = true},
         [&](const Launch& launch, const sim::Outcome& outcome) {
           addCounters(counters, outcome.counters, shown && launch.kernel->source.text == shown->source.text);
           if (outcome.stuck) inspection_.mayHang = outcome.stuck;
         });
    if (counters.blocksInspected > 0) inspection_.counters = std::move(counters);
  }

  void examineDebugBuild() {
    std::int64_t checked = 0;
    bool partly = false;
    pass(Build::Debug,
         {.instructionBudget = plan_.suspect ? unlessAll(kCheckingBudget) : kBranchBudget,
          .adviseOnBranches = true,
          .check = plan_.suspect},
         [&](const Launch&, const sim::Outcome& outcome) {
           checked += outcome.blocksCompleted;
           partly |= outcome.racesPartlyChecked;
         });
    if (partly) {
      inspection_.notes.push_back(
          say("Races in global memory were looked for in only the first %1 that the kernel touched.",
              byteSize(sim::kMaxRaceCheckedBytes)));
    }

    if (unsupported_) {
      inspection_.notes.push_back(say("The inspection stopped early. %1", unsupported_->message));
    } else if (plan_.suspect && checked < blocks_ && !hasError(inspection_.findings)) {
      inspection_.notes.push_back(say("Races and uninitialised values were looked for in %1 of %2 blocks.",
                                      grouped(checked), grouped(blocks_)));
    }
  }

  const Workload& workload_;
  const Plan& plan_;
  const Context& context_;
  std::vector<Launch> launches_;
  std::int64_t blocks_ = 0;
  std::optional<Finding> unsupported_;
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

Inspection inspect(const Workload& workload, const Context& context) { return Inspector(workload, context).run(); }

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
             (finding.line == 0 || (known.line == finding.line && known.otherLine == finding.otherLine));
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
