// The sweep on show, as its points come in.
#include <qcustomplot.h>

#include <QComboBox>
#include <algorithm>

#include "model/estimate_words.h"
#include "model/sweeps.h"
#include "sweep/sweep_parts.h"
#include "sweep/sweep_plot.h"
#include "view/plot_view.h"
#include "view/style_sheet.h"

namespace warpglass::gui {
namespace {

QString axesText(const Sweep& sweep) {
  QStringList names;
  for (const SweepAxis& axis : sweep.axes) names << toQt(axis.name());
  return names.join(" × ");
}

/// The problem, without the settings that the sweep varies.
QString fixedPartOf(const Sweep& sweep) {
  Experiment fixed = sweep.firstRun() ? sweep.firstRun()->experiment : sweep.base;
  bool oneKernel = true;
  for (const SweepAxis& axis : sweep.axes) {
    for (const std::string& key : axis.keys) {
      fixed.parameters.erase(key);
      oneKernel &= key != "impl";
    }
  }
  if (fixed.operation.empty()) return kernelName(fixed);
  return oneKernel ? problemText(fixed) + ", " + kernelName(fixed) : problemText(fixed);
}

QString titleIn(const Sweep& sweep, Measure what) { return toQt(titleOf(what, isEstimated(sweep, what))); }

QString tieText(const Sweep& sweep, std::size_t best, std::size_t tied) {
  const Estimate& estimate = *sweep.points[best].result->estimate;
  return (estimate.limit == Resource::Launch ? tr("%1 points tie, since launch cost dominates at this size: %2.")
                                             : tr("%1 points tie for best: %2."))
      .arg(QString::number(tied), outcomeText(sweep, best));
}

class SweepView : public PlotView {
 public:
  explicit SweepView(Workspace& workspace) : PlotView(workspace, "sweep", tr("Sweep"), Pane::Source) {
    for (QComboBox* list : {which_, measure_, form_}) {
      list->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
      list->setMinimumContentsLength(list == form_ ? 6 : list == which_ ? 12 : 17);
      addControl(list);
    }
    which_->setAccessibleName(tr("Sweep"));
    measure_->setAccessibleName(tr("What to plot"));
    form_->setAccessibleName(tr("Form of the plot"));
    form_->addItems({tr("Lines"), tr("Heatmap")});
    connect(which_, &QComboBox::activated, &sweeps(), &Sweeps::show);
    connect(measure_, &QComboBox::activated, this, [this] {
      sweeps().editShown(
          [this](Sweep& sweep) { sweep.plotted = static_cast<Measure>(measure_->currentData().toInt()); });
    });
    connect(form_, &QComboBox::activated, this,
            [this](int index) { sweeps().editShown([index](Sweep& sweep) { sweep.asHeatmap = index == 1; }); });

    reading_->setObjectName("reading");
    reading_->setContentsMargins(10, 0, 4, 2);
    reading_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    screenPlot().parentWidget()->layout()->addWidget(reading_);
    screenPlot().setObjectName("sweepPlot");
    screenPlot().setFocusPolicy(Qt::StrongFocus);
    screenPlot().installEventFilter(this);
    connect(&screenPlot(), &QCustomPlot::mouseMove, this,
            [this](QMouseEvent* event) { pointAt(nearest(event->position())); });
    connect(&screenPlot(), &QCustomPlot::mousePress, this,
            [this](QMouseEvent* event) { open(nearest(event->position())); });

    connect(&sweeps(), &Sweeps::changed, this, [this] {
      setRelevant(sweeps().shown());
      invalidate();
    });
    setRelevant(false);
  }

  QString figureTitle() const override {
    const Sweep* sweep = sweeps().shown();
    return sweep ? tr("%1 by %2").arg(titleIn(*sweep, plottedMeasure(*sweep)), axesText(*sweep)) : title();
  }

