#include "editor/counts_margin.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>
#include <algorithm>
#include <cmath>

#include "mapping/launch_words.h"
#include "model/words.h"
#include "view/code_editor.h"
#include "view/theme.h"

namespace warpglass::gui {
namespace {

enum CountColumn { kRuns, kLanes, kSectors, kConflicts, kTime };
constexpr double kSectorBytes = 32;

QString headingOfColumn(std::size_t column) {
  return std::array{tr("runs"), tr("lanes"), tr("sectors"), tr("conflicts"), tr("≈ time")}.at(column);
}

std::optional<double> averageOver(std::int64_t total, std::int64_t count) {
  return count > 0 ? std::optional(static_cast<double>(total) / static_cast<double>(count)) : std::nullopt;
}

/// In four characters at the most.
QString briefCount(double value) {
  QString suffix;
  for (const char* larger : {"k", "M", "G", "T"}) {
    if (value < (suffix.isEmpty() ? 9999.5 : 999.5)) break;
    value /= 1000;
    suffix = larger;
  }
  return (value < 9.95 ? QString::number(std::round(value * 10) / 10) : QString::number(std::round(value))) + suffix;
}

bool isWasteful(std::size_t column, double value, const Counts& counts) {
  if (column != kSectors) return column == kConflicts ? value >= 0.5 : column == kLanes && value < kWarpSize / 2.0;
  const auto usedBytes = static_cast<double>(counts.globalLoadBytes + counts.globalStoreBytes);
  return value > 2 &&
         2 * usedBytes < kSectorBytes * static_cast<double>(counts.globalLoadSectors + counts.globalStoreSectors);
}

void paintShare(QPainter& painter, const QRectF& cell, double share) {
  if (share < 0.005) return;
  const QRectF room = cell.adjusted(theme().px(5), 1, 2, -1);
  painter.fillRect(room.adjusted((1 - share) * room.width(), 0, 0, 0), mix(theme().surface, theme().estimate, 0.25));
  paintLabel(painter, cell, Qt::AlignRight, percentText(share), Type::SmallCode, theme().estimate);
}

}  // namespace

CountColumns::CountColumns(std::vector<LineCounts> lines, std::optional<std::vector<LineShare>> shares)
    : lines_(std::move(lines)) {
  isUsed_[kTime] = shares.has_value();
  if (shares) shares_ = std::move(*shares);
  for (const LineCounts& line : lines_) {
    const Values values = valuesOf(line.line);
    for (std::size_t column = 0; column < values.size(); ++column) isUsed_[column] |= values[column].has_value();
  }
}

const LineCounts* CountColumns::find(int line) const {
  const auto found = std::ranges::lower_bound(lines_, line, {}, &LineCounts::line);
  return found != lines_.end() && found->line == line && found->executions > 0 ? &*found : nullptr;
}

const LineShare* CountColumns::findShare(int line) const {
  const auto found = std::ranges::find(shares_, line, &LineShare::line);
  return found == shares_.end() ? nullptr : &*found;
}

CountColumns::Values CountColumns::valuesOf(int line) const {
  const LineCounts* found = find(line);
  const auto share = findShare(line) ? std::optional(findShare(line)->share) : std::nullopt;
  if (!found) return {std::nullopt, std::nullopt, std::nullopt, std::nullopt, share};
  const Counts& c = found->counts;
  return {static_cast<double>(found->executions), averageOver(c.activeLanes, c.instructions),
          averageOver(c.globalLoadSectors + c.globalStoreSectors, c.globalLoadRequests + c.globalStoreRequests),
          averageOver(c.sharedLoadConflicts + c.sharedStoreConflicts, c.sharedLoadRequests + c.sharedStoreRequests),
          share};
}

QString CountColumns::legend() {
  return tr(
      "Runs: how often a warp ran the line. Lanes: active of 32, on average. Sectors: 32-byte pieces of global memory "
      "for each request. Conflicts: extra passes over shared memory's banks for each request. Time: the line's share "
      "of the estimate, without the launch's fixed cost.");
}

QString CountColumns::explain(int line) const {
  const LineCounts* found = find(line);
  const Values values = valuesOf(line);
  QStringList sentences;
  if (found) {
    sentences << tr("Warps ran line %1 %2 times, with %3 of 32 lanes active on average.")
                     .arg(QString::number(line), countText(found->executions), briefCount(values[kLanes].value_or(0)));
  }
  if (values[kSectors]) {
    sentences << tr("A request to global memory touched %1 sectors of 32 bytes.").arg(briefCount(*values[kSectors]));
  }
  if (values[kConflicts]) {
    sentences << tr("A request to shared memory took %1 extra passes for bank conflicts.")
                     .arg(briefCount(*values[kConflicts]));
  }
  if (const LineShare* time = findShare(line)) {
    sentences << tr("It takes an estimated %1 of the time, and asks most of: %2.")
                     .arg(percentText(time->share), toQt(titleOf(time->resource)));
  }
  return sentences.isEmpty() ? legend() : sentences.join('\n');
}

double CountColumns::widthOf(std::size_t column) const {
  if (!isUsed_[column]) return 0;
  const double numbers = theme().widthOf(column == kRuns || column == kTime ? "0000" : "000", Type::SmallCode);
  // A heading reaches over the columns to its left, and the first has none.
  const bool isFirst = std::ranges::find(isUsed_, true) == isUsed_.begin() + column;
  return std::max(numbers, isFirst ? theme().widthOf(headingOfColumn(column), Type::Small) : 0) + theme().px(6);
}

double CountColumns::heightOfHeadings() { return theme().px(26); }

double CountColumns::width() const {
  return empty() ? 0
                 : widthOf(kRuns) + widthOf(kLanes) + widthOf(kSectors) + widthOf(kConflicts) + widthOf(kTime) +
                       theme().px(5);
}

void CountColumns::paintHeadings(QPainter& painter, const QRectF& rect) const {
  // They take turns in two rows, so that the columns can be as narrow as their numbers.
  double right = rect.left();
  bool isUpper = true;
  for (std::size_t column = 0; column < isUsed_.size(); ++column) {
    if (!isUsed_[column]) continue;
    right += widthOf(column);
    const double half = rect.height() / 2, top = rect.top() + (isUpper ? 0 : half);
    paintLabel(painter, {rect.left(), top, right - rect.left(), half}, Qt::AlignRight, headingOfColumn(column),
               Type::Small, column == kTime ? theme().estimate : theme().mutedText);
    painter.setPen(theme().border);
    painter.drawLine(QLineF(right + 2, top + 2, right + 2, top + half));
    isUpper = !isUpper;
  }
}

void CountColumns::paintLine(QPainter& painter, const QRectF& rect, int line) const {
  const Values values = valuesOf(line);
  double left = rect.left();
  for (std::size_t column = 0; column < values.size(); left += widthOf(column++)) {
    if (!values[column]) continue;
    const QRectF cell(left, rect.top(), widthOf(column), rect.height());
    if (column == kTime) return paintShare(painter, cell, *values[column]);
    const QString words = briefCount(*values[column]);
    const bool wasteful = isWasteful(column, *values[column], find(line)->counts);
    if (wasteful) {
      painter.setPen(theme().warning);
      painter.setBrush(theme().warningWash);
      painter.drawRect(cell.adjusted(cell.width() - theme().widthOf(words, Type::SmallCode) - 3, 1, 2, -2));
    }
    paintLabel(painter, cell, Qt::AlignRight | Qt::AlignVCenter, words, Type::SmallCode,
               wasteful ? theme().warning : theme().mutedText);
  }
}

CountsMargin::CountsMargin(CodeEditor& editor) : editor_(editor) {
  setAccessibleName(tr("Counts for each line"));
  connect(&editor, &QsciScintillaBase::SCN_PAINTED, this, qOverload<>(&QWidget::update));
}

void CountsMargin::setCounts(CountColumns columns, bool areCurrent, int selectedLine) {
  columns_ = std::move(columns);
  areCurrent_ = areCurrent;
  selectedLine_ = selectedLine;
  setFixedWidth(static_cast<int>(columns_.width()));
  update();
}

int CountsMargin::editorTop() const { return editor_.y() - y(); }

bool CountsMargin::event(QEvent* event) {
  if (event->type() == QEvent::ToolTip) {
    const auto* help = static_cast<QHelpEvent*>(event);
    const bool isOverLine = areCurrent_ && help->y() >= editorTop();
    const int line = isOverLine ? editor_.lineAtY(help->y() - editorTop()) : 0;
    QToolTip::showText(help->globalPos(), plainToolTip(columns_.explain(line)), this);
    return true;
  }
  if (event->type() == QEvent::MouseButtonPress) {
    const int line = editor_.lineAtY(static_cast<QMouseEvent*>(event)->pos().y() - editorTop());
    editor_.onLineChosen(std::min(line, editor_.lines()));
  }
  return QWidget::event(event);
}

void CountsMargin::paintEvent(QPaintEvent*) {
  QPainter painter(this);
  painter.setPen(theme().grid);
  painter.drawLine(0, 0, 0, height());
  columns_.paintHeadings(painter, QRectF(0, 0, width(), editorTop()));
  if (!areCurrent_) return;
  painter.translate(0, editorTop());
  painter.setClipRect(0, 0, width(), editor_.height());
  const int last = std::min(editor_.lineAtY(editor_.height()), editor_.lines());
  for (int line = editor_.lineAtY(0); line <= last; ++line) {
    const QRectF row(0, editor_.topOf(line), width(), editor_.textHeight(0));
    if (line == selectedLine_) painter.fillRect(row, theme().accentWash);
    columns_.paintLine(painter, row, line);
  }
}

}  // namespace warpglass::gui
