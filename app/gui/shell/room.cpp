#include "shell/room.h"

#include <QApplication>
#include <QDockWidget>
#include <QMenu>
#include <QScreen>
#include <QSettings>

#include "shell/desk.h"

namespace warpglass::gui {
namespace {

constexpr QSize kFirstWindowSize(1440, 880);
constexpr int kFormWidth = 276;

}  // namespace

bool prefersDark() {
  static const bool desktopIsDark = QApplication::palette().color(QPalette::Window).lightness() < 110;
  return QSettings().value("room/dark", desktopIsDark).toBool();
}

Room::Room(QMainWindow& cards, Desk& desk, QMenu& menu) : QObject(&cards), cards_(cards), desk_(desk), menu_(menu) {
  presenting_ = menu.addAction(tr("&Presentation mode"), Qt::Key_F8, this,
                               [this](bool on) { on ? present() : endPresentation(); });
  presenting_->setCheckable(true);
  menu.addAction(tr("&Full screen"), Qt::Key_F11, this,
                 [this] { cards_.window()->setWindowState(cards_.window()->windowState() ^ Qt::WindowFullScreen); });
  dark_ = menu.addAction(tr("&Dark theme"), this, [this](bool on) {
    QSettings().setValue("room/dark", on);
    setDark(on);
  });
  dark_->setCheckable(true);
  dark_->setChecked(theme().dark);
  menu.addSeparator();
  cardsEnd_ = menu.addSeparator();

  QMenu* views = menu.addMenu(tr("&Show a view"));
  for (View* view : desk.views()) views->addAction(view->title(), this, [this, view] { desk_.reveal(view); });
  QMenu* panes = menu.addMenu(tr("&Go to"));
  const std::array titles{tr("Launch pane"), tr("Source pane"), tr("Time pane"), tr("Data pane")};
  for (int i = 0; i < Desk::kPanes; ++i) {
    panes->addAction(titles.at(i), Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + i), this,
                     [this, i] { desk_.focusPane(static_cast<Pane>(i)); });
  }
  panes->addSeparator();
  panes->addAction(tr("Next tab"), Qt::CTRL | Qt::Key_Tab, this, [this] { desk_.chooseNeighbourTab(1); });
  panes->addAction(tr("Previous tab"), Qt::CTRL | Qt::SHIFT | Qt::Key_Tab, this,
                   [this] { desk_.chooseNeighbourTab(-1); });
  menu.addAction(tr("&Reset the layout"), this, &Room::resetLayout);
}

void Room::addCard(QDockWidget* card) {
  menu_.insertAction(cardsEnd_, card->toggleViewAction());
  preparation_.push_back(card);
}

void Room::shareRoom() {
  const QList<QDockWidget*> cards(preparation_.begin(), preparation_.end());
  cards_.resizeDocks({cards.front()}, {static_cast<int>(theme().px(kFormWidth))}, Qt::Horizontal);
  cards_.resizeDocks({cards.front(), cards.back()}, {cards_.window()->height() * 3 / 4, cards_.window()->height() / 5},
                     Qt::Vertical);
}

void Room::restoreLayout() {
  const QSettings settings;
  firstCards_ = cards_.saveState();
  if (!cards_.window()->restoreGeometry(settings.value("room/geometry").toByteArray())) {
    cards_.window()->resize(kFirstWindowSize.boundedTo(cards_.screen()->availableSize()));
    // The title bar needs room too.
    if (cards_.window()->size() != kFirstWindowSize) cards_.window()->setWindowState(Qt::WindowMaximized);
  }
  if (!cards_.restoreState(settings.value("room/cards").toByteArray())) shareRoom();
  desk_.restore(settings.value("room/desk").toMap());
}

void Room::rememberLayout() const {
  QSettings settings;
  settings.setValue("room/geometry", cards_.window()->saveGeometry());
  settings.setValue("room/cards", desk_.presenting() ? cardsBeforePresentation_ : cards_.saveState());
  settings.setValue("room/desk", desk_.arrangement());
}

void Room::resetLayout() {
  endPresentation();
  cards_.restoreState(firstCards_);
  shareRoom();
  desk_.restore({});
}

void Room::setDark(bool dark) {
  dark_->setChecked(dark);
  if (dark != theme().dark) setTheme(Theme::make(dark, theme().scale));
}

void Room::present(std::vector<View*> views) {
  if (views.empty()) {
    views = desk_.visibleViews();
    if (std::ranges::find(views, desk_.active()) - views.begin() > 1) views[1] = desk_.active();
  }
  if (!desk_.presenting()) {
    cardsBeforePresentation_ = cards_.saveState();
    for (QDockWidget* card : preparation_) card->hide();
    setTheme(Theme::make(theme().dark, kPresentationScale));
  }
  presenting_->setChecked(true);
  desk_.present(views);
}

void Room::endPresentation() {
  if (!desk_.presenting()) return;
  presenting_->setChecked(false);
  setTheme(Theme::make(theme().dark));
  cards_.restoreState(cardsBeforePresentation_);
  desk_.endPresentation();
}

}  // namespace warpglass::gui
