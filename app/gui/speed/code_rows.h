// A kernel's source, PTX and machine code, side by side in rows.
#pragma once

#include <QRectF>
#include <QStringList>
#include <optional>
#include <vector>

#include "view/table.h"
#include "warpglass/speed.h"

namespace warpglass::gui {

class CodeRows {
 public:
  enum class Order { Source, Address };

  CodeRows(Listing listing, Order order);

  int count() const { return static_cast<int>(rows_.size()); }
  int lineOf(int row) const { return rows_.at(row).line; }
  std::optional<int> firstRowOf(int line) const;
  std::optional<int> firstSpill() const;
  /// The next row that is a line of the source, below (1) or above (−1); at either end, `row` itself.
  int rowAfter(int row, int direction) const;
  QString heading() const;  ///< "sm_90 · 96 instructions · 32 registers, at most 27 live · no spills"
  Table table() const;      ///< A row for each machine instruction, by address.

  static double rowHeight();
  /// The columns' names take a row, and below them come as many rows from `first` on as fit.
  void paint(QPainter& painter, QRectF rect, int first, int selectedLine) const;

 private:
  /// With none of the three it is the source's line, which heads the rows below it.
  struct Row {
    int line = 0;
    std::optional<int> ptx, machine, label;  ///< Into the listing. A label is that of a machine instruction.

    bool isSource() const { return !ptx && !machine && !label; }
  };

  void addInstruction(int machine, std::optional<int> ptx);
  void listBySource();
  void listByAddress();
  void paintInstruction(QPainter& painter, QRectF rect, QRectF liveRect, const Listing::MachineLine& instruction) const;

  Listing listing_;
  QStringList source_;
  std::vector<Row> rows_;
  int mostLive_ = 1;
};

}  // namespace warpglass::gui
