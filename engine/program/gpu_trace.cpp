#include "program/gpu_trace.h"

#include <cuda_runtime_api.h>
#include <fmt/core.h>
#include <poll.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <span>

#include "core/demangle.h"
#include "core/strings.h"
#include "program/runtime/call_text.h"
#include "program/runtime/finding_list.h"
#include "program/runtime/recorder.h"
#include "program/runtime/sources.h"

namespace warpglass::program {
namespace {

using tracer::Event;
using CallKind = ProgramCall::Kind;

constexpr std::size_t kMaxTracedNameBytes = 64 << 20, kMaxLateFailures = 1000;

bool isFailure(const Event& call) {
  return call.status != cudaSuccess && call.status != cudaErrorNotReady && call.status != cudaErrorCudartUnloading;
}

/// The statuses with which a kernel's fault spoils all later calls.
bool isDeviceFault(int status) {
  return status == cudaErrorIllegalAddress || status == cudaErrorLaunchTimeout || status == cudaErrorAssert ||
         (status >= cudaErrorHardwareStackError && status <= cudaErrorLaunchFailure);
}

CallKind kindOfFunction(std::string_view function) {
  if (function.starts_with("cudaMalloc") || function == "cudaHostAlloc") return CallKind::Allocate;
  if (function.starts_with("cudaFree")) return CallKind::Free;
  if (function.starts_with("cudaMemcpy")) return CallKind::Copy;
  if (function.starts_with("cudaMemset")) return CallKind::Fill;
  if (function == "cudaLaunchHostFunc" || function == "cudaStreamAddCallback") return CallKind::Callback;
  if (function.starts_with("cudaLaunch")) return CallKind::Launch;
  if (function == "cudaGraphLaunch") return CallKind::Graph;
  if (function.ends_with("Synchronize") || function == "cudaStreamWaitEvent") return CallKind::Wait;
  return function == "cudaEventRecord" ? CallKind::Event : CallKind::Other;
}

class TraceReader {
 public:
  TraceReader(FileDescriptor executable, const GpuTrace::OwnFile& ownFile, std::uint64_t startNs)
      : sources_(ownFile), startNs_(startNs) {
    sources_.addCode({.end = ~std::uint64_t{0}}, std::move(executable));
  }

  /// Those of one correlation, with any call first.
  void read(std::span<const TracedEvent> events) {
    const TracedEvent* own = events.front().event.kind == Event::Kind::Call ? &events.front() : nullptr;
    const std::span<const TracedEvent> work = events.subspan(own ? 1 : 0);
    const bool byLibrary = !own || own->event.byLibrary;
    ProgramCall call = own ? callOf(*own) : ProgramCall{.status = cudaGetErrorName(cudaSuccess)};
    if (!byLibrary && call.failed) addFailure(*own, call);

    if (call.kind == CallKind::Graph) {
      if (!work.empty()) call.stream = streamOf(work.front().event);
      recorder_.add(call);
      call = {.source = call.source, .status = call.status, .thread = call.thread, .ofGraph = true};
    }
    bool isListed = call.ofGraph;
    for (const TracedEvent& kernel : work) {
      if (kernel.event.kind != Event::Kind::Kernel) continue;
      addLaunch(kernel, call, byLibrary);
      isListed = true;
    }
    if (isListed || byLibrary) return;
    for (const TracedEvent& transfer : work) addTransfer(transfer.event, call);
    if (!call.failed) addMemory(own->event, call);
    if (call.kind == CallKind::Wait) call.waitsFor = recorder_.callThatRecorded(own->event.to);
    const runtime::Address recorded = call.kind == CallKind::Event ? own->event.to : 0;
    recorder_.add(std::move(call), recorded);
  }

  void addCrash(int signal, const Event* fault) {
    findings_.add(runtime::findingAt(
        fault ? lineOf(*fault) : SourceLine(), FindingKind::Crash, Severity::Error,
        say("On the GPU, the program was ended by signal %1 (%2).", signal, ::strsignal(signal)),
        say("Run it on the simulator, which tells a device pointer that the host follows from other faults.")));
  }

  runtime::Recording finish() {
    runtime::Recording recording{
        .run = recorder_.finish(), .launches = std::move(launches_), .findings = findings_.finish()};
    recording.run.files = sources_.files();
    recording.run.launchesMade = launchesMade_;
    recording.run.allocationsMade = allocationsMade_;
    recording.run.peakDeviceBytes = peakBytes_;
    return recording;
  }

 private:
  struct Block {
    std::int64_t bytes = 0;
    bool isPinned = false;
    std::optional<int> listed;
  };

  SourceLine lineOf(const Event& event) {
    return sources_.lineOf({event.frames.begin(), std::ranges::find(event.frames, 0U)});
  }

  /// Work that a fault cut short has no times.
  std::optional<TimeSpan> spanOf(const Event& event) const {
    if (event.startNs < startNs_ || event.endNs < event.startNs) return std::nullopt;
    return TimeSpan{static_cast<double>(event.startNs - startNs_) / 1e3,
                    static_cast<double>(event.endNs - startNs_) / 1e3};
  }

