// The sections of the form, in its order.
#pragma once

#include "view/form_section.h"

namespace warpglass::gui {

FormSection* makeOperationSection(Workspace& workspace);
FormSection* makeParameterSection(Workspace& workspace);
FormSection* makeLaunchSection(Workspace& workspace);
FormSection* makeInputSection(Workspace& workspace);
FormSection* makeMeasuringSection(Workspace& workspace);

}  // namespace warpglass::gui
