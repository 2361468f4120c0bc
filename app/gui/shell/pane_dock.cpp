#include "shell/pane_dock.h"

#include <QBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QStackedWidget>
#include <QTabBar>
#include <QToolButton>
#include <algorithm>

#include "view/style_sheet.h"
#include "view/view.h"

namespace warpglass::gui {
namespace {

/// Gives the dock its head and body, and returns the head's row. Dragging the head's empty part moves the dock.
QHBoxLayout* dressAsCard(QDockWidget& dock, const QString& name, const QString& title, QWidget* content) {
  dock.setObjectName(name);
  dock.setWindowTitle(title);
  dock.setFeatures(QDockWidget::DockWidgetMovable | QDockWidget::DockWidgetFloatable | QDockWidget::DockWidgetClosable);
  auto* head = new QFrame;
  head->setObjectName("paneHead");
  auto* row = new QHBoxLayout(head);
  row->setContentsMargins(4, 0, 4, 0);
  row->setSpacing(0);
  dock.setTitleBarWidget(head);
  auto* body = new QFrame;
  body->setObjectName("paneBody");
  auto* inside = new QVBoxLayout(body);
  inside->setContentsMargins(1, 0, 1, 3);
  inside->addWidget(content);
  dock.setWidget(body);
  return row;
}

/// In their present order.
std::vector<QWidget*> fieldsOf(const QWidget& view) {
  std::vector<QWidget*> fields;
  for (QWidget* next = view.nextInFocusChain(); next != &view; next = next->nextInFocusChain()) {
    if (view.isAncestorOf(next) && (next->focusPolicy() & Qt::TabFocus) && !next->focusProxy()) fields.push_back(next);
  }
  return fields;
}

}  // namespace

QDockWidget* makeCard(const QString& name, const QString& title, QWidget* content) {
  auto* dock = new QDockWidget;
  QHBoxLayout* head = dressAsCard(*dock, name, title, content);
  head->setContentsMargins(12, 7, 4, 8);
  head->addWidget(makeLabel(title, Look::Strong));
  return dock;
}

PaneDock::PaneDock(const QString& name, const QString& title, const std::function<void(QMenu&)>& fillMenu)
    : tabs_(new QTabBar), more_(new QToolButton), stack_(new QStackedWidget) {
  // No view's wishes may make the window outgrow a small screen.
  stack_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  stack_->setMinimumSize(200, 90);
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
  tabs_->setExpanding(false);
  tabs_->setFocusPolicy(Qt::TabFocus);
  tabs_->setAccessibleName(title);
  connect(tabs_, &QTabBar::currentChanged, this, [this](int index) {
    chosen_ = tabbed_.at(index);
    stack_->setCurrentWidget(chosen_);
  });

  more_->setText("⋯");
  more_->setAccessibleName(tr("This pane's menu"));
  more_->setToolTip(tr("Export or move this view"));
  more_->setPopupMode(QToolButton::InstantPopup);
  auto* menu = new QMenu(more_);
  more_->setMenu(menu);
  connect(menu, &QMenu::aboutToShow, this, [menu, fillMenu] {
    menu->clear();
    fillMenu(*menu);
  });

  QHBoxLayout* head = dressAsCard(*this, name, title, stack_);
  head->addWidget(tabs_);
  head->addStretch();
  head->addWidget(more_);
  setTabOrder(tabs_, more_);
}

bool PaneDock::holds(const View* view) const { return std::ranges::find(views_, view) != views_.end(); }

void PaneDock::add(View* view) {
  views_.push_back(view);
  stack_->addWidget(view);
  // Tab leads from the pane's head into its view.
  QWidget* previous = more_;
  for (QWidget* field : fieldsOf(*view)) setTabOrder(std::exchange(previous, field), field);
  connect(view, &View::tabChanged, this, [this] { updateTabs(); });
  updateTabs();
}

void PaneDock::remove(View* view) {
  std::erase(views_, view);
  stack_->removeWidget(view);
  view->hide();
  disconnect(view, nullptr, this, nullptr);
  if (chosen_ == view) chosen_ = nullptr;
  updateTabs();
}

View* PaneDock::current() const { return static_cast<View*>(stack_->currentWidget()); }

void PaneDock::choose(View* view) {
  chosen_ = view;
  updateTabs(view);
}

void PaneDock::chooseNeighbour(int step) {
  if (tabs_->count() > 0) tabs_->setCurrentIndex((tabs_->currentIndex() + step + tabs_->count()) % tabs_->count());
}

void PaneDock::focusTabs() { tabs_->setFocus(Qt::ShortcutFocusReason); }

void PaneDock::updateTabs(const View* forced) {
  tabbed_.clear();
  std::ranges::copy_if(views_, std::back_inserter(tabbed_),
                       [forced](const View* view) { return view->relevant() || view == forced; });
  if (tabbed_.empty() && !views_.empty()) tabbed_ = {views_.front()};

  const QSignalBlocker quiet(tabs_);
  while (tabs_->count() > std::ssize(tabbed_)) tabs_->removeTab(tabs_->count() - 1);
  while (tabs_->count() < std::ssize(tabbed_)) tabs_->addTab({});
  for (int i = 0; i < tabs_->count(); ++i) tabs_->setTabText(i, literalMenuText(tabbed_[i]->tabText()));
  tabs_->updateGeometry();  // While it is hidden, the bar does not tell its layout of new tabs.
  if (tabbed_.empty()) return;
  const auto chosen = std::ranges::find(tabbed_, chosen_);
  const int front = chosen == tabbed_.end() ? 0 : static_cast<int>(chosen - tabbed_.begin());
  tabs_->setCurrentIndex(front);
  stack_->setCurrentWidget(tabbed_[front]);
}

}  // namespace warpglass::gui