  std::optional<int> streamOf(const Event& event) {
    if (!event.hasStream) return std::nullopt;
    if (event.stream == event.defaultStream) return 0;
    const auto [known, isNew] = streams_.try_emplace(event.stream);
    if (isNew) known->second = recorder_.add(ProgramStream{fmt::format("stream {}", streams_.size())});
    return known->second;
  }

  ProgramCall callOf(const TracedEvent& traced) {
    const auto& [event, function] = traced;
    const CallKind kind = kindOfFunction(function);
    return {.kind = kind,
            .function = function,
            .source = lineOf(event),
            .status = cudaGetErrorName(static_cast<cudaError_t>(event.status)),
            .failed = isFailure(event),
            .thread = threads_.try_emplace(event.thread, static_cast<int>(threads_.size())).first->second,
            .stream = streamOf(event),
            .blocksHost = function.ends_with("Synchronize") || (kind == CallKind::Copy && !function.ends_with("Async")),
            .onHost = spanOf(event)};
  }

  void addFailure(const TracedEvent& traced, const ProgramCall& call) {
    const int status = traced.event.status;
    const bool repeats = status == std::exchange(lastFailure_, status);
    if (repeats && (isDeviceFault(status) || call.function.ends_with("LastError"))) return;
    const std::string meaning = cudaGetErrorString(static_cast<cudaError_t>(status));
    const Text remedy = say("Run the program on the simulator, which names the cause.");
    if (isDeviceFault(status)) {
      findings_.add(runtime::findingAt(
          call.source, FindingKind::DeviceFault, Severity::Error,
          say("On the GPU, a kernel had faulted by the time of this %1: %2 (%3).", call.function, call.status, meaning),
          remedy));
      return;
    }
    findings_.add(runtime::findingAt(
        call.source, call.kind == CallKind::Launch ? FindingKind::InvalidLaunch : FindingKind::FailedCall,
        Severity::Error, say("On the GPU, %1 failed with %2 (%3).", call.function, call.status, meaning), remedy));
  }

  void addLaunch(const TracedEvent& kernel, ProgramCall call, bool byLibrary) {
    const Event& event = kernel.event;
    const auto extent = [](const std::array<std::int32_t, 3>& sizes) {
      return Dim3{std::max(sizes[0], 1), std::max(sizes[1], 1), std::max(sizes[2], 1)};
    };
    const LaunchShape shape{extent(event.grid), extent(event.block), event.sharedBytes};
    call.kind = CallKind::Launch;
    call.function = plainName(kernel.name);
    call.detail = formatLaunch(shape);
    call.stream = streamOf(event);
    call.onDevice = spanOf(event);
    if (launchesMade_ < kLaunchesListedInRow) {
      call.launch = recorder_.add(ProgramLaunch{.ordinal = launchesMade_, .onDevice = call.onDevice});
      launches_.push_back({.name = call.function,
                           .shape = shape,
                           .resources = {event.registers, event.staticSharedBytes, event.localBytes},
                           .fromLibrary = byLibrary,
                           .stream = call.stream.value_or(0)});
    }
    ++launchesMade_;
    recorder_.add(std::move(call));
  }

  /// A large copy may be done in several pieces.
  void addTransfer(const Event& transfer, ProgramCall& call) {
    call.stream = streamOf(transfer);
    if (call.kind == CallKind::Fill) call.copy = {.bytes = static_cast<std::int64_t>(transfer.bytes)};
    const std::optional<TimeSpan> span = spanOf(transfer);
    if (!span) return;
    const TimeSpan earlier = call.onDevice.value_or(*span);
    call.onDevice = {std::min(earlier.startUs, span->startUs), std::max(earlier.endUs, span->endUs)};
  }

  CopyEnd endAt(std::uint64_t address) const {
    auto block = blocks_.upper_bound(address);
    if (block == blocks_.begin()) return {.onHost = true};
    --block;
    const auto offset = static_cast<std::int64_t>(address - block->first);
    if (offset < 0 || offset >= block->second.bytes) return {.onHost = true};
    return {block->second.isPinned, block->second.listed, offset};
  }

  void addMemory(const Event& event, ProgramCall& call) {
    if (event.to == 0) return;
    const auto bytes = static_cast<std::int64_t>(event.bytes % (std::uint64_t{1} << 44));
    if (call.kind == CallKind::Allocate) addAllocation(event, bytes, call);
    if (call.kind == CallKind::Copy) call.copy = {endAt(event.from), endAt(event.to), bytes};
    if (call.kind == CallKind::Fill && call.copy) call.copy->to = endAt(event.to);
    if (call.copy) call.detail = byteSize(static_cast<double>(call.copy->bytes)).english();
    if (const auto block = blocks_.find(event.to); call.kind == CallKind::Free && block != blocks_.end()) {
      call.allocation = block->second.listed;
      liveBytes_ -= block->second.isPinned ? 0 : block->second.bytes;
      blocks_.erase(block);
    }
  }

