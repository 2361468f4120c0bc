#include "speed/demand_chart.h"

#include <QPainter>
#include <algorithm>
#include <cmath>

#include "mapping/painting.h"
#include "model/words.h"
#include "view/legend.h"

namespace warpglass::gui {
namespace {

constexpr std::size_t kMostDemands = 8;

double demandRowHeight() { return theme().px(17); }

/// Shared memory's passes go through the L1 cache's port, so its bar starts where that one ends.
double startOf(const Estimate& estimate, Resource resource) {
  return resource == Resource::Shared ? demandOf(estimate, Resource::L1) : 0;
}

}  // namespace

DemandChart::DemandChart(const Estimate& estimate, const std::optional<Baseline>& baseline)
    : estimate_(estimate), baseline_(baseline) {
  const auto weightOf = [&](Resource resource) {
    const double us = std::max(demandOf(estimate, resource), baseline ? demandOf(baseline->estimate, resource) : 0);
    // The way to memory is always told, since to see that it does not bind is worth as much.
    const bool told = resource == estimate.limit || resource == Resource::L1 || resource == Resource::Shared ||
                      resource == Resource::Dram;
    return std::pair(told && us > 0, us);
  };
  for (std::size_t index = 0; index < namesOf(Resource{}).size(); ++index) {
    if (weightOf(static_cast<Resource>(index)).second > 0) rows_.push_back(static_cast<Resource>(index));
  }
  std::ranges::sort(rows_, std::greater(), weightOf);
  rows_.resize(std::min(rows_.size(), kMostDemands));
  std::ranges::sort(rows_);
}

double DemandChart::height() const { return double(rows_.size()) * demandRowHeight() + theme().line(); }

void DemandChart::paintRange(QPainter& painter, const QRectF& rows, const Scale& scale) const {
  painter.fillRect(
      QRectF(QPointF(scale.xOf(estimate_.lowUs), rows.top()), QPointF(scale.xOf(estimate_.highUs), rows.bottom())),
      theme().estimateWash);
  painter.setPen(estimatedEdge());
  painter.drawLine(QLineF(scale.xOf(estimate_.us), rows.top(), scale.xOf(estimate_.us), rows.bottom()));
}

void DemandChart::paintRow(QPainter& painter, QRectF row, Resource resource, const Scale& scale) const {
  const Theme& look = theme();
  const bool binds = resource == estimate_.limit;
  const auto barOf = [&](const Estimate& estimate, double from, double to) {
    return QRectF(scale.xOf(startOf(estimate, resource)), row.top() + from * row.height(),
                  std::max(demandOf(estimate, resource) * scale.perUs, 1.0), (to - from) * row.height());
  };
  if (baseline_ && demandOf(baseline_->estimate, resource) > 0)
    painter.fillRect(barOf(baseline_->estimate, 0.72, 0.9), look.series(6));
  const double us = demandOf(estimate_, resource);
  const QRectF bar = barOf(estimate_, 0.14, baseline_ ? 0.66 : 0.84);
  if (us > 0) painter.fillRect(bar, binds ? look.estimate : mix(look.surface, look.estimate, 0.4));

  const QColor ink = binds ? look.estimate : look.text;
  row.setRight(scale.left - look.px(6));
  paintLabel(painter, takeRight(row, look.widthOf("0.000 µs", Type::Small)), Qt::AlignRight,
             us == 0      ? "–"
             : us < 0.005 ? "≈ 0"
                          : durationText(us < 1 ? std::round(us * 100) / 100 : us),
             Type::Small, binds ? ink : look.mutedText);
  if (binds)
    paintLabel(painter, {row.left(), row.top(), look.px(12), row.height()}, Qt::AlignLeft, "▶", Type::Small, ink);
  takeLeft(row, look.px(11));
  paintSqueezed(painter, row, Qt::AlignLeft, toQt(titleOf(resource)), ink);
}

void DemandChart::paint(QPainter& painter, QRectF rect) const {
  const Theme& look = theme();
  double names = 0, longest = estimate_.highUs;
  for (const Resource resource : rows_) {
    names = std::max(names, look.widthOf(toQt(titleOf(resource)), Type::Small));
    for (const Estimate* each : {&estimate_, baseline_ ? &baseline_->estimate : &estimate_})
      longest = std::max(longest, startOf(*each, resource) + demandOf(*each, resource));
  }
  const double left =
      rect.left() + std::min(names, 0.4 * rect.width()) + look.widthOf("0.000 µs", Type::Small) + look.px(19);
  const Scale scale{left, (rect.right() - left) / std::max(longest, 1e-9)};
  QRectF rows = takeTop(rect, double(rows_.size()) * demandRowHeight());
  paintRange(painter, rows, scale);
  for (const Resource resource : rows_) paintRow(painter, takeTop(rows, demandRowHeight()), resource, scale);

  Legend legend{{{tr("the limit"), look.estimate}, {tr("the estimate"), mix(look.estimateWash, look.estimate, 0.08)}}};
  if (baseline_) legend.entries.push_back({baseline_->name, look.series(6)});
  while (legend.entries.size() > 1 && legend.heightBelow(rect.width()) > look.line())
    legend.entries.erase(legend.entries.begin());
  legend.paintBelow(painter, takeTop(rect, look.line()));
}

}  // namespace warpglass::gui
