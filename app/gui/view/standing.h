// How a run's verdict looks, wherever it is shown.
#pragma once

#include <QColor>
#include <QString>

#include "view/style_sheet.h"

namespace warpglass {
struct Result;
}

namespace warpglass::gui {

struct Standing {
  QString mark;  ///< "✓". Empty for a run that nothing was held against and nothing vouches for.
  QColor colour;
  Look look = Look::Info;
};

/// Only a pass that rests on a whole search is green.
Standing standingOf(const Result& result);

}  // namespace warpglass::gui
