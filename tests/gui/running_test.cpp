// The main job through the window: the form, the verdict, timings, the history, the heatmap and the devices.
#include <QApplication>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QListView>

#include "gui/endurance.h"
#include "gui/window_test.h"
#include "support/programs.h"
#include "view/sheet_canvas.h"
#include "warpglass/catalog.h"
#include "warpglass/command.h"

namespace warpglass::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;
using Activity = gui::Workspace::Activity;

Experiment smallProduct() { return quick("matmul", "naive", {{"m", 40}, {"n", 70}, {"k", 8}}); }

class Running : public WindowTest {
 protected:
  Running() { fillForm(smallProduct()); }

  void fillForm(const Experiment& experiment) {
    workspace().setExperiment(experiment);
    settle();
  }
  void enter(const QString& field, const QString& text) {
    type(field, text);
    settle();
  }
  const Result& clickRun() {
    click("Run");
    settle();
    if (!workspace().resultIsCurrent()) throw std::runtime_error(visibleText());
    return *workspace().result();
  }
  QString textOf(const QString& field) { return find<QLineEdit>(field).text(); }
  QString verdictLook() { return find("verdictBar").property("look").toString(); }
};

TEST_F(Running, EveryOperationRunsFromItsFormWithHelpOnEachField) {
  for (const OperationInfo& operation : catalog()) {
    SCOPED_TRACE(operation.name);
    choose("operation", gui::toQt(operation.title));
    settle();
    for (const ParameterInfo& parameter : operation.parameters) {
      if (parameter.advanced || !parameter.onlyFor.empty()) continue;
      EXPECT_THAT(find(gui::toQt(parameter.name), &find("form")).toolTip().toStdString(),
                  HasSubstr(gui::toQt(parameter.help).toHtmlEscaped().toStdString()));
    }
    EXPECT_EQ(clickRun().experiment.operation, operation.name);
    EXPECT_EQ(verdictLook(), "good") << visibleText();
  }
}

TEST_F(Running, TheGridFollowsTheDataUntilItIsTakenOver) {
  enter("Block x", "16");
  enter("n", "100");
  EXPECT_EQ(textOf("Grid x"), "7");
  enter("Grid x", "4");
  enter("n", "70");
  EXPECT_EQ(textOf("Grid x"), "4");
  EXPECT_FALSE(find<QAbstractButton>("fit").isChecked());

  EXPECT_EQ(clickRun().check()->unwritten, 40 * 6);
  EXPECT_EQ(verdictLook(), "bad");
  click(gui::toQt(workspace().preview()->notes.at(0).fixLabel));
  EXPECT_EQ(verdictLook(), "card") << "The old verdict must not pass for the new form's.";
  EXPECT_EQ(clickRun().verdict, Verdict::Pass);
}

TEST_F(Running, ABlockBeyondTheLimitIsExplainedAndFixedBeforeRun) {
  enter("Block x", "128");
  const LaunchNote note = workspace().preview()->notes.at(0);
  EXPECT_TRUE(note.breaksLimit);
  EXPECT_THAT(visibleText(&find("form")), HasSubstr(note.message.english()));
  click(gui::toQt(note.fixLabel));
  EXPECT_EQ(clickRun().verdict, Verdict::Pass);
}

TEST_F(Running, BadSizesAreRefusedBesideTheirFieldAndTheHistoryLivesOn) {
  clickRun();
  for (const char* typed : {"0", "-3", "1.5", "<b>x</b>", "99999999999999999999999"}) {
    enter("m", typed);
    EXPECT_THAT(visibleText(&find("refusal")), HasSubstr(typed));
    EXPECT_EQ(textOf("m"), typed);
    click("Run");
    settle();
    EXPECT_EQ(workspace().history().size(), 1);
  }
  click("Use the default");
  EXPECT_EQ(clickRun().verdict, Verdict::Pass);
}

TEST_F(Running, KeysSpinAFieldAndRun) {
  find("m").setFocus();
  press(Qt::Key_Up);
  press(Qt::Key_PageUp);
  press(Qt::CTRL | Qt::Key_Return);
  settle();
  ASSERT_TRUE(workspace().result());
  EXPECT_EQ(workspace().result()->check()->elements, 82 * 70);
}

