#include "form/extension.h"

#include "form/sections.h"

namespace warpglass::gui {

std::unique_ptr<Extension> makeProblemFormExtension() {
  return extensionOf({.formSections = {makeOperationSection, makeParameterSection, makeLaunchSection}});
}

std::unique_ptr<Extension> makeRunFormExtension() {
  return extensionOf({.formSections = {makeInputSection, makeMeasuringSection}});
}

}  // namespace warpglass::gui
