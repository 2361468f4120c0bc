// Runs, under the most that their GPU was measured to deliver; or estimates, under the rates that they rest on.
#include <qcustomplot.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "model/estimate_words.h"
#include "model/step_runs.h"
#include "sweep/plot_items.h"
#include "sweep/sweep_parts.h"
#include "view/plot_view.h"

namespace warpglass::gui {
namespace {

constexpr double kLabelOffset = 1.8;  ///< A factor, since the axis is logarithmic.

struct PlacedRun {
  QString name, problem;
  double flopsPerByte = 0;
  Measurement rate;  ///< GFLOP/s
};

/// What a run's roofs belong to: the GPU that timed it, or the card of its estimate.
struct RoofOwner {
  std::string name;
  bool estimated = false;

  bool operator==(const RoofOwner&) const = default;
};

RoofOwner roofOwnerOf(const Result& run) {
  const bool estimated = !run.device.isGpu() || run.onlyEstimated;
  return {estimated ? run.estimate->card : run.device.name, estimated};
}

bool hasTime(const Result& run) {
  return run.device.isGpu() && !run.onlyEstimated ? !run.timing.samplesUs.empty() : run.estimate && !run.program;
}

class RooflineView : public PlotView {
 public:
  explicit RooflineView(Workspace& workspace) : PlotView(workspace, "roofline", tr("Roofline"), Pane::Time) {
    const auto follow = [this] {
      setRelevant(!timedRuns().empty() && !this->workspace().experiment().is<UserProgram>());
      failure_.clear();
      invalidate();
    };
    connect(&workspace, &Workspace::historyChanged, this, follow);
    connect(&workspace, &Workspace::resultChanged, this, follow);
    connect(&workspace.sweeps(), &Sweeps::changed, this, follow);
    refreshOn({&Workspace::previewChanged});
    setRelevant(false);
  }

  double figureHeight(double width) const override { return std::max(View::figureHeight(width), theme().px(340)); }

  QString figureCaption() const override {
    if (!roofs_) return {};
    if (owner_.estimated) {
      return tr("Estimated for the %1, not measured, under the rates that the estimates rest on. A run is placed by "
                "the "
                "least work and traffic that its problem needs; error bars span its range.")
          .arg(cardName(owner_.name));
    }
    return tr("%1, with roofs as measured on it. A run is placed by the least work and traffic that its problem needs; "
              "error bars span the quartiles.")
        .arg(toQt(owner_.name));
  }

  QStringList seriesNames() const override {
    QStringList names;
    for (const PlacedRun& run : runs_) names << run.name;
    return names;
  }

  Table table() const override {
    Table table{{"kind", "name", "problem", "flop_per_byte", "gflop_per_s", "gb_per_s", "device", "estimated"}};
    if (!roofs_) return table;
    const QString none, gpu = owner_.estimated ? cardName(owner_.name) : toQt(owner_.name);
    table.rows.push_back({"roof", "copy", none, none, none, roofs_->copyGigabytesPerSecond, gpu});
    for (const Roofs::Arithmetic& roof : roofs_->arithmetic) {
      table.rows.push_back({"roof", toQt(roof.name), none, none, roof.gigaflopsPerSecond, none, gpu});
    }
    for (const PlacedRun& run : runs_) {
      table.rows.push_back(
          {"run", run.name, run.problem, run.flopsPerByte, run.rate.value, run.rate.value / run.flopsPerByte, gpu});
    }
    for (Table::Row& row : table.rows) row.emplace_back(std::int64_t{owner_.estimated});
    return table;
  }

 protected:
  void refresh() override {
    const std::vector<const Result*> runs = timedRuns();
    owner_ = runs.empty() ? RoofOwner() : roofOwnerOf(*runs.front());
    const std::map<std::string, Roofs>& kept = owner_.estimated ? modelled_ : workspace().roofs();
    const auto known = kept.find(owner_.name);
    roofs_ = known == kept.end() ? std::nullopt : std::optional(known->second);
    if (runs.empty())
      return setPlaceholder(
          tr("A roofline places runs under the limits of a GPU, so it needs a right run with a time."));
    if (!roofs_) return owner_.estimated ? askModelledRoofs() : measureRoofs();
    place(runs);
    setPlaceholder(runs_.empty() ? tr("These runs do no arithmetic, so their only roof is a copy’s %1 GB/s.")
                                       .arg(countText(std::llround(roofs_->copyGigabytesPerSecond)))
                                 : QString());
    PlotView::refresh();
  }

