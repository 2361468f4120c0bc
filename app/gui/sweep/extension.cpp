// The ways to start a sweep: the Sweep menu, and --over.
#include <QMenu>
#include <algorithm>

#include "model/sweeps.h"
#include "model/words.h"
#include "options/experiment_options.h"
#include "shell/main_window.h"
#include "sweep/extension.h"
#include "sweep/sweep_dialog.h"
#include "sweep/sweep_parts.h"
#include "sweep/sweep_starter.h"
#include "warpglass/notebook.h"

namespace warpglass::gui {
namespace {

class SweepExtension : public Extension {
 public:
  SweepExtension() : Extension({.views = {makeSweepView, makeRooflineView}}) {}

  std::vector<options::Option> options() override { return {options::overOption(axes_)}; }

  void install(MainWindow& window) override {
    Workspace& workspace = window.workspace();
    starter_ = new SweepStarter(workspace, window.addNotice());
    QMenu& menu = window.addMenu(tr("&Sweep"));
    const auto offer = [&](const QString& title, const QKeySequence& keys, std::function<void(const Preview&)> act) {
      QAction* action = menu.addAction(title, keys, &window, [&window, act = std::move(act)] {
        try {
          act(*window.workspace().preview());
        } catch (const Refusal& why) {
          window.complain(toQt(why.message()));
        }
      });
      const auto follow = [&workspace, action] {
        action->setEnabled(workspace.preview() && !workspace.experiment().is<UserProgram>());
      };
      QObject::connect(&workspace, &Workspace::previewChanged, action, follow);
      follow();
    };
    offer(tr("&Compare all implementations"), Qt::Key_F6, [this, &workspace](const Preview& preview) {
      starter_->startOrAsk(sweepOfImplementations(workspace.experiment(), preview));
    });
    offer(tr("Find the best &block size"), Qt::SHIFT | Qt::Key_F6, [this, &workspace](const Preview& preview) {
      starter_->startOrAsk(sweepOfBlocks(workspace.experiment(), preview));
    });
    offer(tr("&Vary any setting…"), Qt::CTRL | Qt::Key_F6, [this, &window, &workspace](const Preview& preview) {
      const auto start = [this](Sweep sweep) { starter_->startOrAsk(std::move(sweep)); };
      (new SweepDialog(workspace.experiment(), suggestedAxes(preview), start, &window))->open();
    });
    menu.addSeparator();
    QAction* only = menu.addAction(tr("Only &estimate the points"), &window,
                                   [&workspace](bool on) { workspace.sweeps().setOnlyEstimates(on); });
    only->setCheckable(true);
    QObject::connect(&workspace.sweeps(), &Sweeps::changed, only,
                     [&workspace, only] { only->setChecked(workspace.sweeps().onlyEstimates()); });
    window.addToolButton(menu.menuAction());
  }

  bool start(MainWindow& window, const options::ExperimentOptions& given) override {
    Workspace& workspace = window.workspace();
    if (axes_.empty()) {
      if (workspace.sweeps().shown() && workspace.history().empty()) workspace.reveal("sweep");
      return false;
    }
    starter_->start(planSweep(workspace.experiment(), axes_));
    QObject::connect(&workspace.sweeps(), &Sweeps::changed, &window,
                     [this, &window, notebook = given.notebook] { finish(window, notebook); });
    return true;
  }

  bool failed() const override { return failed_; }

 private:
  /// When the command line's sweep ends, opens its best run and appends it to the notebook.
  void finish(MainWindow& window, const std::string& notebook) {
    Workspace& workspace = window.workspace();
    if (workspace.sweeps().running() || std::exchange(finished_, true) || !workspace.sweeps().shown()) return;
    const Sweep sweep = *workspace.sweeps().shown();
    failed_ = !sweep.firstRun() || std::ranges::any_of(sweep.points, &SweepPoint::failed);
    if (workspace.history().empty()) openBestPoint(workspace);
    try {
      if (!notebook.empty()) appendToNotebook(notebook, {.sweeps = {sweep}});
    } catch (const Refusal& why) {
      emit workspace.runRefused(why);
    }
  }

  SweepStarter* starter_ = nullptr;
  std::vector<SweepAxis> axes_;
  bool finished_ = false, failed_ = false;
};

}  // namespace

std::unique_ptr<Extension> makeSweepExtension() { return std::make_unique<SweepExtension>(); }

}  // namespace warpglass::gui
