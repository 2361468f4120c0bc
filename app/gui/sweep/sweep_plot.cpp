#include "sweep/sweep_plot.h"

#include <qcustomplot.h>

#include <algorithm>
#include <cmath>

#include "model/estimate_words.h"
#include "sweep/plot_items.h"
#include "view/plot_view.h"

namespace warpglass::gui {
namespace {

constexpr double kLogarithmicSpan = 40;  ///< Values that differ by a larger factor get a logarithmic axis.

/// None unless every value is a number.
std::optional<std::vector<double>> numbersOf(const SweepAxis& axis) {
  std::vector<double> numbers;
  for (const std::string& value : axis.values) {
    bool isNumber = false;
    numbers.push_back(toQt(value).toDouble(&isNumber));
    if (!isNumber || !std::isfinite(numbers.back())) return std::nullopt;
  }
  return numbers;
}

/// The axis that runs across a line plot or a heatmap: numbers before names, then the longer.
std::size_t axisAcross(const Sweep& sweep) {
  const auto rank = [](const SweepAxis& axis) { return std::pair(numbersOf(axis).has_value(), axis.values.size()); };
  return std::ranges::max_element(sweep.axes, {}, rank) - sweep.axes.begin();
}

QString seriesLabel(const SweepAxis& axis, std::size_t place) {
  return toQt(numbersOf(axis) ? axis.name() + " = " + axis.values[place] : axis.values[place]);
}

bool isPartlySearched(const SweepPoint& point) {
  return point.result && !point.failed() && point.result->partlySearched();
}

class SweepPlotter {
 public:
  SweepPlotter(QCustomPlot& plot, const Sweep& sweep, const FigureSettings& settings)
      : plot_(plot),
        sweep_(sweep),
        settings_(settings),
        what_(plottedMeasure(sweep)),
        estimated_(isEstimated(sweep, what_)),
        places_(sweep.points.size()) {
    for (const SweepPoint& point : sweep.points) {
      measured_.push_back(point.result ? measure(*point.result, what_) : std::nullopt);
      if (!measured_.back()) continue;
      least_ = std::min(least_, measured_.back()->low);
      most_ = std::max(most_, measured_.back()->high);
    }
    if (most_ <= 0) least_ = 0, most_ = 1;
  }

  std::vector<QPointF> draw() {
    switch (formOf(sweep_)) {
      case SweepForm::Bars: drawBars(); break;
      case SweepForm::Lines: drawLines(); break;
      case SweepForm::Heatmap: drawHeatmap(); break;
    }
    return places_;
  }

 private:
  bool isSound(std::size_t point) const { return measured_[point] && !sweep_.points[point].failed(); }

  void nameTicks(QCPAxis& ruler, const SweepAxis& axis, double direction, double roomPixels, double pixelsEach) const {
    const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    const auto every = static_cast<std::size_t>(std::ceil(axis.values.size() * pixelsEach / std::max(roomPixels, 1.0)));
    for (std::size_t place = 0; place < axis.values.size(); place += std::max<std::size_t>(every, 1)) {
      ticker->addTick(direction * place, seriesName(settings_, toQt(axis.values[place])));
    }
    ruler.setTicker(ticker);
    ruler.setRange(-0.5 * direction, (axis.values.size() - 0.5) * direction);
    ruler.setLabel(toQt(axis.name()));
  }
  void nameRows(const SweepAxis& axis) const {
    nameTicks(*plot_.yAxis, axis, -1, plotHeight(), 0.8 * theme().line(Type::Small));
    plot_.yAxis->grid()->setPen(Qt::NoPen);
  }
  void nameColumns(const SweepAxis& axis, double room) const {
    nameTicks(*plot_.xAxis, axis, 1, room, widestOf(axis) + theme().px(4));
  }

  static double widestOf(const SweepAxis& axis) {
    double widest = 0;
    for (const std::string& value : axis.values) widest = std::max(widest, theme().widthOf(toQt(value), Type::Small));
    return widest;
  }
  double plotHeight() const { return plot_.viewport().height() - 3.5 * theme().line(Type::Small); }
  double plotWidth() const { return plot_.viewport().width() - 5 * theme().line(Type::Small); }

