// The Thread view: one thread, warp or block, beside the source that it ran.
#include <QComboBox>
#include <QScrollArea>
#include <QVBoxLayout>

#include "mapping/mapping_view.h"
#include "thread/extension.h"
#include "thread/thread_picture.h"

namespace warpglass::gui {
namespace {

class ThreadView final : public AskingView<std::tuple<Subject, ThreadId, Scope>> {
 public:
  explicit ThreadView(Workspace& workspace) : AskingView(workspace, "thread", tr("Thread"), Pane::Source) {
    addControl(block_, "blockIdx");
    addControl(thread_, "threadIdx");
    addScopeChoice({});
    scroller_->setWidget(source_);
    scroller_->setWidgetResizable(true);
    scroller_->setFrameShape(QFrame::NoFrame);
    scroller_->setFocusPolicy(Qt::NoFocus);
    scroller_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(heading_);
    column->addWidget(scroller_, 1);
    column->addWidget(footprints_);
    setContent(content);

    source_->setObjectName("source");
    source_->setAccessibleName(tr("The source, with this thread's values"));
    source_->setFocusPolicy(Qt::StrongFocus);
    source_->onClick = [this](const QPointF& point) {
      for (const SourceListing::Row& row : rows()) {
        if (row.rect.contains(point)) chooseLine(row.line);
      }
    };
    source_->onKey = [this](int key) {
      if (!picture_ || (key != Qt::Key_Up && key != Qt::Key_Down)) return false;
      chooseLine(picture_->listing().lineAfter(this->workspace().selection().line, key == Qt::Key_Up ? -1 : 1));
      return true;
    };
  }

  void paintFigure(QPainter& painter, const QRectF& whole, const FigureSettings&) override {
    if (!picture_) return;
    QRectF rect = whole;
    paintHeading(painter, takeTop(rect, theme().line(Type::Heading)));
    picture_->paintFootprints(painter, takeBottom(rect, footprintsInFigure()));
    picture_->paintSource(painter, rect, workspace().selection().line);
  }
  double figureHeight(double width) const override {
    return 1.4 * theme().line(Type::Heading) + (picture_ ? picture_->sourceHeight(width) : 0) + footprintsInFigure();
  }
  QString figureTitle() const override { return tr("Its values, line by line, and the memory that it touches"); }
  Table table() const override { return picture_ ? picture_->table() : Table(); }

 protected:
  void follow(const Target& target) override {
    shape_ = target.shape;
    const ThreadId thread = chosenThread(shape_);
    block_->setPosition(thread.block, shape_.grid);
    thread_->setPosition(thread.thread, shape_.block);
    const auto scope = static_cast<Scope>(workspace().selection().scope);
    if (isNew({target.subject, thread, scope})) {
      asker_.ask(
          InspectThreads{target.subject, thread, scope},
          [this, thread, scope](ThreadReport report) {
            picture_.emplace(std::move(report), thread, scope);
            setPlaceholder({});
            selectWrittenElement(thread);
            present();
          },
          showRefusal());
    }
    present();
  }

  void resizeEvent(QResizeEvent*) override { invalidate(); }

 private:
  static double footprintsInFigure() { return ThreadPicture::footprintsHeight(theme().px(110)); }
  std::vector<SourceListing::Row> rows() const {
    return picture_ ? picture_->placeSource(source_->paintedRect()) : std::vector<SourceListing::Row>();
  }

  void paintHeading(QPainter& painter, const QRectF& rect) const {
    if (picture_) paintLabel(painter, rect, Qt::AlignLeft, picture_->heading(), Type::Strong);
  }

  /// So that the heatmap, the storage and the values follow a thread that was picked as such.
  void selectWrittenElement(const ThreadId& thread) {
    Selection selection = workspace().selection();
    if (selection.element || selection.thread != thread || selection.scope != Selection::Scope::Thread) return;
    for (const Footprint& footprint : picture_->report().footprints) {
      const TensorInfo& tensor = picture_->report().launch.buffers[footprint.buffer].tensor;
      if (!tensor.isWritten() || footprint.written.runs.empty()) continue;
      selection.element = {tensor.name, footprint.written.runs.front().first};
      return workspace().select(selection);
    }
  }

  void present() {
    if (!picture_) return;
    constexpr int kMargins = 14;
    heading_->setFixedHeight(static_cast<int>(theme().line(Type::Strong)) + kMargins / 2);
    // The scroll bar's width is always left free, so that its coming cannot change the height that brought it.
    const double needed = picture_->sourceHeight(width() - 3 * kMargins) + kMargins;
    source_->setMinimumHeight(static_cast<int>(needed));
    const double spare = height() - needed - 4 * theme().line() - ThreadPicture::footprintsHeight(0);
    footprints_->setFixedHeight(
        static_cast<int>(ThreadPicture::footprintsHeight(std::clamp(spare, theme().px(56), theme().px(160)))));
    for (const SourceListing::Row& row : rows()) {
      if (row.line == workspace().selection().line)
        scroller_->ensureVisible(0, static_cast<int>(row.rect.center().y()), 0, 30);
    }
    source_->setAccessibleDescription(picture_->inWords());
    for (QWidget* part : {heading_, source_, footprints_}) part->update();
  }

  std::optional<ThreadPicture> picture_;
  LaunchShape shape_;

  PositionField* block_ =
      new PositionField("blockIdx", [this](const Dim3& block) { choose({block, chosenThread(shape_).thread}); });
  PositionField* thread_ =
      new PositionField("threadIdx", [this](const Dim3& thread) { choose({chosenThread(shape_).block, thread}); });
  QScrollArea* scroller_ = new QScrollArea;
  Picture* heading_ = new Picture([this](QPainter& painter, const QRectF& rect) { paintHeading(painter, rect); });
  Picture* source_ = new Picture([this](QPainter& painter, const QRectF& rect) {
    if (picture_) picture_->paintSource(painter, rect, workspace().selection().line);
  });
  Picture* footprints_ = new Picture([this](QPainter& painter, const QRectF& rect) {
    if (picture_) picture_->paintFootprints(painter, rect.adjusted(0, -6, 0, 4));
  });
};

}  // namespace

std::unique_ptr<Extension> makeThreadExtension() { return extensionOf({.views = {makeView<ThreadView>}}); }

}  // namespace warpglass::gui
