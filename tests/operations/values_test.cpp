// Outputs worked out from the definitions. A pass as well shows that the reference agrees with them.
#include "operations/planner.h"
#include "plan/inputs.h"
#include "support/running.h"

namespace warpglass::testing {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;
using Parameters = std::map<std::string, Value>;
using Fills = std::map<std::string, std::string>;

Result runWith(Experiment experiment, const Fills& fills) {
  for (const auto& [name, fill] : fills) experiment.inputs[name] = parseFill(fill);
  return run(experiment);
}

std::vector<double> outputOf(const char* operation, const Parameters& parameters, const Fills& fills) {
  const Result result = runWith(quick(operation, "", parameters), fills);
  EXPECT_EQ(result.verdict, Verdict::Pass) << result.summary.english();
  const Array array = engine().ask(ReadTensor{result.id, result.output}, {});
  std::vector<double> values(array.bytes.size() / sizeOf(array.type));
  loadValues(array.type, array.bytes.data(), sizeOf(array.type), values);
  return values;
}

TEST(Values, ElementByElement) {
  EXPECT_THAT(outputOf("vector-add", {{"n", 3}}, {{"a", "iota"}, {"b", "const:0.5"}}), ElementsAre(0.5, 1.5, 2.5));
  EXPECT_THAT(outputOf("transpose", {{"rows", 2}, {"columns", 3}}, {{"in", "iota"}}), ElementsAre(0, 3, 1, 4, 2, 5));
  EXPECT_THAT(outputOf("pitched-3d", {{"width", 2}, {"height", 2}, {"depth", 2}}, {{"in", "const:10"}}),
              ElementsAre(10, 9, 11, 10, 12, 11, 13, 12));
  const std::vector<double> looked =
      outputOf("symbols", {{"n", 65}, {"table", 2}}, {{"in", "ones"}, {"table", "10,20"}});
  EXPECT_THAT((std::array{looked[31], looked[32], looked[64]}), ElementsAre(12, 22, 12));
}

TEST(Values, ReductionTakesSeveralLaunches) {
  EXPECT_THAT(outputOf("reduce", {{"n", 70000}}, {{"in", "ones"}}), ElementsAre(70000));
  EXPECT_EQ(run(quick("reduce", "", {{"n", 70000}})).launches.size(), 3);
}

TEST(Values, RowMajorAndColumnMajorProductsDiffer) {
  const Parameters square{{"m", 2}, {"n", 2}, {"k", 2}};
  const Fills fills{{"a", "1,2,3,4"}, {"b", "5,6,7,8"}};
  EXPECT_THAT(outputOf("matmul", square, fills), ElementsAre(19, 22, 43, 50));
  EXPECT_THAT(outputOf("gemm", square, fills), ElementsAre(23, 31, 34, 46));
}

TEST(Values, BlasRules) {
  EXPECT_THAT(outputOf("gemm", {{"k", 4}}, {{"a", "ones"}, {"b", "ones"}, {"c", "const:nan"}}), Each(4));
  EXPECT_THAT(outputOf("gemm", {{"alpha", 0}, {"beta", 2}}, {{"a", "const:nan"}, {"c", "const:3"}}), Each(6));
  EXPECT_THAT(
      outputOf("geam", {{"m", 2}, {"n", 3}, {"transa", "t"}}, {{"a", "1,2,3,4,5,6"}, {"b", "10,20,30,40,50,60"}}),
      ElementsAre(11, 32, 53, 24, 45, 66));
  EXPECT_THAT(outputOf("geam", {{"beta", 0}}, {{"a", "ones"}, {"b", "const:nan"}}), Each(1));
  const Fills nine{{"a", "1,2,3,4,5,6,7,8,9"}, {"x", "1,9,0,9,2"}};
  EXPECT_THAT(outputOf("gemv", {{"m", 3}, {"n", 3}, {"transa", "t"}, {"incx", 2}, {"incy", 3}}, nine),
              ElementsAre(7, 16, 25));
  // Backwards, x is 2, 0, 1.
  EXPECT_THAT(outputOf("gemv", {{"m", 3}, {"n", 3}, {"incx", -2}, {"incy", -1}}, nine), ElementsAre(9, 12, 15));
}

TEST(Values, Tf32KeepsTenBits) {
  EXPECT_THAT(outputOf("gemm", {{"k", 1}, {"math", "tf32"}}, {{"a", "const:2049.5"}, {"b", "ones"}}), Each(2050));
}

TEST(Values, IntegersWrapExactly) {
  // (2³¹ − 1)² leaves 1 modulo 2³², and (−2³¹ + 2¹⁵)·(2³¹ − 1) leaves 2³¹ − 2¹⁵.
  const Parameters longSum{{"m", 2}, {"n", 3}, {"k", 1001}, {"dtype", "i32"}};
  EXPECT_THAT(outputOf("matmul", longSum, {{"a", "const:2147483647"}, {"b", "const:2147483647"}}), Each(1001));
  EXPECT_THAT(outputOf("matmul", longSum, {{"a", "const:-2147450880"}, {"b", "const:2147483647"}}),
              Each(2147483648.0 - 1001 * 32768));
  EXPECT_THAT(outputOf("vector-add", {{"dtype", "i32"}}, {{"a", "const:2147483647"}, {"b", "ones"}}),
              Each(-2147483648.0));
}

TEST(Values, Convolution) {
  const Parameters row{{"n", 1}, {"c", 1}, {"h", 1}, {"w", 4}, {"k", 1}, {"r", 1}, {"s", 2}};
  const auto convolved = [&](Parameters more) {
    more.insert(row.begin(), row.end());
    return outputOf("conv", more, {{"x", "1,2,3,4"}, {"filter", "1,10"}, {"bias", "const:-70"}, {"y", "ones"}});
  };
  EXPECT_THAT(convolved({}), ElementsAre(21, 32, 43));
  EXPECT_THAT(convolved({{"mode", "convolution"}}), ElementsAre(12, 23, 34));
  EXPECT_THAT(convolved({{"pad_w", 1}, {"stride_w", 2}}), ElementsAre(10, 32, 4));
  EXPECT_THAT(convolved({{"dilation_w", 2}}), ElementsAre(31, 42));
  EXPECT_THAT(convolved({{"alpha", 2}, {"beta", 7}, {"epilogue", "bias-relu"}}), ElementsAre(0, 1, 23));
  // Two channels of two positions, which NHWC interleaves, each with a filter of its own.
  EXPECT_THAT(convolved({{"c", 2}, {"k", 2}, {"w", 2}, {"s", 1}, {"groups", 2}, {"layout", "nhwc"}}),
              ElementsAre(1, 3, 20, 40));
}

TEST(References, AgreeWithKernelsAcrossTheirTiles) {
  for (const Experiment& experiment :
       {quick("matmul", "", {{"m", 258}, {"n", 515}, {"k", 130}}),
        quick("conv", "", {{"n", 1}, {"c", 15}, {"h", 27}, {"w", 23}, {"k", 2}, {"pad_h", 2}, {"pad_w", 1}}),
        quick("geam", "", {{"m", 130}, {"n", 70}, {"transb", "t"}})}) {
    EXPECT_EQ(run(experiment).verdict, Verdict::Pass) << experiment.operation;
  }
}

TEST(References, AnswerStop) {
  const Plan plan = planOperation({"matmul", "", {{"k", 1000}}}, {});
  const std::vector<HostBuffer> images = makeImages(plan, {});
  Reference reference(plan.tensors.back().elements());
  std::stop_source stop;
  const Context context{stop.get_token(), [&](const Progress&) { stop.request_stop(); }};
  EXPECT_THROW(plan.expectations.front().compute({plan.tensors, images}, reference, context), Stopped);
}

}  // namespace
}  // namespace warpglass::testing
