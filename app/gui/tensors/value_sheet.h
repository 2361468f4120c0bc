// One tensor's values as a picture that zooms in to numbers.
#pragma once

#include <QImage>

#include "model/asker.h"
#include "tensors/value_boards.h"
#include "view/sheet_canvas.h"

namespace warpglass::gui {

class ValueSheet : public QObject {
 public:
  ValueSheet(EngineLink& link, Asker::OnRefusal onRefusal);

  /// For the owner to put in its layout.
  SheetCanvas& canvas() const { return *canvas_; }

  void show(const ValueSource& source, const TensorInfo& tensor, ReadValues::Which which,
            std::optional<std::int64_t> selected);
  void clear();
  std::optional<std::int64_t> indexIn(const Region& cells) const;

 private:
  struct Picture {
    ValueMap map;
    double lowest = 0, highest = 0;  ///< The ends of the colour scale.
    bool hasNotANumber = false;
    QImage image;

    QColor colourOf(double value) const;
  };

  static Picture colour(ValueMap map, const Sheet& sheet);
  void ask();
  void showLegend();
  void showNote();
  void paintCells(QPainter& painter, const SheetFrame& frame) const;

  SheetCanvas* canvas_;
  Asker pictures_, elements_;
  Asker::OnRefusal onRefusal_;
  std::optional<ValueSource> source_;
  ReadValues::Which which_ = ReadValues::Which::After;
  TensorInfo tensor_;
  std::optional<std::int64_t> selected_, hovered_;
  Picture picture_;
};

}  // namespace warpglass::gui
