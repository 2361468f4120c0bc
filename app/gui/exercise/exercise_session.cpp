#include "exercise/exercise_session.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "model/program_launch.h"
#include "warpglass/confinement.h"

namespace warpglass::gui {
namespace {

using exercises::Outcome;

const char* viewThatExplains(const exercises::Mark& mark) {
  if (mark.outcome == Outcome::Slow) return "speed";
  if (!mark.cause) return "launch";
  switch (mark.cause->kind) {
    case FindingKind::Race:
    case FindingKind::Barrier:
    case FindingKind::Uninitialized:
    case FindingKind::Divergence: return "stepping";
    case FindingKind::Uncoalesced:
    case FindingKind::BankConflict: return "memory";
    case FindingKind::Contention: return "speed";
    default: return "launch";
  }
}

}  // namespace

ExerciseSession::ExerciseSession(Workspace& workspace, QObject* parent)
    : QObject(parent), workspace_(workspace), checker_(workspace.link()) {
  connect(&workspace, &Workspace::experimentChanged, this, &ExerciseSession::changed);
  connect(&workspace, &Workspace::resultChanged, this, &ExerciseSession::changed);
}

void ExerciseSession::open(exercises::Exercise exercise, bool keepsText) {
  close();
  exercise_ = std::make_shared<const exercises::Exercise>(std::move(exercise));
  emit opened();
  const exercises::Attempt own = keepsText ? attemptInEditor() : exercises::Attempt();
  own.files.empty() ? restoreStarter() : putInEditor(own);
}

void ExerciseSession::close() {
  stop();
  marks_.clear();
  runs_.clear();
  if (std::exchange(exercise_, nullptr)) workspace_.endLesson();
  answers_.reset();
  confined_ = true;
  emit opened();
}

void ExerciseSession::restoreStarter() { putInEditor({exercise_->starter}); }

void ExerciseSession::putInEditor(const exercises::Attempt& attempt) {
  Experiment experiment = experimentOf(*exercise_, 0, attempt);
  experiment.device = workspace_.experiment().device;
  const std::string ownFile = experiment.is<UserProgram>() ? experiment.program().files.front().name : "";
  workspace_.stop();
  // Like a lesson's text, the starter is no work of the user's until it is changed.
  attempt.files == exercise_->starter ? workspace_.openLessonExperiment(std::move(experiment))
                                      : workspace_.openExperiment(std::move(experiment));
  workspace_.showNone();
  workspace_.selectLine(ownFile, 0);
  workspace_.reveal("kernel");
}

exercises::Attempt ExerciseSession::attemptInEditor() const {
  // The exercise's own files and macros go into it too, whoever wrote the rest.
  Experiment experiment = workspace_.experiment();
  if (experiment.is<UserKernel>()) confineOwnKernel(experiment.kernel().source);
  exercises::Attempt attempt = exercises::attemptIn(experiment);
  attempt.confined = confined_;
  return attempt;
}

void ExerciseSession::check(std::optional<std::size_t> thenShown) {
  if (!exercise_) return;
  struct Checked {
    std::shared_ptr<const exercises::Answers> answers;
    exercises::Marks marks;
  };
  const exercises::Attempt attempt = attemptInEditor();
  workspace_.stop();
  checking_ = 0;
  checker_.work(
      [exercise = exercise_, answers = answers_, confined = confined_, attempt](Engine& engine,
                                                                                const Context& context) {
        const Context quiet{context.stop};
        Checked checked{
            answers ? answers
                    : std::make_shared<const exercises::Answers>(answersOf(engine, *exercise, confined, quiet))};
        checked.marks = mark(engine, *exercise, *checked.answers, attempt, quiet, [&](std::size_t size) {
          context.report({.fraction = static_cast<double>(size) / static_cast<double>(exercise->sizes.size())});
        });
        return checked;
      },
      [this, attempt, thenShown](Checked checked) {
        answers_ = std::move(checked.answers);
        marks_ = std::move(checked.marks);
        checked_ = attempt;
        checking_.reset();
        runs_.clear();
        emit changed();
        const auto missed = std::ranges::find_if(marks_, [](const exercises::Mark& each) {
          return each.outcome != Outcome::Pass && each.outcome != Outcome::Withheld;
        });
        // Showing a run puts its text in the editor, which must not undo what was typed meanwhile.
        if (marksAreCurrent()) show(thenShown.value_or(missed == marks_.end() ? 0 : missed - marks_.begin()));
      },
      [this](const Refusal& why) {
        stop();
        emit refused(why);
      },
      [this](const Progress& progress) {
        checking_ = std::lround(progress.fraction * static_cast<double>(exercise_->sizes.size()));
        emit changed();
      });
  emit changed();
}

void ExerciseSession::checkUnconfined() {
  confined_ = false;
  check();
}

void ExerciseSession::stop() {
  checker_.cancel();
  checking_.reset();
  emit changed();
}

bool ExerciseSession::marksAreCurrent() const {
  if (marks_.empty()) return false;
  const exercises::Attempt now = attemptInEditor();
  try {
    return now == checked_ || experimentOf(*exercise_, 0, now) == experimentOf(*exercise_, 0, checked_);
  } catch (const Refusal&) {
    return false;
  }
}

void ExerciseSession::show(std::size_t size) {
  if (!marksAreCurrent()) return check(size);
  const exercises::Mark& mark = marks_[size];
  if (!mark.run) {
    workspace_.showNone();
    return workspace_.reveal("kernel");
  }
  const auto& history = workspace_.history();
  const auto known = runs_.contains(size) ? std::ranges::find(history, runs_[size], &RunRecord::key) : history.end();
  if (known != history.end()) {
    workspace_.show(known->number);
  } else {
    workspace_.add(*mark.run, RunRecord::Origin::Ran);
    runs_[size] = workspace_.shown()->key;
  }
  revealPictureOf(mark);
  emit changed();
}

void ExerciseSession::revealPictureOf(const exercises::Mark& mark) {
  const Check* check = mark.run->check();
  if (mark.cause) {
    // Once the views have taken the run in, or the editor would scroll by its old layout.
    workspace_.link().defer(this, [this, cause = *mark.cause, key = workspace_.shown()->key] {
      if (workspace_.shown() && workspace_.shown()->key == key) selectFinding(workspace_, cause);
    });
  } else {
    Selection selection{.file = workspace_.selection().file};
    if (check && check->firstMismatch) selection.element = {check->tensor, check->firstMismatch->index};
    workspace_.select(selection);
  }
  workspace_.reveal("kernel");
  if (check) workspace_.reveal("error");
  if (mark.run->program) workspace_.reveal("program");
  if (!mark.run->launches.empty()) workspace_.reveal(viewThatExplains(mark));
}

std::optional<std::size_t> ExerciseSession::shownSize() const {
  for (const auto& [size, key] : runs_) {
    if (workspace_.shown() && workspace_.shown()->key == key) return size;
  }
  return std::nullopt;
}

}  // namespace warpglass::gui