  void drawBars() {
    const SweepAxis& axis = sweep_.axes.front();
    nameRows(axis);
    const bool labelled = plotHeight() / axis.values.size() >= 0.8 * theme().line(Type::Small);
    const auto best = bestPoint(sweep_, what_);
    const std::vector<std::size_t> tied = tiedForBest(sweep_, what_);
    const double width = plotWidth() - widestOf(axis);
    double end = 1.05 * most_;
    for (std::size_t point = 0; point < sweep_.points.size(); ++point) {
      const double row = -static_cast<double>(point);
      const Measurement shown = measured_[point].value_or(Measurement{});
      places_[point] = {shown.value, row};
      const bool ties = std::ranges::binary_search(tied, point);
      if (measured_[point]) drawBar(point, row, point == best || ties);
      if (!labelled && isSound(point)) continue;
      QString words = outcomeText(sweep_, point);
      // The axis says that these are estimates, and the error bar shows the range.
      if (estimated_ && isSound(point) && !isPartlySearched(sweep_.points[point]))
        words = "≈ " + toQt(formatMeasurement({shown.value}, what_));
      if (ties) words = tr("%1, tied for best").arg(words);
      const bool wrong = sweep_.points[point].failed();
      addText(plot_, {shown.high, row}, Qt::AlignLeft | Qt::AlignVCenter, " " + words,
              wrong                                    ? theme().bad
              : isPartlySearched(sweep_.points[point]) ? theme().warning
              : estimated_                             ? theme().estimate
                                                       : theme().text);
      const double share = (theme().widthOf(words, Type::Small) + theme().px(12)) / width;
      end = std::max(end, shown.high / std::max(1 - share, 0.25));
    }
    plot_.xAxis->setLabel(toQt(titleOf(what_, estimated_)));
    plot_.xAxis->setRange(0, end);
  }

  void drawBar(std::size_t point, double row, bool best) {
    auto* bar = new QCPBars(plot_.yAxis, plot_.xAxis);
    bar->setWidth(0.72);
    bar->addData(row, measured_[point]->value);
    const SweepPoint& run = sweep_.points[point];
    const QColor colour = estimated_                ? theme().estimate
                          : run.result->libraryCall ? theme().mutedText
                                                    : theme().series(0);
    bar->setPen(run.failed()            ? QPen(theme().bad, theme().px(1.5), Qt::DashLine)
                : isPartlySearched(run) ? QPen(theme().warning, theme().px(1.5), Qt::DotLine)
                : estimated_            ? estimatedEdge()
                                        : QPen(Qt::NoPen));
    const double paleness = estimated_ ? (best ? 0.55 : 0.87) : (best ? 0 : 0.45);
    bar->setBrush(run.failed() ? theme().badWash : mix(colour, theme().surface, paleness));
    addSpread(*bar, {*measured_[point]}, estimated_ ? colour : theme().text);
  }

  void drawLines() {
    const std::size_t across = axisAcross(sweep_);
    const auto numbers = numbersOf(sweep_.axes[across]);
    numbers ? scaleAcross(sweep_.axes[across], *numbers) : nameColumns(sweep_.axes[across], plotWidth());
    const double foot = scaleUp();
    for (std::size_t point = 0; point < places_.size(); ++point) {
      const std::size_t place = sweep_.placeOf(point, across);
      places_[point] = {numbers ? (*numbers)[place] : place, measured_[point] ? measured_[point]->value : foot};
    }

    const bool several = sweep_.axes.size() > 1;
    const QStringList names = seriesOf(sweep_);
    for (int series = 0; series < (several ? names.size() : 1); ++series) {
      std::vector<std::size_t> points;
      for (std::size_t point = 0; point < places_.size(); ++point) {
        if (isSound(point) && (!several || std::cmp_equal(sweep_.placeOf(point, 1 - across), series))) {
          points.push_back(point);
        }
      }
      drawLine(points, series, names.value(series));
    }
    markUnsound();
    markTies();
    // Most sweeps rise to the right.
    const bool falls = places_.size() > 1 && !several && places_.front().y() > places_.back().y();
    showLegend(Qt::AlignTop | (falls ? Qt::AlignRight : Qt::AlignLeft));
  }

  void scaleAcross(const SweepAxis& axis, const std::vector<double>& numbers) const {
    const auto [first, last] = std::ranges::minmax(numbers);
    const bool logarithmic = settings_.x.logarithmic.value_or(first > 0 && last >= 8 * first);
    setLogarithmic(*plot_.xAxis, logarithmic);
    const double margin = first == last ? 1 : (last - first) / 20;
    logarithmic&& first > 0 ? plot_.xAxis->setRange(first / 1.2, last * 1.2)
                            : plot_.xAxis->setRange(first - margin, last + margin);
    plot_.xAxis->setLabel(toQt(axis.name()));
    if (!logarithmic || numbers.size() * (widestOf(axis) + theme().px(12)) > plotWidth()) return;
    const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    for (std::size_t place = 0; place < numbers.size(); ++place)
      ticker->addTick(numbers[place], toQt(axis.values[place]));
    plot_.xAxis->setTicker(ticker);
  }