  void plot(QCustomPlot& plot, const FigureSettings& settings) override {
    if (!roofs_ || runs_.empty()) return;
    const double bandwidth = roofs_->copyGigabytesPerSecond;
    double left = 0.1, right = 10, top = 0, foot = bandwidth * left;
    for (const Roofs::Arithmetic& roof : roofs_->arithmetic) top = std::max(top, roof.gigaflopsPerSecond);
    for (const PlacedRun& run : runs_) {
      left = std::min(left, run.flopsPerByte / 2);
      right = std::max(right, run.flopsPerByte);
      foot = std::min(foot, run.rate.low / 2);
      top = std::max(top, run.rate.high);
    }
    right = 100 * std::max(right, top / bandwidth);
    for (const PlacedRun& run : runs_) {
      const double share = theme().widthOf(labelOf(run, settings), Type::Small) / (plot.width() - theme().px(80));
      right = std::max(right,
                       left * std::pow(kLabelOffset * run.flopsPerByte / left, 1 / (1 - std::clamp(share, 0.0, 0.6))));
    }
    setLogarithmic(*plot.xAxis, true);
    setLogarithmic(*plot.yAxis, true);
    plot.xAxis->setRange(left, right);
    // In a narrow plot the legend would cover the ridge, so it stands above the roofs if there is height for that.
    const double legendShare =
        (double(roofs_->arithmetic.size()) + 3) * theme().line(Type::Small) / (plot.height() - theme().px(50));
    const bool lifts = plot.width() < theme().px(560) && legendShare > 0 && legendShare < 0.45;
    plot.yAxis->setRange(foot, top * (lifts ? std::pow(top / foot, legendShare / (1 - legendShare)) : 3));
    plot.xAxis->setLabel(tr("Arithmetic intensity (FLOP per byte)"));
    plot.yAxis->setLabel(toQt(titleOf(Measure::ArithmeticRate, owner_.estimated)));
    plotRoofs(plot);
    plotRuns(plot, settings);
  }

 private:
  /// The right runs that have a time: the shown one, the shown sweep's, then the history from the newest.
  std::vector<const Result*> timedRuns() const {
    std::vector<const Result*> runs;
    const auto take = [&runs](const Result* run) {
      if (run && run->verdict != Verdict::Fail && hasTime(*run)) runs.push_back(run);
    };
    take(workspace().result());
    const Sweeps& sweeps = workspace().sweeps();
    if (const Sweep* sweep = sweeps.shown(); sweep && !stepRuns_.leaveOut(sweeps.all()[sweeps.shownIndex()].key)) {
      for (const SweepPoint& point : sweep->points) take(point.result ? &*point.result : nullptr);
    }
    const auto& history = workspace().history();
    std::for_each(history.rbegin(), history.rend(), [&](const RunRecord& record) {
      if (!stepRuns_.leaveOut(record.key)) take(record.result.get());
    });
    return runs;
  }

  void askModelledRoofs() {
    setPlaceholder(failure_.isEmpty() ? tr("Estimating…") : failure_);
    if (!failure_.isEmpty()) return;
    modeller_.ask(
        MeasureRoofs{{.kind = DeviceChoice::Kind::Simulator, .card = owner_.name}},
        [this, card = owner_.name](Roofs roofs) {
          modelled_[card] = std::move(roofs);
          invalidate();
        },
        [this](const Refusal& why) { setPlaceholder(failure_ = toQt(why.message())); });
  }

  void measureRoofs() {
    const Preview* preview = workspace().preview();
    if (!preview || !preview->device.isGpu() || preview->device.name != owner_.name) {
      return setPlaceholder(tr("The roofs of %1 have not been measured. Open this view while that GPU is in use.")
                                .arg(toQt(owner_.name)));
    }
    setPlaceholder(failure_.isEmpty() ? tr("Measuring the roofs of %1…").arg(toQt(owner_.name)) : failure_);
    if (measurer_.busy() || !failure_.isEmpty()) return;
    measurer_.ask(
        MeasureRoofs{workspace().experiment().device},
        [this, name = owner_.name](Roofs roofs) { workspace().keepRoofs(name, std::move(roofs)); },
        [this](const Refusal& why) { setPlaceholder(failure_ = toQt(why.message())); });
  }

  void place(const std::vector<const Result*>& runs) {
    constexpr std::size_t kMostRuns = 12;
    const auto& history = workspace().history();
    runs_.clear();
    for (const Result* run : runs) {
      const auto rate = measure(*run, Measure::ArithmeticRate);
      const Work& work = run->timing.work;
      if (roofOwnerOf(*run) != owner_ || !rate || work.bytes <= 0) continue;
      const auto kept = std::ranges::find(history, run, [](const RunRecord& record) { return record.result.get(); });
      PlacedRun placed{kept == history.end() ? kernelName(run->experiment) : kept->name(), problemText(run->experiment),
                       work.flops / work.bytes, *rate};
      const auto same = [&placed](const PlacedRun& other) {
        return other.name == placed.name && other.problem == placed.problem;
      };
      if (std::ranges::none_of(runs_, same)) runs_.push_back(std::move(placed));
      if (runs_.size() == kMostRuns) break;
    }
    std::ranges::sort(runs_, std::greater(), [](const PlacedRun& run) { return run.rate.value; });
  }

