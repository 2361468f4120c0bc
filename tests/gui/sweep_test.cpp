#include <qcustomplot.h>

#include "gui/window_test.h"
#include "model/sweeps.h"
#include "warpglass/notebook.h"

namespace warpglass::testing {
namespace {

class SweepWindow : public WindowTest {
 protected:
  const Sweep& shownSweep() { return *workspace().sweeps().shown(); }
  QCustomPlot& sweepPlot() { return find<QCustomPlot>("sweepPlot", &view("sweep")); }

  void setForm(const Experiment& experiment) {
    workspace().setExperiment(experiment);
    settle();
  }
};

TEST_F(SweepWindow, ComparesImplementationsAndOpensAClickedBar) {
  Experiment experiment = quick("matrix-add", "x-is-column", {{"rows", 32}, {"columns", 32}});
  experiment.inspect = Inspect::Auto;
  setForm(experiment);
  press(Qt::Key_F6);
  settle();
  ASSERT_EQ(shownSweep().points.size(), shownSweep().size());
  EXPECT_THAT(visibleText(&view("sweep")), ::testing::HasSubstr("points tie, since launch cost dominates"));
  choose("What to plot", "Global sectors", &view("sweep"));
  EXPECT_THAT(visibleText(&view("sweep")), ::testing::HasSubstr("Fewest: impl="));

  QCustomPlot& plot = sweepPlot();
  QTest::mouseClick(&plot, Qt::LeftButton, {},
                    QPointF(plot.xAxis->coordToPixel(1), plot.yAxis->coordToPixel(-1)).toPoint());
  ASSERT_TRUE(workspace().result());
  EXPECT_EQ(workspace().result()->experiment.implementation, shownSweep().axes[0].values[1]);
}

TEST_F(SweepWindow, TheDialogExplainsABadListAndRunsAGoodOne) {
  setForm(quick("vector-add", "guarded", {}));
  press(Qt::CTRL | Qt::Key_F6);
  auto& dialog = *window().findChild<QDialog*>();
  type("values1", "8,,16", &dialog);
  EXPECT_FALSE(find<QPushButton>("Start", &dialog).isEnabled());
  EXPECT_THAT(visibleText(&dialog), ::testing::HasSubstr("n=8,,16"));
  type("values1", "8, 0, 16", &dialog);
  click("Start", &dialog);
  settle();
  ASSERT_EQ(shownSweep().points.size(), 3);

  for (const Qt::Key key : {Qt::Key_Right, Qt::Key_Right}) QTest::keyClick(&sweepPlot(), key);
  settle();
  EXPECT_THAT(visibleText(&view("sweep")), ::testing::HasSubstr("n=0: " + shownSweep().points[1].refusal.english()));
  for (const Qt::Key key : {Qt::Key_Right, Qt::Key_Return}) QTest::keyClick(&sweepPlot(), key);
  EXPECT_EQ(workspace().result()->check()->elements, 16);
}

TEST_F(SweepWindow, StopKeepsThePointsThatAreDone) {
  workspace().sweeps().start(planSweep(quick("matmul", "naive", {}), {parseSweepAxis("m+n+k=8,2000,9")}));
  waitUntil([this] { return !shownSweep().points.empty(); });
  click("Stop");
  settle();
  EXPECT_EQ(shownSweep().points.size(), 1);
  EXPECT_THAT(visibleText(&view("sweep")), ::testing::HasSubstr("1 of 3 points"));
}

TEST_F(SweepWindow, ANotebookKeepsTheSweepAndItsFigureSettings) {
  workspace().sweeps().start(
      planSweep(quick("vector-add", "guarded", {}), {parseSweepAxis("n=8,16"), parseSweepAxis("block=4,8")}));
  settle();
  view("sweep").keepFigureSettings({.widthMm = 85, .y = {.logarithmic = true}});
  const std::string path = pathOf("sweep.warpglass").toStdString();
  writeNotebook(path, workspace().notebook()());

  restart();
  workspace().openNotebook(readNotebook(path));
  EXPECT_EQ(view("sweep").figureSettings().widthMm, 85);
  EXPECT_EQ(view("sweep").figureSettings().y.logarithmic, true);
  EXPECT_EQ(view("sweep").table().rows.size(), 4);
}

TEST_F(SweepWindow, TheRooflineKeepsEstimatesApartFromAGpusRuns) {
  Result result = run(quick("matmul", "naive", {{"m", 8}, {"n", 8}, {"k", 8}}));
  EXPECT_EQ(view("roofline").table().rows.back().back(), gui::Table::Cell(std::int64_t{1}));

  result.device = {.kind = DeviceKind::Gpu, .name = "Card"};
  result.timing = {DeviceKind::Gpu, {2}, Cache::Cold, {.flops = 8000, .bytes = 2000}};
  workspace().add(result, gui::RunRecord::Origin::Opened);
  EXPECT_THAT(view("roofline").placeholder().toStdString(), ::testing::HasSubstr("Card have not been measured"));

  workspace().keepRoofs("Card", {100, {{"f32", 1000}}});
  const gui::Table table = view("roofline").table();
  ASSERT_EQ(table.rows.size(), 3);
  EXPECT_EQ(std::get<double>(table.rows[2][3]), 4);
  EXPECT_EQ(std::get<double>(table.rows[2][4]), 4);
}

}  // namespace
}  // namespace warpglass::testing
