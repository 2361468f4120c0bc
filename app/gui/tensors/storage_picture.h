// A tensor as it is indexed, beside its memory. Both are grids of *places*: element-sized steps from the start of the
// allocation. Each leaves out rows and columns to fit, so a picture costs the same at any size.
#pragma once

#include <QRectF>
#include <QString>
#include <functional>
#include <optional>
#include <vector>

#include "view/legend.h"
#include "warpglass/tensor.h"

namespace warpglass::gui {

/// Stands for a run of rows or columns that is left out.
constexpr std::int64_t kLeftOut = -1;

/// At most `room` entries of [0, count), ascending: the landmarks, the earlier ones first, and their neighbours.
std::vector<std::int64_t> excerpt(std::int64_t count, int room, const std::vector<std::int64_t>& landmarks);

class StoragePicture {
 public:
  enum class Side { Logical, Memory };
  struct Spot {
    Side side = Side::Logical;
    std::int64_t place = 0;

    bool operator==(const Spot&) const = default;
  };

  /// The side under the pointer stays as it is while the other scrolls to the hovered place.
  StoragePicture(const TensorInfo& tensor, const QRectF& rect, std::int64_t selectedIndex, std::optional<Spot> hovered);
  StoragePicture(const StoragePicture&) = delete;
  StoragePicture& operator=(const StoragePicture&) = delete;

  void paint(QPainter& painter) const;
  std::optional<Spot> spotAt(const QPointF& point) const;
  std::optional<QRectF> rectOf(const Spot& spot) const;
  double usedHeight() const;

  /// How the hovered or selected place's address comes about.
  QString arithmetic() const;

 private:
  struct Cell {
    std::int64_t row = 0, column = 0;
  };
  struct Grid {
    QString title, corner;
    std::int64_t rowCount = 1, columnCount = 1;
    std::function<std::optional<std::int64_t>(const Cell&)> placeAt;
    std::function<std::optional<Cell>(std::int64_t place)> cellOf;
    std::function<QString(std::int64_t row)> rowLabel;
    std::function<QString(std::int64_t column)> columnLabel;

    double labelWidth = 0;
    QPointF origin;
    std::vector<std::int64_t> rows, columns;
  };

  Grid logicalGrid() const;
  Grid memoryGrid(int columnsThatFit) const;
  std::vector<std::int64_t> landmarks(Side side) const;
  void chooseExcerpt(Grid& grid, Side side, int rowRoom, int columnRoom) const;
  void arrange();
  double widthOf(const Grid& grid) const;
  QRectF cellRect(const Grid& grid, std::size_t row, std::size_t column) const;
  void paintGrid(QPainter& painter, const Grid& grid) const;
  void paintPlace(QPainter& painter, const QRectF& rect, std::int64_t place) const;
  void paintLink(QPainter& painter) const;
  Legend legend() const;
  QString description() const;
  double footHeight() const;
  std::int64_t placeOf(std::int64_t index) const { return tensor_.byteOffsetOf(index) / elementBytes_; }
  std::int64_t current() const { return hovered_ ? hovered_->place : selected_; }
  std::optional<std::size_t> colouredAxis() const;

  const TensorInfo& tensor_;
  QRectF rect_;
  std::int64_t elementBytes_, places_, selected_;
  std::optional<Spot> hovered_;
  QSizeF cell_;
  Grid logical_, memory_;
};

}  // namespace warpglass::gui