  void addAllocation(const Event& event, std::int64_t bytes, ProgramCall& call) {
    const bool isPinned = contains(call.function, "Host");
    const MemoryKind kind = isPinned                             ? MemoryKind::Pinned
                            : call.function.ends_with("Managed") ? MemoryKind::Managed
                                                                 : MemoryKind::Device;
    ++allocationsMade_;
    const std::vector<std::string> arguments = runtime::argumentsAt(sources_, call.source, call.function);
    std::string name = arguments.empty() ? "" : runtime::pointerNameIn(arguments.front());
    if (name.empty()) name = fmt::format("buffer{}", allocationsMade_);
    call.detail = fmt::format("{}, {}", name, byteSize(static_cast<double>(bytes)).english());
    call.allocation = recorder_.add(ProgramAllocation{name, kind, bytes, static_cast<std::int64_t>(event.pitchBytes)});
    blocks_[event.to] = {bytes, isPinned, call.allocation};
    liveBytes_ += isPinned ? 0 : bytes;
    peakBytes_ = std::max(peakBytes_, liveBytes_);
  }

  runtime::Sources sources_;
  runtime::Recorder recorder_;
  runtime::FindingList findings_;
  const std::uint64_t startNs_;
  std::vector<LaunchInfo> launches_;
  std::map<std::uint32_t, std::optional<int>> streams_;
  std::map<std::uint32_t, int> threads_;
  std::map<std::uint64_t, Block> blocks_;
  std::int64_t launchesMade_ = 0, allocationsMade_ = 0, liveBytes_ = 0, peakBytes_ = 0;
  int lastFailure_ = cudaSuccess;
};

}  // namespace

void GpuTrace::listen(const FileDescriptor& socket, const Context& context) {
  std::string unread;
  std::array<char, 1 << 16> chunk;
  for (pollfd watched{socket.number(), POLLIN}; !context.stop.stop_requested();) {
    if (::poll(&watched, 1, runtime::kStopPollMilliseconds) <= 0) continue;
    const ssize_t count = socket.readSome(chunk.data(), chunk.size());
    if (count <= 0) return;
    std::string_view rest = unread.append(chunk.data(), count);
    for (Event event; rest.size() >= sizeof event;) {
      rest.copy(reinterpret_cast<char*>(&event), sizeof event);
      const std::size_t nameBytes = std::min(event.nameBytes, tracer::kMaxNameBytes);
      if (rest.size() < sizeof event + nameBytes) break;
      add(event, rest.substr(sizeof event, nameBytes));
      rest.remove_prefix(sizeof event + nameBytes);
    }
    unread.erase(0, unread.size() - rest.size());
  }
}

void GpuTrace::add(const Event& event, std::string_view name) {
  const bool hasRoom = events_.size() < kMaxTracedEvents && nameBytes_ < kMaxTracedNameBytes;
  if (hasRoom || (isFailure(event) && events_.size() < kMaxTracedEvents + kMaxLateFailures)) {
    events_.push_back({event, std::string(name)});
    nameBytes_ += name.size();
    return;
  }
  callsLeftOut_ += event.kind == Event::Kind::Call && !event.byLibrary;
  launchesLeftOut_ += event.kind == Event::Kind::Kernel;
}

runtime::Recording GpuTrace::finish(FileDescriptor executable, const OwnFile& ownFile, std::optional<int> signal) {
  const auto others = std::ranges::stable_partition(
      events_, [](const TracedEvent& traced) { return traced.event.kind <= Event::Kind::Transfer; });
  const std::span<TracedEvent> work(events_.begin(), others.begin());
  std::ranges::stable_sort(work, {}, [](const TracedEvent& traced) {
    return std::tuple(traced.event.correlation, traced.event.kind, traced.event.startNs);
  });

  TraceReader reader(std::move(executable), ownFile, work.empty() ? 0 : work.front().event.startNs);
  for (auto first = work.begin(); first != work.end();) {
    const auto last = std::find_if(first + 1, work.end(), [&](const TracedEvent& next) {
      return next.event.correlation != first->event.correlation || next.event.kind == Event::Kind::Call;
    });
    reader.read({std::exchange(first, last), last});
  }
  const Event* fault = nullptr;
  std::vector<Text> notes;
  for (const auto& [event, name] : others) {
    if (event.kind == Event::Kind::Signal) fault = &event;
    if (event.kind == Event::Kind::Trouble && notes.empty()) {
      notes.push_back(say("CUPTI would not start (%1), so calls or times are missing.", name));
    }
  }
  if (signal) reader.addCrash(*signal, fault);

  runtime::Recording recording = reader.finish();
  recording.notes = std::move(notes);
  recording.run.callsMade += callsLeftOut_;
  recording.run.callsLeftOut += callsLeftOut_;
  recording.run.launchesMade += launchesLeftOut_;
  return recording;
}

}  // namespace warpglass::program
