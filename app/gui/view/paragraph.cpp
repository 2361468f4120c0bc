#include "view/paragraph.h"

#include <QTextLayout>

namespace warpglass::gui {
namespace {

double leadingOf(Type type) { return 0.92 * theme().line(type); }

}  // namespace

QStringList wrappedLines(const QString& words, double width, Type type) {
  QTextLayout layout(words, theme().font(type));
  QTextOption option;
  option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
  layout.setTextOption(option);
  QStringList lines;
  layout.beginLayout();
  for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
    line.setLineWidth(width);
    lines << words.mid(line.textStart(), line.textLength());
  }
  layout.endLayout();
  return lines;
}

double heightOfParagraph(const QString& words, double width, Type type) {
  return static_cast<double>(wrappedLines(words, width, type).size()) * leadingOf(type);
}

void paintParagraph(QPainter& painter, const QRectF& rect, const QString& words, Type type, const QColor& colour) {
  QRectF row(rect.left(), rect.top(), 2 * rect.width(), leadingOf(type));  // Wide, so that a last space is not elided.
  for (const QString& line : wrappedLines(words, rect.width(), type)) {
    paintLabel(painter, row, Qt::AlignLeft, line, type, colour);
    row.translate(0, row.height());
  }
}

}  // namespace warpglass::gui
