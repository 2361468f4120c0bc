#include "model/program_launch.h"

#include <algorithm>

#include "model/words.h"
#include "model/workspace.h"
#include "warpglass/program.h"

namespace warpglass::gui {

std::variant<Subject, QString> programLaunchOf(const Workspace& workspace) {
  const Result* result = workspace.result();
  if (!result || !result->experiment.is<UserProgram>()) return tr("Press Run to see this.");
  if (!result->program || result->launches.empty()) return tr("This program launched no kernel.");
  if (result->device.isGpu()) return tr("Pictures come from the simulator. Run the program there to see this.");
  if (result->id == 0) return tr("A notebook keeps no launch's data. Run the program again to see this.");
  const int launch = workspace.focus().value_or(result->mainLaunch);
  if (workspace.launchInFocus()->fromLibrary)
    return tr("A library's kernels are machine code, which the simulator cannot watch. Choose another kernel.");
  if (!result->program->launches.at(launch).kept) {
    return tr("The data of launch %1 did not fit among those that were kept. Choose another launch.")
        .arg(countText(ordinalOf(*result, launch)));
  }
  return Subject{.launch = launch, .run = result->id, .shapes = workspace.bufferShapes()};
}

std::int64_t ordinalOf(const Result& result, int launch) {
  return (result.program ? result.program->launches.at(launch).ordinal : launch) + 1;
}

std::string kernelFileOf(const Workspace& workspace) {
  const Result* result = workspace.result();
  if (!result || !result->program || result->launches.empty()) return {};
  return result->program->launches.at(workspace.focus().value_or(result->mainLaunch)).kernel.file;
}

const std::string* textIn(const Result& result, const std::string& file) {
  if (!result.experiment.is<UserProgram>())
    return result.source && (file.empty() || file == result.source->fileName) ? &result.source->text : nullptr;
  for (const auto* files : {&result.experiment.program().files, result.program ? &result.program->files : nullptr}) {
    if (!files) continue;
    if (const auto found = std::ranges::find(*files, file, &SourceFile::name); found != files->end())
      return &found->text;
  }
  return nullptr;
}

void selectFinding(Workspace& workspace, const Finding& finding) {
  const Result& result = *workspace.result();
  workspace.focusLaunch(finding.launch);
  Selection selection;
  // A built-in kernel's other launches have texts of their own.
  if (finding.launch == result.mainLaunch || !result.experiment.is<BuiltIn>()) {
    selection.file = finding.file;
    selection.line = finding.line;
  }
  if (!finding.threads.empty()) selection.thread = finding.threads.front();
  if (const TensorInfo* tensor = result.tensor(finding.buffer); tensor && finding.byteOffset) {
    if (const auto index = tensor->indexAt(*finding.byteOffset)) selection.element = {tensor->name, *index};
  }
  workspace.select(selection);
}

}  // namespace warpglass::gui
