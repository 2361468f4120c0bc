#include "tensors/extension.h"

#include "tensors/tensor_views.h"

namespace warpglass::gui {

std::unique_ptr<Extension> makeTensorsExtension() { return extensionOf({.views = {makeValuesView, makeStorageView}}); }

}  // namespace warpglass::gui
