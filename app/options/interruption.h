// Ctrl-C, SIGTERM and a terminal's hang-up, for both programs.
#pragma once

#include <functional>
#include <mutex>
#include <stop_token>
#include <thread>

namespace warpglass::options {

/// Turns those signals into a request to stop. If the program has not ended a moment later, or Ctrl-C comes again,
/// it ends the program itself. A process has one at the most.
class Interruption {
 public:
  Interruption();
  Interruption(const Interruption&) = delete;
  Interruption& operator=(const Interruption&) = delete;
  ~Interruption();

  std::stop_token token() const { return stop_.get_token(); }
  /// As shells give it: 130 after Ctrl-C, 143 after SIGTERM. 0 while no signal has come.
  static int exitStatus();
  /// Ctrl-C also reaches the programs that we start, so what they answered since cannot be trusted. Throws Stopped.
  static void throwIfSignalled();

  /// Calls `work` and then `save`, however `work` ends, even if it never does after a signal. So `save` may be called
  /// on another thread, and what it reads is to be changed only under `lockWork`.
  void saveAfter(const std::function<void()>& work, std::function<void()> save);
  [[nodiscard]] std::scoped_lock<std::mutex> lockWork() { return std::scoped_lock(workMutex_); }

 private:
  void watch(const std::stop_token& ending);
  void saveOnce();

  std::stop_source stop_;
  std::mutex workMutex_;
  std::function<void()> save_;
  std::jthread watcher_;
};

}  // namespace warpglass::options
