// The values that the user gives a kernel's symbols and buffers, and those expected of them.
#include <algorithm>
#include <cmath>

#include "core/arithmetic.h"
#include "core/demangle.h"
#include "core/strings.h"
#include "operations/tensors.h"
#include "plan/inputs.h"
#include "simulator/module.h"
#include "user_kernel/leaves.h"
#include "user_kernel/specs.h"
#include "user_kernel/user_kernel.h"
#include "warpglass/array_file.h"

namespace warpglass::user_kernel {
namespace {

std::int64_t elementsOf(const Array& array) { return std::ssize(array.bytes) / sizeOf(array.type); }

bool isFlat(const std::vector<std::int64_t>& shape) {
  return std::ranges::count_if(shape, [](std::int64_t size) { return size != 1; }) <= 1;
}

/// The values of a fill, as `tensor` would hold them in float64.
std::vector<double> valuesOf(const Plan& plan, const Fill& fill, const TensorInfo& tensor, const Context& context) {
  Plan alone{.experiment = {.seed = plan.experiment.seed}};
  const DataType type = isInteger(tensor.type) ? tensor.type : DataType::F64;
  alone.tensors = {shapedTensor(tensor.name, type, Role::Input, tensor.shape())};
  alone.fills[tensor.name] = loadedFor(plan, fill, tensor);
  const Context quiet{context.stop};
  return TensorView{alone.tensors.front(), makeImages(alone, quiet).front().data()}.readAll();
}

/// For a variable that no tensor can describe: its numbers, whatever their types, take the fill's values in order.
Aggregate mixedValue(const Plan& plan, const std::string& name, const SourceType& type, const Fill& fill) {
  if (type.sizeBytes > plan.device.limits.constantBytes) {
    throw Refusal(say("%1 is of type %2. A variable of such a type can be set only up to %3.", name, type.name,
                      byteSize(static_cast<double>(plan.device.limits.constantBytes))),
                  Culprit::named(name));
  }
  const std::vector<Leaf> leaves = leavesOf(type);
  const auto isReal = [](const Leaf& leaf) { return leaf.type->kind == SourceType::Kind::Real; };
  const DataType held =
      std::ranges::any_of(leaves, isReal) && fill.kind != Fill::Kind::Random ? DataType::F64 : DataType::I64;
  const auto values = valuesOf(plan, fill, shapedTensor(name, held, Role::Input, {std::ssize(leaves)}), {});
  Aggregate whole{type.name, type.sizeBytes};
  for (std::size_t index = 0; index < leaves.size(); ++index) {
    const Leaf& leaf = leaves[index];
    if (leaf.type->kind == SourceType::Kind::Pointer) {
      throw Refusal(
          say("%1 holds a pointer, which no fill can set. A pointer alone takes the buffer of its name.", name),
          Culprit::named(name));
    }
    whole.fields.push_back({leaf.offsetBytes, parseScalar(name, formatValue(values[index]), *leaf.type).value()});
  }
  return whole;
}

/// As with cudaMemcpyToSymbol, fewer values than the variable holds set its beginning.
std::vector<std::int64_t> shapeToSet(Plan& plan, const std::string& name, const SourceType& type, const Fill& fill) {
  std::vector<std::int64_t> shape = type.extents();
  const std::int64_t size = sizeOf(*type.uniformType()), held = type.sizeBytes / size;
  if (type.innermost().sizeBytes > size || shape.empty()) shape.push_back(type.innermost().sizeBytes / size);
  const std::int64_t given = fill.contents                   ? elementsOf(*fill.contents)
                             : fill.kind == Fill::Kind::List ? std::ssize(fill.values)
                                                             : held;
  if (given >= held || given == 0) return shape;
  plan.notes.push_back(say("Only the first %1 of the %2 values of %3 were set.", given, held, name));
  return {given};
}

void setSymbol(Plan& plan, const UserBuild& build, const std::string& name, const Fill& given) {
  const bool isConstant = build.debug->variable(name).isConstant;
  const auto described = build.info.variables.find(name);
  if (described == build.info.variables.end())
    throw Refusal(say("The compiler did not describe %1.", name), Culprit::named(name));
  const SourceType& type = *described->second;
  const Fill fill = loaded(plan, given);
  std::vector<Argument>& symbols = plan.mainKernel()->symbols;
  std::erase_if(symbols, [&](const Argument& symbol) { return symbol.name == name; });
  if (const TensorInfo* known = findTensor(plan, name)) {
    if (known->placement != Placement::Symbol) {
      throw Refusal(say("%1 names both a buffer and a variable. Give the buffer another name.", name),
                    Culprit::named(name));
    }
  } else if (isDense(type)) {
    TensorInfo& tensor = plan.tensors.emplace_back(shapedTensor(
        name, *type.uniformType(), isConstant ? Role::Input : Role::InOut, shapeToSet(plan, name, type, fill)));
    tensor.placement = Placement::Symbol;
    tensor.storageNote = say("A variable of the kernel's file, set with cudaMemcpyToSymbol.");
  } else {
    symbols.push_back({name, mixedValue(plan, name, type, fill)});
    return;
  }
  plan.fills[name] = loadedFor(plan, fill, *findTensor(plan, name));
}

void pointVariablesAtBuffers(Plan& plan, const UserBuild& build) {
  for (const Binding& buffer : plan.experiment.kernel().buffers) {
    const auto variable = build.info.variables.find(buffer.name);
    if (variable == build.info.variables.end() || variable->second->kind != SourceType::Kind::Pointer) continue;
    const Pointer pointer = plan.pointerTo(buffer.name);
    const auto& target = variable->second->element;
    if (!target || !target->isConst) plan.tensors[pointer.tensor].role = Role::InOut;
    plan.mainKernel()->symbols.push_back({buffer.name, pointer});
  }
}

/// A variable in a namespace may go by its bare name, if no other has that.
std::string qualifiedName(const CompiledKernel& kernel, const std::string& name) {
  const auto matches = [&](const auto& variable) { return bareName(variable.first) == name; };
  const bool isClear = std::ranges::count_if(kernel.variables, matches) == 1;
  return isClear ? std::ranges::find_if(kernel.variables, matches)->first : name;
}

/// The text's `__device__` variables can be outputs too. Those that nothing has set start as they are declared.
void showDeviceVariables(Plan& plan, const UserBuild& build, const Context& context) {
  constexpr std::int64_t kMostBytesShown = 16 << 20;
  if (build.debug->variables.empty()) return;
  const auto optimised = build.optimised(context);  // Which may have dropped a static variable.
  std::optional<sim::Module> declared;
  for (const std::string& name : usedVariables(build)) {
    const DeviceVariable& variable = build.debug->variables.at(name);
    const SourceType& described = *build.info.variables.at(name);
    if (variable.isConstant || variable.isManaged || !optimised->variables.contains(name) ||
        variable.sizeBytes > kMostBytesShown || findTensor(plan, name) || !isDense(described)) {
      continue;
    }
    if (!declared) declared.emplace(build.debug->ptx);
    std::vector<std::byte> bytes = declared->variable(variable.loweredName)->initial;
    bytes.resize(variable.sizeBytes);
    const DataType type = *described.uniformType();
    const Array values{type, {std::ssize(bytes) / sizeOf(type)}, bytes};
    setSymbol(plan, build, name, {.kind = Fill::Kind::File, .path = name, .contents = values});
  }
}

/// Nothing is known of the sums behind such values. This allows for some thousands of terms of the values' own size,
/// and for a few roundings where a type has only 16 bits.
Tolerance toleranceFor(DataType type, const Fill& fill, const std::vector<double>& values) {
  if (isInteger(type)) return {.rule = say("Integers must be exact.")};
  const auto allowance = [](DataType of) { return unitRoundoff(of) * (sizeOf(of) == 2 ? 4 : 256); };
  const double factor = std::max(allowance(type), fill.contents ? allowance(fill.contents->type) : 0);
  double sum = 0;
  for (const double value : values) sum += std::isfinite(value) ? std::abs(value) / std::ssize(values) : 0;
  return {
      .ofValue = factor,
      .absolute = factor * sum + smallestSubnormal(type) / 2,
      .rule = say("%1·(|reference| + %2), the latter being the mean magnitude of the expected values.", factor, sum)};
}

}  // namespace

const TensorInfo* findTensor(const Plan& plan, std::string_view name) {
  const auto found = std::ranges::find(plan.tensors, name, &TensorInfo::name);
  return found == plan.tensors.end() ? nullptr : &*found;
}

TensorInfo shapedTensor(const std::string& name, DataType type, Role role, const std::vector<std::int64_t>& shape) {
  if (shape.size() == 1) return operations::vectorTensor({name, type, role}, shape[0]);
  if (shape.size() == 2) return operations::rowMajor({name, type, role}, shape[0], shape[1]);
  constexpr const char* kFromLast[] = {"column", "row", "slice", "batch"};
  std::vector<Axis> axes;
  std::vector<std::size_t> fastestFirst;
  for (std::size_t axis = shape.size(); axis-- > 0;) {
    axes.insert(axes.begin(), {kFromLast[std::min(axes.size(), std::size(kFromLast) - 1)], shape[axis]});
    fastestFirst.push_back(axis);
  }
  return operations::storedTensor({name, type, role}, std::move(axes), fastestFirst);
}

Fill loaded(const Plan& plan, Fill fill, const ShapeCheck& checkShape) {
  if (fill.kind != Fill::Kind::File || fill.contents) return fill;
  const auto& files = plan.experiment.kernel().files;
  const auto carried = files.find(fill.path);
  fill.contents = carried != files.end() ? carried->second : readArrayFile(fill.path, checkShape);
  return fill;
}

Fill loadedFor(const Plan& plan, const Fill& fill, const TensorInfo& tensor) {
  const auto isReshaped = [&](const std::vector<std::int64_t>& shape) {
    std::int64_t elements = 1;
    for (const std::int64_t size : shape) elements = saturatingProduct({elements, size});
    return elements == tensor.elements() && (isFlat(shape) || isFlat(tensor.shape()));
  };
  Fill result = loaded(plan, fill, [&](const std::vector<std::int64_t>& shape) {
    if (!isReshaped(shape)) checkFit(shape, fill.path, tensor);
  });
  if (result.contents && isReshaped(result.contents->shape)) result.contents->shape = tensor.shape();
  return result;
}

void setSymbols(Plan& plan, const UserBuild& build, const Context& context) {
  pointVariablesAtBuffers(plan, build);
  for (const auto& [name, fill] : plan.experiment.kernel().symbols) {
    setSymbol(plan, build, qualifiedName(*build.debug, name), fill);
  }
  if (plan.experiment.operation.empty()) showDeviceVariables(plan, build, context);
}

void fillOwnBuffers(Plan& plan) {
  for (const auto& [name, fill] : plan.experiment.inputs) {
    plan.fills[name] = loadedFor(plan, fill, plan.tensors[plan.tensorIndex(name)]);
  }
}

void expectFiles(Plan& plan, const Context& context) {
  for (const auto& [name, given] : plan.experiment.kernel().expected) {
    const TensorInfo& tensor = plan.tensors[plan.tensorIndex(name)];
    if (!tensor.isWritten()) {
      throw Refusal(say("The kernel only reads %1, so nothing can be expected of it.", name), Culprit::named(name));
    }
    const Fill fill = loadedFor(plan, given, tensor);
    const auto values = std::make_shared<const std::vector<double>>(valuesOf(plan, fill, tensor, context));
    std::erase_if(plan.expectations, [&](const Expectation& other) { return other.tensor == tensor.name; });
    plan.expectations.push_back(
        {.tensor = name,
         .compute = [values](const Inputs&, Reference& reference, const Context&) { reference.set(0, *values); },
         .source = fill.contents ? say("the file %1", fill.path) : say("the values given"),
         .tolerance = toleranceFor(tensor.type, fill, *values)});
  }
}

}  // namespace warpglass::user_kernel
