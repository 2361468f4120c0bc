#include "program/runtime/allocation.h"

#include "program/runtime/call_text.h"

namespace warpglass::runtime {
namespace {

void noteInEntry(Session& session, ProgramCall& entry, ProgramCall::Kind kind, Buffer& buffer) {
  entry.kind = kind;
  entry.allocation = session.listed(buffer);
  entry.detail = buffer.name;
  if (kind == ProgramCall::Kind::Allocate) entry.detail += ", " + byteSize(buffer.size).english();
}

void adviseIfUnread(Session& session, const Buffer& buffer) {
  if (!buffer.unreadWriter || buffer.resultWasRead || !buffer.isUsers || buffer.kind != MemoryKind::Device) return;
  const Origin& writer = *buffer.unreadWriter;
  Finding finding =
      findingAt(writer.source, FindingKind::UnusedResult, Severity::Advice,
                say("Nothing reads what %1 writes to %2.", writer.name, buffer.name),
                say("If it is a result, copy it to the host with cudaMemcpy and cudaMemcpyDeviceToHost."));
  finding.buffer = buffer.name;
  finding.launch = writer.launch;
  session.findings.add(std::move(finding));
}

}  // namespace

std::string_view freerOf(const Buffer& buffer) {
  if (buffer.isRegistered) return "cudaHostUnregister";
  return buffer.kind == MemoryKind::Pinned  ? "cudaFreeHost"
         : buffer.kind == MemoryKind::Array ? "cudaFreeArray"
                                            : "cudaFree";
}

Buffer describeBuffer(Call& call, MemoryKind kind, std::int64_t bytes) {
  Buffer buffer;
  // The C++ overload of cudaMallocHost calls cudaHostAlloc.
  auto arguments = argumentsAt(call.session.sources, call.source, call.function);
  buffer.maker = call.function;
  if (arguments.empty() && kind == MemoryKind::Pinned) {
    arguments = argumentsAt(call.session.sources, call.source, "cudaMallocHost");
    if (!arguments.empty()) buffer.maker = "cudaMallocHost";
  }
  buffer.isUsers = !arguments.empty();
  buffer.name = buffer.isUsers && !call.function.starts_with("cudaGraph") ? pointerNameIn(arguments.front()) : "";
  if (buffer.name.empty()) buffer.name = "buffer";
  if (const int count = ++call.session.bufferNames[buffer.name]; count > 1) buffer.name += "#" + std::to_string(count);
  buffer.size = bytes;
  buffer.kind = kind;
  buffer.madeAt = call.source;
  return buffer;
}

std::shared_ptr<Buffer> allocateBuffer(Call& call, Buffer description) {
  auto buffer = call.session.memory.allocate(std::move(description), call.channel());
  noteInEntry(call.session, call.entry, ProgramCall::Kind::Allocate, *buffer);
  return buffer;
}

std::shared_ptr<Buffer> reserveBuffer(Call& call, std::int64_t bytes) {
  auto buffer = call.session.memory.allocate(describeBuffer(call, MemoryKind::Device, bytes), call.channel());
  buffer->isOfGraph = true;
  call.session.memory.release(*buffer, call.source, call.channel());
  return buffer;
}

std::shared_ptr<Buffer> bufferToFree(Call& call, Address pointer, bool forGraph) {
  auto buffer = call.session.memory.find(pointer);
  if (!buffer) {
    fail(cudaErrorInvalidValue, say("The pointer, %1, is not one that CUDA allocated.", hexadecimal(pointer)),
         say("Free memory from malloc with free, and memory from new with delete."));
  }
  if (buffer->isDeclared) fail(cudaErrorInvalidValue, say("%1 is a variable, which cannot be freed.", buffer->name));
  if (pointer != buffer->address) {
    fail(cudaErrorInvalidValue,
         say("The pointer is to byte %1 of %2, and not to its start.", buffer->offsetOf(pointer), buffer->name),
         say("Free the very pointer that the allocation gave."));
  }
  if (!buffer->isLive() && !(forGraph && buffer->isOfGraph)) {
    fail(cudaErrorInvalidValue,
         say("%1 has been freed already, by %2.", buffer->name, describe(*buffer->freedAt, call.source.file)),
         say("Free each allocation once."));
  }
  return buffer;
}

void releaseBuffer(Call& call, Buffer& buffer) {
  Session& session = call.session;
  if (!buffer.isLive()) return;
  if (session.fault == cudaSuccess) adviseIfUnread(session, buffer);
  if (buffer.isShared()) session.watch.lift(buffer, call.channel());
  if (buffer.isOfGraph) session.graphs.usedBytes -= buffer.size;
  session.launches.noteRelease(buffer.number);
  if (call.entry.kind == ProgramCall::Kind::Free) noteInEntry(session, call.entry, ProgramCall::Kind::Free, buffer);
  session.memory.release(buffer, call.source, call.channel());
}

void allocateInTurn(Turn& turn, const std::shared_ptr<Buffer>& buffer) {
  if (!buffer->isLive()) {
    turn.session.memory.revive(buffer);
    Graphs& graphs = turn.session.graphs;
    graphs.usedBytes += buffer->size;
    graphs.reservedBytes = std::max(graphs.reservedBytes, graphs.usedBytes);
    graphs.mostUsedBytes = std::max(graphs.mostUsedBytes, graphs.usedBytes);
  }
  noteInEntry(turn.session, turn.entry, ProgramCall::Kind::Allocate, *buffer);
  // The memory is there only for work that comes after this.
  turn.use(buffer, {.written = Stretch{0, buffer->size}});
}

void freeInTurn(Turn& turn, const std::shared_ptr<Buffer>& buffer) {
  bufferToFree(turn.call, buffer->address);
  noteInEntry(turn.session, turn.entry, ProgramCall::Kind::Free, *buffer);
  turn.use(buffer, {.written = Stretch{0, buffer->size}});
  releaseBuffer(turn.call, *buffer);
  buffer->freedAt = turn.origin->source;
}

void adviseOnWhatIsLeft(Session& session) {
  for (const auto& [address, buffer] : session.memory.live()) {
    if (buffer->isDeclared) continue;
    adviseIfUnread(session, *buffer);
    if (buffer->maker.empty()) continue;
    Finding leak = findingAt(buffer->madeAt, FindingKind::Leak, Severity::Advice,
                             say("%1, of %2, is never freed.", buffer->name, byteSize(buffer->size)),
                             say("Call %1 after its last use.", freerOf(*buffer)));
    leak.buffer = buffer->name;
    session.findings.add(std::move(leak));
  }
  if (session.printed.empty()) return;
  Finding lost =
      findingAt(session.printer->source, FindingKind::UnusedResult, Severity::Advice,
                say("What %1 prints never appears, since the host ends without waiting for it.", session.printer->name),
                say("Call cudaDeviceSynchronize before main returns."));
  lost.launch = session.printer->launch;
  session.findings.add(std::move(lost));
}

}  // namespace warpglass::runtime
