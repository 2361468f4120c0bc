// The Program view: what a whole program did, call by call, and what it printed.
#include <QApplication>
#include <QGridLayout>
#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QScrollBar>
#include <QSplitter>
#include <algorithm>

#include "mapping/painting.h"
#include "model/program_launch.h"
#include "recording/call_picture.h"
#include "recording/output_panel.h"
#include "recording/recording_parts.h"
#include "view/notice.h"
#include "view/view.h"
#include "warpglass/signature.h"

namespace warpglass::gui {
namespace {

constexpr int kMostRowsInFigure = 120, kMostOutputLinesInSight = 6;

class ProgramView final : public View {
 public:
  explicit ProgramView(Workspace& workspace) : View(workspace, "program", tr("Program"), Pane::Time) {
    buildContent();
    connectPicture();
    connect(scroller_, &QScrollBar::valueChanged, picture_, qOverload<>(&QWidget::update));
    connect(extract_, &QPushButton::clicked, this, &ProgramView::experimentWithLaunch);
    connect(simulate_, &QPushButton::clicked, this, [&workspace] {
      workspace.edit([](Experiment& experiment) { experiment.device = {DeviceChoice::Kind::Simulator}; });
      workspace.run();
    });
    refreshOn({&Workspace::resultChanged, &Workspace::selectionChanged, &Workspace::progressed});
    showOnlyFor(Audience::Programs);
  }

  void paintFigure(QPainter& painter, const QRectF& whole, const FigureSettings&) override {
    if (!chart_) return;
    QRectF rect = whole;
    paintLabel(painter, takeTop(rect, theme().line(Type::Heading)), Qt::AlignLeft, chart_->heading(), Type::Strong);
    QRectF printed = takeBottom(rect, outputHeight());
    rect = CallPicture::legend().paintBelow(painter, rect);
    const bool allFit = CallPicture::rowsIn(rect.height()) >= chart_->rowCount();
    if (!allFit) rect.setBottom(rect.bottom() - theme().line());
    const CallPicture picture(*chart_, rect, allFit ? 0 : scroller_->value());
    picture.paint(painter, {.launch = launchInFocus()});
    if (!allFit) {
      paintLabel(painter, {rect.bottomLeft(), QSizeF(rect.width(), theme().line())}, Qt::AlignLeft,
                 tr("%1 of %2 rows are shown.").arg(countText(picture.rowsInSight()), countText(chart_->rowCount())),
                 Type::Small, theme().mutedText);
    }
    if (printed.isEmpty()) return;
    paintLabel(painter, takeTop(printed, 1.5 * theme().line()), Qt::AlignLeft, tr("Output"), Type::Strong);
    for (const QString& line : output_->excerpt())
      paintLabel(painter, takeTop(printed, theme().line(Type::Code)), Qt::AlignLeft, line.left(400), Type::Code);
  }

  double figureHeight(double width) const override {
    const int rows = chart_ ? std::min(chart_->rowCount(), kMostRowsInFigure) : 0;
    return theme().line(Type::Heading) + CallPicture::heightOf(rows) + CallPicture::legend().heightBelow(width) +
           theme().line() / 2 + outputHeight();
  }
  QString figureTitle() const override { return tr("The program's calls, streams and memory"); }
  Table table() const override { return chart_ ? chart_->table() : Table(); }

 protected:
  void refresh() override {
    const bool running = workspace().activity() == Workspace::Activity::Running;
    const RunRecord* shown = workspace().shown();
    if (!shown || !shown->result->program) {
      chart_.reset();
    } else if (!chart_ || &chart_->result() != shown->result.get()) {
      takeResult(shown->result);
    }
    if (running && workspace().experiment().is<UserProgram>()) return showRunning();
    setPlaceholder(chart_ ? QString() : whyNoRecording());
    if (!chart_) return;

    upper_->show();
    output_->display(chart_->run().output, chart_->run().errors);
    if (std::exchange(needsFitting_, false)) fitOutput();
    heading_->setText(chart_->heading());
    simulate_->setVisible(chart_->result().device.isGpu());
    extract_->setVisible(!chart_->result().device.isGpu() && !chart_->result().launches.empty() &&
                         !theme().presenting());
    extract_->setEnabled(std::holds_alternative<Subject>(programLaunchOf(workspace())));
    followFocus();
    fitScroller();
  }

  bool eventFilter(QObject*, QEvent* event) override {
    if (event->type() == QEvent::Resize) fitScroller();
    if (event->type() == QEvent::MouseButtonDblClick && chosen_) open();
    return event->type() == QEvent::Wheel && QApplication::sendEvent(scroller_, event);
  }

