// Atomics as queues, one above each of the busiest elements.
#pragma once

#include <QRectF>
#include <QString>

#include "warpglass/speed.h"

class QPainter;

namespace warpglass::gui {

QString describeQueue(const AtomicQueue& queue);
double heightOfQueue(const AtomicQueue& queue, double width);
void paintQueue(QPainter& painter, QRectF rect, const AtomicQueue& queue);

}  // namespace warpglass::gui
