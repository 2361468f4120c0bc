#include "view/legend.h"

#include <QPainter>
#include <algorithm>

#include "view/theme.h"

namespace warpglass::gui {
namespace {

double swatchSize() { return theme().px(13); }
double labelOffset() { return theme().px(19); }
double widthWithLabel(const QString& label) { return labelOffset() + theme().widthOf(label, Type::Small); }

void paintEntry(QPainter& painter, const QPointF& corner, const Legend::Entry& entry) {
  const double line = theme().line();
  paintSwatch(painter, {corner.x(), corner.y() + (line - swatchSize()) / 2, swatchSize(), swatchSize()}, entry);
  paintLabel(painter, {corner.x() + labelOffset(), corner.y(), theme().widthOf(entry.label, Type::Small), line},
             Qt::AlignLeft, entry.label, Type::Small);
}

void paintScale(QPainter& painter, const QRectF& bar, const Legend& legend) {
  const double step = bar.height() / double(legend.colours.size());
  for (std::size_t i = 0; i < legend.colours.size(); ++i) {
    // Each step reaches the top, so that no seam shows between them.
    painter.fillRect(bar.adjusted(0, 0, 0, -step * double(i)), legend.colours[i]);
  }
  const double line = theme().line(Type::Small);
  std::vector<double> taken;
  for (const Legend::Tick& tick : legend.ticks) {
    const double y = bar.bottom() - tick.position * bar.height();
    if (std::ranges::any_of(taken, [&](double other) { return std::abs(other - y) < 0.8 * line; })) continue;
    taken.push_back(y);
    painter.setPen(theme().mutedText);
    painter.drawLine(QLineF(bar.right(), y, bar.right() + theme().px(3), y));
    paintLabel(painter, {bar.left() + labelOffset(), y - line / 2, theme().widthOf(tick.label, Type::Small), line},
               Qt::AlignLeft, tick.label, Type::Small);
  }
}

std::vector<QPointF> cornersInRows(const std::vector<Legend::Entry>& entries, double width) {
  std::vector<QPointF> corners;
  QPointF next;
  for (const Legend::Entry& entry : entries) {
    if (next.x() > 0 && next.x() + widthWithLabel(entry.label) > width) next = {0, next.y() + theme().line()};
    corners.push_back(next);
    next.rx() += widthWithLabel(entry.label) + theme().line();
  }
  return corners;
}

}  // namespace

void paintSwatch(QPainter& painter, const QRectF& rect, const Legend::Entry& entry) {
  const auto hatch = [&](Hatch pattern) {
    painter.fillRect(rect, mix(theme().surface, entry.colour, 0.15));
    paintHatch(painter, rect, entry.colour, pattern);
  };
  painter.save();
  switch (entry.swatch) {
    case Legend::Swatch::Fill: painter.fillRect(rect, entry.colour); break;
    case Legend::Swatch::Unwritten: paintUnwritten(painter, rect); break;
    case Legend::Swatch::Rising: hatch(Hatch::Rising); break;
    case Legend::Swatch::Falling: hatch(Hatch::Falling); break;
    case Legend::Swatch::Crossed: hatch(Hatch::Crossed); break;
    case Legend::Swatch::Outline:
      painter.setPen(QPen(entry.colour, 2, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
      painter.setBrush(Qt::NoBrush);
      painter.drawRect(rect.adjusted(1, 1, -1, -1));
      break;
    case Legend::Swatch::Dot:
    case Legend::Swatch::Ring:
      painter.setRenderHint(QPainter::Antialiasing);
      painter.setPen(entry.swatch == Legend::Swatch::Ring ? QPen(entry.colour, theme().px(1.4)) : Qt::NoPen);
      painter.setBrush(entry.swatch == Legend::Swatch::Ring ? theme().surface : entry.colour);
      painter.drawEllipse(rect.center(), 0.3 * rect.height(), 0.3 * rect.height());
      break;
  }
  painter.restore();
}

double Legend::width() const {
  double widest = theme().widthOf(scaleTitle, Type::Small);
  for (const Entry& entry : entries) widest = std::max(widest, widthWithLabel(entry.label));
  for (const Tick& tick : ticks) widest = std::max(widest, widthWithLabel(tick.label));
  return widest;
}

void Legend::paint(QPainter& painter, const QRectF& rect) const {
  const double line = theme().line();
  double y = rect.top();
  for (const Entry& entry : entries) {
    paintEntry(painter, {rect.left(), y}, entry);
    y += line + theme().px(1);
  }
  if (colours.empty()) return;
  if (!scaleTitle.isEmpty()) {
    paintLabel(painter, {rect.left(), y, width(), line}, Qt::AlignLeft, scaleTitle, Type::Small, theme().mutedText);
    y += line;
  }
  y += line / 3;
  const double height = std::clamp(rect.bottom() - y - line / 3, line, 11 * line);
  paintScale(painter, {rect.left(), y, swatchSize(), height}, *this);
}

double Legend::heightBelow(double width) const {
  return entries.empty() ? 0 : cornersInRows(entries, width).back().y() + theme().line();
}

QRectF Legend::paintBelow(QPainter& painter, const QRectF& rect) const {
  if (entries.empty()) return rect;
  const std::vector<QPointF> corners = cornersInRows(entries, rect.width());
  const double line = theme().line(), height = corners.back().y() + line;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    paintEntry(painter, corners[i] + QPointF(rect.left(), rect.bottom() - height), entries[i]);
  }
  return rect.adjusted(0, 0, 0, -height - line / 3);
}

}  // namespace warpglass::gui
