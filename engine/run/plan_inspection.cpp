#include "run/plan_inspection.h"

#include <algorithm>

#include "observe/inspection.h"
#include "simulated/simulated_plan.h"

namespace warpglass {
namespace {

// Warp instructions for each pass that keeps to a budget. Together they take about a second, on one core.
constexpr std::int64_t kCountingBudget = 20'000'000, kSearchBudget = 20'000'000, kBranchBudget = 500'000;

void addCounters(Counters& sum, const Counters& more, bool withLines) {
  sum.blocksInspected += more.blocksInspected;
  sum.total += more.total;
  if (!withLines) return;
  for (const LineCounts& line : more.lines) {
    const auto key = [](const LineCounts& each) { return std::tie(each.file, each.line); };
    auto place = std::ranges::lower_bound(sum.lines, key(line), {}, key);
    if (place == sum.lines.end() || key(*place) != key(line)) {
      place = sum.lines.insert(place, {.line = line.line, .file = line.file});
    }
    place->executions += line.executions;
    place->counts += line.counts;
  }
}

Effort effortFor(const Plan& plan, Launches launches) {
  const Experiment& experiment = plan.experiment;
  Effort effort{kCountingBudget, plan.suspect ? kSearchBudget : kBranchBudget, plan.suspect};
  if (launches == Launches::Unfinished) return effort;
  const bool all = experiment.inspect == Inspect::All;
  if (all) effort.countingBudget.reset();
  if (plan.suspect && (all || (launches == Launches::Ended && experiment.is<UserKernel>()))) effort.debugBudget.reset();
  if (launches == Launches::NotYetRun && experiment.is<UserKernel>())
    effort.patience.emplace(experiment.timeoutSeconds);
  return effort;
}

class PlanInspector {
 public:
  PlanInspector(const Workload& workload, Launches launches, const Context& context)
      : workload_(workload),
        plan_(workload.plan),
        context_(context),
        launches_(launches),
        effort_(effortFor(plan_, launches)) {
    for (const Step& step : plan_.steps) {
      const auto* kernel = std::get_if<KernelStep>(&step.action);
      if (!kernel) continue;
      blocks_ += kernel->shape.grid.volume();
      needsHopper_ |= kernel->needsHopper;
      ++kernels_;
    }
  }

  PlanInspection run() {
    if (kernels_ == 0) return {};
    if (plan_.experiment.inspect == Inspect::Off) {
      if (!plan_.suspect) return {};
      return {.search = Search{Search::Extent::Off, 0, blocks_, say("Races and unset values were not looked for.")}};
    }
    if (needsHopper_) {
      obstacle_ = say("This kernel uses Hopper instructions that the simulator lacks, so it has no counters.");
    } else {
      inspectLaunches();
    }
    result_.launchCounters.resize(kernels_);
    if (plan_.suspect) {
      result_.search = describeSearch();
    } else if (!obstacle_.empty()) {
      result_.notes.push_back(needsHopper_ ? obstacle_ : say("The inspection stopped early. %1", obstacle_));
    }
    return std::move(result_);
  }

 private:
  /// In order, while the budget lasts, since each launch needs the whole output of those before it.
  void inspectLaunches() {
    const auto unset = plan_.suspect ? SimulatedPlan::Unset::Followed : SimulatedPlan::Unset::Ignored;
    SimulatedPlan pass(plan_, workload_.images, SimulatedPlan::codeOf(plan_), unset);
    for (std::size_t step = 0; step < plan_.steps.size(); ++step) {
      const auto* kernel = std::get_if<KernelStep>(&plan_.steps[step].action);
      if (kernel && !inspectLaunch(pass, step, *kernel)) return;
      pass.run(step, {}, context_, Phase::Inspect);
    }
  }

  /// True if there is a launch after it that can be inspected.
  bool inspectLaunch(SimulatedPlan& pass, std::size_t step, const KernelStep& kernel) {
    Inspection inspection;
    try {
      inspection = inspect(pass.capture(step, context_), effort_, context_);
    } catch (const Refusal& refusal) {
      inspection.obstacle = refusal.message();
    }
    const std::int64_t blocks = kernel.shape.grid.volume();
    const bool countedAll = inspection.counters && inspection.counters->blocksInspected == blocks;
    const bool searchGoesOn = !effort_.debugBudget && inspection.blocksSearched == blocks;
    const bool budgetLasts = spend(effort_.countingBudget, inspection.countingInstructions);
    spend(effort_.debugBudget, inspection.debugInstructions);
    take(std::move(inspection), kernel);
    return result_.launchCounters.size() < kernels_ && (searchGoesOn || (countedAll && budgetLasts));
  }

  /// False once it is spent.
  static bool spend(std::optional<std::int64_t>& budget, std::int64_t instructions) {
    if (budget) budget = std::max<std::int64_t>(*budget - instructions, 0);
    return budget != 0;
  }

  void take(Inspection inspection, const KernelStep& kernel) {
    const auto launch = static_cast<int>(result_.launchCounters.size());
    for (Finding& finding : inspection.findings) finding.launch = launch;
    mergeFindings(result_.findings, inspection.findings);
    if (inspection.mayHang && !result_.mayHang) {
      result_.mayHang = std::move(inspection.mayHang);
      result_.mayHang->launch = launch;
    }
    if (inspection.counters) {
      if (!result_.counters) result_.counters = Counters{.blocksLaunched = blocks_};
      const KernelStep* shown = plan_.mainKernel();
      addCounters(*result_.counters, *inspection.counters, shown && kernel.source.text == shown->source.text);
    }
    result_.launchCounters.push_back(std::move(inspection.counters));
    blocksSearched_ += inspection.blocksSearched;
    if (obstacle_.empty()) obstacle_ = std::move(inspection.obstacle);
  }

  Search describeSearch() const {
    Search search{Search::Extent::Partial, blocksSearched_, blocks_};
    if (blocksSearched_ == blocks_) {
      if (obstacle_.empty()) search.extent = Search::Extent::Full;
      search.leftOut = obstacle_;
      return search;
    }
    search.leftOut = say("Races and unset values were looked for in only %1 of %2 blocks.", grouped(blocksSearched_),
                         grouped(blocks_));
    if (!obstacle_.empty()) {
      search.leftOut = joined({search.leftOut, obstacle_}, " ");
    } else if (effort_.debugBudget && launches_ != Launches::Unfinished) {
      search.leftOut = joined({search.leftOut, say("To search them all, set Inspect to all (--inspect all).")}, " ");
    }
    return search;
  }

  const Workload& workload_;
  const Plan& plan_;
  const Context& context_;
  Launches launches_;
  Effort effort_;  ///< What is left of it.
  std::size_t kernels_ = 0;
  std::int64_t blocks_ = 0, blocksSearched_ = 0;
  bool needsHopper_ = false;
  Text obstacle_;
  PlanInspection result_;
};

}  // namespace

PlanInspection inspectPlan(const Workload& workload, Launches launches, const Context& context) {
  return PlanInspector(workload, launches, context).run();
}

}  // namespace warpglass