  QString figureCaption() const override {
    const Sweep* sweep = sweeps().shown();
    const Result* run = sweep ? sweep->firstRun() : nullptr;
    if (!run) return {};
    if (isCounter(plottedMeasure(*sweep))) return tr("%1. Counted on the simulator.").arg(fixedPartOf(*sweep));
    if (isEstimated(*sweep, plottedMeasure(*sweep))) {
      const auto hasOne = [](const SweepPoint& point) { return point.result && point.result->estimate; };
      const auto found = std::ranges::find_if(sweep->points, hasOne);
      if (found == sweep->points.end()) return fixedPartOf(*sweep);
      const Estimate& estimate = *found->result->estimate;
      const QString card = cardName(estimate.card);
      return tr("%1. Estimated for the %2, not measured; error bars span each estimate's range.")
          .arg(fixedPartOf(*sweep), estimate.calibrated ? card : tr("%1 (not calibrated)").arg(card));
    }
    return tr("%1. Measured on %2; error bars span the quartiles.").arg(fixedPartOf(*sweep), toQt(run->device.name));
  }

  QStringList seriesNames() const override { return sweeps().shown() ? seriesOf(*sweeps().shown()) : QStringList(); }
  FigureSettings figureSettings() const override {
    return sweeps().shown() ? sweeps().shown()->figure : FigureSettings();
  }
  void keepFigureSettings(const FigureSettings& settings) override {
    sweeps().editShown([&settings](Sweep& sweep) { sweep.figure = settings; });
  }

  Table table() const override {
    Table table;
    if (!sweeps().shown()) return table;
    const auto cells = sweepTable(*sweeps().shown());
    for (const std::string& column : cells.front()) table.columns << toQt(column);
    for (const auto& row : std::span(cells).subspan(1)) {
      table.rows.emplace_back();
      for (const std::string& cell : row) table.rows.back().emplace_back(toQt(cell));
    }
    return table;
  }

 protected:
  void refresh() override {
    const Sweep* sweep = sweeps().shown();
    setPlaceholder(sweep ? QString()
                         : tr("A sweep runs the experiment over several sizes, blocks or implementations. Start one "
                              "from the Sweep menu."));
    if (!sweep) return;
    if (pointed_ && *pointed_ >= sweep->points.size()) pointed_.reset();
    fillLists(*sweep);
    reading_->setText(readingOf(*sweep));
    reading_->setToolTip(plainToolTip(reading_->text()));
    PlotView::refresh();
  }

  void plot(QCustomPlot& plot, const FigureSettings& settings) override {
    if (!sweeps().shown()) return;
    std::vector<QPointF> places = plotSweep(plot, *sweeps().shown(), settings);
    if (&plot != &screenPlot()) return;
    places_ = std::move(places);
    if (!pointed_) return;
    auto* ring = new QCPItemTracer(&plot);
    ring->setClipToAxisRect(false);
    ring->setStyle(QCPItemTracer::tsCircle);
    ring->setSize(theme().px(16));
    ring->setPen(QPen(theme().accent, theme().px(2)));
    ring->position->setCoords(places_[*pointed_]);
  }

  bool eventFilter(QObject*, QEvent* event) override {
    if (event->type() == QEvent::Leave) pointAt(std::nullopt);
    if (event->type() == QEvent::Resize) invalidate();  // The labels that fit depend on the size.
    if (event->type() != QEvent::KeyPress || places_.empty()) return false;
    const std::size_t count = places_.size();
    switch (static_cast<QKeyEvent*>(event)->key()) {
      case Qt::Key_Right:
      case Qt::Key_Down: pointAt(pointed_ ? (*pointed_ + 1) % count : 0); return true;
      case Qt::Key_Left:
      case Qt::Key_Up: pointAt((pointed_.value_or(0) + count - 1) % count); return true;
      case Qt::Key_Return:
      case Qt::Key_Enter: open(pointed_); return true;
      default: return false;
    }
  }

 private:
  Sweeps& sweeps() const { return workspace().sweeps(); }

