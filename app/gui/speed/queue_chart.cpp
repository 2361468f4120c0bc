#include "speed/queue_chart.h"

#include <QPainter>
#include <algorithm>
#include <cmath>

#include "mapping/launch_words.h"
#include "mapping/painting.h"
#include "view/paragraph.h"

namespace warpglass::gui {
namespace {

QString roundedCount(double count) { return countText(std::llround(count)); }

}  // namespace

QString describeQueue(const AtomicQueue& queue) {
  const QString meeting = tr("Line %1 makes about %2 updates of %3, seen at %4.")
                              .arg(QString::number(queue.line), roundedCount(queue.updates), toQt(queue.buffer),
                                   counted(queue.addresses, tr("1 address"), tr("%1 addresses")));
  const QString turns = (queue.shared ? tr("Each block has queues of its own; the longest takes %1 turns of %2 ns.")
                                      : tr("The longest queue takes %1 turns of %2 ns, one after another."))
                            .arg(roundedCount(queue.turns), toQt(roughly(queue.nanosecondsEach)));
  return meeting + ' ' + turns;
}

double heightOfQueue(const AtomicQueue& queue, double width) {
  return heightOfParagraph(describeQueue(queue), width, Type::Small) + theme().px(106);
}

void paintQueue(QPainter& painter, QRectF rect, const AtomicQueue& queue) {
  const Theme& look = theme();
  const QString words = describeQueue(queue);
  paintParagraph(painter, takeBottom(rect, heightOfParagraph(words, rect.width(), Type::Small)), words, Type::Small,
                 look.text);
  if (queue.busiest.empty()) return;
  takeBottom(rect, look.px(2));
  const double line = look.line(Type::Small), pitch = look.px(6);
  QRectF cells = takeBottom(rect, line);
  const QRectF key = takeTop(rect, line);
  const double longest = std::ranges::max(queue.busiest, {}, &AtomicQueue::Place::updates).updates;
  const double each = std::min(rect.width() / double(queue.busiest.size()), look.px(72));
  const int abreast = std::clamp(static_cast<int>(each / pitch) - 2, 1, 4);
  const double perDot =
      std::max(std::ceil(longest / (abreast * std::max(std::floor(rect.height() / pitch), 1.0))), 1.0);
  paintLabel(painter, key, Qt::AlignLeft, counted(std::llround(perDot), tr("● is one update"), tr("● is %1 updates")),
             Type::Small, look.mutedText);
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  for (const AtomicQueue::Place& place : queue.busiest) {
    const QRectF cell = takeLeft(cells, each).adjusted(0.5, 0, -0.5, 0);
    painter.fillRect(cell, look.sunken);
    const QString index = QString::number(place.element);
    if (!paintIfFits(painter, cell, toQt(queue.buffer) + '[' + index + ']')) paintIfFits(painter, cell, index);
    painter.setPen(Qt::NoPen);
    painter.setBrush(look.estimate);
    const auto dots = static_cast<int>(std::ceil(place.updates / perDot));
    for (int dot = 0; dot < dots; ++dot) {
      const int rank = dot / abreast;
      const QPointF centre(cell.center().x() + (dot % abreast - (abreast - 1) / 2.0) * pitch,
                           cell.top() - (rank + 0.6) * pitch);
      painter.drawEllipse(centre, 0.38 * pitch, 0.38 * pitch);
    }
  }
  painter.restore();
}

}  // namespace warpglass::gui
