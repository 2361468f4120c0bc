#include "program/runtime/launching.h"

#include <algorithm>
#include <set>

#include "capture/declarations.h"
#include "program/runtime/footprints.h"
#include "program/runtime/launch_findings.h"

namespace warpglass::runtime {
namespace {

/// Up to this size, the bytes that a launch accesses are always noted, in case a stream is made later to race with it.
constexpr std::int64_t kThreadsAlwaysFollowed = 1 << 14;
/// Registered memory up to this size is copied for every launch, since a pointer to it may lie anywhere.
constexpr std::int64_t kRegisteredBytesAlwaysFetched = 1 << 20;
constexpr std::size_t kMaxUnshownPrintedBytes = 8 << 20, kMaxListedBuffersOfLaunch = 64;

[[noreturn]] void refuseLaunch(cudaError_t status, Text why, Text remedy) {
  throw Failure{status, std::move(why), std::move(remedy), FindingKind::InvalidLaunch};
}

void validateExtents(const LaunchShape& shape, const DeviceLimits& limits) {
  constexpr std::string_view kAxes[] = {"x", "y", "z"};
  if (shape.grid.volume() == 0) {
    refuseLaunch(
        cudaErrorInvalidValue, say("Its grid has no blocks."),
        say("Round the number of blocks up, as in (n + threads - 1) / threads, and launch nothing if n is 0."));
  }
  if (shape.block.volume() == 0)
    refuseLaunch(cudaErrorInvalidValue, say("Its blocks have no threads."),
                 say("Give a block at least one thread along each axis."));
  if (shape.block.volume() > limits.threadsPerBlock) {
    refuseLaunch(
        cudaErrorInvalidValue,
        say("A block has %1 threads, and may have %2.", grouped(shape.block.volume()), grouped(limits.threadsPerBlock)),
        say("Use more blocks of fewer threads. The grid comes first between <<< and >>>, and then the block."));
  }
  for (int axis = 0; axis < 3; ++axis) {
    if (shape.block[axis] > limits.block[axis]) {
      refuseLaunch(cudaErrorInvalidValue,
                   say("A block has %1 threads along %2, and may have %3.", grouped(shape.block[axis]), kAxes[axis],
                       grouped(limits.block[axis])),
                   say("Put the long side along x."));
    }
    if (shape.grid[axis] > limits.grid[axis]) {
      refuseLaunch(cudaErrorInvalidValue,
                   say("The grid has %1 blocks along %2, and may have %3.", grouped(shape.grid[axis]), kAxes[axis],
                       grouped(limits.grid[axis])),
                   say("Put the long side along x."));
    }
  }
}

void validateLaunch(const KernelWork& work, const DeviceLimits& limits) {
  const Kernel& kernel = *work.kernel;
  const LaunchShape& shape = work.shape;
  validateExtents(shape, limits);
  if (shape.sharedBytes > kernel.maxDynamicSharedBytes) {
    const std::int64_t most = limits.sharedBytesPerBlock - kernel.entry->staticSharedBytes;
    refuseLaunch(
        cudaErrorInvalidValue,
        say("A block asks for %1 bytes of dynamic shared memory, and may have %2.", grouped(shape.sharedBytes),
            grouped(kernel.maxDynamicSharedBytes)),
        say("Use less, or allow up to %1 with cudaFuncSetAttribute and cudaFuncAttributeMaxDynamicSharedMemorySize.",
            grouped(most)));
  }
  if (shape.block.volume() > kernel.maxThreads) {
    const bool byRegisters = residentBlocks(kernel, {.block = shape.block}, limits) == 0;
    refuseLaunch(byRegisters ? cudaErrorLaunchOutOfResources : cudaErrorInvalidValue,
                 byRegisters ? say("A block has %1 threads, but at %2 registers each it may have only %3.",
                                   shape.block.volume(), kernel.resources.registers, kernel.maxThreads)
                             : say("A block has %1 threads, but the kernel's __launch_bounds__ allow %2.",
                                   shape.block.volume(), kernel.maxThreads),
                 say("Use more blocks of fewer threads."));
  }
  if (!work.cooperative) return;
  const std::int64_t resident = std::int64_t{residentBlocks(kernel, shape, limits)} * limits.multiprocessors;
  if (shape.grid.volume() > resident) {
    refuseLaunch(cudaErrorCooperativeLaunchTooLarge,
                 say("All blocks of a cooperative launch run at once. It has %1, and the device holds %2.",
                     grouped(shape.grid.volume()), grouped(resident)),
                 say("Size the grid with cudaOccupancyMaxActiveBlocksPerMultiprocessor, and let each thread loop over "
                     "the data."));
  }
}

cudaError_t statusOf(const sim::Outcome& outcome) {
  if (outcome.ending == sim::Ending::TimedOut) return cudaErrorLaunchTimeout;
  switch (outcome.fault) {
    case sim::Fault::None: return outcome.ending == sim::Ending::Completed ? cudaSuccess : cudaErrorLaunchFailure;
    case sim::Fault::IllegalAddress:
    case sim::Fault::StackOverflow: return cudaErrorIllegalAddress;
    case sim::Fault::Misaligned: return cudaErrorMisalignedAddress;
    case sim::Fault::Assertion: return cudaErrorAssert;
    case sim::Fault::Trap: return cudaErrorLaunchFailure;
    case sim::Fault::IllegalInstruction: return cudaErrorIllegalInstruction;
    case sim::Fault::Deadlock: return cudaErrorLaunchTimeout;
  }
  return cudaErrorLaunchFailure;
}

class KernelRunner {
 public:
  KernelRunner(Turn& turn, const KernelWork& work)
      : turn_(turn), session_(turn.session), work_(work), kernel_(*work.kernel) {
    for (const Address word : wordsOf(work.parameters)) {
      auto buffer = session_.memory.find(word);
      if (buffer && std::ranges::count(given_, buffer) == 0) given_.push_back(std::move(buffer));
    }
  }

