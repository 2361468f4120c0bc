// The cards that the window is made of.
#pragma once

#include <QDockWidget>
#include <functional>
#include <vector>

class QMenu;
class QStackedWidget;
class QTabBar;
class QToolButton;

namespace warpglass::gui {

class View;

/// A movable card with a title. `name` is what the remembered layout knows it by.
QDockWidget* makeCard(const QString& name, const QString& title, QWidget* content);

/// A movable card that shows one of its views, under a row of tabs.
class PaneDock : public QDockWidget {
 public:
  PaneDock(const QString& name, const QString& title, const std::function<void(QMenu&)>& fillMenu);

  const std::vector<View*>& views() const { return views_; }
  bool holds(const View* view) const;
  void add(View* view);
  void remove(View* view);  ///< It stays hidden until another pane adds it.

  View* current() const;
  /// Until the next choice, this view is in front whenever it is relevant; and right now even if it is not.
  void choose(View* view);
  void chooseNeighbour(int step);
  void focusTabs();

 private:
  void updateTabs(const View* forced = nullptr);

  QTabBar* tabs_;
  QToolButton* more_;
  QStackedWidget* stack_;
  std::vector<View*> views_, tabbed_;
  View* chosen_ = nullptr;
};

}  // namespace warpglass::gui