  /// Returns the height at which a point without a figure is marked.
  double scaleUp() const {
    const bool logarithmic = least_ > 0 && settings_.y.logarithmic.value_or(most_ > kLogarithmicSpan * least_);
    setLogarithmic(*plot_.yAxis, logarithmic);
    logarithmic ? plot_.yAxis->setRange(least_ / 2.5, most_ * 2.5) : plot_.yAxis->setRange(0, 1.25 * most_);
    plot_.yAxis->setLabel(toQt(titleOf(what_, estimated_)));
    return logarithmic ? least_ / 1.8 : 0.05 * most_;
  }

  void drawLine(std::vector<std::size_t> points, int series, const QString& name) {
    std::ranges::stable_sort(points, {}, [this](std::size_t point) { return places_[point].x(); });
    QCPGraph* graph = plot_.addGraph();
    styleSeries(*graph, series);
    if (estimated_) styleAsEstimated(*graph, sweep_.axes.size() > 1 ? theme().series(series) : theme().estimate);
    graph->setName(seriesName(settings_, name));
    std::vector<Measurement> spread;
    for (const std::size_t point : points) {
      graph->addData(places_[point].x(), places_[point].y());
      spread.push_back(*measured_[point]);
    }
    addSpread(*graph, spread, graph->pen().color());
  }

  QCPGraph& addMarks(const QString& name, const QCPScatterStyle& style) const {
    QCPGraph* marks = plot_.addGraph();
    marks->setName(name);
    marks->setLineStyle(QCPGraph::lsNone);
    marks->setScatterStyle(style);
    return *marks;
  }

  template <class Applies>
  void markPoints(const QString& name, QCPScatterStyle::ScatterShape shape, const QColor& colour, Applies applies) {
    if (std::ranges::none_of(sweep_.points, applies)) return;
    QCPGraph& marks = addMarks(name, QCPScatterStyle(shape, QPen(colour, theme().px(2)), Qt::NoBrush, theme().px(10)));
    for (std::size_t point = 0; point < places_.size(); ++point) {
      if (std::invoke(applies, sweep_.points[point])) marks.addData(places_[point].x(), places_[point].y());
    }
  }

  void markUnsound() {
    markPoints(tr("Wrong"), QCPScatterStyle::ssCross, theme().bad, &SweepPoint::failed);
    markPoints(tr("Partly searched"), QCPScatterStyle::ssDiamond, theme().warning, isPartlySearched);
    markPoints(tr("Refused"), QCPScatterStyle::ssCrossCircle, theme().mutedText,
               [](const SweepPoint& point) { return !point.result; });
  }

  void markTies() const {
    const std::vector<std::size_t> tied = tiedForBest(sweep_, what_);
    if (tied.empty()) return;
    const QPen ring(theme().estimate, theme().px(1.4));
    QCPGraph& marks =
        addMarks(tr("Tied for best"), QCPScatterStyle(QCPScatterStyle::ssCircle, ring, Qt::NoBrush, theme().px(14)));
    // In a heatmap the rings keep clear of the figures.
    const double offset = formOf(sweep_) == SweepForm::Heatmap ? -0.36 : 0;
    for (const std::size_t point : tied) marks.addData(places_[point].x() + offset, places_[point].y());
  }

  void showLegend(Qt::Alignment where) const {
    plot_.legend->setVisible(true);
    plot_.axisRect()->insetLayout()->setInsetAlignment(0, where);
  }

  /// From 0 to 1, by ratio where the figures allow it. The best is the brightest.
  double shadeOf(double value) const {
    if (most_ == least_) return 1;
    const double fraction =
        least_ > 0 ? std::log(value / least_) / std::log(most_ / least_) : (value - least_) / (most_ - least_);
    return moreIsBetter(what_) ? fraction : 1 - fraction;
  }

