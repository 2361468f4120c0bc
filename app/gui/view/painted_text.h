// Reading back the text that something paints, to find a word under the pointer or a label that does not fit.
#pragma once

#include <QFont>
#include <QRectF>
#include <QStringList>
#include <functional>
#include <vector>

class QPainter;
class QWidget;

namespace warpglass::gui {

/// A line, or a piece of one in a font or colour of its own.
struct PaintedText {
  QString words;
  QFont font;
  QRectF box;   ///< From the top of its capitals to its baseline.
  QRectF room;  ///< What lies outside this is not seen.
};

std::vector<PaintedText> textPaintedBy(const std::function<void(QPainter&)>& paint, const QSizeF& size);
std::vector<PaintedText> textShownBy(QWidget& widget);  ///< With its children's, in its own coordinates.

/// A line of English for each text that is elided, leaves its room, or lies on another.
QStringList flawsOf(std::vector<PaintedText> texts);

}  // namespace warpglass::gui
