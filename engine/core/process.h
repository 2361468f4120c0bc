// Another program. Neither it nor anything that it starts outlives this process, even one that is killed.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <filesystem>
#include <map>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "core/descriptor.h"
#include "core/process_limits.h"
#include "warpglass/text.h"

namespace warpglass {

struct ProcessOptions {
  std::vector<std::string> command;  ///< The program is looked up on its own PATH. No shell is run.
  std::map<std::string, std::string> variables;
  bool inheritsVariables = true;
  std::filesystem::path folder;  ///< Its working folder; empty for ours.
  /// By its number for each, our descriptor. {1, STDOUT_FILENO} inherits a stream. A standard stream that is not named
  /// is /dev/null, and it gets nothing else.
  std::map<int, int> descriptors;
  ProcessLimits limits;
  std::filesystem::path scratch;  ///< A folder to remove, should we die while it runs.
  /// It has a process group of its own, so Ctrl-C does not reach it, and reading from the terminal would suspend it.
  /// With this it stays in ours.
  bool sharesTerminal = false;
  /// For the likes of ssh and srun: it is asked to end before it is killed, and the daemons that it leaves are spared.
  bool endsGently = false;
};

/// kill() and id() may be called from any thread; the rest from one at a time.
class Process {
 public:
  explicit Process(const ProcessOptions& options);  ///< Throws Refusal.
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process() { end(); }

  pid_t id() const { return id_; }
  /// For poll(): readable once it, and all that it started, have ended.
  const FileDescriptor& endSignal() const { return keeper_; }

  void kill() const;                         ///< Does not wait.
  Ending end();                              ///< Kills it if it still runs, and waits.
  Ending wait(const std::stop_token& stop);  ///< Kills it, and throws Stopped, if asked to stop.
  std::optional<Ending> waitFor(std::chrono::milliseconds patience);

 private:
  Ending awaitEnding();

  FileDescriptor keeper_;
  pid_t keeperId_ = 0, id_ = 0;
  std::optional<Ending> ending_;
};

/// "It ended with status 1."
Text describeEnding(const Ending& ending);

/// The two ends of a stream socket. Close `theirs` once the process has started, or `ours` never ends.
struct Channel {
  FileDescriptor ours, theirs;
};
Channel openChannel();  ///< Throws Refusal.

/// A file that exists only in memory. A process that has it as descriptor N can run or read it as /proc/self/fd/N.
FileDescriptor memoryFile(const char* name, std::string_view bytes);  ///< Throws Refusal.

struct FinishedProcess {
  Ending ending;
  std::string output;  ///< Of the standard output and error that the options did not name.
};

/// Kills a process that prints more than `mostOutputBytes`. Throws Stopped and Refusal.
FinishedProcess runToEnd(ProcessOptions options, const std::stop_token& stop, std::size_t mostOutputBytes = 16 << 20);

}  // namespace warpglass
