#include "teaching/history_lesson.h"

#include <QFileInfo>

#include "lessons/performance.h"
#include "model/sweeps.h"
#include "model/words.h"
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

}  // namespace

void saveHistoryAsLesson(const Workspace& workspace, const QString& path) {
  lessons::Lesson lesson{QFileInfo(path).completeBaseName().toStdString()};
  Notebook recording{.roofs = workspace.roofs()};
  for (const RunRecord& record : workspace.history()) {
    const Result& run = *record.result;
    lessons::Step& step = lesson.steps.emplace_back(stepFor(record.asked, run));
    step.answer = toQt(run.summary).toStdString();
    step.views = {"launch", run.verdict == Verdict::Fail ? "error" : run.device.isGpu() ? "timings" : "kernel"};
    if (run.onlyEstimated) step.views = {"speed"};
    if (record.asked.is<UserProgram>()) {
      step.trials.front().experiment.code = run.experiment.code;  // Which has its headers too.
      step.views = {"program", "findings"};
    }
    step.trials.front().claims = {{.subject = "verdict", .expected = std::string(nameOf(run.verdict))}};
    if (step.needsGpu) recording.runs.push_back(run);
  }
  for (const SweepRecord& record : workspace.sweeps().all()) {
    if (!record.sweep->firstRun()) continue;
    lessons::Step& step = lesson.steps.emplace_back(stepFor(record.sweep->base, *record.sweep->firstRun()));
    step.trials.front().experiment.implementation = record.sweep->base.implementation;
    step.trials.front().axes = record.sweep->axes;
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
