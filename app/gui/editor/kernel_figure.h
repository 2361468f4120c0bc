// The editor's text with its notes and counts, for exports.
#pragma once

#include "editor/counts_margin.h"
#include "view/code_editor.h"
#include "view/table.h"

namespace warpglass::gui {

/// Paints as much as fits, unless `painter` is null, and returns the height that all of it takes.
double layOutKernelFigure(QPainter* painter, const QRectF& rect, CodeEditor& editor, const CountColumns& counts);
Table tableOfKernel(const CodeEditor& editor, const CountColumns& counts);

}  // namespace warpglass::gui
