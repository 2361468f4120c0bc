// A sweep as bars, lines or a heatmap.
#pragma once

#include <QPointF>
#include <QStringList>
#include <optional>
#include <vector>

#include "warpglass/sweep.h"

class QCustomPlot;

namespace warpglass::gui {

enum class SweepForm { Bars, Lines, Heatmap };
SweepForm formOf(const Sweep& sweep);

/// The names that a figure shows, and that the user may change.
QStringList seriesOf(const Sweep& sweep);

/// "4.1 µs, 93% of the library's speed", "estimated 64 µs (52 to 79 µs)", "wrong" or "refused".
QString outcomeText(const Sweep& sweep, std::size_t point);

/// Returns where each point so far lies, in the plot's coordinates.
std::vector<QPointF> plotSweep(QCustomPlot& plot, const Sweep& sweep, const FigureSettings& settings);

}  // namespace warpglass::gui
