// The Launch view: the grid's blocks, warps and threads over what they wrote.
#include <QComboBox>
#include <QPainter>
#include <QPushButton>
#include <QVBoxLayout>
#include <algorithm>

#include "launch/extension.h"
#include "launch/launch_canvas.h"
#include "launch/launch_summary.h"
#include "launch/library_picture.h"
#include "launch/wiring.h"
#include "mapping/map_painter.h"
#include "mapping/mapping_view.h"
#include "model/program_launch.h"

namespace warpglass::gui {
namespace {

// The first answer comes soon, for a picture that follows the fields; then it fills in for a few seconds.
constexpr double kFirstSliceSeconds = 0.03, kSliceSeconds = 0.2;
constexpr int kSlicesUnasked = 30;

class LaunchView final : public MappingView, public Hinting {
 public:
  explicit LaunchView(Workspace& workspace) : MappingView(workspace, "launch", tr("Launch"), Pane::Launch) {
    addControls();
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(heading_);
    column->addWidget(canvas_, 1);
    column->addWidget(diagram_, 1);
    setContent(content);

    heading_->setObjectName("heading");
    diagram_->setObjectName("diagram");
    diagram_->setAccessibleName(tr("Threads and the elements that they write"));
    diagram_->setFocusPolicy(Qt::StrongFocus);
    diagram_->onClick = [this](const QPointF& point) { clickWiring(point); };
    diagram_->onKey = [this](int key) { return stepThroughWiring(key); };
    canvas_->onForgotten = [this] { start(); };
    // Other views need the element's thread even while this one is behind a tab.
    connect(&workspace, &Workspace::selectionChanged, this, [this] { findWriter(false); });
    connect(&workspace, &Workspace::previewChanged, this, [this] { findWriter(true); });
  }

  void paintFigure(QPainter& painter, const QRectF& whole, const FigureSettings&) override {
    QRectF rect = whole;
    if (!library_ && survey_) paintHeading(painter, takeTop(rect, headingHeight()));
    if (showsDiagram()) return paintDiagram(painter, rect);
    canvas_->setLegend(legend(false));  // In the figure's theme, and afterwards in the screen's again.
    canvas_->paint(painter, rect);
    invalidate();
  }

  std::vector<Hint> hintsIn(const QRectF& whole) const override {
    if (!showsDiagram()) return canvas_->hintsOfLastPainting();
    if (!showsWiring()) return {};
    return Wiring(*survey_, *output(), wiringRect(whole.adjusted(0, headingHeight(), 0, 0))).hints();
  }

  double figureHeight(double width) const override {
    if (library_) return heightOfLibraryLaunches(*library_);
    return headingHeight() +
           (showsDiagram() ? Wiring::naturalHeight() + 3 * theme().line() : canvas_->figureHeight(width));
  }

  QString figureTitle() const override {
    if (library_) return tr("The kernels that the library launched");
    return output() ? tr("Which thread writes each element of %1").arg(toQt(output()->tensor.name))
                    : tr("The grid's blocks and threads");
  }

  Table table() const override {
    if (library_) return tableOfLaunches(*library_);
    return tableOfWriters(target_ ? std::optional(target_->subject) : std::nullopt, shown_.tensor);
  }

 protected:
  void refresh() override {
    library_ = libraryRun() ? workspace().shown()->result : nullptr;
    std::optional<Target> target = library_ ? std::nullopt : targetOrPlaceholder();
    if (!target) {
      observer_.cancel();
      target_.reset();
      survey_.reset();
      const Preview* preview = workspace().preview();
      if (preview && !preview->launch && workspace().experiment().is<BuiltIn>())
        setPlaceholder(preview->device.isGpu() ? tr("The library chooses its own kernels. Press Run to see them.")
                                               : tr("The library chooses its own kernels, which only a GPU can run."));
      if (library_) present();
    } else if (target != target_ || (!surveyIsCurrent_ && !observer_.busy())) {  // What was refused may work now.
      target_ = std::move(target);
      start();
    } else if (survey_ && surveyIsCurrent_) {
      present();
    }
  }

