// The way from the threads down to DRAM, as pipes that are as wide as the bytes that flow through them.
#pragma once

#include <QRectF>

#include "warpglass/speed.h"

class QPainter;

namespace warpglass::gui {

double heightOfFlows();
void paintFlows(QPainter& painter, QRectF rect, const Traffic& traffic, Resource limit);

}  // namespace warpglass::gui
