#include "model/estimate_words.h"

#include <algorithm>

#include "model/words.h"
#include "warpglass/card.h"

namespace warpglass::gui {

QString cardName(const std::string& id) {
  const auto known = id.empty() ? knownCards().begin() : std::ranges::find(knownCards(), id, &Card::id);
  return toQt(known == knownCards().end() ? id : known->name);
}

QString rangeText(double lowUs, double highUs) {
  const QString low = durationText(lowUs), high = durationText(highUs);
  return tr("%1 to %2").arg(low.section(' ', 1) == high.section(' ', 1) ? low.section(' ', 0, 0) : low, high);
}

QString estimateText(const Estimate& estimate) {
  return tr("estimated %1 (%2)").arg(durationText(estimate.us), rangeText(estimate.lowUs, estimate.highUs));
}

QString estimateHeading(const Estimate& estimate) {
  return (estimate.calibrated ? tr("Estimated %1 (%2) on the %3")
                              : tr("Estimated %1 (%2) on the %3, which is not calibrated"))
      .arg(durationText(estimate.us), rangeText(estimate.lowUs, estimate.highUs), cardName(estimate.card));
}

QString limitText(const Estimate& estimate) { return tr("limit: %1").arg(toQt(titleOf(estimate.limit))); }

}  // namespace warpglass::gui
