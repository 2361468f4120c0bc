// The times of the latest runs, side by side: a GPU's samples, and estimates.
#include <qcustomplot.h>

#include "model/estimate_words.h"
#include "model/step_runs.h"
#include "results/result_views.h"
#include "results/run_names.h"
#include "view/paragraph.h"
#include "view/plot_view.h"
#include "view/run_table.h"
#include "view/style_sheet.h"

namespace warpglass::gui {
namespace {

constexpr std::size_t kMostRunsPlotted = 6, kMostDotsPerRun = 300, kMostLiveSamplesSorted = 4096;
constexpr double kLogarithmicBeyond = 20;  // The slowest sample over the fastest.
constexpr double kSlotHalfWidth = 0.38,
                 kEstimateWidth = 0.2;  // An estimate beside samples takes this much of their room.
constexpr int kMostLinesOfName = 3;

/// One run, reduced to what is drawn.
struct SampleSeries {
  int number = 0;  ///< 0 for the run under way.
  QString name;
  std::size_t samples = 0;  ///< A GPU's.
  Spread spread;
  std::vector<double> dotsUs;
  EntryKey key = 0;
  std::optional<Estimate> estimate;
};

bool isMeasured(const Timing& timing) { return timing.source == DeviceKind::Gpu && !timing.samplesUs.empty(); }

/// Where a GPU has measured either, that decides.
bool areTied(const SampleSeries& one, const SampleSeries& other) {
  return one.number != other.number && one.samples + other.samples == 0 && isTie(*one.estimate, *other.estimate);
}

/// Of many samples, the fastest and slowest of each stretch, so that no outlier is hidden.
std::vector<double> thinned(const std::vector<double>& samples) {
  if (samples.size() <= kMostDotsPerRun) return samples;
  constexpr std::size_t kStretches = kMostDotsPerRun / 3;
  std::vector<double> dots;
  for (std::size_t i = 0; i < kStretches; ++i) {
    const double* from = samples.data() + i * samples.size() / kStretches;
    const auto [least, most] = std::minmax_element(from, samples.data() + (i + 1) * samples.size() / kStretches);
    dots.insert(dots.end(), {*least, *from, *most});
  }
  return dots;
}

/// While samples stream in, evenly spaced ones stand for them all.
Spread liveSpreadOf(const std::vector<double>& samples) {
  std::vector<double> some;
  for (std::size_t i = 0; i < samples.size(); i += samples.size() / kMostLiveSamplesSorted + 1)
    some.push_back(samples[i]);
  return spreadOf(some);
}

QString rateText(double giga, const char* unit) {
  return giga >= 1e4 ? QString("%1 T%2").arg(giga / 1e3, 0, 'g', 3).arg(unit)
                     : QString("%1 G%2").arg(giga, 0, giga >= 100 ? 'f' : 'g', giga >= 100 ? 0 : 3).arg(unit);
}

class TimingsView final : public PlotView {
 public:
  explicit TimingsView(Workspace& workspace) : PlotView(workspace, "timings", tr("Timings"), Pane::Time) {
    showOnlyFor(Audience::Kernels);
    summary_->setObjectName("timingSummary");
    summary_->setWordWrap(true);
    summary_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    summary_->setContentsMargins(12, 6, 10, 0);
    static_cast<QBoxLayout*>(screenPlot().parentWidget()->layout())->insertWidget(0, summary_);
    screenPlot().setFocusPolicy(Qt::NoFocus);
    refreshOn({&Workspace::resultChanged, &Workspace::historyChanged, &Workspace::activityChanged});
    connect(&workspace, &Workspace::progressed, this, [this] {
      if (!this->workspace().progress().newSamplesUs.empty()) invalidate();
    });
    connect(&screenPlot(), &QCustomPlot::mouseRelease, this, [this](const QMouseEvent* event) {
      const auto slot = std::lround(screenPlot().xAxis->pixelToCoord(event->position().x()));
      if (slot >= 0 && slot < std::ssize(series_)) this->workspace().show(series_[slot].number);
    });
  }

  QStringList seriesNames() const override {
    QStringList names;
    for (const SampleSeries& series : series_) names << series.name;
    return names;
  }

