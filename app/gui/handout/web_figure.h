// A view as a figure of a web page.
#pragma once

#include <QString>

namespace warpglass::gui {

class View;

QString htmlText(const QString& plain);  ///< For an element or an attribute.
/// Nothing if there are no words.
QString htmlElement(const QString& tag, const QString& kind, const QString& plain);

/// With its hints and its film, as page.js reads them.
QString webFigureOf(View& view);

}  // namespace warpglass::gui
