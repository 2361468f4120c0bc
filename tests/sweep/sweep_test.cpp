#include "warpglass/sweep.h"

#include "support/running.h"
#include "warpglass/catalog.h"

namespace warpglass::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

Sweep completed(Sweep sweep) {
  while (sweep.points.size() < sweep.size()) {
    sweep.points.push_back(runSweepPoint(engine(), sweep, sweep.points.size(), {}));
  }
  return sweep;
}

std::vector<std::string> columnOf(const Sweep& sweep, const std::string& name) {
  const auto table = sweepTable(sweep);
  const auto column = std::ranges::find(table.front(), name) - table.front().begin();
  std::vector<std::string> cells;
  for (std::size_t row = 1; row < table.size(); ++row) cells.push_back(table[row].at(column));
  return cells;
}

SweepPoint gpuPoint(double medianUs, bool library, Verdict verdict = Verdict::Pass) {
  Result result{.verdict = verdict, .device = {DeviceKind::Gpu}, .timing = {DeviceKind::Gpu, {medianUs}}};
  if (library) result.libraryCall.emplace();
  return {result};
}

/// The simulator took 5 ms over it.
SweepPoint estimatedPoint(double us, Verdict verdict = Verdict::Pass) {
  return {Result{.verdict = verdict,
                 .timing = {DeviceKind::Simulator, {5000}, Cache::Cold, {.bytes = 8000}},
                 .estimate = Estimate{"h100", true, us, 0.8 * us, 1.25 * us, Resource::Dram}}};
}

TEST(Sweep, MovesKeysTogetherWithTheLastAxisFastest) {
  const Sweep sweep =
      completed(planSweep(quick("matmul", "", {}), {parseSweepAxis("m+n+k=8,20"), parseSweepAxis("impl=naive,tiled")}));
  EXPECT_THAT(columnOf(sweep, "k"), ElementsAre("8", "8", "20", "20"));
  EXPECT_THAT(columnOf(sweep, "impl"), ElementsAre("naive", "tiled", "naive", "tiled"));
  EXPECT_EQ(sweep.points[3].result->check()->elements, 400);
  EXPECT_EQ(sweep.labelOf(2), "m+n+k=20, impl=naive");
}

TEST(Sweep, AWrongOrRefusedPointDoesNotEndIt) {
  Experiment base = quick("vector-add", "guarded", {});
  base.grid = {1};
  base.block = {32};
  const Sweep sweep = completed(planSweep(base, {parseSweepAxis("n=64,-5,32")}));
  EXPECT_THAT(columnOf(sweep, "verdict"), ElementsAre("fail", "refused", "pass"));
  EXPECT_THAT(columnOf(sweep, "message")[1], HasSubstr("-5"));
  EXPECT_EQ(columnOf(sweep, "median_us")[1], "");
}

TEST(Sweep, VariesAMacroAndAScalarOfTheUsersKernel) {
  Experiment base = quick("", "", {});
  base.code = UserKernel{
      .source = {"k.cu", "__global__ void k(int* out, int shift) { out[threadIdx.x * STRIDE + shift] = 1; }"},
      .arguments = {{"out", "i32[512]"}, {"shift", "0"}}};
  base.grid = {1};
  base.block = {32};
  base.inspect = Inspect::Auto;
  const Sweep sweep = completed(planSweep(base, {parseSweepAxis("STRIDE=1,8"), parseSweepAxis("shift=0,1")}));
  EXPECT_THAT(columnOf(sweep, "global_sectors"), ElementsAre("4", "5", "32", "32"));
  EXPECT_EQ(bestPoint(sweep, Measure::GlobalSectors), 0);
}

TEST(Sweep, AKernelsParameterIsNeverTakenForAMacro) {
  const std::string text = "__global__ void __launch_bounds__(2 * HALF) k(float* x, int n) { x[n] = 1; }";
  const auto firstOf = [&](const Binding& given, const char* axis) {
    Experiment base = quick("", "", {});
    base.code = UserKernel{.source = {"k.cu", text}, .arguments = {given}};
    return planSweep(base, {parseSweepAxis(axis)}).experimentAt(0);
  };
  EXPECT_THAT(firstOf({"*", "auto"}, "n=3,4").kernel().arguments, ElementsAre(Binding{"*", "auto"}, Binding{"n", "3"}));
  EXPECT_EQ(firstOf({"*", "auto"}, "HALF=16").kernel().source.defines.at("HALF"), "16");
  EXPECT_THAT([&] { firstOf({"x", "f32[8]"}, "n=3,4"); },
              ::testing::ThrowsMessage<Refusal>(::testing::HasSubstr("--arg n=1")));
}

TEST(Sweep, RefusesWhatNoPointCouldUse) {
  const auto plan = [](const char* first, const char* second = "tile=8") {
    return [=] { planSweep(quick("matmul", "", {}), {parseSweepAxis(first), parseSweepAxis(second)}); };
  };
  EXPECT_THAT(plan("size=1,2"), RefusesWith("size"));
  EXPECT_THAT(plan("impl=niave"), RefusesWith("niave"));
  EXPECT_THAT(plan("m=1,,2"), RefusesWith("m=1,,2"));
  EXPECT_THAT(plan("m"), RefusesWith("KEY=V1"));
  EXPECT_THAT(plan("m=1", "n+m=2"), RefusesWith("twice"));
  const SweepAxis many{{"m"}, std::vector<std::string>(kMaxSweepPoints + 1, "1")};
  EXPECT_THAT([&] { planSweep(quick("matmul", "", {}), {many}); }, RefusesWith("1001 points"));
}

