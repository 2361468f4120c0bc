#include "speed/flow_chart.h"

#include <QPainter>
#include <algorithm>

#include "mapping/painting.h"
#include "model/words.h"

namespace warpglass::gui {
namespace {

constexpr int kReadHue = 0, kWrittenHue = 1;

double stationHeight() { return theme().px(17); }
double bytesOf(const Flow& flow) { return flow.read + flow.written; }

void paintStation(QPainter& painter, const QRectF& rect, const QString& name, bool binds) {
  const Theme& look = theme();
  painter.setPen(binds ? look.estimate : look.border);
  painter.setBrush(binds ? look.estimate : look.sunken);
  painter.drawRoundedRect(rect, look.px(3), look.px(3));
  paintSqueezed(painter, rect, Qt::AlignHCenter, binds ? "▶ " + name : name, binds ? look.surface : look.text);
}

/// From the left of `rect`, with its figures beside it.
void paintPipe(QPainter& painter, QRectF rect, const Flow& flow, double pixelsPerByte) {
  const Theme& look = theme();
  takeLeft(rect, look.px(6));
  for (const auto& [bytes, hue] : {std::pair(flow.read, kReadHue), std::pair(flow.written, kWrittenHue)}) {
    if (bytes > 0) painter.fillRect(takeLeft(rect, std::max(bytes * pixelsPerByte, 1.0)), look.series(hue));
  }
  takeLeft(rect, look.px(4));
  if (bytesOf(flow) <= 0) return paintLabel(painter, rect, Qt::AlignLeft, tr("nothing"), Type::Small, look.mutedText);
  const double line = look.px(13);
  rect.setTop(rect.center().y() - line);
  paintSqueezed(painter, takeTop(rect, line), Qt::AlignLeft, "↑ " + toQt(byteSize(flow.read)), look.series(kReadHue));
  paintSqueezed(painter, takeTop(rect, line), Qt::AlignLeft, "↓ " + toQt(byteSize(flow.written)),
                mix(look.series(kWrittenHue), look.text, 0.3));
}

}  // namespace

double heightOfFlows() { return 4 * stationHeight() + 3 * theme().px(28); }

void paintFlows(QPainter& painter, QRectF rect, const Traffic& traffic, Resource limit) {
  const Theme& look = theme();
  const bool usesShared = bytesOf(traffic.shared) > 0;
  const double gap = std::min((rect.height() - 4 * stationHeight()) / 3, look.px(48));
  const double most =
      std::max({bytesOf(traffic.shared), bytesOf(traffic.l1), bytesOf(traffic.l2), bytesOf(traffic.dram), 1.0});
  // The same scale with shared memory and without, so that two kernels' pictures compare.
  const double pixelsPerByte = std::max(rect.width() / 2 - look.px(76), look.px(12)) / most;
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  paintStation(painter, takeTop(rect, stationHeight()), tr("Threads"), false);
  if (usesShared) {
    QRectF side = takeRight(rect, rect.width() / 2 - look.px(3));
    takeRight(rect, look.px(6));
    paintPipe(painter, takeTop(side, gap), traffic.shared, pixelsPerByte);
    paintStation(painter, takeTop(side, stationHeight()), toQt(titleOf(Resource::Shared)), limit == Resource::Shared);
    side.adjust(look.px(4), look.px(4), 0, 0);
    paintSentence(painter, side, tr("It shares the L1 cache's port, so their times add up."), Type::Small,
                  look.mutedText);
  }
  for (const auto& [flow, resource] : {std::pair(traffic.l1, Resource::L1), std::pair(traffic.l2, Resource::L2),
                                       std::pair(traffic.dram, Resource::Dram)}) {
    paintPipe(painter, takeTop(rect, gap), flow, pixelsPerByte);
    paintStation(painter, takeTop(rect, stationHeight()), toQt(titleOf(resource)), limit == resource);
  }
  painter.restore();
}

}  // namespace warpglass::gui
