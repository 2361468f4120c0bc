// Small tensors written out as numbers, side by side, as on a blackboard.
#pragma once

#include <QRectF>
#include <QString>
#include <memory>
#include <optional>
#include <vector>

#include "model/selection.h"
#include "warpglass/buffers.h"

class QPainter;

namespace warpglass::gui {

/// Where values come from: a run's tensors, or the buffers of one of a program's launches.
struct ValueSource {
  std::shared_ptr<const Result> result;
  std::optional<Subject> launch;

  ValueMap read(ReadValues request, Engine& engine, const Context& context) const;  ///< It fills in the run.
  bool operator==(const ValueSource&) const = default;
};

/// One tensor at one moment.
struct Board {
  TensorInfo tensor;
  ReadValues::Which which = ReadValues::Which::After;
  std::vector<double> values;      ///< By index.
  std::vector<ErrorLevel> levels;  ///< By index, for a checked result.
};

/// What there is to show of a tensor in this run, the most telling first.
std::vector<ReadValues::Which> momentsOf(const Result& result, const TensorInfo& tensor);
QString nameOfMoment(const TensorInfo& tensor, ReadValues::Which which);

/// The run's inputs, results and references, without values; none if they are too many or too large to write out.
std::vector<Board> boardsOf(const Result& result, const std::vector<TensorInfo>& tensors);
/// Fills in a board's values and levels.
void readBoard(Board& board, const ValueSource& source, Engine& engine, const Context& context);

QString valueText(double value, DataType type, int digits);

class BoardLayout {
 public:
  struct Spot {
    std::size_t board = 0;
    std::int64_t index = 0;
  };

  /// As large as they fit.
  BoardLayout(const std::vector<Board>& boards, const QRectF& rect);

  void paint(QPainter& painter, const std::optional<Selection::Element>& selected) const;
  std::optional<Spot> spotAt(const QPointF& point) const;
  QRectF rectOf(const Spot& spot) const;
  std::int64_t columnsOf(std::size_t board) const { return places_[board].columns; }
  double usedHeight() const { return size_.height() * scale_; }

 private:
  struct Place {
    QString title;
    std::int64_t columns = 1, rowsPerSlice = 1;
    QSizeF cell, size;
    QPointF corner;
  };

  static Place measure(const Board& board);
  QSizeF flow(double width);
  QRectF unscaledRect(const Spot& spot) const;
  void paintBoard(QPainter& painter, std::size_t board, const std::optional<Selection::Element>& selected) const;

  const std::vector<Board>& boards_;
  std::vector<Place> places_;
  QPointF origin_;
  QSizeF size_;
  double scale_ = 1;
};

}  // namespace warpglass::gui
