// Estimates in words. Each of these says that it is one, or stands where a label does.
#pragma once

#include <QString>

#include "warpglass/estimate.h"

namespace warpglass::gui {

QString cardName(const std::string& id);  ///< "RTX 3090". The default card's for none, and an unknown id as it is.
QString rangeText(double lowUs, double highUs);  ///< "52 to 79 µs"
QString estimateText(const Estimate& estimate);  ///< "estimated 64 µs (52 to 79 µs)"
/// "Estimated 64 µs (52 to 79 µs) on the H100"; it also says if the card is not calibrated.
QString estimateHeading(const Estimate& estimate);
QString limitText(const Estimate& estimate);  ///< "limit: L1 cache"

}  // namespace warpglass::gui