 private:
  struct Arrangement {
    enum class Kind { Wires, Output, Grid };
    Kind kind = Kind::Grid;
    std::string tensor;

    bool operator==(const Arrangement&) const = default;
  };

  void addControls() {
    kernel_ = addChoice("kernel", {});
    arrangement_ = addChoice("arrangement", tr("Show"));
    colouring_ = addChoice("colouring", tr("Colour by"), {tr("block"), tr("warp"), tr("lane")});
    scope_ = addScopeChoice(tr("Select"));
    kernel_->setAccessibleName(tr("Which launch"));
    rest_->setObjectName("rest");
    addControl(rest_);
    connect(kernel_, &QComboBox::activated, &workspace(), &Workspace::focusLaunch);
    connect(arrangement_, &QComboBox::activated, this, [this](int index) {
      wanted_ = arrangements_.at(index);
      invalidate();
    });
    connect(colouring_, &QComboBox::currentIndexChanged, this, [this] { invalidate(); });
    connect(rest_, &QPushButton::clicked, this, [this] {
      slicesLeft_ = std::numeric_limits<int>::max();
      observe(kSliceSeconds);
      invalidate();
    });
  }

  void start() {
    surveyIsCurrent_ = false;
    slicesLeft_ = kSlicesUnasked;
    if (target_) observe(kFirstSliceSeconds);
  }

  void observe(double seconds) {
    observer_.ask(
        ObserveLaunch{target_->subject, seconds},
        [this](LaunchSurvey survey) {
          survey_ = std::move(survey);
          surveyIsCurrent_ = true;
          if (!survey_->finished && slicesLeft_-- > 0) observe(kSliceSeconds);
          if (survey_->finished) findWriter(false);
          present();
        },
        showRefusal());
  }

  /// Gives the selection the thread that wrote its element.
  void findWriter(bool again) {
    const Selection selection = workspace().selection();
    const std::variant<Target, QString> found = findTarget();
    const auto* target = std::get_if<Target>(&found);
    if (!target || !selection.element) return finder_.cancel();
    if (selection.thread && !again) return;
    finder_.ask(
        ReadWriters{target->subject, selection.element->tensor, selection.element->index},
        [this, element = selection.element, shape = target->shape](const Writers& writers) {
          Selection now = workspace().selection();
          if (now.element != element) return;
          now.thread = hasThread(writers.mark(0)) ? std::optional(threadOf(writers.threads[0], shape)) : std::nullopt;
          workspace().select(now);
          if (now.thread && survey_ && surveyIsCurrent_ && !survey_->finished && !observer_.busy()) observe(0);
        },
        // The form has moved on to an experiment without that element.
        [](const Refusal&) {});
  }

  void listArrangements() {
    arrangements_.clear();
    QStringList names;
    for (const OutputSurvey& one : survey_->outputs) {
      if (one.links) {
        arrangements_.push_back({Arrangement::Kind::Wires, one.tensor.name});
        names << tr("threads → %1").arg(toQt(one.tensor.name));
      }
      arrangements_.push_back({Arrangement::Kind::Output, one.tensor.name});
      names << tr("output %1").arg(toQt(one.tensor.name));
    }
    arrangements_.emplace_back();
    names << tr("the grid");

    // Where few threads write at all, as in a reduction, the output says little about the launch.
    const std::int64_t observed = survey_->blocksObserved * survey_->launch.shape.block.volume();
    const bool fewWrite = 8 * (observed - survey_->idleThreads - survey_->helperThreads) < survey_->helperThreads;
    auto current = std::ranges::find(arrangements_, wanted_);
    if (current == arrangements_.end()) current = fewWrite ? arrangements_.end() - 1 : arrangements_.begin();
    shown_ = *current;
    setItems(*arrangement_, names, static_cast<int>(current - arrangements_.begin()));
  }

