#include "gui/window_test.h"
#include "language/extension.h"
#include "model/words.h"

namespace warpglass::testing {
namespace {

using ::testing::HasSubstr;

class ChineseWindow : public WindowTest {
 protected:
  ChineseWindow() {
    EXPECT_FALSE(options::parse({.groups = {{"", language_->options()}}}, {"--language", "zh_CN"}));
    language_->prepare();
    restart();
  }

  const std::unique_ptr<gui::Extension> language_ = gui::makeLanguageExtension();
};

TEST_F(ChineseWindow, TranslatesLabelsVerdictsAndFindingsButNotTheUsersWords) {
  workspace().setExperiment(quick("vector-add", "unguarded", {{"n", 100}}));
  press(Qt::Key_F5);
  settle();
  const Result& result = *workspace().result();
  EXPECT_THAT(visibleText(), HasSubstr("运行"));
  for (const Text& text : {result.summary, result.findings.front().message}) {
    EXPECT_THAT(gui::toQt(text).toStdString(), HasSubstr("线程"));
  }
  EXPECT_EQ(gui::toQt(verbatim("Run")), "Run");
}

}  // namespace
}  // namespace warpglass::testing
