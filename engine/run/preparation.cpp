#include "run/preparation.h"

#include <algorithm>
#include <cmath>

#include "compiler/compiler.h"
#include "gpu/gpu.h"
#include "operations/planner.h"
#include "plan/inputs.h"
#include "simulated/simulator_session.h"
#include "user_kernel/user_kernel.h"
#include "warpglass/catalog.h"

namespace warpglass {
namespace {

void refuseOutside(std::optional<std::int64_t> count, std::int64_t least, Culprit::Kind option) {
  if (count && (*count < least || *count > kMaxSamples)) {
    throw Refusal(say("%1 is %2, but it must be from %3 to %4.", nameOf(option), *count, least, grouped(kMaxSamples)),
                  option);
  }
}

void refuseBadOptions(const Experiment& experiment) {
  if (experiment.is<UserProgram>()) {
    throw Refusal(say("%1 is a whole program, which makes its own launches. Run it, and choose one of them.",
                      nameOf(experiment.program())));
  }
  if (experiment.operation.empty() && experiment.is<BuiltIn>()) {
    throw Refusal(say("The experiment names no operation and has no kernel of its own."));
  }
  refuseOutside(experiment.samples, 1, Culprit::Samples);
  refuseOutside(experiment.warmup, 0, Culprit::Warmup);
  if (experiment.tolerance && !(std::isfinite(*experiment.tolerance) && *experiment.tolerance >= 0)) {
    throw Refusal(say("The tolerance is %1, but it must be a finite number, 0 or more.", *experiment.tolerance),
                  Culprit::Tolerance);
  }
  if (!(experiment.timeoutSeconds > 0 && experiment.timeoutSeconds <= kMaxTimeoutSeconds)) {
    throw Refusal(say("The timeout is %1 seconds, but it must be above 0 and at most %2.", experiment.timeoutSeconds,
                      kMaxTimeoutSeconds),
                  Culprit::Timeout);
  }
}

/// The count of multiprocessors tells a card from its smaller namesakes, such as the H100 PCIe.
std::string cardLike(const DeviceInfo& gpu) {
  const auto like = std::ranges::find_if(knownCards(), [&](const Card& card) {
    return gpu.name.find(card.name) != std::string::npos &&
           gpu.limits.computeCapability == card.limits.computeCapability &&
           gpu.limits.multiprocessors == card.limits.multiprocessors;
  });
  return like == knownCards().end() ? "" : like->id;
}

}  // namespace

DeviceInfo resolveDevice(const DeviceChoice& choice) {
  const Card& card = findCard(choice.card);
  if (choice.kind == DeviceChoice::Kind::Simulator) return simulatorDevice(card);
  const gpu::Survey& survey = gpu::survey();
  if (choice.kind == DeviceChoice::Kind::Gpu || !survey.devices.empty()) {
    DeviceInfo gpu = survey.gpuFor(choice);
    gpu.card = choice.card.empty() ? cardLike(gpu) : card.id;
    return gpu;
  }
  DeviceInfo simulator = simulatorDevice(card);
  simulator.whySimulating = survey.whyNone;
  return simulator;
}

Plan planWithoutCompiling(const Experiment& experiment) {
  refuseBadOptions(experiment);
  return planOperation(experiment, resolveDevice(experiment.device));
}

Workload compileWorkload(const Experiment& experiment, const Context& context) {
  Workload workload{planWithoutCompiling(experiment)};
  Plan& plan = workload.plan;
  context.step(Phase::Compile, 0);
  if (experiment.is<UserKernel>()) planUserKernel(plan, context);

  for (const Step& step : plan.steps) {
    const auto* kernel = std::get_if<KernelStep>(&step.action);
    workload.kernels.emplace_back();
    if (!kernel) continue;
    const CompileOptions options{plan.device.limits.computeCapability, kernel->needsHopper, Build::Optimised,
                                 kernel->fuseMultiplyAdd};
    workload.kernels.back() = compile(kernel->source, options, context.stop);
    plan.device.versions.nvrtc = nvrtcVersion();
    if (std::ranges::none_of(plan.launchNotes, &LaunchNote::breaksLimit)) {
      const auto broken = brokenLimits(kernel->shape, workload.kernels.back()->resources, plan.device.limits);
      plan.launchNotes.insert(plan.launchNotes.begin(), broken.begin(), broken.end());
    }
  }
  return workload;
}

Workload prepareWorkload(const Experiment& experiment, const Context& context) {
  Workload workload = compileWorkload(experiment, context);
  workload.images = makeImages(workload.plan, context);
  return workload;
}

}  // namespace warpglass
