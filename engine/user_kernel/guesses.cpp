// Arguments that make a first run possible, where the user has given none.
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "core/arithmetic.h"
#include "core/strings.h"
#include "user_kernel/leaves.h"
#include "user_kernel/specs.h"
#include "user_kernel/user_kernel.h"

namespace warpglass::user_kernel {
namespace {

using Kind = SourceType::Kind;

bool mentions(std::string name, std::initializer_list<std::string_view> words) {
  std::ranges::transform(name, name.begin(), [](unsigned char letter) { return std::tolower(letter); });
  return std::ranges::any_of(
      words, [&](std::string_view word) { return word.size() == 1 ? name == word : contains(name, word); });
}

bool isWhole(const SourceType& type) { return type.kind == Kind::Signed || type.kind == Kind::Unsigned; }
bool isPitch(const SourceVariable& parameter) {
  return isWhole(*parameter.type) && mentions(parameter.name, {"pitch"});
}
bool isReadOnly(const SourceType& pointer) { return pointer.element && pointer.element->isConst; }

/// The value of a number that is no size.
std::optional<std::string> smallNumberFor(const std::string& name, const SourceType& type) {
  if (type.kind == Kind::Boolean) return "false";
  if (mentions(name, {"offset", "start", "first", "begin"})) return "0";
  if (!isWhole(type) || type.sizeBytes < 4 || mentions(name, {"step", "inc", "stride", "seed", "value"})) return "1";
  if (mentions(name, {"radius", "mask", "filter", "kernel", "iter", "channel", "shift", "factor"})) return "3";
  return std::nullopt;
}

int axisOfSize(const std::string& name) {
  return mentions(name, {"depth", "slices", "nz"}) ? 2 : mentions(name, {"height", "row", "ny", "h", "m"}) ? 1 : 0;
}

DataType bufferTypeOf(const SourceType& pointer) {
  return pointer.element ? pointer.element->uniformType().value_or(DataType::U8) : DataType::F32;
}

/// From names and types: an element for each thread, unless the user gives sizes.
class Suggester {
 public:
  Suggester(const Experiment& experiment, const UserBuild& build, const Dim3& grid, const Dim3& block)
      : parameters_(build.parameters), hasPitch_(std::ranges::any_of(parameters_, isPitch)) {
    for (int axis = 0; axis < 3; ++axis) extent_[axis] = saturatingProduct({grid[axis], block[axis]});
    threads_ = extent_.volume();
    takeGivenSizes(experiment, grid, block);
  }

  /// `reachBytes` is how far the kernel was seen to reach into that buffer, or 0.
  KernelParameter describe(std::size_t index, std::int64_t reachBytes) const {
    const SourceVariable& parameter = parameters_[index];
    const SourceType& type = *parameter.type;
    KernelParameter described{parameter.name, type.name};
    if (type.kind == Kind::Pointer) {
      const std::string buffer = specOf(type, shapeOf(index, reachBytes));
      described.kind = KernelParameter::Kind::Pointer;
      described.suggestion = buffer + (isOutput(parameter) ? "" : fillFor(type));
      for (const char* fill : {"", ":random", ":iota", ":ones"}) described.choices.push_back(buffer + fill);
    } else if (type.kind == Kind::Struct) {
      described.kind = KernelParameter::Kind::Struct;
      described.type += " " + formatFields(type);
      described.suggestion = valueFor(parameter.name, type, !isOutput(parameter));
    } else {
      described.suggestion = numberFor(index);
    }
    return described;
  }

  bool knowsSizes() const { return hasPitch_; }
  const Dim3& extent() const { return extent_; }

 private:
  void takeGivenSizes(const Experiment& experiment, const Dim3& grid, const Dim3& block) {
    std::optional<std::int64_t> given[3];
    int named[3] = {};
    bool isLength = false;
    for (const SourceVariable& parameter : parameters_) {
      if (isPitch(parameter) || smallNumberFor(parameter.name, *parameter.type)) continue;
      const int axis = extent_[axisOfSize(parameter.name)] > 1 ? axisOfSize(parameter.name) : 0;
      ++named[axis];
      isLength = mentions(parameter.name, {"n", "size", "count", "len", "elem"});
      const Value typed = parseValue(experiment.is<UserKernel>() ? givenSpec(experiment.kernel(), parameter.name) : "");
      const auto* whole = std::get_if<std::int64_t>(&typed);
      if (whole && *whole > 0 && !given[axis]) given[axis] = *whole;
    }
    // A length that leaves the last block part empty shows whether the kernel has its guard.
    const bool hasBlocksInARow = grid.x > 1 && extent_.x == threads_;
    if (!given[0] && named[0] == 1 && isLength && hasBlocksInARow) given[0] = extent_.x - block.x / 4;
    if (extent_.y > 1 && named[1] == 0) given[1] = given[0];
    for (int axis = 0; axis < 3; ++axis) extent_[axis] = given[axis].value_or(extent_[axis]);
    sizesAreClear_ = named[0] == 1;
  }

