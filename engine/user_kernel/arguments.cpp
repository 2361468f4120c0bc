// From the specs of --arg and --buffer to tensors and arguments.
#include <algorithm>
#include <filesystem>
#include <set>

#include "core/strings.h"
#include "operations/tensors.h"
#include "user_kernel/specs.h"
#include "user_kernel/user_kernel.h"

namespace warpglass::user_kernel {
namespace {

using Kind = SourceType::Kind;
using FieldValue = decltype(Aggregate::Field::value);

constexpr std::size_t kMaxAxes = 4;
constexpr std::string_view kPitchSuffix = ".pitch";

/// In bytes, from one row to the next.
std::int64_t pitchOf(const TensorInfo& tensor) {
  if (tensor.axes.size() < 2) return tensor.sizeBytes;
  return std::max(tensor.axes.back().strideBytes, tensor.axes[tensor.axes.size() - 2].strideBytes);
}

/// Of `NAME+BYTES`.
std::optional<std::int64_t> offsetIn(std::string_view spec) {
  const Value bytes = parseValue(trimmed(after(spec, "+")));
  return std::holds_alternative<std::int64_t>(bytes) ? std::optional(std::get<std::int64_t>(bytes)) : std::nullopt;
}

bool isTable(const Fill& fill) { return std::filesystem::path(fill.path).extension() != ".npy"; }

class Binder {
 public:
  Binder(Plan& plan, const UserBuild& build) : plan_(plan), build_(build), kernel_(plan.experiment.kernel()) {
    if (const KernelStep* step = plan.mainKernel()) passed_ = step->arguments;
    collectNumbers();
  }

  std::vector<Argument> bind() {
    for (const Binding& buffer : kernel_.buffers) addBuffer(buffer.name, buffer.spec);
    if (kernel_.arguments.empty() && plan_.mainKernel()) return {};
    refuseWrongCount();
    // Buffers come first, so that a pitch may precede its buffer.
    for (const Binding& argument : kernel_.arguments) {
      if (isBufferSpec(argument.spec)) addBuffer(argument.name, argument.spec);
    }
    std::vector<Argument> arguments;
    arguments.reserve(kernel_.arguments.size());
    for (std::size_t index = 0; index < kernel_.arguments.size(); ++index) {
      arguments.push_back(argumentOf(kernel_.arguments[index], build_.parameters[index]));
    }
    return arguments;
  }

 private:
  void refuseWrongCount() const {
    if (kernel_.arguments.size() == build_.parameters.size()) return;
    throw Refusal(say("%1 needs one argument for each parameter, in order: %2 in all, not %3. To have the rest "
                      "guessed, add the argument *=auto.",
                      build_.declaration(), build_.parameters.size(), kernel_.arguments.size()),
                  Culprit::Argument);
  }

  /// The first of a name wins.
  void collectNumbers() {
    const auto offer = [&](const std::string& name, const std::string& text) {
      if (!std::holds_alternative<std::string>(parseValue(text))) numbers_.emplace(name, trimmed(text));
    };
    for (const auto& [name, value] : plan_.experiment.parameters) offer(name, formatValue(value));
    for (const Argument& argument : passed_) {
      if (const auto* scalar = std::get_if<Scalar>(&argument.value)) offer(argument.name, formatScalar(*scalar));
    }
    for (const Binding& argument : kernel_.arguments) offer(argument.name, argument.spec);
    for (const auto& [name, value] : build_.source.defines) offer(name, value);
  }

  /// The number that a name stands for, or else the text itself.
  std::string resolved(std::string_view text) const {
    if (const auto named = numbers_.find(std::string(text)); named != numbers_.end()) return named->second;
    if (!text.ends_with(kPitchSuffix)) return std::string(text);
    text.remove_suffix(kPitchSuffix.size());
    return std::to_string(pitchOf(plan_.tensors[plan_.tensorIndex(text)]));
  }

  std::vector<std::int64_t> shapeOf(const std::string& name, const BufferSpec& spec) const {
    const SourceType sizeType{.kind = Kind::Signed, .name = "long long", .sizeBytes = 8, .dataType = DataType::I64};
    std::vector<std::int64_t> shape;
    for (const std::string& size : spec.sizes) {
      const std::optional<Scalar> count = parseScalar(name, resolved(size), sizeType);
      if (!count || static_cast<std::int64_t>(count->bits) < 1) {
        throw Refusal(say("The size “%1” of %2 must be a whole number of at least 1, or the name of one.", size, name),
                      Culprit::named(name));
      }
      shape.push_back(static_cast<std::int64_t>(count->bits));
    }
    return shape;
  }

