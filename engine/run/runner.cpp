#include "run/runner.h"

#include <algorithm>

#include "compiler/compiler.h"
#include "core/stopwatch.h"
#include "gpu/gpu.h"
#include "observe/inspection.h"
#include "plan/inputs.h"
#include "run/exact_check.h"
#include "run/explanation.h"
#include "run/plan_estimate.h"
#include "run/plan_inspection.h"
#include "run/preparation.h"
#include "run/sampling.h"
#include "run/simulator_reference.h"
#include "simulated/simulator_session.h"

namespace warpglass {
namespace {

std::unique_ptr<Session> openSession(const Workload& workload) {
  return workload.plan.device.isGpu() ? gpu::openSession(workload) : openSimulatorSession(workload);
}

template <class Item>
void append(std::vector<Item>& list, const std::vector<Item>& more) {
  list.insert(list.end(), more.begin(), more.end());
}

class Runner {
 public:
  Runner(RunStore& store, const Context& context) : store_(store), context_(context) {}

  Result run(const Experiment& experiment) {
    if (compile(experiment) && launchIsValid()) {
      std::jthread disassembling = wantsEstimate() ? startDisassembling(workload_) : std::jthread();
      references_ = store_.makeRoomFor(plan_);
      timed(Phase::Inputs, [&] { workload_.images = makeImages(plan_, context_); });
      if (plan_.device.isGpu() ? runOnGpu() : runOnSimulator()) {
        compare();
        checkExactly();
        estimateIfPossible(disassembling);
        result_.id = store_.add(record_);
      }
    }
    conclude();
    return std::move(result_);
  }

  Result estimateOnly(const Experiment& experiment) {
    result_.onlyEstimated = true;
    if (!compile(experiment) || !launchIsValid()) {
      conclude();
      return std::move(result_);
    }
    std::jthread disassembling = startDisassembling(workload_);
    timed(Phase::Inputs, [&] { workload_.images = makeImages(plan_, context_); });
    estimate(disassembling);
    result_.summary = say("Only a sample of the blocks ran, to estimate the time. The output was not checked.");
    return std::move(result_);
  }

 private:
  template <class Action>
  void timed(Phase phase, const Action& action) {
    context_.step(phase, 0);
    const Stopwatch stopwatch;
    action();
    auto time = std::ranges::find(result_.phases, phase, &PhaseTime::phase);
    if (time == result_.phases.end()) time = result_.phases.insert(time, {phase});
    time->microseconds += stopwatch.microseconds();
  }

  bool compile(const Experiment& experiment) {
    bool compiled = true;
    timed(Phase::Compile, [&] {
      try {
        workload_ = compileWorkload(experiment, context_);
      } catch (const CompileFailure& failure) {
        plan_ = planWithoutCompiling(experiment);
        result_.findings = failure.findings();
        compiled = false;
      }
    });
    describePlan();
    if (compiled) describeLaunches();
    if (!compiled && experiment.is<UserKernel>()) result_.source = experiment.kernel().source;
    return compiled;
  }

  void describePlan() {
    result_.experiment = plan_.experiment;
    result_.device = plan_.device;
    result_.tensors = plan_.tensors;
    result_.output = plan_.output;
    result_.details = plan_.details;
    result_.notes = plan_.notes;
    result_.timing = {.source = plan_.device.kind, .cache = plan_.experiment.cache, .work = plan_.work};
    if (const KernelStep* kernel = plan_.mainKernel()) result_.source = kernel->source;
  }

  void describeLaunches() {
    for (std::size_t step = 0; step < plan_.steps.size(); ++step) {
      const auto& compiled = workload_.kernels[step];
      if (!compiled) continue;
      if (step == plan_.mainStep) {
        result_.mainLaunch = static_cast<int>(result_.launches.size());
        if (plan_.experiment.is<UserKernel>()) result_.findings = compiled->warnings;
      }
      result_.launches.push_back({.name = compiled->name,
                                  .shape = std::get<KernelStep>(plan_.steps[step].action).shape,
                                  .resources = compiled->resources,
                                  .stream = plan_.steps[step].stream});
    }
  }

