// The Rounds view: one block's shared memory, with a row for each barrier.
#include "mapping/mapping_view.h"
#include "rounds/extension.h"
#include "rounds/rounds_picture.h"

namespace warpglass::gui {
namespace {

class RoundsView final : public AskingView<std::pair<Subject, Dim3>> {
 public:
  explicit RoundsView(Workspace& workspace) : AskingView(workspace, "rounds", tr("Rounds"), Pane::Launch) {
    connect(&workspace, &Workspace::previewChanged, this, [this] { setRelevant(mayHaveRounds()); });
    addControl(block_, tr("Block"));
    setContent(screen_);
    screen_->setObjectName("rounds");
    screen_->setAccessibleName(tr("Shared memory, round by round"));
    screen_->setFocusPolicy(Qt::StrongFocus);
    screen_->onHover = [this](const std::optional<QPointF>& point) {
      const auto place = point ? placeAt(*point) : std::nullopt;
      screen_->setToolTip(
          place ? plainToolTip(picture_->describe(*place) + '\n' + tr("Click to see what went into it.")) : QString());
    };
    screen_->onClick = [this](const QPointF& point) {
      if (picture_) picture_->follow(placeAt(point));
      present();
    };
    screen_->onKey = [this](int key) {
      const bool used = picture_ && picture_->step(key);
      present();
      return used;
    };
  }

  void paintFigure(QPainter& painter, const QRectF& rect, const FigureSettings&) override {
    if (picture_) picture_->paint(painter, rect);
  }
  double figureHeight(double) const override { return picture_ ? picture_->naturalHeight() : 0; }
  QString figureTitle() const override {
    return picture_ ? tr("The rounds of %1").arg(blockText(picture_->launch().block, shape_)) : title();
  }
  Table table() const override { return picture_ ? picture_->table() : Table(); }

 protected:
  void follow(const Target& target) override {
    shape_ = target.shape;
    const Dim3 block = chosenThread(shape_).block;
    block_->setPosition(block, shape_.grid);
    if (!isNew({target.subject, block})) return present();
    asker_.ask(TraceBlock{target.subject, block}, [this](BlockTrace trace) { take(std::move(trace)); }, showRefusal());
  }

 private:
  /// Only to spare the pane a tab where there is plainly nothing to show.
  bool mayHaveRounds() const {
    const Preview* preview = workspace().preview();
    if (!preview || !preview->experiment.is<BuiltIn>()) return true;
    return preview->source && preview->source->text.find("__shared__") != std::string::npos;
  }

  std::optional<RoundsPicture::Place> placeAt(const QPointF& point) const {
    return picture_ ? picture_->placeAt(screen_->paintedRect(), point) : std::nullopt;
  }

  void take(BlockTrace trace) {
    picture_.reset();
    if (Rounds rounds = roundsOf(trace); rounds.rounds() > 0)
      picture_.emplace(std::move(trace.launch), std::move(rounds));
    setPlaceholder(picture_ ? QString()
                            : tr("This block has no rounds: no thread reads shared memory and then stores to it, as in "
                                 "a scan or a reduction. Shuffles do not pass through it."));
    present();
  }

  void present() {
    if (picture_) screen_->setAccessibleDescription(picture_->heading() + ' ' + picture_->story());
    screen_->update();
  }

  std::optional<RoundsPicture> picture_;
  LaunchShape shape_;
  PositionField* block_ =
      new PositionField("blockIdx", [this](const Dim3& block) { choose({block, chosenThread(shape_).thread}); });
  Picture* screen_ = new Picture([this](QPainter& painter, const QRectF& rect) { paintFigure(painter, rect, {}); });
};

}  // namespace

std::unique_ptr<Extension> makeRoundsExtension() { return extensionOf({.views = {makeView<RoundsView>}}); }

}  // namespace warpglass::gui
