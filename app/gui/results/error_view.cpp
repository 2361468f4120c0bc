// The error heatmap.
#include <QComboBox>
#include <QPainter>
#include <QToolButton>

#include "results/error_picture.h"
#include "results/result_views.h"
#include "view/sheet_canvas.h"
#include "view/view.h"

namespace warpglass::gui {
namespace {

constexpr double kCellPixelsAfterJump = 24;
constexpr int kErrorTableSide = 512;

QString describeElement(const TensorInfo& tensor, const ElementReport& report) {
  const int digits = isInteger(tensor.type) || tensor.type == DataType::F64 ? 16 : 7;
  const QString element = toQt(tensor.formatElement(report.index));
  const QString reference = QString::number(report.reference.value_or(NAN), 'g', digits);
  if (report.level == level::kUnwritten) return tr("%1 was never written   reference %2").arg(element, reference);
  return tr("%1 = %2   reference %3   error %4   tolerance %5")
      .arg(element, QString::number(report.value, 'g', digits), reference, QString::number(report.error, 'g', 2),
           QString::number(report.tolerance, 'g', 2));
}

/// A row for each pixel: an element, or the worst of those that it covers.
void addRowsOfMap(const ErrorMap& map, const Table::AddRow& addRow) {
  const Region& region = map.region;
  const auto edge = [](std::int64_t pixel, int pixels, std::int64_t cells) { return pixel * cells / pixels; };
  for (int y = 0; y < map.height; ++y) {
    for (int x = 0; x < map.width; ++x) {
      const ErrorLevel error = map.levels[std::size_t(y) * map.width + x];
      if (error == level::kNoElement) continue;
      const std::int64_t top = edge(y, map.height, region.rows), left = edge(x, map.width, region.columns);
      const char* state = error == level::kUnwritten    ? "unwritten"
                          : error == level::kNotANumber ? "nan"
                          : error > level::kAtTolerance ? "wrong"
                          : error == level::kExact      ? "exact"
                                                        : "right";
      const bool bounded = error < level::kFarOut;
      addRow({region.slice ? Table::Cell(*region.slice) : QString(), region.top + top, region.left + left,
              edge(y + 1, map.height, region.rows) - top, edge(x + 1, map.width, region.columns) - left, QString(state),
              bounded ? Table::Cell(error == level::kExact ? 0.0 : level::ratioOf(error)) : QString()});
    }
  }
}

class ErrorView final : public View {
 public:
  explicit ErrorView(Workspace& workspace) : View(workspace, "error", tr("Error"), Pane::Data) {
    showOnlyFor(Audience::Kernels);
    canvas_->setObjectName("errorMap");
    canvas_->setAccessibleName(tr("Error map"));
    canvas_->offerAllSlices(tr("All slices"));
    tensors_->setAccessibleName(tr("Tensor"));
    addControl(tensors_);
    first_ =
        addJump(tr("First mismatch"), [](const Check& check) { return check.firstMismatch.value_or(check.worst); });
    addJump(tr("Worst element"), [](const Check& check) { return check.worst; });
    addControl(canvas_->slicePicker());
    setContent(canvas_);
    refreshOn({&Workspace::resultChanged, &Workspace::selectionChanged});
    connect(tensors_, &QComboBox::activated, this, &ErrorView::invalidate);
    connect(canvas_, &SheetCanvas::frameChanged, this, &ErrorView::askDetail);
    connect(canvas_, &SheetCanvas::hovered, this, &ErrorView::hover);
    connect(canvas_, &SheetCanvas::picked, this, &ErrorView::pick);
  }

  QString figureTitle() const override { return check_ ? tr("The error of %1").arg(toQt(check_->tensor)) : title(); }
  QString figureCaption() const override {
    if (!check_) return View::figureCaption();
    return tr("Each pixel shows the worst element under it. Tolerance: %1").arg(toQt(check_->toleranceRule)) + '\n' +
           View::figureCaption();
  }
  double figureHeight(double width) const override { return canvas_->figureHeight(width); }
  void paintFigure(QPainter& painter, const QRectF& rect, const FigureSettings&) override {
    canvas_->paint(painter, rect);
  }

  Table table() const override {
    Table table{{"slice", "row", "column", "rows", "columns", "state", "error_over_tolerance"}};
    if (!check_) return table;
    const ReadErrorMap request{result_->id, check_->tensor, canvas_->frame().visible, kErrorTableSide, kErrorTableSide};
    table.moreRows = [request, kept = kept_, overview = check_->overview](Engine& engine, const Context& context,
                                                                          const Table::AddRow& addRow) {
      addRowsOfMap(kept ? engine.ask(request, context) : overview, addRow);
    };
    return table;
  }

 protected:
  void refresh() override {
    const RunRecord* shown = workspace().shown();
    const int number = shown ? shown->number : 0;
    const bool otherRun = std::exchange(runNumber_, number) != number;
    if (otherRun) takeRun(shown ? shown->result : nullptr);
    const Check* check = tensors_->count() > 0 ? &result_->checks.at(tensors_->currentIndex()) : nullptr;
    if (otherRun || check != check_) takeCheck(check);
    if (!check_) {
      if (!resultOrPlaceholder()) return;
      if (result_->onlyEstimated) return setPlaceholder(tr("Only the time was estimated. Run checks the output too."));
      return setPlaceholder(
          result_->verdict == Verdict::Unchecked
              ? tr("There is no reference to compare with. Choose one in the form to see errors here.")
              : tr("This run left no output to compare."));
    }
    setPlaceholder({});
    canvas_->setLegend(errorLegend(*check_));
    showSelection();
  }

