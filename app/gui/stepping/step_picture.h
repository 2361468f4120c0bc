// One moment of a block: where its warps are in the source, and what shared memory holds.
#pragma once

#include "mapping/source_listing.h"
#include "stepping/block_state.h"
#include "view/legend.h"

namespace warpglass::gui {

/// It keeps a reference to the trace.
class StepPicture {
 public:
  StepPicture(const BlockTrace& trace, int step);

  int step() const { return step_; }
  QString heading() const;  ///< Who runs which line.
  QString story() const;    ///< What comes of it.
  double naturalHeight(double width) const;
  void paint(QPainter& painter, const QRectF& rect) const;
  /// The element of shared memory under a point, with its value; empty if there is none.
  QString describe(const QRectF& rect, const QPointF& point) const;

 private:
  struct Tile {
    int buffer = 0;
    std::int64_t columns = 1;
    QRectF rect;
    QSizeF cell;

    QRectF rectOf(std::int64_t index) const;
  };
  struct Layout {
    QRectF heading, story, source, warps, globals;
    std::vector<Tile> tiles;
  };

  const TraceStep& now() const { return trace_.steps[step_]; }
  const TensorInfo& tensorOf(int buffer) const { return trace_.launch.buffers[buffer].tensor; }
  const Touch* race() const;
  bool readsTooEarly() const;
  Legend legend() const;
  Layout layoutIn(QRectF rect) const;
  std::vector<Tile> placeTiles(const QRectF& rect) const;
  void paintSource(QPainter& painter, QRectF rect) const;
  void paintWarps(QPainter& painter, QRectF rect) const;
  void paintGlobals(QPainter& painter, QRectF rect) const;
  void paintTile(QPainter& painter, const Tile& tile) const;

  const BlockTrace& trace_;
  int step_;
  BlockState state_;
  SourceListing listing_;
};

}  // namespace warpglass::gui
