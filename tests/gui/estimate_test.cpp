// Estimates in the window: the card, every place that shows a time, and the Speed and Machine code views.
#include <QComboBox>
#include <QListView>

#include "gui/window_test.h"
#include "model/sweeps.h"
#include "view/view.h"

namespace warpglass::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class Estimates : public WindowTest {
 protected:
  static Experiment square(const std::string& kernel, std::int64_t side) {
    return quick("matmul", kernel, {{"m", side}, {"n", side}, {"k", side}});
  }

  static Experiment own(const std::string& text, std::vector<Binding> arguments, Dim3 grid, Dim3 block) {
    Experiment experiment = quick("", "", {});
    experiment.code = UserKernel{.source = {"k.cu", text}, .arguments = std::move(arguments)};
    experiment.grid = grid;
    experiment.block = block;
    return experiment;
  }

  const Result& estimate(const Experiment& experiment) {
    view("speed");  // In the place of the launch's map, which takes long at these sizes.
    workspace().setExperiment(experiment);
    press(Qt::CTRL | Qt::Key_F5);
    settle();
    if (!workspace().resultIsCurrent()) throw std::runtime_error(visibleText());
    return *workspace().result();
  }

  /// The simulator took 777 ms over it.
  void addMadeUp(double estimatedUs, std::optional<double> measuredUs = std::nullopt) {
    const DeviceKind kind = measuredUs ? DeviceKind::Gpu : DeviceKind::Simulator;
    workspace().add({.experiment = square("naive", 8),
                     .device = {.kind = kind},
                     .timing = {kind, {measuredUs.value_or(777e3)}},
                     .estimate = Estimate{"h100", true, estimatedUs, 0.8 * estimatedUs, 1.25 * estimatedUs}},
                    gui::RunRecord::Origin::Opened);
    settle();
  }

  /// In the first row of a view's table that has `key` in some cell.
  double figure(const QString& name, const QString& key, const QString& column) {
    const gui::Table table = view(name).table();
    for (const gui::Table::Row& row : table.rows) {
      if (std::ranges::count(row, gui::Table::Cell(key)) > 0)
        return std::get<double>(row.at(table.columns.indexOf(column)));
    }
    throw std::runtime_error("No row has " + key.toStdString() + ". " + view(name).placeholder().toStdString());
  }

  std::string described(const QString& name, const QString& widget) {
    return find(widget, &view(name)).accessibleDescription().toStdString();
  }
};

TEST_F(Estimates, TakeThePlaceOfTheSimulatorsTime) {
  addMadeUp(100);
  EXPECT_THAT(visibleText(&find("verdictBar")), HasSubstr("estimated 100 µs (80 to 125 µs)"));
  EXPECT_THAT(visibleText(&view("timings")), HasSubstr("Estimated 100 µs (80 to 125 µs) on the H100"));
  EXPECT_THAT(visibleText(), Not(HasSubstr("777")));
  const QAbstractItemModel& history = *find<QListView>("history").model();
  EXPECT_THAT(history.index(0, 0).data(Qt::AccessibleDescriptionRole).toString().toStdString(),
              HasSubstr("Estimated 100 µs"));

  addMadeUp(200);
  EXPECT_EQ(figure("compare", "estimated_us", "ratio"), 2);
  EXPECT_EQ(figure("compare", "estimated_high_us", "shown"), 250);
  EXPECT_THROW(figure("compare", "gpu_median_us", "shown"), std::runtime_error);
}

TEST_F(Estimates, TieWithinEachOthersRange) {
  for (const double us : {100, 200, 110}) addMadeUp(us);
  EXPECT_THAT(visibleText(&view("timings")), ::testing::ContainsRegex("ties with 1($|\n)"));
  workspace().show(2);
  EXPECT_THAT(visibleText(&view("timings")), Not(HasSubstr("ties")));
}

TEST_F(Estimates, StandBesideAMeasurement) {
  addMadeUp(100, 90);
  EXPECT_THAT(visibleText(&find("verdictBar")),
              ::testing::AllOf(HasSubstr("measured 90 µs"), HasSubstr("estimated 100 µs")));
  addMadeUp(100, 45);
  EXPECT_THAT(visibleText(&view("timings")), ::testing::AllOf(HasSubstr("One sample: 45 µs"), Not(HasSubstr("ties"))));
  EXPECT_EQ(figure("compare", "gpu_median_us", "ratio"), 0.5);
  EXPECT_EQ(figure("compare", "estimated_us", "ratio"), 1);
}

TEST_F(Estimates, AreForTheOneChosenCard) {
  const Experiment sum = quick("vector-add", "guarded", {{"n", 1 << 22}});
  const double onH100 = estimate(sum).estimate->us;
  EXPECT_EQ(window().findChildren<QComboBox*>("card").size(), 1);
  choose("card", "T4 (not calibrated)");
  choose("devices", "Simulator");
  EXPECT_GT(estimate(workspace().experiment()).estimate->us, 3 * onH100);
  EXPECT_THAT(visibleText(&find("verdictBar")), HasSubstr("not calibrated"));
  EXPECT_THAT(described("speed", "chart"), HasSubstr("on the T4, which is not calibrated"));
  EXPECT_THAT(described("machine-code", "listing"), HasSubstr("sm_75"));
  EXPECT_EQ(view("occupancy").figureTitle(), "Occupancy on T4");
}