  void run() {
    const auto working = session_.work();
    turn_.entry.kind = ProgramCall::Kind::Launch;
    turn_.entry.function = turn_.origin->name = kernel_.name;
    turn_.entry.detail = formatLaunch(work_.shape);
    fetchRegistered();
    LaunchKeeper::Begun begun = session_.launches.begin(work_, turn_.origin->source, turn_.stream.listed.value_or(0));
    // The launch may never end, and is then the one that the user most wants to see.
    turn_.entry.launch = begun.index;
    if (begun.isLast) session_.launches.endBefore(std::move(begun));

    if (session_.launches.isTimeForProgress()) reportProgress(begun.ordinal, 0, {});
    LaunchEffects effects = session_.memo.run({work_, given_, needsFootprints()}, [&] {
      if (session_.times.wantsSample(work_)) session_.launches.takeForSample(begun);
      return simulate(begun.ordinal);
    });
    const sim::Outcome& outcome = effects.outcome;
    std::vector<Finding> findings = explainFindings(outcome);
    if (std::ranges::any_of(findings, [&](const Finding& finding) { return session_.findings.isNews(finding); })) {
      session_.launches.list(begun);
    }
    turn_.entry.launch = begun.index;
    turn_.origin->launch = begun.index.value_or(kNoLaunch);
    for (Finding& finding : findings) {
      finding.launch = turn_.origin->launch;
      session_.findings.add(std::move(finding));
    }
    noteUses(outcome, effects.footprints.value_or(LaunchFootprints()), begun.index);
    keepPrinted(outcome);
    turn_.fault(statusOf(outcome));
    takeTime(effects, session_.launches.end(std::move(begun), outcome));
  }

 private:
  bool isGiven(const std::shared_ptr<Buffer>& buffer) const { return std::ranges::count(given_, buffer) > 0; }

  void fetchRegistered() {
    for (const auto& [address, buffer] : session_.memory.registered()) {
      if (!buffer->hasDevicePointer && !isGiven(buffer) && buffer->size > kRegisteredBytesAlwaysFetched) continue;
      // The program may have freed it and not unregistered it.
      if (!turn_.call.channel().read(address, 0, buffer->bytes.data(), 0, {buffer->size}).failedAt)
        fetched_.insert(buffer->number);
    }
  }

  bool needsFootprints() const {
    return work_.shape.threads() <= kThreadsAlwaysFollowed || session_.streams.mayOverlap(turn_.stream) ||
           turn_.entry.ofGraph || session_.memory.hasManaged() || !fetched_.empty() ||
           std::ranges::any_of(given_, &Buffer::isOnBothSides);
  }

