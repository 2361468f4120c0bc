// The four panes, and which view is in which.
#pragma once

#include <QMainWindow>
#include <QVariant>
#include <array>
#include <functional>
#include <optional>
#include <vector>

#include "view/view.h"

namespace warpglass::gui {

class PaneDock;

class Desk : public QMainWindow {
 public:
  static constexpr int kPanes = 4;

  /// Two panes above two; or, for a program's long list of calls, one tall pane beside two. Each is arranged apart.
  enum class Spread { Grid, Column };

  /// Takes the views over.
  explicit Desk(std::vector<View*> views);

  const std::vector<View*>& views() const { return views_; }
  View* find(const QString& name) const;
  /// The view in front in the pane that was last used.
  View* active() const;
  std::vector<View*> visibleViews() const;

  /// Brings a view to the front. In a presentation it takes the place of the one that was asked for longest ago.
  void reveal(View* view);
  void move(View* view, Pane pane);
  void focusPane(Pane pane);
  void chooseNeighbourTab(int step);
  void setSpread(Spread spread);

  /// Shows only these one or two views, side by side, until `endPresentation`.
  void present(const std::vector<View*>& views);
  void endPresentation();
  bool presenting() const { return beforePresentation_.has_value(); }

  /// The arrangement outside a presentation, for the settings. What `restore` cannot use takes its default.
  QVariantMap arrangement() const;
  void restore(const QVariantMap& arrangement);

  /// Adds the entries that a pane's menu starts with.
  std::function<void(QMenu&, View&)> onPaneMenu;

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  PaneDock& dock(Pane pane) const { return *panes_.at(static_cast<std::size_t>(pane)); }
  PaneDock* paneOf(const View* view) const;
  bool hasColumn() const { return spread_ == Spread::Column && !presenting(); }
  /// Of the spread in use.
  QVariantMap snapshot() const;
  void apply(const QVariantMap& snapshot);
  void emptyPanes();
  void dockPanes();
  void shareRoom();
  void fillPaneMenu(QMenu& menu, PaneDock& pane);

  std::vector<View*> views_;
  std::array<PaneDock*, kPanes> panes_{};
  PaneDock* active_ = nullptr;
  Spread spread_ = Spread::Grid;
  QVariantMap otherSpread_;
  std::optional<QVariantMap> beforePresentation_;
  bool roomIsShared_ = false;
};

}  // namespace warpglass::gui
