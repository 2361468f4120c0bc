// A whole program's launch as the experiment of its kernel.
#include "core/sandbox.h"
#include "support/running.h"
#include "warpglass/signature.h"

namespace warpglass::testing::from_launch {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

/// One text for all the tests, so that it is built once. No constant in it gives a size.
constexpr const char* kProgram = R"(#include <cstdio>
#include <vector>
struct Scale { float factor; short shift; const int* order; };
struct Limits { int least; double most; };
__constant__ Limits limits;
__device__ int calls;
__global__ void unused() {}
template <unsigned B> __global__ void gather(const float* in, float* out, const float* last, Scale scale, int n) {
  int i = blockIdx.x * B + threadIdx.x;
  if (i == 0) ++calls;
  if (i < n) out[i] = min(in[scale.order[i]] * scale.factor + scale.shift + *last, limits.most);
}
__global__ void unguarded(float* out) { out[threadIdx.x] = 1; }
__global__ void follow(float** rows) { rows[0][0] = 2; }
int twice(int x) { return 2 * x; }
int main() {
  const int n = twice(3) - 1;
  std::vector<float> values{10, 20, 30, 40, 50};
  std::vector<int> order{4, 3, 2, 1, 0};
  float *in, *out, **rows;
  int* places;
  cudaMalloc(&in, n * sizeof(float));
  cudaMalloc(&out, n * sizeof(float));
  cudaMalloc(&places, n * sizeof(int));
  cudaMalloc(&rows, sizeof(float*));
  cudaMemcpy(in, values.data(), n * sizeof(float), cudaMemcpyHostToDevice);
  cudaMemcpy(places, order.data(), n * sizeof(int), cudaMemcpyHostToDevice);
  cudaMemcpy(rows, &out, sizeof out, cudaMemcpyHostToDevice);
  const Limits given{0, 68.5};
  cudaMemcpyToSymbol(limits, &given, sizeof given);
  gather<2><<<(n + 1) / 2, 2>>>(in, out, in + 4, {0.5f, -3, places}, n);
  follow<<<1, 1>>>(rows);
  unguarded<<<1, twice(n)>>>(out);
  cudaThreadSynchronize();
})";

std::vector<double> valuesOf(const Result& result, const std::string& tensor) {
  const Array array = engine().ask(ReadTensor{result.id, tensor}, {});
  std::vector<double> values;
  for (std::size_t at = 0; at < array.bytes.size(); at += sizeOf(array.type))
    values.push_back(loadValue(array.type, &array.bytes[at]));
  return values;
}

class FromLaunch : public ::testing::Test {
 protected:
  void SetUp() override {
    if (const Text cause = Sandbox::whyUnavailable(); !cause.empty()) GTEST_SKIP() << cause.english();
  }

  static Result runGuessing(const std::string& entry, std::vector<Binding> given = {}) {
    Experiment experiment = quick({}, {}, {});
    given.push_back(guessTheRest());
    experiment.code = UserKernel{{.text = kProgram, .entry = entry}, std::move(given)};
    return run(experiment);
  }
  static std::string notesOf(const Result& result) { return joined(result.notes, "\n").english(); }
};

TEST_F(FromLaunch, AutoTakesTheFirstLaunchThatMainMakesWithItsData) {
  const Result result = runGuessing({});
  ASSERT_EQ(result.verdict, Verdict::Unchecked) << result.summary.english();
  EXPECT_EQ(result.launch()->name, "gather<2u>");
  EXPECT_EQ(formatLaunch(result.launch()->shape), "<<<3, 2>>>");
  EXPECT_THAT(valuesOf(result, "out"), ElementsAre(68.5, 67, 62, 57, 52));
  EXPECT_THAT(notesOf(result), AllOf(HasSubstr("ran confined"), Not(HasSubstr("guessed"))));
  EXPECT_THAT(result.experiment.kernel().arguments, ElementsAre(guessTheRest()));
  EXPECT_THAT(valuesOf(runGuessing({}, {{"n", "2"}}), "out"), ElementsAre(68.5, 67, 0, 0, 0));
}

TEST_F(FromLaunch, AutoKeepsTheProgramsSizesAndSoItsMistake) {
  const Result result = runGuessing("unguarded");
  EXPECT_EQ(formatLaunch(result.launch()->shape), "<<<1, 10>>>");
  ASSERT_TRUE(findingOf(result, FindingKind::OutOfBounds));
  EXPECT_EQ(findingOf(result, FindingKind::OutOfBounds)->line, 13);
}

TEST_F(FromLaunch, AutoSaysWhenMainGivesNoLaunch) {
  const Result result = runGuessing("unused");
  EXPECT_EQ(result.verdict, Verdict::Unchecked);
  EXPECT_THAT(notesOf(result), AllOf(HasSubstr("gave no launch"), HasSubstr("says nothing of the text's main")));
}

TEST_F(FromLaunch, AnExtractedLaunchHasItsOutputAsTheReference) {
  Experiment whole = quick({}, {}, {});
  whole.code = UserProgram{.files = {{"kernel.cu", kProgram}}, .nvccOptions = {"-std=c++20"}};
  const Result program = run(whole);
  Experiment experiment = engine().ask(ExtractLaunch{program.id, 0}, {});
  EXPECT_THAT([&] { engine().ask(ExtractLaunch{program.id, 1}, {}); }, RefusesWith("follow", "rows holds pointers"));

  const Result same = run(experiment);
  EXPECT_EQ(same.verdict, Verdict::Pass) << same.summary.english();
  EXPECT_EQ(same.checks.size(), 2);  // Of `out` and of `calls`.
  EXPECT_THAT(valuesOf(same, "out"), ElementsAre(68.5, 67, 62, 57, 52));
  experiment.grid = {2};
  EXPECT_EQ(run(experiment).verdict, Verdict::Fail);
}

}  // namespace
}  // namespace warpglass::testing::from_launch
