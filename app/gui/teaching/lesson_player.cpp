#include "teaching/lesson_player.h"

#include <algorithm>

#include "lessons/performance.h"
#include "model/sweeps.h"
#include "model/words.h"
#include "shell/desk.h"
#include "shell/main_window.h"
#include "shell/room.h"
#include "teaching/lesson_focus.h"
#include "warpglass/catalog.h"

namespace warpglass::gui {

LessonPlayer::LessonPlayer(MainWindow& window, Owner owner)
    : QObject(&window),
      window_(window),
      workspace_(window.workspace()),
      owner_(owner),
      deviceAsker_(workspace_.link()) {
  // Later, when the workspace has finished what it is telling of.
  const auto follow = [this] {
    if (lesson_) workspace_.link().defer(this, [this] { followWorkspace(); });
  };
  connect(&workspace_, &Workspace::activityChanged, this, follow);
  connect(&workspace_.sweeps(), &Sweeps::changed, this, follow);
  connect(&workspace_, &Workspace::runRefused, this, [this](const Refusal& why) {
    if (trial_ && why.culprit() != Culprit::Link && why.culprit() != Culprit::Confinement)
      refused_ = lessons::resultOfRefusal(workspace_.experiment(), device_, why);
  });
}

void LessonPlayer::open(OpenLesson lesson, int step) {
  const std::vector<lessons::Step>& steps = lesson.lesson.steps;
  if (step < 0 || step >= std::ssize(steps))
    throw Refusal(say("The lesson has steps 1 to %1, and no step %2.", steps.size(), step + 1));
  for (const lessons::Step& each : steps) {
    for (const std::string& view : each.views) {
      if (!window_.desk().find(toQt(view)))
        throw Refusal(say("The step “%1” asks for the view “%2”, and there is none of that name.", each.title, view));
    }
  }
  lesson_ = std::move(lesson);
  goTo(step);
}

Experiment LessonPlayer::onDeviceInUse(Experiment experiment) const {
  experiment.device = workspace_.experiment().device;
  return experiment;
}

/// Of a sweep, the first point, so that the question stands beside one of its own kernels.
Experiment LessonPlayer::experimentAsked() const {
  const lessons::Trial& trial = step().trials.back();
  return trial.axes.empty() ? trial.experiment : planSweep(trial.experiment, trial.axes).experimentAt(0);
}

void LessonPlayer::setUp(const Experiment& experiment) {
  if (owner_ == Owner::Lesson) return workspace_.openLessonExperiment(onDeviceInUse(experiment));
  workspace_.openExperiment(onDeviceInUse(experiment));
}

void LessonPlayer::setStage(Stage stage) {
  deviceAsker_.cancel();
  trial_.reset();
  stage_ = stage;
  if (owner_ == Owner::Lesson)
    workspace_.setQuestion(lesson_ && stage != Stage::Answered ? std::optional(step().code) : std::nullopt);
  emit changed();
}

void LessonPlayer::goTo(int step) {
  if (!lesson_ || step < 0 || step >= std::ssize(lesson_->lesson.steps)) return;
  step_ = step;
  recordedOn_.clear();
  const std::vector<lessons::Step>& steps = lesson_->lesson.steps;
  setStage(steps[step].runsNothing() && steps[step].answer.empty() ? Stage::Answered : Stage::Asking);
  workspace_.stop();
  if (!steps[step].runsNothing()) {
    setUp(experimentAsked());
  } else if (const auto first = std::ranges::find(steps, false, &lessons::Step::runsNothing); first != steps.end()) {
    setUp(first->trials.back().experiment);  // Which has the workspace remember what the lesson interrupts.
  }
  // The last step's results would be taken for this one's.
  workspace_.showNone();
  showViews();
}

void LessonPlayer::close() {
  lesson_.reset();
  setStage(Stage::Asking);
  if (owner_ == Owner::Lesson) workspace_.endLesson();
}

void LessonPlayer::showViews() {
  if (step().runsNothing()) return;
  std::vector<View*> views;
  for (const std::string& name : step().views) views.push_back(window_.desk().find(toQt(name)));
  // Before the run, the code is all that there is to look at.
  if (stage_ == Stage::Asking) views = {window_.desk().find(namesLibrary(experimentAsked()) ? "host-code" : "kernel")};
  if (window_.desk().presenting()) return window_.room().present(views);
  for (View* view : views) window_.desk().reveal(view);
}

void LessonPlayer::answer() {
  if (!lesson_) return;
  if (step().runsNothing()) return setStage(Stage::Answered);
  setStage(Stage::Running);
  workspace_.stop();
  deviceAsker_.work(
      [choice = workspace_.experiment().device](Engine& engine, const Context& context) {
        return lessons::deviceChosen(engine, choice, context);
      },
      [this](DeviceInfo device) {
        device_ = std::move(device);
        if (step().needsGpu && !device_.isGpu()) return showRecording();
        trial_ = 0;
        startTrial();
      },
      [this](const Refusal& why) {
        setStage(Stage::Asking);
        emit workspace_.runRefused(why);
      });
}

void LessonPlayer::followWorkspace() {
  if (!lesson_ || step().runsNothing()) return;
  const bool busy = workspace_.activity() != Workspace::Activity::Idle || workspace_.sweeps().running();
  if (trial_ && !busy) return finishTrial();
  // The window's own Run button answers too, unless the experiment has been changed.
  if (stage_ == Stage::Asking && workspace_.activity() == Workspace::Activity::Running &&
      workspace_.experiment() == onDeviceInUse(experimentAsked())) {
    answer();
  }
}

void LessonPlayer::startTrial() {
  const lessons::Trial& trial = step().trials[*trial_];
  refused_.reset();
  setUp(trial.experiment);
  if (trial.axes.empty()) return trial.onlyEstimated ? workspace_.estimate() : workspace_.runHoweverLong();
  Sweep sweep = planSweep(workspace_.experiment(), trial.axes);
  sweep.onlyEstimates = trial.onlyEstimated;
  workspace_.sweeps().start(std::move(sweep), owner_);
  showViews();
}

void LessonPlayer::finishTrial() {
  if (refused_) {
    workspace_.add(*std::exchange(refused_, std::nullopt), RunRecord::Origin::Ran, owner_);
  } else if (const Sweep* sweep = workspace_.sweeps().shown(); step().trials[*trial_].axes.empty()
                                                                   ? !workspace_.resultIsCurrent()
                                                                   : !sweep || sweep->points.size() < sweep->size()) {
    return setStage(Stage::Asking);  // It was stopped.
  }
  ++*trial_ < step().trials.size() ? startTrial() : conclude();
}

void LessonPlayer::showRecording() {
  try {
    Notebook recording = lesson_->readRecording();
    for (lessons::Outcome& outcome : lessons::replay(lesson_->lesson, step_, recording)) {
      if (auto* result = std::get_if<Result>(&outcome)) {
        recordedOn_ = toQt(result->device.name);
        workspace_.add(std::move(*result), RunRecord::Origin::Recorded, owner_);
      } else {
        auto& sweep = std::get<Sweep>(outcome);
        if (sweep.firstRun()) recordedOn_ = toQt(sweep.firstRun()->device.name);
        workspace_.sweeps().add(std::move(sweep), RunRecord::Origin::Recorded, owner_);
      }
    }
    for (auto& [gpu, roofs] : recording.roofs) workspace_.keepRoofs(gpu, std::move(roofs), owner_);
    conclude();
  } catch (const Refusal& why) {
    setStage(Stage::Asking);
    emit workspace_.runRefused(why);
  }
}

void LessonPlayer::conclude() {
  if (!step().trials.back().axes.empty()) openBestPoint(workspace_);
  applyFocus(step().focus, workspace_);
  setStage(Stage::Answered);
  showViews();
}

}  // namespace warpglass::gui
