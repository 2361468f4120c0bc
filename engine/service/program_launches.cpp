#include "service/program_launches.h"

#include <algorithm>

#include "compiler/source_text.h"
#include "core/demangle.h"
#include "core/locking.h"
#include "program/program_runner.h"
#include "run/preparation.h"
#include "simulated/simulator_session.h"
#include "user_kernel/from_launch.h"
#include "user_kernel/user_kernel.h"
#include "warpglass/program_files.h"

namespace warpglass {
namespace {

/// Of the ways in which an entry may be spelt, the one that these names have for it.
std::optional<std::string> spellingAmong(const std::vector<std::string>& names, const std::string& lowered) {
  const auto found = std::ranges::find_if(
      names, [&](const std::string& name) { return name == plainName(lowered) || name == demangled(lowered); });
  return found == names.end() ? std::nullopt : std::optional(*found);
}

/// The first of the program's files that has the kernel, with that as its entry. Throws Refusal.
KernelSource sourceOfLaunch(const UserProgram& program, const CapturedLaunch& launch, const Context& context) {
  std::vector<SourceFile> files{{launch.source.fileName, launch.source.text}};
  files.insert(files.end(), program.files.begin(), program.files.end());
  Text cause = say("Its source is not among the program's own files.");
  for (const SourceFile& file : files) {
    if (!file.name.ends_with(".cu")) continue;
    KernelSource source{file.name, file.text, {}, program.defines, program.includeFolders, program.confined};
    // A confined program's folders are those of its own files, and not the user's.
    if (program.confined) source.includeFolders.clear();
    try {
      const Plan plan{.experiment = {.code = UserKernel{source}}};
      if (const auto entry = spellingAmong(user_kernel::possibleEntries(plan, context).names, launch.entry)) {
        source.entry = *entry;
        return source;
      }
    } catch (const CompileFailure& failure) {
      cause = say("%1 does not compile by itself: %2", file.name, failure.findings().front().message);
    }
  }
  throw Refusal(say("%1 cannot run outside its program. %2", launch.info.name, cause));
}

Experiment confinedProgramOf(const Experiment& experiment) {
  const KernelSource& source = experiment.kernel().source;
  UserProgram program{.files = {{source.fileName.ends_with(".cu") ? source.fileName : "kernel.cu", source.text}},
                      .includeFolders = source.includeFolders,
                      .defines = source.defines,
                      .nvccOptions = {"-std=c++20"}};
  if (!source.confined) attachHeaders(program);
  return {.code = std::move(program),
          .device = {DeviceChoice::Kind::Simulator},
          .inspect = Inspect::Off,
          .timeoutSeconds = experiment.timeoutSeconds};
}

/// Throws Refusal, with the reason why there is none.
std::shared_ptr<const CapturedLaunch> firstLaunchOf(const std::vector<std::string>& entries,
                                                    const Experiment& experiment, const Context& context) {
  const auto isWanted = [&](const LaunchInfo&, const std::string& lowered) {
    return spellingAmong(entries, lowered).has_value();
  };
  const Context quiet{context.stop};  // What the program prints is no part of this run.
  const program::FinishedProgram finished =
      program::runProgram(confinedProgramOf(experiment), simulatorDevice(), quiet, {.isLast = isWanted});
  context.throwIfStopped();
  for (const auto& launch : finished.kept) {
    if (launch && isWanted(launch->info, launch->entry)) return launch;
  }
  const Result& result = finished.result;
  throw Refusal(result.verdict == Verdict::Fail ? result.summary : say("It ended without launching the kernel."));
}

}  // namespace

Experiment experimentOfLaunch(const Experiment& ran, const CapturedLaunch& launch, const Context& context) {
  const UserProgram& program = ran.program();
  const auto isUnfused = [](std::string_view option) { return option.ends_with("-fmad=false"); };
  Experiment experiment{.code = UserKernel{.source = sourceOfLaunch(program, launch, context),
                                           .fuseMultiplyAdd = std::ranges::none_of(program.nvccOptions, isUnfused)},
                        .device = ran.device,
                        .timeoutSeconds = ran.timeoutSeconds};
  const std::vector<Text> leftOpen = takeFromLaunch(experiment, launch, user_kernel::Outputs::Expected, context);
  if (!leftOpen.empty())
    throw Refusal(say("%1 cannot run outside its program. %2", launch.info.name, leftOpen.front()));
  return experiment;
}

bool LaunchesFromMain::appliesTo(const Experiment& experiment) {
  return experiment.is<UserKernel>() && guessesTheRest(experiment.kernel()) &&
         declaresMain(codeOf(experiment.kernel().source.text));
}

std::shared_ptr<const LaunchesFromMain::Completion> LaunchesFromMain::complete(const Experiment& experiment,
                                                                               const Context& context) {
  constexpr std::size_t kMostKept = 2;
  const auto completion = std::make_shared<Completion>(Completion{experiment, experiment});
  user_kernel::PossibleEntries entries;
  try {
    entries = user_kernel::possibleEntries(planWithoutCompiling(experiment), context);
  } catch (const CompileFailure&) {
    return completion;  // The run reports it.
  }
  // An operation gives the launch and the arguments, and leaves at most the choice of kernel.
  const bool isOnItsOwn = experiment.operation.empty();
  if (!entries.hasMain || entries.names.size() < (isOnItsOwn ? 1U : 2U)) return completion;

  const KernelSource& source = experiment.kernel().source;
  const std::unique_lock lock = lockUnlessStopped(mutex_, context.stop);
  auto found =
      std::ranges::find_if(found_, [&](const Found& each) { return each.source == source && each.ptx == entries.ptx; });
  if (found == found_.end()) {
    context.step(Phase::Compile, 0);
    Found fresh{source, entries.ptx};
    try {
      fresh.launch = firstLaunchOf(entries.names, experiment, context);
    } catch (const Refusal& refusal) {
      fresh.whyNone = refusal.message();
    }
    found = found_.insert(found_.begin(), std::move(fresh));
    if (found_.size() > kMostKept) found_.pop_back();
  }
  if (found->latest && found->latest->asked == experiment) return found->latest;

  std::vector<Text>& notes = completion->notes;
  if (!found->launch) {
    notes = {say("The text's main gave no launch of the kernel to start from. %1", found->whyNone)};
    return completion;
  }
  if (entries.names.size() > 1) {
    completion->experiment.kernel().source.entry =
        spellingAmong(entries.names, found->launch->entry).value_or(source.entry);
  }
  if (isOnItsOwn) {
    notes = takeFromLaunch(completion->experiment, *found->launch, user_kernel::Outputs::Unchecked, context);
    notes.insert(notes.begin(),
                 say("What was not given comes from the text's main, which ran confined up to its first launch "
                     "of this kernel: %1.",
                     formatLaunch(found->launch->shape())));
  }
  return found->latest = completion;
}

// The data are in no file, so only `*=auto` can ask for them again.
void LaunchesFromMain::Completion::mark(Result& result) const {
  if (experiment.kernel().arguments != asked.kernel().arguments) result.experiment.code = asked.code;
  result.notes.insert(result.notes.begin(), notes.begin(), notes.end());
}

void LaunchesFromMain::Completion::mark(Signature& signature) const {
  for (KernelParameter& parameter : signature.parameters) {
    std::string taken = givenSpec(experiment.kernel(), parameter.name);
    if (taken != givenSpec(asked.kernel(), parameter.name)) parameter.suggestion = std::move(taken);
  }
}

}  // namespace warpglass
