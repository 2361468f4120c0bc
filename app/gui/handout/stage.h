// A second window, never on the screen, so that making a handout leaves the user's own as it is.
#pragma once

#include <stop_token>

#include "shell/main_window.h"
#include "view/view.h"

namespace warpglass::gui {

class Stage {
 public:
  /// It has the engine and the device of `source`, and of the extensions only their parts: no menus, and no autosaving.
  Stage(Workspace& source, const Extensions& extensions, std::stop_token stop);

  Workspace& workspace() { return workspace_; }
  MainWindow& window() { return window_; }

  // These run the event loop, and throw Stopped.

  void settle();
  View& show(const QString& name);  ///< Up to date. It keeps what it holds when another comes to the front.

 private:
  std::stop_token stop_;
  Extensions parts_;
  Workspace workspace_;
  MainWindow window_;
};

}  // namespace warpglass::gui
