// The real window, offscreen, with ways to use it as a person does.
#pragma once

#include <QtTest/qtestkeyboard.h>
#include <QtTest/qtestmouse.h>
#include <QAbstractButton>
#include <QTemporaryDir>
#include <functional>
#include <memory>
#include <stdexcept>

#include "program/extension_list.h"
#include "shell/desk.h"
#include "shell/main_window.h"

namespace warpglass::testing {

/// How many pixels have just this colour.
int pixelsOf(const QImage& image, const QColor& colour);
/// The share of the pixels that differ from the top left one: 0 for a blank picture.
double inkedShare(const QImage& image);

/// Starts the QApplication if there is none. Each driver has settings of its own, and begins with an empty history.
/// What cannot be found or done throws, with the reason.
class WindowDriver {
 public:
  WindowDriver();
  ~WindowDriver();

  gui::Workspace& workspace() { return *workspace_; }
  gui::MainWindow& window() { return *window_; }
  /// Ends the window as a crash would, without closing it, and opens another on the same settings.
  void restart();
  /// Starts what only a person at the window needs, such as autosaving.
  void attend();

  /// Waits until the engine has answered and the views have taken that in.
  void settle() { workspace_->link().settle(); }
  /// For what happens while a run goes on.
  void waitUntil(const std::function<bool()>& done);
  /// Puts the experiment in the form, clicks Run and waits.
  const Result& run(const Experiment& experiment);

  /// Brought to the front, and up to date.
  gui::View& view(const QString& name);
  /// A visible widget, by its object name or accessible name; a button also by its text.
  template <class Widget = QWidget>
  Widget& find(const QString& name, QWidget* within = nullptr) {
    return static_cast<Widget&>(findWidget(Widget::staticMetaObject, name, within));
  }
  /// The words of every visible label and button, one a line.
  std::string visibleText(QWidget* within = nullptr);

  // These do not wait: call `settle` next.

  void click(const QString& button, QWidget* within = nullptr);
  void type(const QString& field, const QString& text, QWidget* within = nullptr);    ///< In place of what it holds.
  void choose(const QString& list, const QString& start, QWidget* within = nullptr);  ///< The entry that starts so.
  void press(QKeyCombination keys);    ///< Where the focus is, so shortcuts work too.
  void trigger(const QString& entry);  ///< Of a menu.

  /// In a folder that goes with the driver.
  QString pathOf(const QString& name) const { return folder_.filePath(name); }

 private:
  QWidget& findWidget(const QMetaObject& type, const QString& name, QWidget* within);

  QTemporaryDir folder_;
  gui::Extensions extensions_;
  std::unique_ptr<gui::Workspace> workspace_;
  std::unique_ptr<gui::MainWindow> window_;
};

}  // namespace warpglass::testing
