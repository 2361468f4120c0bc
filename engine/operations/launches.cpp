// Adding a kernel's launch to a plan.
#include <algorithm>
#include <cctype>

#include "operations/launch_notes.h"
#include "operations/planning.h"

namespace warpglass::operations {
namespace {

/// A rough guess, which only decides whether the launch is kept where Stop can kill it.
bool mayTakeSeconds(const Plan& plan, const Kernel& kernel, const LaunchShape& shape) {
  constexpr double kResidentThreads = 2e5, kSecondsPerStep = 30e-9, kSecondsPerBlock = 1e-9;
  double threads = std::min(static_cast<double>(shape.threads()), kResidentThreads);
  if (!kernel.reaches.empty() && kernel.whyBlockIsFixed.empty()) {
    double useful = 1;
    for (const Reach& reach : kernel.reaches) useful *= static_cast<double>(reach.needed);
    threads = std::min(threads, useful);
  }
  const double steps = std::max(plan.work.flops, plan.work.bytes / 4) / threads;
  return steps * kSecondsPerStep + static_cast<double>(shape.grid.volume()) * kSecondsPerBlock > 0.2;
}

std::string entryOf(const Kernel& kernel) {
  if (!kernel.entry.empty()) return kernel.entry;
  std::string name = kernel.file.substr(kernel.file.find('/') + 1);
  for (std::size_t dash = name.find('-'); dash != std::string::npos; dash = name.find('-')) {
    name.replace(dash, 2, 1, static_cast<char>(std::toupper(name[dash + 1])));
  }
  return name;
}

}  // namespace

LaunchShape Planning::launch(const Kernel& kernel) {
  const Experiment& experiment = plan.experiment;
  const Dim3 block = experiment.block.value_or(kernel.block);
  // The user's own text may have another tile, or none.
  if (experiment.is<BuiltIn>()) plan.whyBlockIsFixed = kernel.whyBlockIsFixed;
  if (!plan.whyBlockIsFixed.empty() && block != kernel.block) {
    throw Refusal(say("%1 needs a block of %2, not %3. %4", experiment.implementation, formatExtent(kernel.block),
                      formatExtent(block), kernel.whyBlockIsFixed),
                  Culprit::Block);
  }
  const LaunchShape shape{experiment.grid.value_or(coveringGrid(kernel, block, plan.device.limits)), block,
                          experiment.sharedBytes.value_or(kernel.sharedBytes)};
  if (shape.sharedBytes < kernel.sharedBytes && experiment.is<BuiltIn>()) {
    throw Refusal(say("%1 needs %2 bytes of dynamic shared memory, not %3.", experiment.implementation,
                      kernel.sharedBytes, shape.sharedBytes),
                  Culprit::Shared);
  }
  plan.mainStep = plan.steps.size();
  plan.coverage = coverageOf(kernel, block);
  plan.launchNotes = notesOn(plan, kernel, shape);
  plan.slow = mayTakeSeconds(plan, kernel, shape);
  addKernelStep(kernel, shape);
  return shape;
}

LaunchShape Planning::launchHelper(const Kernel& kernel) {
  const LaunchShape shape{coveringGrid(kernel, kernel.block, plan.device.limits), kernel.block, kernel.sharedBytes};
  addKernelStep(kernel, shape);
  return shape;
}

void Planning::addKernelStep(const Kernel& kernel, const LaunchShape& shape) {
  KernelSource source{kernel.file + ".cu", std::string(kernelText(kernel.file)), entryOf(kernel), kernel.defines};
  source.defines.try_emplace("T", macroFor(type()));
  if (source.text.find("SUM") != std::string::npos) source.defines.try_emplace("SUM", macroFor(sumType(type())));
  addStep({KernelStep{.source = std::move(source),
                      .shape = shape,
                      .arguments = kernel.arguments,
                      .symbols = kernel.symbols,
                      .needsHopper = kernel.needsHopper},
           kernel.stream});
}

}  // namespace warpglass::operations
