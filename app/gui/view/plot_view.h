// The base of views that are a QCustomPlot.
#pragma once

#include "view/view.h"

class QCustomPlot;
class QCPAxis;
class QCPGraph;

namespace warpglass::gui {

/// A subclass implements `plot` and `table`. Each refresh and each export draws afresh into an empty, themed plot.
class PlotView : public View {
 public:
  PlotView(Workspace& workspace, const QString& name, QString title, Pane pane);

  void paintFigure(QPainter& painter, const QRectF& rect, const FigureSettings& settings) override;
  /// The names that the export dialog offers to change.
  virtual QStringList seriesNames() const { return {}; }

 protected:
  /// Adds plottables and items, and sets the axes' labels, tickers and ranges. Name series by `seriesName`.
  /// The user's ranges and logarithmic axes are applied afterwards.
  virtual void plot(QCustomPlot& plot, const FigureSettings& settings) = 0;
  /// Replots. Override it to set a placeholder or gather data first, then call this one.
  void refresh() override;
  /// The plot on the screen, for connecting to its clicks.
  QCustomPlot& screenPlot() const { return *plot_; }

 private:
  void fill(QCustomPlot& plot, const FigureSettings& settings);

  QCustomPlot* plot_;
};

/// Gives the graph the colour, marker and dashes of series `index`, which differ in greyscale too.
void styleSeries(QCPGraph& graph, int index);
void styleAsEstimated(QCPGraph& graph, const QColor& colour);  ///< Hollow markers on a dashed line.
void styleAxis(QCPAxis& axis);  ///< For axes beyond the first two, such as a colour scale's.
void setLogarithmic(QCPAxis& axis, bool logarithmic);

}  // namespace warpglass::gui
