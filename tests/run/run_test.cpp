#include <mutex>
#include <set>

#include "capture/replay.h"
#include "core/storage.h"
#include "run/run_record.h"
#include "support/running.h"

namespace warpglass::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::vector<double> valuesOf(const Result& result, const std::string& tensor) {
  const Array array = engine().ask(ReadTensor{result.id, tensor}, {});
  std::vector<double> values(array.bytes.size() / sizeOf(array.type));
  loadValues(array.type, array.bytes.data(), sizeOf(array.type), values);
  return values;
}

Experiment smallSum() { return quick("vector-add", "guarded", {{"n", 3}}); }

Experiment ownKernel(const std::string& text, Dim3 grid, Dim3 block) {
  Experiment experiment = quick("", "", {});
  experiment.code = UserKernel{.source = {"own.cu", text}, .arguments = {{"out", "i32[64]"}}};
  experiment.grid = grid;
  experiment.block = block;
  experiment.inspect = Inspect::Auto;
  return experiment;
}

TEST(Inputs, RandomDependsOnTheSeedAndNotOnTheLayout) {
  Experiment experiment = quick("conv", "direct", {{"layout", "nchw"}});
  const std::vector<double> first = valuesOf(run(experiment), "x");
  experiment.parameters["layout"] = "nhwc";
  EXPECT_EQ(valuesOf(run(experiment), "x"), first);
  experiment.seed = 2;
  EXPECT_NE(valuesOf(run(experiment), "x"), first);
  EXPECT_GE(std::ranges::min(first), -1);
  EXPECT_LT(std::ranges::max(first), 1);
}

TEST(Inputs, AListFillsMemoryWithOrWithoutThePadding) {
  Experiment experiment = quick("gemm", "naive", {{"m", 2}, {"n", 2}, {"k", 2}, {"lda", 3}});
  for (const char* list : {"1,2,3,4", "1,2,9,3,4", "1,2,9,3,4,9"}) {
    experiment.inputs["a"] = parseFill(list);
    EXPECT_THAT(valuesOf(run(experiment), "a"), ElementsAre(1, 3, 2, 4)) << list;
  }
  experiment.inputs["a"] = parseFill("1,2,3");
  EXPECT_THAT([&] { run(experiment); }, RefusesWith("3 values", "4 elements"));
}

TEST(Inputs, AFileOfAnotherShapeIsRefusedWithBoth) {
  Experiment experiment = quick("matmul", "naive", {{"m", 2}, {"n", 4}, {"k", 3}});
  experiment.inputs["a"] = {Fill::Kind::File, {}, "a.npy", Array{DataType::U8, {3, 2}, std::vector<std::byte>(6)}};
  EXPECT_THAT([&] { run(experiment); }, RefusesWith("a.npy", "3 × 2", "2 × 3"));
}

TEST(Inputs, AnIntegerTensorRefusesAFraction) {
  Experiment experiment = quick("vector-add", "guarded", {{"n", 2}, {"dtype", "i32"}});
  experiment.inputs["a"] = parseFill("1,2.5");
  EXPECT_THAT([&] { run(experiment); }, RefusesWith("2.5", "i32"));
}

TEST(Run, RefusesBadOptions) {
  Experiment experiment = smallSum();
  experiment.samples = 0;
  EXPECT_THAT([&] { run(experiment); }, RefusesWith("samples is 0"));
  experiment = smallSum();
  experiment.tolerance = -1;
  EXPECT_THAT([&] { run(experiment); }, RefusesWith("tolerance is -1"));
}

TEST(Run, ALaunchBeyondTheLimitsIsAFindingAndRunsNothing) {
  Experiment experiment = smallSum();
  experiment.block = {1500};
  const Result result = run(experiment);
  EXPECT_EQ(result.verdict, Verdict::Fail);
  ASSERT_TRUE(findingOf(result, FindingKind::InvalidLaunch));
  EXPECT_THAT(result.summary.english(), HasSubstr("1,024"));
  EXPECT_TRUE(result.timing.samplesUs.empty());
}

TEST(Run, StreamsEverySampleAndRepeatsOnRequest) {
  std::mutex mutex;
  std::vector<double> streamed;
  const Context listener{.onProgress = [&](const Progress& progress) {
    const std::scoped_lock lock(mutex);
    streamed.insert(streamed.end(), progress.newSamplesUs.begin(), progress.newSamplesUs.end());
  }};
  Experiment experiment = smallSum();
  experiment.samples = 7;
  const Result result = engine().ask(warpglass::Run{experiment}, listener);
  EXPECT_EQ(result.timing.source, DeviceKind::Simulator);
  EXPECT_EQ(result.timing.samplesUs.size(), 7);
  EXPECT_EQ(streamed, result.timing.samplesUs);
  engine().ask(RepeatRun{result.id, 5}, listener);
  EXPECT_EQ(streamed.size(), 12);
}

