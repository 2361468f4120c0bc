// The Stepping view: one block, played forwards and backwards by line or by barrier.
#include <QComboBox>
#include <QPushButton>
#include <QRegularExpression>
#include <QSlider>
#include <QTimer>
#include <QVBoxLayout>
#include <algorithm>
#include <bit>

#include "mapping/mapping_view.h"
#include "stepping/extension.h"
#include "stepping/step_film.h"
#include "stepping/step_picture.h"

namespace warpglass::gui {
namespace {

constexpr int kFirstStepMs = 40;
constexpr std::array kPaces{0.25, 1.0, 4.0};

class SteppingView final : public AskingView<std::pair<Subject, Dim3>>, public Playing {
 public:
  explicit SteppingView(Workspace& workspace) : AskingView(workspace, "stepping", tr("Stepping"), Pane::Launch) {
    addButton("previous-barrier", tr("« Barrier"), tr("Back to the barrier before (Page Up)"), Qt::Key_PageUp);
    addButton("previous", tr("‹ Line"), tr("One step back (Left)"), Qt::Key_Left);
    play_ = addButton("play", tr("Play"), tr("Play or pause (Space)"), Qt::Key_Space);
    addButton("next", tr("Line ›"), tr("One step on (Right)"), Qt::Key_Right);
    addButton("next-barrier", tr("Barrier »"), tr("On to the next barrier (Page Down)"), Qt::Key_PageDown);
    pace_ = addChoice("pace", {}, {"¼×", "1×", "4×"});
    pace_->setAccessibleName(tr("Speed of play"));
    pace_->setToolTip(pace_->accessibleName());
    pace_->setCurrentIndex(1);
    addControl(block_, tr("Block"));
    slider_->setObjectName("step");
    slider_->setAccessibleName(tr("Step"));
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    auto* sliderRow = new QVBoxLayout;
    column->setContentsMargins({});
    column->setSpacing(0);
    sliderRow->setContentsMargins(10, 2, 10, 0);
    sliderRow->addWidget(slider_);
    column->addLayout(sliderRow);
    column->addWidget(screen_, 1);
    setContent(content);

    connect(slider_, &QSlider::valueChanged, this, [this](int step) { goTo(step); });
    timer_.setSingleShot(true);
    connect(&timer_, &QTimer::timeout, this, [this] { playOn(); });
    screen_->setObjectName("block");
    screen_->setAccessibleName(tr("The block's warps and its shared memory"));
    screen_->setFocusPolicy(Qt::StrongFocus);
    screen_->onKey = [this](int key) { return press(key); };
    screen_->onHover = [this](const std::optional<QPointF>& point) {
      screen_->setToolTip(point && picture_ ? plainToolTip(picture_->describe(screen_->paintedRect(), *point))
                                            : QString());
    };
  }

  void paintFigure(QPainter& painter, const QRectF& rect, const FigureSettings&) override {
    if (picture_) picture_->paint(painter, rect);
  }
  double figureHeight(double width) const override { return picture_ ? picture_->naturalHeight(width) : 0; }
  QString figureTitle() const override {
    return picture_ ? tr("A moment in %1").arg(blockText(trace_.launch.block, trace_.launch.shape)) : title();
  }

  Film film() const override { return picture_ ? filmOf(trace_, picture_->step()) : Film(); }

  /// A row for each step, and after the shown one a row for each element that shared memory then holds.
  Table table() const override {
    Table table{{"step", "warp", "line", "active_lanes", "waits", "releases", "race", "element", "value"}};
    const QString blank;
    for (std::int64_t at = 0; picture_ && at < std::ssize(trace_.steps); ++at) {
      const TraceStep& step = trace_.steps[at];
      const bool race = std::ranges::any_of(step.touches, [](const Touch& touch) { return touch.race.has_value(); });
      table.rows.push_back({at + 1, std::int64_t{step.warp}, std::int64_t{step.line},
                            std::int64_t{std::popcount(step.active)}, std::int64_t{step.arrived != 0},
                            std::int64_t{step.releases}, std::int64_t{race}, blank, blank});
      if (at != picture_->step()) continue;
      for (const auto& [buffer, elements] : BlockState(trace_, at).shared) {
        for (std::int64_t index = 0; index < std::ssize(elements); ++index) {
          if (elements[index].storedInRound < 0) continue;
          table.rows.push_back({at + 1, blank, blank, blank, blank, blank, std::int64_t{elements[index].raced},
                                toQt(trace_.launch.buffers[buffer].tensor.formatElement(index)),
                                elements[index].value});
        }
      }
    }
    return table;
  }

 protected:
  void forget() override { setPlaying(false); }

