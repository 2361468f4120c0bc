// What a client and `warpglass-cli serve` say to each other.
//
// The server speaks first, with one line of greeting; whatever comes before it, such as a login banner, is skipped.
// From then on each message is two CBOR items, a Heading and a body, each after its length as 8 bytes, low byte first,
// and a line break, without which srun would hold the message back.
#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "core/descriptor.h"
#include "warpglass/context.h"

namespace warpglass::remote {

constexpr std::string_view kGreeting = "WARPGLASS-ENGINE ";
/// Follows kGreeting on its line. Both ends must have the same.
std::string protocolVersion();

struct Heading {
  enum class Kind { Request, Stop, Progress, Answer, Failure, Heartbeat };
  Kind kind = Kind::Heartbeat;
  std::uint64_t call = 0;     ///< The client numbers its calls.
  std::uint64_t request = 0;  ///< Which of AnyCall's alternatives.

  WARPGLASS_FIELDS(kind, call, request)
};
WARPGLASS_NAMES(Heading::Kind, "request", "stop", "progress", "answer", "failure", "heartbeat")

struct Message {
  Heading heading;
  std::string body;
};

std::string encodeProgress(const Progress& progress);
Progress decodeProgress(std::string_view body);
std::string encodeFailure(const std::exception& failure);
/// Throws the LibraryRefusal or Refusal that was encoded; any other exception comes as a Refusal.
[[noreturn]] void throwFailure(std::string_view body);

/// Cuts a stream into messages.
class Inbox {
 public:
  void add(std::string_view bytes) { bytes_ += bytes; }
  /// None until a whole message has come. Throws Refusal when the bytes are no message.
  std::optional<Message> take();

 private:
  std::string bytes_;
};

/// Writes messages on a thread of its own, so that a slow link holds up no sender, and a heartbeat when it has had
/// nothing to write for a second. After a failure it writes no more: the reader of the stream will hear of that.
class Outbox {
 public:
  explicit Outbox(const FileDescriptor& stream);
  void send(Message message);

 private:
  void work(const FileDescriptor& stream, const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<Message> waiting_;
  std::jthread writer_;
};

}  // namespace warpglass::remote
