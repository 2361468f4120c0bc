// Compiles the text that a plan's main launch is to run, with the entry and the macros that suit it.
#include <algorithm>

#include "compiler/source_text.h"
#include "core/demangle.h"
#include "core/strings.h"
#include "ptx/outline.h"
#include "user_kernel/user_kernel.h"

namespace warpglass::user_kernel {
namespace {

using Macros = std::map<std::string, std::string>;

std::int64_t errorsIn(const CompileFailure& failure) {
  return std::ranges::count(failure.findings(), Severity::Error, &Finding::severity);
}

/// An edited implementation needs its macros. In another text they may clash with a name, such as a template's T. So
/// they come first only where the text's own #if asks about one.
std::vector<Macros> macrosToTry(const KernelSource& source, const Macros& offered) {
  const std::string code = codeOf(source.text);
  Macros tested = offered;
  std::erase_if(tested, [&](const auto& macro) { return !testsMacro(code, macro.first); });
  std::vector<Macros> choices = tested.empty() ? std::vector{tested, offered} : std::vector{offered, tested, Macros()};
  choices.erase(std::unique(choices.begin(), choices.end()), choices.end());
  return choices;
}

void compileWithSuitableMacros(UserBuild& build, const KernelSource& builtIn, const Context& context) {
  std::vector<CompileFailure> failures;
  for (const Macros& macros : macrosToTry(build.source, builtIn.defines)) {
    KernelSource source = build.source;
    source.defines.insert(macros.begin(), macros.end());
    try {
      build.debug = compile(source, build.options, context.stop);
      build.source = std::move(source);
      return;
    } catch (const CompileFailure& failure) {
      failures.push_back(failure);
    }
  }
  throw CompileFailure(*std::ranges::min_element(failures, {}, errorsIn));
}

void compileBesideImplementation(UserBuild& build, const KernelSource& builtIn, const Context& context) {
  if (build.source.entry.empty() && !builtIn.entry.empty() &&
      mentionsName(codeOf(build.source.text), bareName(builtIn.entry))) {
    try {
      build.source.entry = builtIn.entry;
      return compileWithSuitableMacros(build, builtIn, context);
    } catch (const Refusal& refusal) {
      if (refusal.culprit() != Culprit::Entry) throw;
      build.source.entry.clear();
    }
  }
  compileWithSuitableMacros(build, builtIn, context);
}

std::vector<SourceVariable> parametersOf(const UserBuild& build) {
  const SourceFunction* entry = build.info.function(build.debug->loweredName);
  if (!entry)
    throw Refusal(say("The compiler did not describe the parameters of %1.", build.debug->name), Culprit::Entry);
  std::vector<SourceVariable> parameters;
  for (const SourceVariable& variable : entry->variables) {
    if (!variable.isParameter) continue;
    std::string& name = parameters.emplace_back(variable).name;
    // The parameters of a pack share one name.
    if (name.empty() || std::ranges::count(parameters, name, &SourceVariable::name) > 1) {
      name = "argument" + std::to_string(parameters.size());
    }
  }
  return parameters;
}

/// Throws UnclearEntry too. `entry` replaces the source's own.
UserBuild describedBuild(const Plan& plan, const std::optional<std::string>& entry, const Context& context) {
  const UserKernel* own = std::get_if<UserKernel>(&plan.experiment.code);
  const KernelStep* builtIn = plan.mainKernel();
  if (!own && !builtIn) throw Refusal(say("A library's kernels have no text to show."));
  UserBuild build{own ? own->source : builtIn->source};
  build.source.entry = entry.value_or(build.source.entry);
  build.options = {.computeCapability = plan.device.limits.computeCapability,
                   .build = Build::Debug,
                   .fuseMultiplyAdd = own ? own->fuseMultiplyAdd : builtIn->fuseMultiplyAdd};
  compileBesideImplementation(build, builtIn ? builtIn->source : KernelSource{}, context);
  build.options.needsHopper = build.debug->needsHopper && build.options.computeCapability == 90;
  build.info = readDebugInfo(*build.debug);
  build.parameters = parametersOf(build);
  return build;
}

/// The first that can take the operation's arguments, or else the first of all.
UserBuild likeliestBuild(const Plan& plan, const std::vector<std::string>& candidates, const Context& context) {
  constexpr std::size_t kMostTried = 8;  // Each instance of a template is compiled by itself.
  for (std::size_t index = 0; plan.mainKernel() && index < std::min(candidates.size(), kMostTried); ++index) {
    UserBuild build = describedBuild(plan, candidates[index], context);
    if (keptArguments(plan, build.parameters)) return build;
  }
  return describedBuild(plan, candidates.front(), context);
}

}  // namespace

std::shared_ptr<const CompiledKernel> UserBuild::optimised(const Context& context) const {
  CompileOptions optimising = options;
  optimising.build = Build::Optimised;
  return compile(source, optimising, context.stop);
}

std::string UserBuild::declaration() const {
  const Text list = listOf(parameters, [](const SourceVariable& each) { return each.type->name + " " + each.name; });
  return debug->name.substr(0, debug->name.find('(')) + "(" + list.english() + ")";
}

UserBuild buildUserKernel(const Plan& plan, const Context& context) {
  try {
    return describedBuild(plan, std::nullopt, context);
  } catch (const UnclearEntry& unclear) {
    const Experiment& experiment = plan.experiment;
    if (unclear.candidates().empty() || !experiment.is<UserKernel>() || !guessesTheRest(experiment.kernel())) throw;
    return likeliestBuild(plan, unclear.candidates(), context);
  }
}

PossibleEntries possibleEntries(const Plan& plan, const Context& context) {
  try {
    const auto debug = describedBuild(plan, std::nullopt, context).debug;
    return {{debug->name}, debug->hasMain, debug->ptx};
  } catch (const UnclearEntry& unclear) {
    if (unclear.candidates().empty()) return {};
    const auto debug = describedBuild(plan, unclear.candidates().front(), context).debug;
    return {unclear.candidates(), debug->hasMain, debug->ptx};
  }
}

std::vector<std::string> usedVariables(const UserBuild& build) {
  if (build.debug->variables.empty()) return {};
  const ptx::Unit outline = ptx::outline(build.debug->ptx);
  const ptx::Usage usage = ptx::usageOf(outline, build.debug->loweredName);
  std::vector<std::string> names;
  for (const auto& [name, variable] : build.debug->variables) {
    if (usage.names.contains(variable.loweredName) && build.info.variables.contains(name)) names.push_back(name);
  }
  return names;
}

}  // namespace warpglass::user_kernel
