#include "shell/run_controls.h"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QProgressBar>

#include "model/sweeps.h"
#include "model/words.h"
#include "model/workspace.h"
#include "view/notice.h"
#include "warpglass/catalog.h"

namespace warpglass::gui {
namespace {

constexpr int kProgressSteps = 1000;

QString aboutHowLong(double seconds) {
  const auto rounded = [](double amount) { return toQt(roughly(amount)); };
  if (seconds < 100) return tr("Simulating this would take about %1 seconds.").arg(rounded(seconds));
  if (seconds < 6000) return tr("Simulating this would take about %1 minutes.").arg(rounded(seconds / 60));
  return tr("Simulating this would take about %1 hours.").arg(rounded(seconds / 3600));
}

QString stageOf(const Progress& progress) {
  QString stage = toQt(progress.note.empty() ? titleOf(progress.phase) : progress.note);
  if (progress.launch == 0) return stage;
  QString launch = progress.note.empty() ? tr("Launch %1").arg(countText(progress.launch))
                                         : tr("Launch %1: %2").arg(countText(progress.launch), stage);
  if (progress.secondsLeft.value_or(0) < 1) return launch;
  return tr("%1, about %2 s left").arg(launch, toQt(roughly(*progress.secondsLeft)));
}

}  // namespace

RunControls::RunControls(Workspace& workspace, Notice& notice)
    : workspace_(workspace),
      notice_(notice),
      run_(new QAction(tr("&Run"), this)),
      estimate_(new QAction(tr("Estimate &only"), this)),
      repeat_(new QAction(tr("R&epeat"), this)),
      stop_(new QAction(tr("&Stop"), this)),
      phase_(makeLabel({}, Look::Muted)),
      bar_(new QProgressBar) {
  run_->setIconText("▶ " + run_->iconText());
  run_->setShortcuts({Qt::CTRL | Qt::Key_Return, Qt::CTRL | Qt::Key_Enter, Qt::Key_F5});
  run_->setToolTip(tr("Launch the experiment, check it and time it (Ctrl+Enter)"));
  estimate_->setShortcut(Qt::CTRL | Qt::Key_F5);
  repeat_->setShortcut(Qt::SHIFT | Qt::Key_F5);
  repeat_->setToolTip(tr("Keep taking timing samples on a GPU until you press Stop (Shift+F5)"));
  stop_->setShortcut(Qt::Key_Escape);
  stop_->setToolTip(tr("Stop (Esc)"));
  connect(run_, &QAction::triggered, &workspace, &Workspace::run);
  connect(estimate_, &QAction::triggered, &workspace, &Workspace::estimate);
  connect(repeat_, &QAction::triggered, &workspace, &Workspace::repeat);
  connect(stop_, &QAction::triggered, &workspace, &Workspace::stop);

  phase_->setObjectName("phase");
  phase_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  bar_->setRange(0, kProgressSteps);
  bar_->setTextVisible(false);
  bar_->setFixedWidth(120);
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins(16, 0, 8, 0);
  layout->addWidget(bar_);
  layout->addWidget(phase_, 1);
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);

  connect(&workspace, &Workspace::experimentChanged, this, &RunControls::showProgress);
  connect(&workspace, &Workspace::previewChanged, this, &RunControls::showProgress);
  connect(&workspace, &Workspace::progressed, this, &RunControls::showProgress);
  connect(&workspace.sweeps(), &Sweeps::changed, this, &RunControls::showProgress);
  connect(&workspace, &Workspace::longSimulation, this, &RunControls::offerSmaller);
  connect(&workspace, &Workspace::runRefused, this, [this](const Refusal& why) {
    if (why.culprit() == Culprit::Confinement && !workspace_.experiment().is<BuiltIn>()) return offerUnconfined(why);
    // A lost link is the device list's to explain.
    if (why.culprit() != Culprit::Link) notice_.post(Look::Bad, toQt(why.message()));
  });
  connect(&workspace, &Workspace::experimentChanged, &notice_, &QWidget::hide);
  connect(&workspace, &Workspace::resultChanged, &notice_, &QWidget::hide);
  showProgress();
}

void RunControls::showProgress() {
  const Workspace::Activity activity = workspace_.activity();
  const Progress& progress = workspace_.progress();
  const bool idle = activity == Workspace::Activity::Idle, repeating = activity == Workspace::Activity::Repeating;
  const bool isProgram = workspace_.experiment().is<UserProgram>();
  estimate_->setEnabled(!isProgram);
  // An estimate comes out the same every time.
  repeat_->setEnabled(!repeating && !isProgram && workspace_.preview() && workspace_.preview()->device.isGpu());
  const bool sweeping = workspace_.sweeps().running();
  stop_->setEnabled(!idle || sweeping);
  if (idle && sweeping) {
    const Sweep& sweep = *workspace_.sweeps().all().back().sweep;
    bar_->show();
    bar_->setValue(static_cast<int>(kProgressSteps * sweep.points.size() / sweep.size()));
    return phase_->setText(tr("Sweeping: point %1 of %2").arg(sweep.points.size() + 1).arg(sweep.size()));
  }
  bar_->setVisible(!idle && !repeating);
  bar_->setValue(static_cast<int>(progress.fraction * kProgressSteps));
  if (idle) return phase_->clear();
  notice_.hide();
  if (repeating) {
    phase_->setText(tr("Repeating. New samples: %1").arg(countText(std::ssize(workspace_.liveTiming().samplesUs))));
  } else {
    phase_->setText(stageOf(progress));
  }
}

void RunControls::offerUnconfined(const Refusal& why) {
  const auto run = [this] {
    workspace_.edit([](Experiment& experiment) {
      if (experiment.is<UserProgram>()) experiment.program().confined = false;
      if (experiment.is<UserKernel>()) experiment.kernel().source.confined = false;
    });
    workspace_.run();
  };
  notice_.post(Look::Warning,
               toQt(why.message()) + ' ' + tr("Unconfined, it can read and change whatever you can. Do you trust it?"),
               {{tr("Run it unconfined"), run}});
}

void RunControls::offerSmaller(const SimulationForecast& forecast) {
  std::vector<Notice::Offer> offers;
  if (!namesLibrary(workspace_.experiment()))
    offers.push_back({tr("Estimate only"), [this] { workspace_.estimate(); }});
  if (forecast.smaller) {
    offers.push_back({tr("Run %1 instead").arg(sizesText(*forecast.smaller)), [this, smaller = *forecast.smaller] {
                        workspace_.setExperiment(smaller);
                        workspace_.runHoweverLong();
                      }});
  }
  offers.push_back({tr("Run it anyway"), [this] { workspace_.runHoweverLong(); }});
  notice_.post(Look::Warning, aboutHowLong(forecast.seconds), offers);
}

}  // namespace warpglass::gui
