#include "sweep/plot_items.h"

#include <qcustomplot.h>

#include <algorithm>

#include "view/theme.h"

namespace warpglass::gui {

QCPItemText& addText(QCustomPlot& plot, const QPointF& place, Qt::Alignment side, const QString& words,
                     const QColor& colour) {
  auto* text = new QCPItemText(&plot);
  text->setClipToAxisRect(false);
  text->position->setCoords(place);
  text->setPositionAlignment(side);
  text->setFont(theme().font(Type::Small));
  text->setColor(colour);
  text->setText(words);
  return *text;
}

void addSpread(QCPAbstractPlottable& data, const std::vector<Measurement>& measurements, const QColor& colour) {
  if (std::ranges::all_of(measurements, [](const Measurement& each) { return each.low == each.high; })) return;
  auto* bars = new QCPErrorBars(data.keyAxis(), data.valueAxis());
  bars->removeFromLegend();
  bars->setDataPlottable(&data);
  bars->setSymbolGap(0);
  bars->setWhiskerWidth(theme().px(6));
  bars->setPen(measurements.front().estimated ? estimatedEdge(colour) : QPen(colour));
  for (const Measurement& each : measurements) bars->addData(each.value - each.low, each.high - each.value);
}

}  // namespace warpglass::gui
