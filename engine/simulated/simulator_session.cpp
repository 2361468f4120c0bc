#include "simulated/simulator_session.h"

#include "core/stopwatch.h"
#include "simulated/simulated_plan.h"

namespace warpglass {
namespace {

class SimulatorSession final : public Session {
 public:
  explicit SimulatorSession(const Workload& workload)
      : workload_(workload), code_(SimulatedPlan::codeOf(workload.plan)) {}

  void upload(const Context& context) override {
    for (const auto& code : code_) {
      if (code) code->module(Build::Optimised, context.stop);
    }
  }

  Execution execute(const Context& context) override { return runAll(begin(checked_), context, Phase::Kernel); }

  HostBuffer download(std::size_t tensor, const Context&) override { return checked_->take(tensor); }

  double sample(const Context& context) override {
    std::optional<SimulatedPlan> pass;
    const Execution execution = runAll(begin(pass), {context.stop}, Phase::Sampling);
    if (!execution.finished) throw Refusal(execution.findings.front().message);
    if (!execution.sampleUs) throw Refusal(execution.notes.back(), Culprit::Implementation);
    return *execution.sampleUs;
  }

 private:
  SimulatedPlan& begin(std::optional<SimulatedPlan>& pass) const {
    return pass.emplace(workload_.plan, workload_.images, code_, SimulatedPlan::Unset::Ignored,
                        SimulatedPlan::Pages::Resident);
  }

  Execution runAll(SimulatedPlan& pass, const Context& context, Phase phase) const {
    const Experiment& experiment = workload_.plan.experiment;
    sim::Options options;
    if (experiment.is<UserKernel>()) options.timeout = std::chrono::duration<double>(experiment.timeoutSeconds);

    Execution execution;
    const Stopwatch stopwatch;
    int launch = -1;
    for (std::size_t step = 0; step < code_.size() && execution.finished; ++step) {
      if (code_[step]) ++launch;
      sim::Outcome outcome = pass.run(step, options, context, phase);
      for (Finding& finding : outcome.findings) {
        finding.launch = launch;
        execution.findings.push_back(std::move(finding));
      }
      execution.printed += outcome.printed;
      if (outcome.printedTooMuch) {
        execution.notes.push_back(say("Only the first %1 of what the kernel printed are kept.",
                                      byteSize(static_cast<double>(sim::kMaxPrintedBytes))));
      }
      execution.finished = outcome.ending == sim::Ending::Completed;
    }
    execution.call = pass.libraryCall();
    if (execution.call) {
      execution.notes.push_back(
          say("%1 was computed on the CPU, not by the library, so it has no time or launches of its own.",
              execution.call->function));
      execution.details["computed_on"] = "cpu";
    } else if (execution.finished) {
      execution.sampleUs = stopwatch.microseconds();
    }
    return execution;
  }

  const Workload& workload_;
  SimulatedPlan::StepCode code_;
  std::optional<SimulatedPlan> checked_;
};

}  // namespace

DeviceInfo simulatorDevice(const Card& card) {
  return {.kind = DeviceKind::Simulator,
          .name = "PTX simulator (" + card.name + " model)",
          .memoryBytes = hostMemoryBytes(),
          .limits = card.limits,
          .card = card.id};
}

std::unique_ptr<Session> openSimulatorSession(const Workload& workload) {
  return std::make_unique<SimulatorSession>(workload);
}

}  // namespace warpglass
