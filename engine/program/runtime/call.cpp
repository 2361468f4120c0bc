#include "program/runtime/call.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "program/runtime/races.h"

namespace warpglass::runtime {
namespace {

constexpr std::size_t kMaxTextBytes = 1 << 16, kTextPieceBytes = 4096;
constexpr Address kLegacyStreamHandle = 1, kOwnStreamHandle = 2;

[[noreturn]] void failToReach(Address address) {
  fail(cudaErrorInvalidValue, say("It is given the address %1, where the host has no memory.", hexadecimal(address)),
       say("Pass the address of a variable, as in cudaMalloc(&pointer, bytes)."));
}

}  // namespace

Text hexadecimal(Address address) { return verbatim(fmt::format("{:#x}", address)); }

void failCapture(StreamCapture& capture, cudaError_t status, Text why) {
  capture.invalidated = true;
  fail(status, std::move(why), say("Move the call before cudaStreamBeginCapture, or after cudaStreamEndCapture."));
}

Call::Call(Session& session, HostThread& thread, std::string function, SourceLine source, bool defaultsToOwnStream)
    : session(session),
      thread(thread),
      function(std::move(function)),
      source(std::move(source)),
      entry{.function = this->function, .source = this->source, .status = "cudaSuccess", .thread = thread.number},
      defaultsToOwnStream_(defaultsToOwnStream),
      startUs_(session.timeline.host().us) {}

void Call::list() {
  if (std::exchange(isListed_, true)) return;
  if (const double endUs = session.timeline.host().us; endUs > startUs_) entry.onHost = {startUs_, endUs};
  session.recorder.add(entry, recordedEvent);
}

void Call::report(FindingKind kind, Severity severity, Text message, Text remedy) {
  session.findings.add(findingAt(source, kind, severity, std::move(message), std::move(remedy)));
}

std::byte* Call::sharedBytesAt(Address address, std::size_t bytes, bool writes) {
  if (address == 0) {
    fail(cudaErrorInvalidValue, say("It is given a null pointer."),
         say("Pass the address of a variable, as in cudaMalloc(&pointer, bytes)."));
  }
  const auto buffer = session.memory.find(address);
  if (!buffer || buffer->isRegistered) return nullptr;
  if (!buffer->isShared()) {
    throw Failure{
        cudaErrorInvalidValue,
        say("It is given an address in %1, which is device memory, for something that the host reads or sets.",
            buffer->name),
        say("Use a variable of the host's, and copy it with cudaMemcpy."), FindingKind::HostAccess};
  }
  if (!buffer->isLive() || !buffer->holds(address, sizeFrom(bytes))) failToReach(address);
  const std::int64_t offset = buffer->offsetOf(address);
  if (auto race = raceWithHost(*buffer, {offset, offset + sizeFrom(bytes)}, writes, source)) {
    session.findings.add(std::move(*race));
  }
  return buffer->bytes.data() + offset;
}

void Call::read(Address from, std::span<std::byte> bytes) {
  if (bytes.empty()) return;
  if (const std::byte* shared = sharedBytesAt(from, bytes.size(), false)) {
    std::memcpy(bytes.data(), shared, bytes.size());
  } else if (const auto unreached = channel().read(from, 0, bytes.data(), 0, {std::ssize(bytes)}).failedAt) {
    failToReach(*unreached);
  }
}

void Call::write(Address to, std::span<const std::byte> bytes) {
  if (bytes.empty()) return;
  if (std::byte* shared = sharedBytesAt(to, bytes.size(), true)) {
    std::memcpy(shared, bytes.data(), bytes.size());
  } else if (const auto unreached = channel().write(to, 0, bytes.data(), 0, {std::ssize(bytes)}).failedAt) {
    failToReach(*unreached);
  }
}

std::string Call::readText(Address from) {
  std::string text;
  while (text.size() < kMaxTextBytes) {
    // No further than to the end of a page, since the text may end there.
    std::string piece(kTextPieceBytes - (from + text.size()) % kTextPieceBytes, '\0');
    read(from + text.size(), std::as_writable_bytes(std::span(piece)));
    const std::size_t length = std::strlen(piece.c_str());
    text.append(piece, 0, length);
    if (length < piece.size()) return text;
  }
  lack(say("names longer than %1", byteSize(kMaxTextBytes)));
}

Address Call::keep(std::string_view text) {
  if (const auto kept = session.keptTexts.find(text); kept != session.keptTexts.end()) return kept->second;
  const std::string ended(text);
  const Address address = channel().keep(std::as_bytes(std::span(ended.c_str(), ended.size() + 1)));
  if (session.keptTexts.size() < kMaxListedAllocations) session.keptTexts.emplace(ended, address);
  return address;
}

std::shared_ptr<Stream> Call::stream(Address handle) {
  if (handle == 0) handle = defaultsToOwnStream_ ? kOwnStreamHandle : kLegacyStreamHandle;
  if (handle == kLegacyStreamHandle) return session.streams.legacy();
  if (handle != kOwnStreamHandle) return session.streams.created.at(handle);
  if (!thread.ownStream) {
    thread.ownStream = session.streams.make("thread " + std::to_string(thread.number), false, session.recorder);
  }
  return thread.ownStream;
}

void Call::showPrinted() {
  channel().print(std::exchange(session.printed, {}), false);
  channel().print(std::exchange(session.complaints, {}), true);
}

void Call::waitFor(Past past) {
  entry.blocksHost = true;
  session.timeline.hostWaitsFor(past.instant);
  past.finish();
  session.watch.noteWait();
  showPrinted();
  if (session.fault == cudaSuccess) return;
  session.streams.everything().finish();
  session.hostKnowsOfFault = true;
  fail(session.fault, {});
}

void Call::waitFor(Stream& stream) {
  entry.stream = stream.listed;
  if (stream.front.isOpen()) {
    failCapture(*stream.front.capture, cudaErrorStreamCaptureUnsupported,
                say("It waits for a stream that is being captured, whose work does not run yet."));
  }
  waitFor(session.streams.pastOf(stream));
}

void Call::waitForDevice() { waitFor(session.streams.everything()); }

void Call::requireNoCapture() {
  if (thread.captureMode == cudaStreamCaptureModeRelaxed) return;
  for (const auto& capture : session.streams.captures) {
    const bool forbids = capture->thread == thread.number ? capture->mode != cudaStreamCaptureModeRelaxed
                                                          : capture->mode == cudaStreamCaptureModeGlobal &&
                                                                thread.captureMode == cudaStreamCaptureModeGlobal;
    if (forbids) {
      failCapture(*capture, cudaErrorStreamCaptureUnsupported,
                  say("It is not allowed while a stream is being captured."));
    }
  }
}

}  // namespace warpglass::runtime
