#include "devices/extension.h"

#include "devices/card_list.h"
#include "devices/compiler_offer.h"
#include "devices/device_list.h"
#include "model/words.h"
#include "options/experiment_options.h"
#include "shell/main_window.h"

namespace warpglass::gui {
namespace {

class DevicesExtension final : public Extension {
 public:
  void install(MainWindow& window) override {
    list_ = new DeviceList(window.workspace(), window.addNotice());
    window.addToolField(tr("Device"), list_);
    window.addToolField(tr("Card"), new CardList(window.workspace()));
    offer_ = new CompilerOffer(window);
  }

  bool start(MainWindow& window, const options::ExperimentOptions& given) override {
    const std::string& command = given.engine.remoteCommand;
    if (!command.empty()) list_->connectTo(toQt(command), window.workspace().experiment().device);
    return false;
  }

  void attend() override { offer_->look(); }

 private:
  CompilerOffer* offer_ = nullptr;
  DeviceList* list_ = nullptr;
};

}  // namespace

std::unique_ptr<Extension> makeDevicesExtension() { return std::make_unique<DevicesExtension>(); }

}  // namespace warpglass::gui