  void fillLists(const Sweep& sweep) {
    // A list that is open must not change under the pointer while points come in.
    if (QApplication::activePopupWidget()) return;
    which_->clear();
    for (const SweepRecord& record : sweeps().all()) {
      const Experiment& base = record.sweep->base;
      which_->addItem(
          tr("%1 by %2")
              .arg(base.operation.empty() ? kernelName(base) : toQt(base.operation), axesText(*record.sweep)));
    }
    which_->setCurrentIndex(sweeps().shownIndex());

    measure_->clear();
    for (std::size_t index = 0; index < namesOf(Measure{}).size(); ++index) {
      const auto what = static_cast<Measure>(index);
      const auto hasIt = [what](const SweepPoint& point) { return point.result && measure(*point.result, what); };
      if (what == plottedMeasure(sweep) || std::ranges::any_of(sweep.points, hasIt)) {
        measure_->addItem(titleIn(sweep, what), static_cast<int>(what));
      }
    }
    measure_->setCurrentIndex(measure_->findData(static_cast<int>(plottedMeasure(sweep))));
    form_->setVisible(sweep.axes.size() > 1);
    form_->setCurrentIndex(formOf(sweep) == SweepForm::Heatmap ? 1 : 0);
  }

  QString readingOf(const Sweep& sweep) const {
    const auto labelOf = [&sweep](std::size_t point) { return toQt(sweep.labelOf(point)); };
    if (pointed_) {
      const SweepPoint& point = sweep.points[*pointed_];
      const QString words = !point.result    ? toQt(point.refusal)
                            : point.failed() ? toQt(point.result->summary)
                                             : outcomeText(sweep, *pointed_);
      return QString("%1: %2").arg(labelOf(*pointed_), words);
    }
    if (sweep.points.size() < sweep.size())
      return tr("%1 of %2 points have run.").arg(sweep.points.size()).arg(sweep.size());
    const Measure what = plottedMeasure(sweep);
    const auto best = bestPoint(sweep, what);
    if (!best) return tr("No point has this figure. Point at one to see why.");
    if (const auto tied = tiedForBest(sweep, what); !tied.empty()) return tieText(sweep, *best, tied.size());
    return (isCounter(what) ? tr("Fewest: %1, %2. A count is not a time.") : tr("Best: %1, %2. Click to open a run."))
        .arg(labelOf(*best), outcomeText(sweep, *best));
  }

  std::optional<std::size_t> nearest(const QPointF& pixel) const {
    if (!sweeps().shown() || !screenPlot().axisRect()->rect().contains(pixel.toPoint())) return std::nullopt;
    const SweepForm form = formOf(*sweeps().shown());
    const QCPAxis &x = *screenPlot().xAxis, &y = *screenPlot().yAxis;
    // Within reach is below 1: a bar's whole row, a cell, or a circle around a mark.
    const auto distance = [&](const QPointF& place) {
      const double rows = 2 * std::abs(y.pixelToCoord(pixel.y()) - place.y());
      if (form == SweepForm::Bars) return rows;
      if (form == SweepForm::Heatmap) return std::max(rows, 2 * std::abs(x.pixelToCoord(pixel.x()) - place.x()));
      return QLineF(pixel, {x.coordToPixel(place.x()), y.coordToPixel(place.y())}).length() / theme().px(20);
    };
    const auto found = std::ranges::min_element(places_, {}, distance);
    if (found == places_.end() || distance(*found) > 1) return std::nullopt;
    return found - places_.begin();
  }

  void pointAt(std::optional<std::size_t> point) {
    if (std::exchange(pointed_, point) == point) return;
    screenPlot().setCursor(point ? Qt::PointingHandCursor : Qt::ArrowCursor);
    invalidate();
  }

  void open(std::optional<std::size_t> point) {
    if (!point || !sweeps().shown() || *point >= sweeps().shown()->points.size()) return;
    const SweepRecord record = sweeps().all()[sweeps().shownIndex()];
    if (const auto& result = record.sweep->points[*point].result) workspace().add(*result, record.origin, record.owner);
  }

  QComboBox *which_ = new QComboBox, *measure_ = new QComboBox, *form_ = new QComboBox;
  QLabel* reading_ = makeLabel({}, Look::Muted);
  std::vector<QPointF> places_;
  std::optional<std::size_t> pointed_;
};

}  // namespace

View* makeSweepView(Workspace& workspace) { return new SweepView(workspace); }

}  // namespace warpglass::gui
