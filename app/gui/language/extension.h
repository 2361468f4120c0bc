// The window's language: --language, and the menu that remembers a choice.
#pragma once

#include "shell/extension.h"

namespace warpglass::gui {

std::unique_ptr<Extension> makeLanguageExtension();

}  // namespace warpglass::gui