TEST(Run, StopsInEveryPhaseAndRunsAgainAfterwards) {
  Experiment experiment = quick("matmul", "tiled", {});
  experiment.inspect = Inspect::Auto;
  const Result whole = run(experiment);
  ASSERT_EQ(whole.phases.size(), 10);
  for (const PhaseTime& time : whole.phases) {
    std::stop_source source;
    const Context stopper{source.get_token(), [&](const Progress& progress) {
                            if (progress.phase == time.phase) source.request_stop();
                          }};
    EXPECT_THROW(engine().ask(warpglass::Run{experiment}, stopper), Stopped) << nameOf(time.phase);
  }
  EXPECT_EQ(run(experiment).verdict, Verdict::Pass);
}

TEST(Run, AnswersQuestionsUntilTheRunIsDropped) {
  Experiment experiment = smallSum();
  experiment.inputs = {{"a", parseFill("1,2,3")}, {"b", parseFill("const:10")}};
  const Result result = run(experiment);
  const ElementReport element = engine().ask(ReadElement{result.id, "c", {0, 1, 1, 1}}, {});
  EXPECT_EQ(element.value, 12);
  EXPECT_EQ(element.reference, 12);
  EXPECT_THAT(engine().ask(ReadValues{result.id, "c", ReadValues::Which::Reference, {0, 0, 1, 3}, 9, 9}, {}).values,
              ElementsAre(11, 12, 13));

  for (std::size_t later = 0; later < RunStore::kMostRuns; ++later) run(smallSum());
  EXPECT_THAT([&] { valuesOf(result, "c"); }, RefusesWith("Run it again"));
}

TEST(Run, ASharedReferenceNeverOutlivesItsInputs) {
  Experiment experiment = smallSum();
  for (const char* fill : {"ones", "iota", "ones"}) {
    experiment.inputs["a"] = parseFill(fill);
    EXPECT_EQ(run(experiment).verdict, Verdict::Pass) << fill;
  }
}

TEST(Inspection, ARaceFailsARunThatHasNoReference) {
  const Result result = run(ownKernel("__global__ void k(int* out) {\n  out[0] += threadIdx.x;\n}", {1}, {32}));
  EXPECT_EQ(result.verdict, Verdict::Fail);
  ASSERT_TRUE(findingOf(result, FindingKind::Race));
  EXPECT_EQ(findingOf(result, FindingKind::Race)->line, 2);
}

TEST(Inspection, BothBuildsAndTheLaunchReportOneOverrunOnce) {
  const Result result = run(ownKernel("__global__ void k(int* out) { out[threadIdx.x] = 1; }", {1}, {96}));
  EXPECT_EQ(std::ranges::count(result.findings, FindingKind::OutOfBounds, &Finding::kind), 1);
}

TEST(Inspection, AdviceDoesNotFailARun) {
  const Result result = run(ownKernel("__global__ void k(int* out) { out[threadIdx.x] = 1; }", {1}, {40}));
  EXPECT_TRUE(findingOf(result, FindingKind::PartialWarp));
  EXPECT_EQ(result.verdict, Verdict::Unchecked);
  EXPECT_EQ(result.counters->total.globalStoreRequests, 2);
}

TEST(Inspection, TakesEveryBlockOnceWithFirstAndLastFirst) {
  const std::vector<std::int64_t> order = blocksInOrder({5, 4, 3}, 1000);
  EXPECT_EQ(std::set(order.begin(), order.end()).size(), 60);
  ASSERT_EQ(order.size(), 60);
  EXPECT_THAT(blocksInOrder({5, 4, 3}, 2), ElementsAre(0, 59));
}

TEST(SimulationForecast, OffersASmallerSizeOnlyForALongSimulation) {
  EXPECT_FALSE(engine().ask(ForecastSimulation{smallSum()}, {}).smaller);
  // 10¹² multiply-adds take minutes on any CPU.
  const Experiment huge = quick("matmul", "naive", {{"m", 8192}, {"n", 8192}, {"k", 16384}, {"dtype", "f16"}});
  const SimulationForecast forecast = engine().ask(ForecastSimulation{huge}, {});
  EXPECT_GT(forecast.seconds, kLongSimulationSeconds);
  ASSERT_TRUE(forecast.smaller);
  EXPECT_LT(std::get<std::int64_t>(forecast.smaller->parameters.at("k")), 16384);
}

TEST(OnAGpu, AKernelThatMayHangIsHeldBack) {
  SKIP_WITHOUT_GPU();
  // It does end, but only after more instructions than inspection has the budget for.
  Experiment experiment = ownKernel(
      "__global__ void k(int* out) { for (int i = 0; i < 30000000; ++i) ((volatile int*)out)[0] = i; }", {1}, {1});
  experiment.device = {DeviceChoice::Kind::Gpu};
  const Result result = run(experiment);
  EXPECT_TRUE(result.heldBack);
  EXPECT_TRUE(findingOf(result, FindingKind::Timeout));
}

TEST(OnAGpu, TheSimulatorCanBeTheReference) {
  SKIP_WITHOUT_GPU();
  Experiment experiment = ownKernel("__global__ void k(int* out) { out[threadIdx.x] = threadIdx.x * 3; }", {1}, {64});
  experiment.device = {DeviceChoice::Kind::Gpu};
  experiment.kernel().compareWithSimulator = true;
  const Result result = run(experiment);
  ASSERT_EQ(result.verdict, Verdict::Pass);
  EXPECT_THAT(result.check()->referenceSource.english(), HasSubstr("simulator"));
}

}  // namespace
}  // namespace warpglass::testing
