#include "calls/extension.h"

#include "calls/call_views.h"

namespace warpglass::gui {

std::unique_ptr<Extension> makeCallsExtension() {
  return extensionOf({.views = {makeLibraryView, makeHostCodeView, makeTimelineView}});
}

}  // namespace warpglass::gui
