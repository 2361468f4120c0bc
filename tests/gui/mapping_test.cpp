// The views of a launch, used with clicks and keys.
#include <QComboBox>
#include <QFile>
#include <QSlider>
#include <map>

#include "export/figure.h"
#include "gui/window_test.h"
#include "observe/subjects.h"
#include "view/sheet_canvas.h"
#include "view/view.h"

namespace warpglass::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsSupersetOf;
using ::testing::StartsWith;

class Mapping : public WindowTest {
 protected:
  std::vector<std::string> csvOf(const QString& name) {
    const QString path = pathOf(name + ".csv");
    gui::writeTable(view(name).table(), path, engine(), {});
    QFile file(path);
    EXPECT_TRUE(file.open(QIODevice::ReadOnly | QIODevice::Text));
    std::vector<std::string> lines;
    while (!file.atEnd()) lines.push_back(file.readLine().trimmed().toStdString());
    return lines;
  }

  void clickCell(std::int64_t row, std::int64_t column) {
    auto& map = find<gui::SheetCanvas>("map", &view("launch"));
    QTest::mouseClick(&map, Qt::LeftButton, {}, map.frame().rectOf(row, column).center().toPoint());
    settle();
  }

  void pressIn(const QString& name, const QString& widget, Qt::Key key) {
    QTest::keyClick(&find(widget, &view(name)), key);
    settle();
  }

  std::string describedBy(const QString& name, const QString& widget) {
    return find(widget, &view(name)).accessibleDescription().toStdString();
  }

  const gui::Selection& selection() { return workspace().selection(); }
  static FigureSettings bare() {
    FigureSettings settings{.dotsPerInch = 60};
    settings.title = settings.caption = false;
    return settings;
  }
  static Experiment naive() { return launched(product("naive", 40, 70, 32), {5, 3}, {16, 16}); }
};

TEST_F(Mapping, TheLaunchExportsARowForEachWrittenElement) {
  run(launched(product("naive", 40, 70, 4), {4, 3}, {16, 16}));
  const std::vector<std::string> lines = csvOf("launch");
  EXPECT_EQ(lines.at(0), "index,block_x,block_y,block_z,thread_x,thread_y,thread_z");
  EXPECT_EQ(lines.size(), 1 + 40 * 64);
  EXPECT_THAT(lines, Contains("1507,2,1,0,5,5,0"));
}

TEST_F(Mapping, AClickOnAnElementGivesItsThreadAndItsValues) {
  run(naive());
  clickCell(21, 37);
  EXPECT_EQ(selection().element.value().index, 21 * 70 + 37);
  EXPECT_EQ(selection().thread, (ThreadId{{2, 1, 0}, {5, 5, 0}}));
  EXPECT_THAT(describedBy("thread", "source"),
              ::testing::AllOf(HasSubstr("warp 2, lane 21"), HasSubstr("col = 2·16+5 = 37")));
  EXPECT_THAT(csvOf("thread"), IsSupersetOf({"read,a,,,672,32", "write,c,,,1507,1"}));

  pressIn("launch", "map", Qt::Key_Right);
  EXPECT_EQ(selection().thread, (ThreadId{{2, 1, 0}, {6, 5, 0}}));
}

TEST_F(Mapping, ATypedThreadGivesItsElementAndAWarpItsRange) {
  run(naive());
  clickCell(0, 0);
  view("thread");
  type("threadIdx.y", "3", &view("thread"));
  press(Qt::Key_Return);
  settle();
  EXPECT_EQ(selection().element.value().index, 3 * 70);
  choose("scope", "warp", &view("thread"));
  settle();
  EXPECT_THAT(describedBy("thread", "source"), HasSubstr("row = 2 … 3"));
}

TEST_F(Mapping, ThePictureFollowsTheFormWithoutARun) {
  const Experiment sum = quick("vector-add", "guarded", {{"n", 32}});
  run(launched(sum, {4}, {8}));
  pressIn("launch", "diagram", Qt::Key_Right);
  pressIn("launch", "diagram", Qt::Key_Right);
  EXPECT_EQ(selection().thread, (ThreadId{{0, 0, 0}, {1, 0, 0}}));
  workspace().setExperiment(launched(sum, {4}, {7}));
  settle();
  EXPECT_EQ(workspace().history().size(), 1);
  EXPECT_THAT(describedBy("launch", "heading"), HasSubstr("4 elements are never written."));
  workspace().setExperiment(launched(sum, {4}, {2000}));
  settle();
  EXPECT_THAT(view("launch").placeholder().toStdString(), HasSubstr("1,024"));
}

