// The kernels that cuBLAS or cuDNN really launched, each with its grid and its block.
#pragma once

#include <QRectF>

#include "view/table.h"
#include "warpglass/result.h"

namespace warpglass::gui {

void paintLibraryLaunches(QPainter& painter, const QRectF& rect, const Result& result);
double heightOfLibraryLaunches(const Result& result);
Table tableOfLaunches(const Result& result);

}  // namespace warpglass::gui