 private:
  QToolButton* addJump(const QString& label, ElementReport (*elementOf)(const Check&)) {
    auto* button = new QToolButton;
    button->setText(label);
    button->setToolTip(tr("Zoom in on this element. A double click on the map shows it all again."));
    connect(button, &QToolButton::clicked, this, [this, elementOf] {
      const ElementReport element = elementOf(*check_);
      canvas_->reveal(canvas_->sheet().cellOf(element.index), kCellPixelsAfterJump);
      select(element);
    });
    addControl(button);
    return button;
  }

  void takeRun(std::shared_ptr<const Result> result) {
    result_ = std::move(result);
    tensors_->clear();
    for (std::size_t i = 0; result_ && i < result_->checks.size(); ++i)
      tensors_->addItem(toQt(result_->checks[i].tensor));
    tensors_->setVisible(tensors_->count() > 1);
  }

  void takeCheck(const Check* check) {
    for (Asker* asker : {&detailer_, &hoverer_, &picker_, &describer_}) asker->cancel();
    tensor_ = check ? result_->tensor(check->tensor) : nullptr;
    check_ = tensor_ ? check : nullptr;
    detail_ = {};
    selected_.reset();
    if (!check_) return;
    kept_ = result_->id != 0;
    overview_ = ErrorPicture(check_->overview);
    first_->setVisible(check_->firstMismatch.has_value());
    canvas_->setTensor(*tensor_);
    canvas_->setAccessibleDescription(tr("Tolerance: %1").arg(toQt(check_->toleranceRule)));
    askDetail();
  }

  void paintCells(QPainter& painter, const SheetFrame& frame) const {
    const bool detailed = !detail_.empty() && detail_.region().slice == frame.visible.slice;
    const bool overviewApplies = !frame.visible.slice || canvas_->sheet().slices == 1 || !kept_;
    const bool covered = detailed && detail_.region() == frame.visible;
    if (overviewApplies && !covered) overview_.paint(painter, frame);
    if (detailed) detail_.paint(painter, frame);
    if (detailed || overviewApplies) (detailed ? detail_ : overview_).paintMismatches(painter, frame);
  }

  void askDetail() {
    canvas_->slicePicker()->setEnabled(kept_);
    if (!check_ || !kept_) return;
    const SheetFrame frame = canvas_->frame();
    const ReadErrorMap request{result_->id, check_->tensor, frame.visible, frame.pixels.width(), frame.pixels.height()};
    detailer_.work(
        [request](Engine& engine, const Context& context) { return ErrorPicture(engine.ask(request, context)); },
        [this](ErrorPicture picture) {
          detail_ = std::move(picture);
          canvas_->update();
        },
        [this](const Refusal&) { loseTensors(); });
  }

  /// The engine holds only its latest runs; of the others there is the reduced map.
  void loseTensors() {
    kept_ = false;
    canvas_->slicePicker()->setEnabled(false);
    showNote();
  }

  void askElement(Asker& asker, const Region& cells, const std::function<void(const ElementReport&)>& take) {
    const Sheet& sheet = canvas_->sheet();
    if (!check_ || !kept_ || !sheet.indexOf({cells.slice.value_or(0), cells.top, cells.left})) return;
    asker.ask(ReadElement{result_->id, check_->tensor, sheet.clip(cells)}, take,
              [this](const Refusal&) { loseTensors(); });
  }

  void hover(const std::optional<Region>& cells) {
    hoverer_.cancel();
    if (!cells) return showNote();
    askElement(hoverer_, *cells,
               [this](const ElementReport& report) { canvas_->setNote(describeElement(*tensor_, report)); });
  }

  void pick(const Region& cells) {
    askElement(picker_, cells, [this](const ElementReport& report) { select(report); });
  }

  void select(const ElementReport& report) {
    selected_ = report;
    showNote();
    workspace().select({.element = Selection::Element{check_->tensor, report.index}});
  }

  void showSelection() {
    const auto& element = workspace().selection().element;
    const bool ours = element && element->tensor == check_->tensor;
    const auto cell = ours ? std::optional(canvas_->sheet().cellOf(element->index)) : std::nullopt;
    canvas_->setMark(cell);
    describer_.cancel();
    if (!ours || (selected_ && selected_->index != element->index)) selected_.reset();
    showNote();
    if (!cell || selected_) return;
    canvas_->reveal(*cell);
    askElement(describer_, {cell->row, cell->column, 1, 1, cell->slice}, [this](const ElementReport& report) {
      selected_ = report;
      showNote();
    });
  }

  void showNote() {
    if (!check_) return;
    const bool reduced = std::ssize(check_->overview.levels) < tensor_->elements();
    canvas_->setNote(selected_           ? describeElement(*tensor_, *selected_)
                     : !kept_ && reduced ? tr("Only a reduced map was kept. Run it again to zoom to single elements.")
                                         : tr("Largest error %1, largest tolerance %2")
                                               .arg(check_->maxAbsError, 0, 'g', 2)
                                               .arg(check_->maxTolerance, 0, 'g', 2));
  }

  SheetCanvas* canvas_ =
      new SheetCanvas([this](QPainter& painter, const SheetFrame& frame) { paintCells(painter, frame); });
  QComboBox* tensors_ = new QComboBox;
  QToolButton* first_;
  Asker detailer_{workspace().link()}, hoverer_{workspace().link()}, picker_{workspace().link()},
      describer_{workspace().link()};

  int runNumber_ = -1;
  std::shared_ptr<const Result> result_;
  const Check* check_ = nullptr;
  const TensorInfo* tensor_ = nullptr;
  bool kept_ = false;  ///< Whether the engine still has the run's tensors.
  ErrorPicture overview_, detail_;
  std::optional<ElementReport> selected_;
};

}  // namespace

View* makeErrorView(Workspace& workspace) { return new ErrorView(workspace); }

}  // namespace warpglass::gui
