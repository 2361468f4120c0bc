// The options that only the window's program takes.
#pragma once

#include <QSize>
#include <QStringList>
#include <functional>
#include <optional>
#include <vector>

#include "options/parser.h"
#include "warpglass/figure_settings.h"
#include "warpglass/outputs.h"

namespace warpglass::gui {

/// It must not move between `groups()` and parsing.
class WindowOptions {
 public:
  struct Export {
    QString view, path;

    FileType type() const;  ///< Throws Refusal.
  };
  std::vector<Export> exports;
  std::optional<QSize> size;
  std::optional<bool> dark;
  bool present = false, onlyEstimates = false, withoutAnswers = false;
  QStringList shownViews;

  std::vector<options::Group> groups();
  /// A view's own settings, with those that were given in their place.
  FigureSettings appliedTo(FigureSettings settings) const;

 private:
  std::vector<std::function<void(FigureSettings&)>> figureEdits_;
};

}  // namespace warpglass::gui