  void follow(const Target& target) override {
    fitButtons();
    shape_ = target.shape;
    const Dim3 block = chosenThread(shape_).block;
    block_->setPosition(block, shape_.grid);
    if (!isNew({target.subject, block})) return present();
    setPlaying(false);
    asker_.ask(
        TraceBlock{target.subject, block},
        [this](BlockTrace trace) {
          picture_.reset();
          if (trace.launch.source != trace_.launch.source) forgetStep();
          trace_ = std::move(trace);
          setPlaceholder(trace_.steps.empty()
                             ? tr("The block runs no line of the kernel. %1").arg(toQt(trace_.launch.caveat))
                             : QString());
          present();
        },
        showRefusal());
  }

  void resizeEvent(QResizeEvent*) override { fitButtons(); }
  void hideEvent(QHideEvent*) override { setPlaying(false); }

 private:
  QPushButton* addButton(const QString& name, const QString& text, const QString& tip, Qt::Key key) {
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    button->setToolTip(tip);
    button->setAutoRepeat(key != Qt::Key_Space);
    connect(button, &QPushButton::clicked, this, [this, key] { press(key); });
    addControl(button);
    if (key != Qt::Key_Space) steppers_.emplace_back(button, text);
    return button;
  }

  /// In a narrow pane only their arrows are left.
  void fitButtons() {
    static const QRegularExpression words("[^«‹›»]");
    for (const auto& [button, text] : steppers_)
      button->setText(width() < theme().px(610) ? QString(text).remove(words) : text);
  }

  int lastStep() const { return static_cast<int>(trace_.steps.size()) - 1; }

  void present() {
    if (trace_.steps.empty()) return;
    picture_.emplace(trace_, stepOf(trace_, workspace().selection().step));
    const QSignalBlocker quiet(slider_);
    slider_->setMaximum(lastStep());
    slider_->setValue(picture_->step());
    screen_->setAccessibleDescription(picture_->heading() + ' ' + picture_->story());
    screen_->update();
  }

  void goTo(int wanted) {
    if (!picture_) return;
    const int step = std::clamp(wanted, 0, lastStep());
    Selection selection = workspace().selection();
    selection.step = ownStep_ = Selection::Step{step + 1};
    selection.line = trace_.steps[step].line;
    workspace().select(selection);
    present();
  }

  /// Another kernel opens on its own most telling step, unless a lesson has named one.
  void forgetStep() {
    Selection selection = workspace().selection();
    if (selection.step == std::exchange(ownStep_, std::nullopt)) selection.step.reset();
    workspace().select(selection);
  }

  void setPlaying(bool playing) {
    play_->setText(playing ? tr("Pause") : tr("Play"));
    playing ? timer_.start(kFirstStepMs) : timer_.stop();
  }

  void playOn() {
    goTo(picture_->step() + 1);
    const TraceStep& step = trace_.steps[picture_->step()];
    if (picture_->step() == lastStep()) return setPlaying(false);
    timer_.start(static_cast<int>(holdMsOf(step) / kPaces.at(pace_->currentIndex())));
  }

  bool press(int key) {
    if (!picture_) return false;
    const int step = picture_->step();
    const std::vector<int> barriers = barrierSteps(trace_);
    const auto before = std::ranges::lower_bound(barriers, step), after = std::ranges::upper_bound(barriers, step);
    const bool plays = key == Qt::Key_Space && !timer_.isActive();
    switch (key) {
      case Qt::Key_Left: goTo(step - 1); break;
      case Qt::Key_Right: goTo(step + 1); break;
      case Qt::Key_PageUp: goTo(before == barriers.begin() ? 0 : before[-1]); break;
      case Qt::Key_PageDown: goTo(after == barriers.end() ? lastStep() : *after); break;
      case Qt::Key_Home: goTo(0); break;
      case Qt::Key_End: goTo(lastStep()); break;
      case Qt::Key_Space: goTo(plays && step == lastStep() ? 0 : step); break;
      default: return false;
    }
    setPlaying(plays);
    return true;
  }

  BlockTrace trace_;
  std::optional<StepPicture> picture_;
  std::optional<Selection::Step> ownStep_;  ///< The last that was chosen here.
  LaunchShape shape_;

  QTimer timer_;
  QPushButton* play_ = nullptr;
  std::vector<std::pair<QPushButton*, QString>> steppers_;
  QComboBox* pace_ = nullptr;
  QSlider* slider_ = new QSlider(Qt::Horizontal);
  PositionField* block_ =
      new PositionField("blockIdx", [this](const Dim3& block) { choose({block, chosenThread(shape_).thread}); });
  Picture* screen_ = new Picture([this](QPainter& painter, const QRectF& rect) { paintFigure(painter, rect, {}); });
};

}  // namespace

std::unique_ptr<Extension> makeSteppingExtension() { return extensionOf({.views = {makeView<SteppingView>}}); }

}  // namespace warpglass::gui
