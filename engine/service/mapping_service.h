// Answers the requests of warpglass/mapping.h, buffers.h and traces.h, and ExtractLaunch.
#pragma once

#include <list>
#include <memory>
#include <mutex>

#include "warpglass/buffers.h"
#include "warpglass/context.h"
#include "warpglass/signature.h"
#include "warpglass/speed.h"
#include "warpglass/traces.h"

namespace warpglass {

struct CapturedLaunch;
class Study;

/// Thread-safe. It keeps the inputs and the maps of the latest few subjects, within a bound on their memory.
class MappingService {
 public:
  using Launches = std::vector<std::shared_ptr<const CapturedLaunch>>;
  /// A program's launches, as its Result lists them; null for one that was not kept. Only the latest two runs stay.
  void keep(RunId run, Experiment program, Launches launches, int mainLaunch);

  LaunchSurvey answer(const ObserveLaunch& request, const Context& context);
  LaunchPixels answer(const ReadLaunchMap& request, const Context& context);
  Writers answer(const ReadWriters& request, const Context& context);
  LaunchInfo answer(const CompileFor& request, const Context& context);
  LaunchSpeed answer(const ExplainSpeed& request, const Context& context);
  Listing answer(const ReadMachineCode& request, const Context& context);
  std::vector<TensorInfo> answer(const ReadBuffers& request, const Context& context);
  ValueMap answer(const ReadBufferValues& request, const Context& context);
  ThreadReport answer(const InspectThreads& request, const Context& context);
  WarpAccesses answer(const TraceAccesses& request, const Context& context);
  BlockTrace answer(const TraceBlock& request, const Context& context);
  Experiment answer(const ExtractLaunch& request, const Context& context);

 private:
  struct KeptRun {
    RunId id = 0;
    Experiment program;
    Launches launches;
    int mainLaunch = 0;
  };

  std::shared_ptr<const CapturedLaunch> recordedLaunch(const Subject& subject) const;
  std::shared_ptr<Study> studyOf(const Subject& subject);

  std::mutex mutex_;
  std::list<KeptRun> runs_;                    ///< The latest first.
  std::list<std::shared_ptr<Study>> studies_;  ///< The latest first.
};

}  // namespace warpglass
