#include "mapping/painting.h"

#include <QPainter>
#include <QPainterPath>
#include <algorithm>

#include "view/paragraph.h"
#include "warpglass/launch.h"

namespace warpglass::gui {

QRectF takeTop(QRectF& rect, double height) {
  const QRectF strip(rect.left(), rect.top(), rect.width(), height);
  rect.setTop(strip.bottom());
  return strip;
}

QRectF takeBottom(QRectF& rect, double height) {
  rect.setBottom(rect.bottom() - height);
  return {rect.left(), rect.bottom(), rect.width(), height};
}

QRectF takeLeft(QRectF& rect, double width) {
  const QRectF strip(rect.left(), rect.top(), width, rect.height());
  rect.setLeft(strip.right());
  return strip;
}

QRectF takeRight(QRectF& rect, double width) {
  rect.setRight(rect.right() - width);
  return {rect.right(), rect.top(), width, rect.height()};
}

void paintSentence(QPainter& painter, QRectF& rect, const QString& words, Type type, const QColor& colour) {
  if (words.isEmpty()) return;
  painter.setFont(theme().font(type));
  painter.setPen(colour);
  QRectF used;
  painter.drawText(rect, Qt::AlignLeft | Qt::AlignTop | Qt::TextWordWrap | Qt::TextDontClip, words, &used);
  takeTop(rect, used.height() + theme().px(3));
}

bool paintIfFits(QPainter& painter, const QRectF& rect, const QString& words, const QColor& colour,
                 Qt::Alignment alignment) {
  if (rect.height() < 0.7 * theme().line(Type::Small) || theme().widthOf(words, Type::Small) > rect.width())
    return false;
  paintLabel(painter, rect, alignment, words, Type::Small, colour);
  return true;
}

void paintSqueezed(QPainter& painter, const QRectF& rect, Qt::Alignment alignment, const QString& words,
                   const QColor& colour, Type type) {
  const double squeeze = std::clamp(rect.width() / std::max(theme().widthOf(words, type), 1.0), kMostSqueeze, 1.0);
  painter.save();
  painter.translate(rect.topLeft());
  painter.scale(squeeze, 1);
  paintLabel(painter, {0, 0, rect.width() / squeeze, rect.height()}, alignment, words, type, colour);
  painter.restore();
}

bool fitsSqueezed(const QString& words, double width, Type type) {
  return kMostSqueeze * theme().widthOf(words, type) <= width;
}

void paintFolded(QPainter& painter, QRectF rect, const QString& words, const QColor& colour, Type type) {
  if (fitsSqueezed(words, rect.width(), type)) return paintSqueezed(painter, rect, Qt::AlignLeft, words, colour, type);
  const double even =
      std::min(std::max(0.62 * theme().widthOf(words, type), rect.width()), rect.width() / kMostSqueeze);
  const QString first = wrappedLines(words, even, type).value(0);
  const double spare = std::max(rect.height() / 2 - 1.15 * theme().font(type).pixelSize(), 0.0);
  rect.adjust(0, spare, 0, -spare);
  paintSqueezed(painter, takeTop(rect, rect.height() / 2), Qt::AlignLeft, first.trimmed(), colour, type);
  paintSqueezed(painter, rect.adjusted(theme().px(6), 0, 0, 0), Qt::AlignLeft, words.mid(first.size()), colour, type);
}

void paintNumber(QPainter& painter, const QRectF& cell, std::int64_t number, std::int64_t every, const QColor& ink) {
  const double more = double(every - 1) * cell.width() / 2 - theme().px(1.5);
  if (number % every == 0)
    paintSqueezed(painter, cell.adjusted(-more, 0, more, 0), Qt::AlignHCenter, QString::number(number), ink);
}

void paintOutline(QPainter& painter, const QRectF& rect, const QColor& colour, double width) {
  painter.setPen(QPen(colour, theme().px(width), Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
  painter.setBrush(Qt::NoBrush);
  painter.drawRect(rect);
}

void paintWire(QPainter& painter, const QPointF& from, const QPointF& to, const QColor& colour, double width) {
  const double bend = 0.35 * (to.y() - from.y());
  QPainterPath path(from);
  path.cubicTo(from + QPointF(0, bend), to - QPointF(0, bend), to);
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  painter.strokePath(path, QPen(colour, theme().px(width), Qt::SolidLine, Qt::FlatCap));
  painter.restore();
}

QColor laneColour(int lane) {
  const QColor hue = Theme::sequential(0.08 + 0.92 * lane / (kWarpSize - 1));
  return theme().dark ? mix(hue, Qt::white, 0.3) : mix(hue, theme().surface, 0.2);
}

}  // namespace warpglass::gui