  QString figureTitle() const override { return anyMeasured() ? tr("Time on the GPU") : tr("Estimated time"); }
  QString figureCaption() const override {
    QStringList lines;
    if (anyMeasured())
      lines << tr("Dots are launches, oldest first. Lines are medians, and error bars span the middle half.");
    if (anyEstimated()) lines << tr("Dashed boxes are estimates with their ranges, and were not measured.");
    for (const SampleSeries& series : series_) {
      const RunRecord* record = workspace().record(series.number);
      if (!record) continue;
      lines << QString("%1. %2").arg(series.number).arg(captionOf(*record->result));
      if (series.estimate) lines.back() += "  ·  " + estimateHeading(*series.estimate);
    }
    return lines.join('\n');
  }

  Table table() const override {
    std::vector<RunRecord> records(workspace().history().begin(), workspace().history().end());
    return {QStringList{"run", "sample", "time_us"} + provenanceColumns() + estimateColumns(),
            {},
            [records = std::move(records)](Engine&, const Context&, const Table::AddRow& addRow) {
              for (const RunRecord& record : records) {
                Table::Row row = provenanceOf(*record.result);
                row.insert(row.begin(), {std::int64_t{record.number}, QString(), QString()});
                std::ranges::move(estimateCellsOf(*record.result), std::back_inserter(row));
                if (record.result->timing.samplesUs.empty() && record.result->estimate) addRow(row);
                for (std::int64_t sample = 0; const double time : record.result->timing.samplesUs) {
                  row[1] = ++sample;
                  row[2] = time;
                  addRow(row);
                }
              }
            }};
  }

 protected:
  void refresh() override {
    gather();
    setPlaceholder(!series_.empty() ? QString() : workspace().result() ? whyNotTimed() : tr("Press Run to see this."));
    PlotView::refresh();
  }

  void plot(QCustomPlot& plot, const FigureSettings& settings) override {
    if (series_.empty()) return;
    double least = HUGE_VAL, most = 0;
    for (const SampleSeries& series : series_) {
      std::vector<double> times = series.dotsUs;
      if (series.estimate) times.insert(times.end(), {series.estimate->lowUs, series.estimate->highUs});
      least = std::min(least, std::ranges::min(times));
      most = std::max(most, std::ranges::max(times));
    }
    const auto [unitUs, unit] = least >= 1e6   ? std::pair(1e6, "s")
                                : least >= 1e3 ? std::pair(1e3, "ms")
                                               : std::pair(1.0, "µs");
    const auto names = QSharedPointer<QCPAxisTickerText>::create();
    const double room = 0.94 * (plot.width() - theme().px(60)) / double(series_.size());
    for (int slot = 0; slot < std::ssize(series_); ++slot) {
      const SampleSeries& series = series_[slot];
      if (series.samples > 0) plotSeries(plot, series, slot, unitUs);
      if (series.estimate) plotEstimate(plot, series, slot, unitUs);
      names->addTick(slot, labelOf(series, seriesName(settings, series.name), room));
    }
    plot.xAxis->setTicker(names);
    plot.xAxis->setTickLabelColor(theme().text);
    plot.xAxis->grid()->setPen(Qt::NoPen);
    plot.xAxis->setRange(-0.55, double(series_.size()) - 0.45);
    plot.yAxis->setLabel((anyMeasured() ? tr("GPU time (%1)") : tr("estimated (%1)")).arg(unit));
    if (least > 0 && most > kLogarithmicBeyond * least) {
      setLogarithmic(*plot.yAxis, true);
      plot.yAxis->setRange(least / unitUs / 1.5, most / unitUs * 1.5);
    } else {
      const double margin = std::max(0.12 * (most - least), 0.05 * most);
      plot.yAxis->setRange(anyMeasured() ? std::max(0.0, least - margin) / unitUs : 0, (most + margin) / unitUs);
    }
  }

 private:
  QString whyNotTimed() const {
    const Result* result = workspace().result();
    return result && result->libraryCall && !result->device.isGpu() ? tr("A library's call is timed only on a GPU.")
           : result && !result->device.isGpu()                      ? tr("This run has no estimate.")
                                               : tr("This run was not timed, because it did not finish.");
  }

  bool anyMeasured() const {
    return std::ranges::any_of(series_, [](const SampleSeries& each) { return each.samples > 0; });
  }
  bool anyEstimated() const {
    return std::ranges::any_of(series_, [](const SampleSeries& each) { return each.estimate.has_value(); });
  }