  void listLaunches() {
    const bool isOfRun = workspace().resultIsCurrent() || (target_ && target_->subject.run != 0);
    const Result* result = isOfRun ? workspace().result() : nullptr;
    const bool several =
        result && result->launches.size() > 1 && !std::ranges::all_of(result->launches, &LaunchInfo::fromLibrary);
    kernel_->setVisible(several);
    if (!several) return;
    QStringList names;
    for (const LaunchInfo& launch : result->launches)
      names
          << QString("%1. %2").arg(ordinalOf(*result, static_cast<int>(names.size()))).arg(toQt(launch.name).left(16));
    setItems(*kernel_, names, workspace().focus().value_or(result->mainLaunch));
  }

  void present() {
    setPlaceholder({});
    for (QWidget* part : std::initializer_list<QWidget*>{arrangement_, colouring_, heading_})
      part->setVisible(!library_);
    listLaunches();
    rest_->setVisible(survey_ && !survey_->finished && !observer_.busy());
    // There is no room for all; the Thread view has this choice too.
    scope_->setVisible(!library_ && kernel_->isHidden() && rest_->isHidden());
    if (survey_) {
      listArrangements();
      heading_->setAccessibleDescription(totalsText(survey_->launch.shape) + ". " + summary());
    }
    heading_->setFixedHeight(static_cast<int>(headingHeight()));
    diagram_->setVisible(showsDiagram());
    canvas_->setVisible(!showsDiagram());
    if (!showsDiagram()) {
      canvas_->setLegend(legend());
      canvas_->setContent({target_->subject, survey_->launch.shape, output() ? std::optional(*output()) : std::nullopt,
                           colouring(), survey_->blocksObserved, summary(), chosenThread(survey_->launch.shape)});
    }
    heading_->update();
    diagram_->update();
  }

  const OutputSurvey* output() const {
    if (!survey_) return nullptr;
    const auto found =
        std::ranges::find(survey_->outputs, shown_.tensor, [](const auto& one) { return one.tensor.name; });
    return found == survey_->outputs.end() ? nullptr : &*found;
  }
  bool showsDiagram() const { return library_ || !survey_ || shown_.kind == Arrangement::Kind::Wires; }
  bool showsWiring() const {
    return !library_ && shown_.kind == Arrangement::Kind::Wires && output() && output()->links;
  }
  Colouring colouring() const { return static_cast<Colouring>(colouring_->currentIndex()); }

  Legend legend(bool onScreen = true) const {
    Legend legend;
    if (!survey_) return legend;
    const OutputSurvey* tensor = output();
    const auto add = [&](Mark mark, std::int64_t count) {
      if (count > 0) legend.entries.push_back(legendEntry(mark, !tensor));
    };
    addColouring(legend, colouring(), survey_->launch.shape);
    if (showsWiring() && colouring() == Colouring::Lane) legend.entries.push_back({tr("colour: lane"), laneColour(8)});
    add(Mark::Combined, tensor ? tensor->combined : 0);
    add(Mark::Unwritten, unwrittenIn(*survey_, tensor));
    add(Mark::WrittenTwice, tensor ? tensor->writtenTwice : 0);
    add(Mark::OutOfRange, tensor ? tensor->outOfRange : survey_->strayedThreads);
    add(Mark::Helper, showsWiring() ? 0 : survey_->helperThreads);
    add(Mark::Idle, survey_->idleThreads + (showsWiring() ? survey_->helperThreads : 0));
    if (showsWiring() && survey_->helperThreads > 0) legend.entries.back().label = tr("writes nothing");
    add(Mark::Pending, isComplete(*survey_) ? 0 : 1);
    if (!showsWiring() && (onScreen || workspace().selection().thread)) {
      legend.entries.push_back({tr("selected"), theme().accent, Legend::Swatch::Outline});
    }
    return legend;
  }

