#include "user_kernel/from_launch.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cstring>

#include "user_kernel/leaves.h"
#include "user_kernel/user_kernel.h"

namespace warpglass::user_kernel {
namespace {

using Bytes = std::span<const std::byte>;

bool isAllZero(Bytes bytes) {
  return std::ranges::all_of(bytes, [](std::byte byte) { return byte == std::byte{}; });
}

/// What nothing had written becomes zero, as in a buffer that is given no fill. `now` is before or after the launch.
std::vector<std::byte> withUnsetAsZero(const CapturedBuffer& buffer, Bytes now) {
  std::vector<std::byte> bytes(now.begin(), now.end());
  const Bytes written = buffer.written.bytes(), before = buffer.before.bytes();
  const std::size_t element = sizeOf(buffer.description.type);
  for (std::size_t at = 0; at + element <= std::min(written.size(), bytes.size()); at += element) {
    const bool staysUnset = isAllZero(written.subspan(at, element)) &&
                            std::ranges::equal(now.subspan(at, element), before.subspan(at, element));
    if (staysUnset) std::fill_n(bytes.data() + at, element, std::byte{});
  }
  return bytes;
}

/// All of the buffer's bytes, so that a pitch among the arguments stays true.
Array arrayOf(const CapturedBuffer& buffer, const SourceType* element, std::vector<std::byte> bytes) {
  DataType type = (element ? element->uniformType() : std::nullopt).value_or(buffer.description.type);
  if (std::ssize(bytes) % sizeOf(type) != 0) type = DataType::U8;
  const std::int64_t count = std::ssize(bytes) / sizeOf(type);
  const std::vector<Axis>& axes = buffer.description.axes;
  const std::int64_t columns = axes.size() > 1 ? axes[axes.size() - 2].strideBytes / sizeOf(type) : 0;
  const bool hasRows = columns > 1 && count % columns == 0;
  return {type, hasRows ? std::vector{count / columns, columns} : std::vector{count}, std::move(bytes)};
}

class Translator {
 public:
  Translator(UserKernel& kernel, const CapturedLaunch& launch, Outputs outputs) : kernel_(kernel), outputs_(outputs) {
    for (const CapturedBuffer& buffer : launch.buffers) {
      if (!buffer.freed && buffer.before.size() > 0) byAddress_[buffer.address] = &buffer;
    }
  }

  /// Throws Refusal.
  std::string specOf(const std::string& name, const SourceType& type, Bytes bytes) {
    using Kind = SourceType::Kind;
    if (std::ssize(bytes) < type.sizeBytes) throw cannotHold(name, type);
    if (type.kind == Kind::Struct || type.kind == Kind::Array) return specOfFields(name, type, bytes);
    if (type.kind == Kind::Other || type.sizeBytes > 8 || (type.kind == Kind::Real && !type.dataType)) {
      throw cannotHold(name, type);
    }
    std::uint64_t bits = 0;
    std::memcpy(&bits, bytes.data(), type.sizeBytes);
    if (type.kind == Kind::Pointer) return specOfPointer(name, type, bits);
    if (type.kind == Kind::Real) return fmt::format("{}", loadValue(*type.dataType, bytes.data()));
    const std::int64_t unused = 64 - 8 * type.sizeBytes;
    return type.kind == Kind::Signed ? std::to_string(static_cast<std::int64_t>(bits << unused) >> unused)
                                     : std::to_string(bits);
  }