  bool launchIsValid() {
    for (const LaunchNote& note : plan_.launchNotes) {
      if (note.breaksLimit) {
        result_.findings.push_back({FindingKind::InvalidLaunch, Severity::Error, note.message, note.fixLabel});
      }
    }
    if (hasError(result_.findings)) return false;
    addOccupancy();
    return true;
  }

  void addOccupancy() {
    for (LaunchInfo& launch : result_.launches) {
      if (!launch.occupancy) launch.occupancy = occupancyOf(launch.shape, launch.resources, plan_.device.limits);
    }
  }

  /// These are false if there is no output. A GPU gets a kernel only once the simulator has had a look at it.
  bool runOnGpu() {
    const std::optional<Finding> mayHang = inspect(Launches::NotYetRun);
    if (mayHang && plan_.experiment.is<UserKernel>() && !plan_.experiment.kernel().insist) {
      mergeFindings(result_.findings, {*mayHang});
      result_.heldBack = true;
      result_.notes.push_back(
          say("The kernel may never end, so it was not sent to the GPU. Insist to send it anyway."));
      return false;
    }
    const bool finished = launch();
    mergeFindings(result_.findings, execution_.findings);
    if (finished) sample();
    return finished;
  }

  /// The launch comes first, under its timeout. Once it has ended, the search can take as long as it needs.
  bool runOnSimulator() {
    const bool finished = launch();
    inspect(finished ? Launches::Ended : Launches::Unfinished);
    mergeFindings(result_.findings, execution_.findings);
    if (execution_.sampleUs) sample();
    return finished;
  }

  /// Gives the reason why the kernel may hang, if there is one.
  std::optional<Finding> inspect(Launches launches) {
    PlanInspection inspection;
    const auto action = [&] { inspection = inspectPlan(workload_, launches, context_); };
    const bool inspects = plan_.experiment.inspect != Inspect::Off && !result_.launches.empty();
    inspects ? timed(Phase::Inspect, action) : action();
    result_.counters = std::move(inspection.counters);
    result_.launchCounters = std::move(inspection.launchCounters);
    result_.search = std::move(inspection.search);
    append(result_.findings, inspection.findings);
    append(result_.notes, inspection.notes);
    for (Finding& advice : inspects ? adviseOnLaunch(*result_.launch(), plan_.device.limits) : std::vector<Finding>()) {
      advice.launch = result_.mainLaunch;
      result_.findings.push_back(std::move(advice));
    }
    return inspection.mayHang;
  }

  /// False if it left no output.
  bool launch() {
    timed(Phase::Upload, [&] {
      session_ = openSession(workload_);
      session_->upload(context_);
    });
    timed(Phase::Kernel, [&] { execution_ = session_->execute(context_); });
    describeExecution();
    if (!execution_.finished) return false;

    timed(Phase::Download, [&] {
      for (std::size_t tensor = 0; tensor < plan_.tensors.size(); ++tensor) {
        if (plan_.tensors[tensor].isWritten()) record_->written[tensor] = session_->download(tensor, context_);
      }
    });
    return true;
  }

  void describeExecution() {
    append(result_.notes, execution_.notes);
    result_.printed = execution_.printed;
    result_.deviceLost = execution_.deviceLost;
    result_.libraryCall = execution_.call;
    result_.device.versions.cublas = execution_.cublasVersion;
    result_.device.versions.cudnn = execution_.cudnnVersion;
    for (const auto& [key, value] : execution_.details) result_.details[key] = value;
    if (execution_.accuracy) plan_.accuracy = *execution_.accuracy;

    if (execution_.libraryLaunches.empty()) return;
    append(result_.launches, execution_.libraryLaunches);
    addOccupancy();
    // A library wraps its real work in conversions and fills, which need far fewer registers.
    const auto registers = [](const LaunchInfo& launch) { return launch.resources.registers; };
    result_.mainLaunch =
        static_cast<int>(std::ranges::max_element(result_.launches, {}, registers) - result_.launches.begin());
  }

