// How the window suits the room: its theme, presentation mode and the layout that it remembers.
#pragma once

#include <QObject>
#include <vector>

class QAction;
class QDockWidget;
class QMainWindow;
class QMenu;

namespace warpglass::gui {

class Desk;
class View;

/// Fills the View menu.
class Room : public QObject {
 public:
  static constexpr double kPresentationScale = 1.45;

  Room(QMainWindow& cards, Desk& desk, QMenu& menu);

  /// Lists a card in the menu. A presentation puts the cards away.
  void addCard(QDockWidget* card);
  /// Call it when the window has its own cards: their places now are those that Reset returns to.
  void restoreLayout();
  void rememberLayout() const;

  void setDark(bool dark);
  /// Large type and one or two views: these, or without any, the one in use and another that is showing.
  void present(std::vector<View*> views = {});
  void endPresentation();

 private:
  void resetLayout();
  void shareRoom();

  QMainWindow& cards_;
  Desk& desk_;
  QMenu& menu_;
  QAction *presenting_, *dark_, *cardsEnd_;
  std::vector<QDockWidget*> preparation_;
  QByteArray firstCards_, cardsBeforePresentation_;
};

/// Whether the user chose the dark theme or, failing a choice, the desktop has one.
bool prefersDark();

}  // namespace warpglass::gui
