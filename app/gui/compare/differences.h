// What two runs measured and counted, side by side.
#pragma once

#include <QRectF>
#include <cstdint>

#include "view/table.h"
#include "warpglass/result.h"

namespace warpglass::gui {

struct Difference {
  QString key, label;  ///< For the CSV, and for people.
  std::optional<double> pinned, shown;
  bool estimated = false;  ///< A count that is scaled up from the blocks that were inspected, or a time's estimate.
  bool isTime = false;
  std::optional<Estimate> pinnedEstimate, shownEstimate;  ///< What lies behind an estimated time.

  /// The shown run's over the pinned one's; none where that has no meaning.
  std::optional<double> ratio() const;
};

/// From the largest difference down, below the times. What is zero in both runs is left out.
std::vector<Difference> differencesOf(const Result& pinned, const Result& shown);
double heightOfDifferences(const std::vector<Difference>& differences, std::size_t most = SIZE_MAX);
/// As many as fit, with the pinned run's on the left and the shown run's on the right.
void paintDifferences(QPainter& painter, QRectF rect, const std::vector<Difference>& differences);
Table tableOfDifferences(const std::vector<Difference>& differences);

}  // namespace warpglass::gui
