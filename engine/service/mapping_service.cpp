#include "service/mapping_service.h"

#include <algorithm>

#include "observe/tracer.h"
#include "run/value_map.h"
#include "service/program_launches.h"
#include "service/study.h"

namespace warpglass {
namespace {

// Two are kept whatever their size, since two runs may be compared.
constexpr std::size_t kFewestStudies = 2, kMostStudies = 6;
constexpr std::int64_t kMostBytes = 384 << 20;

/// Leaves out what only bears on timing and checking.
Subject essenceOf(Subject subject) {
  const Experiment plain;
  Experiment& experiment = subject.experiment;
  experiment.inspect = plain.inspect;
  experiment.samples = experiment.warmup = std::nullopt;
  experiment.tolerance.reset();
  experiment.timeoutSeconds = plain.timeoutSeconds;
  return subject;
}

}  // namespace

void MappingService::keep(RunId run, Experiment program, Launches launches, int mainLaunch) {
  const std::scoped_lock lock(mutex_);
  runs_.push_front({run, std::move(program), std::move(launches), mainLaunch});
  if (runs_.size() > kFewestStudies) runs_.pop_back();
}

std::shared_ptr<const CapturedLaunch> MappingService::recordedLaunch(const Subject& subject) const {
  if (subject.run == 0) return nullptr;
  const auto run = std::ranges::find(runs_, subject.run, &KeptRun::id);
  if (run == runs_.end()) throw Refusal(say("This run's tensors are not kept. Run it again to look into them."));
  const auto exists = [&](int launch) { return launch >= 0 && launch < std::ssize(run->launches); };
  const int launch = exists(subject.launch.value_or(-1)) ? *subject.launch : run->mainLaunch;
  if (!exists(launch)) throw Refusal(say("The program launched no kernel."));
  if (!run->launches[launch]) throw Refusal(say("The data of this launch were not kept."));
  return run->launches[launch];
}

std::shared_ptr<Study> MappingService::studyOf(const Subject& subject) {
  Subject essence = essenceOf(subject);
  std::shared_ptr<Study> study;
  std::list<std::shared_ptr<Study>> dropped;  // Freed outside the lock.
  {
    const std::scoped_lock lock(mutex_);
    const auto known = std::ranges::find(studies_, essence, &Study::subject);
    if (known != studies_.end()) {
      studies_.splice(studies_.begin(), studies_, known);
    } else {
      studies_.push_front(std::make_shared<Study>(std::move(essence), recordedLaunch(subject)));
    }
    study = studies_.front();

    auto next = studies_.begin();
    std::int64_t bytes = 0;
    for (std::size_t kept = 0; next != studies_.end(); ++next, ++kept) {
      bytes += (*next)->bytes();
      if (kept >= kMostStudies || (kept >= kFewestStudies && bytes > kMostBytes)) break;
    }
    dropped.splice(dropped.end(), studies_, next, studies_.end());
  }
  return study;
}

LaunchSurvey MappingService::answer(const ObserveLaunch& request, const Context& context) {
  const auto study = studyOf(request.subject);
  // Another caller's stop may spoil the map that this one is waiting to add to.
  for (;;) {
    const auto map = study->map(context);
    LaunchSurvey survey = map->observe(request.seconds, context);
    if (!map->spoiled()) return survey;
  }
}

LaunchPixels MappingService::answer(const ReadLaunchMap& request, const Context& context) {
  const auto study = studyOf(request.subject);
  return study->map(context)->draw(request);
}

Writers MappingService::answer(const ReadWriters& request, const Context& context) {
  const auto study = studyOf(request.subject);
  return study->map(context)->writers(request);
}

LaunchInfo MappingService::answer(const CompileFor& request, const Context& context) {
  const auto study = studyOf(request.subject);
  return study->compileFor(request.computeCapability, context);
}

LaunchSpeed MappingService::answer(const ExplainSpeed& request, const Context& context) {
  return studyOf(request.subject)->speed(context);
}

Listing MappingService::answer(const ReadMachineCode& request, const Context& context) {
  const auto study = studyOf(request.subject);
  return estimate::listingOf(study->launch(context), context);
}

std::vector<TensorInfo> MappingService::answer(const ReadBuffers& request, const Context& context) {
  const auto study = studyOf(request.subject);
  std::vector<TensorInfo> tensors;
  for (const CapturedBuffer& buffer : study->launch(context).buffers) {
    if (!buffer.freed) tensors.push_back(buffer.description);
  }
  return tensors;
}

ValueMap MappingService::answer(const ReadBufferValues& request, const Context& context) {
  const auto study = studyOf(request.subject);
  const CapturedLaunch& launch = study->launch(context);
  const ReadValues& values = request.values;
  const std::size_t place = launch.bufferNamed(values.tensor);
  const CapturedBuffer& buffer = launch.buffers[place];
  if (buffer.freed) throw Refusal(say("%1 was freed before this launch.", values.tensor));
  if (values.which == ReadValues::Which::Reference) {
    throw Refusal(say("%1 has no reference to be compared with.", values.tensor));
  }
  const bool before = values.which == ReadValues::Which::Before;
  const TensorView view{buffer.description,
                        (before ? buffer.before.bytes() : study->bytesAfter(place, context)).data()};
  return valueMapOf(values, view.info, [&](std::int64_t index) { return view.at(index); });
}

ThreadReport MappingService::answer(const InspectThreads& request, const Context& context) {
  const auto study = studyOf(request.subject);
  return observe::inspectThreads(study->launch(context), request, context);
}

WarpAccesses MappingService::answer(const TraceAccesses& request, const Context& context) {
  const auto study = studyOf(request.subject);
  return observe::traceAccesses(study->launch(context), request, context);
}

BlockTrace MappingService::answer(const TraceBlock& request, const Context& context) {
  const auto study = studyOf(request.subject);
  return observe::traceBlock(study->launch(context), request, context);
}

Experiment MappingService::answer(const ExtractLaunch& request, const Context& context) {
  std::unique_lock lock(mutex_);
  const auto run = std::ranges::find(runs_, request.run, &KeptRun::id);
  if (run == runs_.end()) throw Refusal(say("This run's tensors are not kept. Run it again to look into them."));
  const bool isListed = request.launch >= 0 && request.launch < std::ssize(run->launches);
  const std::shared_ptr<const CapturedLaunch> launch = isListed ? run->launches[request.launch] : nullptr;
  if (!launch) throw Refusal(say("The data of this launch were not kept."));
  const Experiment program = run->program;
  lock.unlock();
  return experimentOfLaunch(program, *launch, context);
}

}  // namespace warpglass
