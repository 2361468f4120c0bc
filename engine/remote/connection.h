// One server's life, seen from its client: started, greeted, asked, and gone.
#pragma once

#include <map>
#include <vector>

#include "remote/protocol.h"

namespace warpglass::remote {

/// The server never greeted, or is gone.
class Disconnected : public Refusal {
 public:
  Disconnected(Text cause, bool hadGreeted) : Refusal(std::move(cause)), hadGreeted_(hadGreeted) {}
  bool hadGreeted() const { return hadGreeted_; }

 private:
  bool hadGreeted_;
};

/// Safe to call from several threads.
class Connection {
 public:
  Connection(std::vector<std::string> command, std::optional<std::chrono::milliseconds> silenceLimit);
  ~Connection();  ///< Waits until the process has ended.

  /// Sends a request once the server has greeted, passes on its progress, and gives the answer's body. Throws what
  /// the server threw, Disconnected, or Stopped at once when the context asks for that.
  std::string call(std::uint64_t request, std::string body, const Context& context);

  /// Ends the process, without waiting for it.
  void close();
  bool isClosed() const;
  bool hasGreeted() const;

 private:
  using Lock = std::unique_lock<std::mutex>;

  void awaitGreeting(Lock& lock, const Context& context);
  Message awaitMessage(Lock& lock, std::uint64_t call, const Context& context);
  [[noreturn]] void throwInterruption(const Context& context) const;

  // On the listener's thread.
  void live(std::vector<std::string> command);
  bool listen(const FileDescriptor& stream, const FileDescriptor& errors);
  bool overhear(const FileDescriptor& errors);
  void remark(std::string_view line);
  void findGreeting(std::string_view bytes, const FileDescriptor& stream);
  void deliver();

  const std::optional<std::chrono::milliseconds> silenceLimit_;
  const FileDescriptor closeSignal_;
  Inbox inbox_;
  std::string banner_, errorText_;  ///< What has come since the last whole line.

  mutable std::mutex mutex_;
  std::condition_variable_any changed_;
  std::unique_ptr<Outbox> outbox_;  ///< From the greeting on.
  bool greeted_ = false, closing_ = false;
  std::optional<Text> ending_;
  std::deque<std::string> remarks_;  ///< The latest lines that the process wrote for people.
  std::uint64_t lastCall_ = 0;
  std::map<std::uint64_t, std::deque<Message>> calls_;

  std::jthread listener_;
};

}  // namespace warpglass::remote
