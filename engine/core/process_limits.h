// What another process may use, and how it ended.
#pragma once

#include <cstdint>

namespace warpglass {

/// For a process and its descendants together. 0 is no limit.
struct ProcessLimits {
  double seconds = 0;
  double processorSeconds = 0;              ///< Unlike `seconds`, it gives the same answer on a busy machine.
  std::int64_t memoryBytes = 0;             ///< Resident.
  std::int64_t fileBytes = 0;               ///< Of any one file that they write. Beyond it comes SIGXFSZ.
  std::int64_t processes = 0, threads = 0;  ///< Too many of either is Cause::Processes.
};

struct Ending {
  /// The last five are limits, for which it was killed.
  enum class Cause { Exit, Signal, Time, ProcessorTime, Memory, Processes, Output };

  Cause cause = Cause::Exit;
  int number = 0;  ///< The exit status, or the signal.

  bool succeeded() const { return cause == Cause::Exit && number == 0; }
};

}  // namespace warpglass