  void drawHeatmap() {
    const std::size_t across = axisAcross(sweep_);
    const SweepAxis &columns = sweep_.axes[across], &rows = sweep_.axes[1 - across];
    const double legendWidth = addShadeLegend();
    const double width = std::max(plotWidth() - widestOf(rows) - legendWidth, 40.0);
    nameColumns(columns, width);
    nameRows(rows);
    plot_.xAxis->grid()->setPen(Qt::NoPen);
    plot_.xAxis->setRangeUpper(columns.values.size() * (1 + legendWidth / width) - 0.5);

    for (std::size_t point = 0; point < places_.size(); ++point) {
      places_[point] = QPointF(sweep_.placeOf(point, across), -static_cast<double>(sweep_.placeOf(point, 1 - across)));
      const QColor colour = isSound(point) ? Theme::sequential(shadeOf(measured_[point]->value)) : theme().sunken;
      auto* cell = new QCPItemRect(&plot_);
      cell->topLeft->setCoords(places_[point] + QPointF(-0.5, 0.5));
      cell->bottomRight->setCoords(places_[point] + QPointF(0.5, -0.5));
      cell->setPen(QPen(theme().surface));
      cell->setBrush(colour);
      if (!isSound(point)) continue;
      const double value = measured_[point]->value;
      const QString words =
          (estimated_ ? "≈ " : "") + (value >= 100 ? countText(std::llround(value)) : QString::number(value, 'g', 3));
      if (theme().widthOf(words, Type::Small) < width / columns.values.size() &&
          theme().line(Type::Small) < plotHeight() / rows.values.size()) {
        addText(plot_, places_[point], Qt::AlignCenter, words, Theme::textOn(colour));
      }
    }
    plot_.setCurrentLayer("axes");  // Above the cells.
    markUnsound();
    markTies();
    plot_.setCurrentLayer("main");
    showLegend(Qt::AlignVCenter | Qt::AlignRight);
  }

  /// Returns its width.
  double addShadeLegend() const {
    const bool anyPartial = std::ranges::any_of(sweep_.points, isPartlySearched);
    double widest = theme().widthOf(anyPartial ? tr("Partly searched") : tr("Refused"), Type::Small);
    const double middle = least_ > 0 ? std::sqrt(least_ * most_) : most_ / 2;
    for (const double value : most_ == least_ ? std::vector{most_} : std::vector{most_, middle, least_}) {
      QString words = toQt(formatMeasurement({value}, what_));
      if (estimated_) words = tr("estimated %1").arg(words);
      const QColor colour = Theme::sequential(shadeOf(value));
      addMarks(words, QCPScatterStyle(QCPScatterStyle::ssSquare, colour, colour, theme().px(12)));
      widest = std::max(widest, theme().widthOf(words, Type::Small));
    }
    return widest + theme().px(76);
  }

  QCustomPlot& plot_;
  const Sweep& sweep_;
  const FigureSettings& settings_;
  Measure what_;
  bool estimated_;
  std::vector<std::optional<Measurement>> measured_;
  double least_ = std::numeric_limits<double>::infinity(), most_ = 0;
  std::vector<QPointF> places_;
};

}  // namespace

SweepForm formOf(const Sweep& sweep) {
  const std::size_t across = axisAcross(sweep);
  const bool numeric = numbersOf(sweep.axes[across]).has_value();
  if (sweep.axes.size() == 1) return numeric ? SweepForm::Lines : SweepForm::Bars;
  const bool suitsLines = numeric && sweep.axes[1 - across].values.size() <= Theme::kSeriesColours;
  return sweep.asHeatmap.value_or(!suitsLines) ? SweepForm::Heatmap : SweepForm::Lines;
}

QStringList seriesOf(const Sweep& sweep) {
  const SweepForm form = formOf(sweep);
  if (form == SweepForm::Lines && sweep.axes.size() == 1) {
    return {kernelName(sweep.firstRun() ? sweep.firstRun()->experiment : sweep.base)};
  }
  const SweepAxis& axis = sweep.axes[form == SweepForm::Bars ? 0 : 1 - axisAcross(sweep)];
  QStringList names;
  for (std::size_t place = 0; place < axis.values.size(); ++place) {
    names << (form == SweepForm::Lines ? seriesLabel(axis, place) : toQt(axis.values[place]));
  }
  return names;
}

QString outcomeText(const Sweep& sweep, std::size_t point) {
  const SweepPoint& run = sweep.points[point];
  if (!run.result) return tr("refused");
  if (run.failed()) return tr("✕ wrong");
  const Measure what = plottedMeasure(sweep);
  const auto measured = measure(*run.result, what);
  if (!measured) return tr("not measured");
  const bool isEstimatedTime = measured->estimated && what == Measure::Time;
  QString figure = isEstimatedTime ? estimateText(*run.result->estimate) : toQt(formatMeasurement(*measured, what));
  if (!measured->estimated && what == Measure::Time && run.result->estimate)
    figure += ", " + tr("estimated %1").arg(durationText(run.result->estimate->us));
  if (isPartlySearched(run)) figure = tr("%1 (◐ partly searched)").arg(figure);
  const auto share = shareOfLibrary(sweep, point);
  if (!share || run.result->libraryCall) return figure;
  return tr("%1, %2% of the library’s speed").arg(figure, QString::number(100 * *share, 'f', *share < 0.1 ? 1 : 0));
}

std::vector<QPointF> plotSweep(QCustomPlot& plot, const Sweep& sweep, const FigureSettings& settings) {
  return SweepPlotter(plot, sweep, settings).draw();
}

}  // namespace warpglass::gui