  /// Straight after the checked launch, before a GPU's clocks have time to drop.
  void sample() {
    const auto strays = [](const Finding& finding) {
      return finding.kind == FindingKind::OutOfBounds || finding.kind == FindingKind::Misaligned;
    };
    if (plan_.device.isGpu() && std::ranges::any_of(result_.findings, strays)) {
      result_.notes.push_back(say("A kernel that strays outside its buffers is not timed on a GPU."));
      return;
    }
    timed(Phase::Sampling, [&] {
      try {
        result_.timing.samplesUs = takeSamples(*session_, plan_, execution_.sampleUs, context_);
        result_.timeline = session_->measureTimeline(context_);
      } catch (const gpu::DeviceLost& lost) {
        result_.findings.push_back(lost.finding());
        result_.deviceLost = true;
      }
    });
  }

  void estimate(std::jthread& disassembling) {
    PlanEstimate estimated;
    timed(Phase::Estimate, [&] {
      if (disassembling.joinable()) {
        const std::stop_callback passOn(
            context_.stop, [source = disassembling.get_stop_source()]() mutable { source.request_stop(); });
        disassembling.join();
      }
      estimated = estimatePlan(workload_, context_);
    });
    result_.estimate = std::move(estimated.estimate);
    if (standsInForHopper(plan_, *result_.estimate)) {
      result_.notes.push_back(
          say("The estimate is for the kernel %1. On the card itself, tuned may choose a faster one with "
              "Hopper's instructions, which the simulator lacks.",
              result_.launch()->name));
    }
    if (!plan_.device.isGpu()) result_.timeline = std::move(estimated.timeline);
    for (std::size_t launch = 0; launch < estimated.launches.size(); ++launch) {
      result_.launches[launch].estimatedUs = estimated.launches[launch].estimate.us;
      if (std::optional<Finding> advice = estimate::adviseOnAtomics(estimated.launches[launch])) {
        advice->launch = static_cast<int>(launch);
        mergeFindings(result_.findings, {*advice});
      }
    }
  }

  /// A GPU has its measurement, so there an estimate is a mere extra unless a card was chosen.
  bool estimateIsExtra() const { return plan_.device.isGpu() && plan_.experiment.device.card.empty(); }
  bool wantsEstimate() const { return !estimateIsExtra() || plan_.experiment.inspect != Inspect::Off; }

  void estimateIfPossible(std::jthread& disassembling) {
    if (result_.libraryCall || !wantsEstimate()) return;
    try {
      estimate(disassembling);
    } catch (const Refusal& refusal) {
      if (!estimateIsExtra()) result_.notes.push_back(say("There is no estimate of the time. %1", refusal.message()));
    }
  }

  Comparison compareWithReference(std::size_t tensor, const HostBuffer& output) const {
    const TensorInfo& info = plan_.tensors[tensor];
    const std::shared_ptr<const Reference>& reference = references_.at(info.name);
    const auto& chosen = plan_.experiment.tolerance;
    const auto& own = std::ranges::find(plan_.expectations, info.name, &Expectation::tensor)->tolerance;
    return {record_->before(tensor),
            {info, output.data()},
            reference,
            chosen ? chosenTolerance(*chosen) : own.value_or(roundingTolerance(info.type, plan_.accuracy, *reference)),
            context_};
  }

