#include "user_kernel/user_kernel.h"

#include <algorithm>

#include "compiler/launch_hints.h"
#include "compiler/ptx_outline.h"
#include "core/strings.h"
#include "operations/planner.h"
#include "user_kernel/specs.h"

namespace warpglass {
namespace operations {
namespace {

std::int64_t errorsIn(const CompileFailure& failure) {
  return std::ranges::count(failure.findings(), Severity::Error, &Finding::severity);
}

/// An edited implementation needs its macros. In another text they may clash with a name, such as a template's T.
void compileWithSuitableMacros(UserBuild& build, const KernelSource& builtIn, const Context& context) {
  KernelSource first = build.source, second = build.source;
  const bool expectsMacros = contains(build.source.text, "#ifndef");
  (expectsMacros ? first : second).defines.insert(builtIn.defines.begin(), builtIn.defines.end());
  const auto attempt = [&](const KernelSource& source) {
    build.debug = compile(source, build.options, context.stop);
    build.source = source;
  };
  try {
    attempt(first);
  } catch (const CompileFailure& firstFailure) {
    if (first == second) throw;
    try {
      attempt(second);
    } catch (const CompileFailure& secondFailure) {
      throw errorsIn(secondFailure) < errorsIn(firstFailure) ? secondFailure : firstFailure;
    }
  }
}

void compileBesideImplementation(UserBuild& build, const KernelSource& builtIn, const Context& context) {
  if (build.source.entry.empty() && contains(build.source.text, before(builtIn.entry, "<"))) {
    try {
      build.source.entry = builtIn.entry;
      return compileWithSuitableMacros(build, builtIn, context);
    } catch (const Refusal&) {
      build.source.entry.clear();
    }
  }
  compileWithSuitableMacros(build, builtIn, context);
}

/// Where the entry is open, or no longer in the text, takes the one that the text launches first.
void compileLikeliestEntry(UserBuild& build, const KernelSource& builtIn, const Context& context) {
  try {
    compileBesideImplementation(build, builtIn, context);
  } catch (const UnclearEntry& unclear) {
    const std::vector<std::string>& entries = unclear.entries();
    const auto launched = std::ranges::find(entries, launchHintsOf(build.source).entry, bareName);
    build.source.entry = launched != entries.end() ? *launched : entries.front();
    compileWithSuitableMacros(build, builtIn, context);
  }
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

bool sameIgnoringCase(std::string_view left, std::string_view right) {
  return std::ranges::equal(left, right,
                            [](unsigned char a, unsigned char b) { return std::tolower(a) == std::tolower(b); });
}

std::vector<Argument> implementationsArguments(const Plan& plan, const UserBuild& build) {
  if (auto kept = keptArguments(plan, build.parameters)) return std::move(*kept);
  throw Refusal(
      say("%1 does not fit the arguments that %2 passes, which are: %3. Give each of its arguments; they may "
          "name the operation's tensors and parameters.",
          build.declaration(), plan.experiment.operation, listOf(plan.mainKernel()->arguments, &Argument::name)),
      Culprit::Argument);
}

bool usesScratch(const Plan& plan, const std::vector<Argument>& arguments) {
  return std::ranges::any_of(arguments, [&](const Argument& argument) {
    const auto* pointer = std::get_if<Pointer>(&argument.value);
    return pointer && plan.tensors[pointer->tensor].role == Role::Scratch;
  });
}

/// Other launches of the edited file run the edited text too, if they can. Those that follow up on the main one go,
/// where the new kernel leaves them nothing to work on.
void adaptOtherSteps(Plan& plan, const UserBuild& build, const std::vector<Argument>& arguments, bool keepsArguments) {
  const KernelStep original = *plan.mainKernel();
  const bool isOnItsOwn = usesScratch(plan, original.arguments) ? !usesScratch(plan, arguments) : !keepsArguments;
  if (isOnItsOwn) {
    plan.steps = {plan.steps[plan.mainStep]};
    plan.mainStep = 0;
    return;
  }
  for (std::size_t index = 0; index < plan.steps.size(); ++index) {
    auto* step = std::get_if<KernelStep>(&plan.steps[index].action);
    if (!step || index == plan.mainStep || step->source.text != original.source.text || !keepsArguments) continue;
    if (step->source == original.source) {
      Plan asMain = plan;
      asMain.mainStep = index;
      step->arguments = implementationsArguments(asMain, build);
      step->source = build.source;
    } else if (std::ranges::count(build.debug->entries, step->source.entry) > 0) {
      step->source.text = build.source.text;
      step->source.defines.insert(build.source.defines.begin(), build.source.defines.end());
    }
    step->fuseMultiplyAdd = build.options.fuseMultiplyAdd;
  }
}

/// What the implementation's launch was meant to cover says nothing of another kernel's.
void forgetCoverage(Plan& plan) {
  plan.coverage.reset();
  plan.launchNotes = brokenLimits(plan.mainKernel()->shape, {}, plan.device.limits);
}

void replaceImplementation(Plan& plan, const UserBuild& build) {
  const bool keepsArguments = plan.experiment.kernel().arguments.empty();
  std::vector<Argument> arguments = bindArguments(plan, build);
  if (keepsArguments) arguments = implementationsArguments(plan, build);
  adaptOtherSteps(plan, build, arguments, keepsArguments);
  KernelStep& step = *plan.mainKernel();
  if (!keepsArguments || build.source.entry != step.source.entry) forgetCoverage(plan);
  step.arguments = std::move(arguments);

  const auto isDeclared = [&](const std::string& name) { return build.debug->variables.contains(name); };
  std::erase_if(step.symbols, [&](const Argument& symbol) { return !isDeclared(symbol.name); });
  for (TensorInfo& tensor : plan.tensors) {
    if (tensor.placement != Placement::Symbol || isDeclared(tensor.name)) continue;
    tensor.placement = Placement::Linear;
    tensor.storageNote = {};
  }
}

void addOwnStep(Plan& plan, const UserBuild& build) {
  const Experiment& experiment = plan.experiment;
  if (!experiment.parameters.empty()) {
    const std::string& name = experiment.parameters.begin()->first;
    throw Refusal(say("%1 cannot be set without an operation. Give it as an argument or a macro.", name),
                  Culprit::named(name));
  }
  const LaunchShape shape{experiment.grid.value_or(Dim3{}), experiment.block.value_or(Dim3{}),
                          experiment.sharedBytes.value_or(0)};
  if (!experiment.grid && !experiment.block) {
    plan.notes.push_back(say("No grid or block was given, so the kernel ran as one thread."));
  }
  plan.steps = {{KernelStep{.shape = shape, .arguments = bindArguments(plan, build)}}};
  plan.mainStep = 0;
  forgetCoverage(plan);
}

void noteLaunchBounds(Plan& plan, const CompiledKernel& kernel) {
  const std::string_view head = between(kernel.ptx, ".entry " + kernel.loweredName + "(", "{");
  const std::int64_t most = leadingNumber(after(head, ".maxntid"));
  LaunchShape shape = plan.mainKernel()->shape;
  const std::int64_t threads = shape.block.volume();
  if (most == 0 || threads <= most) return;
  shape.block = {most};
  plan.launchNotes.push_back(
      {true, Culprit::Block, say("A block has %1 threads, but the kernel's __launch_bounds__ allow %2.", threads, most),
       say("Use a block of %1", most), shape});
}

/// The one with a reference; or else the last that the kernel may write, preferring one that the user left unfilled.
std::string likelyOutput(const Plan& plan) {
  if (!plan.expectations.empty()) return plan.expectations.front().tensor;
  const auto rank = [&](const TensorInfo& tensor) {
    return std::tuple(tensor.isWritten(), tensor.placement != Placement::Symbol,
                      plan.fills.at(tensor.name).kind == Fill::Kind::Zeros);
  };
  const TensorInfo* best = nullptr;
  for (const TensorInfo& tensor : plan.tensors) {
    if (!best || rank(tensor) >= rank(*best)) best = &tensor;
  }
  return best ? best->name : "";
}

}  // namespace

std::string UserBuild::declaration() const {
  const Text list = listOf(parameters, [](const SourceVariable& each) { return each.type->name + " " + each.name; });
  return debug->name.substr(0, debug->name.find('(')) + "(" + list.english() + ")";
}

UserBuild buildUserKernel(const Plan& plan, const Context& context) {
  const UserKernel* own = std::get_if<UserKernel>(&plan.experiment.code);
  const KernelStep* builtIn = plan.mainKernel();
  if (!own && !builtIn) throw Refusal(say("A library's kernels have no text to show."));
  UserBuild build{own ? own->source : builtIn->source};
  const int capability = plan.device.limits.computeCapability;
  const bool usesHopper = capability == 90 && contains(build.source.text, "wgmma");
  build.options = {capability, usesHopper || (builtIn && builtIn->needsHopper), Build::Debug,
                   own ? own->fuseMultiplyAdd : builtIn->fuseMultiplyAdd};
  const auto compileText = own && guessesTheRest(*own) ? compileLikeliestEntry : compileBesideImplementation;
  compileText(build, builtIn ? builtIn->source : KernelSource{}, context);
  build.info = readDebugInfo(*build.debug);
  build.parameters = parametersOf(build);
  return build;
}

std::optional<Argument> adapted(const Argument& argument, const SourceVariable& parameter) {
  using Kind = SourceType::Kind;
  const SourceType& type = *parameter.type;
  if (const auto* scalar = std::get_if<Scalar>(&argument.value)) {
    if (type.kind == Kind::Pointer || type.kind == Kind::Struct) return std::nullopt;
    if (type.dataType == scalar->type) return argument;
    try {
      if (const auto converted = parseScalar(argument.name, formatScalar(*scalar), type)) {
        return Argument{argument.name, *converted};
      }
    } catch (const Refusal&) {
      return std::nullopt;
    }
    return std::nullopt;
  }
  constexpr std::int64_t kTensorMapBytes = 128;
  const auto* aggregate = std::get_if<Aggregate>(&argument.value);
  const bool fits =
      std::holds_alternative<Pointer>(argument.value)
          ? type.kind == Kind::Pointer
          : type.kind == Kind::Struct && type.sizeBytes == (aggregate ? aggregate->sizeBytes : kTensorMapBytes);
  return fits ? std::optional(argument) : std::nullopt;
}

std::optional<Argument> offeredByName(const Plan& plan, const SourceVariable& parameter) {
  std::vector<Argument> offers = plan.mainKernel()->arguments;
  for (std::size_t index = 0; index < plan.tensors.size(); ++index) {
    offers.push_back({plan.tensors[index].name, Pointer{index}});
  }
  for (const auto& [name, value] : plan.experiment.parameters) {
    if (const auto* whole = std::get_if<std::int64_t>(&value)) {
      offers.push_back({name, Scalar{DataType::I64, static_cast<std::uint64_t>(*whole)}});
    }
  }
  for (const Argument& offer : offers) {
    if (!sameIgnoringCase(offer.name, parameter.name)) continue;
    if (auto argument = adapted(offer, parameter)) return argument;
  }
  return std::nullopt;
}

std::optional<std::vector<Argument>> keptArguments(const Plan& plan, const std::vector<SourceVariable>& parameters) {
  const std::vector<Argument>& passed = plan.mainKernel()->arguments;
  std::vector<Argument> byName, inOrder;
  for (std::size_t index = 0; index < parameters.size(); ++index) {
    if (auto argument = offeredByName(plan, parameters[index])) byName.push_back(std::move(*argument));
    if (passed.size() != parameters.size()) continue;
    if (auto argument = adapted(passed[index], parameters[index])) inOrder.push_back(std::move(*argument));
  }
  if (byName.size() == parameters.size()) return byName;
  if (inOrder.size() == parameters.size()) return inOrder;
  return std::nullopt;
}

}  // namespace operations

void planUserKernel(Plan& plan, const Context& context) {
  const operations::UserBuild build = operations::buildUserKernel(plan, context);
  if (guessesTheRest(plan.experiment.kernel())) operations::guessArguments(plan, build, context);
  const bool besideOperation = plan.mainKernel() != nullptr;
  besideOperation ? operations::replaceImplementation(plan, build) : operations::addOwnStep(plan, build);
  KernelStep& step = *plan.mainKernel();
  step.source = build.source;
  step.fuseMultiplyAdd = build.options.fuseMultiplyAdd;
  step.needsHopper = build.options.needsHopper;
  plan.suspect = true;
  operations::noteLaunchBounds(plan, *build.debug);

  operations::setSymbols(plan, build, context);
  if (!besideOperation) operations::fillOwnBuffers(plan);
  refuseOversized(plan);
  operations::expectFiles(plan, context);
  if (!besideOperation) plan.output = operations::likelyOutput(plan);
}

}  // namespace warpglass
