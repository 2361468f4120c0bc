// The rounds as rows of cells, with arrows from what was read to what was stored.
#pragma once

#include <QRectF>

#include "rounds/rounds.h"
#include "view/legend.h"
#include "view/table.h"

namespace warpglass::gui {

class RoundsPicture {
 public:
  struct Place {
    int row = 0, column = 0;

    bool operator==(const Place&) const = default;
  };

  RoundsPicture(TracedLaunch launch, Rounds rounds) : launch_(std::move(launch)), rounds_(std::move(rounds)) {}

  const TracedLaunch& launch() const { return launch_; }
  QString heading() const;
  QString story() const;
  QString describe(const Place& place) const;
  Table table() const;
  double naturalHeight() const;
  void paint(QPainter& painter, const QRectF& rect) const;
  std::optional<Place> placeAt(const QRectF& rect, const QPointF& point) const;

  /// Picks out all that went into a cell. The same cell again, or none, ends that.
  void follow(const std::optional<Place>& place);
  bool step(int key);  ///< Moves that cell by an arrow key.

 private:
  struct Layout {
    QRectF heading, story, numbers, cells;
    double columnWidth = 0, rowPitch = 0, cellHeight = 0;

    QRectF rectOf(int row, int column) const;
  };
  Layout layoutIn(QRectF rect) const;
  Legend legend() const;
  QString nameOf(int column) const;
  bool leadsToFollowed(int row, int column) const { return followed_ && sources_[row][column]; }
  void paintNumbers(QPainter& painter, const Layout& layout) const;
  void paintArrows(QPainter& painter, const Layout& layout, int row) const;
  void paintRow(QPainter& painter, const Layout& layout, int row) const;

  TracedLaunch launch_;
  Rounds rounds_;
  std::optional<Place> followed_;
  std::vector<std::vector<bool>> sources_;  ///< By row and column: whether that cell went into it.
};

}  // namespace warpglass::gui