  TensorInfo describe(const operations::Operand& operand, const std::vector<std::int64_t>& shape,
                      bool isPitched) const {
    if (shape.size() > kMaxAxes) {
      throw Refusal(say("%1 has %2 axes, and a buffer can have %3 at the most.", operand.name, shape.size(), kMaxAxes),
                    Culprit::named(operand.name));
    }
    if (!isPitched) return shapedTensor(operand.name, operand.type, operand.role, shape);
    if (shape.size() == 2) return operations::pitched(operand, shape[0], shape[1], plan_.device.limits);
    if (shape.size() == 3) return operations::pitched(operand, shape[1], shape[2], plan_.device.limits, shape[0]);
    throw Refusal(say("The pitched buffer %1 needs rows and columns, as in pitched:f32[40,70].", operand.name),
                  Culprit::named(operand.name));
  }

  void addBuffer(const std::string& name, std::string_view text) {
    if (name.empty()) throw Refusal(say("The buffer “%1” needs a name.", text), Culprit::Buffer);
    if (findTensor(plan_, name)) {
      throw Refusal(say("There is already a buffer named %1. To pass that one, give just its name.", name),
                    Culprit::named(name));
    }
    const BufferSpec spec = parseBufferSpec(name, text);
    Fill fill = spec.fill.value_or(Fill{Fill::Kind::Zeros});
    if (!spec.type) fill = loaded(plan_, std::move(fill));
    std::vector<std::int64_t> shape = spec.type ? shapeOf(name, spec) : fill.contents->shape;
    DataType type = spec.type ? *spec.type : fill.contents->type;
    if (!spec.type && isTable(fill)) {
      type = DataType::F32;
      untyped_.insert(name);
      if (!spec.pitched) std::erase(shape, 1);
    }
    if (std::ranges::count(shape, 0) > 0) throw Refusal(say("%1 holds no values.", fill.path), Culprit::named(name));
    if (shape.empty()) shape = {1};
    plan_.tensors.push_back(describe({name, type}, shape, spec.pitched));
    plan_.fills[name] = loadedFor(plan_, fill, plan_.tensors.back());
    own_.insert(name);
  }

  /// A table of numbers has no type, so it takes the pointer's. Any other buffer keeps its bytes.
  void suitToPointer(TensorInfo& tensor, const SourceType& pointer) {
    std::optional<DataType> wanted;
    if (pointer.element) wanted = pointer.element->uniformType();
    if (untyped_.erase(tensor.name) > 0 && wanted) {
      tensor = describe({tensor.name, *wanted, tensor.role}, tensor.shape(), operations::isPitched(tensor));
    }
    if (own_.contains(tensor.name) && !(pointer.element && pointer.element->isConst)) tensor.role = Role::InOut;
    if (!wanted || *wanted == tensor.type || (isInteger(*wanted) && (sizeOf(*wanted) == 1 || isInteger(tensor.type)))) {
      return;
    }
    plan_.notes.push_back(say("%1 holds %2, but the kernel takes it as %3. Its bytes were passed unconverted.",
                              tensor.name, nameOf(tensor.type), pointer.name));
  }

  FieldValue pointerOf(const std::string& name, std::string_view spec, const SourceType& type) {
    if (spec == "null" || spec == "nullptr" || spec == "NULL") return Scalar{DataType::U64, 0};
    const std::optional<std::int64_t> offsetBytes = offsetIn(spec);
    if (offsetBytes) spec = trimmed(before(spec, "+"));
    if (!findTensor(plan_, spec)) {
      if (plan_.tensors.empty()) {
        throw Refusal(say("%1 is of type %2, so it needs a buffer such as f32[100], not “%3”.", name, type.name, spec),
                      Culprit::named(name));
      }
      throw Refusal(say("%1 is of type %2, so it needs a buffer such as f32[100], not “%3”. There are already: %4.",
                        name, type.name, spec, listOf(plan_.tensors, &TensorInfo::name)),
                    Culprit::named(name));
    }
    const Pointer pointer = plan_.pointerTo(spec, offsetBytes.value_or(0));
    suitToPointer(plan_.tensors[pointer.tensor], type);
    return pointer;
  }

  Scalar scalarOf(const std::string& name, std::string_view spec, const SourceType& type) const {
    if (const auto scalar = parseScalar(name, resolved(spec), type)) return *scalar;
    if (numbers_.empty()) {
      throw Refusal(say("%1 is of type %2, so it needs a number, not “%3”.", name, type.name, spec),
                    Culprit::named(name));
    }
    throw Refusal(say("%1 is of type %2, so it needs a number, not “%3”. These names stand for numbers: %4.", name,
                      type.name, spec, listOf(numbers_, [](const auto& number) { return number.first; })),
                  Culprit::named(name));
  }

