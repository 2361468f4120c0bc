// Answers the requests of warpglass/mapping.h and warpglass/traces.h.
#pragma once

#include <list>
#include <memory>
#include <mutex>

#include "warpglass/context.h"
#include "warpglass/traces.h"

namespace warpglass {

/// Thread-safe. It keeps the inputs and the maps of the latest few subjects, within a bound on their memory.
class MappingService {
 public:
  LaunchSurvey answer(const ObserveLaunch& request, const Context& context);
  LaunchPixels answer(const ReadLaunchMap& request, const Context& context);
  Writers answer(const ReadWriters& request, const Context& context);
  LaunchInfo answer(const CompileFor& request, const Context& context);
  ThreadReport answer(const InspectThreads& request, const Context& context);
  WarpAccesses answer(const TraceAccesses& request, const Context& context);
  BlockTrace answer(const TraceBlock& request, const Context& context);

 private:
  class Study;
  std::shared_ptr<Study> studyOf(const Subject& subject);

  std::mutex mutex_;
  std::list<std::shared_ptr<Study>> studies_;  ///< The latest first.
};

}  // namespace warpglass
