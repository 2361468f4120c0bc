// What a view can offer beyond a still figure, for a reader who has no Warpglass.
#pragma once

#include <QRectF>
#include <QString>
#include <functional>
#include <vector>

class QPainter;

namespace warpglass::gui {

/// A part of a figure, and what the view says while the pointer is on it.
struct Hint {
  QRectF rect;
  QString words;
};

class Hinting {
 public:
  virtual ~Hinting() = default;
  /// For the figure that `paintFigure` has just painted into `rect`.
  virtual std::vector<Hint> hintsIn(const QRectF& rect) const = 0;
};

/// The moments of a view that plays. It holds all that it paints from, so the view may move on.
struct Film {
  struct Frame {
    QString words;
    int holdMs = 0;
  };
  std::vector<Frame> frames;
  std::size_t shown = 0;  ///< The one that the view is at.
  std::function<void(QPainter&, const QRectF&, std::size_t frame)> paint;
};

/// A view of a long text, most of which is preparation.
class Excerpting {
 public:
  virtual ~Excerpting() = default;
  virtual int openingLine() const = 0;  ///< Where the work starts, from 1.
};

class Playing {
 public:
  virtual ~Playing() = default;
  virtual Film film() const = 0;  ///< Without frames while the view has nothing to show.
};

}  // namespace warpglass::gui
