#include "handout/stage.h"

#include <QDockWidget>

#include "shell/desk.h"

namespace warpglass::gui {
namespace {

Extensions onlyPartsOf(const Extensions& extensions) {
  Extensions parts;
  for (const auto& extension : extensions) parts.push_back(extensionOf(extension->parts()));
  return parts;
}

}  // namespace

Stage::Stage(Workspace& source, const Extensions& extensions, std::stop_token stop)
    : stop_(std::move(stop)),
      parts_(onlyPartsOf(extensions)),
      workspace_(source.link().engine()),
      window_(workspace_, parts_) {
  workspace_.useEngine(source.link().engine(), source.experiment().device, source.remoteCommand());
  // The user's layout may have floating panes, which would be windows of their own.
  window_.desk().restore({});
  for (QDockWidget* card : window_.findChildren<QDockWidget*>()) card->setFloating(false);
  window_.setAttribute(Qt::WA_DontShowOnScreen);
  window_.setWindowState(Qt::WindowNoState);
  window_.resize(1600, 1000);
  window_.show();
}

void Stage::settle() {
  workspace_.link().settle(stop_);
  if (stop_.stop_requested()) throw Stopped();
}

View& Stage::show(const QString& name) {
  View* view = window_.desk().find(name);
  window_.desk().reveal(view);
  settle();
  return *view;
}

}  // namespace warpglass::gui