  /// Throws Refusal.
  void takeVariable(const std::string& name, const CapturedBuffer& variable, const SourceType& type, Bytes initial) {
    const Bytes before = variable.before.bytes();
    const Bytes declared = initial.first(std::min(initial.size(), before.size()));
    const bool isAsDeclared =
        std::ranges::equal(declared, before.first(declared.size())) && isAllZero(before.subspan(declared.size()));
    if (isAsDeclared && !(expects(variable) && isDense(type))) return;
    if (type.kind == SourceType::Kind::Pointer) return takePointerVariable(name, type, before);
    if (holdsPointers(type)) throw pointersIn(name);
    if (isDense(type)) {
      Array values{*type.uniformType(), {type.sizeBytes / sizeOf(*type.uniformType())}, {before.begin(), before.end()}};
      if (expects(variable)) {
        const Bytes after = variable.after->bytes();
        kernel_.expected[name] = fillOf(name + "-expected", {values.type, values.shape, {after.begin(), after.end()}});
      }
      kernel_.symbols[name] = fillOf(name, std::move(values));
    } else {
      Fill list{Fill::Kind::List};
      for (const Leaf& leaf : leavesOf(type)) {
        list.values.push_back(std::stod(specOf(name, *leaf.type, before.subspan(leaf.offsetBytes))));
      }
      kernel_.symbols[name] = std::move(list);
    }
  }

 private:
  static Refusal cannotHold(const std::string& name, const SourceType& type) {
    return Refusal(say("%1 is of type %2, which cannot be given a value here.", name, type.name));
  }
  static Refusal pointersIn(const std::string& name) {
    return Refusal(say("%1 holds pointers, which mean nothing outside the program.", name));
  }

  bool expects(const CapturedBuffer& buffer) const {
    return outputs_ == Outputs::Expected && buffer.after &&
           !std::ranges::equal(buffer.after->bytes(), buffer.before.bytes());
  }

  static Fill fillOf(const std::string& name, Array array) {
    return {.kind = Fill::Kind::File, .path = name + ".npy", .contents = std::move(array)};
  }

  std::string specOfFields(const std::string& name, const SourceType& type, Bytes bytes) {
    std::vector<std::string> fields;
    fields.reserve(type.count + type.members.size());
    for (std::int64_t index = 0; index < type.count; ++index) {
      fields.push_back(
          specOf(fmt::format("{}.{}", name, index), *type.element, bytes.subspan(index * type.element->sizeBytes)));
    }
    for (const SourceType::Member& member : type.members) {
      fields.push_back(specOf(name + "." + member.name, *member.type, bytes.subspan(member.offsetBytes)));
    }
    return fmt::format("{{{}}}", fmt::join(fields, ","));
  }

  /// Null if there is none. A pointer just past a buffer's end is that buffer's too, unless another starts there.
  const CapturedBuffer* bufferAt(std::uint64_t address) const {
    const auto next = byAddress_.upper_bound(address);
    const CapturedBuffer* buffer = next == byAddress_.begin() ? nullptr : std::prev(next)->second;
    return buffer && address - buffer->address <= buffer->before.bytes().size() ? buffer : nullptr;
  }

  /// Throws Refusal. No type tells whether a buffer holds addresses: they may be behind a void* or among integers.
  const CapturedBuffer& targetOf(const std::string& name, const SourceType& pointer, std::uint64_t address) const {
    const CapturedBuffer* buffer = bufferAt(address);
    if (!buffer) throw Refusal(say("%1 points to no memory that the device has.", name));
    const std::optional<DataType> type = pointer.element ? pointer.element->uniformType() : std::nullopt;
    if (type && type != DataType::U64 && type != DataType::I64) return *buffer;
    const Bytes bytes = buffer->before.bytes();
    for (std::size_t at = 0; at + sizeof address <= bytes.size(); at += sizeof address) {
      std::memcpy(&address, &bytes[at], sizeof address);
      if (bufferAt(address)) throw pointersIn(name);
    }
    return *buffer;
  }

  /// The first pointer to a buffer gives it its name and its type.
  std::string specOfBuffer(const std::string& name, const CapturedBuffer& buffer, const SourceType& pointer) {
    names_[&buffer] = name;
    const SourceType* element = pointer.element.get();
    if (expects(buffer)) {
      kernel_.expected[name] =
          fillOf(name + "-expected", arrayOf(buffer, element, withUnsetAsZero(buffer, buffer.after->bytes())));
    }
    Array array = arrayOf(buffer, element, withUnsetAsZero(buffer, buffer.before.bytes()));
    std::string spec = fmt::format("{}[{}]", nameOf(array.type), fmt::join(array.shape, ","));
    if (isAllZero(array.bytes)) return spec;
    kernel_.files[name + ".npy"] = std::move(array);
    return fmt::format("{}:@{}.npy", spec, name);
  }

