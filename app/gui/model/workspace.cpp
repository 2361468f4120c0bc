#include "model/workspace.h"

#include <algorithm>

#include "model/progress.h"
#include "model/sweeps.h"
#include "model/words.h"

namespace warpglass::gui {
namespace {

/// A notebook made on a GPU must be runnable here, so its experiments take the device that is in use.
Experiment onDevice(Experiment experiment, const DeviceChoice& device) {
  experiment.device = device;
  return experiment;
}

bool hasOwnText(const Experiment& experiment) {
  return experiment.is<UserKernel>() || (experiment.is<UserProgram>() && !experiment.program().files.empty());
}

bool sameText(const Experiment& one, const Experiment& other) {
  if (one.is<UserProgram>() && other.is<UserProgram>()) {
    return std::ranges::equal(one.program().files, other.program().files, {}, &SourceFile::text, &SourceFile::text);
  }
  return one.is<UserKernel>() && other.is<UserKernel>() && one.kernel().source.text == other.kernel().source.text;
}

/// Drops the parts of a selection that the run does not have.
Selection within(Selection selection, const Result* result, const LaunchInfo* launch) {
  if (!result) return {};
  if (selection.element) {
    const TensorInfo* tensor = result->tensor(selection.element->tensor);
    if (!tensor || selection.element->index >= tensor->elements()) selection.element.reset();
  }
  for (int axis = 0; axis < 3 && selection.thread; ++axis) {
    if (!launch || selection.thread->block[axis] >= launch->shape.grid[axis] ||
        selection.thread->thread[axis] >= launch->shape.block[axis]) {
      selection.thread.reset();
    }
  }
  return selection;
}

}  // namespace

QString RunRecord::name() const {
  return remarks.name.empty() ? kernelName(result->experiment) : toQt(remarks.name).simplified();
}

Workspace::Workspace(std::shared_ptr<Engine> engine)
    : link_(std::move(engine)), sweeps_(std::make_unique<Sweeps>(link_)) {
  connect(sweeps_.get(), &Sweeps::keptChanged, this, &Workspace::noteChange);
  connect(sweeps_.get(), &Sweeps::interrupted, this, &Workspace::runRefused);
}

Workspace::~Workspace() = default;

void Workspace::useEngine(std::shared_ptr<Engine> engine, const DeviceChoice& device, const QString& remoteCommand) {
  stop();
  remoteCommand_ = remoteCommand;
  link_.setEngine(std::move(engine));
  experiment_.device = device;
  emit engineChanged();
  askPreview();
  emit experimentChanged();
}

void Workspace::setExperiment(Experiment experiment) {
  if (experiment == experiment_) return;
  // With its kernel goes all that was foreign about an experiment, but not a text that has never run.
  if (experiment.is<BuiltIn>()) return replaceExperiment(std::move(experiment), false);
  experiment_ = std::move(experiment);
  askPreview();
  emit experimentChanged();
}

void Workspace::edit(const std::function<void(Experiment&)>& change) {
  Experiment edited = experiment_;
  change(edited);
  setExperiment(std::move(edited));
}

void Workspace::openExperiment(Experiment experiment) { replaceExperiment(std::move(experiment), true); }

bool Workspace::hasUnrunText() const {
  if (lesson_ && sameText(lesson_->experiment, experiment_)) return false;
  return hasOwnText(experiment_) && std::ranges::none_of(history_, [this](const RunRecord& record) {
           return sameText(record.asked, experiment_);
         });
}

void Workspace::replaceExperiment(Experiment experiment, bool foreign) {
  if (hasUnrunText() && !sameText(experiment, experiment_)) {
    draft_ = experiment_;
    draftIsForeign_ = experimentIsForeign_;
    noteChange(Owner::User);
  }
  if (std::exchange(experimentIsForeign_, foreign) == foreign && experiment == experiment_) return;
  experiment_ = std::move(experiment);
  askPreview();
  emit experimentChanged();
}

void Workspace::restoreDraft() {
  if (!draft_) return;
  replaceExperiment(onDevice(*std::exchange(draft_, std::nullopt), experiment_.device), draftIsForeign_);
  noteChange(Owner::User);
}

void Workspace::askPreview() {
  previewer_.ask(
      PreviewRun{experiment_},
      [this](Preview preview) {
        preview_ = std::move(preview);
        refusal_.reset();
        emit previewChanged();
      },
      [this](const Refusal& why) {
        preview_.reset();
        refusal_ = why;
        emit previewChanged();
      });
}

const RunRecord* Workspace::record(int number) const {
  const auto found = std::ranges::lower_bound(history_, number, {}, &RunRecord::number);
  return found != history_.end() && found->number == number ? &*found : nullptr;
}

void Workspace::show(int number) {
  if (!record(number)) return;
  if (activity_ == Activity::Repeating) stop();
  const RunRecord& chosen = *record(number);
  replaceExperiment(onDevice(chosen.asked, experiment_.device), chosen.origin != RunRecord::Origin::Ran);
  setShown(number);
}

void Workspace::showNone() {
  if (activity_ == Activity::Repeating) stop();
  setShown(0);
}

void Workspace::noteChange(Owner owner) {
  emit historyChanged();
  if (owner == Owner::User) emit notebookChanged();
}

void Workspace::add(Result result, RunRecord::Origin origin, Owner owner) {
  if (origin != RunRecord::Origin::Ran) result.id = 0;
  Experiment asked = onDevice(result.experiment, experiment_.device);
  show(append({0, origin, std::move(asked), std::make_shared<const Result>(std::move(result)), owner}));
  noteChange(owner);
}

RunRecord Workspace::recordOf(KeptRun run) const {
  RunRecord opened{.number = run.number,
                   .origin = RunRecord::Origin::Opened,
                   .asked = onDevice(run.experiment, experiment_.device),
                   .key = run.key != 0 ? run.key : newEntryKey(),
                   .remarks = std::move(run.remarks)};
  run.id = 0;
  opened.result = std::make_shared<const Result>(std::move(run));
  return opened;
}

int Workspace::numberOf(EntryKey key) const {
  const auto found = std::ranges::find(history_, key, &RunRecord::key);
  return found == history_.end() ? 0 : found->number;
}

void Workspace::openNotebook(Notebook notebook) {
  stop();
  setShown(0);
  numberRuns(notebook);
  history_.clear();
  for (KeptRun& run : notebook.runs) history_.push_back(recordOf(std::move(run)));
  while (std::ssize(history_) > kHistoryCap) history_.pop_front();
  lastNumber_ = notebook.lastNumber;
  deleted_ = std::move(notebook.deleted);
  if (!history_.empty()) show(history_.back().number);
  sweeps_->replaceAll(std::move(notebook.sweeps));
  roofs_ = std::move(notebook.roofs);
  draft_.reset();
  if (notebook.draft) openExperiment(onDevice(std::move(*notebook.draft), experiment_.device));
  if (lesson_) {
    lesson_->roofs.clear();
    rememberBeforeLesson();
  }
  noteChange(Owner::User);
}

void Workspace::followSaved(Notebook saved) {
  const EntryKey shownKey = shown() ? shown()->key : 0;
  std::set<EntryKey> gone(saved.deleted.begin(), saved.deleted.end());
  gone.insert(deleted_.begin(), deleted_.end());
  if (gone.contains(shownKey)) showNone();
  deleted_.assign(gone.begin(), gone.end());

  // Runs that ended while the file was being written, and a lesson's, give way to the numbers in the file.
  std::map<int, RunRecord> merged;
  std::map<EntryKey, RunRecord> ours;
  for (const RunRecord& record : history_) ours.emplace(record.key, record);
  for (KeptRun& run : saved.runs) {
    const int number = run.number;
    const auto known = ours.extract(run.key);
    if (known) known.mapped().remarks = mergeRemarks(run.remarks, known.mapped().remarks);
    if (!gone.contains(run.key)) merged[number] = known ? known.mapped() : recordOf(std::move(run));
  }
  lastNumber_ = std::max(lastNumber_, saved.lastNumber);
  for (const RunRecord& record : history_) {
    if (!ours.contains(record.key) || gone.contains(record.key)) continue;
    merged[merged.contains(record.number) ? ++lastNumber_ : record.number] = record;
  }
  history_.clear();
  for (auto& [number, record] : merged) history_.emplace_back(std::move(record)).number = number;
  while (std::ssize(history_) > kHistoryCap && history_.front().key != shownKey) history_.pop_front();

  const int shownNow = numberOf(shownKey);
  const bool isRenumbered = std::exchange(shownNumber_, shownNow) != shownNow;
  sweeps_->followSaved(std::move(saved.sweeps));
  roofs_.merge(saved.roofs);
  emit historyChanged();
  if (isRenumbered) emit resultChanged();
}

std::function<Notebook()> Workspace::notebook() const {
  Notebook rest{.roofs = roofs_, .draft = draftToSave(), .deleted = deleted_, .lastNumber = lastNumber_};
  if (lesson_) std::erase_if(rest.roofs, [this](const auto& roofs) { return lesson_->roofs.contains(roofs.first); });
  std::vector<RunRecord> runs;
  for (const RunRecord& record : history_) {
    if (record.owner == Owner::User)
      runs.push_back({.number = record.number, .result = record.result, .key = record.key, .remarks = record.remarks});
  }
  return [rest = std::move(rest), runs = std::move(runs), sweeps = sweeps_->all()] {
    Notebook notebook = rest;
    for (const SweepRecord& record : sweeps) {
      if (record.owner == Owner::User) notebook.sweeps.emplace_back(*record.sweep, record.key);
    }
    for (const RunRecord& record : runs)
      notebook.runs.emplace_back(*record.result, record.key, record.number).remarks = record.remarks;
    return notebook;
  };
}

void Workspace::keepRoofs(const std::string& gpuName, Roofs roofs, Owner owner) {
  if (owner == Owner::User) {
    roofs_[gpuName] = std::move(roofs);
    if (lesson_) lesson_->roofs.erase(gpuName);
  } else if (lesson_ && roofs_.try_emplace(gpuName, std::move(roofs)).second) {
    lesson_->roofs.insert(gpuName);
  }
  noteChange(owner);
}

void Workspace::rememberBeforeLesson() {
  lesson_->experimentBefore = experiment_;
  lesson_->wasForeign = experimentIsForeign_;
  lesson_->shownBefore = shown() ? shown()->key : 0;
}

void Workspace::openLessonExperiment(Experiment experiment) {
  if (!lesson_) {
    lesson_ = LessonInProgress{};
    rememberBeforeLesson();
  }
  // The last step's text must not be put aside as a draft of the user's.
  if (sameText(lesson_->experiment, experiment_) && !sameText(experiment, experiment_)) experiment_.code = BuiltIn{};
  lesson_->experiment = experiment;
  openExperiment(std::move(experiment));
}

void Workspace::endLesson() {
  if (!lesson_) return;
  stop();
  const bool showsOwnRun = shown() && shown()->owner == Owner::User;
  if (!showsOwnRun && !hasUnrunText()) {
    if (draft_ && sameText(*draft_, lesson_->experimentBefore)) draft_.reset();
    replaceExperiment(onDevice(lesson_->experimentBefore, experiment_.device), lesson_->wasForeign);
    setShown(numberOf(lesson_->shownBefore));
  } else if (!showsOwnRun) {
    setShown(0);
  }
  std::erase_if(history_, [](const RunRecord& record) { return record.owner == Owner::Lesson; });
  for (const std::string& gpuName : lesson_->roofs) roofs_.erase(gpuName);
  lesson_.reset();
  sweeps_->dropLessons();
  emit historyChanged();
}

void Workspace::setQuestion(std::optional<std::string> aboutCode) {
  if (std::exchange(question_, std::move(aboutCode)) != question_) emit questionChanged();
}

void Workspace::remove(int number) {
  if (!record(number)) return;
  if (number == shownNumber_ && activity_ == Activity::Repeating) stop();
  const Owner owner = record(number)->owner;
  if (owner == Owner::User) deleted_.push_back(record(number)->key);
  std::erase_if(history_, [number](const RunRecord& record) { return record.number == number; });
  if (number == shownNumber_) history_.empty() ? setShown(0) : show(history_.back().number);
  noteChange(owner);
}

void Workspace::annotate(EntryKey key, std::string name, std::string notes) {
  const auto run = std::ranges::find(history_, key, &RunRecord::key);
  if (run == history_.end() || (run->remarks.name == name && run->remarks.notes == notes)) return;
  run->remarks.name = std::move(name);
  run->remarks.notes = std::move(notes);
  run->remarks.edits.push_back(newEntryKey());
  run->owner = Owner::User;
  noteChange(Owner::User);
}

int Workspace::append(RunRecord record) {
  record.number = ++lastNumber_;
  record.key = newEntryKey();
  history_.push_back(std::move(record));
  if (std::ssize(history_) > kHistoryCap) history_.pop_front();
  return lastNumber_;
}

void Workspace::setShown(int number) {
  if (std::exchange(shownNumber_, number) == number) return;
  shapes_.clear();
  if (!result() || focus_ >= std::ssize(result()->launches)) focus_.reset();
  const Selection before = std::exchange(selection_, within(selection_, result(), launchInFocus()));
  emit resultChanged();
  if (selection_ != before) emit selectionChanged();
}

const LaunchInfo* Workspace::launchInFocus() const {
  return !result() ? nullptr : focus_ ? &result()->launches[*focus_] : result()->launch();
}

void Workspace::focusLaunch(int number) {
  if (!result() || number < 0 || number >= std::ssize(result()->launches) || focus_ == number) return;
  if (focus_.value_or(result()->mainLaunch) != number) selection_ = {.scope = selection_.scope};
  focus_ = number;
  emit selectionChanged();
}

Workspace::BufferShapes Workspace::bufferShapes() const {
  const auto given = result() ? shapes_.find(focus_.value_or(result()->mainLaunch)) : shapes_.end();
  return given == shapes_.end() ? BufferShapes() : given->second;
}

void Workspace::setBufferShapes(BufferShapes shapes) {
  if (!result()) return;
  shapes_[focus_.value_or(result()->mainLaunch)] = std::move(shapes);
  selection_.element.reset();
  emit selectionChanged();
}

void Workspace::selectLine(const std::string& file, int line) {
  Selection selection = selection_;
  selection.file = file;
  selection.line = line;
  select(selection);
}

void Workspace::select(const Selection& selection) {
  if (selection == selection_) return;
  selection_ = selection;
  emit selectionChanged();
}

void Workspace::begin(Activity activity) {
  keepRepeatedSamples();
  activity_ = activity;
  progress_ = {.phase = activity == Activity::Repeating ? Phase::Sampling : Phase::Compile};
  liveTiming_ = {};
  if (activity == Activity::Running && std::exchange(experimentIsForeign_, false)) emit previewChanged();
  emit activityChanged();
  emit progressed();
}

void Workspace::run() {
  // How long a program takes is known only from running it.
  if (experiment_.is<UserProgram>()) return runHoweverLong();
  begin(Activity::Running);
  const Experiment experiment = experiment_;
  runner_.ask(
      ForecastSimulation{experiment},
      [this, experiment](const SimulationForecast& forecast) {
        if (forecast.seconds <= kLongSimulationSeconds) return startRun(experiment, false);
        begin(Activity::Idle);
        if (experiment == experiment_) emit longSimulation(forecast);
      },
      // Run knows best what is wrong: a text that does not compile is a finding, not a refusal.
      [this, experiment](const Refusal&) { startRun(experiment, false); });
}

void Workspace::runHoweverLong() {
  begin(Activity::Running);
  startRun(experiment_, false);
}

void Workspace::estimate() {
  begin(Activity::Running);
  const Experiment experiment = experiment_;
  runner_.ask(
      EstimateRun{experiment},
      [this, experiment, owner = ownerOf(experiment)](Result result) {
        takeResult(experiment, owner, std::move(result));
      },
      [this](const Refusal& why) {
        // It may still be run, so the form has nothing to complain of.
        begin(Activity::Idle);
        emit runRefused(why);
      },
      [this](const Progress& progress) { takeProgress(progress); });
}

Owner Workspace::ownerOf(const Experiment& experiment) const {
  return lesson_ && experiment == lesson_->experiment ? Owner::Lesson : Owner::User;
}

void Workspace::startRun(const Experiment& experiment, bool thenRepeat) {
  runner_.ask(
      Run{experiment},
      [this, experiment, owner = ownerOf(experiment), thenRepeat](Result result) {
        const bool hasSamples = !result.timing.samplesUs.empty();
        takeResult(experiment, owner, std::move(result));
        if (thenRepeat && hasSamples) startRepeat(false);
      },
      [this, experiment](const Refusal& why) { refuseRun(experiment, why); },
      [this](const Progress& progress) { takeProgress(progress); });
}

void Workspace::takeResult(const Experiment& experiment, Owner owner, Result result) {
  if (experiment == experiment_ && refusal_) askPreview();
  const int number =
      append({0, RunRecord::Origin::Ran, experiment, std::make_shared<const Result>(std::move(result)), owner});
  begin(Activity::Idle);
  setShown(number);
  noteChange(owner);
}

void Workspace::refuseRun(const Experiment& experiment, const Refusal& why) {
  begin(Activity::Idle);
  if (experiment == experiment_) {
    previewer_.cancel();
    refusal_ = why;
    emit previewChanged();
  }
  emit runRefused(why);
}

void Workspace::repeat() {
  if (experiment_.is<UserProgram>()) return run();
  if (resultIsCurrent() && result()->id != 0) return startRepeat(true);
  begin(Activity::Running);
  startRun(experiment_, true);
}

void Workspace::startRepeat(bool mayRunAgain) {
  begin(Activity::Repeating);
  const std::int64_t room = RepeatRun().samples - std::ssize(result()->timing.samplesUs);
  runner_.ask(
      RepeatRun{result()->id, std::max<std::int64_t>(room, 0)}, [this](std::int64_t) { begin(Activity::Idle); },
      [this, mayRunAgain, experiment = shown()->asked](const Refusal& why) {
        if (!mayRunAgain || !liveTiming_.samplesUs.empty()) return refuseRun(experiment, why);
        begin(Activity::Running);
        startRun(experiment, true);
      },
      [this](const Progress& progress) { takeProgress(progress); });
}

void Workspace::stop() {
  sweeps_->stop();
  if (activity_ == Activity::Idle) return;
  runner_.cancel();
  begin(Activity::Idle);
}

void Workspace::takeProgress(const Progress& progress) {
  advance(progress_, progress);
  if (!progress.newSamplesUs.empty()) {
    liveTiming_.source = progress.sampleSource;
    liveTiming_.samplesUs.insert(liveTiming_.samplesUs.end(), progress.newSamplesUs.begin(),
                                 progress.newSamplesUs.end());
  }
  emit progressed();
}

void Workspace::keepRepeatedSamples() {
  if (activity_ != Activity::Repeating || liveTiming_.samplesUs.empty()) return;
  const auto repeated = std::ranges::find(history_, shownNumber_, &RunRecord::number);
  if (repeated == history_.end()) return;
  auto longer = std::make_shared<Result>(*repeated->result);
  const std::vector<double> gained = std::exchange(liveTiming_.samplesUs, {});
  longer->timing.samplesUs.insert(longer->timing.samplesUs.end(), gained.begin(), gained.end());
  repeated->result = std::move(longer);
  noteChange(repeated->owner);
}

}  // namespace warpglass::gui
