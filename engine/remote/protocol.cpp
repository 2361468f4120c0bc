#include "remote/protocol.h"

#include <fmt/core.h>

#include <csignal>
#include <typeinfo>

#include "io/codec.h"
#include "warpglass/engine.h"
#include "warpglass/library_call.h"

namespace warpglass::remote {
namespace {

using codec::Format;
using Length = std::uint64_t;

constexpr Length kMaxHeadingBytes = 256;

struct Failure {
  Text message;
  Culprit culprit;
  std::optional<LibraryCall> libraryCall;

  WARPGLASS_FIELDS(message, culprit, libraryCall)
};

std::string lengthOf(std::string_view item) {
  const auto bytes = std::bit_cast<std::array<char, sizeof(Length)>>(Length{item.size()});
  return {bytes.begin(), bytes.end()};
}

/// Removes an item and its length from the front of `bytes`, if all of it is there.
std::optional<std::string_view> takeItem(std::string_view& bytes, Length maximum) {
  Length length = 0;
  if (bytes.size() < sizeof length) return std::nullopt;
  std::memcpy(&length, bytes.data(), sizeof length);
  if (length > maximum) throw Refusal(say("Something else wrote to the stream between the two programs."));
  if (bytes.size() - sizeof length < length) return std::nullopt;
  const std::string_view item = bytes.substr(sizeof length, length);
  bytes.remove_prefix(sizeof length + length);
  return item;
}

}  // namespace

std::string protocolVersion() {
  // Requests travel as their numbers in AnyCall, so two builds of one version must also agree on that list.
  std::uint32_t hash = 0;
  for (const char c : std::string_view(typeid(AnyCall).name())) hash = hash * 31 + c;
  return fmt::format("{} ({:08x})", WARPGLASS_VERSION, hash);
}

std::string encodeProgress(const Progress& progress) { return codec::serialise(progress, Format::Cbor); }
Progress decodeProgress(std::string_view body) { return codec::deserialise<Progress>(body, Format::Cbor); }

std::string encodeFailure(const std::exception& failure) {
  Failure plain{.message = verbatim(failure.what())};
  if (dynamic_cast<const std::bad_alloc*>(&failure)) plain.message = say("The host ran out of memory.");
  if (const auto* refusal = dynamic_cast<const Refusal*>(&failure)) {
    plain.message = refusal->message();
    plain.culprit = refusal->culprit();
  }
  if (const auto* refusal = dynamic_cast<const LibraryRefusal*>(&failure)) plain.libraryCall = refusal->call();
  return codec::serialise(plain, Format::Cbor);
}

void throwFailure(std::string_view body) {
  const auto failure = codec::deserialise<Failure>(body, Format::Cbor);
  if (failure.libraryCall) throw LibraryRefusal(failure.message, failure.culprit, *failure.libraryCall);
  throw Refusal(failure.message, failure.culprit);
}

std::optional<Message> Inbox::take() {
  std::string_view rest = bytes_;
  const auto heading = takeItem(rest, kMaxHeadingBytes);
  const auto body = heading ? takeItem(rest, Length{1} << 40) : std::nullopt;
  if (!body || rest.empty()) return std::nullopt;
  rest.remove_prefix(1);
  Message message{codec::deserialise<Heading>(*heading, Format::Cbor), std::string(*body)};
  bytes_.erase(0, bytes_.size() - rest.size());
  bytes_.shrink_to_fit();
  return message;
}

Outbox::Outbox(const FileDescriptor& stream)
    : writer_([this, &stream](const std::stop_token& stop) { work(stream, stop); }) {}

void Outbox::send(Message message) {
  const std::scoped_lock lock(mutex_);
  waiting_.push_back(std::move(message));
  changed_.notify_one();
}

void Outbox::work(const FileDescriptor& stream, const std::stop_token& stop) {
  // Writing to a closed stream must fail, and not end the program.
  sigset_t brokenPipe;
  sigemptyset(&brokenPipe);
  sigaddset(&brokenPipe, SIGPIPE);
  pthread_sigmask(SIG_BLOCK, &brokenPipe, nullptr);

  while (true) {
    Message message;
    {
      std::unique_lock lock(mutex_);
      if (changed_.wait_for(lock, stop, std::chrono::seconds(1), [&] { return !waiting_.empty(); })) {
        message = std::move(waiting_.front());
        waiting_.pop_front();
      }
    }
    if (stop.stop_requested()) return;
    const std::string heading = codec::serialise(message.heading, Format::Cbor);
    const std::string start = lengthOf(heading) + heading + lengthOf(message.body);
    if (!stream.writeAll(start) || !stream.writeAll(message.body) || !stream.writeAll("\n")) return;
  }
}

}  // namespace warpglass::remote
