#include <QComboBox>
#include <QPainter>
#include <QStackedWidget>
#include <algorithm>
#include <cmath>

#include "model/program_launch.h"
#include "tensors/input_editor.h"
#include "tensors/shape_field.h"
#include "tensors/tensor_views.h"
#include "tensors/value_boards.h"
#include "tensors/value_sheet.h"
#include "view/legend.h"

namespace warpglass::gui {
namespace {

using Which = ReadValues::Which;

void addValueRows(const Board& board, const ValueSource& source, Engine& engine, const Context& context,
                  const Table::AddRow& add) {
  constexpr std::int64_t kValuesAtOnce = 1 << 18;
  const Sheet sheet = sheetOf(board.tensor);
  const std::int64_t band = std::max<std::int64_t>(kValuesAtOnce / sheet.columns, 1);
  std::int64_t index = 0;
  for (std::int64_t slice = 0; slice < sheet.slices; ++slice) {
    for (std::int64_t top = 0; top < sheet.rows; top += band) {
      context.throwIfStopped();
      const ReadValues request{0,
                               board.tensor.name,
                               board.which,
                               {top, 0, band, sheet.columns, slice},
                               static_cast<int>(sheet.columns),
                               static_cast<int>(band)};
      for (const double value : source.read(request, engine, context).values) {
        if (index == sheet.elements) return;
        add({toQt(board.tensor.name), toQt(nameOf(board.which)), index, toQt(board.tensor.formatElement(index)),
             value});
        ++index;
      }
    }
  }
}

class ValuesView final : public View {
 public:
  explicit ValuesView(Workspace& workspace) : View(workspace, "values", tr("Values"), Pane::Data) {
    addControl(tensorPicker_, tr("Tensor"));
    addControl(momentPicker_);
    addControl(sheet_.canvas().slicePicker());
    addControl(editor_);
    addControl(shape_, tr("Shape"));
    momentPicker_->setAccessibleName(tr("Moment"));
    pages_->addWidget(picture_);
    pages_->addWidget(&sheet_.canvas());
    setContent(pages_);

    picture_->setObjectName("picture");
    picture_->setFocusPolicy(Qt::StrongFocus);
    picture_->onClick = [this](const QPointF& point) { click(point); };
    picture_->onKey = [this](int key) { return press(key); };
    connect(&sheet_.canvas(), &SheetCanvas::picked, this, [this](const Region& cells) {
      if (const auto index = sheet_.indexIn(cells)) select(*tensor(), *index);
    });
    for (QComboBox* picker : {tensorPicker_, momentPicker_})
      connect(picker, &QComboBox::activated, this, [this] { invalidate(); });
    connect(&workspace, &Workspace::selectionChanged, this, [this] { followSelection_ = true; });
    refreshOn({&Workspace::resultChanged, &Workspace::selectionChanged, &Workspace::previewChanged});
  }

  void paintFigure(QPainter& painter, const QRectF& rect, const FigureSettings&) override {
    tensor() ? sheet_.canvas().paint(painter, rect) : paintBoards(painter, rect, {});
  }

  double figureHeight(double width) const override {
    if (tensor()) return sheet_.canvas().figureHeight(width);
    return BoardLayout(boards_, {0, 0, width, 0.6 * width}).usedHeight() + 1.5 * theme().line();
  }

  QString figureTitle() const override {
    return tensor() ? tr("Values of %1: %2").arg(toQt(tensor()->name), nameOfMoment(*tensor(), moment())) : title();
  }

  Table table() const override {
    Table table{{"tensor", "moment", "index", "element", "value"}};
    if (!source_.result) return table;
    table.moreRows = [boards = tensor() ? std::vector<Board>{{*tensor(), moment()}} : boards_, source = source_](
                         Engine& engine, const Context& context, const Table::AddRow& add) {
      for (const Board& board : boards) addValueRows(board, source, engine, context, add);
    };
    return table;
  }

 protected:
  void refresh() override {
    ValueSource source{workspace().shown() ? workspace().shown()->result : nullptr};
    if (workspace().experiment().is<UserProgram>()) {
      std::variant<Subject, QString> launch = programLaunchOf(workspace());
      if (const auto* why = std::get_if<QString>(&launch)) {
        takeSource({});
        return setPlaceholder(*why);
      }
      source.launch = std::get<Subject>(std::move(launch));
    }
    if (!source.result || source != source_) takeSource(std::move(source));
    if (tensors_.empty()) return;

    const auto& element = workspace().selection().element;
    if (std::exchange(followSelection_, false) && element && tensor()) pickTensor(*tensorPicker_, element->tensor);
    offerMoments();
    pages_->setCurrentIndex(tensor() ? 1 : 0);
    if (tensor()) {
      sheet_.show(source_, *tensor(), moment(), selectedIndex(workspace().selection(), *tensor()));
    } else {
      sheet_.clear();
    }
    editor_->refresh(!tensor() || (element && element->tensor == tensor()->name && moment() == Which::Before));
    shape_->display(source_.launch, tensor());
    picture_->update();
  }

 private:
  /// The one that fills the view; null while all are shown.
  const TensorInfo* tensor() const { return pickedTensor(*tensorPicker_, tensors_); }
  Which moment() const { return static_cast<Which>(momentPicker_->currentData().toInt()); }
  Asker::OnRefusal explain() {
    return [this](const Refusal& why) { setPlaceholder(toQt(why.message())); };
  }

