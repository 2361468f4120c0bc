#include "user_kernel/user_kernel.h"

#include <algorithm>

#include "core/strings.h"
#include "operations/planner.h"
#include "user_kernel/specs.h"

namespace warpglass {
namespace user_kernel {
namespace {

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

}  // namespace user_kernel

void planUserKernel(Plan& plan, const Context& context) {
  const user_kernel::UserBuild build = user_kernel::buildUserKernel(plan, context);
  user_kernel::guessLaunch(plan, build, context);
  if (guessesTheRest(plan.experiment.kernel())) user_kernel::guessArguments(plan, build, context);
  const bool besideOperation = plan.mainKernel() != nullptr;
  besideOperation ? user_kernel::replaceImplementation(plan, build) : user_kernel::addOwnStep(plan, build);
  KernelStep& step = *plan.mainKernel();
  step.source = build.source;
  step.fuseMultiplyAdd = build.options.fuseMultiplyAdd;
  step.needsHopper = build.options.needsHopper;
  plan.suspect = true;

  user_kernel::setSymbols(plan, build, context);
  if (!besideOperation) user_kernel::fillOwnBuffers(plan);
  refuseOversized(plan);
  user_kernel::expectFiles(plan, context);
  if (!besideOperation) plan.output = user_kernel::likelyOutput(plan);
  user_kernel::addNotes(plan, build, context);
}

}  // namespace warpglass