TEST_F(Mapping, MemoryOpensOnTheWorstAccessAndFollowsTheLine) {
  const Result& result = run(quick("transpose", "tiled", {{"rows", 64}, {"columns", 64}}));
  EXPECT_THAT(describedBy("memory", "lanes"), StartsWith("Bank conflict: 32 passes"));
  workspace().select({.line = lineWith(result.source->text, "= in[")});
  settle();
  pressIn("memory", "lanes", Qt::Key_Up);
  pressIn("memory", "lanes", Qt::Key_Up);
  EXPECT_THAT(describedBy("memory", "lanes"), StartsWith("4 sectors: 128 of their 128 bytes"));
  EXPECT_EQ(csvOf("memory").size(), 1 + 4 * 4 * 32);
}

TEST_F(Mapping, SteppingGoesBothWaysByLineAndByBarrier) {
  run(product("tiled", 16, 16, 32));
  EXPECT_THAT(describedBy("stepping", "block"), HasSubstr("It reads 2 elements of aTile."));
  click("previous-barrier");
  settle();
  EXPECT_THAT(describedBy("stepping", "block"), StartsWith("Barrier 1:"));
  pressIn("stepping", "block", Qt::Key_PageDown);
  pressIn("stepping", "block", Qt::Key_PageDown);
  EXPECT_THAT(describedBy("stepping", "block"), StartsWith("Barrier 3:"));
  const int third = selection().step.value().number;
  pressIn("stepping", "block", Qt::Key_Left);
  EXPECT_EQ(selection().step.value().number, third - 1);
  workspace().select({.step = {{3, gui::Selection::Step::Unit::Barrier}}});
  settle();
  EXPECT_EQ(find<QSlider>("step").value() + 1, third);

  pressIn("stepping", "block", Qt::Key_Home);
  click("play");
  waitUntil([&] { return selection().step.value().number > 3; });
  click("Pause");
}

TEST_F(Mapping, RoundsShowWhatEachStoreWasMadeFrom) {
  const auto roundsOf = [&](const char* operation, const char* rung, std::int64_t threads, std::int64_t n) {
    Experiment experiment = launched(quick(operation, rung, {{"n", n}, {"dtype", "i32"}}), {1}, {threads});
    experiment.inputs["in"] = {Fill::Kind::Ones};
    run(experiment);
    return describedBy("rounds", "rounds");
  };
  EXPECT_THAT(roundsOf("scan", "kogge-stone", 16, 40), HasSubstr("4 rounds, with 49 stores. These are the first"));
  EXPECT_THAT(csvOf("rounds"), Contains("4,7,sums[5],6,5,23,sums[1] sums[5],0"));
  pressIn("rounds", "rounds", Qt::Key_Up);
  EXPECT_THAT(describedBy("rounds", "rounds"), HasSubstr("sums[0] is still 1."));
  EXPECT_THAT(roundsOf("scan", "brent-kung", 16, 16), HasSubstr("7 rounds, with 26 stores."));
  EXPECT_THAT(roundsOf("reduce", "sequential", 32, 32), HasSubstr("5 rounds, with 31 stores."));
  EXPECT_GT(inkedShare(gui::figureImage(view("rounds"), bare())), 0.02);
  EXPECT_THAT(roundsOf("scan", "one-barrier", 64, 64), HasSubstr("Race"));
  run(naive());
  EXPECT_THAT(view("rounds").placeholder().toStdString(), HasSubstr("no rounds"));
}

TEST_F(Mapping, SteppingOpensOnTheRaceWhereverItStoodInTheKernelBefore) {
  run(product("tiled", 16, 16, 32));
  pressIn("stepping", "block", Qt::Key_Home);
  run(product("tiled-no-second-barrier", 16, 16, 32));
  EXPECT_THAT(describedBy("stepping", "block"), HasSubstr("Race: thread"));
}

TEST_F(Mapping, OccupancyIsForTheChosenCard) {
  run(launched(quick("vector-add", "guarded", {{"n", 4096}}), {128}, {32}));
  EXPECT_THAT(describedBy("occupancy", "chart"), StartsWith("50% occupancy: an SM holds at most 32 blocks"));
  choose("card", "RTX 3090");
  settle();
  EXPECT_THAT(describedBy("occupancy", "chart"), StartsWith("33% occupancy: an SM holds at most 16 blocks"));
  EXPECT_EQ(csvOf("occupancy").size(), 1 + 32);
}

