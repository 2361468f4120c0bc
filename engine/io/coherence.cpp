#include "io/coherence.h"

#include <algorithm>

#include "warpglass/program.h"

namespace warpglass {
namespace {

/// None is in order too.
template <class List>
bool indexes(std::optional<int> index, const List& list) {
  return !index || (*index >= 0 && *index < std::ssize(list));
}

bool isWholeRecording(const ProgramRun& run) {
  const auto isAllocation = [&](std::optional<int> index) { return indexes(index, run.allocations); };
  const auto isSoundCall = [&](const ProgramCall& call) {
    const bool hasEnds = !call.copy || (isAllocation(call.copy->to.allocation) &&
                                        isAllocation(call.copy->from.value_or(CopyEnd{}).allocation));
    return hasEnds && isAllocation(call.allocation) && indexes(call.stream, run.streams) &&
           indexes(call.launch, run.launches) && indexes(call.waitsFor, run.calls) && call.thread >= 0;
  };
  const auto isSoundRepeat = [&](const Repeat& repeat) {
    return repeat.firstCall >= 0 && repeat.calls > 0 && repeat.calls <= std::ssize(run.calls) - repeat.firstCall;
  };
  const auto isSoundAllocation = [&](const ProgramAllocation& allocation) {
    return indexes(allocation.madeBy, run.calls) && indexes(allocation.freedBy, run.calls);
  };
  const auto isSoundLaunch = [&](const ProgramLaunch& launch) {
    return indexes(launch.call, run.calls) && std::ranges::all_of(launch.reads, isAllocation) &&
           std::ranges::all_of(launch.writes, isAllocation);
  };
  return std::ranges::all_of(run.calls, isSoundCall) && std::ranges::all_of(run.repeats, isSoundRepeat) &&
         std::ranges::all_of(run.allocations, isSoundAllocation) && std::ranges::all_of(run.launches, isSoundLaunch);
}

}  // namespace

bool isCoherent(const Result& run) {
  const auto hasWholeMap = [](const Check& check) {
    const ErrorMap& map = check.overview;
    return map.width >= 0 && map.height >= 0 && std::int64_t{map.width} * map.height == std::ssize(map.levels);
  };
  const auto hasElements = [](const TensorInfo& tensor) {
    return std::ranges::all_of(tensor.axes, [](const Axis& axis) { return axis.size > 0; }) &&
           tensor.elements() <= kMaxElements;
  };
  if (run.program && (run.program->launches.size() != run.launches.size() || !isWholeRecording(*run.program))) {
    return false;
  }
  return std::ranges::all_of(run.checks, hasWholeMap) && std::ranges::all_of(run.tensors, hasElements) &&
         (run.launches.empty() || (run.mainLaunch >= 0 && run.mainLaunch < std::ssize(run.launches)));
}

bool isCoherent(const Sweep& sweep) {
  return !sweep.axes.empty() && sweep.axes.size() <= kMaxSweepAxes && sweep.size() > 0 &&
         sweep.size() <= kMaxSweepPoints && sweep.points.size() <= sweep.size() &&
         std::ranges::all_of(sweep.points,
                             [](const SweepPoint& point) { return !point.result || isCoherent(*point.result); });
}

}  // namespace warpglass
