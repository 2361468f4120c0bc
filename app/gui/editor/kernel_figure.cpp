#include "editor/kernel_figure.h"

#include <QPainter>
#include <algorithm>

#include "view/paragraph.h"

namespace warpglass::gui {
namespace {

constexpr int kMostLinesInFigure = 400;

void paintSpans(QPainter& painter, QRectF rest, const std::vector<CodeEditor::Span>& spans) {
  const QFontMetricsF metrics(theme().font(Type::Code));
  for (const CodeEditor::Span& span : spans) {
    // Word by word, since SVG folds runs of spaces.
    for (const QString& word : span.words.split(' ')) {
      if (!word.isEmpty() && rest.width() > 0) {
        paintLabel(painter, rest, Qt::AlignLeft | Qt::AlignVCenter, word, Type::Code, span.colour);
      }
      rest.setLeft(rest.left() + metrics.horizontalAdvance(word + ' '));
    }
    rest.setLeft(rest.left() - metrics.horizontalAdvance(' '));
  }
}

}  // namespace

double layOutKernelFigure(QPainter* painter, const QRectF& rect, CodeEditor& editor, const CountColumns& counts) {
  const int lines = std::min(static_cast<int>(tableOfCode(editor.text()).rows.size()), kMostLinesInFigure);
  const double numbers = theme().widthOf(QString::number(lines), Type::Code), left = numbers + theme().px(12);
  const double row = theme().line(Type::Code), gap = theme().px(4);
  double widest = 0;
  for (int line = 0; line < lines; ++line) {
    widest = std::max(widest, theme().widthOf(editor.text(line).replace('\t', "    "), Type::Code));
  }
  // Smaller type is better than lost line ends, up to a point.
  const double scale = std::clamp(rect.width() / (left + widest + counts.width() + gap), 0.55, 1.0);
  const double width = rect.width() / scale, codeWidth = width - counts.width() - left;

  double y = counts.empty() ? 0 : CountColumns::heightOfHeadings();
  const auto fits = [&](double height) { return painter && (y + height) * scale <= rect.height() + 1; };
  if (painter) {
    painter->save();
    painter->translate(rect.topLeft());
    painter->scale(scale, scale);
    counts.paintHeadings(*painter, {left + codeWidth, 0, counts.width(), y});
  }
  const auto addParagraph = [&](const QString& words, double x, double room, const QColor& ink, const QColor& paper) {
    const double height = heightOfParagraph(words, room - 2 * gap, Type::Small) + gap;
    if (fits(height)) {
      painter->fillRect(QRectF(x, y + 1, room, height - 2), paper);
      paintParagraph(*painter, {x + gap, y + gap / 2, room - 2 * gap, height}, words, Type::Small, ink);
    }
    y += height;
  };
  for (int line = 1; line <= lines; ++line) {
    if (fits(row)) {
      paintLabel(*painter, {0, y, numbers, row}, Qt::AlignRight | Qt::AlignVCenter, QString::number(line), Type::Code,
                 theme().mutedText);
      paintSpans(*painter, {left, y, codeWidth, row}, editor.spansOf(line));
      counts.paintLine(*painter, {left + codeWidth, y, counts.width(), row}, line);
    }
    y += row;
    for (const CodeEditor::Note& note : editor.notes()) {
      if (note.line != line) continue;
      addParagraph(note.words, left, codeWidth, note.isError ? theme().bad : theme().warning,
                   note.isError ? theme().badWash : theme().warningWash);
    }
  }
  y += gap;
  if (!counts.empty()) addParagraph(CountColumns::legend(), 0, width, theme().mutedText, theme().surface);
  if (painter) painter->restore();
  return y * scale;
}

Table tableOfKernel(const CodeEditor& editor, const CountColumns& counts) {
  Table table = tableOfCode(editor.text());
  table.columns << "executions" << "active_lanes" << "sectors_per_request" << "conflicts_per_request" << "findings"
                << "estimated_share";
  int line = 0;
  for (Table::Row& row : table.rows) {
    for (const std::optional<double>& value : counts.valuesOf(++line)) {
      value ? row.emplace_back(*value) : row.emplace_back(QString());
    }
    QStringList notes;
    for (const CodeEditor::Note& note : editor.notes()) {
      if (note.line == line) notes << note.words;
    }
    row.emplace(row.end() - 1, notes.join(' '));
  }
  return table;
}

}  // namespace warpglass::gui