  void takeSource(ValueSource source) {
    source_ = std::move(source);
    reader_.cancel();
    tensors_.clear();
    if (!resultOrPlaceholder() || !source_.result) return;
    if (source_.launch) {
      const auto take = [this](const std::vector<TensorInfo>& buffers) {
        const auto written = std::ranges::find_if(buffers, &TensorInfo::isWritten);
        takeTensors(buffers, written == buffers.end() ? std::string() : written->name);
        invalidate();
      };
      return reader_.ask(ReadBuffers{*source_.launch}, take, explain());
    }
    if (source_.result->id == 0)
      return setPlaceholder(tr("This run kept no values. Run it, without an error, to see them."));
    takeTensors(source_.result->tensors, source_.result->output);
  }

  void takeTensors(const std::vector<TensorInfo>& tensors, const std::string& output) {
    std::ranges::copy_if(tensors, std::back_inserter(tensors_),
                         [](const TensorInfo& each) { return each.role != Role::Scratch; });
    if (tensors_.empty()) return setPlaceholder(tr("This kernel has no buffers."));

    const bool choseOne = tensorPicker_->currentIndex() > 0 && tensorPicker_->itemData(0).isNull();
    offerTensors(*tensorPicker_, tensors_, output);
    std::vector<Board> boards = boardsOf(*source_.result, tensors_);
    if (boards.empty()) return boards_.clear();
    tensorPicker_->insertItem(0, tr("all"));
    if (!choseOne) tensorPicker_->setCurrentIndex(0);
    const auto read = [boards = std::move(boards), source = source_](Engine& engine, const Context& context) {
      std::vector<Board> filled = boards;
      for (Board& board : filled) readBoard(board, source, engine, context);
      return filled;
    };
    const auto take = [this](std::vector<Board> filled) {
      boards_ = std::move(filled);
      picture_->update();
    };
    reader_.work(read, take, explain());
  }

  void offerMoments() {
    const QVariant before = momentPicker_->count() > 1 ? momentPicker_->currentData() : QVariant();
    momentPicker_->clear();
    for (const Which which : tensor() ? momentsOf(*source_.result, *tensor()) : std::vector<Which>()) {
      momentPicker_->addItem(nameOfMoment(*tensor(), which), static_cast<int>(which));
    }
    momentPicker_->setCurrentIndex(std::max(0, momentPicker_->findData(before)));
    momentPicker_->setVisible(momentPicker_->count() > 1);
  }

  // All tensors at once.

  QRectF boardsRect(const QRectF& rect) const { return rect.adjusted(0, 0, 0, -1.5 * theme().line()); }
  BoardLayout onScreen() const { return {boards_, boardsRect(picture_->paintedRect())}; }

  void paintBoards(QPainter& painter, const QRectF& rect, const QString& hint) const {
    BoardLayout(boards_, boardsRect(rect)).paint(painter, workspace().selection().element);
    Legend legend{{{tr("input"), theme().accentWash}}};
    if (const Check* check = source_.result ? source_.result->check() : nullptr) {
      legend.entries.push_back({tr("reference"), theme().sunken});
      legend.entries.push_back({tr("right"), theme().goodWash});
      if (check->mismatches > check->unwritten)
        legend.entries.push_back({tr("wrong"), theme().bad, Legend::Swatch::Outline});
      if (check->unwritten > 0) legend.entries.push_back({tr("unwritten"), {}, Legend::Swatch::Unwritten});
    }
    legend.paintBelow(painter, rect);
    const QRectF rest(QPointF(rect.center().x(), rect.bottom() - theme().line()), rect.bottomRight());
    if (legend.entries.size() > 3) return;  // The legend needs the room.
    paintLabel(painter, rest, Qt::AlignRight, hint, Type::Small, theme().mutedText);
  }

  void select(const TensorInfo& chosen, std::int64_t index) {
    if (index >= 0 && index < chosen.elements()) workspace().select({.element = {{chosen.name, index}}});
  }

  void click(const QPointF& point) {
    if (const auto spot = onScreen().spotAt(point)) select(boards_[spot->board].tensor, spot->index);
  }

  bool press(int key) {
    if (boards_.empty()) return false;
    const auto isSelected = [this](const Board& board) {
      return selectedIndex(workspace().selection(), board.tensor).has_value();
    };
    const auto board = std::ranges::find_if(boards_, isSelected);
    const auto move = [&](std::int64_t rows, std::int64_t columns) {
      if (board == boards_.end()) return select(boards_.front().tensor, 0);
      const std::int64_t step = rows * onScreen().columnsOf(board - boards_.begin()) + columns;
      select(board->tensor, workspace().selection().element->index + step);
    };
    switch (key) {
      case Qt::Key_Left: move(0, -1); break;
      case Qt::Key_Right: move(0, 1); break;
      case Qt::Key_Up: move(-1, 0); break;
      case Qt::Key_Down: move(1, 0); break;
      case Qt::Key_PageDown: {
        const auto next = std::find_if_not(board, boards_.end(), isSelected);
        select((next == boards_.end() ? boards_.front() : *next).tensor, 0);
        break;
      }
      default: return editor_->beginTyping(key);
    }
    return true;
  }

  ValueSource source_;
  std::vector<TensorInfo> tensors_;
  std::vector<Board> boards_;
  bool followSelection_ = true;
  Asker reader_{workspace().link()};

  QComboBox *tensorPicker_ = new QComboBox, *momentPicker_ = new QComboBox;
  InputEditor* editor_ = new InputEditor(workspace(), explain());
  ShapeField* shape_ = new ShapeField(workspace());
  QStackedWidget* pages_ = new QStackedWidget;
  Picture* picture_ = new Picture([this](QPainter& painter, const QRectF& rect) {
    const bool typable = source_.result && !source_.result->experiment.operation.empty();
    paintBoards(painter, rect, typable ? tr("Click an input and type to change it.") : QString());
  });
  ValueSheet sheet_{workspace().link(), explain()};
};

}  // namespace

View* makeValuesView(Workspace& workspace) { return new ValuesView(workspace); }

}  // namespace warpglass::gui
