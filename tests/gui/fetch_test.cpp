// The dialog that fetches NVIDIA's compiler.
#include "devices/fetch_dialog.h"
#include "gui/window_test.h"
#include "support/conda_channel.h"

namespace warpglass::testing {
namespace {

class FetchingInTheWindow : public WindowTest {
 protected:
  CondaChannel channel_;
  const std::string package_ = channel_.add("tools", {{"bin/nvcc", "the compiler"}});
  gui::FetchDialog dialog_{channel_.download, {verbatim("No g++ here.")}, workspace().link(), &window()};
};

TEST_F(FetchingInTheWindow, WaitsForConsent) {
  dialog_.open();
  settle();
  EXPECT_THAT(visibleText(&dialog_), ::testing::HasSubstr(channel_.download.offer().english()));
  EXPECT_THAT(visibleText(&dialog_), ::testing::HasSubstr("No g++ here."));
  click("Not now", &dialog_);
  settle();
  EXPECT_FALSE(dialog_.isVisible());
  EXPECT_THAT(channel_.installed(), ::testing::IsEmpty());
}

TEST_F(FetchingInTheWindow, SaysWhatFailedAndCanTryAgain) {
  dialog_.open();
  std::filesystem::rename(package_, channel_.served / "away");
  click("Agree and fetch", &dialog_);
  settle();
  EXPECT_THAT(visibleText(&dialog_), ::testing::HasSubstr("tools.conda could not be fetched"));
  EXPECT_THAT(channel_.installed(), ::testing::IsEmpty());

  std::filesystem::rename(channel_.served / "away", package_);
  click("Agree and fetch", &dialog_);
  settle();
  EXPECT_EQ(dialog_.result(), QDialog::Accepted);
  EXPECT_EQ(channel_.home.read("data/compiler/bin/nvcc"), "the compiler");
}

class EngineAwaitingACompiler : public Engine {
 public:
  void answer(const AnyCall& call, const Context& context) override {
    if (!hasCompiler && !std::holds_alternative<Call<PreviewRun>>(call)) throw Refusal(verbatim("No compiler."));
    engine().answer(call, context);
  }
  std::atomic<bool> hasCompiler = false;
};

TEST_F(FetchingInTheWindow, ViewsAskAgainWhatWasRefusedForWantOfACompiler) {
  const auto awaiting = std::make_shared<EngineAwaitingACompiler>();
  const Experiment experiment = quick("matmul", "tiled", {{"m", 16}, {"n", 16}, {"k", 16}});
  workspace().setExperiment(experiment);
  for (const char* name : {"launch", "thread", "memory", "stepping", "speed", "machine-code", "occupancy"}) {
    awaiting->hasCompiler = false;
    workspace().useEngine(awaiting, experiment.device);
    settle();
    EXPECT_EQ(view(name).placeholder(), "No compiler.") << name;
    awaiting->hasCompiler = true;
    workspace().useEngine(awaiting, experiment.device);
    settle();
    EXPECT_EQ(view(name).placeholder(), "") << name;
  }
}

}  // namespace
}  // namespace warpglass::testing