TEST_F(Running, TabReachesTheFormTheHistoryAndTheMap) {
  clickRun();
  find("operation").setFocus();
  QStringList reached;
  for (int i = 0; i < 150; ++i) {
    // An editor keeps Tab for itself.
    QApplication::focusWidget()->inherits("QsciScintilla") ? press(Qt::CTRL | Qt::Key_4) : press(Qt::Key_Tab);
    reached << QApplication::focusWidget()->objectName();
  }
  EXPECT_EQ(reached.mid(0, 4), (QStringList{"impl", "m", "n", "k"}));
  for (const char* name : {"grid", "history", "devices", "errorMap"}) EXPECT_TRUE(reached.contains(name)) << name;
}

TEST_F(Running, TypedInputsReachTheKernel) {
  type("a", "ones");
  enter("b", "const:2");
  EXPECT_EQ(clickRun().check()->worst.value, 16);
}

TEST_F(Running, TheHistoryBringsARunBack) {
  clickRun();
  choose("impl", "tiled");
  enter("m", "33");
  clickRun();
  auto& list = find<QListView>("history");
  QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualRect(list.model()->index(1, 0)).center());
  settle();
  EXPECT_EQ(workspace().result()->experiment.implementation, "naive");
  EXPECT_EQ(textOf("m"), "40");
  EXPECT_TRUE(workspace().resultIsCurrent());
}

TEST_F(Running, AnEditedKernelThatNeverRanSurvivesAChangeOfOperation) {
  workspace().edit([](Experiment& edited) { edited.code = UserKernel{{.text = "// my work"}}; });
  choose("operation", gui::toQt(catalog().front().title));
  settle();
  click("Bring it back");
  EXPECT_EQ(workspace().experiment().kernel().source.text, "// my work");
}

TEST_F(Running, RepeatStreamsSamplesUntilStopAndKeepsThem) {
  EXPECT_FALSE(find<QAbstractButton>("Repeat").isEnabled()) << "the simulator's samples are shown nowhere";
  workspace().repeat();
  waitUntil(
      [&] { return workspace().activity() == Activity::Repeating && workspace().liveTiming().samplesUs.size() > 2; });
  click("Stop");
  settle();
  const std::size_t samples = workspace().result()->timing.samplesUs.size();
  EXPECT_GT(samples, 3);
  EXPECT_THAT(visibleText(&view("timings")), Not(HasSubstr("samples")));

  Result measured = *workspace().result();
  measured.device.kind = measured.timing.source = DeviceKind::Gpu;
  workspace().add(measured, gui::RunRecord::Origin::Opened);
  EXPECT_THAT(visibleText(&view("timings")), HasSubstr(" of " + grouped(std::int64_t(samples)).english() + " samples"));
}

TEST_F(Running, ALongSimulationIsOfferedSmallerAndCanBeStopped) {
  Experiment slow = quick("matmul", "naive", {{"m", 512}, {"n", 512}, {"k", 512}});
  slow.samples = 100'000;
  fillForm(slow);
  click("Run");
  settle();
  EXPECT_THAT(visibleText(), ::testing::ContainsRegex("would take about [0-9]"));
  EXPECT_THAT(visibleText(), HasSubstr(" instead"));
  click("Run it anyway");
  waitUntil([&] { return workspace().progress().phase >= Phase::Kernel; });
  press(Qt::Key_Escape);
  EXPECT_EQ(workspace().activity(), Activity::Idle);
  settle();
  EXPECT_TRUE(workspace().history().empty());
}

TEST_F(Running, TheMapJumpsToTheFirstMismatchAndFollowsTheKeys) {
  enter("Grid x", "4");
  clickRun();
  auto& map = find<gui::SheetCanvas>("errorMap", &view("error"));
  click("First mismatch");
  settle();
  EXPECT_EQ(workspace().selection().element->index, 64);
  EXPECT_GE(map.frame().cellWidth, 20);
  QTest::keyClick(&map, Qt::Key_Down);
  settle();
  EXPECT_EQ(workspace().selection().element->index, 70 + 64);
}

