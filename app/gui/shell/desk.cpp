#include "shell/desk.h"

#include <QApplication>
#include <QMenu>
#include <algorithm>

#include "shell/pane_dock.h"

namespace warpglass::gui {

Desk::Desk(std::vector<View*> views) : views_(std::move(views)) {
  setWindowFlags(Qt::Widget);
  setDockOptions(QMainWindow::AllowNestedDocks);
  const std::array titles{tr("Launch pane"), tr("Source pane"), tr("Time pane"), tr("Data pane")};
  for (int i = 0; i < kPanes; ++i) {
    panes_[i] =
        new PaneDock(QString("pane%1").arg(i), titles[i], [this, i](QMenu& menu) { fillPaneMenu(menu, *panes_[i]); });
  }
  active_ = panes_.front();
  restore({});
  connect(qApp, &QApplication::focusChanged, this, [this](QWidget*, QWidget* focused) {
    // Through the parents, because a floating pane is a window of its own.
    for (; focused; focused = focused->parentWidget()) {
      if (const auto pane = std::ranges::find(panes_, focused); pane != panes_.end()) active_ = *pane;
    }
  });
}

View* Desk::find(const QString& name) const {
  const auto found = std::ranges::find(views_, name, &View::name);
  return found == views_.end() ? nullptr : *found;
}

PaneDock* Desk::paneOf(const View* view) const {
  const auto found = std::ranges::find_if(panes_, [view](const PaneDock* pane) { return pane->holds(view); });
  return found == panes_.end() ? nullptr : *found;
}

std::vector<View*> Desk::visibleViews() const {
  std::vector<View*> visible;
  for (const PaneDock* pane : panes_) {
    if (!pane->isHidden() && pane->current()) visible.push_back(pane->current());
  }
  return visible;
}

View* Desk::active() const {
  if (!active_->isHidden() && active_->current()) return active_->current();
  const std::vector<View*> visible = visibleViews();
  return visible.empty() ? nullptr : visible.front();
}

void Desk::reveal(View* view) {
  if (!view) return;
  if (!paneOf(view)) {
    std::vector<View*> shown = visibleViews();
    if (shown.empty()) shown.push_back(nullptr);
    (shown.front() == active() ? shown.back() : shown.front()) = view;
    present(shown);
  }
  active_ = paneOf(view);
  active_->choose(view);
  active_->show();
}

void Desk::move(View* view, Pane pane) {
  PaneDock* from = paneOf(view);
  from->remove(view);
  dock(pane).add(view);
  from->setVisible(!from->views().empty());
  reveal(view);
}

void Desk::focusPane(Pane pane) {
  if (dock(pane).views().empty()) return;
  active_ = &dock(pane);
  active_->show();
  active_->focusTabs();
}

void Desk::chooseNeighbourTab(int step) { active_->chooseNeighbour(step); }

void Desk::emptyPanes() {
  for (View* view : views_) {
    if (PaneDock* pane = paneOf(view)) pane->remove(view);
  }
}

void Desk::dockPanes() {
  for (PaneDock* pane : panes_) {
    pane->setFloating(false);
    removeDockWidget(pane);
  }
  if (hasColumn()) {
    addDockWidget(Qt::LeftDockWidgetArea, &dock(Pane::Time));
    splitDockWidget(&dock(Pane::Time), &dock(Pane::Source), Qt::Horizontal);
    splitDockWidget(&dock(Pane::Source), &dock(Pane::Launch), Qt::Vertical);
    splitDockWidget(&dock(Pane::Launch), &dock(Pane::Data), Qt::Vertical);
  } else {
    addDockWidget(Qt::LeftDockWidgetArea, &dock(Pane::Launch));
    splitDockWidget(&dock(Pane::Launch), &dock(Pane::Time), Qt::Vertical);
    splitDockWidget(&dock(Pane::Launch), &dock(Pane::Source), Qt::Horizontal);
    splitDockWidget(&dock(Pane::Time), &dock(Pane::Data), Qt::Horizontal);
  }
  for (PaneDock* pane : panes_) pane->setVisible(!pane->views().empty());
  roomIsShared_ = false;
}

void Desk::shareRoom() {
  if (!isVisible() || std::exchange(roomIsShared_, true)) return;
  const auto across = [this](int percent) { return width() * percent / 100; };
  if (hasColumn()) {
    resizeDocks({&dock(Pane::Time), &dock(Pane::Source)}, {across(54), across(46)}, Qt::Horizontal);
    return resizeDocks({&dock(Pane::Source), &dock(Pane::Launch)}, {height() * 46 / 100, height() * 54 / 100},
                       Qt::Vertical);
  }
  const int left = presenting() ? 50 : 51;
  resizeDocks({panes_.begin(), panes_.end()}, {across(left), across(100 - left), across(left), across(100 - left)},
              Qt::Horizontal);
  const int upper = height() * 59 / 100, lower = height() - upper;
  resizeDocks({panes_.begin(), panes_.end()}, {upper, upper, lower, lower}, Qt::Vertical);
}

void Desk::showEvent(QShowEvent*) { shareRoom(); }

void Desk::present(const std::vector<View*>& views) {
  const bool rearrange = !presenting() || views.size() != visibleViews().size();
  if (!presenting()) beforePresentation_ = snapshot();
  emptyPanes();
  for (std::size_t i = 0; i < std::min<std::size_t>(views.size(), 2); ++i) {
    if (!paneOf(views[i])) panes_[i]->add(views[i]);
  }
  if (rearrange) dockPanes();
  for (PaneDock* pane : panes_) pane->setVisible(!pane->views().empty());
  shareRoom();
}

void Desk::endPresentation() {
  if (presenting()) apply(snapshot());
}

void Desk::setSpread(Spread spread) {
  if (spread == spread_) return;
  const QVariantMap next = std::exchange(otherSpread_, snapshot());
  spread_ = spread;
  if (presenting()) {
    beforePresentation_ = next;
    return;
  }
  // The user may be typing.
  QWidget* focused = window()->focusWidget();
  apply(next);
  if (!isAncestorOf(focused)) return;
  for (View* view : views_) {
    if (view->isAncestorOf(focused) && view->relevant()) reveal(view);
  }
  if (focused->isVisible()) focused->setFocus();
}

QVariantMap Desk::arrangement() const {
  QVariantMap grid = snapshot(), column = otherSpread_;
  if (spread_ == Spread::Column) grid.swap(column);
  grid["column"] = column;
  return grid;
}

void Desk::restore(const QVariantMap& arrangement) {
  QVariantMap inUse = arrangement;
  otherSpread_ = inUse.take("column").toMap();
  if (spread_ == Spread::Column) inUse.swap(otherSpread_);
  apply(inUse);
}

QVariantMap Desk::snapshot() const {
  if (beforePresentation_) return *beforePresentation_;
  QVariantMap panes;
  QStringList fronts;
  for (int i = 0; i < kPanes; ++i) {
    for (const View* view : panes_[i]->views()) panes[view->name()] = i;
    if (panes_[i]->current()) fronts << panes_[i]->current()->name();
  }
  return {{"docks", roomIsShared_ ? saveState() : QByteArray()}, {"panes", panes}, {"fronts", fronts}};
}

void Desk::apply(const QVariantMap& snapshot) {
  beforePresentation_.reset();
  emptyPanes();
  const QVariantMap panes = snapshot["panes"].toMap();
  for (View* view : views_) {
    const Pane home = hasColumn() && view->pane() == Pane::Data ? Pane::Launch : view->pane();
    const int index = panes.value(view->name(), static_cast<int>(home)).toInt();
    PaneDock* pane = panes_.at(std::clamp(index, 0, kPanes - 1));
    pane->add(view);
    if (view->relevant() && snapshot["fronts"].toStringList().contains(view->name())) pane->choose(view);
  }
  dockPanes();
  roomIsShared_ = restoreState(snapshot["docks"].toByteArray());
  shareRoom();
}

void Desk::fillPaneMenu(QMenu& menu, PaneDock& pane) {
  View* shown = pane.current();
  active_ = &pane;
  if (onPaneMenu) onPaneMenu(menu, *shown);
  menu.addSeparator();
  if (!presenting()) {
    for (int i = 0; i < kPanes; ++i) {
      if (panes_[i] == &pane) continue;
      menu.addAction(tr("Move to: %1").arg(panes_[i]->windowTitle()), this,
                     [this, shown, i] { move(shown, static_cast<Pane>(i)); });
    }
    menu.addSeparator();
    menu.addAction(tr("Hide this pane"), &pane, &QWidget::hide);
    return;
  }
  const std::vector<View*> visible = visibleViews();
  if (visible.size() > 1) menu.addAction(tr("Show this view alone"), this, [this, shown] { present({shown}); });
  for (View* other : views_) {
    if (paneOf(other) || !other->relevant()) continue;
    std::vector<View*> changed = visible;
    if (visible.size() > 1) {
      std::ranges::replace(changed, shown, other);
    } else {
      changed.push_back(other);
    }
    const QString label = visible.size() > 1 ? tr("Show instead: %1") : tr("Show beside it: %1");
    menu.addAction(label.arg(other->title()), this, [this, changed] { present(changed); });
  }
}

}  // namespace warpglass::gui
