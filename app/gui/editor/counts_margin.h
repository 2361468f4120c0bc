// The simulator's counts and the estimated time's shares, beside the lines that they are of.
#pragma once

#include <QWidget>
#include <array>
#include <optional>
#include <vector>

#include "warpglass/finding.h"
#include "warpglass/speed.h"

namespace warpglass::gui {

class CodeEditor;

/// The columns that have anything to say of a kernel.
class CountColumns {
 public:
  /// Executions, active lanes, sectors a request, conflicts a request, and the share of the estimated time; none where
  /// the line has no such thing.
  using Values = std::array<std::optional<double>, 5>;

  CountColumns() = default;
  /// With `shares` the time has its column, even while they are still to come.
  CountColumns(std::vector<LineCounts> lines, std::optional<std::vector<LineShare>> shares);

  bool empty() const { return isUsed_ == decltype(isUsed_){}; }
  double width() const;
  static double heightOfHeadings();
  Values valuesOf(int line) const;
  QString explain(int line) const;
  static QString legend();

  void paintHeadings(QPainter& painter, const QRectF& rect) const;
  void paintLine(QPainter& painter, const QRectF& rect, int line) const;

 private:
  const LineCounts* find(int line) const;
  const LineShare* findShare(int line) const;
  double widthOf(std::size_t column) const;

  std::vector<LineCounts> lines_;
  std::vector<LineShare> shares_;
  std::array<bool, 5> isUsed_{};
};

/// Lies to the right of the editor, and reaches above it by a row for the headings.
class CountsMargin : public QWidget {
 public:
  explicit CountsMargin(CodeEditor& editor);

  /// Counts of an earlier text keep their room, so that the code does not jump, but are not shown.
  void setCounts(CountColumns columns, bool areCurrent, int selectedLine);

 protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

 private:
  int editorTop() const;

  CodeEditor& editor_;
  CountColumns columns_;
  bool areCurrent_ = false;
  int selectedLine_ = 0;
};

}  // namespace warpglass::gui
