// A bar for the time that each resource would need alone, under the estimate and its range.
#pragma once

#include <QRectF>
#include <QString>
#include <optional>
#include <vector>

#include "warpglass/estimate.h"

class QPainter;

namespace warpglass::gui {

/// An earlier run of the same problem, to hold an estimate against.
struct Baseline {
  QString name;  ///< "run 1, naive"
  Estimate estimate;
};

/// It keeps references to both.
class DemandChart {
 public:
  DemandChart(const Estimate& estimate, const std::optional<Baseline>& baseline);

  double height() const;
  void paint(QPainter& painter, QRectF rect) const;

 private:
  struct Scale {
    double left = 0, perUs = 0;

    double xOf(double us) const { return left + us * perUs; }
  };
  void paintRow(QPainter& painter, QRectF row, Resource resource, const Scale& scale) const;
  void paintRange(QPainter& painter, const QRectF& rows, const Scale& scale) const;

  const Estimate& estimate_;
  const std::optional<Baseline>& baseline_;
  std::vector<Resource> rows_;
};

}  // namespace warpglass::gui
