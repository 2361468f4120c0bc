#include "teaching/history_lesson.h"

#include <QFileInfo>
#include <algorithm>

#include "lessons/performance.h"
#include "model/sweeps.h"
#include "model/words.h"
#include "teaching/lesson_focus.h"
#include "teaching/lesson_shelf.h"
#include "warpglass/input_files.h"
#include "warpglass/outputs.h"

namespace warpglass::gui {
namespace {

lessons::Step stepFor(Experiment experiment, const Result& run) {
  experiment.device = {};
  // The default differs between a GPU and the simulator.
  experiment.implementation = run.experiment.implementation;
  const QString kernel = kernelName(experiment);
  const QString title = experiment.operation.empty() ? kernel : problemText(experiment) + ": " + kernel;
  return {.title = title.toStdString(),
          .question = tr("What do you expect this to show?").toStdString(),
          .trials = {{.experiment = std::move(experiment), .onlyEstimated = run.onlyEstimated}},
          .needsGpu = run.device.isGpu() && !run.onlyEstimated};
}

lessons::Step stepOfRun(const RunRecord& record) {
  const Result& run = *record.result;
  lessons::Step step = stepFor(record.asked, run);
  if (!record.remarks.name.empty()) step.title = record.name().toStdString();
  step.setting = toQt(record.remarks.notes).simplified().toStdString();
  lessons::Trial& trial = step.trials.front();
  if (record.asked.is<UserProgram>()) trial.experiment.code = run.experiment.code;  // Which has its headers too.
  trial.claims = {{.subject = "verdict", .expected = std::string(nameOf(run.verdict))}};
  return step;
}

lessons::Step stepOfSweep(const Sweep& sweep) {
  lessons::Step step = stepFor(sweep.base, *sweep.firstRun());
  step.trials.front().experiment.implementation = sweep.base.implementation;
  step.trials.front().axes = sweep.axes;
  return step;
}

AddedStep addWordsAlone(const std::filesystem::path& file, lessons::Step step) {
  if (step.title.empty() || (step.setting.empty() && step.answer.empty() && step.picture.empty()))
    throw Refusal(say("A step with no view needs a title, and an introduction, an answer or a picture."));
  checkOutputFiles({{file, FileType::Lesson}}, {});
  return {static_cast<int>(lessons::appendStep(file, std::move(step)).steps.size()), {}};
}

/// A recording is read in order, so one that lacks an earlier step cannot take the last, and stays as it is.
void recordLastStep(const std::filesystem::path& file, const lessons::Lesson& lesson, Notebook recording,
                    lessons::Outcome outcome) {
  lessons::addToRecording(recording, std::move(outcome));
  lessons::replay(lesson, lesson.steps.size() - 1, recording);
  writeNotebook(lessons::recordingPathOf(file), recording);
}

}  // namespace

AddedStep addWhatIsShown(const Workspace& workspace, const QString& path, lessons::Step step) {
  const std::filesystem::path file = path.toStdString();
  if (!step.picture.empty()) {
    const std::filesystem::path folder = absolute(file).parent_path(), picture = folder / step.picture;
    readLessonPicture(picture);
    step.picture = proximate(picture, folder).string();
  }
  if (step.views.empty()) return addWordsAlone(file, std::move(step));

  const Sweep* sweep = std::ranges::count(step.views, "sweep") > 0 ? workspace.sweeps().shown() : nullptr;
  if (sweep && !sweep->firstRun()) sweep = nullptr;
  if (!sweep && !workspace.resultIsCurrent())
    throw Refusal(say("The views do not show the form's experiment yet. Run it, and then add the step."));
  lessons::Step shown = sweep ? stepOfSweep(*sweep) : stepOfRun(*workspace.shown());
  if (step.title.empty()) step.title = shown.title;
  step.trials = std::move(shown.trials);
  step.needsGpu = shown.needsGpu;
  step.focus = focusOf(workspace);

  checkOutputFiles({{file, FileType::Lesson},
                    {step.needsGpu ? lessons::recordingPathOf(file) : std::filesystem::path(), FileType::Notebook}},
                   inputFilesOf(workspace.experiment()));
  const lessons::Lesson lesson = lessons::appendStep(file, std::move(step));
  AddedStep added{static_cast<int>(lesson.steps.size()), {}};
  if (!lesson.steps.back().needsGpu) return added;
  try {
    Notebook recording = lessons::readRecording(file);
    recording.roofs.insert(workspace.roofs().begin(), workspace.roofs().end());
    recordLastStep(file, lesson, std::move(recording),
                   sweep ? lessons::Outcome(*sweep) : lessons::Outcome(*workspace.result()));
  } catch (const Refusal& why) {
    added.whyUnrecorded = toQt(why.message());
  }
  return added;
}

void saveHistoryAsLesson(const Workspace& workspace, const QString& path) {
  lessons::Lesson lesson{QFileInfo(path).completeBaseName().toStdString()};
  Notebook recording{.roofs = workspace.roofs()};
  for (const RunRecord& record : workspace.history()) {
    const Result& run = *record.result;
    lessons::Step& step = lesson.steps.emplace_back(stepOfRun(record));
    step.answer = toQt(run.summary).toStdString();
    step.views = {"launch", run.verdict == Verdict::Fail ? "error" : run.device.isGpu() ? "timings" : "kernel"};
    if (run.onlyEstimated) step.views = {"speed"};
    if (record.asked.is<UserProgram>()) step.views = {"program", "findings"};
    if (step.needsGpu) recording.runs.push_back(run);
  }
  for (const SweepRecord& record : workspace.sweeps().all()) {
    if (!record.sweep->firstRun()) continue;
    lessons::Step& step = lesson.steps.emplace_back(stepOfSweep(*record.sweep));
    step.views = {"sweep"};
    if (step.needsGpu) recording.sweeps.push_back(*record.sweep);
  }
  if (lesson.steps.empty()) throw Refusal(say("A lesson is made of the history's runs, and there are none yet."));

  const std::filesystem::path file = path.toStdString();
  const bool records = !recording.runs.empty() || !recording.sweeps.empty();
  if (records) checkOutputFiles({{lessons::recordingPathOf(file), FileType::Notebook}}, {});
  lessons::writeLesson(file, std::move(lesson));
  if (records) writeNotebook(lessons::recordingPathOf(file), recording);
}

}  // namespace warpglass::gui
