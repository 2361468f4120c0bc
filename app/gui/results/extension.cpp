#include "results/extension.h"

#include "model/words.h"
#include "results/result_views.h"
#include "shell/main_window.h"

namespace warpglass::gui {
namespace {

class ResultsExtension final : public Extension {
 public:
  ResultsExtension() : Extension({.views = {makeTimingsView, makePhasesView, makeErrorView}}) {}

  void install(MainWindow& window) override {
    window.addCard("historyCard", tr("History"), makeHistoryList(window.workspace()));
  }
};

}  // namespace

std::unique_ptr<Extension> makeResultsExtension() { return std::make_unique<ResultsExtension>(); }

}  // namespace warpglass::gui
