// Between the window's selection and a lesson's "select:" line.
#pragma once

#include "lessons/lesson.h"

namespace warpglass::gui {

class Workspace;

lessons::Focus focusOf(const Workspace& workspace);
/// Passes over what the shown run does not have.
void applyFocus(const lessons::Focus& focus, Workspace& workspace);

}  // namespace warpglass::gui
