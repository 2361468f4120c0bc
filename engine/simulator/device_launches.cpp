// The part of Worker that serves the device's own runtime: launches from a kernel, and their statuses.
#include "simulator/lanes.h"
#include "simulator/worker.h"

namespace warpglass::sim {
namespace {

// As in cudaError_t.
constexpr int kSuccess = 0, kInvalidValue = 1, kInvalidConfiguration = 9, kTooManyPendingLaunches = 69;
constexpr U64 kTailLaunchStream = 3;
constexpr int kChildLaunchCost = 500;

Dim3 readExtent(const Frame& frame, const CallSite& site, std::size_t index, int lane) {
  Dim3 extent;
  if (index >= site.arguments.size() || site.arguments[index].bytes < 12) return extent;
  for (int axis = 0; axis < 3; ++axis)
    extent[axis] = readAs<U32>(frame.at(site.arguments[index].offset + 4 * axis, lane));
  return extent;
}

}  // namespace

int Worker::failChild(const Warp& warp, int lane, int status, const Text& cause) {
  report_.add({FindingKind::InvalidLaunch, warp.sourceLine()}, 1, [&] {
    const ThreadId thread = report_.thread(warp.warp(), lane);
    return Finding{.message = say("A launch by %1 fails. %2", launch_.describe(thread), cause),
                   .remedy = say("Check the launch's sizes, and launch only where there is work to do."),
                   .threads = {thread}};
  });
  return lastErrors_[warp.warp() * kWarpSize + lane] = status;
}

std::uint64_t Worker::prepareChild(const Warp& warp, const CallSite& site, int lane) {
  const Program& program = launch_.program;
  const Frame& frame = warp.frame();
  const auto function = program.functionsByAddress.find(frame.argument(site, 0, lane));
  const auto kernel = function == program.functionsByAddress.end()
                          ? program.kernels.end()
                          : std::ranges::find(program.kernels, function->second, &Kernel::function);
  if (kernel == program.kernels.end()) {
    failChild(warp, lane, kInvalidValue, say("What it launches is no kernel."));
    return 0;
  }
  const ChildLaunch child{.kernel = static_cast<std::size_t>(kernel - program.kernels.begin()),
                          .shape = {readExtent(frame, site, 1, lane), readExtent(frame, site, 2, lane),
                                    static_cast<U32>(frame.argument(site, 3, lane))},
                          .position = report_.position()};
  const Entry& entry = program.entries[child.kernel];
  try {
    validateShape(entry, *kernel, child.shape, launch_.device.limits());
  } catch (const Refusal& refusal) {
    failChild(warp, lane, kInvalidConfiguration, refusal.message());
    return 0;
  }
  const U64 buffer = children_.size() + preparedChildren_.size() < kMaxChildLaunches
                         ? launch_.device.allocateOnHeap(entry.parameterBytes, warp.line())
                         : 0;
  if (buffer == 0) {
    failChild(warp, lane, kTooManyPendingLaunches, say("Too many launches are waiting, or the heap is full."));
    return 0;
  }
  preparedChildren_[buffer] = child;
  return buffer;
}

int Worker::launchChild(std::uint64_t buffer, std::uint64_t stream) {
  auto prepared = preparedChildren_.extract(buffer);
  const auto parameters = launch_.device.find(buffer);
  if (!prepared || !parameters || parameters->freed) return kInvalidValue;
  ChildLaunch& child = children_.emplace_back(std::move(prepared.mapped()));
  child.parameters.assign(parameters->bytes.begin(), parameters->bytes.end());
  child.atTail = stream == kTailLaunchStream;
  launch_.device.release(buffer);
  port_.instructions += kChildLaunchCost;
  return kSuccess;
}

void Worker::callDeviceRuntime(Warp& warp, const Path& path, Builtin builtin) {
  const CallSite& site = launch_.program.calls[path.at->index];
  const Frame& frame = *path.frame;
  forEachLane(path.lanes, [&](int lane) {
    const U64 first = frame.argument(site, 0, lane), second = frame.argument(site, 1, lane);
    if (builtin == Builtin::PrepareLaunch) return frame.setResult(site, lane, prepareChild(warp, site, lane));
    if (builtin == Builtin::Launch) return frame.setResult(site, lane, launchChild(first, second));
    if (builtin == Builtin::SetConditional) {
      if (launch_.options.setConditional) launch_.options.setConditional(first, static_cast<U32>(second));
      return;
    }
    int& error = lastErrors_[warp.warp() * kWarpSize + lane];
    frame.setResult(site, lane, error);
    if (builtin == Builtin::TakeError) error = kSuccess;
  });
  advance(warp, path);
}

}  // namespace warpglass::sim