  void reportProgress(std::int64_t ordinal, double fraction, const Stopwatch& stopwatch) const {
    Progress progress{
        .phase = Phase::Program, .fraction = fraction, .note = verbatim(kernel_.name), .launch = ordinal + 1};
    if (fraction > 0) progress.secondsLeft = stopwatch.seconds() * (1 - fraction) / fraction;
    session_.context.report(progress);
  }

  LaunchEffects simulate(std::int64_t ordinal) {
    const Stopwatch stopwatch;
    const DebugDeclarations declarations(*kernel_.code, Build::Optimised, session_.context.stop);
    sim::Options options;
    options.declarations = &declarations;
    options.patience = session_.options.patience;
    options.stop = session_.context.stop;
    options.cooperative = work_.cooperative;
    options.progress = [&](double fraction) { reportProgress(ordinal, fraction, stopwatch); };
    options.setConditional = [this](std::uint64_t handle, unsigned value) {
      const std::scoped_lock lock(settingCondition_);
      const auto known = session_.graphs.conditions.find(handle);
      if (known != session_.graphs.conditions.end()) known->second = value;
    };
    std::optional<FootprintTaker> taker;
    if (needsFootprints()) options.watches.push_back(taker.emplace().watch());
    LaunchEffects effects{sim::launch(*kernel_.unit->module, *kernel_.entry, work_.shape, work_.parameters,
                                      session_.memory.device(), options)};
    effects.simulation = ordinal;
    if (taker) effects.footprints = taker->footprints();
    return effects;
  }

  std::vector<Finding> explainFindings(const sim::Outcome& outcome) {
    std::vector<Finding> findings;
    for (Finding finding : outcome.findings) {
      LaunchStory story{work_, turn_.origin->source};
      if (const auto buffer = bufferNamed(finding.buffer, outcome)) story.buffers.emplace_back(buffer->name, *buffer);
      if (!explain(finding, story, session_)) continue;
      if (finding.kind == FindingKind::OutOfBounds && finding.buffer.empty() &&
          outcome.fault == sim::Fault::IllegalAddress) {
        blameHostPointer(finding, story, session_);
      }
      findings.push_back(std::move(finding));
    }
    return findings;
  }

  std::shared_ptr<Buffer> bufferNamed(const std::string& name, const sim::Outcome& outcome) const {
    if (const auto given = std::ranges::find(given_, name, &Buffer::name); given != given_.end()) return *given;
    for (const std::set<int>* numbers : {&outcome.buffersRead, &outcome.buffersWritten}) {
      for (const int number : *numbers) {
        auto buffer = session_.memory.numbered(number);
        if (buffer && buffer->name == name) return buffer;
      }
    }
    return nullptr;
  }

  void noteUses(const sim::Outcome& outcome, LaunchFootprints taken, std::optional<int> index) {
    std::map<int, Footprint>& footprints = taken.ofBuffers;
    const bool signals = kernel_.signalsHost || std::ranges::any_of(taken.flagged, [&](int number) {
                           const auto buffer = session_.memory.numbered(number);
                           return buffer && buffer->isOnBothSides();
                         });
    for (const int number : numbersTouchedBy(outcome)) {
      const bool reads = outcome.buffersRead.contains(number), writes = outcome.buffersWritten.contains(number);
      const auto buffer = session_.memory.numbered(number);
      if (!buffer) continue;
      // The memo has noted what changed.
      turn_.useSomewhere(*buffer, reads, false);
      const auto footprint = footprints.find(number);
      if (buffer->isRegistered) giveBack(*buffer, footprint != footprints.end() ? footprint->second : Footprint());
      if (footprint != footprints.end()) turn_.follow(buffer, std::move(footprint->second), signals);
      // What a launch reads after writing it, and nothing else has set, is its own scratch space.
      // So may be whatever a library's kernel writes.
      if (writes && (!reads || buffer->filledAt) && kernel_.source.line != 0) buffer->unreadWriter = turn_.origin;
      const std::optional<int> listed = session_.listed(*buffer);
      if (!index || !listed) continue;
      ProgramLaunch& launch = session_.recorder.run().launches[*index];
      if (reads && launch.reads.size() < kMaxListedBuffersOfLaunch) launch.reads.push_back(*listed);
      if (writes && launch.writes.size() < kMaxListedBuffersOfLaunch) launch.writes.push_back(*listed);
    }
  }

