// Runs a program to its end: passes its output on, holds it to its limits, and has its calls served meanwhile.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "core/process.h"
#include "program/limits.h"
#include "warpglass/context.h"
#include "warpglass/finding.h"

namespace warpglass::program {

constexpr int kProgramsSocket = 3;

struct Supervision {
  ProcessOptions process;  ///< With its standard input. The rest of its descriptors, and its limits, are added.
  FileDescriptor socket;   ///< Becomes its kProgramsSocket.
  /// Its standard input is a copy of ours, made as it runs. The descriptor itself would let it write to that terminal
  /// or file.
  bool copiesInput = false;
  ProgramLimits limits;
  double hostSeconds = 0;  ///< For its own code: without serving, and without waiting for its user.

  /// Runs on a thread of its own until the socket closes or it is stopped. Gives true to have the program killed.
  std::function<bool(const Context& context)> serve;
  std::function<double()> secondsServing;
};

struct Supervised {
  /// Cause::ProcessorTime stands for `hostSeconds`. None if `serve` had it killed.
  std::optional<Ending> ending;
  std::string output, errors;

  bool endedByItself() const {
    return ending && (ending->cause == Ending::Cause::Exit || ending->cause == Ending::Cause::Signal);
  }
};

/// Nothing of the program is left running afterwards. Throws Refusal and Stopped.
Supervised supervise(Supervision supervision, const Context& context);

/// For a program that passed a limit.
std::optional<Finding> findingOfLimit(const Ending& ending, const ProgramLimits& limits, double hostSeconds);

}  // namespace warpglass::program