 private:
  void buildContent() {
    picture_->setObjectName("calls");
    picture_->setAccessibleName(tr("The program's calls"));
    picture_->setFocusPolicy(Qt::StrongFocus);
    picture_->installEventFilter(this);
    heading_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    extract_->setToolTip(
        tr("Puts the launch in focus in the form, with its real inputs, and with its output as the reference."));
    simulate_->setToolTip(tr("Pictures and findings come from the simulator."));

    auto* head = new QHBoxLayout;
    head->setContentsMargins(10, 8, 10, 0);
    head->addWidget(heading_, 1);
    for (QPushButton* button : {extract_, simulate_}) {
      setLook(button, Look::Link);
      head->addWidget(button);
    }
    auto* grid = new QGridLayout(upper_);
    grid->setContentsMargins({});
    grid->setSpacing(0);
    grid->addLayout(head, 0, 0, 1, 2);
    grid->addWidget(complaint_, 1, 0, 1, 2);
    grid->addWidget(picture_, 2, 0);
    grid->addWidget(scroller_, 2, 1);
    grid->setRowStretch(2, 1);

    auto* lower = new QWidget;
    auto* column = new QVBoxLayout(lower);
    column->setContentsMargins(10, 0, 10, 6);
    column->setSpacing(3);
    column->addWidget(makeLabel(tr("OUTPUT"), Look::Section));
    column->addWidget(output_, 1);

    halves_->addWidget(upper_);
    halves_->addWidget(lower);
    halves_->setStretchFactor(0, 1);
    halves_->setChildrenCollapsible(false);
    setContent(halves_);
  }

  void connectPicture() {
    picture_->onHover = [this](const std::optional<QPointF>& point) {
      hovered_ = point && chart_ ? onScreen().rowAt(*point) : std::nullopt;
      hoveredAllocation_ = hovered_ ? onScreen().allocationAt(*point) : std::nullopt;
      const ProgramCall* call = hovered_ ? chart_->callIn(*hovered_) : nullptr;
      picture_->setCursor(call && call->launch ? Qt::PointingHandCursor : Qt::ArrowCursor);
      picture_->setToolTip(hovered_ ? plainToolTip(note()) : QString());
      picture_->update();
    };
    picture_->onClick = [this](const QPointF& point) {
      if (const auto row = chart_ ? onScreen().rowAt(point) : std::nullopt) choose(*row);
    };
    picture_->onKey = [this](int key) { return chart_ && press(key); };
  }

  QString whyNoRecording() const {
    if (!workspace().experiment().is<UserProgram>())
      return tr("Open or paste a whole program, with its main, and press Run.");
    return workspace().resultIsCurrent() ? tr("The program was not started. Findings says why.")
                                         : tr("Press Run to see this.");
  }

  void takeResult(std::shared_ptr<const Result> result) {
    chart_.emplace(std::move(result));
    chosen_ = hovered_ = hoveredAllocation_ = std::nullopt;
    followed_.reset();
    needsFitting_ = true;
    extractor_.cancel();
    complaint_->hide();
    fitScroller();
    scroller_->setValue(0);
    // A long program opens on its first mistake.
    const auto isError = [this](const CallChart::Row& row) {
      return row.kind == CallChart::Row::Kind::Finding &&
             chart_->result().findings[row.index].severity == Severity::Error;
    };
    const auto first = std::ranges::find_if(chart_->rows(), isError);
    if (first != chart_->rows().end()) bringIntoSight(static_cast<int>(first - chart_->rows().begin()));
  }

  void showRunning() {
    const Progress& progress = workspace().progress();
    const bool hasPrinted = !progress.output.empty() || !progress.errors.empty();
    setPlaceholder(hasPrinted || chart_ ? QString() : tr("Running…"));
    upper_->setVisible(chart_.has_value());
    if (hasPrinted) output_->display(progress.output, progress.errors);
  }

  void fitOutput() {
    const int lines = std::clamp(output_->document()->blockCount(), 1, kMostOutputLinesInSight);
    const int wanted = static_cast<int>(lines * QFontMetricsF(theme().font(Type::Code)).lineSpacing() + theme().px(46));
    halves_->setSizes({std::max(height() - wanted, wanted), wanted});
  }

  void fitScroller() {
    if (!chart_) return;
    const int rows = CallPicture::rowsIn(rowsRect().height());
    scroller_->setRange(0, std::max(chart_->rowCount() - rows, 0));
    scroller_->setPageStep(rows);
    scroller_->setVisible(scroller_->maximum() > 0);
    picture_->update();
  }

  void bringIntoSight(int row) {
    scroller_->setValue(std::clamp(scroller_->value(), row + 1 - scroller_->pageStep(), row));
  }

  /// Another view, or --launch, may have moved it.
  void followFocus() {
    const std::optional<int> focus = workspace().focus();
    if (std::exchange(followed_, focus) == focus || !focus) return;
    const std::optional<int> call = chart_->run().launches.at(*focus).call;
    if (!call || (chosen_ && !chart_->callIn(*chosen_))) return;
    chosen_ = chart_->rowOfCall(*call);
    fitScroller();
    bringIntoSight(*chosen_);
  }

  std::optional<int> launchInFocus() const {
    const bool isShown = workspace().result() == &chart_->result() && !chart_->run().launches.empty();
    return isShown ? std::optional(workspace().focus().value_or(chart_->result().mainLaunch)) : std::nullopt;
  }

