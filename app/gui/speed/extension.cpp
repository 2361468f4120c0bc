#include "speed/extension.h"

#include <algorithm>

#include "model/workspace.h"
#include "shell/desk.h"
#include "shell/main_window.h"
#include "speed/speed_views.h"

namespace warpglass::gui {
namespace {

class SpeedExtension final : public Extension {
 public:
  SpeedExtension() : Extension({.views = {makeSpeedView, makeMachineCodeView}}) {}

  void install(MainWindow& window) override { window_ = &window; }

  /// Whoever asked only for an estimate wants to see that. An export and a lesson name their own views.
  void attend() override {
    Workspace& workspace = window_->workspace();
    QObject::connect(&workspace, &Workspace::resultChanged, window_, [this, &workspace] {
      const RunRecord* shown = workspace.shown();
      if (!shown || shown->number <= std::exchange(newest_, std::max(newest_, shown->number))) return;
      if (shown->result->onlyEstimated && shown->result->estimate && !window_->desk().presenting())
        workspace.reveal("speed");
    });
  }

 private:
  MainWindow* window_ = nullptr;
  int newest_ = 0;
};

}  // namespace

std::unique_ptr<Extension> makeSpeedExtension() { return std::make_unique<SpeedExtension>(); }

}  // namespace warpglass::gui
