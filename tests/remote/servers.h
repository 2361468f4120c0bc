// Starting, watching and disturbing the processes that serve an engine.
#pragma once

#include <csignal>
#include <fstream>
#include <thread>

#include "support/processes.h"
#include "support/programs.h"
#include "support/running.h"
#include "support/scratch_folder.h"
#include "warpglass/command.h"
#include "warpglass/remote.h"

namespace warpglass::testing {

/// The last line of a script that becomes warpglass-cli, and leaves its process's number in the file `pid`.
inline std::string becomeCommandLine(const std::string& arguments) {
  return "echo $$ >pid; exec " + joinCommand({commandLineProgram()}) + ' ' + arguments;
}

inline pid_t serverIn(const ScratchFolder& folder) { return std::stoi(folder.read("pid")); }

inline Experiment smallSum() { return quick("vector-add", "guarded", {{"n", 5}}); }

/// Minutes of work for the simulator.
inline Experiment longProduct() { return quick("matmul", "naive", {{"m", 1024}, {"n", 1024}, {"k", 4096}}); }

/// Calls `act` when the run first reports progress, and so is under way in the server.
inline Context onceUnderWay(const std::function<void()>& act, std::stop_token stop = {}) {
  return {std::move(stop), [=, done = std::make_shared<std::atomic<bool>>()](const Progress& progress) {
            if (progress.phase != Phase::Connect && !done->exchange(true)) act();
          }};
}

}  // namespace warpglass::testing