  void plotRoofs(QCustomPlot& plot) const {
    const double bandwidth = roofs_->copyGigabytesPerSecond;
    const QCPRange across = plot.xAxis->range();
    const auto addRoof = [&plot](const QString& name, const QPen& pen, const QPointF& from, const QPointF& to) {
      QCPGraph* line = plot.addGraph();
      line->setName(name);
      line->setPen(pen);
      line->setData({from.x(), to.x()}, {from.y(), to.y()});
    };
    std::vector<Roofs::Arithmetic> roofs = roofs_->arithmetic;
    std::ranges::sort(roofs, std::greater(), &Roofs::Arithmetic::gigaflopsPerSecond);
    constexpr std::array kDashes{Qt::SolidLine, Qt::DashLine, Qt::DotLine, Qt::DashDotLine};
    for (int index = 0; index < std::ssize(roofs); ++index) {
      const double rate = roofs[index].gigaflopsPerSecond;
      addRoof(tr("%1: %2 TFLOP/s").arg(toQt(roofs[index].name), QString::number(rate / 1e3, 'g', 3)),
              QPen(theme().series(index + 1), theme().px(1.6), kDashes.at(index % kDashes.size())),
              {rate / bandwidth, rate}, {across.upper, rate});
    }
    const double top = roofs.empty() ? plot.yAxis->range().upper : roofs.front().gigaflopsPerSecond;
    addRoof(tr("Memory: %1 GB/s").arg(countText(std::llround(bandwidth))), QPen(theme().text, theme().px(1.6)),
            {across.lower, across.lower * bandwidth}, {top / bandwidth, top});
    plot.legend->setVisible(true);
    plot.legend->setRowSpacing(theme().presenting() ? -1 : -4);
    plot.axisRect()->insetLayout()->setInsetAlignment(0, Qt::AlignTop | Qt::AlignLeft);
  }

  QString labelOf(const PlacedRun& run, const FigureSettings& settings) const {
    const QString name = seriesName(settings, run.name);
    const bool oneProblem = std::ranges::count(runs_, run.problem, &PlacedRun::problem) == std::ssize(runs_);
    return oneProblem ? name : QString("%1 (%2)").arg(name, run.problem.section(',', 0, 1));
  }

  void plotRuns(QCustomPlot& plot, const FigureSettings& settings) const {
    // Implementations of one problem share an intensity, so their names are stacked a line apart.
    const QCPRange up = plot.yAxis->range();
    const double lines = std::max(plot.viewport().height() / theme().line(Type::Small) - 3.5, 4.0);
    const double lineFactor = std::pow(up.upper / up.lower, 0.85 / lines);
    const QColor ink = owner_.estimated ? theme().estimate : theme().text;
    std::vector<QPointF> labels;
    for (const PlacedRun& run : runs_) {
      QPointF label(run.flopsPerByte * kLabelOffset, run.rate.value);
      for (const QPointF& above : labels) {
        if (std::abs(std::log10(above.x() / label.x())) < 2) label.ry() = std::min(label.y(), above.y() / lineFactor);
      }
      labels.push_back(label);
      auto* leader = new QCPItemLine(&plot);
      leader->setPen(QPen(theme().border));
      leader->start->setCoords(run.flopsPerByte, run.rate.value);
      leader->end->setCoords(label);
      addText(plot, label, Qt::AlignLeft | Qt::AlignVCenter, labelOf(run, settings), ink).setBrush(theme().surface);

      QCPGraph* mark = plot.addGraph();
      styleSeries(*mark, 0);
      if (owner_.estimated) styleAsEstimated(*mark, ink);
      mark->removeFromLegend();
      mark->addData(run.flopsPerByte, run.rate.value);
      addSpread(*mark, {run.rate}, mark->pen().color());
    }
  }

  Asker measurer_{workspace().link()}, modeller_{workspace().link()};
  StepRuns stepRuns_{workspace()};
  QString failure_;
  RoofOwner owner_;
  std::map<std::string, Roofs> modelled_;  ///< By card. They are no measurements, so no notebook keeps them.
  std::optional<Roofs> roofs_;
  std::vector<PlacedRun> runs_;  ///< Fastest first.
};

}  // namespace

View* makeRooflineView(Workspace& workspace) { return new RooflineView(workspace); }

}  // namespace warpglass::gui
