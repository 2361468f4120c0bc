// The Timeline view: the host's calls and each stream's work, as a GPU's clock measured them or as estimated.
#include <qcustomplot.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "calls/call_views.h"
#include "model/estimate_words.h"
#include "view/plot_view.h"

namespace warpglass::gui {
namespace {

using Kind = TimelineSpan::Kind;

constexpr double kBarShare = 0.72;  ///< Of its lane.

struct SpanLook {
  QString name;
  QBrush brush;
};

SpanLook lookOf(Kind kind) {
  switch (kind) {
    case Kind::Call: return {tr("host calls"), theme().fill(3)};
    case Kind::Wait: return {tr("host waits"), {theme().mutedText, Qt::FDiagPattern}};
    case Kind::Kernel: return {tr("kernel"), theme().fill(0)};
    case Kind::Upload: return {tr("to the GPU"), theme().fill(1)};
    case Kind::Download: return {tr("to the host"), theme().fill(2)};
  }
  return {};
}

int laneOf(const TimelineSpan& span) { return span.stream ? *span.stream + 1 : 0; }

int lanesOf(const Timeline& timeline) {
  return std::max(laneOf(*std::ranges::max_element(timeline.spans, {}, laneOf)) + 1, 2);
}

/// An estimate has the GPU's work only.
bool hasHostLane(const Timeline& timeline) { return std::ranges::count(timeline.spans, 0, laneOf) > 0; }

bool hasEstimatedTimeline(const Result& result) { return !result.device.isGpu() || result.onlyEstimated; }

QString timesOf(const TimelineSpan& span) {
  const QString name = toQt(span.name), from = durationText(span.startUs), to = durationText(span.endUs);
  const QString length = durationText(span.endUs - span.startUs);
  if (!span.stream) return tr("%1 is called at %2 and returns at %3, after %4.").arg(name, from, to, length);
  if (span.kind == Kind::Kernel) return tr("%1 runs from %2 to %3, for %4.").arg(name, from, to, length);
  return tr("%1 is copied from %2 to %3, in %4.").arg(name, from, to, length);
}

/// Every sentence about an estimated timeline says so.
QString qualified(const Result& result, const QString& sentence) {
  return hasEstimatedTimeline(result) ? tr("Estimated: %1").arg(sentence) : sentence;
}

class DurationTicker final : public QCPAxisTicker {
  QString getTickLabel(double tick, const QLocale&, QChar, int) override {
    return tick == 0 ? QString("0") : durationText(tick);
  }
};

/// Time runs along x, and lane n lies at y = −n.
class TimelinePlotter {
 public:
  TimelinePlotter(QCustomPlot& plot, const Result& result)
      : plot_(plot),
        result_(result),
        spans_(result.timeline.spans),
        lanes_(lanesOf(result.timeline)),
        firstLane_(hasHostLane(result.timeline) ? 0 : 1) {}

  /// For the headline and the moments; and for the axis, the note and the legend.
  static double roomAbove(const Timeline& timeline) {
    return 1.4 * theme().line() + (hasMoments(timeline) ? 3 * theme().line(Type::Small) : 0);
  }
  static bool hasMoments(const Timeline& timeline) { return lanesOf(timeline) == 2 && hasHostLane(timeline); }
  static double roomBelow() { return 4 * theme().line(Type::Small); }

  void draw(std::optional<std::size_t> marked) {
    layOut();
    std::set<Kind> listed;
    for (const TimelineSpan& span : spans_) drawSpan(span, listed.insert(span.kind).second);
    if (hasMoments(result_.timeline)) drawMoments();
    if (marked) outline(spans_[*marked]);

    const Theme& look = theme();
    const QString heading = qualified(result_, headline());
    const bool fits = look.widthOf(heading, Type::Strong) + inset() <= plot_.viewport().width();
    addLabel({inset(), look.px(4)}, Qt::AlignLeft | Qt::AlignTop, heading, fits ? Type::Strong : Type::Small,
             estimated() ? look.estimate : look.text);
    const QString note =
        marked                            ? qualified(result_, timesOf(spans_[*marked]))
        : estimated() && result_.estimate ? tr("%1, between two events.").arg(estimateHeading(*result_.estimate))
        : lanes_ == 2                     ? tr("One pass, by the host's clock and by events on the GPU.")
                      : tr("One pass, not the median. A bar includes any wait for the bus or the GPU.");
    addLabel({inset(), area_.bottom() + 1.4 * look.line(Type::Small)}, Qt::AlignLeft | Qt::AlignTop, note, Type::Small,
             marked ? look.accent : look.mutedText);
  }