  static QString labelOf(const SampleSeries& series, const QString& name, double room) {
    QStringList lines = wrappedLines(name, room, Type::Small);
    if (lines.size() > kMostLinesOfName) (lines = lines.mid(0, kMostLinesOfName)).back() += "…";
    lines << (series.samples > 0 ? durationText(series.spread.median) : "≈ " + durationText(series.estimate->us));
    return lines.join('\n');
  }

  void plotEstimate(QCustomPlot& plot, const SampleSeries& series, int slot, double unitUs) const {
    const Estimate& estimate = *series.estimate;
    const bool alone = series.samples == 0;
    const double right = slot + (alone ? 0.7 : 1.1) * kSlotHalfWidth,
                 left = alone ? 2 * slot - right : right - 0.7 * kEstimateWidth;
    auto* range = new QCPItemRect(&plot);
    range->topLeft->setCoords(left, estimate.highUs / unitUs);
    range->bottomRight->setCoords(right, estimate.lowUs / unitUs);
    range->setPen(estimatedEdge());
    range->setBrush(mix(theme().surface, theme().estimate, 0.18));
    auto* middle = new QCPItemLine(&plot);
    middle->start->setCoords(left, estimate.us / unitUs);
    middle->end->setCoords(right, estimate.us / unitUs);
    middle->setPen(QPen(theme().estimate, theme().px(2), Qt::SolidLine, Qt::FlatCap));

    const auto shown =
        std::ranges::find(series_, workspace().shown() ? workspace().shown()->number : 0, &SampleSeries::number);
    const bool tied = shown != series_.end() && areTied(series, *shown);
    if (!tied && !anyMeasured()) return;
    auto* note = new QCPItemText(&plot);
    note->setClipToAxisRect(false);
    note->position->setParentAnchor(alone ? range->top : range->topRight);
    note->position->setCoords(0, 0);
    note->setPositionAlignment(Qt::AlignBottom | (alone ? Qt::AlignHCenter : Qt::AlignRight));
    note->setFont(theme().font(Type::Small));
    note->setColor(theme().estimate);
    note->setText(tied ? tr("ties with %1").arg(shown->number) : tr("estimated"));
  }

  void plotSeries(QCustomPlot& plot, const SampleSeries& series, int slot, double unitUs) const {
    const int style = series.number > 0 ? series.number - 1 : nextStyle_;
    QCPGraph* dots = plot.addGraph();
    styleSeries(*dots, style);
    const QColor colour = dots->pen().color(), pale = mix(colour, theme().surface, 0.35);
    dots->setLineStyle(QCPGraph::lsNone);
    dots->setAdaptiveSampling(false);
    dots->setScatterStyle(
        QCPScatterStyle(dots->scatterStyle().shape(), pale, pale, theme().px(series.samples > 20 ? 3 : 6)));
    const double width = 2 * kSlotHalfWidth - (series.estimate ? kEstimateWidth : 0);
    for (std::size_t i = 0; i < series.dotsUs.size(); ++i) {
      const double along = (double(i) + 0.5) / double(series.dotsUs.size());
      dots->addData(slot - kSlotHalfWidth + width * along, series.dotsUs[i] / unitUs);
    }
    const Spread& spread = series.spread;
    const double end = slot - kSlotHalfWidth + width + 0.04;
    QCPGraph* median = plot.addGraph();
    median->setPen(QPen(colour, theme().px(2)));
    median->setData({slot - kSlotHalfWidth, end}, {spread.median / unitUs, spread.median / unitUs});
    if (series.samples < 2) return;
    QCPGraph* anchor = plot.addGraph();
    anchor->addData(end, spread.median / unitUs);
    auto* bar = new QCPErrorBars(plot.xAxis, plot.yAxis);
    bar->setDataPlottable(anchor);
    bar->setSymbolGap(0);
    bar->setWhiskerWidth(theme().px(7));
    bar->setPen(QPen(colour, theme().px(1.5)));
    bar->addData((spread.median - spread.lowerQuartile) / unitUs, (spread.upperQuartile - spread.median) / unitUs);
  }

  SampleSeries seriesOf(const RunRecord& record) const {
    if (!isMeasured(record.result->timing)) return {.number = record.number, .estimate = record.result->estimate};
    const std::vector<double>& samples = record.result->timing.samplesUs;
    const auto known = std::ranges::find(series_, record.number, &SampleSeries::number);
    const bool isSame = known != series_.end() && known->key == record.key && known->samples == samples.size();
    if (isSame && record.number != streamedNumber_) return *known;
    return {record.number,    {},         samples.size(),         spreadOf(samples),
            thinned(samples), record.key, record.result->estimate};
  }

