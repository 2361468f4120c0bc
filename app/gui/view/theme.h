// Colours and type. Read `theme()` each time that you paint: it changes with the user's choice, and for an export.
#pragma once

#include <QColor>
#include <QFont>
#include <QObject>
#include <cstdint>

class QPainter;
class QPen;
class QRectF;

namespace warpglass::gui {

enum class Type { Small, Body, Strong, Heading, Code, SmallCode };

struct Theme {
  bool dark = false;
  double scale = 1;
  bool projected = false;

  QColor window, surface, sunken, border, grid;  ///< Pictures are painted on `surface`; `sunken` is idle or empty.
  QColor text, mutedText;
  QColor accent, accentWash;  ///< The selection, and what can be clicked.
  QColor good, goodWash, warning, warningWash, bad, badWash;
  QColor estimate, estimateWash;  ///< For what is estimated, and for nothing that was measured.

  static Theme make(bool dark, double scale = 1, bool projected = false);

  bool presenting() const { return projected; }
  QFont font(Type type = Type::Body) const;
  /// Lay pictures out in these, so that they grow with the type.
  double line(Type type = Type::Body) const;
  double px(double pixelsAtNormalScale) const { return pixelsAtNormalScale * scale; }
  double widthOf(const QString& words, Type type = Type::Body) const;

  // Colour-blind viewers can tell these apart. Indices wrap around.
  static constexpr int kSeriesColours = 7;
  QColor series(std::int64_t index) const;    ///< For lines, points and text.
  QColor fill(std::int64_t index) const;      ///< The same hues for areas; `text` is legible on them.
  static QColor sequential(double fraction);  ///< Dark violet at 0 to yellow at 1, ordered in greyscale too.
  static QColor diverging(double value);      ///< Blue at −1, white at 0, orange at 1.
  static QColor textOn(const QColor& background);
};

QColor mix(const QColor& from, const QColor& to, double fraction);

const Theme& theme();
/// Restyles the whole application.
void setTheme(const Theme& chosen);

/// For widgets that keep colours or fonts of their own. Views refresh without being told.
class ThemeSignals : public QObject {
  Q_OBJECT
 signals:
  void changed();
};
ThemeSignals& themeSignals();

/// While it lives, `theme()` is that of paper: light, at normal scale.
class PaperTheme {
 public:
  PaperTheme();
  ~PaperTheme();
  PaperTheme(const PaperTheme&) = delete;
  PaperTheme& operator=(const PaperTheme&) = delete;

 private:
  Theme before_;
};

/// Patterns, so that no error is told by colour alone. They are plain lines, which stay sharp in SVG and PDF, and
/// neighbouring rectangles join up.
enum class Hatch { Rising, Falling, Crossed };
void paintHatch(QPainter& painter, const QRectF& rect, const QColor& colour, Hatch hatch = Hatch::Rising);
void paintUnwritten(QPainter& painter, const QRectF& rect);  ///< The one look of an element that nothing wrote.
/// The one look of an estimated length of time: pale, inside a dashed edge.
void paintEstimated(QPainter& painter, const QRectF& rect, const QColor& colour = theme().estimate);
QPen estimatedEdge(const QColor& colour = theme().estimate);

/// One line of text, elided if it does not fit.
void paintLabel(QPainter& painter, const QRectF& rect, Qt::Alignment alignment, const QString& words,
                Type type = Type::Body, const QColor& colour = theme().text);

}  // namespace warpglass::gui