 private:
  bool estimated() const { return hasEstimatedTimeline(result_); }
  static double inset() { return theme().px(10); }
  double xOf(double us) const { return area_.left() + us / plot_.xAxis->range().upper * area_.width(); }
  double laneHeight() const { return double(area_.height()) / (lanes_ - firstLane_); }

  QString laneName(int lane) const {
    return lane == 0 ? tr("Host") : lanes_ == 2 ? tr("GPU") : tr("Stream %1").arg(lane - 1);
  }

  const TimelineSpan& last(bool onGpu) const {
    const auto end = [onGpu](const TimelineSpan& span) {
      return span.stream.has_value() == onGpu && span.kind != Kind::Wait ? span.endUs : -1;
    };
    return *std::ranges::max_element(spans_, {}, end);
  }

  QString headline() const {
    if (const auto& one = result_.timeline.oneStreamUs) {
      const double several = estimated() && result_.estimate ? result_.estimate->us : result_.timing.medianUs();
      return tr("%1 streams take %2; one stream takes %3, %4 times as long.")
          .arg(QString::number(lanes_ - 1), durationText(several), durationText(*one),
               QString::number(*one / several, 'f', 2));
    }
    if (firstLane_ > 0) return tr("The GPU finishes after %1.").arg(durationText(last(true).endUs));
    const double aheadUs = last(true).endUs - last(false).endUs;
    return aheadUs > 0 ? tr("The host is free %1 before the GPU has finished.").arg(durationText(aheadUs))
                       : tr("The GPU finishes as fast as the host can make its calls.");
  }

  /// The margins are fixed, so that it is known beforehand which names fit into their bars.
  void layOut() {
    const Theme& look = theme();
    const double below = std::max(
        roomBelow(), plot_.viewport().height() - roomAbove(result_.timeline) - (lanes_ - firstLane_) * look.px(54));
    const double names = look.widthOf(laneName(lanes_ - 1), Type::Small) + 2 * inset();
    const QMargins margins = QMarginsF(names, roomAbove(result_.timeline), 2 * inset(), below).toMargins();
    area_ = plot_.viewport() - margins;
    plot_.axisRect()->setAutoMargins(QCP::msNone);
    plot_.axisRect()->setMargins(margins);

    plot_.xAxis->setTicker(QSharedPointer<DurationTicker>::create());
    plot_.xAxis->ticker()->setTickCount(std::max(static_cast<int>(area_.width() / look.px(120)), 2));
    plot_.xAxis->setRange(0, std::max(std::ranges::max(spans_, {}, &TimelineSpan::endUs).endUs, 1.0));
    const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    const int every = static_cast<int>(std::ceil(0.8 * look.line(Type::Small) / std::max(laneHeight(), 1.0)));
    for (int lane = firstLane_; lane < lanes_; lane += every) ticker->addTick(-lane, laneName(lane));
    plot_.yAxis->setTicker(ticker);
    plot_.yAxis->setTickLabelColor(look.text);
    plot_.yAxis->setRange(0.5 - lanes_, 0.5 - firstLane_);
    plot_.yAxis->grid()->setPen(Qt::NoPen);

    plot_.legend->setVisible(true);
    plot_.legend->setBorderPen(Qt::NoPen);
    plot_.legend->setMargins({});
    plot_.legend->setIconSize(QSizeF(look.px(14), look.px(12)).toSize());
    plot_.legend->setFillOrder(QCPLayoutGrid::foColumnsFirst);
    const QSizeF size = area_.size().expandedTo({1, 1});
    QCPLayoutInset& insets = *plot_.axisRect()->insetLayout();
    insets.setMargins({});
    insets.setInsetPlacement(0, QCPLayoutInset::ipFree);
    insets.setInsetRect(0, {(inset() - names) / size.width(), 1 + 2.6 * look.line(Type::Small) / size.height(), 0, 0});
  }