  void giveBack(const Buffer& buffer, const Footprint& footprint) {
    if (!fetched_.contains(buffer.number)) {
      session_.findings.add(
          findingAt(turn_.origin->source, FindingKind::Unsupported, Severity::Error,
                    say("%1 reaches the registered memory %2 by a pointer that the simulator did not see.",
                        kernel_.name, buffer.name),
                    say("Get the pointer with cudaHostGetDevicePointer.")));
      return;
    }
    const ByteSet written = footprint.written | footprint.signalled;
    if (written.empty()) return;
    turn_.giveBack(
        buffer, {written.stretches().front().begin, written.isFull() ? buffer.size : written.stretches().back().end});
  }

  void takeTime(const LaunchEffects& effects, const std::optional<LaunchKeeper::Sampled>& sampled) {
    const auto time = session_.times.timeOf(work_, effects, sampled);
    session_.timeline.noteComputing();
    if (const Text* why = std::get_if<Text>(&time)) {
      // A launch that failed has its finding.
      if (effects.outcome.ending == sim::Ending::Completed) session_.times.noteGap(*why);
      return session_.timeline.skip(*why, turn_.past.instant);
    }
    const auto& [job, aloneUs] = std::get<LaunchTimes::Time>(time);
    turn_.takeTime(job, &kernel_);
    if (turn_.entry.launch) session_.launches.noteTime(*turn_.entry.launch, aloneUs, *turn_.entry.onDevice);
  }

  void keepPrinted(const sim::Outcome& outcome) {
    session_.complaints += outcome.assertion;
    if (outcome.printed.empty()) return;
    const std::size_t room = kMaxUnshownPrintedBytes - session_.printed.size();
    session_.printed.append(outcome.printed, 0, room);
    session_.printer = turn_.origin;
    if (outcome.printedTooMuch || outcome.printed.size() > room) {
      session_.note(say(
          "Some of what kernels printed was dropped: a launch may print %1, and all launches %2 before the host waits.",
          byteSize(sim::kMaxPrintedBytes), byteSize(kMaxUnshownPrintedBytes)));
    }
  }

  Turn& turn_;
  Session& session_;
  const KernelWork& work_;
  const Kernel& kernel_;
  std::vector<std::shared_ptr<Buffer>> given_;
  std::set<int> fetched_;
  std::mutex settingCondition_;
};

}  // namespace

LaunchShape shapeOf(const dim3& grid, const dim3& block, std::size_t sharedBytes) {
  return {{grid.x, grid.y, grid.z}, {block.x, block.y, block.z}, sizeFrom(sharedBytes)};
}

int residentBlocks(const Kernel& kernel, const LaunchShape& shape, const DeviceLimits& limits) {
  return occupancyOf(shape, kernel.resources, limits).blocksPerMultiprocessor;
}

KernelWork prepareLaunch(Call& call, Address function, const LaunchShape& shape, Address arguments, bool cooperative) {
  KernelWork work{call.session.kernels.kernel(call, function), shape, {}, cooperative};
  if (call.entry.kind == ProgramCall::Kind::Launch) {
    call.entry.function = work.kernel->name;
    call.entry.detail = formatLaunch(shape);
  }
  validateLaunch(work, call.session.limits());
  work.parameters.resize(work.kernel->entry->parameterBytes);
  std::vector<std::span<std::byte>> pieces;
  for (const sim::Parameter& parameter : work.kernel->entry->parameters) {
    pieces.push_back(std::span(work.parameters).subspan(parameter.offset, parameter.bytes));
  }
  if (!call.channel().gather(arguments, pieces)) return work;
  // One by one, which also reaches watched pages, and says what is wrong.
  const std::vector<Address> pointers = call.get(Pointer<Address>{arguments}, pieces.size());
  for (std::size_t index = 0; index < pieces.size(); ++index) call.read(pointers[index], pieces[index]);
  return work;
}

void runKernel(Turn& turn, const KernelWork& work) { KernelRunner(turn, work).run(); }

}  // namespace warpglass::runtime
