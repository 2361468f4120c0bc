// How many of a launch's blocks a card holds at once, what limits that, and how other block sizes would do.
#pragma once

#include <QRectF>

#include "view/table.h"
#include "warpglass/occupancy.h"

namespace warpglass::gui {

class OccupancyPicture {
 public:
  /// The launch's resources are those that the compiler gave it for this card.
  OccupancyPicture(LaunchInfo launch, Card card);

  const Card& card() const { return card_; }
  QString heading() const;
  void paint(QPainter& painter, QRectF rect) const;
  Table table() const;  ///< A row for each block size.

 private:
  Occupancy withBlockOf(std::int64_t threads) const;
  void paintCurve(QPainter& painter, QRectF rect) const;
  void paintLimits(QPainter& painter, QRectF rect) const;
  void paintWaves(QPainter& painter, QRectF rect) const;

  LaunchInfo launch_;
  Card card_;
  Occupancy occupancy_;
};

}  // namespace warpglass::gui
