// The operations' library calls where there is no GPU. The catalog's tests draw their shapes and types.
#include "plan/inputs.h"
#include "run/preparation.h"
#include "simulated/simulated_plan.h"
#include "support/running.h"

namespace warpglass::testing {
namespace {

using ::testing::HasSubstr;

TEST(NoGpu, ALibraryCallStandsBetweenTwoKernelsOfOurOwn) {
  // c = a + b; d = 10·c by cuBLAS; c = d + b.
  Experiment experiment = quick("vector-add", "", {{"n", 3}});
  experiment.inputs = {{"a", parseFill("1,2,3")}, {"b", parseFill("ones")}};
  Workload workload = compileWorkload(experiment, {});
  Plan& plan = workload.plan;
  plan.tensors.push_back(denseTensor("d", DataType::F32, Role::Scratch, {{"i", 3}}));
  const Pointer c = plan.pointerTo("c"), d = plan.pointerTo("d");
  plan.steps.push_back(
      {GeamCall{.m = 3, .n = 1, .alpha = 10, .beta = 0, .a = c, .b = c, .c = d, .lda = 3, .ldb = 3, .ldc = 3}});
  plan.steps.push_back(plan.steps.front());
  std::get<KernelStep>(plan.steps.back().action).arguments.front().value = d;
  workload.images = makeImages(plan, {});
  const auto valuesOf = [&](const std::byte* bytes) { return TensorView{plan.tensors[d.tensor], bytes}.readAll(); };

  SimulatedPlan pass(plan, workload.images, SimulatedPlan::codeOf(plan), SimulatedPlan::Unset::Followed);
  for (const std::size_t step : {0, 1}) pass.run(step, {}, {}, Phase::Kernel);
  const CapturedBuffer between = pass.capture(2, {}).buffers.at(d.tensor);
  EXPECT_EQ(valuesOf(between.before.bytes().data()), (std::vector<double>{20, 30, 40}));
  EXPECT_EQ(std::ranges::count(between.written.bytes(), std::byte{1}), 12);
  pass.run(2, {}, {}, Phase::Kernel);
  EXPECT_EQ(valuesOf(pass.take(c.tensor).data()), (std::vector<double>{21, 31, 41}));
}

TEST(NoGpu, ALibraryGivesItsResultAndItsCallButNoTimeOrLaunch) {
  Experiment experiment = quick("matmul", "cublas", {{"m", 1}, {"n", 1}, {"k", 2}});
  experiment.inputs = {{"a", parseFill("1,2")}, {"b", parseFill("5,8")}};
  EXPECT_EQ(engine().ask(ForecastSimulation{experiment}, {}).seconds, 0);
  const Result result = run(experiment);
  EXPECT_EQ(result.verdict, Verdict::Pass);
  EXPECT_EQ(result.check()->worst.value, 21);
  EXPECT_EQ(result.libraryCall.value_or(LibraryCall{}).function, "cublasSgemm");
  EXPECT_THAT(result.notes.at(0).english(), HasSubstr("cublasSgemm was computed on the CPU"));
  EXPECT_TRUE(result.launches.empty());
  EXPECT_TRUE(result.timing.samplesUs.empty());
  EXPECT_THAT([&] { engine().ask(RepeatRun{result.id, 1}, {}); }, RefusesWith("no time"));
}

TEST(NoGpu, ASearchMakesThePlainCallAndSaysSo) {
  for (const auto& [operation, library] : {std::pair{"matmul", "cublas"}, {"gemm", "cublas"}, {"conv", "cudnn"}}) {
    const Result result = run(quick(operation, library, {{"algorithm", "search"}}));
    EXPECT_EQ(result.verdict, Verdict::Pass) << operation;
    EXPECT_THAT(result.notes.at(0).english(), HasSubstr("nothing was searched"));
    EXPECT_TRUE(result.libraryCall->ranking.empty());
  }
}

TEST(NoGpu, ProductsSpanSeveralTiles) {
  for (const char* type : {"f32", "f64"}) {
    const Result result =
        run(quick("gemm", "cublas", {{"m", 515}, {"n", 513}, {"k", 260}, {"beta", 2}, {"dtype", type}}));
    EXPECT_EQ(result.verdict, Verdict::Pass) << result.summary.english();
  }
  EXPECT_EQ(run(quick("conv", "cudnn", {{"c", 33}, {"k", 3}})).verdict, Verdict::Pass);
}

TEST(NoGpu, Tf32LosesWhatItWouldOnAGpu) {
  EXPECT_LT(run(quick("gemm", "cublas", {})).check()->maxRelError, 1e-6);
  EXPECT_GT(run(quick("gemm", "cublas", {{"math", "tf32"}})).check()->maxRelError, 1e-5);
}

TEST(NoGpu, CudnnRefusesWithItsOwnStatuses) {
  const auto running = [](std::map<std::string, Value> parameters) {
    return [experiment = quick("conv", "cudnn", std::move(parameters))] { run(experiment); };
  };
  EXPECT_THAT(running({{"r", 5}, {"s", 5}, {"algorithm", "winograd"}}),
              RefusesWith("CUDNN_STATUS_NOT_SUPPORTED", "3 × 3"));
  EXPECT_THAT(running({{"pitfall", "output-channels"}}),
              RefusesWith("CUDNN_STATUS_BAD_PARAM", "a channel for each filter"));
  EXPECT_THAT(running({{"pitfall", "filter-order"}}), RefusesWith("CUDNN_STATUS_BAD_PARAM", "the other way round"));
}

}  // namespace
}  // namespace warpglass::testing
