// Small strokes that the pictures of a launch share.
#pragma once

#include <QRectF>

#include "view/theme.h"

namespace warpglass::gui {

/// Cuts a strip off one side of `rect`.
QRectF takeTop(QRectF& rect, double height);
QRectF takeBottom(QRectF& rect, double height);
QRectF takeLeft(QRectF& rect, double width);
QRectF takeRight(QRectF& rect, double width);
/// Paints a sentence, wrapped, at the top of `rect`, and takes the room that it needs.
void paintSentence(QPainter& painter, QRectF& rect, const QString& words, Type type = Type::Body,
                   const QColor& colour = theme().text);
/// Paints the words only if they fit.
bool paintIfFits(QPainter& painter, const QRectF& rect, const QString& words, const QColor& colour = theme().text,
                 Qt::Alignment alignment = Qt::AlignHCenter);
/// Narrows the letters, down to kMostSqueeze, before it gives up any.
constexpr double kMostSqueeze = 0.75;
void paintSqueezed(QPainter& painter, const QRectF& rect, Qt::Alignment alignment, const QString& words,
                   const QColor& colour = theme().text, Type type = Type::Small);
bool fitsSqueezed(const QString& words, double width, Type type = Type::Small);
/// As paintSqueezed, but what would still be too long goes on in a second line.
void paintFolded(QPainter& painter, QRectF rect, const QString& words, const QColor& colour, Type type);
/// Numbers one cell of a row in which only the multiples of `every` are numbered, and so have more room.
void paintNumber(QPainter& painter, const QRectF& cell, std::int64_t number, std::int64_t every, const QColor& ink);
void paintOutline(QPainter& painter, const QRectF& rect, const QColor& colour, double width = 1);
/// An S-curve from one row of boxes down to another.
void paintWire(QPainter& painter, const QPointF& from, const QPointF& to, const QColor& colour, double width = 1.2);

QColor laneColour(int lane);

}  // namespace warpglass::gui
