#include "simulated/simulator_session.h"

#include "core/stopwatch.h"
#include "simulated/replay.h"

namespace warpglass {
namespace {

class SimulatorSession final : public Session {
 public:
  explicit SimulatorSession(const Workload& workload) : workload_(workload) {}

  void upload(const Context& context) override {
    const Plan& plan = workload_.plan;
    for (std::size_t step = 0; step < plan.steps.size(); ++step) {
      if (std::holds_alternative<KernelStep>(plan.steps[step].action)) {
        kernels_.emplace_back(plan, step, Build::Optimised, context);
      }
    }
  }

  Execution execute(const Context& context) override {
    tensors_ = privateCopies(workload_.images);
    return launchAll(tensors_, context, Phase::Kernel);
  }

  HostBuffer download(std::size_t tensor, const Context&) override { return std::move(tensors_[tensor]); }

  double sample(const Context& context) override {
    std::vector<HostBuffer> tensors = privateCopies(workload_.images);
    const Execution execution = launchAll(tensors, {context.stop}, Phase::Sampling);
    if (!execution.finished) throw Refusal(execution.findings.front().message);
    return *execution.sampleUs;
  }

 private:
  Execution launchAll(std::span<HostBuffer> tensors, const Context& context, Phase phase) const {
    const Experiment& experiment = workload_.plan.experiment;
    sim::Options options;
    if (experiment.is<UserKernel>()) options.timeout = std::chrono::duration<double>(experiment.timeoutSeconds);

    Execution execution;
    const Stopwatch stopwatch;
    for (int launch = 0; launch < std::ssize(kernels_) && execution.finished; ++launch) {
      sim::Outcome outcome = kernels_[launch].launch(tensors, options, context, phase);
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
    if (execution.finished) execution.sampleUs = stopwatch.microseconds();
    return execution;
  }

  const Workload& workload_;
  std::vector<SimulatedKernel> kernels_;
  std::vector<HostBuffer> tensors_;
};

}  // namespace

DeviceInfo simulatorDevice() {
  return {.kind = DeviceKind::Simulator, .name = "PTX simulator (H100 model)", .memoryBytes = hostMemoryBytes()};
}

std::unique_ptr<Session> openSimulatorSession(const Workload& workload) {
  return std::make_unique<SimulatorSession>(workload);
}

}  // namespace warpglass
