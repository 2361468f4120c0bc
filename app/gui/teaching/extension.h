// The Lessons and Examples menus, and --lesson.
#pragma once

#include "shell/extension.h"

namespace warpglass::gui {

std::unique_ptr<Extension> makeLessonExtension();

}  // namespace warpglass::gui
