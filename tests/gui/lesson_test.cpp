#include <Qsci/qsciscintilla.h>

#include <QComboBox>
#include <QMenu>

#include "gui/window_test.h"
#include "teaching/history_lesson.h"
#include "teaching/lesson_shelf.h"
#include "view/cut_labels.h"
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
  EXPECT_THAT(card(), HasSubstr("Thread 5 of block 2"));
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

TEST_F(LessonWindow, AnEstimatedStepFillsASmallProjectorAndCutsNoLabel) {
  const QString path = pathOf("large.lesson");
  writeFile(path.toStdString(), {"# T\n## S\nask: How long?\nanswer: So long.\nview: speed\n"
                                 "estimate: matmul --impl tiled --set m=512 --set n=512 --set k=512\n"});
  window().resize(1366, 768);
  window().openFile(path);
  advance();
  ASSERT_TRUE(workspace().result());
  EXPECT_TRUE(workspace().result()->onlyEstimated);
  EXPECT_GE(3 * window().desk().height(), 2 * 768);
  const gui::CutLabels cut;
  find("chart").grab();
  EXPECT_EQ(cut.words().join('\n').toStdString(), "");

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