  QString summary() const { return summaryOf(*survey_, output()); }

  static double headingHeight() { return theme().line(Type::Strong) + theme().line(Type::Small) + theme().px(4); }

  void paintHeading(QPainter& painter, QRectF rect) const {
    if (!survey_) return;
    const LaunchInfo& launch = survey_->launch;
    const QString totals = totalsText(launch.shape), call = toQt(launch.name) + toQt(formatLaunch(launch.shape));
    const QRectF first = takeTop(rect, theme().line(Type::Strong));
    paintLabel(painter, first, Qt::AlignLeft, totals, Type::Strong);
    paintSqueezed(painter, first.adjusted(theme().widthOf(totals, Type::Strong) + theme().px(14), 0, 0, 0),
                  Qt::AlignRight, call, theme().mutedText, Type::Code);
    paintLabel(painter, takeTop(rect, theme().line(Type::Small)), Qt::AlignLeft, resourcesText(launch), Type::Small,
               theme().mutedText);
  }

  static QRectF wiringRect(const QRectF& rect) { return rect.adjusted(0, 0, 0, -3 * theme().line()); }

  void paintDiagram(QPainter& painter, const QRectF& rect) const {
    if (library_) return paintLibraryLaunches(painter, rect, *library_);
    if (!showsWiring()) return;
    Wiring(*survey_, *output(), wiringRect(rect)).paint(painter, colouring(), workspace().selection());
    QRectF below = legend().paintBelow(painter, rect);
    below.setTop(wiringRect(rect).bottom() + theme().px(2));
    paintSentence(painter, below, summary());
  }

  void clickWiring(const QPointF& point) {
    if (!showsWiring()) return;
    const Wiring wiring(*survey_, *output(), wiringRect(diagram_->paintedRect()));
    if (const auto thread = wiring.threadAt(point)) choose(*thread);
    if (const auto index = wiring.elementAt(point)) {
      Selection selection = workspace().selection();
      selection.thread.reset();
      selection.element = {output()->tensor.name, *index};
      workspace().select(selection);
    }
  }

  bool stepThroughWiring(int key) {
    if (!showsWiring() || (key != Qt::Key_Left && key != Qt::Key_Right)) return false;
    const LaunchShape& shape = survey_->launch.shape;
    const std::optional<ThreadId>& now = workspace().selection().thread;
    const std::int64_t moved = now ? now->block.x * shape.block.x + now->thread.x + (key == Qt::Key_Left ? -1 : 1) : 0;
    const std::int64_t next = std::clamp<std::int64_t>(moved, 0, shape.threads() - 1);
    choose({{next / shape.block.x, 0, 0}, {next % shape.block.x, 0, 0}});
    return true;
  }

  Asker observer_{workspace().link()}, finder_{workspace().link()};
  std::optional<Target> target_;
  std::optional<LaunchSurvey> survey_;  ///< The last launch's stays up until the next one's comes.
  bool surveyIsCurrent_ = false;
  int slicesLeft_ = 0;
  std::shared_ptr<const Result> library_;
  std::vector<Arrangement> arrangements_;
  std::optional<Arrangement> wanted_;
  Arrangement shown_;

  QComboBox *kernel_ = nullptr, *arrangement_ = nullptr, *colouring_ = nullptr, *scope_ = nullptr;
  QPushButton* rest_ = new QPushButton(tr("Observe the rest"));
  Picture* heading_ =
      new Picture([this](QPainter& painter, const QRectF& rect) { paintHeading(painter, rect.translated(0, -4)); });
  Picture* diagram_ = new Picture([this](QPainter& painter, const QRectF& rect) { paintDiagram(painter, rect); });
  LaunchCanvas* canvas_ = new LaunchCanvas(workspace());
};

}  // namespace

std::unique_ptr<Extension> makeLaunchExtension() { return extensionOf({.views = {makeView<LaunchView>}}); }

}  // namespace warpglass::gui
