#include "notebook/extension.h"

#include "model/words.h"
#include "notebook/notebook_keeper.h"
#include "options/experiment_options.h"
#include "warpglass/notebook.h"

namespace warpglass::gui {
namespace {

class NotebookExtension final : public Extension {
 public:
  void install(MainWindow& window) override { keeper_ = new NotebookKeeper(window); }

  bool start(MainWindow&, const options::ExperimentOptions& given) override {
    if (!given.subject.ends_with(kNotebookExtension)) return false;
    keeper_->take(readNotebook(given.subject), toQt(given.subject));
    return true;
  }

  void attend() override { keeper_->guard(); }
  bool mayClose() override { return keeper_->mayClose(); }

 private:
  NotebookKeeper* keeper_ = nullptr;
};

}  // namespace

std::unique_ptr<Extension> makeNotebookExtension() { return std::make_unique<NotebookExtension>(); }

}  // namespace warpglass::gui