  /// At a place in pixels.
  QCPItemText& addLabel(const QPointF& place, Qt::Alignment side, const QString& words, Type type, const QColor& ink) {
    auto* text = new QCPItemText(&plot_);
    text->setLayer("axes");
    text->setClipToAxisRect(false);
    text->position->setType(QCPItemPosition::ptAbsolute);
    text->position->setCoords(place);
    text->setPositionAlignment(side);
    text->setFont(theme().font(type));
    text->setColor(ink);
    text->setText(QFontMetricsF(text->font()).elidedText(words, Qt::ElideRight, plot_.viewport().width() - inset()));
    return *text;
  }

  void drawSpan(const TimelineSpan& span, bool inLegend) {
    const Theme& look = theme();
    const SpanLook kind = lookOf(span.kind);
    auto* bar = new QCPBars(plot_.yAxis, plot_.xAxis);
    bar->setName(kind.name);
    bar->setWidth(kBarShare);
    bar->setBaseValue(span.startUs);
    bar->addData(-laneOf(span), span.endUs - span.startUs);
    bar->setBrush(kind.brush);
    bar->setPen(QPen(mix(kind.brush.color(), look.text, 0.3), 0.7));
    if (estimated()) {
      bar->setPen(estimatedEdge());
      if (span.kind != Kind::Wait) bar->setBrush(mix(kind.brush.color(), look.surface, 0.4));
    }
    if (!inLegend) bar->removeFromLegend();

    const QString name = toQt(span.name);
    if (look.widthOf(name, Type::Small) + look.px(6) > xOf(span.endUs) - xOf(span.startUs) ||
        look.line(Type::Small) > kBarShare * laneHeight() + look.px(4)) {
      return;
    }
    QCPItemText& label = addLabel({}, Qt::AlignCenter, name, Type::Small, look.text);
    label.position->setType(QCPItemPosition::ptPlotCoords);
    label.position->setCoords((span.startUs + span.endUs) / 2, -laneOf(span));
    label.setPadding({2, 0, 2, 0});
    if (span.kind == Kind::Wait) label.setBrush(look.surface);
  }

  void outline(const TimelineSpan& span) {
    auto* frame = new QCPItemRect(&plot_);
    frame->setClipToAxisRect(false);
    frame->topLeft->setCoords(span.startUs, kBarShare / 2 - laneOf(span));
    frame->bottomRight->setCoords(span.endUs, -kBarShare / 2 - laneOf(span));
    frame->setPen(QPen(theme().accent, theme().px(2)));
  }

  /// With one stream, the three moments that show a launch to be asynchronous. The latest has the top row.
  void drawMoments() {
    const Theme& look = theme();
    double top = area_.top() - 3 * look.line(Type::Small);
    for (const auto& [span, words] :
         {std::pair(&spans_.back(), tr("%1 returns: %2").arg(toQt(spans_.back().name))),
          std::pair(&last(true), tr("the GPU finishes: %1")), std::pair(&last(false), tr("the call returns: %1"))}) {
      auto* line = new QCPItemLine(&plot_);
      line->setClipToAxisRect(false);
      line->setPen(QPen(look.text, 1, Qt::DashLine));
      line->start->setTypeY(QCPItemPosition::ptAbsolute);
      line->start->setCoords(span->endUs, top + look.px(2));
      line->end->setCoords(span->endUs, -kBarShare / 2 - laneOf(*span));

      const QString text = words.arg(durationText(span->endUs));
      const bool toTheLeft = xOf(span->endUs) > look.widthOf(text, Type::Small) + inset();
      QCPItemText& label =
          addLabel({}, Qt::AlignTop | (toTheLeft ? Qt::AlignRight : Qt::AlignLeft), text, Type::Small, look.text);
      label.position->setParentAnchor(line->start);
      label.position->setCoords(look.px(toTheLeft ? -4 : 4), -look.px(2));
      top += look.line(Type::Small);
    }
  }

  QCustomPlot& plot_;
  const Result& result_;
  const std::vector<TimelineSpan>& spans_;
  int lanes_, firstLane_;
  QRect area_;
};

class TimelineView final : public PlotView {
 public:
  explicit TimelineView(Workspace& workspace) : PlotView(workspace, "timeline", tr("Timeline"), Pane::Time) {
    showOnlyFor(Audience::Kernels);
    screenPlot().setObjectName("picture");
    screenPlot().setFocusPolicy(Qt::StrongFocus);
    screenPlot().installEventFilter(this);
    connect(&screenPlot(), &QCustomPlot::mouseMove, this,
            [this](QMouseEvent* event) { hover(spanAt(event->position())); });
    connect(&screenPlot(), &QCustomPlot::mousePress, this,
            [this](QMouseEvent* event) { mark(spanAt(event->position())); });
    refreshOn({&Workspace::resultChanged});
  }