  void compare() {
    const UserKernel* own = std::get_if<UserKernel>(&plan_.experiment.code);
    if (own && own->compareWithSimulator) {
      timed(Phase::Reference, [&] { append(result_.notes, expectSimulatorsOutputs(workload_, context_)); });
    }
    for (const Expectation& expectation : plan_.expectations) {
      const std::size_t tensor = plan_.tensorIndex(expectation.tensor);
      timed(Phase::Reference, [&] {
        if (references_.contains(expectation.tensor)) return;
        auto reference = std::make_shared<Reference>(plan_.tensors[tensor].elements());
        expectation.compute(workload_.inputs(), *reference, context_);
        references_[expectation.tensor] = std::move(reference);
      });
      timed(Phase::Compare, [&] {
        const auto made =
            record_->comparisons.emplace(tensor, compareWithReference(tensor, record_->written.at(tensor)));
        result_.checks.push_back(made.first->second.check());
        result_.checks.back().referenceSource = expectation.source;
      });
    }
    if (result_.libraryCall && !result_.deviceLost && !plan_.expectations.empty()) {
      const std::size_t tensor = plan_.tensorIndex(plan_.output);
      const auto judge = [&](const HostBuffer& output) {
        return compareWithReference(tensor, output).check().maxRelError;
      };
      session_->judgeAlgorithms(*result_.libraryCall, judge, context_);
    }
  }

  /// Where a tolerance may have hidden a wrong term, or rounding would be blamed for one.
  void checkExactly() {
    const auto needsIt = [&](const auto& compared) {
      return compared.second.check().passed() || looksLikeRounding(compared.second, plan_, context_);
    };
    if (!plan_.experiment.is<UserKernel>() || hasError(result_.findings) ||
        !std::ranges::all_of(record_->comparisons, needsIt)) {
      return;
    }
    session_.reset();
    timed(Phase::Compare, [&] { exact_ = checkOnExactInputs(workload_, openSession, context_); });
    report(exact_, *record_, result_);
  }

  void conclude() {
    std::ranges::stable_sort(result_.findings, {}, &Finding::severity);
    std::ranges::stable_sort(result_.checks, {}, &Check::passed);
    const Check* check = result_.check();
    const bool faulty = hasError(result_.findings), wrong = check && !check->passed();
    result_.verdict = faulty || wrong ? Verdict::Fail : check ? Verdict::Pass : Verdict::Unchecked;

    if (wrong) {
      result_.summary = explainMismatch(*record_, check->tensor, exact_, context_);
    } else if (check) {
      result_.summary = explainMatch(result_.checks, plan_.accuracy, exact_.outcome);
    } else {
      result_.summary = say("The kernel ran without an error; there is no reference to compare its output with.");
    }
    if (!faulty && !wrong && result_.search && !result_.search->leftOut.empty()) {
      result_.summary = joined({result_.summary, result_.search->leftOut}, " ");
    }
    if (!faulty) return;
    // The finding is the cause, so it leads; what it did to the output follows.
    if (wrong) result_.notes.insert(result_.notes.begin(), result_.summary);
    if (check && !wrong) {
      result_.notes.insert(result_.notes.begin(),
                           say("The output is right this time, but the kernel cannot be trusted."));
    }
    result_.summary = result_.findings.front().message;
  }

  RunStore& store_;
  const Context& context_;
  const std::shared_ptr<RunRecord> record_ = std::make_shared<RunRecord>();
  Workload& workload_ = record_->workload;
  Plan& plan_ = workload_.plan;
  RunStore::References references_;
  std::unique_ptr<Session> session_;
  Execution execution_;
  ExactCheck exact_;
  Result result_;
};

}  // namespace

Result runExperiment(const Experiment& experiment, RunStore& store, const Context& context) {
  return Runner(store, context).run(experiment);
}

Result estimateExperiment(Experiment experiment, RunStore& store, const Context& context) {
  if (experiment.is<UserProgram>())
    throw Refusal(say("A program's launches are known only from running it, which also estimates them."));
  experiment.device = {.kind = DeviceChoice::Kind::Simulator, .card = experiment.device.card};
  return Runner(store, context).estimateOnly(experiment);
}

void repeatRun(const RunRecord& record, std::int64_t count, const Context& context) {
  const std::unique_ptr<Session> session = openSession(record.workload);
  session->upload(context);
  repeatSamples(*session, record.workload.plan, count, context);
}

}  // namespace warpglass
