#include <Qsci/qsciscintilla.h>

#include <QComboBox>
#include <QLineEdit>
#include <QMenu>

#include "gui/window_test.h"
#include "teaching/history_lesson.h"
#include "teaching/lesson_shelf.h"
#include "warpglass/files.h"

namespace warpglass::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class LessonWindow : public WindowTest {
 protected:
  std::string card() { return visibleText(&find("lesson")); }
  void advance() {
    press(Qt::Key_PageDown);
    settle();
  }
  QMenu& menuCalled(const QString& title) {
    const auto menus = window().findChildren<QMenu*>();
    return **std::ranges::find(menus, title, &QMenu::title);
  }
};

TEST_F(LessonWindow, AsksBeforeItRunsAndThenAnswers) {
  trigger("1. A first launch");
  settle();
  EXPECT_THAT(card(), HasSubstr("Which block and which thread write c[21]?"));
  EXPECT_THAT(card(), Not(HasSubstr("Thread 5 of block 2")));
  EXPECT_TRUE(workspace().history().empty());
  const QList<QLabel*> labels = window().findChild<QWidget*>("lesson")->findChildren<QLabel*>();
  EXPECT_TRUE(labels.front()->font().bold()) << "the heading";
  for (const QLabel* label : labels) EXPECT_GE(label->font().pixelSize(), 18) << label->text().toStdString();

  click("Run and see");
  settle();
  EXPECT_THAT(card(), HasSubstr("Thread 5 of block 2, since 2 × 8 + 5 = 21. Click any"));
  EXPECT_EQ(workspace().selection().thread, (ThreadId{{2, 0, 0}, {5, 0, 0}}));

  view("kernel").setFocus();  // The editor must leave Page Down to the lesson.
  advance();
  EXPECT_EQ(workspace().result(), nullptr) << "the last step's run must not pass for this one's";
  press(Qt::Key_F5);
  settle();
  EXPECT_THAT(card(), HasSubstr("One full warp"));
  EXPECT_EQ(workspace().history().size(), 3);

  click("End lesson");
  EXPECT_FALSE(window().desk().presenting());
}

TEST_F(LessonWindow, SpaceGoesOnAndNeverEndsTheLesson) {
  trigger("1. A first launch");
  for (int presses = 0; presses < 2; ++presses) {
    settle();
    press(Qt::Key_Space);
  }
  EXPECT_THAT(card(), HasSubstr("2/6"));
}

TEST_F(LessonWindow, AQuestionHidesTheKernelsCommentsUntilItIsAnswered) {
  trigger("1. A first launch");
  settle();
  const auto commentsShow = [&] {
    constexpr int kLineComment = 2;
    const auto& editor = find<QsciScintilla>("editor", &view("kernel"));
    return editor.SendScintilla(QsciScintilla::SCI_STYLEGETFORE, kLineComment) !=
           editor.SendScintilla(QsciScintilla::SCI_STYLEGETBACK, kLineComment);
  };
  EXPECT_FALSE(commentsShow());
  advance();
  EXPECT_TRUE(commentsShow());
}

TEST_F(LessonWindow, TheTypeGrowsWithTheProjector) {
  trigger("1. A first launch");
  settle();
  const int small = gui::theme().font().pixelSize();
  window().resize(1920, 1080);
  waitUntil([&] { return gui::theme().font().pixelSize() > 1.3 * small; });
}

TEST_F(LessonWindow, TheKeysZoomAndReachTheFormButNeverChangeTheCard) {
  press(Qt::CTRL | Qt::Key_Plus);
  EXPECT_EQ(gui::theme().scale, 1.1);
  EXPECT_FALSE(gui::theme().presenting());
  press(Qt::CTRL | Qt::Key_0);
  EXPECT_EQ(gui::theme().scale, 1);

  press(Qt::CTRL | Qt::Key_5);
  EXPECT_TRUE(find("operation").hasFocus());
  press(Qt::CTRL | Qt::Key_6);
  EXPECT_TRUE(find("history").hasFocus());

  QTest::keyClick(&find("card"), Qt::Key_Down);
  EXPECT_EQ(workspace().experiment().device.card, "");
  find<QComboBox>("card").hidePopup();
}

TEST_F(LessonWindow, WithoutAGpuAnExampleIsARecordingAndSaysSo) {
  workspace().setExperiment(quick("vector-add", "", {}));
  menuCalled("cuDNN").actions().front()->trigger();
  settle();
  ASSERT_TRUE(workspace().shown());
  EXPECT_EQ(workspace().shown()->origin, gui::RunRecord::Origin::Recorded);
  EXPECT_THAT(visibleText(), HasSubstr("recorded on NVIDIA H100"));
  EXPECT_TRUE(view("error").placeholder().isEmpty());
}

