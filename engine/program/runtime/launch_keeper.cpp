#include "program/runtime/launch_keeper.h"

#include <algorithm>

#include "core/arithmetic.h"
#include "observe/inspection.h"
#include "program/runtime/buffer_descriptions.h"
#include "program/runtime/session.h"

namespace warpglass::runtime {
namespace {

constexpr double kSecondsBetweenProgress = 0.05;
constexpr std::size_t kMaxStoriesOfLaunch = 64;

}  // namespace

LaunchKeeper::LaunchKeeper(Session& session) : session_(session), snapshots_(session.memory) {}

bool LaunchKeeper::isTimeForProgress() {
  if (session_.recorder.run().launchesMade > 1 && sinceProgress_.seconds() < kSecondsBetweenProgress) return false;
  sinceProgress_ = {};
  return true;
}

LaunchInfo LaunchKeeper::infoOf(const Begun& launch) const {
  const Kernel& kernel = *launch.work->kernel;
  const LaunchShape& shape = launch.work->shape;
  return {.name = kernel.name,
          .shape = shape,
          .resources = kernel.resources,
          .occupancy = occupancyOf(shape, kernel.resources, session_.limits()),
          .stream = launch.stream};
}

void LaunchKeeper::list(Begun& launch) {
  if (launch.index) return;
  launch.index = session_.recorder.add(ProgramLaunch{.ordinal = launch.ordinal, .kernel = launch.work->kernel->source});
  infos_.push_back(infoOf(launch));
  counters_.emplace_back();
}

std::int64_t LaunchKeeper::roomFor(const Begun& launch) const {
  if (launch.isWanted) return kSaturated;
  if (launch.isDistinct) return kMaxKeptBytes - keptBytes_;
  return keptRepeats_ < kMaxKeptRepeats && launch.ordinal < kLaunchesListedInRow ? kMaxKeptBytes / 4 - keptBytes_ : 0;
}

LaunchKeeper::Begun LaunchKeeper::begin(const KernelWork& work, const SourceLine& source, int stream) {
  const ServerOptions& options = session_.options;
  Begun launch{.ordinal = session_.recorder.run().launchesMade++, .work = &work, .source = source, .stream = stream};
  const Likeness likeness{work.kernel.get(), figuresOf(work.shape)};
  const bool isNew = !seen_.contains(likeness);
  launch.isDistinct = isNew && seen_.size() < kMaxDistinctLaunches;
  if (launch.isDistinct) seen_.insert(likeness);
  launch.isLast = options.isLast && options.isLast(infoOf(launch), work.kernel->loweredName);
  launch.isWanted = launch.isLast || options.keep.contains(launch.ordinal);
  if (launch.ordinal < kLaunchesListedInRow || launch.isDistinct || launch.isWanted) list(launch);

  const bool isOwed = options.inspect == Inspect::All || isNew;
  if (isOwed) blocksOwed_ = std::min(blocksOwed_ + std::min(work.shape.grid.volume(), kSaturated), kSaturated);
  repeats_ += !isOwed;
  const bool isInspected = options.inspect == Inspect::All || (launch.isDistinct && options.inspect == Inspect::Auto);
  take(launch, isInspected ? kSaturated : roomFor(launch));
  return launch;
}

void LaunchKeeper::takeForSample(Begun& launch) {
  launch.isSampled = true;
  if (!launch.taken) take(launch, kSaturated);
}

void LaunchKeeper::noteTime(int index, double aloneUs, const TimeSpan& span) {
  infos_[index].estimatedUs = aloneUs;
  session_.recorder.run().launches[index].onDevice = span;
}

void LaunchKeeper::take(Begun& launch, std::int64_t room) {
  try {
    if (room > 0) launch.taken = snapshots_.takeBefore(*launch.work, room, session_.context);
  } catch (const Refusal& refusal) {
    obstacle_ = refusal.message();
  }
  for (std::size_t index = 0; launch.taken && index < std::min(launch.taken->size(), kMaxStoriesOfLaunch); ++index) {
    const auto buffer = session_.memory.find((*launch.taken)[index].buffer.address);
    if (buffer) launch.stories.emplace_back(std::string(), *buffer);
  }
}

LaunchKeeper::Subject LaunchKeeper::subjectOf(Begun& launch, const sim::Outcome& outcome) const {
  const KernelWork& work = *launch.work;
  Subject subject{.captured = std::make_shared<CapturedLaunch>(),
                  .story = {work, launch.source},
                  .index = launch.index,
                  .instructions = outcome.instructions,
                  .isOwed = launch.isDistinct || session_.options.inspect == Inspect::All,
                  .ranToItsEnd = outcome.ending == sim::Ending::Completed};
  CapturedLaunch& captured = *subject.captured;
  captured.code = work.kernel->code;
  captured.entry = work.kernel->loweredName;
  captured.source.entry = work.kernel->name;
  captured.source.fileName = work.kernel->source.file;
  if (const SourceFile* file = session_.sources.fileNamed(work.kernel->source.file)) captured.source.text = file->text;
  captured.info = infoOf(launch);
  captured.limits = session_.limits();
  captured.parameters = work.parameters;
  captured.cooperative = work.cooperative;
  captured.heapBytes = session_.memory.device().heapBytes();
  for (Snapshots::Taken& taken : *launch.taken) {
    if (subject.story.buffers.size() < kMaxStoriesOfLaunch) {
      const auto story = std::ranges::find(launch.stories, taken.buffer.address,
                                           [](const auto& named) { return named.second.address; });
      subject.story.buffers.emplace_back(std::string(), story != launch.stories.end() ? story->second : BufferStory());
    }
    captured.buffers.push_back(std::move(taken.buffer));
  }
  return subject;
}

std::optional<LaunchKeeper::Sampled> LaunchKeeper::end(Begun launch, const sim::Outcome& outcome) {
  std::optional<Sampled> sampled;
  try {
    if (launch.taken && !snapshots_.completeAfter(*launch.taken, outcome)) {
      obstacle_ = say("%1 reaches memory by a pointer that could not be followed, so it was not searched.",
                      launch.work->kernel->name);
    } else if (launch.taken) {
      // The text of its file counts too.
      const SourceFile* file = session_.sources.fileNamed(launch.work->kernel->source.file);
      const std::int64_t textBytes = file ? std::ssize(file->text) : 0, room = roomFor(launch) - textBytes;
      const bool isKept = launch.index && room > 0 && Snapshots::costOf(*launch.taken) <= room;
      if (isKept)
        keptBytes_ += textBytes + snapshots_.keep(*launch.taken, std::min(room, kMaxKeptBytes / 4 - keptBytes_));
      Subject subject = subjectOf(launch, outcome);
      if (launch.isSampled) {
        describe(subject);
        sampled = {subject.captured, subject.story, subject.index};
      }
      if (isKept) {
        keptRepeats_ += !launch.isDistinct;
        kept_.push_back(std::move(subject));
      } else if (subject.isOwed && session_.options.inspect != Inspect::Off) {
        inspectOwed(subject, kSamplingBudget / kLeastSamplingBudget);
      }
    }
  } catch (const Refusal& refusal) {
    obstacle_ = refusal.message();
  }
  return sampled;
}

void LaunchKeeper::endBefore(Begun launch) {
  if (launch.taken) kept_.push_back(subjectOf(launch, {.ending = sim::Ending::BudgetSpent}));
  throw ReachedLastLaunch();
}

void LaunchKeeper::describe(Subject& subject) {
  if (std::exchange(subject.isDescribed, true)) return;
  const DebugInfo* info = nullptr;
  try {
    if (!session_.context.stop.stop_requested()) info = &subject.captured->code->debugInfo(session_.context.stop);
  } catch (const Refusal& refusal) {
    session_.note(say("The buffers of %1 are shown as words. %2", subject.captured->info.name, refusal.message()));
  }
  describeBuffers(*subject.captured, subject.story, info);
}

void LaunchKeeper::inspectOwed(Subject& subject, std::int64_t othersSampled) {
  const bool fits = subject.instructions <= instructionsLeft_;
  if (fits) instructionsLeft_ -= subject.instructions;
  const bool inFull = subject.ranToItsEnd && (fits || session_.options.inspect == Inspect::All);
  inspectWithin(subject, inFull ? std::nullopt
                                : std::optional(std::max(kSamplingBudget / (othersSampled + 1), kLeastSamplingBudget)));
}

std::int64_t LaunchKeeper::inspectWithin(Subject& subject, std::optional<std::int64_t> budget) {
  session_.context.throwIfStopped();
  describe(subject);
  const CapturedLaunch& captured = *subject.captured;
  Effort effort{.debugBudget = budget, .search = true, .patience = session_.options.patience};
  if (budget) effort.countingBudget = *budget / 2;
  if (session_.options.inspect != Inspect::All)
    effort.debugBlockBudget = kLongDebugBlock + saturatingProduct({kDebugInstructionsEach, subject.instructions});
  Inspection inspection = inspect(captured, effort, session_.context);
  if (inspection.outranDebugBlockBudget) {
    inspection.obstacle =
        say("The debug build of %1 runs far longer than the optimised one, from which the compiler has "
            "removed work that has no effect.",
            captured.info.name);
  }
  if (subject.isOwed) {
    blocksSearched_ += inspection.blocksSearched;
    if (!inspection.obstacle.empty()) obstacle_ = std::move(inspection.obstacle);
    // Nobody launches a single thread by mistake.
    if (captured.shape().threads() > 1)
      mergeFindings(inspection.findings, adviseOnLaunch(captured.info, captured.limits));
  } else {
    // Counts of advice would grow with the luck of being kept.
    std::erase_if(inspection.findings, [](const Finding& finding) { return finding.severity == Severity::Advice; });
    repeatsSearched_ += !inspection.outranDebugBlockBudget;
  }
  for (Finding& finding : inspection.findings) {
    finding.launch = subject.index.value_or(kNoLaunch);
    if (explain(finding, subject.story, session_)) session_.findings.addOrReword(std::move(finding));
  }
  if (!inspection.counters || !subject.index) return inspection.debugInstructions;
  for (LineCounts& line : inspection.counters->lines) {
    const SourceFile* file = session_.sources.fileAt(line.file);
    if (file || line.file.empty()) line.file = file ? file->name : captured.source.fileName;
  }
  counters_[*subject.index] = std::move(inspection.counters);
  return inspection.debugInstructions;
}

void LaunchKeeper::inspectKept() {
  std::vector<Subject*> owed;
  for (Subject& subject : kept_) {
    if (subject.isOwed) owed.push_back(&subject);
  }
  std::ranges::stable_sort(owed, {}, &Subject::instructions);
  std::optional<std::int64_t> othersSampled;
  for (std::size_t index = 0; index < owed.size(); ++index) {
    if (!othersSampled && owed[index]->instructions > instructionsLeft_) othersSampled = owed.size() - index - 1;
    inspectOwed(*owed[index], othersSampled.value_or(0));
  }
  std::int64_t left = kInstructionsOfSearchedRepeats, debugLeft = kDebugInstructionsOfRepeats;
  for (Subject& subject : kept_) {
    if (subject.isOwed || !subject.ranToItsEnd || subject.instructions > left || debugLeft <= 0) continue;
    left -= subject.instructions;
    debugLeft -= inspectWithin(subject, std::nullopt);
  }
}

std::optional<Search> LaunchKeeper::describeSearch() const {
  if (blocksOwed_ == 0) return std::nullopt;
  if (session_.options.inspect == Inspect::Off) {
    return Search{Search::Extent::Off, 0, blocksOwed_, say("Races and unset values were not looked for.")};
  }
  Search search{Search::Extent::Partial, blocksSearched_, blocksOwed_, obstacle_};
  if (blocksSearched_ >= blocksOwed_) {
    if (obstacle_.empty()) search.extent = Search::Extent::Full;
    return search;
  }
  const Text share = say("Races and unset values were looked for in only %1 of %2 blocks.", grouped(blocksSearched_),
                         grouped(blocksOwed_));
  search.leftOut = share;
  if (!obstacle_.empty()) {
    search.leftOut = joined({share, obstacle_}, " ");
  } else if (session_.options.inspect == Inspect::Auto) {
    search.leftOut = joined({share, say("To search them all, set Inspect to all (--inspect all).")}, " ");
  }
  return search;
}

void LaunchKeeper::finish(Recording& recording) {
  const bool inspects = session_.options.inspect != Inspect::Off;
  try {
    if (inspects) inspectKept();
  } catch (const Stopped&) {
    obstacle_ = say("The run was stopped.");
  }
  recording.kept.resize(infos_.size());
  for (Subject& subject : kept_) {
    describe(subject);
    session_.recorder.run().launches[*subject.index].kept = true;
    recording.kept[*subject.index] = std::move(subject.captured);
  }
  if (inspects && repeatsSearched_ < repeats_) {
    session_.note(
        say("Of the %1 launches that repeat an earlier kernel and shape, %2 were searched for races and unset values "
            "too. All had their bounds checked.",
            grouped(repeats_), grouped(repeatsSearched_)));
  }
  if (const ProgramRun& run = session_.recorder.run(); run.launchesReused > 0) {
    session_.note(
        say("Of the %1 launches, %2 had the code, arguments and data of an earlier one, and reused its result.",
            grouped(run.launchesMade), grouped(run.launchesReused)));
  }
  recording.search = describeSearch();
  recording.launches = std::move(infos_);
  recording.counters = std::move(counters_);
}

}  // namespace warpglass::runtime
