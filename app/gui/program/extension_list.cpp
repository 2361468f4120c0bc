#include "program/extension_list.h"

#include "calls/extension.h"
#include "compare/extension.h"
#include "devices/extension.h"
#include "editor/extension.h"
#include "exercise/extension.h"
#include "export/extension.h"
#include "findings/extension.h"
#include "form/extension.h"
#include "language/extension.h"
#include "launch/extension.h"
#include "memory/extension.h"
#include "notebook/extension.h"
#include "occupancy/extension.h"
#include "recording/extension.h"
#include "results/extension.h"
#include "rounds/extension.h"
#include "speed/extension.h"
#include "stepping/extension.h"
#include "sweep/extension.h"
#include "teaching/extension.h"
#include "tensors/extension.h"
#include "thread/extension.h"

namespace warpglass::gui {

Extensions makeExtensions() {
  Extensions extensions;
  // In the order of the tabs, the form's sections and the menus.
  for (const auto make :
       {makeLanguageExtension,  makeDevicesExtension,   makeNotebookExtension, makeProblemFormExtension,
        makeRecordingExtension, makeLaunchExtension,    makeMemoryExtension,   makeSteppingExtension,
        makeRoundsExtension,    makeOccupancyExtension, makeCompareExtension,  makeEditorExtension,
        makeRunFormExtension,   makeThreadExtension,    makeFindingsExtension, makeSpeedExtension,
        makeResultsExtension,   makeCallsExtension,     makeTensorsExtension,  makeSweepExtension,
        makeLessonExtension,    makeExerciseExtension,  makeExportExtension}) {
    extensions.push_back(make());
  }
  return extensions;
}

}  // namespace warpglass::gui
