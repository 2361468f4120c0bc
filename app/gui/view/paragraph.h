// Wrapped text, where a compiler's message may hold a name longer than any line.
#pragma once

#include <QStringList>

#include "view/theme.h"

namespace warpglass::gui {

QStringList wrappedLines(const QString& words, double width, Type type);
double heightOfParagraph(const QString& words, double width, Type type);
void paintParagraph(QPainter& painter, const QRectF& rect, const QString& words, Type type, const QColor& colour);

}  // namespace warpglass::gui
