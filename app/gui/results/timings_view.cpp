// The samples of the latest runs, side by side.
#include <qcustomplot.h>

#include "results/result_views.h"
#include "view/plot_view.h"
#include "view/run_table.h"
#include "view/style_sheet.h"

namespace warpglass::gui {
namespace {

constexpr std::size_t kMostRunsPlotted = 6, kMostDotsPerRun = 300, kMostLiveSamplesSorted = 4096;
constexpr double kLogarithmicBeyond = 20;  // The slowest sample over the fastest.
constexpr double kSlotHalfWidth = 0.38;

/// One run, reduced to what is drawn.
struct SampleSeries {
  int number = 0;  ///< 0 for the run under way.
  QString name;
  std::size_t samples = 0;
  Spread spread;
  std::vector<double> dotsUs;
  EntryKey key = 0;
};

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

  QString figureTitle() const override { return onGpu_ ? tr("Time on the GPU") : tr("The simulator's own time"); }
  QString figureCaption() const override {
    QStringList lines{tr("Dots are launches, oldest first. Lines are medians, and error bars span the middle half.")};
    for (const SampleSeries& series : series_) {
      const RunRecord* record = workspace().record(series.number);
      if (record) lines << QString("%1. %2").arg(series.number).arg(captionOf(*record->result));
    }
    return lines.join('\n');
  }

