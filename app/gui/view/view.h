// The base of everything that has a tab in a pane.
#pragma once

#include <QWidget>
#include <functional>
#include <optional>

#include "model/words.h"
#include "model/workspace.h"
#include "view/table.h"
#include "view/theme.h"
#include "warpglass/figure_settings.h"

class QHBoxLayout;
class QLabel;
class QVBoxLayout;

namespace warpglass::gui {

/// Where a view starts out: upper left, upper right, lower left, lower right.
enum class Pane { Launch, Source, Time, Data };

/// What the user calls a series in a figure.
QString seriesName(const FigureSettings& settings, const QString& series);

/// A subclass builds its widgets, names the signals that outdate it, and implements `refresh`, `table` and
/// `paintFigure`. PNG, SVG, PDF, CSV, the clipboard and `--export NAME=FILE` then work without more ado.
/// Its QWidget::actions() become a menu of the window, under its title. It needs Q_OBJECT only for signals of its own.
class View : public QWidget {
  Q_OBJECT

 public:
  /// `name` is the command line's, such as "error"; `title` is the tab's.
  View(Workspace& workspace, const QString& name, QString title, Pane pane);

  QString name() const { return objectName(); }
  const QString& title() const { return title_; }
  Pane pane() const { return pane_; }
  QString tabText() const;
  bool relevant() const { return relevant_; }
  /// The sentence that stands in for the view while it has nothing to show; otherwise empty.
  QString placeholder() const;

  /// Paints what the view shows into `rect`, on a background of `theme().surface`, without title or caption.
  /// The painter may be a vector one of any scale; SVG ignores clipping. By default it paints `table()`.
  virtual void paintFigure(QPainter& painter, const QRectF& rect, const FigureSettings& settings);
  /// The height that suits a figure of this width.
  virtual double figureHeight(double width) const { return 0.6 * width; }
  virtual QString figureTitle() const { return title_; }
  virtual QString figureCaption() const;  ///< By default the shown run's experiment and device.
  virtual Table table() const = 0;
  /// What an export starts from, and what the export dialog hands back. A view may keep them in the notebook instead.
  virtual FigureSettings figureSettings() const { return figureSettings_; }
  virtual void keepFigureSettings(const FigureSettings& settings) { figureSettings_ = settings; }
  Workspace& workspace() const { return workspace_; }

 signals:
  void tabChanged();

 protected:
  /// Brings the view up to date. It is called only while the view is visible (an export shows it first), once for
  /// any number of changes, and after a change of theme. Slow work goes through an Asker.
  virtual void refresh() = 0;
  void refreshOn(std::initializer_list<void (Workspace::*)()> changes);
  void invalidate();  ///< Asks for a refresh.

  /// The widget that fills the view.
  void setContent(QWidget* content);
  /// Adds to a row above the content, from the left, with an optional label. A pane can be as narrow as 400 pixels.
  /// The label comes and goes with the control.
  void addControl(QWidget* control, const QString& label = {});
  /// Shows a sentence instead of the content, or the content again if it is empty. Say what would fill the view.
  void setPlaceholder(const QString& sentence);
  /// The usual placeholder for a view of the shown run: returns that run, or sets the sentence and returns none.
  const Result* resultOrPlaceholder();

  // These show in the tab, so set them straight from a signal: `refresh` does not run behind another tab.
  void setBadge(const QString& badge);  ///< "Findings (1)"
  void setRelevant(bool relevant);      ///< A view with no bearing on this experiment gives up its tab.

  void setTitle(const QString& title);
  enum class Audience { Kernels, Programs };
  void showOnlyFor(Audience audience);  ///< Makes the view relevant while the form holds that kind of experiment.

  void showEvent(QShowEvent* event) override;

 private:
  Workspace& workspace_;
  QString title_, badge_;
  Pane pane_;
  FigureSettings figureSettings_;
  bool relevant_ = true, outdated_ = true, refreshQueued_ = false;
  QWidget* body_;
  QVBoxLayout* bodyLayout_;
  QHBoxLayout* controls_;
  QLabel* placeholder_;
};

/// A widget that is painted by a function: usually the one that `paintFigure` calls. Call `update()` to repaint.
class Picture : public QWidget {
 public:
  using Paint = std::function<void(QPainter&, const QRectF&)>;
  explicit Picture(Paint paint) : paint_(std::move(paint)) {}

  /// The rectangle that `paint` is given: the widget's, less a margin.
  QRectF paintedRect() const;

  std::function<void(const QPointF&)> onClick;
  std::function<void(const std::optional<QPointF>&)> onHover;  ///< None when the pointer leaves.
  std::function<bool(int key)> onKey;  ///< Returns whether it used the key. Set a focus policy too.

 protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

 private:
  Paint paint_;
};

}  // namespace warpglass::gui