TEST_F(LessonWindow, TheHistoryBecomesALessonThatRunsNothingUntilAsked) {
  Experiment own = quick("", "", {});
  own.code = UserKernel{.source = {"k.cu", "__global__ void k(int* out) { printf(\"ran\"); }"},
                        .arguments = {{"out", "i32[1]"}}};
  own.grid = own.block = {1};
  run(own);
  const QString path = pathOf("mine.lesson");
  gui::saveHistoryAsLesson(workspace(), path);

  restart();
  window().openFile(path);
  settle();
  EXPECT_FALSE(workspace().mayRunExperiment());
  EXPECT_TRUE(workspace().history().empty());
  advance();
  ASSERT_TRUE(workspace().result());
  EXPECT_EQ(workspace().result()->printed, "ran");
}

TEST_F(LessonWindow, ALessonFollowsItsFileListsItsStepsAndStaysInTheMenu) {
  const QString path = pathOf("draft.lesson");
  const auto save = [&](const char* second) {
    writeFile(path.toStdString(), {"# T\n## One\nrun: vector-add\n## Two & more\n", second, "\nrun: vector-add\n"});
  };
  const auto waitFor = [&](const char* words) {
    waitUntil([&] { return visibleText().find(words) != std::string::npos; });
  };
  save("ask: Early?");
  window().openFile(path);
  QMenu& steps = menuCalled("&Go to a step");
  emit steps.aboutToShow();
  ASSERT_EQ(steps.actions().size(), 2);
  EXPECT_EQ(steps.actions().back()->text(), "2. Two && more");
  steps.actions().back()->trigger();
  waitFor("Early?");

  save("view: lunch");
  waitFor("“lunch”");
  EXPECT_THAT(card(), HasSubstr("Early?"));
  save("ask: Late?");
  waitFor("Late?");
  EXPECT_THAT(visibleText(), Not(HasSubstr("“lunch”")));
  EXPECT_FALSE(workspace().mayRunExperiment());

  restart();
  emit menuCalled("&Lessons").aboutToShow();
  trigger(path);
  EXPECT_THAT(card(), HasSubstr("1/2  One"));
}

TEST_F(LessonWindow, WhatIsShownBecomesAStepWithItsViewsSelectionAndName) {
  Experiment own = quick("", "", {});
  own.code = UserKernel{.source = {"/elsewhere/my fill.cu", "__global__ void k(int* out) { out[threadIdx.x] = 1; }"},
                        .arguments = {{"out", "i32[8]"}}};
  own.grid = {1};
  own.block = {8};
  run(own);
  window().desk().present({&view("thread"), &view("memory")});
  const ThreadId chosen{{0, 0, 0}, {5, 0, 0}};
  workspace().select({.thread = chosen, .scope = gui::Selection::Scope::Warp, .line = 1});
  const QString path = pathOf("new.lesson");
  trigger("Add what I see as a step…");
  type("Question", "Who?");
  type("Lesson's file", pathOf("new"));
  click("Add the step");
  EXPECT_THAT(visibleText(), HasSubstr("Step 1 is added"));

  const std::string edited = readFile(path.toStdString(), 1 << 20) + "// A note of my own";
  writeFile(path.toStdString(), {edited});
  run(quick("vector-add", "", {}));
  trigger("Add what I see as a step…");
  click("Add the step");
  EXPECT_THAT(readFile(path.toStdString(), 1 << 20), ::testing::StartsWith(edited + "\n\n## vector-add"));

  restart();
  window().openFile(path);
  advance();
  EXPECT_THAT(card(), ::testing::AllOf(HasSubstr("1/2  my fill.cu"), HasSubstr("Who?")));
  EXPECT_EQ(gui::kernelName(workspace().experiment()), "my fill.cu");
  EXPECT_EQ(workspace().selection().thread, chosen);
  EXPECT_EQ(workspace().selection().scope, gui::Selection::Scope::Warp);
  EXPECT_EQ(workspace().selection().line, 1);
  EXPECT_THAT(window().desk().visibleViews(),
              ::testing::ElementsAre(window().desk().find("thread"), window().desk().find("memory")));
}

TEST_F(LessonWindow, ARefusedStepKeepsItsWordsAndLeavesTheFileAsItIs) {
  const std::string path = pathOf("broken.lesson").toStdString(), text = "# T\n## S\nrnu: vector-add\n";
  writeFile(path, {text});
  run(quick("vector-add", "", {}));
  trigger("Add what I see as a step…");
  type("Question", "Why?");
  type("Lesson's file", pathOf("broken.lesson"));
  click("Add the step");
  EXPECT_THAT(visibleText(&find("stepDialog")), HasSubstr("line 3"));
  EXPECT_EQ(find<QLineEdit>("Question").text(), "Why?");
  EXPECT_EQ(readFile(path, 1 << 20), text);
}

