// The key to a picture's colours and patterns.
#pragma once

#include <QColor>
#include <QRectF>
#include <QString>
#include <vector>

class QPainter;

namespace warpglass::gui {

struct Legend {
  enum class Swatch { Fill, Unwritten, Rising, Falling, Crossed, Outline, Dot, Ring };
  struct Entry {
    QString label;
    QColor colour;  ///< Of the fill, the pattern's lines or the outline.
    Swatch swatch = Swatch::Fill;
  };
  struct Tick {
    double position = 0;  ///< From 0 at the scale's foot to 1 at its top.
    QString label;
  };

  std::vector<Entry> entries;
  // A colour scale below the entries, if there are `colours`.
  QString scaleTitle;
  std::vector<QColor> colours;  ///< In equal steps, from the foot.
  std::vector<Tick> ticks;

  double width() const;  ///< 0 when it is empty.
  /// Paints it as a column, from the top left of `rect`.
  void paint(QPainter& painter, const QRectF& rect) const;
  double heightBelow(double width) const;
  /// Paints the entries in rows along the foot of `rect`, and returns what is left above them.
  QRectF paintBelow(QPainter& painter, const QRectF& rect) const;
};

/// Fills `rect` as the legend shows that entry.
void paintSwatch(QPainter& painter, const QRectF& rect, const Legend::Entry& entry);

}  // namespace warpglass::gui
