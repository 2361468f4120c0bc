// A view as a figure that stands alone, and as a file.
#pragma once

#include <QImage>
#include <QString>

#include "view/table.h"
#include "warpglass/figure_settings.h"
#include "warpglass/outputs.h"

class QWidget;

namespace warpglass::gui {

class View;

/// PNG, SVG, PDF or CSV, by the name's ending. Throws Refusal.
FileType formatOf(const QString& path);

constexpr double kLeastFigureMm = 30, kMostFigureMm = 1200;
constexpr double kLeastFontPoints = 4, kMostFontPoints = 72;
constexpr int kLeastDotsPerInch = 30, kMostDotsPerInch = 2400;
constexpr std::int64_t kMostFigurePixels = 100'000'000;

/// Throws a Refusal that names the setting which is out of bounds.
void checkFigureSettings(const FigureSettings& settings);

// These paint what the view holds now, so it must be showing and up to date. They throw Refusal.

QSizeF figureSizeMm(View& view, const FigureSettings& settings);
QSize figurePixels(View& view, const FigureSettings& settings);
QStringList figureFlaws(View& view, const FigureSettings& settings);  ///< See flawsOf.
QImage figureImage(View& view, const FigureSettings& settings);
/// As PNG, SVG or PDF. The file is replaced whole or not at all.
void writeFigure(View& view, const FigureSettings& settings, const QString& path);
/// The same for a widget just as it is on the screen.
void writeSnapshot(QWidget& widget, const QString& path);

/// The view's table. If the run on show was searched only in part, a last column says what was left out.
Table tableToExport(const View& view);
/// As CSV. It may take long and ask the engine, so call it through an Asker. Returns the number of rows.
std::int64_t writeTable(const Table& table, const QString& path, Engine& engine, const Context& context);

}  // namespace warpglass::gui
