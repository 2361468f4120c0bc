// The Machine code view: what the compiler made of each line, for the chosen card.
#include <QApplication>
#include <QComboBox>
#include <QHBoxLayout>
#include <QPushButton>
#include <QScrollBar>
#include <algorithm>

#include "mapping/mapping_view.h"
#include "speed/code_rows.h"
#include "speed/speed_views.h"
#include "view/style_sheet.h"

namespace warpglass::gui {
namespace {

constexpr int kMostCodeRowsInFigure = 120;

class MachineCodeView final : public AskingView<Subject> {
 public:
  explicit MachineCodeView(Workspace& workspace)
      : AskingView(workspace, "machine-code", tr("Machine code"), Pane::Source) {
    order_ = addChoice("order", tr("Order"), {tr("by source line"), tr("by address")});
    setLook(toSpill_, Look::Link);
    addControl(toSpill_);
    auto* content = new QWidget;
    auto* row = new QHBoxLayout(content);
    row->setContentsMargins({});
    row->setSpacing(0);
    row->addWidget(screen_, 1);
    row->addWidget(scroller_);
    setContent(content);
    connect(order_, &QComboBox::currentIndexChanged, this, [this] { arrange(); });
    connect(toSpill_, &QPushButton::clicked, this,
            [this] { scroller_->setValue(rows_->firstSpill().value_or(0) - 2); });
    connect(scroller_, &QScrollBar::valueChanged, screen_, qOverload<>(&QWidget::update));

    screen_->setObjectName("listing");
    screen_->setAccessibleName(tr("The source, its PTX and its machine code"));
    screen_->setFocusPolicy(Qt::StrongFocus);
    screen_->installEventFilter(this);
    screen_->onClick = [this](const QPointF& point) {
      const double below = (point.y() - bodyOf(screen_->paintedRect()).top()) / CodeRows::rowHeight() - 1;
      if (below >= 0) chooseRow(scroller_->value() + static_cast<int>(below));
    };
    screen_->onKey = [this](int key) {
      if (!rows_ || (key != Qt::Key_Up && key != Qt::Key_Down)) return false;
      scroller_->setValue(chooseRow(rows_->rowAfter(row_, key == Qt::Key_Up ? -1 : 1)));
      return true;
    };
  }

  void paintFigure(QPainter& painter, const QRectF& whole, const FigureSettings&) override {
    if (!rows_) return;
    QRectF rect = whole;
    const bool allFit = rowsIn(rect) >= rows_->count();
    const QRectF foot = takeBottom(rect, allFit ? 0 : theme().line());
    const int first = allFit ? 0 : std::clamp(scroller_->value(), 0, rows_->count() - rowsIn(rect));
    paint(painter, rect, first);
    if (allFit) return;
    paintLabel(painter, foot, Qt::AlignLeft,
               tr("%1 of %2 rows are shown.").arg(countText(rowsIn(rect)), countText(rows_->count())), Type::Small,
               theme().mutedText);
  }
  double figureHeight(double) const override {
    return 2 * theme().line() +
           (1 + std::min(rows_ ? rows_->count() : 0, kMostCodeRowsInFigure)) * CodeRows::rowHeight();
  }
  QString figureCaption() const override { return captionWith(tr("read by nvdisasm")); }
  Table table() const override { return rows_ ? rows_->table() : Table(); }

 protected:
  void forget() override { rows_.reset(); }

  void follow(const Target& target) override {
    if (!isNew(target.subject)) return followSelection();
    if (!rows_) setPlaceholder(tr("Compiling…"));
    asker_.ask(
        ReadMachineCode{target.subject},
        [this](Listing listing) {
          listing_ = std::move(listing);
          setPlaceholder({});
          arrange();
        },
        [this](const Refusal& why) {
          rows_.reset();
          setPlaceholder(toQt(why.message()));
        });
  }

  bool eventFilter(QObject*, QEvent* event) override {
    if (event->type() == QEvent::Resize) fitScroller();
    return event->type() == QEvent::Wheel && QApplication::sendEvent(scroller_, event);
  }

 private:
  static QRectF bodyOf(const QRectF& rect) { return rect.adjusted(0, theme().line(), 0, 0); }
  static int rowsIn(const QRectF& rect) {
    return std::max(static_cast<int>((bodyOf(rect).height() + 1) / CodeRows::rowHeight()) - 1, 1);
  }

  void arrange() {
    rows_.emplace(listing_, static_cast<CodeRows::Order>(order_->currentIndex()));
    screen_->setAccessibleDescription(rows_->heading());
    toSpill_->setVisible(rows_->firstSpill().has_value());
    line_ = 0;
    row_ = -1;
    followSelection();
  }

  void fitScroller() {
    if (!rows_) return;
    // Any row can come to the top, whatever room the view will have.
    scroller_->setRange(0, std::max(rows_->count() - 1, 0));
    scroller_->setPageStep(rowsIn(screen_->paintedRect()));
    screen_->update();
  }

  void followSelection() {
    fitScroller();
    const int line = workspace().selection().line;
    if (!rows_ || std::exchange(line_, line) == line || line == 0) return;
    if (const std::optional<int> row = rows_->firstRowOf(line)) scroller_->setValue(row_ = *row);
  }

  /// Returns the row that is then chosen.
  int chooseRow(int row) {
    if (!rows_ || row < 0 || row >= rows_->count()) return row_;
    chooseLine(line_ = rows_->lineOf(row));
    return row_ = row;
  }

  void paint(QPainter& painter, const QRectF& rect, int first) const {
    if (!rows_) return;
    paintSqueezed(painter, {rect.topLeft(), QSizeF(rect.width(), theme().line())}, Qt::AlignLeft, rows_->heading(),
                  theme().text, Type::Strong);
    rows_->paint(painter, bodyOf(rect), first, workspace().selection().line);
  }

  Listing listing_;
  std::optional<CodeRows> rows_;
  int line_ = 0, row_ = -1;  ///< The selection's line, and the row at which it was last followed or chosen.

  QComboBox* order_ = nullptr;
  QPushButton* toSpill_ = new QPushButton(tr("First spill"));
  QScrollBar* scroller_ = new QScrollBar(Qt::Vertical);
  Picture* screen_ =
      new Picture([this](QPainter& painter, const QRectF& rect) { paint(painter, rect, scroller_->value()); });
};

}  // namespace

View* makeMachineCodeView(Workspace& workspace) { return new MachineCodeView(workspace); }

}  // namespace warpglass::gui