  double figureHeight(double width) const override {
    if (!result_) return View::figureHeight(width);
    const int lanes = lanesOf(result_->timeline) - !hasHostLane(result_->timeline);
    return std::min(
        TimelinePlotter::roomAbove(result_->timeline) + lanes * theme().px(54) + TimelinePlotter::roomBelow(),
        View::figureHeight(width));
  }

  Table table() const override {
    Table table{{"lane", "kind", "name", "start_us", "end_us", "estimated"}};
    if (!result_) return table;
    for (const TimelineSpan& span : result_->timeline.spans) {
      table.rows.push_back({span.stream ? QString("stream %1").arg(*span.stream) : QString("host"),
                            toQt(nameOf(span.kind)), toQt(span.name), span.startUs, span.endUs});
    }
    if (const auto& one = result_->timeline.oneStreamUs) table.rows.push_back({"one stream", "total", "", 0.0, *one});
    for (Table::Row& row : table.rows) row.emplace_back(std::int64_t{hasEstimatedTimeline(*result_)});
    return table;
  }

 protected:
  void refresh() override {
    const Result* result = resultOrPlaceholder();
    const auto timed = result && !result->timeline.spans.empty() ? workspace().shown()->result : nullptr;
    if (std::exchange(result_, timed) != timed) marked_ = hovered_ = std::nullopt;
    if (result_) return PlotView::refresh();
    if (!result) return;
    setPlaceholder(result->device.isGpu() ? tr("This run was not timed, so it has no timeline.")
                                          : tr("This run has no estimate, so it has no timeline."));
  }

  void plot(QCustomPlot& plot, const FigureSettings&) override {
    if (result_) TimelinePlotter(plot, *result_).draw(hovered_ && &plot == &screenPlot() ? hovered_ : marked_);
  }

  bool eventFilter(QObject*, QEvent* event) override {
    if (event->type() == QEvent::Leave) hover(std::nullopt);
    if (event->type() == QEvent::Resize && result_) invalidate();  // The names that fit depend on the size.
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (!result_ || (key != Qt::Key_Left && key != Qt::Key_Right)) return false;
    const std::size_t count = result_->timeline.spans.size();
    mark(marked_ ? (*marked_ + (key == Qt::Key_Right ? 1 : count - 1)) % count : 0);
    return true;
  }

 private:
  std::optional<std::size_t> spanAt(const QPointF& pixel) const {
    if (!result_) return std::nullopt;
    const QCPAxis &x = *screenPlot().xAxis, &y = *screenPlot().yAxis;
    const std::vector<TimelineSpan>& spans = result_->timeline.spans;
    const auto found = std::ranges::find_if(spans, [&](const TimelineSpan& span) {
      return std::abs(y.pixelToCoord(pixel.y()) + laneOf(span)) <= kBarShare / 2 &&
             pixel.x() >= x.coordToPixel(span.startUs) - 1 && pixel.x() <= x.coordToPixel(span.endUs) + 1;
    });
    return found == spans.end() ? std::nullopt : std::optional<std::size_t>(found - spans.begin());
  }

  void hover(std::optional<std::size_t> span) {
    if (std::exchange(hovered_, span) != span) invalidate();
  }

  /// A kernel's bar also brings its launch into focus, where each step is one launch.
  void mark(std::optional<std::size_t> span) {
    marked_ = span;
    invalidate();
    if (!span) return;
    const std::vector<TimelineSpan>& spans = result_->timeline.spans;
    screenPlot().setAccessibleName(qualified(*result_, timesOf(spans[*span])));
    const auto kernelsIn = [](std::span<const TimelineSpan> some) {
      return std::ranges::count(some, Kind::Kernel, &TimelineSpan::kind);
    };
    if (spans[*span].kind != Kind::Kernel || kernelsIn(spans) != std::ssize(result_->launches)) return;
    workspace().focusLaunch(static_cast<int>(kernelsIn(std::span(spans).first(*span))));
  }

  std::shared_ptr<const Result> result_;  ///< Null unless it has a timeline.
  std::optional<std::size_t> marked_, hovered_;
};

}  // namespace

View* makeTimelineView(Workspace& workspace) { return new TimelineView(workspace); }

}  // namespace warpglass::gui
