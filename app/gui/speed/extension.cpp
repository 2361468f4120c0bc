#include "speed/extension.h"

#include "speed/speed_views.h"

namespace warpglass::gui {

std::unique_ptr<Extension> makeSpeedExtension() { return extensionOf({.views = {makeSpeedView, makeMachineCodeView}}); }

}  // namespace warpglass::gui
