// Kernels that are wrong in known ways, and the sentence that each must get.
#include <fmt/core.h>

#include "support/running.h"

namespace warpglass::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

/// A matrix product whose thread at (row, col) runs `body`.
Experiment productWith(const std::string& body, std::map<std::string, Value> parameters, const char* type = "float") {
  Experiment experiment = quick("matmul", "naive", std::move(parameters));
  const std::string text = fmt::format(R"(
__global__ void product(const {0}* a, const {0}* b, {0}* c, int m, int n, int k) {{
  int row = blockIdx.y * blockDim.y + threadIdx.y, col = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= m || col >= n) return;
  auto dot = [&](int terms) {{
    float sum = 0;
    for (int i = 0; i < terms; ++i) sum += (float)a[row * k + i] * (float)b[i * n + col];
    return sum;
  }};
  {1}
}})",
                                       type, body);
  experiment.block = {16, 16, 1};
  experiment.code = UserKernel{.source = {"product.cu", text},
                               .arguments = {{"a", "a"}, {"b", "b"}, {"c", "c"}, {"m", "m"}, {"n", "n"}, {"k", "k"}}};
  return experiment;
}

Result runProduct(const std::string& body) { return run(productWith(body, {{"m", 40}, {"n", 70}, {"k", 32}})); }

std::string failure(const Result& result) {
  EXPECT_EQ(result.verdict, Verdict::Fail);
  return result.summary.english();
}

TEST(Verdict, OneDroppedTermIn4096FailsWithoutAGuess) {
  const std::map<std::string, Value> sizes{{"m", 4}, {"n", 6}, {"k", 4096}};
  EXPECT_EQ(run(productWith("c[row * n + col] = dot(k);", sizes)).verdict, Verdict::Pass);
  EXPECT_THAT(failure(run(productWith("c[row * n + col] = dot(k - 1);", sizes))), HasSubstr("and should be"));
}

TEST(Verdict, ANanFails) {
  const Result result = runProduct("c[row * n + col] = row == 3 && col == 5 ? __int_as_float(0x7fffffff) : dot(k);");
  EXPECT_THAT(failure(result), HasSubstr("c[3][5], is nan"));
  EXPECT_EQ(result.check()->notANumber, 1);
}

TEST(Verdict, OneUnwrittenElementFailsEvenWhereTheAnswerIsZero) {
  Experiment experiment =
      productWith("if (row != 39 || col != 69) c[row * n + col] = dot(k);", {{"m", 40}, {"n", 70}, {"k", 3}});
  experiment.inputs["a"] = {Fill::Kind::Zeros};
  EXPECT_EQ(failure(run(experiment)), "1 of 2,800 elements were never written; the first is c[39][69].");
}

TEST(Verdict, NamesWhereTheGridStops) {
  Experiment experiment = quick("matmul", "naive", {{"m", 40}, {"n", 70}, {"k", 32}});
  experiment.block = {16, 16, 1};
  experiment.grid = {4, 3, 1};
  EXPECT_EQ(failure(run(experiment)), "240 of 2,800 elements were never written: the grid stops at column 63.");
  experiment.grid = {5, 2, 1};
  EXPECT_THAT(failure(run(experiment)), HasSubstr("the grid stops at row 31."));
  experiment.grid = {4, 2, 1};
  EXPECT_THAT(failure(run(experiment)), HasSubstr("the grid stops at row 31 and column 63."));

  experiment = quick("vector-add", "guarded", {{"n", 32}});
  experiment.grid = {3};
  experiment.block = {8};
  EXPECT_THAT(failure(run(experiment)), HasSubstr("the grid stops at element 23."));
}

TEST(Verdict, NamesTheFirstBlocksShare) {
  EXPECT_THAT(failure(runProduct("row = threadIdx.y; col = threadIdx.x; c[row * n + col] = dot(k);")),
              HasSubstr("only the first block's share"));
}

TEST(Verdict, NamesPartialTiles) {
  EXPECT_THAT(failure(runProduct("c[row * n + col] = row < m / 16 * 16 && col < n / 16 * 16 ? dot(k) : 0;")),
              HasSubstr("all in the partial tiles"));
  EXPECT_THAT(failure(runProduct("c[row * n + col] = row == 39 && col == 2 ? 0 : dot(k);")), Not(HasSubstr("tiles")));
}

TEST(Verdict, NamesATranspose) {
  EXPECT_THAT(failure(runProduct("c[col * m + row] = dot(k);")), HasSubstr("transpose"));
}

