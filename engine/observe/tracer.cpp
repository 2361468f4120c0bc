#include "observe/tracer.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cstring>

#include "observe/variable_reader.h"
#include "simulator/addresses.h"

namespace warpglass::observe {
namespace {

/// A variable of unknown or mixed type is taken for words.
TensorInfo tensorOfVariable(const std::string& name, const SourceType* type, std::int64_t bytes) {
  DataType element = bytes % 4 == 0 ? DataType::U32 : DataType::U8;
  if (type && type->uniformType()) element = *type->uniformType();
  std::vector<Axis> axes;
  if (type && type->sizeBytes == bytes) {
    for (const std::int64_t extent : type->extents()) axes.push_back({"", extent});
  }
  const std::int64_t elements = std::max<std::int64_t>(bytes / sizeOf(element), 1);
  if (axes.empty()) axes.push_back({"", elements});
  // The numbers inside each element of an array of vectors or structs go along its last axis.
  axes.back().size *= elements / denseTensor(name, element, Role::Scratch, axes).elements();
  return denseTensor(name, element, Role::Scratch, std::move(axes));
}

}  // namespace

Direction directionOf(const sim::Access& access) {
  if (access.kind == sim::AccessKind::Atomic) return Direction::Atomic;
  return access.kind == sim::AccessKind::Load ? Direction::Load : Direction::Store;
}

Tracer::Tracer(const Specimen& specimen, Build build, const ThreadId& thread, const Context& context)
    : specimen_(specimen),
      context_(context),
      kernel_(specimen.kernel(build, context)),
      debugInfo_(specimen.debugInfo(context)),
      launch_{.kernel = kernel_.compiled().name,
              .source = specimen.step().source.text,
              .defines = specimen.step().source.defines,
              .shape = specimen.shape(),
              .block = thread.block} {
  const LaunchShape& shape = launch_.shape;
  if (!hasThread(shape, thread)) {
    throw Refusal(say("The launch %1 has no thread %2 in block %3.", formatLaunch(shape),
                      formatPosition(thread.thread, {2, 2, 2}), formatPosition(thread.block, {2, 2, 2})));
  }
  if (const SourceFunction* entry = debugInfo_.function(kernel_.compiled().loweredName)) {
    launch_.firstLine = std::max(entry->line, 1);
  }
}

sim::Outcome Tracer::run(sim::Options options) {
  options.blocks = {launch_.shape.grid.indexOf(launch_.block)};
  options.instructionBudget = kMaxBlockInstructions;
  options.workers = 1;
  options.makeObserver = lend(*this);
  std::vector<HostBuffer> tensors = specimen_.freshTensors(context_);
  sim::Outcome outcome = kernel_.launch(tensors, std::move(options), {.stop = context_.stop});
  launch_.caveat = caveatOf(outcome);
  return outcome;
}

std::optional<int> Tracer::bufferOf(const sim::Access& access) {
  if (access.space == sim::Space::Local || access.buffer == sim::kNoBuffer) return std::nullopt;
  const auto [place, isNew] = places_.try_emplace({access.space == sim::Space::Shared, access.buffer});
  if (!isNew) return place->second;
  if (const std::optional<TracedBuffer> buffer = describe(access.space, access.buffer)) {
    place->second = static_cast<int>(launch_.buffers.size());
    launch_.buffers.push_back(*buffer);
    finders_.emplace_back(tensors_.emplace_back(buffer->tensor));
  }
  return place->second;
}

std::optional<TracedBuffer> Tracer::describe(sim::Space space, int buffer) const {
  if (space == sim::Space::Shared) {
    const sim::SharedVariable& variable = kernel_.entry().shared[buffer];
    const KernelStep& step = specimen_.step();
    const auto type = sharedVariableType(step.source, {.fuseMultiplyAdd = step.fuseMultiplyAdd}, variable.name,
                                         variable.bytes, context_.stop);
    const std::int64_t bytes = variable.dynamic ? step.shape.sharedBytes : variable.bytes;
    return TracedBuffer{tensorOfVariable(variable.name, type.get(), bytes), MemorySpace::Shared, variable.offset};
  }
  const MemorySpace where = space == sim::Space::Constant ? MemorySpace::Constant : MemorySpace::Global;
  if (const auto tensor = kernel_.tensorOf(buffer)) return TracedBuffer{specimen_.plan().tensors[*tensor], where};
  const auto variable = debugInfo_.variables.find(kernel_.nameOf(buffer));
  if (variable == debugInfo_.variables.end()) return std::nullopt;
  return TracedBuffer{tensorOfVariable(variable->first, variable->second.get(), variable->second->sizeBytes), where};
}

std::span<const SourceVariable> Tracer::variablesOf(const sim::WarpView& warp) const {
  const SourceFunction* function = debugInfo_.function(warp.function(warp.callDepth()));
  return function && function->line > 0 ? std::span(function->variables) : std::span<const SourceVariable>();
}

std::optional<VariableNote> Tracer::noteOn(const SourceVariable& variable, const sim::WarpView& warp, int lane) const {
  using Kind = SourceType::Kind;
  const SourceType& type = *variable.type;
  const bool isNumber = type.kind != Kind::Pointer && type.kind != Kind::Array && type.kind != Kind::Struct;
  if (type.kind == Kind::Other || (!isNumber && variable.isParameter && warp.callDepth() == 0)) return std::nullopt;
  const auto bytes = readVariable(variable, warp, lane);
  if (!bytes) return std::nullopt;

  VariableNote note{.name = variable.name, .line = variable.line};
  std::uint64_t address = 0;
  if (type.kind == Kind::Pointer && bytes->size() == sizeof address) {
    std::memcpy(&address, bytes->data(), sizeof address);
    note.values = formatPointer(address, type);
    return note;
  }
  note.values = formatVariable(type, *bytes);
  std::int64_t integer = 0;
  if ((type.kind == Kind::Signed || type.kind == Kind::Unsigned) &&
      std::from_chars(note.values.data(), note.values.data() + note.values.size(), integer).ec == std::errc()) {
    note.integer = integer;
  }
  return note;
}

std::string Tracer::formatPointer(std::uint64_t address, const SourceType& type) const {
  namespace addresses = sim::addresses;
  const auto into = [&](const std::string& name, std::uint64_t start) {
    const auto offset = static_cast<std::int64_t>(address - start);
    const std::int64_t each = type.element ? std::max<std::int64_t>(type.element->sizeBytes, 1) : 1;
    if (offset == 0) return name;
    return each > 1 && offset % each == 0 ? fmt::format("{} + {}", name, offset / each)
                                          : fmt::format("{} + {} B", name, offset);
  };
  const std::uint64_t slot = address >> addresses::kSlotBits;
  if (slot >= addresses::kFirstAllocationSlot && slot - addresses::kFirstAllocationSlot < kernel_.bufferCount()) {
    const int buffer = static_cast<int>(slot - addresses::kFirstAllocationSlot);
    return into(kernel_.nameOf(buffer), addresses::ofAllocation(buffer));
  }
  if (slot == addresses::kSharedSlot) {
    const std::uint64_t sharedSlot = (address - addresses::kSharedWindow) >> addresses::kSharedSlotBits;
    const auto& shared = kernel_.entry().shared;
    const bool dynamic = sharedSlot == addresses::kDynamicSharedSlot && !shared.empty() && shared.back().dynamic;
    return into(dynamic ? shared.back().name : "__shared__",
                addresses::kSharedWindow + addresses::ofShared(sharedSlot));
  }
  return address == 0 ? "nullptr" : fmt::format("{:#x}", address);
}

}  // namespace warpglass::observe
