#include "view/table.h"

#include <QFontMetricsF>
#include <QPainter>
#include <algorithm>
#include <numeric>

#include "model/words.h"
#include "view/paragraph.h"

namespace warpglass::gui {
namespace {

constexpr std::size_t kMostRowsPainted = 200;
constexpr double kGap = 14;

QString textOf(const Table::Cell& cell) {
  if (const auto* count = std::get_if<std::int64_t>(&cell)) return countText(*count);
  if (const auto* number = std::get_if<double>(&cell)) return QString::number(*number, 'g', 5);
  return std::get<QString>(cell);
}

/// The headings, then the rows.
std::vector<QStringList> textsOf(const Table& table) {
  std::vector<QStringList> texts{QStringList(table.columns).replaceInStrings("_", " ")};
  for (std::size_t i = 0; i < std::min(table.rows.size(), kMostRowsPainted); ++i) {
    QStringList& row = texts.emplace_back();
    for (const Table::Cell& cell : table.rows[i]) row << textOf(cell);
    row.resize(table.columns.size());
  }
  return texts;
}

/// Narrow columns get what they need, and the wide ones share the rest.
std::vector<double> columnWidths(const std::vector<QStringList>& texts, double width) {
  std::vector<double> widths(texts.front().size());
  for (const QStringList& row : texts) {
    for (int i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], theme().widthOf(row[i]) + kGap + 1);
  }
  std::vector<std::size_t> order(widths.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&widths](std::size_t column) { return widths[column]; });
  for (std::size_t i = 0; i < order.size(); ++i) {
    widths[order[i]] = std::min(widths[order[i]], width / double(order.size() - i));
    width -= widths[order[i]];
  }
  return widths;
}

double rowHeight(const QStringList& row, const std::vector<double>& widths) {
  const QFontMetricsF metrics(theme().font());
  double height = 0;
  for (int i = 0; i < row.size(); ++i) {
    height = std::max(height, metrics.boundingRect({0, 0, widths[i] - kGap, 1e6}, Qt::TextWordWrap, row[i]).height());
  }
  return height + theme().px(6);
}

QStringList linesOf(const QString& code) {
  QStringList lines = QString(code).remove('\r').split('\n');
  if (lines.back().isEmpty()) lines.pop_back();
  return lines;
}

struct CodePage {
  double margin = 0, left = 0, scale = 1;
  std::vector<std::pair<int, QString>> rows;  ///< With the line's number, or 0 where one goes on.
};

CodePage layOutCode(const QString& code, double width) {
  const QStringList lines = linesOf(code).replaceInStrings("\t", "    ");
  CodePage page;
  page.margin = theme().widthOf(QString::number(lines.size()), Type::Code);
  page.left = page.margin + theme().px(12);
  double widest = 1;
  for (const QString& line : lines) widest = std::max(widest, theme().widthOf(line, Type::Code));
  // Smaller type is better than wrapped lines, up to a point.
  page.scale = std::clamp(width / (page.left + widest + 1), 0.6, 1.0);
  for (int line = 1; line <= lines.size(); ++line) {
    const QStringList parts = wrappedLines(lines[line - 1], width / page.scale - page.left, Type::Code);
    for (int part = 0; part == 0 || part < parts.size(); ++part)
      page.rows.emplace_back(part == 0 ? line : 0, parts.value(part));
  }
  return page;
}

}  // namespace

void paintTable(QPainter& painter, const QRectF& rect, const Table& table) {
  const std::vector<QStringList> texts = textsOf(table);
  const std::vector<double> widths = columnWidths(texts, rect.width());
  painter.setFont(theme().font());
  double y = rect.top();
  for (const QStringList& row : texts) {
    const double height = rowHeight(row, widths);
    if (y + height > rect.bottom() + 1) break;
    const bool heading = &row == &texts.front();
    painter.setPen(heading ? theme().mutedText : theme().text);
    double x = rect.left();
    for (int i = 0; i < row.size(); x += widths[i++]) {
      painter.drawText(QRectF(x, y + theme().px(3), widths[i] - kGap, height), Qt::TextWordWrap, row[i]);
    }
    y += height;
    painter.setPen(heading ? theme().mutedText : theme().grid);
    painter.drawLine(QLineF(rect.left(), y, x, y));
  }
}

void paintCode(QPainter& painter, const QRectF& rect, const QString& code) {
  const CodePage page = layOutCode(code, rect.width());
  const double height = theme().line(Type::Code);
  painter.save();
  painter.translate(rect.topLeft());
  painter.scale(page.scale, page.scale);
  double top = 0;
  for (const auto& [number, words] : page.rows) {
    if ((top + height) * page.scale > rect.height() + 1) break;
    if (number > 0)
      paintLabel(painter, {0, top, page.margin, height}, Qt::AlignRight, QString::number(number), Type::Code,
                 theme().mutedText);
    paintLabel(painter, {page.left, top, rect.width() / page.scale, height}, Qt::AlignLeft, words, Type::Code);
    top += height;
  }
  painter.restore();
}

double heightOfCode(const QString& code, double width) {
  const CodePage page = layOutCode(code, width);
  return double(page.rows.size()) * theme().line(Type::Code) * page.scale;
}

Table tableOfCode(const QString& code) {
  Table table{{"line", "text"}};
  for (const QString& line : linesOf(code)) table.rows.push_back({std::int64_t(table.rows.size() + 1), line});
  return table;
}

}  // namespace warpglass::gui
