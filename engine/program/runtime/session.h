// All that the runtime knows about one running program.
#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "core/stopwatch.h"
#include "library/libraries.h"
#include "program/runtime/finding_list.h"
#include "program/runtime/graphs.h"
#include "program/runtime/kernels.h"
#include "program/runtime/launch_keeper.h"
#include "program/runtime/launch_memo.h"
#include "program/runtime/launch_times.h"
#include "program/runtime/memory.h"
#include "program/runtime/page_watch.h"
#include "program/runtime/recorder.h"
#include "program/runtime/server.h"
#include "program/runtime/sources.h"
#include "program/runtime/streams.h"
#include "program/runtime/textures.h"
#include "program/runtime/timeline.h"

namespace warpglass::runtime {

struct HostThread {
  Channel channel;
  int number = 0;
  cudaError_t lastError = cudaSuccess;
  std::shared_ptr<Stream> ownStream;  ///< cudaStreamPerThread, from its first use on.
  cudaStreamCaptureMode captureMode = cudaStreamCaptureModeGlobal;
  bool inCallback = false, gone = false;
};

/// The time that the engine has spent on a program's behalf. Any thread may read it.
class WorkClock {
 public:
  class Spell {
   public:
    explicit Spell(WorkClock& clock);
    Spell(const Spell&) = delete;
    Spell& operator=(const Spell&) = delete;
    ~Spell();

   private:
    WorkClock& clock_;
  };

  std::chrono::duration<double> total() const;

 private:
  mutable std::mutex mutex_;
  int depth_ = 0;
  Stopwatch spell_;
  double seconds_ = 0;
};

struct MemoryPool {
  std::map<int, std::uint64_t> attributes;
};

/// Thrown at the launch that ServerOptions::isLast asked for.
struct ReachedLastLaunch {};

struct Session {
  explicit Session(ServerOptions given);

  const ServerOptions options;
  Context context;
  WorkClock clock;
  const Stopwatch sinceStart;
  /// Serves the other threads until this one has returned from its callback.
  std::function<void(HostThread&)> serveDuringCallback;

  Sources sources;
  Recorder recorder;
  FindingList findings;
  std::vector<Text> notes;

  HandleSource handles;
  Memory memory;
  PageWatch watch;
  Kernels kernels{handles};
  Streams streams{handles};
  Graphs graphs{handles};
  Textures textures{handles};
  Handles<MemoryPool> pools{handles, "cudaMemPool_t", cudaErrorInvalidValue};
  library::Libraries libraries;
  Address defaultPool = 0, currentPool = 0;
  LaunchKeeper launches{*this};
  LaunchMemo memo{*this};
  Timeline timeline{*options.card};
  LaunchTimes times{*this};

  unsigned deviceFlags = 0;
  int cacheConfig = 0;
  std::map<int, std::size_t> deviceLimits;
  std::map<std::string, Address, std::less<>> keptTexts;  ///< That the program has a copy of.
  std::map<std::string, int> bufferNames;                 ///< How often each was given.

  /// A kernel has faulted. The host learns of it when it next waits, and from then on every call fails with it.
  cudaError_t fault = cudaSuccess;
  bool hostKnowsOfFault = false;
  /// What kernels have printed since the host last waited.
  std::string printed, complaints;
  std::shared_ptr<const Origin> printer;
  bool crashed = false;

  const DeviceLimits& limits() { return memory.device().limits(); }
  WorkClock::Spell work() { return WorkClock::Spell(clock); }
  void note(const Text& text);  ///< Once.
  /// Whatever writes to a buffer must say so, but for the host's own accesses.
  void noteChange(Buffer& buffer);
  /// A variable is listed only once it is used, since headers declare many.
  std::optional<int> listed(Buffer& buffer);
};

}  // namespace warpglass::runtime
