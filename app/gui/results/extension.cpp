#include "results/extension.h"

#include <QMenu>

#include "model/words.h"
#include "results/remarks_dialog.h"
#include "results/result_views.h"
#include "shell/main_window.h"

namespace warpglass::gui {
namespace {

class ResultsExtension final : public Extension {
 public:
  ResultsExtension() : Extension({.views = {makeTimingsView, makePhasesView, makeErrorView}}) {}

  void install(MainWindow& window) override {
    Workspace& workspace = window.workspace();
    window.addCard("historyCard", tr("History"), makeHistoryList(workspace));
    QAction* remark = window.runMenu().addAction(tr("&Name and notes…"), Qt::Key_F2, &window,
                                                 [&] { askForRemarks(window, workspace, *workspace.shown()); });
    remark->setEnabled(false);
    QObject::connect(&workspace, &Workspace::resultChanged, remark,
                     [&workspace, remark] { remark->setEnabled(workspace.shown()); });
  }
};

}  // namespace

std::unique_ptr<Extension> makeResultsExtension() { return std::make_unique<ResultsExtension>(); }

}  // namespace warpglass::gui