TEST_F(Mapping, APinnedRunStaysBesideLaterOnes) {
  const auto transposeBy = [&](const char* kernel) {
    Experiment experiment = quick("transpose", kernel, {{"rows", 64}, {"columns", 64}});
    experiment.inspect = Inspect::All;
    run(experiment);
  };
  transposeBy("tiled");
  view("compare");
  click("pin");
  transposeBy("direct");
  transposeBy("padded");
  EXPECT_THAT(csvOf("compare"), Contains("shared_load_conflicts,3968,0,0,0"));
  click("pin");
  settle();
  EXPECT_THAT(csvOf("compare"), Contains("global_store_sectors,4096,512,0.125,0"));
}

TEST_F(Mapping, ALibrarysRunShowsTheKernelsThatItLaunched) {
  Result result{.experiment = {"matmul", "cublas"},
                .device = {.kind = DeviceKind::Gpu, .name = "Some GPU"},
                .launches = {{"some_gemm", {{32, 16}, {256}, 49152}, {128}, {}, true}}};
  workspace().add(result, gui::RunRecord::Origin::Recorded);
  EXPECT_THAT(csvOf("launch"), ElementsAre(StartsWith("kernel,grid_x"), "some_gemm,32,16,1,256,1,1,128,49152,,0"));
  EXPECT_THAT(describedBy("occupancy", "chart"), HasSubstr("registers for 2 blocks"));
  EXPECT_THAT(view("memory").placeholder().toStdString(), HasSubstr("machine code"));
}

TEST_F(Mapping, CodeFromAFileIsNotRunUnasked) {
  workspace().openExperiment(naive());
  for (const char* name : {"launch", "thread", "memory", "stepping", "occupancy", "speed", "machine-code"}) {
    EXPECT_THAT(view(name).placeholder().toStdString(), HasSubstr("Press Run")) << name;
  }
}

TEST_F(Mapping, EveryViewPaintsAwkwardLaunches) {
  struct Case {
    Experiment experiment;
    const char *totals, *thread;
  };
  std::map<std::string, QImage> previous;
  for (const Case& awkward :
       {Case{kernelWithBody("", {1}, {1}), "1 block · 1 warp · 1 thread", "lane 0"},
        Case{kernelWithBody("out[threadIdx.x - 7 + blockIdx.z * 1000] = 1;", {1, 2, 2}, {5, 3, 3}),
             "4 blocks · 8 warps · 180 threads", "lane 21"},
        Case{launched(quick("reduce", "interleaved", {{"n", 3000}}), {12}, {256}), "12 blocks · 96 warps",
             "warp 2, lane 21"},
        Case{quick("symbols", "constant", {}), " threads", "lane"},
        Case{quick("conv", "direct", {}), " threads", "lane"}}) {
    run(awkward.experiment);
    EXPECT_THAT(describedBy("launch", "heading"), HasSubstr(awkward.totals));
    EXPECT_THAT(describedBy("thread", "source"), HasSubstr(awkward.thread));
    for (const char* name :
         {"launch", "thread", "memory", "stepping", "occupancy", "compare", "speed", "machine-code"}) {
      SCOPED_TRACE(std::string(name) + " of " + awkward.totals);
      EXPECT_EQ(view(name).placeholder(), "");
      // Without the title and the caption, which would be there whatever the view did.
      const QImage figure = gui::figureImage(view(name), bare());
      EXPECT_GT(inkedShare(figure), 0.002);
      EXPECT_NE(std::exchange(previous[name], figure), figure);
    }
  }
}

TEST_F(Mapping, TheFocusStaysOnALaunchWhileItsElementsArePicked) {
  const Result& result = run(quick("reduce", "interleaved", {{"n", 3000}}));
  ASSERT_EQ(result.launches.size(), 2);
  choose("kernel", "2.", &view("launch"));
  workspace().select({.line = 3});
  settle();
  EXPECT_EQ(workspace().launchInFocus(), &result.launches[1]);
  EXPECT_THAT(describedBy("launch", "heading"), StartsWith("1 block ·"));
  workspace().focusLaunch(0);
  EXPECT_EQ(selection().line, 0);
}

}  // namespace
}  // namespace warpglass::testing
