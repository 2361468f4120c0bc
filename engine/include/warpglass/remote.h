// Engines that work in other processes: a child that may crash in this one's place, or a server with a GPU.
#pragma once

#include <chrono>
#include <filesystem>
#include <memory>
#include <string>

#include "warpglass/engine.h"

namespace warpglass {

struct EngineOptions {
  /// Such as "ssh lab warpglass-cli serve"; empty for this machine. The first request starts it, and reports
  /// Phase::Connect while it waits. A failed link is a Refusal that blames Culprit::Link; the next request reconnects.
  std::string remoteCommand;
  /// A remote engine that has sent nothing for so long counts as lost. It sends something every second.
  std::chrono::milliseconds silenceLimit = std::chrono::seconds(30);

  /// The warpglass-cli that serves as the child. Empty for the one beside this program.
  std::filesystem::path childProgram;
  /// Sends every run to the child, and not only those that are risky on a GPU.
  bool isolateEveryRun = false;
};

/// The engine that the programs use. It starts no process until a request needs one, and none outlives it.
/// Throws Refusal for a command that cannot be split.
std::unique_ptr<Engine> makeEngine(const EngineOptions& options = {});

/// Who is at the other end of a server's streams.
enum class Client { Remote, Parent };

/// Answers requests on standard input and output, and ends the process as soon as the client is gone.
[[noreturn]] void serve(Client client);

}  // namespace warpglass