  std::string specOfPointer(const std::string& name, const SourceType& pointer, std::uint64_t address) {
    if (address == 0) return "nullptr";
    const CapturedBuffer& buffer = targetOf(name, pointer, address);
    const std::uint64_t offset = address - buffer.address;
    if (!names_.contains(&buffer)) {
      if (offset == 0) return specOfBuffer(name, buffer, pointer);
      kernel_.buffers.push_back({name + "_buffer", specOfBuffer(name + "_buffer", buffer, pointer)});
    }
    return offset == 0 ? names_[&buffer] : fmt::format("{}+{}", names_[&buffer], offset);
  }

  void takePointerVariable(const std::string& name, const SourceType& pointer, Bytes bytes) {
    std::uint64_t address = 0;
    std::memcpy(&address, bytes.data(), std::min(bytes.size(), sizeof address));
    if (address == 0 || std::ranges::count(kernel_.buffers, name, &Binding::name) > 0) return;
    const CapturedBuffer& buffer = targetOf(name, pointer, address);
    if (address != buffer.address || names_.contains(&buffer)) throw cannotHold(name, pointer);
    kernel_.buffers.push_back({name, specOfBuffer(name, buffer, pointer)});
  }

  UserKernel& kernel_;
  Outputs outputs_;
  std::map<std::uint64_t, const CapturedBuffer*> byAddress_;
  std::map<const CapturedBuffer*, std::string> names_;
};

}  // namespace

std::vector<Text> takeFromLaunch(Experiment& experiment, const CapturedLaunch& launch, Outputs outputs,
                                 const Context& context) {
  experiment.grid = experiment.grid.value_or(launch.shape().grid);
  experiment.block = experiment.block.value_or(launch.shape().block);
  experiment.sharedBytes =
      experiment.sharedBytes.value_or(launch.shape().sharedBytes);  // Also 0, which may be a mistake.

  UserKernel& kernel = experiment.kernel();
  const UserBuild build = buildUserKernel(
      {.experiment = {.code = UserKernel{.source = kernel.source, .fuseMultiplyAdd = kernel.fuseMultiplyAdd}}},
      context);
  const sim::Module& module = launch.code->module(Build::Optimised, context.stop);
  const std::vector<sim::Parameter>& places = module.entry(launch.entry).parameters;
  if (places.size() != build.parameters.size())
    return {say("The compiler did not describe the parameters of %1.", launch.info.name)};

  Translator translator(kernel, launch, outputs);
  std::vector<Text> leftOpen;
  const auto attempt = [&](const auto& take) {
    try {
      take();
    } catch (const Refusal& refusal) {
      leftOpen.push_back(refusal.message());
    }
  };
  for (const std::string& name : usedVariables(build)) {
    const sim::GlobalVariable* variable = module.variable(name);
    if (!variable || kernel.symbols.contains(name)) continue;
    const auto buffer = std::ranges::find(launch.buffers, variable->address, &CapturedBuffer::address);
    if (buffer == launch.buffers.end()) continue;
    attempt([&] { translator.takeVariable(name, *buffer, *build.info.variables.at(name), variable->initial); });
  }
  for (std::size_t index = 0; index < places.size(); ++index) {
    const SourceVariable& parameter = build.parameters[index];
    if (!givenSpec(kernel, parameter.name).empty()) continue;
    const Bytes bytes = Bytes(launch.parameters).subspan(places[index].offset, places[index].bytes);
    attempt([&] {
      kernel.arguments.push_back({parameter.name, translator.specOf(parameter.name, *parameter.type, bytes)});
    });
  }
  return leftOpen;
}

}  // namespace warpglass::user_kernel