  /// Many kernels leave `const` out, and write only to their last pointer.
  bool isOutput(const SourceVariable& parameter) const {
    const SourceVariable* last = nullptr;
    int buffers = 0;
    bool usesConst = false;
    for (const SourceVariable& each : parameters_) {
      if ((each.type->kind != Kind::Pointer && each.type->kind != Kind::Struct) || each.type->uniformType()) continue;
      usesConst = usesConst || isReadOnly(*each.type);
      last = &each;
      ++buffers;
    }
    const auto isNamedOutput = [](const SourceVariable& each) {
      return mentions(each.name, {"out", "odata", "dst", "dest", "result"});
    };
    if (usesConst) return !isReadOnly(*parameter.type);
    return std::ranges::any_of(parameters_, isNamedOutput) ? isNamedOutput(parameter)
                                                           : &parameter == last && buffers > 1;
  }

  /// Whole numbers are often indices, so they must not be negative.
  static const char* fillFor(const SourceType& pointer) {
    if (pointer.element && !pointer.element->uniformType()) return "";
    return isInteger(bufferTypeOf(pointer)) ? ":iota" : ":random";
  }

  std::vector<std::int64_t> usualShape(const SourceType& pointer) const {
    const SourceType* element = pointer.element.get();
    std::vector<std::int64_t> shape{extent_.z, extent_.y, extent_.x};
    while (shape.size() > (hasPitch_ ? 2 : 1) && shape.front() == 1) shape.erase(shape.begin());
    if (!element) return shape;
    if (element->kind == Kind::Array) {
      shape = element->extents();
      shape.insert(shape.begin(), shape.front());
    }
    const std::int64_t parts = element->innermost().sizeBytes / sizeOf(bufferTypeOf(pointer));
    shape.back() = saturatingProduct({shape.back(), std::max<std::int64_t>(parts, 1)});
    return shape;
  }

  std::vector<std::int64_t> shapeOf(std::size_t index, std::int64_t reachBytes) const {
    const SourceType& pointer = *parameters_[index].type;
    std::vector<std::int64_t> shape = usualShape(pointer);
    std::int64_t usual = 1;
    for (const std::int64_t size : shape) usual = saturatingProduct({usual, size});
    const std::int64_t count = divideUp(reachBytes, sizeOf(bufferTypeOf(pointer)));
    // Where a parameter tells the size, a modest overrun is the kernel's mistake and not the guess's.
    const std::int64_t tolerated = sizesAreClear_ ? std::max(usual, threads_) / 2 * 3 : usual;
    if (count <= tolerated) return shape;
    const auto side = static_cast<std::int64_t>(std::sqrt(count));
    if (side * side == count && (shape.size() == 2 || side == extent_.x)) return {side, side};
    if (shape.size() == 2 && count % shape.back() == 0) return {count / shape.back(), shape.back()};
    return {count};
  }

  std::string specOf(const SourceType& pointer, const std::vector<std::int64_t>& shape) const {
    return fmt::format("{}{}[{}]", hasPitch_ ? "pitched:" : "", nameOf(bufferTypeOf(pointer)), fmt::join(shape, ","));
  }

  std::string numberFor(std::size_t index) const {
    const SourceVariable& parameter = parameters_[index];
    if (isPitch(parameter)) {
      // A pitch is that of the nearest buffer before it.
      for (std::size_t distance = 1; distance < parameters_.size(); ++distance) {
        const SourceVariable& other = parameters_[(index + parameters_.size() - distance) % parameters_.size()];
        if (other.type->kind == Kind::Pointer) return other.name + ".pitch";
      }
    }
    return valueFor(parameter.name, *parameter.type, false);
  }

  std::string valueFor(const std::string& name, const SourceType& type, bool isFilled) const {
    if (type.kind == Kind::Pointer) return specOf(type, usualShape(type)) + (isFilled ? fillFor(type) : "");
    if (type.name.ends_with("cudaPitchedPtr")) {
      return fmt::format("pitched:f32[{},{},{}]{}", extent_.z, extent_.y, extent_.x, isFilled ? ":random" : "");
    }
    if (type.kind != Kind::Struct && type.kind != Kind::Array) {
      if (mentions(name, {"stride"}) && extent_.y > 1) return std::to_string(extent_.x);
      const int axis = axisOfSize(name);
      return smallNumberFor(name, type)
          .value_or(std::to_string(extent_[axis == 1 && extent_.y == 1 && !hasPitch_ ? 0 : axis]));
    }
    const auto isSize = [](const SourceType::Member& member) { return isWhole(*member.type); };
    if (std::ranges::count_if(type.members, isSize) > 1 && extent_.y == 1 && extent_.x > 1 && extent_.x <= 1024) {
      // A matrix under a row of threads: each of them takes a whole row or column.
      Suggester square = *this;
      square.extent_.y = extent_.x;
      return square.valueFor(name, type, isFilled);
    }
    std::vector<std::string> fields(type.count, type.element ? valueFor(name, *type.element, isFilled) : "");
    for (const SourceType::Member& member : type.members) {
      fields.push_back(valueFor(member.name, *member.type, isFilled));
    }
    return fmt::format("{{{}}}", fmt::join(fields, ","));
  }

