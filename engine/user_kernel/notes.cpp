// What to know of a run of the user's kernel that the run itself would not show.
#include <algorithm>

#include "core/strings.h"
#include "user_kernel/user_kernel.h"

namespace warpglass::user_kernel {
namespace {

void noteLaunchBounds(Plan& plan, const CompiledKernel& kernel) {
  const std::int64_t most = kernel.mostThreads;
  LaunchShape shape = plan.mainKernel()->shape;
  const std::int64_t threads = shape.block.volume();
  if (most == 0 || threads <= most) return;
  shape.block = {most};
  plan.launchNotes.push_back(
      {true, Culprit::Block, say("A block has %1 threads, but the kernel's __launch_bounds__ allow %2.", threads, most),
       say("Use a block of %1", most), shape});
}

void noteSharedOptIn(Plan& plan, const CompiledKernel& kernel) {
  const std::int64_t dynamicBytes = plan.mainKernel()->shape.sharedBytes;
  const std::int64_t bytes = dynamicBytes + kernel.resources.staticSharedBytes;
  if (dynamicBytes == 0 || bytes <= kSharedBytesWithoutOptIn) return;
  plan.notes.push_back(say(
      "A block takes %1 bytes of shared memory, and more than 48 KiB needs an opt-in. Warpglass made it for you. Your "
      "own launch fails unless this comes first: cudaFuncSetAttribute(%2, cudaFuncAttributeMaxDynamicSharedMemorySize, "
      "%3);",
      grouped(bytes), kernel.name, dynamicBytes));
}

void noteWhatDidNotRun(Plan& plan, const UserBuild& build) {
  constexpr std::size_t kMostNamed = 8;
  std::vector<std::string> others = build.debug->entries;
  std::erase(others, build.debug->name);
  for (const Step& step : plan.steps) {
    const auto* kernel = std::get_if<KernelStep>(&step.action);
    if (kernel && kernel->source.text == build.source.text) std::erase(others, kernel->source.entry);
  }
  if (others.size() > kMostNamed) {
    others.resize(kMostNamed);
    others.emplace_back("…");
  }
  if (!others.empty()) {
    plan.notes.push_back(
        say("Only %1 was run and checked, and not the text's other kernels: %2. To run one, make it the entry.",
            build.debug->name, listOf(others, std::identity())));
  }
  if (build.debug->hasMain) {
    plan.notes.push_back(
        say("The kernel ran on its own, so this says nothing of the text's main. To check the whole "
            "program, run it with warpglass-cli exec."));
  }
}

}  // namespace

void addNotes(Plan& plan, const UserBuild& build, const Context& context) {
  noteLaunchBounds(plan, *build.debug);
  if (plan.mainKernel()->shape.sharedBytes > 0) noteSharedOptIn(plan, *build.optimised(context));
  noteWhatDidNotRun(plan, build);
}

}  // namespace warpglass::user_kernel