TEST(Sweep, ComparesTheSoundImplementationsThatCanRun) {
  const Experiment base = quick("matmul", "", {});
  const auto names = sweepOfImplementations(base, engine().ask(PreviewRun{base}, {})).axes.at(0).values;
  EXPECT_THAT(names, Contains("tiled"));
  EXPECT_THAT(names, Not(Contains("cublas")));
  EXPECT_THAT(names, Not(Contains("tiled-submatrix")));
}

TEST(Sweep, EveryBlockOfTheSearchCoversTheData) {
  Experiment base = quick("matrix-add", "x-is-column", {});
  base.grid = {1};
  EXPECT_THAT(columnOf(completed(sweepOfBlocks(base, engine().ask(PreviewRun{base}, {}))), "verdict"),
              ::testing::Each("pass"));
}

TEST(Sweep, EverySuggestionCanBePlanned) {
  for (const OperationInfo& operation : catalog()) {
    const Experiment base = quick(operation.name, "", {});
    const std::vector<SweepAxis> axes = suggestedAxes(engine().ask(PreviewRun{base}, {}));
    EXPECT_FALSE(axes.empty()) << operation.name;
    for (const SweepAxis& axis : axes) EXPECT_NO_THROW(planSweep(base, {axis})) << operation.name << ' ' << axis.name();
  }
}

TEST(Sweep, WithNoGpuItPlotsEstimatesAndNeverTheSimulatorsTime) {
  Sweep sweep = planSweep(quick("matmul", "", {}), {parseSweepAxis("m=1,2")});
  sweep.points = {estimatedPoint(4), estimatedPoint(8)};
  EXPECT_EQ(plottedMeasure(sweep), Measure::Time);
  const Result& first = *sweep.points[0].result;
  EXPECT_EQ(formatMeasurement(*measure(first, Measure::Time), Measure::Time).english(),
            "estimated 4 µs (3.2 µs to 5 µs)");
  EXPECT_EQ(formatMeasurement(*measure(first, Measure::Bandwidth), Measure::Bandwidth).english(),
            "estimated 2 GB/s (1.6 GB/s to 2.5 GB/s)");
  EXPECT_THAT(columnOf(sweep, "estimated_us"), ElementsAre("4", "8"));
  EXPECT_THAT(columnOf(sweep, "median_us"), ElementsAre("5000", "5000"));
  EXPECT_THAT(columnOf(sweep, "gb_per_s"), ElementsAre("", ""));

  for (SweepPoint& point : sweep.points) point.result->estimate.reset();
  EXPECT_FALSE(measure(first, Measure::Time));
  EXPECT_EQ(plottedMeasure(sweep), Measure::GlobalSectors);
}

TEST(Sweep, AMeasurementTakesThePlaceOfItsEstimate) {
  Result result = *gpuPoint(7, false).result;
  result.estimate = estimatedPoint(9).result->estimate;
  EXPECT_EQ(measure(result, Measure::Time)->value, 7);
  result.timing.samplesUs.clear();
  EXPECT_FALSE(measure(result, Measure::Time));
}

TEST(Sweep, EstimatesWithinEachOthersRangeTie) {
  Sweep sweep = planSweep(quick("matmul", "", {}), {parseSweepAxis("m=1,2,3,4")});
  sweep.points = {estimatedPoint(11), estimatedPoint(13), estimatedPoint(10), estimatedPoint(10, Verdict::Fail)};
  EXPECT_THAT(tiedForBest(sweep, Measure::Time), ElementsAre(0, 2));
  EXPECT_THAT(columnOf(sweep, "tied_for_best"), ElementsAre("1", "0", "1", "0"));
  sweep.points[0] = estimatedPoint(20);
  EXPECT_THAT(tiedForBest(sweep, Measure::Time), ElementsAre());
}

TEST(Sweep, SharesCompareWithTheLibraryAtTheSameSize) {
  Sweep sweep = planSweep(quick("matmul", "", {}), {parseSweepAxis("impl=naive,cublas"), parseSweepAxis("m=1,2,3")});
  sweep.points = {gpuPoint(40, false), gpuPoint(100, false), gpuPoint(1, false, Verdict::Fail),
                  gpuPoint(10, true),  gpuPoint(50, true),   gpuPoint(70, true)};
  EXPECT_EQ(shareOfLibrary(sweep, 0), 0.25);
  EXPECT_EQ(shareOfLibrary(sweep, 1), 0.5);
  EXPECT_EQ(shareOfLibrary(sweep, 2), std::nullopt);
  EXPECT_EQ(bestPoint(sweep, Measure::Time), 3) << "a wrong point cannot be the best";
}

}  // namespace
}  // namespace warpglass::testing