  const std::vector<SourceVariable>& parameters_;
  bool hasPitch_, sizesAreClear_ = false;
  Dim3 extent_;  ///< Of the data.
  std::int64_t threads_ = 1;
};

/// The operation's names that suit a parameter. For a pointer to const its inputs come first, and otherwise its
/// outputs.
std::vector<std::string> offersFor(const Plan& plan, const SourceVariable& parameter, bool isLastPointer) {
  std::vector<std::string> names;
  const auto offer = [&](const std::string& name) {
    SourceVariable renamed = parameter;
    renamed.name = name;
    if (offeredByName(plan, renamed) && std::ranges::count(names, name) == 0) names.push_back(name);
  };
  const bool wantsOutput =
      !isReadOnly(*parameter.type) && (isLastPointer || mentions(parameter.name, {"out", "sum", "res"}));
  for (const TensorInfo& tensor : plan.tensors) {
    if (tensor.isWritten() == wantsOutput && tensor.role != Role::Scratch) offer(tensor.name);
  }
  for (const TensorInfo& tensor : plan.tensors) offer(tensor.name);
  for (const Argument& argument : plan.mainKernel()->arguments) offer(argument.name);
  for (const auto& named : plan.experiment.parameters) offer(named.first);
  return names;
}

void suggestFromOperation(const Plan& plan, const UserBuild& build, std::vector<KernelParameter>& described) {
  const auto kept = keptArguments(plan, build.parameters);
  std::vector<std::string> chosen(build.parameters.size());
  std::size_t lastPointer = 0;
  for (std::size_t index = 0; index < chosen.size(); ++index) {
    const auto known = kept ? (*kept)[index] : offeredByName(plan, build.parameters[index]);
    if (known) chosen[index] = known->name;
    if (build.parameters[index].type->kind == Kind::Pointer) lastPointer = index;
  }
  for (std::size_t index = 0; index < chosen.size(); ++index) {
    KernelParameter& parameter = described[index];
    parameter.choices = offersFor(plan, build.parameters[index], index == lastPointer);
    const auto unused = std::ranges::find_if(
        parameter.choices, [&](const std::string& name) { return std::ranges::count(chosen, name) == 0; });
    const bool isFactor = build.parameters[index].type->kind == Kind::Real;
    if (chosen[index].empty() && unused != parameter.choices.end() && !isFactor) chosen[index] = *unused;
    if (!chosen[index].empty()) parameter.suggestion = chosen[index];
  }
}

std::vector<Binding> completed(const UserKernel& kernel, const std::vector<KernelParameter>& described) {
  std::vector<Binding> arguments;
  for (const KernelParameter& parameter : described) {
    const std::string given = givenSpec(kernel, parameter.name);
    arguments.push_back({parameter.name, given.empty() ? parameter.suggestion : given});
  }
  return arguments;
}

Trial trialWith(Plan plan, const UserBuild& build, std::vector<Binding> arguments, const Context& context) {
  plan.experiment.kernel().source = build.source;
  plan.experiment.kernel().arguments = std::move(arguments);
  return runTrial(std::move(plan), context);
}

/// Whether what a guess puts behind it, which is zeros, would be null pointers.
bool leadsToPointers(const SourceType& type) {
  if (type.kind != Kind::Pointer) {
    return std::ranges::any_of(type.innermost().members,
                               [](const SourceType::Member& member) { return leadsToPointers(*member.type); }) ||
           (type.kind == Kind::Array && leadsToPointers(type.innermost()));
  }
  // A function or a union may be anything, and a struct behind a member's pointer is known only by its name.
  const SourceType* element = type.element.get();
  return element && (holdsPointers(*element) || element->kind == Kind::Other ||
                     (element->kind == Kind::Struct && element->members.empty()));
}

/// A fault through a null pointer that is ours, and not the user's, must not become their finding.
void refuseGuessedNulls(const Plan& plan, const UserBuild& build, const std::vector<Binding>& arguments,
                        const Context& context) {
  const UserKernel& kernel = plan.experiment.kernel();
  std::vector<Refusal> suspects;
  for (const SourceVariable& parameter : build.parameters) {
    if (!givenSpec(kernel, parameter.name).empty() || !leadsToPointers(*parameter.type)) continue;
    suspects.emplace_back(
        say("%1 is of type %2, so it leads to further pointers, which cannot be guessed. Add a main that "
            "sets them, and run the whole program with warpglass-cli exec.",
            parameter.name, parameter.type->name),
        Culprit::named(parameter.name));
  }
  for (const std::string& name : usedVariables(build)) {
    if (!holdsPointers(*build.info.variables.at(name)) || std::ranges::count(kernel.buffers, name, &Binding::name) > 0)
      continue;
    suspects.emplace_back(
        say("The variable %1 is for the host to point at memory, which cannot be guessed. Give a pointer "
            "a buffer of its name, as in --buffer %1=f32[100], or run a whole program with warpglass-cli exec.",
            name),
        Culprit::named(name));
  }
  if (!suspects.empty() && trialWith(plan, build, arguments, context).strays) throw Refusal(suspects.front());
}

}  // namespace

void guessLaunch(Plan& plan, const UserBuild& build, const Context& context) {
  Experiment& experiment = plan.experiment;
  if (plan.mainKernel() || !experiment.is<UserKernel>() || !guessesTheRest(experiment.kernel())) return;
  const std::vector<LaunchShape> launches = likelyLaunches(experiment, build);
  const bool hasGrid = experiment.grid.has_value();
  for (const LaunchShape& launch : launches) {
    Dim3 grid = launch.grid;
    // Along the axes on which the kernel has several blocks, they cover the sizes that the user gave.
    const Dim3 sizes = Suggester(experiment, build, launch.grid, launch.block).extent();
    for (int axis = 0; axis < 3 && !hasGrid; ++axis) {
      if (grid[axis] > 1) grid[axis] = std::max(grid[axis], divideUp(sizes[axis], launch.block[axis]));
    }
    experiment.grid = grid;
    experiment.block = launch.block;
    if (launch.sharedBytes > 0) experiment.sharedBytes = launch.sharedBytes;
    if (&launch == &launches.back()) return;
    const std::vector<Binding> arguments = completed(experiment.kernel(), describeParameters(plan, build, context));
    if (!trialWith(plan, build, arguments, context).overrunsShared) return;
  }
}

std::vector<KernelParameter> describeParameters(const Plan& plan, const UserBuild& build, const Context& context) {
  const Experiment& experiment = plan.experiment;
  const Suggester suggester(experiment, build, experiment.grid.value_or(Dim3{}), experiment.block.value_or(Dim3{}));
  std::vector<KernelParameter> described;
  described.reserve(build.parameters.size());
  for (std::size_t index = 0; index < build.parameters.size(); ++index)
    described.push_back(suggester.describe(index, 0));
  if (plan.mainKernel()) {
    suggestFromOperation(plan, build, described);
    return described;
  }
  const UserKernel& kernel = experiment.kernel();
  const auto isGuessedBuffer = [&](const KernelParameter& parameter) {
    return parameter.kind == KernelParameter::Kind::Pointer && givenSpec(kernel, parameter.name).empty();
  };
  if (guessesTheRest(kernel) && !suggester.knowsSizes() && std::ranges::any_of(described, isGuessedBuffer)) {
    Trial trial = trialWith(plan, build, completed(kernel, described), context);
    for (std::size_t index = 0; index < described.size(); ++index) {
      described[index] = suggester.describe(index, trial.reachBytes[described[index].name]);
    }
  }
  return described;
}

void guessArguments(Plan& plan, const UserBuild& build, const Context& context) {
  UserKernel& kernel = plan.experiment.kernel();
  std::vector<Binding> arguments = completed(kernel, describeParameters(plan, build, context)), guessed = arguments;
  std::erase_if(guessed, [&](const Binding& argument) { return !givenSpec(kernel, argument.name).empty(); });
  if (plan.mainKernel() && guessed.size() == arguments.size() && keptArguments(plan, build.parameters)) {
    kernel.arguments.clear();
    return;
  }
  refuseGuessedNulls(plan, build, arguments, context);
  kernel.arguments = std::move(arguments);
  // Naming a template's instance would compile the text once more.
  kernel.source.entry = build.debug->name.ends_with('>') ? build.source.entry : build.debug->name;
  if (guessed.empty()) return;
  const Text list = listOf(guessed, [](const Binding& argument) { return argument.name + "=" + argument.spec; });
  plan.notes.push_back(say("These arguments were guessed: %1. If the kernel expects others, give those.", list));
}

}  // namespace warpglass::user_kernel
