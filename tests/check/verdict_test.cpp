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

}  // namespace
}  // namespace warpglass::testing