  /// As cudaMalloc3D fills it in: the width is in bytes.
  void addPitchedPointer(Aggregate& whole, std::int64_t offset, const std::string& name, std::string_view buffer,
                         const SourceType& type) {
    const TensorInfo& tensor = *findTensor(plan_, buffer);
    const std::int64_t rows = tensor.axes.size() < 2 ? 1 : tensor.axes[tensor.axes.size() - 2].size;
    const std::string fields[] = {std::string(buffer), std::to_string(pitchOf(tensor)),
                                  std::to_string(tensor.axes.back().size * sizeOf(tensor.type)), std::to_string(rows)};
    for (std::size_t index = 0; index < std::size(fields); ++index) {
      const SourceType::Member& member = type.members.at(index);
      addValue(whole, offset + member.offsetBytes, name, fields[index], *member.type);
    }
  }

  void addFields(Aggregate& whole, std::int64_t offset, const std::string& name, std::string_view spec,
                 const SourceType& type) {
    const bool isArray = type.kind == Kind::Array;
    const std::int64_t count = isArray ? type.count : std::ssize(type.members);
    const auto fields = spec.starts_with('{') ? fieldsOf(name, spec) : std::vector<std::string_view>();
    if (!spec.starts_with('{') || std::ssize(fields) != count) {
      throw Refusal(say("%1 is of type %2, so it needs %3 values in braces, for %4, not “%5”.", name, type.name, count,
                        formatFields(type), spec),
                    Culprit::named(name));
    }
    for (std::int64_t index = 0; index < count; ++index) {
      const SourceType::Member part =
          isArray ? SourceType::Member{std::to_string(index), index * type.element->sizeBytes, type.element}
                  : type.members[index];
      const std::string partName = name + "." + part.name;
      const bool makesBuffer = isBufferSpec(fields[index]);
      if (makesBuffer) addBuffer(partName, fields[index]);
      addValue(whole, offset + part.offsetBytes, partName, makesBuffer ? partName : fields[index], *part.type);
    }
  }

  /// Any buffer that `spec` describes has been made, and `spec` is then its name.
  void addValue(Aggregate& whole, std::int64_t offset, const std::string& name, std::string_view spec,
                const SourceType& type) {
    if (type.name.ends_with("cudaPitchedPtr") && findTensor(plan_, spec)) {
      addPitchedPointer(whole, offset, name, spec, type);
    } else if (type.kind == Kind::Struct || type.kind == Kind::Array) {
      addFields(whole, offset, name, spec, type);
    } else {
      whole.fields.push_back(
          {offset, type.kind == Kind::Pointer ? pointerOf(name, spec, type) : scalarOf(name, spec, type)});
    }
  }

  Argument argumentOf(const Binding& binding, const SourceVariable& parameter) {
    const SourceType& type = *parameter.type;
    const bool makesBuffer = isBufferSpec(binding.spec);
    const std::string_view spec = makesBuffer ? std::string_view(binding.name) : trimmed(binding.spec);
    if (makesBuffer && type.kind != Kind::Pointer && !type.name.ends_with("cudaPitchedPtr")) {
      throw Refusal(say("%1 is a buffer, but its place in %2 is that of %3. Arguments go in order.", binding.name,
                        build_.declaration(), parameter.name),
                    Culprit::named(binding.name));
    }
    if (const auto passed = std::ranges::find(passed_, spec, &Argument::name);
        passed != passed_.end() && !findTensor(plan_, spec)) {
      if (const auto same = adapted(*passed, parameter)) return {binding.name, same->value};
    }
    Aggregate whole{type.name, type.sizeBytes};
    addValue(whole, 0, binding.name, spec, type);
    if (type.kind == Kind::Struct) return {binding.name, std::move(whole)};
    return std::visit([&](const auto& value) { return Argument{binding.name, value}; }, whole.fields.front().value);
  }

  Plan& plan_;
  const UserBuild& build_;
  const UserKernel& kernel_;
  std::vector<Argument> passed_;  ///< The implementation's.
  std::map<std::string, std::string> numbers_;
  std::set<std::string> own_, untyped_;
};

}  // namespace

std::vector<Argument> bindArguments(Plan& plan, const UserBuild& build) { return Binder(plan, build).bind(); }

}  // namespace warpglass::user_kernel