  /// The shown run and the latest others, oldest first. A lesson's step keeps to its own runs.
  std::vector<const RunRecord*> runsToPlot(std::size_t others) const {
    const RunRecord* shown = workspace().shown();
    std::vector<const RunRecord*> runs;
    for (auto record = workspace().history().rbegin(); record != workspace().history().rend(); ++record) {
      const Result& result = *record->result;
      if ((!isMeasured(result.timing) && !result.estimate) || result.program || (&*record != shown && others == 0))
        continue;
      if (stepRuns_.leaveOut(record->key)) continue;
      others -= &*record != shown;
      runs.insert(runs.begin(), &*record);
    }
    return runs;
  }

  void gather() {
    const Timing& live = workspace().liveTiming();
    const RunRecord* shown = workspace().shown();
    const bool streaming = isMeasured(live);
    const bool repeating = streaming && shown && workspace().activity() == Workspace::Activity::Repeating;
    const std::vector<const RunRecord*> runs = runsToPlot(kMostRunsPlotted - 1 - (streaming && !repeating));
    std::vector<SampleSeries> gathered;
    for (const QString& name : namesAmong(runs)) {
      gathered.push_back(seriesOf(*runs[gathered.size()]));
      gathered.back().name = name;
    }
    series_ = std::move(gathered);
    nextStyle_ = workspace().history().empty() ? 0 : workspace().history().back().number;
    streamedNumber_ = repeating ? shown->number : 0;

    auto inFocus = std::ranges::find(series_, shown ? shown->number : 0, &SampleSeries::number);
    if (streaming) {
      std::vector<double> samples = repeating ? shown->result->timing.samplesUs : std::vector<double>();
      samples.insert(samples.end(), live.samplesUs.begin(), live.samplesUs.end());
      if (!repeating || inFocus == series_.end()) inFocus = series_.insert(series_.end(), {0, tr("running")});
      *inFocus = {inFocus->number,  inFocus->name, samples.size(), liveSpreadOf(samples), thinned(samples), 0,
                  inFocus->estimate};
    }
    summary_->setText(inFocus == series_.end() ? whyNotTimed()
                                               : summaryOf(*inFocus, inFocus->number ? shown->result->timing : live));
  }

  QString summaryOf(const SampleSeries& series, const Timing& timing) const {
    const Spread& spread = series.spread;
    const bool measured = series.samples > 0;
    QStringList parts{!measured ? estimateHeading(*series.estimate)
                      : series.samples == 1
                          ? tr("One sample: %1").arg(durationText(spread.median))
                          : tr("Median %1 of %2 samples, middle half %3 to %4")
                                .arg(durationText(spread.median), countText(std::int64_t(series.samples)),
                                     durationText(spread.lowerQuartile), durationText(spread.upperQuartile))};
    if (!measured) parts << limitText(*series.estimate);
    const double us = measured ? spread.median : series.estimate->us;
    for (const auto& [amount, unit] : {std::pair(timing.work.bytes, "B/s"), std::pair(timing.work.flops, "FLOP/s")}) {
      if (amount > 0 && us > 0)
        parts << QString((measured ? "" : "≈ ") + rateText(amount / us / 1e3, unit)).replace(' ', QChar::Nbsp);
    }
    if (series.number) parts << (timing.cache == Cache::Cold ? tr("cold cache") : tr("warm cache"));
    if (measured && series.estimate) parts << estimateHeading(*series.estimate);

    QStringList tied;
    for (const SampleSeries& other : series_) {
      if (areTied(series, other)) tied << QString::number(other.number);
    }
    if (!tied.isEmpty()) parts << tr("ties with %1").arg(tied.join(", "));
    return parts.join("  ·  ");
  }

  StepRuns stepRuns_{workspace()};
  QLabel* summary_ = makeLabel();
  std::vector<SampleSeries> series_;
  int streamedNumber_ = 0;  ///< The run whose series holds a live, approximate spread.
  int nextStyle_ = 0;
};

}  // namespace

View* makeTimingsView(Workspace& workspace) { return new TimingsView(workspace); }

}  // namespace warpglass::gui
