#include "view/sheet_frame.h"

#include <QImage>
#include <QPaintEngine>
#include <QPainter>
#include <algorithm>
#include <cmath>

namespace warpglass::gui {

QRectF SheetFrame::rectOf(std::int64_t row, std::int64_t column, std::int64_t rows, std::int64_t columns) const {
  return {origin.x() + double(column) * cellWidth, origin.y() + double(row) * cellHeight, double(columns) * cellWidth,
          double(rows) * cellHeight};
}

std::optional<Region> SheetFrame::cellsAt(const QPointF& point) const {
  if (point.x() < area.left() || point.x() >= area.right() || point.y() < area.top() || point.y() >= area.bottom()) {
    return std::nullopt;
  }
  const auto first = [](double offset, double cell) { return static_cast<std::int64_t>(offset / cell); };
  // Among cells smaller than a pixel, the pointer reaches a little further, so that a lone one can be hit.
  const auto reach = [](double cell) { return cell >= 1 ? 0 : static_cast<std::int64_t>(std::ceil(2 / cell)); };
  const std::int64_t row = first(point.y() - origin.y(), cellHeight), column = first(point.x() - origin.x(), cellWidth);
  const std::int64_t top = std::max<std::int64_t>(row - reach(cellHeight), 0);
  const std::int64_t left = std::max<std::int64_t>(column - reach(cellWidth), 0);
  return Region{top, left, row + reach(cellHeight) + 1 - top, column + reach(cellWidth) + 1 - left, visible.slice};
}

void SheetFrame::paintImage(QPainter& painter, const QImage& image, const Region& region) const {
  const QRectF whole = rectOf(region), shown = whole & area;
  if (image.isNull() || shown.isEmpty()) return;
  const double pixelWidth = whole.width() / image.width(), pixelHeight = whole.height() / image.height();
  const QRect source = QRectF((shown.left() - whole.left()) / pixelWidth, (shown.top() - whole.top()) / pixelHeight,
                              shown.width() / pixelWidth, shown.height() / pixelHeight)
                           .toAlignedRect() &
                       image.rect();
  const QRectF target(whole.left() + source.left() * pixelWidth, whole.top() + source.top() * pixelHeight,
                      source.width() * pixelWidth, source.height() * pixelHeight);
  painter.save();
  painter.setRenderHint(QPainter::SmoothPixmapTransform, false);
  painter.setRenderHint(QPainter::Antialiasing, false);
  if (painter.paintEngine()->type() == QPaintEngine::Raster) {
    // A pixel wider than the area would overflow the rasteriser's fixed-point steps.
    const bool huge = pixelWidth > area.width() || pixelHeight > area.height();
    painter.drawImage(huge ? shown : target, image, source);
  } else {
    // Readers of SVG and PDF blur what they enlarge, so the picture goes in already large.
    constexpr double kMostSharpSide = 1200, kSharpness = 3;
    const auto enlarged = [&](int pixels, double length) {
      return pixels * std::max(1, static_cast<int>(std::min(kMostSharpSide, kSharpness * length + pixels)) / pixels);
    };
    const QSize sharp(enlarged(source.width(), target.width()), enlarged(source.height(), target.height()));
    painter.setRenderHint(QPainter::LosslessImageRendering);
    painter.drawImage(target, image.copy(source).scaled(sharp));
  }
  painter.restore();
}

}  // namespace warpglass::gui
