#include "editor/extension.h"

#include "editor/editor.h"
#include "editor/kernel_edits.h"
#include "model/words.h"
#include "model/workspace.h"
#include "shell/main_window.h"
#include "warpglass/json.h"

namespace warpglass::gui {
namespace {

class EditorExtension final : public Extension {
 public:
  EditorExtension() : Extension({.views = {makeKernelView}, .formSections = {makeKernelForm}}) {}

  void install(MainWindow& window) override {
    window.addFileType({tr("CUDA kernels"), ".cu", [&workspace = window.workspace()](const QString& path) {
                          workspace.openExperiment(
                              ownKernel(workspace.experiment(), readKernelFile(path.toStdString())));
                          workspace.reveal("kernel");
                        }});
  }
};

}  // namespace

std::unique_ptr<Extension> makeEditorExtension() { return std::make_unique<EditorExtension>(); }

}  // namespace warpglass::gui