TEST(Verdict, NamesOverwrittenPadding) {
  const Result result = run(quick("pitched-2d", "ignores-pitch", {{"width", 100}, {"height", 8}}));
  EXPECT_THAT(failure(result), HasSubstr("padding of out was overwritten from byte 400"));
}

TEST(Verdict, NamesPrecisionLostInHalf) {
  const std::map<std::string, Value> sizes{{"m", 8}, {"n", 8}, {"k", 512}, {"dtype", "f16"}};
  const char* sumsInHalf = R"(__half sum = 0.0f;
    for (int i = 0; i < k; ++i) sum = __hfma(a[row * k + i], b[i * n + col], sum);
    c[row * n + col] = sum;)";
  EXPECT_THAT(failure(run(productWith(sumsInHalf, sizes, "__half"))), HasSubstr("summing in f16"));
  EXPECT_THAT(failure(run(productWith("c[row * n + col] = dot(k - 1);", sizes, "__half"))),
              Not(HasSubstr("precision")));
}

TEST(Verdict, ADroppedTermThatIsAsSmallAsRoundingIsNotBlamedOnIt) {
  const std::map<std::string, Value> sizes{{"m", 8}, {"n", 8}, {"k", 4096}, {"dtype", "f16"}};
  const Result result = run(productWith("c[row * n + col] = dot(k - 1);", sizes, "__half"));
  EXPECT_THAT(failure(result), HasSubstr("and should be"));
  ASSERT_FALSE(result.notes.empty());
  EXPECT_THAT(result.notes.back().english(), HasSubstr("to 4,095"));
}

Experiment sumWith(const std::string& text, Dim3 block) {
  Experiment experiment = quick("reduce", "", {{"n", 2000}});
  experiment.block = block;
  experiment.code = UserKernel{{"sum.cu", "__global__ void total(const float* in, float* out, int n) {" + text + "}"}};
  return experiment;
}

TEST(Verdict, TheUsersSumMayAddInAnyOrder) {
  Experiment experiment = sumWith("float s = 0; for (int i = 0; i < n; ++i) s += in[i]; *out = s;", {1});
  experiment.grid = {1};
  experiment.inputs["in"] = {Fill::Kind::Constant, {0.1}};
  const Result result = run(experiment);
  EXPECT_EQ(result.verdict, Verdict::Pass) << result.summary.english();
  EXPECT_GT(result.check()->maxRelError, 1e-5);  // Far beyond a tree's.
}

TEST(Verdict, EveryLaunchOfASumTakesTheUsersBlock) {
  const Result result = run(sumWith(R"(
    __shared__ float s[16];
    int i = blockIdx.x * 16 + threadIdx.x;
    s[threadIdx.x] = i < n ? in[i] : 0;
    __syncthreads();
    if (threadIdx.x != 0) return;
    for (int t = 1; t < 16; ++t) s[0] += s[t];
    out[blockIdx.x] = s[0];)",
                                    {16}));
  EXPECT_EQ(result.verdict, Verdict::Pass) << result.summary.english();
  ASSERT_EQ(result.launches.size(), 3);
  for (const LaunchInfo& launch : result.launches) EXPECT_EQ(launch.shape.block, Dim3{16});
}

TEST(Verdict, AnOldValueIsNotTakenForAnUnwrittenOne) {
  Experiment experiment = quick("", "", {});
  experiment.block = {8};
  experiment.grid = {4};
  experiment.code = UserKernel{
      .source = {"fill.cu", "__global__ void fill(float* out, float x) { out[blockIdx.x * 8 + threadIdx.x] = x; }"},
      .arguments = {{"out", "f32[32]"}, {"x", "0"}},
      .expected = {{"out", {Fill::Kind::Constant, {3}}}}};
  const Result zeros = run(experiment);
  EXPECT_THAT(failure(zeros), HasSubstr("stored the same values there, or none"));
  EXPECT_THAT(failure(zeros), HasSubstr("is 0 and should be 3"));
  EXPECT_EQ(zeros.check()->unwritten, 0);
  EXPECT_EQ(zeros.check()->maxAbsError, 3);

  experiment.kernel().arguments.back().spec = "3";
  experiment.grid = {3};
  EXPECT_THAT(failure(run(experiment)), HasSubstr("the grid stops at element 23"));
}

}  // namespace
}  // namespace warpglass::testing
