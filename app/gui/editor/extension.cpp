#include "editor/extension.h"

#include "editor/editor.h"
#include "editor/kernel_edits.h"
#include "model/words.h"
#include "model/workspace.h"
#include "shell/main_window.h"

namespace warpglass::gui {
namespace {

class EditorExtension final : public Extension {
 public:
  EditorExtension() : Extension({.views = {makeKernelView}, .formSections = {makeKernelForm}}) {}

  void install(MainWindow& window) override {
    const auto open = [&workspace = window.workspace()](const QString& path) {
      workspace.openExperiment(ownExperimentOf(workspace.experiment(), {path.toStdString()}));
      workspace.reveal("kernel");
    };
    window.addFileType({tr("CUDA kernels and programs"), ".cu", open});
    window.addFileType({tr("C++ programs"), ".cpp", open});
  }
};

}  // namespace

std::unique_ptr<Extension> makeEditorExtension() { return std::make_unique<EditorExtension>(); }

}  // namespace warpglass::gui
