#include <QCloseEvent>
#include <QDockWidget>

#include "exercises/shelf.h"
#include "gui/window_test.h"
#include "warpglass/files.h"

namespace warpglass::testing {
namespace {

class ExerciseWindow : public WindowTest {
 protected:
  std::string card() { return visibleText(&find("exercise")); }
  void write(const std::string& text) {
    workspace().edit([&](Experiment& experiment) { experiment.kernel().source.text = text; });
  }
  void check() {
    click("Check");
    settle();
  }
  bool formIsShown() { return window().findChild<QDockWidget*>("experiment")->isVisible(); }
};

TEST_F(ExerciseWindow, GivesEachSizesVerdictAndAClickShowsWhatWentWrong) {
  using ::testing::AllOf, ::testing::HasSubstr;
  writeFile(pathOf("hw.exercise").toStdString(), {exercises::readExerciseText("scale-and-add")});
  window().openFile(pathOf("hw.exercise"));
  settle();
  EXPECT_THAT(card(), HasSubstr("They must touch nothing."));
  EXPECT_FALSE(workspace().mayRunExperiment()) << "opening a file runs nothing";
  EXPECT_FALSE(formIsShown());

  const std::string solution = exercises::readExercise("scale-and-add").solution.front().text;
  const std::string guard = "if (i < n) ";
  write(std::string(solution).erase(solution.find(guard), guard.size()));
  check();
  EXPECT_THAT(card(), AllOf(HasSubstr("4 of 10 points"), HasSubstr("✓ n=256"), HasSubstr("✗ n=1000")));
  click("Threads to spare: n=1000, grid 8");
  settle();
  ASSERT_NE(workspace().result(), nullptr);
  EXPECT_EQ(workspace().result()->tensor("y")->elements(), 1000);
  EXPECT_EQ(workspace().selection().line, 4);
  EXPECT_EQ(workspace().selection().thread->block.x, 7);
  EXPECT_TRUE(window().desk().find("launch")->isVisible());

  write(solution);
  EXPECT_THAT(card(), HasSubstr("Changed since the check"));
  click("Threads to spare: n=1000, grid 8");
  settle();
  EXPECT_EQ(workspace().experiment().kernel().source.text, solution) << "an old run must not take the new text's place";
  EXPECT_THAT(card(), HasSubstr("10 of 10 points"));

  click("End exercise");
  EXPECT_TRUE(formIsShown());
}

TEST_F(ExerciseWindow, KeepsWhatIsTypedDuringACheckAndLeavesTheLayoutAsItWas) {
  trigger("1. Add two vectors");
  settle();
  click("Check");
  write("// Typed meanwhile.");
  settle();
  EXPECT_EQ(workspace().experiment().kernel().source.text, "// Typed meanwhile.");
  trigger("Back to the starter");
  trigger("3. More elements than threads");
  ASSERT_TRUE(workspace().draft());
  EXPECT_EQ(workspace().draft()->kernel().source.text, "// Typed meanwhile.");

  QCloseEvent closing;
  QCoreApplication::sendEvent(&window(), &closing);
  EXPECT_TRUE(formIsShown());
}

}  // namespace
}  // namespace warpglass::testing
