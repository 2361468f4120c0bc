#include "service/mapping_service.h"

#include <algorithm>

#include "observe/launch_map.h"
#include "observe/tracer.h"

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
  experiment.cache = plain.cache;
  experiment.tolerance.reset();
  experiment.timeoutSeconds = plain.timeoutSeconds;
  return subject;
}

}  // namespace

/// All that is known of one subject. Its parts are made by whoever needs them first.
class MappingService::Study {
 public:
  explicit Study(Subject subject) : subject_(std::move(subject)) {}

  const Subject& subject() const { return subject_; }
  std::int64_t bytes() const { return bytes_; }

  const observe::Specimen& specimen(const Context& context) {
    const std::scoped_lock lock(preparing_);
    if (specimen_) return *specimen_;
    specimen_.emplace(subject_, context);
    for (const TensorInfo& tensor : specimen_->plan().tensors) {
      bytes_ += tensor.role == Role::Input ? tensor.sizeBytes : 3 * tensor.sizeBytes;  // A copy, and its writers.
    }
    return *specimen_;
  }

  std::shared_ptr<observe::LaunchMap> map(const Context& context) {
    const observe::Specimen& ready = specimen(context);
    const std::scoped_lock lock(mapping_);
    if (!map_ || map_->spoiled()) map_ = std::make_shared<observe::LaunchMap>(ready, context);
    return map_;
  }

 private:
  Subject subject_;
  std::atomic<std::int64_t> bytes_ = 0;
  std::mutex preparing_, mapping_;
  std::optional<observe::Specimen> specimen_;
  std::shared_ptr<observe::LaunchMap> map_;
};

std::shared_ptr<MappingService::Study> MappingService::studyOf(const Subject& subject) {
  Subject essence = essenceOf(subject);
  std::shared_ptr<Study> study;
  std::list<std::shared_ptr<Study>> dropped;  // Freed outside the lock.
  {
    const std::scoped_lock lock(mutex_);
    const auto known = std::ranges::find(studies_, essence, &Study::subject);
    if (known != studies_.end()) {
      studies_.splice(studies_.begin(), studies_, known);
    } else {
      studies_.push_front(std::make_shared<Study>(std::move(essence)));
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
  return study->specimen(context).compileFor(request.computeCapability, context);
}

ThreadReport MappingService::answer(const InspectThreads& request, const Context& context) {
  const auto study = studyOf(request.subject);
  return observe::inspectThreads(study->specimen(context), request, context);
}

WarpAccesses MappingService::answer(const TraceAccesses& request, const Context& context) {
  const auto study = studyOf(request.subject);
  return observe::traceAccesses(study->specimen(context), request, context);
}

BlockTrace MappingService::answer(const TraceBlock& request, const Context& context) {
  const auto study = studyOf(request.subject);
  return observe::traceBlock(study->specimen(context), request, context);
}

}  // namespace warpglass