TEST_F(Estimates, AreOfferedForASizeTooLargeToSimulate) {
  attend();
  view("compare");
  Experiment slow = square("naive", 512);
  slow.samples = 100'000;
  workspace().setExperiment(slow);
  click("Run");
  settle();
  click("Estimate only");
  settle();
  ASSERT_TRUE(workspace().resultIsCurrent());
  EXPECT_TRUE(workspace().result()->onlyEstimated);
  EXPECT_TRUE(window().desk().find("speed")->isVisible());
  EXPECT_THAT(visibleText(&find("verdictBar")), Not(HasSubstr("✓")));
  EXPECT_EQ(figure("roofline", "run", "flop_per_byte"), 2 * 512 / 12.0);
  EXPECT_THAT(view("roofline").figureCaption().toStdString(), HasSubstr("Estimated for the H100, not measured"));
  EXPECT_TRUE(workspace().roofs().empty()) << "modelled roofs must not be kept as measured ones";
}

TEST_F(Estimates, FindTheBestBlockSizeWithoutRunningAndShowItsTies) {
  Experiment slow = quick("vector-add", "guarded", {{"n", 1 << 22}});
  slow.samples = 100'000;
  view("compare");
  workspace().setExperiment(slow);
  settle();
  press(Qt::SHIFT | Qt::Key_F6);
  settle();
  ASSERT_FALSE(workspace().sweeps().shown());
  click("Estimate only");
  settle();
  const Sweep& sweep = *workspace().sweeps().shown();
  EXPECT_TRUE(sweep.points.back().result->onlyEstimated);
  EXPECT_THAT(tiedForBest(sweep, Measure::Time), Not(::testing::Contains(0))) << "blocks of 32 start too slowly";
  EXPECT_THAT(visibleText(&view("sweep")), HasSubstr("points tie for best: estimated "));
  EXPECT_EQ(view("sweep").figureTitle(), "Estimated time (µs) by block");
}

TEST_F(Estimates, SpeedShowsThatTilesMoveTheLoadsToSharedMemoryAndNotOffTheirPort) {
  estimate(square("naive", 1024));
  EXPECT_GT(figure("speed", "l1", "estimated_us"), 5 * figure("speed", "dram", "estimated_us"));
  estimate(square("tiled", 1024));
  EXPECT_GT(figure("speed", "shared", "estimated_us"), 3 * figure("speed", "l1", "estimated_us"));
  EXPECT_THAT(described("speed", "chart"), ::testing::ContainsRegex("1\\.[0-9] times as fast as run 1, naive"));
}

TEST_F(Estimates, TheLineThatQueuesIsMarkedInSpeedAndInTheMargin) {
  estimate(own("__global__ void k(int* counts) {\n  int bin = threadIdx.x % 4;\n  atomicAdd(&counts[bin], bin);\n}",
               {{"counts", "i32[4]"}}, {1024}, {256}));
  EXPECT_THAT(described("speed", "chart"),
              HasSubstr("Line 3 makes about 262,144 updates of counts, seen at 4 addresses"));
  EXPECT_NEAR(figure("speed", "counts[2]", "updates"), 65536, 1);
  EXPECT_GT(figure("kernel", "  atomicAdd(&counts[bin], bin);", "estimated_share"), 0.8);

  while (workspace().selection().line != 3) {
    const int before = workspace().selection().line;
    QTest::keyClick(&find("chart", &view("speed")), Qt::Key_Down);
    ASSERT_GT(workspace().selection().line, before);
  }
}

TEST_F(Estimates, MachineCodeStandsBesideItsLineAndItsPtx) {
  run(own("__global__ void k(float* x) {\n  float v = x[threadIdx.x];\n  x[threadIdx.x] = v * v + 1;\n}",
          {{"x", "f32[32]"}}, {1}, {32}));
  EXPECT_THAT(described("machine-code", "listing"), HasSubstr("no spills"));
  const gui::Table table = view("machine-code").table();
  const auto fused =
      std::ranges::find_if(table.rows, [](const auto& row) { return std::get<QString>(row[2]).startsWith("FFMA"); });
  ASSERT_NE(fused, table.rows.end());
  EXPECT_GT(std::get<std::int64_t>(fused->at(3)), 1);
  EXPECT_THAT(std::get<QString>(fused->at(5)).toStdString(), HasSubstr("fma.rn.f32"));
  EXPECT_EQ(std::get<QString>(fused->at(7)), "x[threadIdx.x] = v * v + 1;");

  QTest::keyClick(&find("listing", &view("machine-code")), Qt::Key_Down);
  EXPECT_GT(workspace().selection().line, 0);
}

TEST_F(Estimates, MachineCodeCountsSpills) {
  run(
      own("__global__ void __maxnreg__(24) k(float* x) {\n  float v[48];\n"
          "#pragma unroll\n  for (int i = 0; i < 48; ++i) v[i] = x[i * 32 + threadIdx.x];\n  __syncthreads();\n"
          "#pragma unroll\n  for (int i = 0; i < 48; ++i) x[i * 32 + 31 - threadIdx.x] = v[47 - i];\n}",
          {{"x", "f32[1536]"}}, {1}, {32}));
  EXPECT_THAT(described("machine-code", "listing"), ::testing::ContainsRegex("[0-9]+ spills"));
  EXPECT_THAT(visibleText(&view("machine-code")), HasSubstr("First spill"));
}

}  // namespace
}  // namespace warpglass::testing
