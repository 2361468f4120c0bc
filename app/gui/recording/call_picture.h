// A program from top to bottom: its lines, the host, a lane for each stream, and a bar for each allocation.
#pragma once

#include <QRectF>
#include <optional>

#include "recording/call_chart.h"
#include "view/legend.h"

namespace warpglass::gui {

/// It keeps a reference to the chart.
class CallPicture {
 public:
  struct Marks {
    std::optional<int> chosenRow, hoveredRow, launch;
  };

  /// Shows the rows from `firstRow` on that fit into `rect`, below the columns' names.
  CallPicture(const CallChart& chart, const QRectF& rect, int firstRow);

  static double heightOf(int rows);
  int rowsInSight() const { return endRow_ - firstRow_; }
  static int rowsIn(double height);

  void paint(QPainter& painter, const Marks& marks) const;
  static Legend legend();

  QRectF rectOf(int row) const;
  std::optional<int> rowAt(const QPointF& point) const;
  std::optional<int> allocationAt(const QPointF& point) const;

 private:
  double yOf(int row) const { return rectOf(row).center().y(); }
  double xOfHost(int thread) const;
  QRectF rectOfLane(int lane) const;
  double columnWidth() const { return memory_.width() / std::max(chart_.columns(), 1); }
  double barWidth() const;
  double xOfAllocation(int allocation) const;

  void paintNames(QPainter& painter) const;
  void paintLanes(QPainter& painter) const;
  void paintLifetimes(QPainter& painter) const;
  void paintFolds(QPainter& painter) const;
  void paintRemark(QPainter& painter, int row) const;
  void paintCall(QPainter& painter, int row, const Marks& marks) const;
  void paintEffect(QPainter& painter, const ProgramCall& call, double y, bool inFocus) const;
  void paintCopy(QPainter& painter, const ProgramCall& call, double y) const;
  void paintLaunch(QPainter& painter, const ProgramCall& call, double y, bool inFocus) const;
  void paintWait(QPainter& painter, const ProgramCall& call, double y) const;
  void paintWork(QPainter& painter, const ProgramCall& call, double y, const QString& words, int hue,
                 bool inFocus = false) const;
  void paintNote(QPainter& painter, double y, const QString& words, const QColor& ink, const QColor& paper) const;
  void paintTimes(QPainter& painter, const ProgramCall& call, double y) const;

  const CallChart& chart_;
  QRectF names_, body_;                                    ///< One above the other.
  QRectF numbers_, code_, host_, lanes_, memory_, times_;  ///< The body's columns.
  int firstRow_, endRow_;
};

}  // namespace warpglass::gui
