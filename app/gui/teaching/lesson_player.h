// Takes the window through a lesson's steps.
#pragma once

#include <QObject>
#include <optional>

#include "model/workspace.h"
#include "teaching/lesson_shelf.h"
#include "warpglass/result.h"

namespace warpglass::gui {

class MainWindow;

class LessonPlayer : public QObject {
  Q_OBJECT

 public:
  enum class Stage { Asking, Running, Answered };

  /// `owner` is whose its runs are: an example's are the user's.
  LessonPlayer(MainWindow& window, Owner owner);

  const OpenLesson* lesson() const { return lesson_ ? &*lesson_ : nullptr; }
  int stepIndex() const { return step_; }
  const lessons::Step& step() const { return lesson_->lesson.steps[step_]; }
  Stage stage() const { return stage_; }
  /// The GPU on which the answer was recorded; empty for a live one.
  const QString& recordedOn() const { return recordedOn_; }

  /// Sets the step up, and runs nothing. Throws a Refusal for a step or a view that does not exist.
  void open(OpenLesson lesson, int step);
  void goTo(int step);
  /// Runs the step, or shows its recording.
  void answer();
  void close();
  /// Brings those of the step to the front, or onto the stage of a presentation.
  void showViews();

 signals:
  void changed();

 private:
  Experiment onDeviceInUse(Experiment experiment) const;
  Experiment experimentAsked() const;
  void setUp(const Experiment& experiment);
  void setStage(Stage stage);
  void followWorkspace();
  void startTrial();
  void finishTrial();
  void showRecording();
  void conclude();

  MainWindow& window_;
  Workspace& workspace_;
  Owner owner_;
  Asker deviceAsker_;
  std::optional<OpenLesson> lesson_;
  int step_ = 0;
  Stage stage_ = Stage::Asking;
  QString recordedOn_;
  DeviceInfo device_;
  std::optional<std::size_t> trial_;  ///< The one that the workspace is running.
  std::optional<Result> refused_;
};

}  // namespace warpglass::gui