  Table table() const override {
    std::vector<RunRecord> records(workspace().history().begin(), workspace().history().end());
    return {QStringList{"run", "sample", "time_us"} + provenanceColumns(),
            {},
            [records = std::move(records)](Engine&, const Context&, const Table::AddRow& addRow) {
              for (const RunRecord& record : records) {
                Table::Row row = provenanceOf(*record.result);
                row.insert(row.begin(), 3, std::int64_t{record.number});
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
    setPlaceholder(!series_.empty()       ? QString()
                   : workspace().result() ? tr("This run was not timed, because it did not finish.")
                                          : tr("Press Run to see this."));
    PlotView::refresh();
  }

  void plot(QCustomPlot& plot, const FigureSettings& settings) override {
    if (series_.empty()) return;
    double least = HUGE_VAL, most = 0;
    for (const SampleSeries& series : series_) {
      least = std::min(least, std::ranges::min(series.dotsUs));
      most = std::max(most, std::ranges::max(series.dotsUs));
    }
    const auto [unitUs, unit] = least >= 1e6   ? std::pair(1e6, "s")
                                : least >= 1e3 ? std::pair(1e3, "ms")
                                               : std::pair(1.0, "µs");
    const auto names = QSharedPointer<QCPAxisTickerText>::create();
    const int room = static_cast<int>(0.85 * plot.width() / double(series_.size()));
    for (int slot = 0; slot < std::ssize(series_); ++slot) {
      const SampleSeries& series = series_[slot];
      plotSeries(plot, series, slot, unitUs);
      names->addTick(
          slot,
          QFontMetrics(theme().font(Type::Small)).elidedText(seriesName(settings, series.name), Qt::ElideRight, room) +
              '\n' + durationText(series.spread.median));
    }
    plot.xAxis->setTicker(names);
    plot.xAxis->setTickLabelColor(theme().text);
    plot.xAxis->grid()->setPen(Qt::NoPen);
    plot.xAxis->setRange(-0.55, double(series_.size()) - 0.45);
    plot.yAxis->setLabel((onGpu_ ? tr("GPU time (%1)") : tr("simulator (%1)")).arg(unit));
    if (least > 0 && most > kLogarithmicBeyond * least) {
      setLogarithmic(*plot.yAxis, true);
      plot.yAxis->setRange(least / unitUs / 1.5, most / unitUs * 1.5);
    } else {
      const double margin = std::max(0.12 * (most - least), 0.05 * most);
      plot.yAxis->setRange(std::max(0.0, least - margin) / unitUs, (most + margin) / unitUs);
    }
  }

 private:
  void plotSeries(QCustomPlot& plot, const SampleSeries& series, int slot, double unitUs) const {
    const int style = series.number > 0 ? series.number - 1 : nextStyle_;
    QCPGraph* dots = plot.addGraph();
    styleSeries(*dots, style);
    const QColor colour = dots->pen().color(), pale = mix(colour, theme().surface, 0.35);
    dots->setLineStyle(QCPGraph::lsNone);
    dots->setAdaptiveSampling(false);
    dots->setScatterStyle(
        QCPScatterStyle(dots->scatterStyle().shape(), pale, pale, theme().px(series.samples > 20 ? 3 : 6)));
    for (std::size_t i = 0; i < series.dotsUs.size(); ++i) {
      const double along = (double(i) + 0.5) / double(series.dotsUs.size());
      dots->addData(slot + kSlotHalfWidth * (2 * along - 1), series.dotsUs[i] / unitUs);
    }
    const Spread& spread = series.spread;
    const double end = slot + kSlotHalfWidth + 0.04;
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
    const std::vector<double>& samples = record.result->timing.samplesUs;
    const auto known = std::ranges::find(series_, record.number, &SampleSeries::number);
    const bool isSame = known != series_.end() && known->key == record.key && known->samples == samples.size();
    if (isSame && record.number != streamedNumber_) return *known;
    return {record.number, {}, samples.size(), spreadOf(samples), thinned(samples), record.key};
  }

  /// By their kernels, and where the runs are of several operations, by those too.
  void nameSeries() {
    const auto experimentOf = [this](const SampleSeries& series) -> const Experiment& {
      return workspace().record(series.number)->result->experiment;
    };
    const bool mixed = std::ranges::any_of(series_, [&](const SampleSeries& series) {
      return experimentOf(series).operation != experimentOf(series_.front()).operation;
    });
    for (SampleSeries& series : series_) {
      const QString operation = mixed ? toQt(experimentOf(series).operation) : QString();
      QStringList settings;
      for (const SampleSeries& other : series_) settings << settingsUnlike(experimentOf(series), experimentOf(other));
      settings.removeDuplicates();
      const QStringList parts{kernelName(experimentOf(series)), operation, settings.mid(0, 2).join(' ')};
      series.name = QString("%1. %2").arg(series.number).arg(parts.join(' ')).simplified();
    }
  }

  /// The shown run and the latest others whose times are of the same kind: a simulator's never lie beside a GPU's.
  void gather() {
    const Timing& live = workspace().liveTiming();
    const RunRecord* shown = workspace().shown();
    const bool streaming = !live.samplesUs.empty();
    const bool repeating = streaming && shown && workspace().activity() == Workspace::Activity::Repeating;
    const DeviceKind source = streaming || !shown ? live.source : shown->result->device.kind;
    std::vector<SampleSeries> gathered;
    std::size_t room = kMostRunsPlotted - 1 - (streaming && !repeating);
    for (auto record = workspace().history().rbegin(); record != workspace().history().rend(); ++record) {
      const Timing& timing = record->result->timing;
      if (timing.source != source || timing.samplesUs.empty() || (&*record != shown && room == 0)) continue;
      room -= &*record != shown;
      gathered.insert(gathered.begin(), seriesOf(*record));
    }
    series_ = std::move(gathered);
    nameSeries();
    onGpu_ = source == DeviceKind::Gpu;
    nextStyle_ = workspace().history().empty() ? 0 : workspace().history().back().number;
    streamedNumber_ = repeating ? shown->number : 0;

    auto inFocus = std::ranges::find(series_, shown ? shown->number : 0, &SampleSeries::number);
    if (streaming) {
      std::vector<double> samples = repeating ? shown->result->timing.samplesUs : std::vector<double>();
      samples.insert(samples.end(), live.samplesUs.begin(), live.samplesUs.end());
      if (!repeating || inFocus == series_.end()) inFocus = series_.insert(series_.end(), {0, tr("running")});
      *inFocus = {inFocus->number, inFocus->name, samples.size(), liveSpreadOf(samples), thinned(samples)};
    }
    summary_->setText(inFocus == series_.end() ? tr("This run was not timed, because it did not finish.")
                                               : summaryOf(*inFocus, inFocus->number ? shown->result->timing : live));
  }

  QString summaryOf(const SampleSeries& series, const Timing& timing) const {
    const Spread& spread = series.spread;
    const bool single = series.samples == 1;
    if (!onGpu_ && single)
      return tr("The simulator took %1. That says nothing of a GPU.").arg(durationText(spread.median));
    const QString pattern = onGpu_ ? tr("Median %1 of %2 samples, middle half %3 to %4")
                                   : tr("Simulator's median %1 of %2 samples, middle half %3 to %4");
    QStringList parts{single ? tr("One sample: %1").arg(durationText(spread.median))
                             : pattern.arg(durationText(spread.median), countText(std::int64_t(series.samples)),
                                           durationText(spread.lowerQuartile), durationText(spread.upperQuartile))};
    const Timing typical{timing.source, {spread.median}, timing.cache, timing.work};
    if (const auto rate = typical.gigabytesPerSecond(); rate > 0) parts << rateText(*rate, "B/s");
    if (const auto rate = typical.gigaflopsPerSecond(); rate > 0) parts << rateText(*rate, "FLOP/s");

    if (onGpu_ && series.number) parts << (timing.cache == Cache::Cold ? tr("cold cache") : tr("warm cache"));
    return parts.join("  ·  ");
  }

  QLabel* summary_ = makeLabel();
  std::vector<SampleSeries> series_;
  int streamedNumber_ = 0;  ///< The run whose series holds a live, approximate spread.
  int nextStyle_ = 0;
  bool onGpu_ = false;
};

}  // namespace

View* makeTimingsView(Workspace& workspace) { return new TimingsView(workspace); }

}  // namespace warpglass::gui
