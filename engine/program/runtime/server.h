// Serves the calls of one program that was linked against the stand-ins, on the simulator, and records them.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/descriptor.h"
#include "warpglass/context.h"
#include "warpglass/program.h"
#include "warpglass/result.h"

namespace warpglass {
struct CapturedLaunch;
}

namespace warpglass::runtime {

/// What the build knows of one translation unit, beyond its optimised PTX. The functions may be called on any thread
/// and after the program has ended, and may throw Refusal.
struct UnitCode {
  std::function<std::string()> debugPtx;
  std::function<KernelResources(const std::string& loweredName)> resources;
};

struct ServerOptions {
  /// Gets the PTX out of a fat binary that the program registered, when a kernel or a variable of it is first used.
  /// Gives nothing for a unit that is not the build's, such as NVIDIA's device runtime, which is then left out.
  std::function<std::optional<UnitCode>(std::string_view ptx)> unitOf;
  /// Gets a path out of the program's debugging information or its PTX, and gives nothing unless that is one of the
  /// user's own files. Asked once for each path.
  std::function<std::optional<SourceFile>(const std::string& path)> ownFile;

  const Card* card = &knownCards().front();
  bool estimates = true;
  std::optional<std::int64_t> estimatingBudget;  ///< In place of kEstimatingBudget.
  Inspect inspect = Inspect::Auto;
  /// A launch is given up when none of its blocks has finished for so long.
  std::chrono::duration<double> patience{60};
  std::optional<std::int64_t> deviceBytes;  ///< For all allocations together. Never over a third of the host's.
  std::set<std::int64_t> keep;              ///< Ordinals of launches to keep, whatever the budget.
  /// Asked before each launch. If it says yes, that launch is kept without being run, and serving ends.
  std::function<bool(const LaunchInfo& launch, const std::string& loweredName)> isLast;
};

struct Recording {
  ProgramRun run;  ///< Without the exit status, the signal and the output. Its files are those that were met.
  DeviceInfo device;
  std::vector<LaunchInfo> launches;                         ///< As run.launches.
  std::vector<std::shared_ptr<const CapturedLaunch>> kept;  ///< Likewise; null for one that was not kept.
  std::vector<std::optional<Counters>> counters;            ///< Likewise; none for one that was not inspected.
  std::vector<Finding> findings;                            ///< Errors first.
  std::optional<Search> search;
  std::optional<Estimate> estimate;
  std::vector<Text> notes;
};

class Server {
 public:
  enum class Ending {
    Closed,      ///< The program has ended, or at least has let go of its sockets.
    LastLaunch,  ///< As ServerOptions::isLast asked. The program waits to be killed.
    Broken,      ///< It sent what no stand-in sends, and there is a finding. Kill it.
    Stopped,     ///< By the context.
  };

  explicit Server(ServerOptions options);
  ~Server();

  /// The program must inherit this socket, with its number in the environment variable of that name. All else,
  /// shared memory too, reaches it through there. Close it here once the program has started.
  static constexpr const char* kSocketVariable = "WARPGLASS_SOCKET";
  FileDescriptor takeProgramsSocket();

  /// Serves all of the program's threads on the caller's. Notices a stop within 50 ms, and reports progress by launch.
  Ending serve(const Context& context);
  /// Any thread may ask: the time that serving has spent on calls. The rest has been the program's own.
  std::chrono::duration<double> busy() const;

  struct Exit {
    bool byItself = true;       ///< False if it was killed: what it had no time to free is then no leak.
    std::optional<int> signal;  ///< That ended it by itself. There will be a finding for it.
  };
  /// Once the program is gone: inspects the launches and gives all that was found. A stop cuts the inspection short,
  /// which the search then says, and throws nothing.
  Recording finish(const Exit& exit, const Context& context);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace warpglass::runtime
