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

}  // namespace
}  // namespace warpglass::testing
