// A run's findings and counters as a column of cards, on screen and in exports.
#pragma once

#include <QRectF>
#include <vector>

#include "view/theme.h"
#include "warpglass/result.h"

namespace warpglass::gui {

struct FindingsLayout {
  std::vector<QRectF> cards;  ///< One for each finding.
  double height = 0;
};

/// Paints as much as fits, unless `painter` is null. `chosen` is the card to outline, or −1.
FindingsLayout layOutFindings(QPainter* painter, const QRectF& rect, const Result& result, int chosen,
                              bool withPrinted);

}  // namespace warpglass::gui
