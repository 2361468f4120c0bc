// How the window suits the room: its theme, presentation mode and the layout that it remembers.
#pragma once

#include <QObject>
#include <vector>

class QAction;
class QDockWidget;
class QMainWindow;
class QMenu;
class QWidget;

namespace warpglass::gui {

class Desk;
class View;

/// Fills the View menu.
class Room : public QObject {
 public:
  Room(QMainWindow& cards, Desk& desk, QMenu& menu, QWidget& toolBar);

  /// Lists a card in the menu. A presentation puts the cards away.
  void addCard(QDockWidget* card);
  /// Call it when the window has its own cards: their places now are those that Reset returns to.
  void restoreLayout();
  void rememberLayout() const;

  void setDark(bool dark);
  /// Large type and one or two views: these, or without any, the one in use and another that is showing.
  void present(std::vector<View*> views = {});
  void endPresentation();
  /// For what has buttons of its own: the tool bar is away until a card is brought back.
  void setToolBarAway(bool away);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void applyTheme(bool dark, bool projected);
  void zoomTo(int percent);
  void resetLayout();
  void shareRoom();

  QMainWindow& cards_;
  Desk& desk_;
  QMenu& menu_;
  QMenu* places_;
  QWidget& toolBar_;
  int zoomPercent_ = 100;
  QAction *presenting_, *dark_, *cardsEnd_;
  bool toolBarAway_ = false;
  std::vector<QDockWidget*> preparation_;
  QByteArray firstCards_, cardsBeforePresentation_;
};

/// Whether the user chose the dark theme or, failing a choice, the desktop has one.
bool prefersDark();

}  // namespace warpglass::gui
