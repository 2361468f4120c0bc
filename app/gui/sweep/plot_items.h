// What the sweep and the roofline both draw.
#pragma once

#include <QColor>
#include <QPointF>
#include <vector>

#include "warpglass/sweep.h"

class QCPAbstractPlottable;
class QCPItemText;
class QCustomPlot;

namespace warpglass::gui {

/// `side` is the part of the text that lies at `place`, which is in the plot's coordinates.
QCPItemText& addText(QCustomPlot& plot, const QPointF& place, Qt::Alignment side, const QString& words,
                     const QColor& colour);

/// Error bars over the quartiles, or dashed ones over an estimate's range: one for each of the data's points in the
/// order of their keys.
void addSpread(QCPAbstractPlottable& data, const std::vector<Measurement>& measurements, const QColor& colour);

}  // namespace warpglass::gui
