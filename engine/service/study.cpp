#include "service/study.h"

#include <algorithm>

#include "plan/inputs.h"
#include "run/plan_estimate.h"
#include "run/preparation.h"
#include "simulated/simulated_plan.h"

namespace warpglass {
namespace {

Workload compileOrRefuse(const Experiment& experiment, const Context& context) {
  try {
    return compileWorkload(experiment, context);
  } catch (const CompileFailure& failure) {
    const Finding& first = failure.findings().front();
    throw Refusal(say("The kernel does not compile. Line %1: %2", first.line, first.message));
  }
}

/// A result lists the plan's own kernels in their order, and a library's after them.
std::size_t stepOfLaunch(const Workload& workload, std::optional<int> launch) {
  std::vector<std::size_t> steps;
  for (std::size_t step = 0; step < workload.kernels.size(); ++step) {
    if (workload.kernels[step]) steps.push_back(step);
  }
  if (steps.empty()) {
    throw Refusal(
        say("A library's kernels are machine code, which the simulator cannot watch. Choose another kernel."));
  }
  if (launch >= 0 && launch < std::ssize(steps)) return steps[*launch];
  return workload.plan.mainKernel() ? workload.plan.mainStep : steps.front();
}

void reshape(CapturedBuffer& buffer, const std::vector<std::int64_t>& shape) {
  const TensorInfo& old = buffer.description;
  const std::int64_t room = buffer.before.size() / sizeOf(old.type);
  std::vector<Axis> axes;
  axes.reserve(shape.size());
  for (const std::int64_t size : shape) axes.push_back({"", size});
  if (axes.empty() || std::ranges::min(shape) < 1 || TensorInfo{.axes = axes}.elements() > room) {
    throw Refusal(
        say("%1 holds %2 elements, so it cannot have the shape %3.", old.name, grouped(room), formatShape(shape)),
        Culprit::named(old.name));
  }
  buffer.description = denseTensor(old.name, old.type, old.role, std::move(axes));
}

}  // namespace

void Study::plan(const Context& context) {
  const std::scoped_lock lock(planning_);
  if (workload_) return;
  Workload workload = compileOrRefuse(subject_.experiment, context);
  step_ = stepOfLaunch(workload, subject_.launch);
  workload_ = std::move(workload);
}

void Study::makeInputs(const Context& context) {
  plan(context);
  const std::scoped_lock lock(planning_);
  for (const LaunchNote& note : workload_->plan.launchNotes) {
    if (note.breaksLimit) throw Refusal(note.message, note.culprit);
  }
  if (workload_->images.empty()) workload_->images = makeImages(workload_->plan, context);
}

CapturedLaunch Study::capture(const Context& context) {
  if (recorded_) return *recorded_;
  makeInputs(context);
  return captureStep(*workload_, step_, context);
}

const CapturedLaunch& Study::launch(const Context& context) {
  const std::scoped_lock lock(capturing_);
  if (launch_) return *launch_;
  CapturedLaunch launch = capture(context);
  for (const auto& [name, shape] : subject_.shapes) reshape(launch.buffers[launch.bufferNamed(name)], shape);
  for (const CapturedBuffer& buffer : launch.buffers) {
    bytes_ += (buffer.description.role == Role::Input ? 1 : 3) * buffer.before.size();  // A copy, and its writers.
  }
  return launch_.emplace(std::move(launch));
}

std::shared_ptr<observe::LaunchMap> Study::map(const Context& context) {
  const CapturedLaunch& ready = launch(context);
  const std::scoped_lock lock(mapping_);
  if (!map_ || map_->spoiled()) map_ = std::make_shared<observe::LaunchMap>(ready);
  return map_;
}

std::span<const std::byte> Study::bytesAfter(std::size_t buffer, const Context& context) {
  const CapturedLaunch& ready = launch(context);
  if (const auto& kept = ready.buffers[buffer].after) return kept->bytes();
  const std::scoped_lock lock(replaying_);
  if (!replayed_) {
    auto replay = std::make_unique<Replay>(ready, Build::Optimised);
    const sim::Outcome outcome = replay->run({.blockBudget = observe::kMaxBlockInstructions}, context);
    if (outcome.ending != sim::Ending::Completed) throw Refusal(observe::caveatOf(outcome));
    replayed_ = std::move(replay);
  }
  return replayed_->bytesOf(buffer);
}

LaunchSpeed Study::speed(const Context& context) {
  const std::scoped_lock lock(estimating_);
  if (speed_) return *speed_;
  if (recorded_) {
    const Card& card = findCard(subject_.experiment.device.card);
    estimate::L2Contents l2;
    speed_ = predict(*estimate::observe(*recorded_, context), card, estimate::ratesOf(card), l2);
    speed_->source = recorded_->source.text;
    return *speed_;
  }
  makeInputs(context);
  const std::span earlier = std::span(workload_->kernels).first(step_);
  const auto launch = std::ranges::count_if(earlier, [](const auto& kernel) { return kernel != nullptr; });
  speed_ = estimatePlan(*workload_, context).launches[launch];
  speed_->source = std::get<KernelStep>(workload_->plan.steps[step_].action).source.text;
  return *speed_;
}

LaunchInfo Study::compileFor(int computeCapability, const Context& context) {
  if (recorded_) {
    if (computeCapability == recorded_->limits.computeCapability) return recorded_->info;
    throw Refusal(say("The program was built for sm_%1, so its registers on another card are not known.",
                      recorded_->limits.computeCapability));
  }
  plan(context);
  const auto& step = std::get<KernelStep>(workload_->plan.steps[step_].action);
  const CompileOptions options{.computeCapability = computeCapability,
                               .needsHopper = step.needsHopper && computeCapability == 90,
                               .fuseMultiplyAdd = step.fuseMultiplyAdd};
  try {
    return {workload_->kernels[step_]->name, step.shape, compile(step.source, options, context.stop)->resources};
  } catch (const CompileFailure& failure) {
    throw Refusal(
        say("The kernel does not compile for sm_%1: %2", computeCapability, failure.findings().front().message));
  }
}

}  // namespace warpglass
