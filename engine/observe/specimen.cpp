#include "observe/specimen.h"

#include <algorithm>

#include "plan/inputs.h"
#include "run/preparation.h"

namespace warpglass::observe {
namespace {

Workload prepare(const Experiment& experiment, const Context& context) {
  try {
    return compileWorkload(experiment, context);
  } catch (const CompileFailure& failure) {
    const Finding& first = failure.findings().front();
    throw Refusal(say("The kernel does not compile. Line %1: %2", first.line, first.message));
  }
}

class LentObserver final : public sim::Observer {
 public:
  explicit LentObserver(sim::Observer& owner) : owner_(owner) {}

  void blockBegan(std::int64_t block) override { owner_.blockBegan(block); }
  void blockEnded(std::int64_t block, bool completed) override { owner_.blockEnded(block, completed); }
  void accessed(const sim::WarpView& warp, const sim::Access& access) override { owner_.accessed(warp, access); }
  void stepped(const sim::WarpView& warp) override { owner_.stepped(warp); }
  void exited(const sim::WarpView& warp) override { owner_.exited(warp); }
  void arrived(const sim::WarpView& warp) override { owner_.arrived(warp); }
  void released() override { owner_.released(); }
  bool satisfied() const override { return owner_.satisfied(); }

 private:
  sim::Observer& owner_;
};

}  // namespace

Specimen::Specimen(const Subject& subject, const Context& context) : workload_(prepare(subject.experiment, context)) {
  std::vector<std::size_t> kernelSteps;
  for (std::size_t step = 0; step < plan().steps.size(); ++step) {
    if (!workload_.kernels[step]) continue;
    if (step == plan().mainStep) chosen_ = static_cast<int>(kernelSteps.size());
    kernelSteps.push_back(step);
    kernelNames_.push_back(workload_.kernels[step]->name);
  }
  if (kernelSteps.empty()) {
    throw Refusal(
        say("A library's kernels are machine code, which the simulator cannot watch. Choose another kernel."));
  }
  if (subject.launch >= 0 && subject.launch < std::ssize(kernelSteps)) chosen_ = *subject.launch;
  step_ = kernelSteps[chosen_];
}

std::vector<HostBuffer> Specimen::freshTensors(const Context& context) const {
  const std::scoped_lock lock(filling_);
  if (!before_) {
    Workload filled{plan(), workload_.kernels, makeImages(plan(), context)};
    before_ = chosen_ == 0 ? std::move(filled.images) : tensorsBefore(filled, step_, context);
  }
  return privateCopies(*before_);
}

const KernelStep& Specimen::step() const { return std::get<KernelStep>(plan().steps[step_].action); }

LaunchInfo Specimen::launchInfo() const {
  const KernelResources& resources = workload_.kernels[step_]->resources;
  return {.name = kernelNames_[chosen_],
          .shape = shape(),
          .resources = resources,
          .occupancy = occupancyOf(shape(), resources, plan().device.limits),
          .stream = plan().steps[step_].stream};
}

LaunchInfo Specimen::compileFor(int computeCapability, const Context& context) const {
  const CompileOptions options{.computeCapability = computeCapability,
                               .needsHopper = step().needsHopper && computeCapability == 90,
                               .fuseMultiplyAdd = step().fuseMultiplyAdd};
  try {
    return {kernelNames_[chosen_], shape(), compile(step().source, options, context.stop)->resources};
  } catch (const CompileFailure& failure) {
    throw Refusal(
        say("The kernel does not compile for sm_%1: %2", computeCapability, failure.findings().front().message));
  }
}

const SimulatedKernel& Specimen::kernel(Build build, const Context& context) const {
  const auto which = static_cast<std::size_t>(build);
  const std::scoped_lock lock(building_[which]);
  if (!kernels_[which]) {
    try {
      kernels_[which].emplace(plan(), step_, build, context);
    } catch (const CompileFailure& failure) {
      throw Refusal(say("The kernel does not compile for the simulator: %1", failure.findings().front().message));
    }
  }
  return *kernels_[which];
}

const DebugInfo& Specimen::debugInfo(const Context& context) const {
  const SimulatedKernel& debug = kernel(Build::Debug, context);
  const std::scoped_lock lock(building_[static_cast<std::size_t>(Build::Debug)]);
  if (!debugInfo_) debugInfo_ = readDebugInfo(debug.compiled());
  return *debugInfo_;
}

Text caveatOf(const sim::Outcome& outcome) {
  if (outcome.ending == sim::Ending::MayHang) {
    return say("A block was given up after %1 instructions, on line %2. It may never end.",
               grouped(kMaxBlockInstructions), outcome.stuck ? outcome.stuck->line : 0);
  }
  if (outcome.ending == sim::Ending::Faulted) {
    for (const FindingKind kind : {FindingKind::Unsupported, FindingKind::DeviceFault, FindingKind::Barrier}) {
      const auto cause = std::ranges::find(outcome.findings, kind, &Finding::kind);
      if (cause != outcome.findings.end()) return say("The simulator stopped early. %1", cause->message);
    }
    return say("The simulator stopped early, at a fault.");
  }
  if (outcome.blocksCommunicate) {
    return say("Blocks communicate through global memory, so they may behave differently in another order.");
  }
  return {};
}

std::function<std::unique_ptr<sim::Observer>()> lend(sim::Observer& observer) {
  return [&observer] { return std::make_unique<LentObserver>(observer); };
}

}  // namespace warpglass::observe
