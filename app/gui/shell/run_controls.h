// Run, Repeat and Stop, the progress of a run, and what a run has to ask or say before it has a result.
#pragma once

#include <QWidget>

class QAction;
class QLabel;
class QProgressBar;

namespace warpglass {
class Refusal;
struct SimulationForecast;
}  // namespace warpglass

namespace warpglass::gui {

class Notice;
class Workspace;

/// The widget is the progress display.
class RunControls : public QWidget {
 public:
  RunControls(Workspace& workspace, Notice& notice);

  QAction* runAction() const { return run_; }
  QAction* estimateAction() const { return estimate_; }
  QAction* repeatAction() const { return repeat_; }
  QAction* stopAction() const { return stop_; }

 private:
  void showProgress();
  void offerUnconfined(const Refusal& why);
  void offerSmaller(const SimulationForecast& forecast);

  Workspace& workspace_;
  Notice& notice_;
  QAction *run_, *estimate_, *repeat_, *stop_;
  QLabel* phase_;
  QProgressBar* bar_;
};

}  // namespace warpglass::gui
