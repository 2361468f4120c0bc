// The part of a kernel's file that a trace ran through, as numbered rows.
#pragma once

#include <QRectF>
#include <QStringList>
#include <vector>

#include "view/theme.h"
#include "warpglass/traces.h"

namespace warpglass::gui {

class SourceListing {
 public:
  struct Row {
    int line = 0;
    QString code;  ///< Without its comment.
    QRectF rect;
    double squeeze = 1;  ///< Of its letters, where a picture is narrow.
  };

  /// From the kernel's first line, or an earlier one that was reached, to its end. Comments and blanks are left out.
  SourceListing(const TracedLaunch& launch, const std::vector<int>& reachedLines);

  const std::vector<Row>& rows() const { return rows_; }
  static double rowHeight() { return theme().px(15); }
  double height() const { return double(rows_.size()) * rowHeight(); }
  /// As many rows as fit, around `focusLine`.
  std::vector<Row> place(const QRectF& rect, int focusLine) const;
  /// The listed line that lies this many rows on.
  int lineAfter(int line, int rows) const;

  static double widthOf(const Row& row);
  static void paint(QPainter& painter, const Row& row, const QColor& ink);

 private:
  std::vector<Row> rows_;
};

/// One line of the file, trimmed and without its comment.
QString codeAt(const TracedLaunch& launch, int line);
QString codeAt(const QStringList& lines, int line);

}  // namespace warpglass::gui
