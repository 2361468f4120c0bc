#include "program/runtime/copies.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "program/runtime/call_text.h"
#include "program/runtime/copy_advice.h"
#include "simulator/addresses.h"

namespace warpglass::runtime {
namespace {

/// Between looks at the stop token, and for a copy that the engine only passes from host to host.
constexpr std::int64_t kCopyPieceBytes = 16 << 20;

enum class End { Destination, Source };

bool isOnlyOnDevice(const std::shared_ptr<Buffer>& buffer) { return buffer && !buffer->isOnBothSides(); }

bool isOfHost(const std::shared_ptr<Buffer>& buffer) { return !buffer || buffer->kind == MemoryKind::Pinned; }

Text nameOfEnd(End end) { return end == End::Source ? say("The source") : say("The destination"); }

Text remedyForLength(Call& call, const Buffer& buffer, std::int64_t bytes) {
  const Sources& sources = call.session.sources;
  const Text madeAt = describe(buffer.madeAt, call.source.file);
  const auto arguments = argumentsAt(sources, buffer.madeAt, buffer.maker);
  if (arguments.size() >= 2 && buffer.size > 0 && bytes % buffer.size == 0 && buffer.pitchBytes == 0 &&
      !countsBytes(sources, buffer.madeAt, arguments[1])) {
    return say("Sizes are in bytes, and %1 allocates only %2: multiply by the sizeof of an element.", madeAt,
               grouped(buffer.size));
  }
  if (buffer.isDeclared) return say("Make the variable larger, or the size or the offset smaller.");
  return say("Make the size agree with that of the allocation, at %1. Both are in bytes.", madeAt);
}

[[noreturn]] void failAsFreed(Call& call, const Buffer& buffer) {
  const Text why = say("%1 has been freed already, by %2.", buffer.name, describe(*buffer.freedAt, call.source.file));
  const Text remedy = say("Free the memory only after its last use.");
  Finding finding =
      findingAt(call.source, FindingKind::UseAfterFree, Severity::Error,
                say("%1 uses %2 after it was freed.", call.function, buffer.name), remedy, *buffer.freedAt);
  finding.buffer = buffer.name;
  call.session.findings.add(std::move(finding));
  fail(cudaErrorInvalidValue, why, remedy);
}

/// The buffer that holds all of the extent. Null for ordinary host memory.
std::shared_ptr<Buffer> bufferOfEnd(Call& call, End end, const Side& side, const Extent& extent, bool forGraph) {
  if (side.address == 0) {
    fail(cudaErrorInvalidValue, say("%1 is a null pointer.", nameOfEnd(end)),
         say("Allocate it first, and check that the allocation succeeds. A function that allocates for its caller "
             "needs the address of the caller's pointer."));
  }
  if ((extent.rows > 1 && side.pitchBytes < extent.rowBytes) || side.pitchBytes > std::numeric_limits<int>::max()) {
    fail(cudaErrorInvalidPitchValue,
         say("%1 has a pitch of %2 bytes, for rows of %3 bytes.", nameOfEnd(end), grouped(side.pitchBytes),
             grouped(extent.rowBytes)),
         say("The width and both pitches are in bytes. For the device use the pitch that the allocation gave, and for "
             "the host the length of a row."));
  }
  if (extent.slices > 1 && side.slicePitchBytes < side.spanOf({extent.rowBytes, extent.rows})) {
    fail(cudaErrorInvalidValue, say("%1 has fewer rows in a slice than the extent's %2.", nameOfEnd(end), extent.rows),
         say("Give make_cudaPitchedPtr the height of a slice as its last argument."));
  }
  auto buffer = call.session.memory.find(side.address);
  if (!buffer &&
      (side.address >= sim::addresses::kFirstDeviceAddress || call.session.memory.isInShared(side.address))) {
    fail(cudaErrorInvalidValue,
         say("%1, %2, is in no memory that the host allocated.", nameOfEnd(end), hexadecimal(side.address)),
         say("Set the pointer with cudaMalloc first. What a kernel got from malloc or new, only a kernel can copy."));
  }
  if (!buffer) return nullptr;
  if (!buffer->isLive() && !(forGraph && buffer->isOfGraph)) failAsFreed(call, *buffer);
  if (const std::int64_t bytes = side.spanOf(extent); !buffer->holds(side.address, bytes)) {
    const std::int64_t offset = buffer->offsetOf(side.address);
    fail(cudaErrorInvalidValue,
         offset == 0
             ? say("It reaches %1 bytes into %2, which has %3.", grouped(bytes), buffer->name, grouped(buffer->size))
             : say("It reaches from byte %1 to byte %2 of %3, which has %4.", grouped(offset), grouped(offset + bytes),
                   buffer->name, grouped(buffer->size)),
         remedyForLength(call, *buffer, bytes));
  }
  return buffer;
}

[[noreturn]] void failAsHostPointer(Call& call, End end, Address pointer, const Text& remedy) {
  if (const auto variable = call.session.kernels.variableAt(pointer)) {
    fail(cudaErrorInvalidValue,
         say("%1 is the variable %2, whose address on the device the host does not have.", nameOfEnd(end), *variable),
         say("Use cudaMemcpyToSymbol or cudaMemcpyFromSymbol, or get the address with cudaGetSymbolAddress."));
  }
  fail(cudaErrorInvalidValue, say("%1 should be device memory, but is the host's.", nameOfEnd(end)), remedy);
}

/// Calls `visit(to, from, rows)` with offsets from the two sides, for pieces of the extent that are not too large.
template <class Visit>
void forEachPiece(const Context& context, const Side& to, const Side& from, Extent extent, const Visit& visit) {
  if (to.pitchBytes == extent.rowBytes && from.pitchBytes == extent.rowBytes) {
    extent = {saturatingProduct({extent.rowBytes, extent.rows}), 1, extent.slices};
  }
  const std::int64_t width = std::min(extent.rowBytes, kCopyPieceBytes), height = kCopyPieceBytes / width;
  for (std::int64_t slice = 0; slice < extent.slices; ++slice) {
    for (std::int64_t row = 0; row < extent.rows; row += height) {
      for (std::int64_t column = 0; column < extent.rowBytes; column += width) {
        context.throwIfStopped();
        const auto offsetIn = [&](const Side& side) {
          return slice * side.slicePitchBytes + row * side.pitchBytes + column;
        };
        visit(offsetIn(to), offsetIn(from),
              Rows{std::min(width, extent.rowBytes - column), std::min(height, extent.rows - row)});
      }
    }
  }
}

/// Null where only the program has the bytes.
std::byte* bytesInEngine(const std::shared_ptr<Buffer>& buffer, const Side& side) {
  return buffer && !buffer->isRegistered ? buffer->bytes.data() + buffer->offsetOf(side.address) : nullptr;
}

void moveRows(std::byte* to, std::int64_t toPitch, const std::byte* from, std::int64_t fromPitch, Rows rows) {
  for (std::int64_t row = 0; row < rows.count; ++row)
    std::memmove(to + row * toPitch, from + row * fromPitch, rows.bytes);
}

/// After a piece has gone to or from the host's own memory, `offset` bytes into that side.
void checkHostEnd(Turn& turn, const CopyWork& copy, End end, std::int64_t offset, const Reach& reach) {
  const Side& side = end == End::Source ? copy.from : copy.to;
  const std::int64_t bytes = side.spanOf(copy.extent);
  const std::uint64_t blockBytes = offset == 0 ? reach.blockBytes : 0;
  if (blockBytes > 0 && std::cmp_less(blockBytes, bytes)) {
    turn.call.report(FindingKind::OutOfBounds, Severity::Error,
                     say("%1 is a block of %2 bytes on the host's heap, but the copy reaches %3 bytes into it.",
                         nameOfEnd(end), grouped(static_cast<std::int64_t>(blockBytes)), grouped(bytes)),
                     say("Make the host's array as long as the copy. malloc counts bytes, so multiply by the sizeof "
                         "of an element; new and std::vector count elements."));
  }
  if (!reach.failedAt) return;
  fail(cudaErrorInvalidValue,
       say("%1, at %2, does not have %3 bytes of host memory that may be used so. On a GPU the program would crash "
           "here.",
           nameOfEnd(end), hexadecimal(side.address), grouped(bytes)),
       say("Check that the host's pointer is set, and that its array is as long as the copy, which counts bytes."));
}

void moveBytes(Turn& turn, const CopyWork& copy, std::byte* to, const std::byte* from) {
  Channel& channel = turn.call.channel();
  const std::int64_t toPitch = copy.to.pitchBytes, fromPitch = copy.from.pitchBytes;
  std::vector<std::byte> passing;
  const auto movePiece = [&](std::int64_t toOffset, std::int64_t fromOffset, Rows rows) {
    const auto read = [&](std::byte* into, std::int64_t pitch) {
      const Reach reach = channel.read(copy.from.address + fromOffset, fromPitch, into, pitch, rows);
      checkHostEnd(turn, copy, End::Source, fromOffset, reach);
    };
    const auto write = [&](const std::byte* bytes, std::int64_t pitch) {
      const Reach reach = channel.write(copy.to.address + toOffset, toPitch, bytes, pitch, rows);
      checkHostEnd(turn, copy, End::Destination, toOffset, reach);
    };
    if (to && from) {
      moveRows(to + toOffset, toPitch, from + fromOffset, fromPitch, rows);
    } else if (to) {
      read(to + toOffset, toPitch);
    } else if (from) {
      write(from + fromOffset, fromPitch);
    } else {
      passing.resize(rows.bytes * rows.count);
      read(passing.data(), rows.bytes);
      write(passing.data(), rows.bytes);
    }
  };
  forEachPiece(turn.session.context, copy.to, copy.from, copy.extent, movePiece);
}

void markExtentWritten(Turn& turn, Buffer& buffer, const Side& side, const Extent& extent) {
  buffer.filledAt = turn.origin->source;
  buffer.filledBytes = extent.bytes();
  if (extent.bytes() == buffer.size) turn.session.memory.markWritten(buffer, {0, buffer.size});
  if (buffer.written.empty()) return;
  forEachPiece(turn.session.context, side, side, extent, [&](std::int64_t offset, std::int64_t, Rows rows) {
    for (std::int64_t row = 0; row < rows.count; ++row) {
      const std::int64_t begin = buffer.offsetOf(side.address) + offset + row * side.pitchBytes;
      turn.session.memory.markWritten(buffer, {begin, begin + rows.bytes});
    }
  });
}

bool hasUnset(const Buffer& buffer, const Side& side, const Extent& extent) {
  return !buffer.written.empty() &&
         std::memchr(buffer.written.data() + buffer.offsetOf(side.address), 0, side.spanOf(extent)) != nullptr;
}

/// What had no value has none in its copy either.
void carryWritten(Turn& turn, const CopyWork& copy, Buffer& to, const Buffer& from) {
  turn.session.memory.followWritten(to);
  if (to.written.empty()) return;
  forEachPiece(turn.session.context, copy.to, copy.from, copy.extent,
               [&](std::int64_t toOffset, std::int64_t fromOffset, Rows rows) {
                 moveRows(to.written.data() + to.offsetOf(copy.to.address) + toOffset, copy.to.pitchBytes,
                          from.written.data() + from.offsetOf(copy.from.address) + fromOffset, copy.from.pitchBytes,
                          rows);
               });
}

CopyEnd endInRecording(Session& session, const std::shared_ptr<Buffer>& buffer, const Side& side) {
  if (!buffer) return {.onHost = true};
  return {buffer->kind == MemoryKind::Pinned, session.listed(*buffer), buffer->offsetOf(side.address)};
}

}  // namespace

std::int64_t Extent::bytes() const { return saturatingProduct({rowBytes, rows, slices}); }

std::int64_t Side::spanOf(const Extent& extent) const {
  return saturatingProduct({extent.slices - 1, slicePitchBytes}) + saturatingProduct({extent.rows - 1, pitchBytes}) +
         extent.rowBytes;
}

ByteSet bytesOf(const Buffer& buffer, const Side& side, const Extent& extent) {
  const std::int64_t first = buffer.offsetOf(side.address);
  if (side.spanOf(extent) == extent.bytes()) return Stretch{first, first + extent.bytes()};
  ByteSet bytes;
  for (std::int64_t row = 0; row < extent.rows * extent.slices && !bytes.isFull(); ++row) {
    const std::int64_t begin = first + row / extent.rows * side.slicePitchBytes + row % extent.rows * side.pitchBytes;
    bytes.append({begin, begin + extent.rowBytes});
  }
  return bytes;
}

void validateCopy(Call& call, const CopyWork& copy, cudaMemcpyKind kind, bool forGraph) {
  if (static_cast<unsigned>(kind) > cudaMemcpyDefault) {
    fail(cudaErrorInvalidMemcpyDirection, say("%1 is no direction.", static_cast<int>(kind)),
         say("The arguments are the destination, the source, the size in bytes and the direction."));
  }
  if (copy.extent.bytes() == 0) return;
  const auto to = bufferOfEnd(call, End::Destination, copy.to, copy.extent, forGraph);
  const auto from = bufferOfEnd(call, End::Source, copy.from, copy.extent, forGraph);
  const bool toDevice = kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice;
  const bool fromDevice = kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice;
  const bool swapped = (to != nullptr) != (from != nullptr);
  const Text remedy =
      swapped ? say("The destination comes first, and then the source: swap them, or make the direction %1.",
                    to ? "cudaMemcpyHostToDevice" : "cudaMemcpyDeviceToHost")
              : say("Pass the pointer that cudaMalloc set, with no & before it.");
  if (toDevice && !to) failAsHostPointer(call, End::Destination, copy.to.address, remedy);
  if (fromDevice && !from) failAsHostPointer(call, End::Source, copy.from.address, remedy);
}

void validateFill(Call& call, const FillWork& fill, bool forGraph) {
  if (fill.extent.bytes() == 0 || bufferOfEnd(call, End::Destination, fill.to, fill.extent, forGraph)) return;
  failAsHostPointer(
      call, End::Destination, fill.to.address,
      say("Pass the pointer that cudaMalloc set, with no & before it. For the host's memory, use memset."));
}

void submitCopy(Call& call, const CopyWork& copy, cudaMemcpyKind kind, std::optional<Address> handle) {
  call.entry.kind = ProgramCall::Kind::Copy;
  const auto stream = call.stream(handle.value_or(0));
  validateCopy(call, copy, kind, stream->front.isOpen());
  const auto to = call.session.memory.find(copy.to.address), from = call.session.memory.find(copy.from.address);
  submit(call, stream, copy);
  // Even the asynchronous form waits if it writes memory that is not pinned, or goes from host to host.
  const bool waits = handle ? !stream->front.isOpen() && (!to || (isOfHost(to) && isOfHost(from)))
                            : !isOnlyOnDevice(to) || !isOnlyOnDevice(from);
  if (waits) call.waitFor(*stream);
  // The host passes on what is not pinned piece by piece, so it is held for about as long as the copy takes.
  if (!from && !stream->front.isOpen()) call.session.timeline.hostWaitsFor(stream->past.instant);
}

void submitFill(Call& call, const FillWork& fill, std::optional<Address> handle) {
  call.entry.kind = ProgramCall::Kind::Fill;
  const auto stream = call.stream(handle.value_or(0));
  validateFill(call, fill, stream->front.isOpen());
  const auto to = call.session.memory.find(fill.to.address);
  submit(call, stream, fill);
  if (!handle && to && to->isOnBothSides()) call.waitFor(*stream);
}

void runCopy(Turn& turn, const CopyWork& copy) {
  turn.entry.kind = ProgramCall::Kind::Copy;
  if (copy.extent.bytes() == 0) return;
  const auto to = bufferOfEnd(turn.call, End::Destination, copy.to, copy.extent, false);
  const auto from = bufferOfEnd(turn.call, End::Source, copy.from, copy.extent, false);
  turn.entry.copy = {endInRecording(turn.session, from, copy.from), endInRecording(turn.session, to, copy.to),
                     copy.extent.bytes()};
  turn.entry.detail =
      (to ? to->name : "host") + " ← " + (from ? from->name : "host") + ", " + byteSize(copy.extent.bytes()).english();

  turn.takeTime(turn.session.timeline.copyJob(to.get(), from.get(), copy.extent.bytes()));
  if (from) turn.use(from, {.read = bytesOf(*from, copy.from, copy.extent)});
  if (to) turn.use(to, {.written = bytesOf(*to, copy.to, copy.extent)});
  moveBytes(turn, copy, bytesInEngine(to, copy.to), bytesInEngine(from, copy.from));
  if (from && !isOnlyOnDevice(to)) adviseOnCopyBack(turn, copy, *from);
  if (to && from && hasUnset(*from, copy.from, copy.extent)) {
    carryWritten(turn, copy, *to, *from);
  } else if (to) {
    markExtentWritten(turn, *to, copy.to, copy.extent);
  }
}

void runFill(Turn& turn, const FillWork& fill) {
  turn.entry.kind = ProgramCall::Kind::Fill;
  if (fill.extent.bytes() == 0) return;
  validateFill(turn.call, fill, false);
  const auto to = turn.session.memory.find(fill.to.address);
  turn.entry.copy = {std::nullopt, endInRecording(turn.session, to, fill.to), fill.extent.bytes()};
  turn.entry.detail = to->name + " ← " + std::to_string(fill.value) + ", " + byteSize(fill.extent.bytes()).english();

  turn.takeTime(turn.session.timeline.fillJob(*to, fill.extent.bytes()));
  turn.use(to, {.written = bytesOf(*to, fill.to, fill.extent)});
  forEachPiece(turn.session.context, fill.to, fill.to, fill.extent, [&](std::int64_t offset, std::int64_t, Rows rows) {
    for (std::int64_t row = 0; row < rows.count; ++row) {
      const std::int64_t begin = to->offsetOf(fill.to.address) + offset + row * fill.to.pitchBytes;
      std::byte* const bytes = to->bytes.data() + begin;
      std::memcpy(bytes, &fill.value, fill.valueBytes);
      for (std::int64_t done = fill.valueBytes; done < rows.bytes; done *= 2) {
        std::memcpy(bytes + done, bytes, std::min(done, rows.bytes - done));
      }
      turn.giveBack(*to, {begin, begin + rows.bytes});
    }
  });
  markExtentWritten(turn, *to, fill.to, fill.extent);
}

}  // namespace warpglass::runtime