TEST_F(Running, OneUnwrittenElementInAMillionIsVisibleAndCanBeClicked) {
  Experiment experiment = quick("vector-add", "guarded", {{"n", 1'000'001}});
  experiment.block = Dim3{1000};
  experiment.grid = Dim3{1000};
  ASSERT_EQ(run(experiment).check()->unwritten, 1);
  auto& map = find<gui::SheetCanvas>("errorMap", &view("error"));
  const Sheet::Cell cell = map.sheet().cellOf(1'000'000);
  const QPoint place = map.frame().rectOf(cell.row, cell.column).center().toPoint() - QPoint(0, 1);
  const QImage around = map.grab(QRect(place - QPoint(8, 8), QSize(16, 16))).toImage();
  int reds = 0;
  for (int i = 0; i < 16 * 16; ++i)
    reds += around.pixelColor(i % 16, i / 16).red() - around.pixelColor(i % 16, i / 16).blue() > 100;
  EXPECT_GT(reds, 10);
  QTest::mouseClick(&map, Qt::LeftButton, {}, place);
  settle();
  EXPECT_EQ(workspace().selection().element->index, 1'000'000);
}

TEST_F(Running, AFourDimensionalOutputOpensOnAllSlices) {
  run(quick("conv", "direct", {}));
  auto& map = find<gui::SheetCanvas>("errorMap", &view("error"));
  EXPECT_FALSE(map.slice());
  click("Worst element");
  settle();
  EXPECT_EQ(map.slice(), map.sheet().cellOf(workspace().result()->check()->worst.index).slice);
}

TEST_F(Running, ItSaysOnlyOnceThatItIsSimulating) {
  if (engine().ask(ListDevices{}, {}).devices.front().isGpu()) GTEST_SKIP() << "There is a GPU.";
  EXPECT_THAT(visibleText(), HasSubstr("run on the simulator"));
  restart();
  EXPECT_THAT(visibleText(), Not(HasSubstr("run on the simulator")));
}

TEST_F(Running, APartialSearchNeverLooksLikeAFullPass) {
  Result result = run(quick("vector-add", "", {}));
  const auto holds = [&](const char* widget, const QColor& colour) {
    return pixelsOf(find(widget).grab().toImage(), colour) > 0;
  };
  EXPECT_TRUE(holds("verdictBar", gui::theme().goodWash));

  result.search = {Search::Extent::Partial, 1, 4, verbatim("Three blocks were left out.")};
  workspace().add(result, gui::RunRecord::Origin::Ran);
  settle();
  EXPECT_FALSE(holds("verdictBar", gui::theme().goodWash));
  EXPECT_TRUE(holds("verdictBar", gui::theme().warningWash));
  EXPECT_THAT(visibleText(), Not(HasSubstr("✓")));
}

TEST_F(Running, AnUnknownNumberLeavesTheShownRunAlone) {
  run(quick("vector-add", "", {}));
  workspace().show(99);
  ASSERT_TRUE(workspace().shown());
  workspace().showNone();
  EXPECT_FALSE(workspace().shown());
}

TEST_F(Running, ARemoteEngineConnectsFailsAndIsLeftWithTheHistoryIntact) {
  const auto addRemote = [&](const QString& command) {
    choose("devices", "Add remote GPU");
    type("Command", command);
    click("Connect");
  };
  addRemote(gui::toQt(joinCommand({commandLineProgram(), "serve"})));
  settle();
  EXPECT_THAT(find<QComboBox>("devices").currentText().toStdString(), HasSubstr(" on /"));
  EXPECT_EQ(clickRun().verdict, Verdict::Pass);

  addRemote("sleep 600");
  gui::Asker unanswered(workspace().link());  // As a view's question that nothing supersedes.
  unanswered.ask(ListDevices{}, [](const Machine&) {}, [](const Refusal&) {});
  EXPECT_THAT(visibleText(), HasSubstr("Connecting with “sleep 600”"));
  click("Cancel");
  settle();
  EXPECT_EQ(workspace().remoteCommand(), "");

  addRemote("false");
  settle();
  EXPECT_EQ(find<QComboBox>("devices").currentText(), "Not connected: false");
  click("Use this computer");
  settle();
  clickRun();
  EXPECT_EQ(workspace().history().size(), 2);
}

TEST_F(Running, MixedUseNeverShowsAStaleResult) {
  Endurance endurance(*this, 7);
  while (endurance.finishedRuns() < 20) endurance.step();
  endurance.closeInMidRun();
  EXPECT_GT(endurance.stoppedRuns(), 0);
}

}  // namespace
}  // namespace warpglass::testing
