#include "run/plan_estimate.h"

#include <algorithm>
#include <map>

#include "estimate/observation.h"
#include "estimate/schedule.h"
#include "simulated/simulated_plan.h"

namespace warpglass {
namespace {

/// A launch is run whole, so that the next finds its real inputs, while the plan has had fewer instructions than this.
constexpr double kInstructionsRunWhole = 5e6;

/// They differ at most in where their pointers point.
bool doSameWork(const KernelStep& first, const KernelStep& second) {
  const auto alike = [](const Argument& one, const Argument& other) {
    const auto *a = std::get_if<Scalar>(&one.value), *b = std::get_if<Scalar>(&other.value);
    return a && b ? a->bits == b->bits : std::holds_alternative<Pointer>(one.value);
  };
  return first.source == second.source && first.shape == second.shape &&
         std::ranges::equal(first.arguments, second.arguments, alike);
}

double instructionsOf(const estimate::Observation& observation) {
  const estimate::BlockSample& block = observation.blocks.front();
  return block.work() * static_cast<double>(observation.launch.shape.grid.volume());
}

/// Without `streams`, as if all the steps were in one.
std::vector<TimelineSpan> schedule(const Plan& plan, std::span<const estimate::Job> jobs, bool streams) {
  estimate::Schedule card;
  std::map<int, double> readyUs;
  std::vector<TimelineSpan> spans;
  for (std::size_t step = 0; step < jobs.size(); ++step) {
    double& ready = readyUs[streams ? plan.steps[step].stream : 0];
    const auto [startUs, endUs] = card.place(jobs[step], ready);
    const auto kind = jobs[step].lane == estimate::Job::Lane::Upload     ? TimelineSpan::Kind::Upload
                      : jobs[step].lane == estimate::Job::Lane::Download ? TimelineSpan::Kind::Download
                                                                         : TimelineSpan::Kind::Kernel;
    spans.push_back({kind, plan.steps[step].stream, "cudaMemcpyAsync", startUs, ready = endUs});
  }
  return spans;
}

}  // namespace

PlanObservations observePlan(const Workload& workload, const Context& context) {
  const Plan& plan = workload.plan;
  if (plan.device.card.empty()) throw Refusal(say("This GPU is none of the cards that estimates know. Choose a card."));
  if (plan.device.limits.computeCapability != findCard(plan.device.card).limits.computeCapability) {
    throw Refusal(say("The kernel was compiled for this GPU, and the chosen card has another architecture."));
  }
  for (std::size_t step = 0; step < plan.steps.size(); ++step) {
    if (std::holds_alternative<CopyStep>(plan.steps[step].action)) continue;
    if (!workload.kernels[step])
      throw Refusal(say("A library's kernels cannot be watched, so they are not estimated."));
    if (workload.kernels[step]->needsHopper)
      throw Refusal(say("The simulator lacks the kernel's Hopper instructions."));
  }

  SimulatedPlan pass(plan, workload.images, SimulatedPlan::codeOf(plan));
  PlanObservations observations(plan.steps.size());
  estimate::Timeout timeout;
  if (plan.experiment.is<UserKernel>()) timeout.emplace(plan.experiment.timeoutSeconds);
  double instructions = 0;
  for (std::size_t step = 0; step < plan.steps.size(); ++step) {
    const auto* kernel = std::get_if<KernelStep>(&plan.steps[step].action);
    if (!kernel) continue;
    for (std::size_t earlier = 0; earlier < step && !observations[step]; ++earlier) {
      const auto* other = std::get_if<KernelStep>(&plan.steps[earlier].action);
      if (other && doSameWork(*kernel, *other)) observations[step] = observations[earlier];
    }
    if (observations[step]) continue;
    CapturedLaunch launch = pass.capture(step, context);
    launch.limits = findCard(plan.device.card).limits;
    observations[step] = estimate::observe(launch, context, timeout);
    instructions += instructionsOf(*observations[step]);
    if (step + 1 < plan.steps.size() && instructions < kInstructionsRunWhole) {
      pass.run(step, {.blockBudget = std::llround(10 * kInstructionsRunWhole)}, {context.stop}, Phase::Estimate);
    }
  }
  return observations;
}

PlanEstimate estimatePlan(const Plan& plan, const PlanObservations& observations, const estimate::Rates& rates) {
  const Card& card = findCard(plan.device.card);
  PlanEstimate result;
  std::vector<estimate::Job> jobs;
  estimate::L2Contents l2;
  for (int passes = plan.experiment.cache == Cache::Warm ? 2 : 1; passes > 0; --passes) {
    result.launches.clear();
    jobs.clear();
    std::map<const estimate::Observation*, LaunchSpeed> known;
    for (std::size_t step = 0; step < plan.steps.size(); ++step) {
      if (const auto* copy = std::get_if<CopyStep>(&plan.steps[step].action)) {
        const bool up = copy->direction == CopyStep::Direction::Upload;
        jobs.push_back(
            copyJob(up ? estimate::Job::Lane::Upload : estimate::Job::Lane::Download, copy->bytes, copy->pinned, card));
        continue;
      }
      const auto [speed, isNew] = known.try_emplace(observations[step].get());
      if (isNew) speed->second = predict(*observations[step], card, rates, l2);
      result.launches.push_back(speed->second);
      result.launches.back().launch.stream = plan.steps[step].stream;
      jobs.push_back(launchJob(speed->second, rates));
    }
  }

  // The events around the steps add what a launch on its own has over one in a row.
  const auto totalUs = [&](const std::vector<TimelineSpan>& spans) {
    return std::ranges::max(spans, {}, &TimelineSpan::endUs).endUs + rates.launchUs - rates.nextLaunchUs;
  };
  result.timeline.spans = schedule(plan, jobs, true);
  auto launch = result.launches.begin();
  for (TimelineSpan& span : result.timeline.spans) {
    if (span.kind == TimelineSpan::Kind::Kernel) span.name = launch++->launch.name;
  }
  if (std::ranges::any_of(plan.steps, [&](const Step& step) { return step.stream != plan.steps.front().stream; })) {
    result.timeline.oneStreamUs = totalUs(schedule(plan, jobs, false));
  }
  std::vector<Estimate> parts;
  parts.reserve(jobs.size());
  for (const estimate::Job& job : jobs) parts.push_back(job.estimate);
  result.estimate = estimate::sumOf(parts, totalUs(result.timeline.spans));
  return result;
}

PlanEstimate estimatePlan(const Workload& workload, const Context& context) {
  const PlanObservations observations = observePlan(workload, context);
  return estimatePlan(workload.plan, observations, estimate::ratesOf(findCard(workload.plan.device.card)));
}

bool standsInForHopper(const Plan& plan, const Estimate& estimate) {
  const Experiment& experiment = plan.experiment;
  // Hopper's own instructions take 16-bit types only.
  return !plan.device.isGpu() && plan.device.limits.computeCapability == 90 && experiment.is<BuiltIn>() &&
         experiment.implementation == "tuned" && demandOf(estimate, Resource::Tensor) > 0 &&
         sizeOf(plan.tensors[plan.tensorIndex(plan.output)].type) == 2;
}

std::jthread startDisassembling(const Workload& workload) {
  if (!workload.plan.mainKernel() || workload.plan.device.card.empty()) return {};
  return std::jthread([kernel = workload.kernels[workload.plan.mainStep]](const std::stop_token& stop) {
    try {
      disassemble(assemblyOf(*kernel), stop);
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the estimate tries again, and reports it.
    }
  });
}

}  // namespace warpglass
