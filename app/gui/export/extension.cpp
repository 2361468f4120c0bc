#include "export/extension.h"

#include "export/export_commands.h"
#include "shell/main_window.h"

namespace warpglass::gui {
namespace {

class ExportExtension final : public Extension {
 public:
  void install(MainWindow& window) override {
    window.fileMenu().addSeparator();
    window.addToolButton((new ExportCommands(window))->toolAction());
  }
};

}  // namespace

std::unique_ptr<Extension> makeExportExtension() { return std::make_unique<ExportExtension>(); }

}  // namespace warpglass::gui