  double outputHeight() const {
    const auto lines = static_cast<double>(output_->excerpt().size());
    return lines > 0 ? 1.5 * theme().line() + lines * theme().line(Type::Code) : 0;
  }

  QRectF rowsRect() const { return picture_->paintedRect().adjusted(0, -theme().px(6), 0, -theme().line()); }
  CallPicture onScreen() const { return {*chart_, rowsRect(), scroller_->value()}; }

  QString note() const {
    if (hoveredAllocation_) return chart_->describeAllocation(*hoveredAllocation_);
    return hovered_ ? chart_->describe(*hovered_) : QString();
  }

  void paintScreen(QPainter& painter, QRectF rect) const {
    if (!chart_) return;
    onScreen().paint(painter, {chosen_, hovered_, launchInFocus()});
    rect = takeBottom(rect, theme().line()).translated(0, theme().px(4));
    Legend legend = CallPicture::legend();
    while (legend.heightBelow(rect.width()) > rect.height()) legend.entries.erase(legend.entries.begin());
    const QString words = !hovered_ && chosen_ && picture_->hasFocus() ? chart_->describe(*chosen_) : note();
    if (words.isEmpty()) legend.paintBelow(painter, rect);
    paintSqueezed(painter, rect, Qt::AlignLeft, words);
  }

  /// A launch comes into focus with its kernel's line; any other row selects its own.
  void choose(int row) {
    chosen_ = row;
    bringIntoSight(row);
    picture_->setAccessibleDescription(chart_->describe(row));
    picture_->update();
    if (workspace().result() != &chart_->result()) return;
    const CallChart::Row& chosen = chart_->rows()[row];
    if (chosen.kind == CallChart::Row::Kind::Finding)
      return selectFinding(workspace(), chart_->result().findings[chosen.index]);
    SourceLine source = chart_->sourceOf(row);
    if (const ProgramCall* call = chart_->callIn(row); call && call->launch) {
      workspace().focusLaunch(*call->launch);
      if (const SourceLine& kernel = chart_->run().launches.at(*call->launch).kernel; kernel.line > 0) source = kernel;
    }
    if (source.line > 0) workspace().selectLine(source.file, source.line);
  }

  void open() {
    const ProgramCall* call = chart_->callIn(*chosen_);
    const bool isFinding = chart_->rows()[*chosen_].kind == CallChart::Row::Kind::Finding;
    workspace().reveal(isFinding ? "findings" : call && call->launch ? "launch" : "kernel");
  }

  bool press(int key) {
    const auto move = [this](int rows) { choose(std::clamp(chosen_.value_or(-1) + rows, 0, chart_->rowCount() - 1)); };
    switch (key) {
      case Qt::Key_Up: move(-1); break;
      case Qt::Key_Down: move(1); break;
      case Qt::Key_PageUp: move(-scroller_->pageStep()); break;
      case Qt::Key_PageDown: move(scroller_->pageStep()); break;
      case Qt::Key_Home: choose(0); break;
      case Qt::Key_End: choose(chart_->rowCount() - 1); break;
      case Qt::Key_Left:
      case Qt::Key_Right:
        chosen_.reset();
        workspace().focusLaunch(launchInFocus().value_or(0) + (key == Qt::Key_Left ? -1 : 1));
        break;
      case Qt::Key_Return:
        if (chosen_) open();
        break;
      default: return false;
    }
    return true;
  }

  void experimentWithLaunch() {
    const std::variant<Subject, QString> launch = programLaunchOf(workspace());
    const auto* subject = std::get_if<Subject>(&launch);
    if (!subject) return;
    extractor_.ask(
        ExtractLaunch{subject->run, *subject->launch},
        [this](Experiment experiment) {
          experiment.device = workspace().experiment().device;
          workspace().openExperiment(std::move(experiment));
          workspace().run();
        },
        [this](const Refusal& why) { complaint_->post(Look::Warning, toQt(why.message())); });
  }

  std::optional<CallChart> chart_;
  std::optional<int> chosen_, hovered_, hoveredAllocation_;
  std::optional<int> followed_;  ///< The launch in focus that has been scrolled to.
  bool needsFitting_ = false;
  Asker extractor_{workspace().link()};

  QSplitter* halves_ = new QSplitter(Qt::Vertical);
  QWidget* upper_ = new QWidget;
  QLabel* heading_ = makeLabel({}, Look::Strong);
  QPushButton* extract_ = new QPushButton(tr("Experiment with this launch"));
  QPushButton* simulate_ = new QPushButton(tr("Run it on the simulator"));
  Notice* complaint_ = new Notice(Notice::Form::Strip);
  Picture* picture_ = new Picture([this](QPainter& painter, const QRectF& rect) { paintScreen(painter, rect); });
  QScrollBar* scroller_ = new QScrollBar(Qt::Vertical);
  OutputPanel* output_ = new OutputPanel;
};

}  // namespace

View* makeProgramView(Workspace& workspace) { return new ProgramView(workspace); }

}  // namespace warpglass::gui
