#include "view/plot_view.h"

#include <qcustomplot.h>

#include <QPicture>
#include <array>

namespace warpglass::gui {
namespace {

/// Hides what lies beyond the axes, for SVG, which does not clip.
class MarginCover : public QCPLayerable {
 public:
  explicit MarginCover(QCustomPlot* plot) : QCPLayerable(plot, "cover") {}

 protected:
  void applyDefaultAntialiasingHint(QCPPainter* painter) const override { painter->setAntialiasing(false); }
  void draw(QCPPainter* painter) override {
    QPainterPath margins;
    margins.addRect(parentPlot()->viewport().adjusted(-2000, -2000, 2000, 2000));
    margins.addRect(parentPlot()->axisRect()->rect());
    painter->fillPath(margins, theme().surface);
  }
};

/// Over a few decades, whose powers of ten would be one or two ticks, it marks 1, 2 and 5.
class LogTicker : public QCPAxisTickerLog {
 protected:
  QVector<double> createTickVector(double step, const QCPRange& range) override {
    if (range.lower <= 0 || range.upper > 300 * range.lower) return QCPAxisTickerLog::createTickVector(step, range);
    if (range.upper < 5 * range.lower)
      return QCPAxisTicker::createTickVector(step, range);  // NOLINT(bugprone-parent-virtual-call)
    QVector<double> ticks;
    const double first = std::pow(10, std::floor(std::log10(range.lower)));
    for (const double decade : {1, 10, 100, 1000}) ticks << first * decade << 2 * first * decade << 5 * first * decade;
    return ticks;
  }
};

void reset(QCustomPlot& plot) {
  plot.clearPlottables();
  plot.clearItems();
  plot.setBackground(theme().surface);
  plot.setFont(theme().font(Type::Small));
  for (QCPAxis* axis : {plot.xAxis, plot.yAxis}) {
    styleAxis(*axis);
    axis->setLabel({});
    axis->setScaleType(QCPAxis::stLinear);
    axis->setTicker(QSharedPointer<QCPAxisTicker>::create());
    axis->ticker()->setTickStepStrategy(QCPAxisTicker::tssReadability);
    axis->ticker()->setTickCount(4);
  }
  plot.legend->setVisible(false);
  plot.legend->setFont(theme().font(Type::Small));
  plot.legend->setTextColor(theme().text);
  plot.legend->setBrush(theme().surface);
  plot.legend->setBorderPen(QPen(theme().grid));
}

void apply(const FigureSettings::Axis& settings, QCPAxis& axis) {
  const bool categories = !axis.ticker().dynamicCast<QCPAxisTickerText>().isNull();
  if (settings.logarithmic && !categories && *settings.logarithmic != (axis.scaleType() == QCPAxis::stLogarithmic)) {
    setLogarithmic(axis, *settings.logarithmic);
    axis.rescale();
    axis.scaleRange(1.15);
  }
  axis.setRange(settings.minimum.value_or(axis.range().lower), settings.maximum.value_or(axis.range().upper));
}

}  // namespace

void styleAxis(QCPAxis& axis) {
  axis.setBasePen(QPen(theme().border));
  axis.setTickPen(QPen(theme().border));
  axis.setTickLength(0, 3);
  axis.setSubTicks(false);
  axis.setTickLabelFont(theme().font(Type::Small));
  axis.setTickLabelColor(theme().mutedText);
  axis.setLabelFont(theme().font(Type::Small));
  axis.setLabelColor(theme().mutedText);
  axis.setNumberFormat("g");
  axis.setNumberPrecision(8);
  axis.grid()->setPen(QPen(theme().grid));
  axis.grid()->setZeroLinePen(Qt::NoPen);
}

void setLogarithmic(QCPAxis& axis, bool logarithmic) {
  axis.setScaleType(logarithmic ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
  axis.setTicker(QSharedPointer<QCPAxisTicker>(logarithmic ? new LogTicker : new QCPAxisTicker));
}

void styleSeries(QCPGraph& graph, int index) {
  constexpr std::array kMarkers{QCPScatterStyle::ssCircle, QCPScatterStyle::ssSquare, QCPScatterStyle::ssTriangle,
                                QCPScatterStyle::ssDiamond, QCPScatterStyle::ssTriangleInverted};
  constexpr std::array kDashes{Qt::SolidLine, Qt::DashLine, Qt::DotLine, Qt::DashDotLine};
  const QColor colour = theme().series(index);
  graph.setPen(QPen(colour, theme().px(1.8), kDashes.at(index % kDashes.size())));
  graph.setScatterStyle(QCPScatterStyle(kMarkers.at(index % kMarkers.size()), colour, colour, theme().px(6)));
}

void styleAsEstimated(QCPGraph& graph, const QColor& colour) {
  graph.setPen(QPen(colour, theme().px(1.4), Qt::DashLine));
  graph.setScatterStyle(
      QCPScatterStyle(graph.scatterStyle().shape(), QPen(colour, theme().px(1.4)), theme().surface, theme().px(7)));
}

PlotView::PlotView(Workspace& workspace, const QString& name, QString title, Pane pane)
    : View(workspace, name, std::move(title), pane), plot_(new QCustomPlot) {
  reset(*plot_);
  setContent(plot_);
}

void PlotView::fill(QCustomPlot& target, const FigureSettings& settings) {
  reset(target);
  plot(target, settings);
  apply(settings.x, *target.xAxis);
  apply(settings.y, *target.yAxis);
}

void PlotView::refresh() {
  // The plot reads the ratio only when it is made, and the window may have moved to another screen since.
  plot_->setBufferDevicePixelRatio(devicePixelRatioF());
  fill(*plot_, {});
  plot_->replot();
}

void PlotView::paintFigure(QPainter& painter, const QRectF& rect, const FigureSettings& settings) {
  QCustomPlot figure;
  figure.resize(rect.size().toSize());
  figure.setViewport(figure.rect());
  fill(figure, settings);
  if (painter.paintEngine()->type() == QPaintEngine::SVG) {
    figure.addLayer("cover", figure.layer("main"));
    new MarginCover(&figure);  // The plot owns it.
  }
  // The plot paints only through a painter of its own kind, so its strokes are recorded and played back.
  QPicture strokes;
  QCPPainter recorder(&strokes);
  recorder.setMode(QCPPainter::pmVectorized);
  recorder.setMode(QCPPainter::pmNonCosmetic);
  figure.toPainter(&recorder, figure.width(), figure.height());
  recorder.end();
  painter.save();
  painter.translate(rect.topLeft());
  // Playing back scales by the two resolutions.
  painter.scale(double(strokes.logicalDpiX()) / painter.device()->logicalDpiX(),
                double(strokes.logicalDpiY()) / painter.device()->logicalDpiY());
  strokes.play(&painter);
  painter.restore();
}

}  // namespace warpglass::gui
