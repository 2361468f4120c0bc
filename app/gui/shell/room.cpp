#include "shell/room.h"

#include <QApplication>
#include <QDockWidget>
#include <QMenu>
#include <QScreen>
#include <QSettings>
#include <QTimer>
#include <algorithm>
#include <cmath>

#include "shell/desk.h"

namespace warpglass::gui {
namespace {

constexpr QSize kFirstWindowSize(1440, 880);
constexpr int kFormWidth = 276;
constexpr QSizeF kSmallProjector(1366, 768);
constexpr double kScaleOnSmallProjector = 1.45;
constexpr int kLeastZoom = 70, kMostZoom = 200, kZoomStep = 10;

}  // namespace

bool prefersDark() {
  static const bool desktopIsDark = QApplication::palette().color(QPalette::Window).lightness() < 110;
  return QSettings().value("room/dark", desktopIsDark).toBool();
}

Room::Room(QMainWindow& cards, Desk& desk, QMenu& menu, QWidget& toolBar)
    : QObject(&cards), cards_(cards), desk_(desk), menu_(menu), toolBar_(toolBar) {
  cards.installEventFilter(this);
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
  menu.addAction(tr("&Larger type"), this, [this] { zoomTo(zoomPercent_ + kZoomStep); })
      ->setShortcuts({Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal});
  menu.addAction(tr("S&maller type"), Qt::CTRL | Qt::Key_Minus, this, [this] { zoomTo(zoomPercent_ - kZoomStep); });
  menu.addAction(tr("&Usual type"), Qt::CTRL | Qt::Key_0, this, [this] { zoomTo(100); });
  menu.addSeparator();
  cardsEnd_ = menu.addSeparator();

  QMenu* views = menu.addMenu(tr("&Show a view"));
  for (View* view : desk.views()) views->addAction(view->title(), this, [this, view] { desk_.reveal(view); });
  QMenu* panes = places_ = menu.addMenu(tr("&Go to"));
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
  const auto key = static_cast<Qt::Key>(Qt::Key_0 + Desk::kPanes + preparation_.size());
  auto* reach = new QAction(card->windowTitle(), this);
  if (key <= Qt::Key_9) reach->setShortcut(Qt::CTRL | key);
  connect(reach, &QAction::triggered, card, [card] {
    card->show();
    const QList<QWidget*> parts = card->widget()->findChildren<QWidget*>();
    const auto first = std::ranges::find_if(parts, [](const QWidget* part) {
      return part->isVisible() && (part->focusPolicy() & Qt::TabFocus) && !part->inherits("QScrollArea");
    });
    if (first != parts.end()) (*first)->setFocus(Qt::ShortcutFocusReason);
  });
  places_->insertAction(places_->actions().at(Desk::kPanes + std::ssize(preparation_) - 1), reach);
  connect(card->toggleViewAction(), &QAction::toggled, this, [this] { setToolBarAway(toolBarAway_); });
}

void Room::setToolBarAway(bool away) {
  toolBarAway_ = away;
  toolBar_.setVisible(!away || !std::ranges::all_of(preparation_, &QWidget::isHidden));
}

/// A presentation's type grows with the window, in tenths, so that a slide looks alike on every projector.
void Room::applyTheme(bool dark, bool projected) {
  const QSizeF size = cards_.window()->size();
  const double room = std::min(size.width() / kSmallProjector.width(), size.height() / kSmallProjector.height());
  const double scale =
      (projected ? kScaleOnSmallProjector * std::max(std::floor(10 * room) / 10, 1.0) : 1) * zoomPercent_ / 100;
  if (dark != theme().dark || scale != theme().scale || projected != theme().projected)
    setTheme(Theme::make(dark, scale, projected));
}

void Room::zoomTo(int percent) {
  zoomPercent_ = std::clamp(percent, kLeastZoom, kMostZoom);
  applyTheme(theme().dark, theme().projected);
  if (!desk_.presenting()) shareRoom();
}

bool Room::eventFilter(QObject*, QEvent* event) {
  // Not while the layouts are at work.
  if (event->type() == QEvent::Resize && theme().projected && desk_.presenting())
    QTimer::singleShot(0, this, [this] { applyTheme(theme().dark, theme().projected); });
  return false;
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
  applyTheme(dark, theme().projected);
}

void Room::present(std::vector<View*> views) {
  if (views.empty()) {
    views = desk_.visibleViews();
    if (std::ranges::find(views, desk_.active()) - views.begin() > 1) views[1] = desk_.active();
  }
  if (!desk_.presenting()) {
    cardsBeforePresentation_ = cards_.saveState();
    for (QDockWidget* card : preparation_) card->hide();
    setToolBarAway(toolBarAway_);
    applyTheme(theme().dark, true);
  }
  presenting_->setChecked(true);
  desk_.present(views);
}

void Room::endPresentation() {
  if (!desk_.presenting()) return;
  presenting_->setChecked(false);
  applyTheme(theme().dark, false);
  cards_.restoreState(cardsBeforePresentation_);
  desk_.endPresentation();
}

}  // namespace warpglass::gui
