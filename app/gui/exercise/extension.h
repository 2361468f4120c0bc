// Exercises: the task beside the editor, Check, and each size's verdict.
#pragma once

#include "shell/extension.h"

namespace warpglass::gui {

std::unique_ptr<Extension> makeExerciseExtension();

}  // namespace warpglass::gui
