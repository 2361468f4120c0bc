// The Speed view: how long a launch would take on the chosen card, and why.
#include <QComboBox>
#include <QLabel>
#include <QScrollArea>
#include <algorithm>

#include "mapping/mapping_view.h"
#include "model/program_launch.h"
#include "speed/speed_picture.h"
#include "speed/speed_views.h"
#include "view/style_sheet.h"

namespace warpglass::gui {
namespace {

class SpeedView final : public AskingView<Subject> {
 public:
  explicit SpeedView(Workspace& workspace) : AskingView(workspace, "speed", tr("Speed"), Pane::Launch) {
    launch_ = addChoice("launch", tr("Launch"));
    addControl(alone_);
    connect(launch_, &QComboBox::activated, &workspace, &Workspace::focusLaunch);
    scroller_->setWidget(screen_);
    scroller_->setWidgetResizable(true);
    scroller_->setFrameShape(QFrame::NoFrame);
    scroller_->setFocusPolicy(Qt::NoFocus);
    scroller_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setContent(scroller_);
    refreshOn({&Workspace::historyChanged});

    screen_->setObjectName("chart");
    screen_->setAccessibleName(tr("Where the estimated time goes"));
    screen_->setFocusPolicy(Qt::StrongFocus);
    screen_->onClick = [this](const QPointF& point) {
      if (const auto line = picture_ ? picture_->lineAt(screen_->paintedRect(), point) : std::nullopt)
        chooseLine(*line);
    };
    screen_->onKey = [this](int key) {
      if (!picture_ || (key != Qt::Key_Up && key != Qt::Key_Down)) return false;
      chooseLine(picture_->lineAfter(this->workspace().selection().line, key == Qt::Key_Up ? -1 : 1));
      return true;
    };
  }

  void paintFigure(QPainter& painter, const QRectF& rect, const FigureSettings&) override { paint(painter, rect); }
  double figureHeight(double width) const override { return picture_ ? picture_->height(width) : 0; }
  QString figureTitle() const override { return tr("Where the estimated time goes"); }
  QString figureCaption() const override { return captionWith(tr("estimated, not measured")); }
  Table table() const override { return picture_ ? picture_->table() : Table(); }

 protected:
  void forget() override { picture_.reset(); }

  void follow(const Target& target) override {
    listLaunches();
    if (!isNew(target.subject)) return present();
    speed_.reset();
    if (!picture_) setPlaceholder(tr("Estimating…"));
    asker_.ask(
        ExplainSpeed{target.subject},
        [this](LaunchSpeed speed) {
          speed_ = std::move(speed);
          setPlaceholder({});
          present();
        },
        [this](const Refusal& why) {
          picture_.reset();
          setPlaceholder(toQt(why.message()));
        });
  }

  void resizeEvent(QResizeEvent*) override { invalidate(); }

 private:
  /// The run before, if it did the same work in another way, on the same card and in one launch.
  std::optional<Baseline> baseline() const {
    const std::deque<RunRecord>& history = workspace().history();
    const RunRecord* shown = workspace().shown();
    if (!shown || shown->result->launches.size() != 1) return std::nullopt;
    const auto at = std::ranges::find(history, shown->number, &RunRecord::number);
    if (workspace().resultIsCurrent() && at == history.begin()) return std::nullopt;
    const RunRecord& earlier = workspace().resultIsCurrent() ? at[-1] : *shown;
    const Result& result = *earlier.result;
    if (!result.estimate || result.launches.size() != 1 || result.verdict == Verdict::Fail || result.program)
      return std::nullopt;
    const Experiment &before = result.experiment, &now = asked_->experiment;
    const bool sameWork =
        before.operation == now.operation && sizesText(before) == sizesText(now) &&
        (!now.operation.empty() || (now.is<UserKernel>() && before.kernel().arguments == now.kernel().arguments));
    if (!sameWork || result.estimate->card != speed_->estimate.card || before == now) return std::nullopt;
    const QString number = QString::number(earlier.number);
    const QString what = earlier.name() != kernelName(now) ? earlier.name() : settingsUnlike(before, now).value(0);
    return Baseline{what.isEmpty() ? tr("run %1").arg(number) : tr("run %1, %2").arg(number, what), *result.estimate};
  }

  /// The estimate here is of one launch, so it must be plain which.
  void listLaunches() {
    const Result* result = workspace().resultIsCurrent() ? workspace().result() : nullptr;
    QStringList names;
    for (int launch = 0; result && launch < std::ssize(result->launches); ++launch)
      names << QString("%1. %2").arg(countText(ordinalOf(*result, launch)),
                                     toQt(result->launches[launch].name).left(40));
    setItems(*launch_, names, result ? workspace().focus().value_or(result->mainLaunch) : -1);
    launch_->setVisible(names.size() > 1);
    alone_->setVisible(names.size() > 1);
  }

  void present() {
    if (speed_) picture_.emplace(*speed_, baseline());
    if (!picture_) return;
    constexpr int kMargins = 14, kBarAndMargins = 30;
    // The scroll bar's width is always left free, so that its coming cannot change the height that brought it.
    screen_->setMinimumHeight(static_cast<int>(picture_->height(width() - kBarAndMargins)) + kMargins);
    screen_->setAccessibleDescription(picture_->inWords());
    screen_->update();
  }

  void paint(QPainter& painter, const QRectF& rect) const {
    if (picture_) picture_->paint(painter, rect, workspace().selection().line);
  }

  std::optional<LaunchSpeed> speed_;     ///< The answer about `asked_`.
  std::optional<SpeedPicture> picture_;  ///< It stays until the next answer, so that the view does not flicker.
  QComboBox* launch_ = nullptr;
  QLabel* alone_ = makeLabel(tr("on its own, between two events"), Look::Muted);
  QScrollArea* scroller_ = new QScrollArea;
  Picture* screen_ = new Picture([this](QPainter& painter, const QRectF& rect) { paint(painter, rect); });
};

}  // namespace

View* makeSpeedView(Workspace& workspace) { return new SpeedView(workspace); }

}  // namespace warpglass::gui