TEST_F(LessonWindow, AStepFromAGpuJoinsTheRecordingAndKeepsAnInputsElement) {
  Result measured = run(quick("vector-add", "", {}));
  measured.device = gui::openLesson("cudnn").readRecording().runs.at(0).device;
  workspace().add(measured, gui::RunRecord::Origin::Recorded);
  workspace().select({.element = {{"a", 3}}});
  lessons::Step step;
  step.views = {"values"};
  const QString path = pathOf("gpu.lesson");
  for (int count = 0; count < 2; ++count) EXPECT_EQ(gui::addWhatIsShown(workspace(), path, step).whyUnrecorded, "");
  const gui::OpenLesson lesson = gui::openLesson(path);
  EXPECT_EQ(lesson.readRecording().runs.size(), 2);
  EXPECT_EQ(lesson.lesson.steps.at(1).focus.tensor, "a");
  EXPECT_EQ(lesson.lesson.steps.at(1).focus.element, 3);
}

TEST_F(LessonWindow, AStepMayBeWordsCodeAndAPictureAlone) {
  QImage picture(60, 40, QImage::Format_RGB32);
  picture.fill(Qt::magenta);
  ASSERT_TRUE(picture.save(pathOf("my die.png")));
  const QString path = pathOf("words.lesson");
  trigger("Add what I see as a step…");
  type("Step's title", "Words");
  type("Introduction", "Is `a<b` <b>bold</b>?");
  type("Picture", pathOf("my die.png"));
  type("Answer", "No.");
  choose("Views", "No view");
  choose("Second view", "No view");
  type("Lesson's file", path);
  click("Add the step");
  const std::string text = readFile(path.toStdString(), 1 << 20);
  EXPECT_THAT(text, HasSubstr("picture: my die.png\n"));
  writeFile(path.toStdString(), {text, "## Run\npicture: my die.png\nview: launch\nrun: vector-add\n"});

  restart();
  const auto pictureShows = [&] { return pixelsOf(window().grab().toImage(), Qt::magenta) > 10'000; };
  window().openFile(path);
  settle();
  EXPECT_THAT(visibleText(&find("lessonPage")), HasSubstr(">a&lt;b</span> &lt;b&gt;bold"));
  EXPECT_TRUE(pictureShows());
  EXPECT_THAT(card(), Not(HasSubstr("No.")));
  advance();
  EXPECT_THAT(card(), HasSubstr("No."));
  EXPECT_TRUE(workspace().history().empty());
  advance();
  EXPECT_TRUE(pictureShows());
  advance();
  EXPECT_TRUE(workspace().result());
  EXPECT_FALSE(pictureShows());
}

TEST_F(LessonWindow, APictureMustBeOneAndLieInTheLessonsFolder) {
  const QString path = pathOf("pictures.lesson");
  const auto refusalOf = [&](const char* name) {
    writeFile(path.toStdString(), {"# T\n## S\npicture: ", name});
    window().openFile(path);
    return visibleText();
  };
  EXPECT_THAT(refusalOf("../private.png"), HasSubstr("outside the lesson's folder"));
  EXPECT_THAT(refusalOf("absent.png"), HasSubstr("line 3: There is no picture absent.png"));
  EXPECT_THAT(refusalOf("pictures.lesson"), HasSubstr("not a PNG or JPEG"));
}

TEST_F(LessonWindow, ARefusalCanBeAStepsAnswer) {
  const QString path = pathOf("refused.lesson");
  writeFile(path.toStdString(), {"# T\n## S\nanswer: As foreseen.\nrun: gemm --set m=4 --set lda=3\n"});
  window().openFile(path);
  advance();
  EXPECT_THAT(card(), HasSubstr("As foreseen."));
  EXPECT_THAT(visibleText(&find("verdictBar")), HasSubstr("lda must be at least 4"));
}

TEST_F(LessonWindow, ALessonWithAnUnknownViewIsRefused) {
  const QString path = pathOf("bad.lesson");
  writeFile(path.toStdString(), {"# T\n## S\nview: lunch\nrun: vector-add\n"});
  window().openFile(path);
  EXPECT_THAT(visibleText(), HasSubstr("“lunch”"));
  EXPECT_FALSE(window().desk().presenting());
}

}  // namespace
}  // namespace warpglass::testing
