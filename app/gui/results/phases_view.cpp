// Where a run's time went.
#include <QPainter>

#include "results/result_views.h"
#include "view/run_table.h"
#include "view/view.h"

namespace warpglass::gui {
namespace {

class PhasesView final : public View {
 public:
  explicit PhasesView(Workspace& workspace) : View(workspace, "phases", tr("Phases"), Pane::Time) {
    setContent(new Picture([this](QPainter& painter, const QRectF& rect) { paintFigure(painter, rect, {}); }));
    refreshOn({&Workspace::resultChanged});
  }

  QString figureTitle() const override { return tr("The phases of a run"); }
  double figureHeight(double) const override {
    return theme().line() * (1.3 * double(workspace().result()->phases.size()) + 1.5);
  }

  void paintFigure(QPainter& painter, const QRectF& rect, const FigureSettings&) override {
    const Result* result = workspace().result();
    if (!result || result->phases.empty()) return;
    const Theme& look = theme();
    double namesWidth = 0, longest = 1e-9, total = 0;
    for (const PhaseTime& time : result->phases) {
      namesWidth = std::max(namesWidth, look.widthOf(toQt(titleOf(time.phase))));
      longest = std::max(longest, time.microseconds);
      total += time.microseconds;
    }
    const double gap = look.px(8), timeWidth = look.widthOf("000.0 ms");
    const double pitch = std::min(1.4 * look.line(), (rect.height() - look.line()) / double(result->phases.size()));
    const double left = rect.left() + namesWidth + gap, room = rect.right() - left - timeWidth - gap;
    double y = rect.top();
    for (const PhaseTime& time : result->phases) {
      const QRectF bar(left, y + 0.18 * pitch, std::max(1.0, room * time.microseconds / longest), 0.64 * pitch);
      painter.fillRect(bar, time.phase == Phase::Kernel ? look.series(0) : look.fill(6));
      paintLabel(painter, {rect.left(), y, namesWidth, pitch}, Qt::AlignRight, toQt(titleOf(time.phase)));
      paintLabel(painter, {bar.right() + gap, y, timeWidth, pitch}, Qt::AlignLeft, durationText(time.microseconds));
      y += pitch;
    }
    const QString foot = result->device.isGpu()
                             ? tr("%1 in all, by the host's clock. Timings has the kernel alone.")
                             : tr("%1 in all, by the host's clock. This is the simulator's own time.");
    paintLabel(painter, {rect.left(), y, rect.width(), look.line()}, Qt::AlignLeft, foot.arg(durationText(total)),
               Type::Small, look.mutedText);
  }

  Table table() const override {
    Table table{QStringList{"phase", "time_us"} + provenanceColumns()};
    const Result* result = workspace().result();
    for (const PhaseTime& time : result ? result->phases : std::vector<PhaseTime>()) {
      Table::Row& row = table.rows.emplace_back(provenanceOf(*result));
      row.insert(row.begin(), {toQt(nameOf(time.phase)), time.microseconds});
    }
    return table;
  }

 protected:
  void refresh() override { resultOrPlaceholder(); }
};

}  // namespace

View* makePhasesView(Workspace& workspace) { return new PhasesView(workspace); }

}  // namespace warpglass::gui
