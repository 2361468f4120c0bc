#include "observe/tracer.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cstring>

#include "observe/variable_reader.h"
#include "simulator/addresses.h"

namespace warpglass::observe {

Direction directionOf(const sim::Access& access) {
  if (access.kind == sim::AccessKind::Atomic) return Direction::Atomic;
  return access.kind == sim::AccessKind::Load ? Direction::Load : Direction::Store;
}

Tracer::Tracer(const CapturedLaunch& captured, Build build, const ThreadId& thread, const Context& context)
    : captured_(captured),
      context_(context),
      entry_(captured.code->module(build, context.stop).entry(captured.entry)),
      replay_(captured, build),
      debugInfo_(captured.code->debugInfo(context.stop)),
      launch_{.kernel = captured.info.name,
              .source = captured.source.text,
              .defines = captured.source.defines,
              .shape = captured.shape(),
              .block = thread.block} {
  const LaunchShape& shape = launch_.shape;
  if (!hasThread(shape, thread)) {
    throw Refusal(say("The launch %1 has no thread %2 in block %3.", formatLaunch(shape),
                      formatPosition(thread.thread, {2, 2, 2}), formatPosition(thread.block, {2, 2, 2})));
  }
  if (const SourceFunction* entry = debugInfo_.function(captured.entry)) {
    shownFile_ = entry->file;
    launch_.firstLine = std::max(entry->line, 1);
  }
}

sim::Outcome Tracer::run(const sim::Interests& interests, sim::Options options) {
  options.blocks = {launch_.shape.grid.indexOf(launch_.block)};
  options.instructionBudget = kMaxBlockInstructions;
  options.workers = 1;
  options.watches = {{interests, lend(*this)}};
  sim::Outcome outcome = replay_.run(std::move(options), {.stop = context_.stop});
  launch_.caveat = caveatOf(outcome);
  return outcome;
}

std::optional<int> Tracer::bufferOf(const sim::Access& access) {
  if (access.space == sim::Space::Local || access.buffer == sim::kNoBuffer) return std::nullopt;
  const auto [place, isNew] = places_.try_emplace({access.space == sim::Space::Shared, access.buffer});
  if (!isNew) return place->second;
  if (const std::optional<TracedBuffer> buffer = describe(access)) {
    place->second = static_cast<int>(launch_.buffers.size());
    launch_.buffers.push_back(*buffer);
    finders_.emplace_back(tensors_.emplace_back(buffer->tensor));
  }
  return place->second;
}

std::optional<TracedBuffer> Tracer::describe(const sim::Access& access) const {
  if (access.space == sim::Space::Shared) {
    const sim::SharedVariable& variable = entry_.shared[access.buffer];
    const auto type = captured_.code->sharedType(variable.name, variable.bytes, context_.stop);
    const std::int64_t bytes = variable.dynamic ? captured_.shape().sharedBytes : variable.bytes;
    return TracedBuffer{tensorOfVariable(variable.name, type.get(), bytes), MemorySpace::Shared, variable.offset};
  }
  const MemorySpace where = access.space == sim::Space::Constant ? MemorySpace::Constant : MemorySpace::Global;
  if (const auto buffer = Replay::bufferOf(access.allocation)) {
    return TracedBuffer{captured_.buffers[*buffer].description, where};
  }
  const auto variable = debugInfo_.variables.find(access.allocation->name);
  if (variable == debugInfo_.variables.end() || access.allocation->kind == sim::Allocation::Kind::Heap)
    return std::nullopt;
  return TracedBuffer{tensorOfVariable(variable->first, variable->second.get(), variable->second->sizeBytes), where};
}

std::span<const SourceVariable> Tracer::variablesOf(const sim::WarpView& warp) const {
  const SourceFunction* function = debugInfo_.function(warp.function(warp.callDepth()));
  if (!function || function->line == 0 || function->file != shownFile_) return {};
  return function->variables;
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
  if (const auto allocation = replay_.device().find(address)) return into(allocation->name, allocation->address);
  if (addresses::slotOf(address) == addresses::kSharedSlot) {
    const std::uint64_t sharedSlot = (address - addresses::kSharedWindow) >> addresses::kSharedSlotBits;
    const auto& shared = entry_.shared;
    const bool dynamic = !shared.empty() && shared.back().dynamic && std::cmp_equal(shared.back().slot, sharedSlot);
    return into(dynamic ? shared.back().name : "__shared__",
                addresses::kSharedWindow + addresses::ofShared(sharedSlot));
  }
  return address == 0 ? "nullptr" : fmt::format("{:#x}", address);
}

}  // namespace warpglass::observe
