// Faults that a tolerance must let pass, and right kernels that sum in any order and precision.
#include "check/exact_inputs.h"

#include <fmt/core.h>

#include <numeric>

#include "support/running.h"
#include "warpglass/catalog.h"
#include "warpglass/sweep.h"

namespace warpglass::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::Property;

/// One thread sums the terms in a `Sum`. Term `bad` is counted `times` times, and read from `shift` further on.
Experiment serialSum(const char* type, const char* sum, std::int64_t n, std::int64_t bad = -1, int times = 1,
                     int shift = 0) {
  Experiment experiment = quick("reduce", "", {{"n", n}, {"dtype", type}});
  experiment.grid = experiment.block = Dim3{1};
  const std::string text = fmt::format(R"(
__global__ void total(const {0}* in, {0}* sum, int n, int bad, int times, int shift) {{
  {1} total = 0.0f;
  for (int i = 0; i < n; ++i) total += i != bad ? {1}(in[i]) : {1}(times * float(in[i + shift]));
  *sum = total;
}})",
                                       cudaTypeName(*fromName<DataType>(type)), sum);
  experiment.code = UserKernel{.source = {"total.cu", text},
                               .arguments = {{"in", "in"},
                                             {"sum", "sum"},
                                             {"n", "n"},
                                             {"bad", std::to_string(bad)},
                                             {"times", std::to_string(times)},
                                             {"shift", std::to_string(shift)}}};
  return experiment;
}

TEST(Tolerance, LetsASoftmaxKeepItsPowersInTheOutput) {
  Experiment experiment = quick("softmax", "", {{"dtype", "f16"}});
  experiment.code = UserKernel{.source = {"twice.cu", R"(#include <cuda_fp16.h>
__global__ void twice(const __half* in, __half* out, int rows, int columns) {
  const int first = (blockIdx.x * blockDim.x + threadIdx.x) * columns;
  if (first >= rows * columns) return;
  float sum = 0;
  for (int i = first; i < first + columns; ++i) sum += expf(in[i]), out[i] = expf(in[i]);
  for (int i = first; i < first + columns; ++i) out[i] = float(out[i]) / sum;
})"}};
  const Result result = run(experiment);
  EXPECT_EQ(result.verdict, Verdict::Pass) << result.summary.english();
}

/// Inputs on which no fault can show.
Experiment onZeros(Experiment experiment) {
  for (const TensorInfo& tensor : engine().ask(PreviewRun{experiment}, {}).tensors) {
    if (tensor.name == "starts" || tensor.name == "indices") continue;  // A sparse matrix keeps its structure.
    if (tensor.role == Role::Input || tensor.role == Role::InOut) experiment.inputs[tensor.name] = {Fill::Kind::Zeros};
  }
  return experiment;
}

/// The operation's first kernel as the user's own, with one piece of its text replaced.
Experiment edited(Experiment experiment, const std::string& from, const std::string& to) {
  KernelSource source = engine().ask(PreviewRun{experiment}, {}).source.value();
  source.text.replace(source.text.find(from), from.size(), to);
  experiment.code = UserKernel{source};
  return experiment;
}

void expectPass(const Experiment& experiment) {
  const Result result = run(experiment);
  EXPECT_EQ(result.verdict, Verdict::Pass) << result.summary.english();
}

Result expectCaught(const Experiment& experiment) {
  Result result = run(experiment);
  EXPECT_EQ(result.verdict, Verdict::Fail);
  EXPECT_THAT(result.summary.english(), HasSubstr("small whole numbers in"));
  return result;
}

void expectTheOneTermInAHundredThousand(DeviceChoice::Kind device) {
  Experiment experiment = serialSum("f32", "float", 100'000, 99'999, 0);
  experiment.device.kind = device;
  const Result result = expectCaught(experiment);
  EXPECT_THAT(result.summary.english(), HasSubstr("to 99,999"));

  // The views show the run that failed; the output that is saved is the one of the given inputs.
  const ElementReport shown = engine().ask(ReadElement{result.id, "sum", {0, 0, 1, 1}}, {});
  const ValueMap last = engine().ask(ReadValues{result.id, "in", ReadValues::Which::Before, {0, 0, 1, 1}, 1, 1}, {});
  EXPECT_GT(shown.level, level::kAtTolerance);
  EXPECT_EQ(shown.value, result.check()->worst.value);
  EXPECT_EQ(last.values.at(0), 0);
  const double saved = loadValue(DataType::F32, engine().ask(ReadTensor{result.id, "sum"}, {}).bytes.data());
  EXPECT_NE(saved, std::round(saved));

  experiment = serialSum("f32", "float", 100'000);
  experiment.device.kind = device;
  expectPass(experiment);
}

TEST(ExactInputs, ShowOneTermInAHundredThousand) { expectTheOneTermInAHundredThousand(DeviceChoice::Kind::Simulator); }

TEST(ExactInputs, ShowItOnAGpuToo) {
  SKIP_WITHOUT_GPU();
  expectTheOneTermInAHundredThousand(DeviceChoice::Kind::Gpu);
}

TEST(ExactInputs, ShowItAtEachPointOfASweep) {
  const Sweep sweep = planSweep(serialSum("f32", "float", 100'000, 99'999, 0), {parseSweepAxis("n=99999,100000")});
  EXPECT_EQ(runSweepPoint(engine(), sweep, 0, {}).result.value_or(Result{}).verdict, Verdict::Pass);
  EXPECT_EQ(runSweepPoint(engine(), sweep, 1, {}).result.value_or(Result{}).verdict, Verdict::Fail);
}

TEST(ExactInputs, ShowADroppedADoubledAndAMisplacedTermInEveryType) {
  for (const auto& [type, sum] :
       {std::pair{"f32", "float"}, {"f64", "double"}, {"f16", "float"}, {"bf16", "float"}, {"i32", "int"}}) {
    SCOPED_TRACE(type);
    expectPass(onZeros(serialSum(type, sum, 3000)));
    expectCaught(onZeros(serialSum(type, sum, 3000, 2999, 0)));
    expectCaught(onZeros(serialSum(type, sum, 3000, 30, 2)));
    expectCaught(onZeros(serialSum(type, sum, 3000, 1024, 1, 1)));
  }
}

TEST(ExactInputs, NeverFailASumThatIsKeptInSixteenBits) {
  expectPass(onZeros(serialSum("f16", "__half", 40'000)));
  expectPass(onZeros(serialSum("bf16", "__nv_bfloat16", 5000)));
  expectPass(onZeros(serialSum("f32", "__nv_bfloat16", 5000)));
}

TEST(ExactInputs, NeverFailAProductInTf32OrWithFactorsThatRound) {
  for (std::map<std::string, Value> parameters : {std::map<std::string, Value>{{"math", "tf32"}},
                                                  {{"dtype", "bf16"}, {"alpha", 0.3}, {"beta", -0.7}},
                                                  {{"dtype", "f16"}, {"alpha", 300}, {"beta", 1e-6}}}) {
    parameters.insert({{"m", 3}, {"n", 4}, {"k", 700}, {"transa", "t"}});
    expectPass(edited(quick("gemm", "naive", parameters), "", ""));
  }
}

TEST(ExactInputs, ShowADroppedTermWhateverTheFactors) {
  const Experiment gemm = quick("gemm", "naive", {{"m", 3}, {"n", 4}, {"k", 700}, {"alpha", 0.01}, {"beta", 3}});
  expectCaught(onZeros(edited(gemm, "< k;", "< k - 1;")));
}

TEST(ExactInputs, ShowAFaultThatZerosHideInEveryOperation) {
  // Each operation's first kernel, with one of its reads doubled.
  const std::map<std::string, std::string> reads{{"vector-add", "a[i]"},
                                                 {"matrix-add", "a[i]"},
                                                 {"pitched-2d", "inRow[col]"},
                                                 {"pitched-3d", "inRow[col]"},
                                                 {"symbols", "source[i]"},
                                                 {"matmul", "SUM(a[row"},
                                                 {"gemm", "matrix[transposed"},
                                                 {"geam", "SUM(b[inB])"},
                                                 {"gemv", "SUM(x[place"},
                                                 {"gemm-streams", "matrix[transposed"},
                                                 {"transpose", "in[row * columns"},
                                                 {"reduce", "SUM(in[i])"},
                                                 {"scan", "SUM(in[i])"},
                                                 {"stencil", "pull(in[i - 1])"},
                                                 {"spmv", "x[indices[e]]"},
                                                 {"conv", "SUM(filter[at"}};
  for (const OperationInfo& operation : catalog()) {
    SCOPED_TRACE(operation.name);
    // Counts are always exact, and no inputs leave exp nothing to round.
    if (operation.name == "histogram" || operation.name == "softmax") continue;
    const std::string& read = reads.at(operation.name);
    expectCaught(onZeros(edited(quick(operation.name, "", {}), read, "2 * " + read)));
  }
}

TEST(ExactInputs, LeaveAloneAKernelThatHasItsOwnCopyOfAChosenInput) {
  Experiment experiment = quick("vector-add", "", {{"n", 8}});
  experiment.inputs["b"] = {Fill::Kind::Ones};
  experiment.code = UserKernel{
      {"add.cu", "__global__ void addOne(float* a, float* c, int n) { for (int i = 0; i < n; ++i) c[i] = a[i] + 1; }"}};
  experiment.grid = experiment.block = Dim3{1};
  const Result result = run(experiment);
  EXPECT_EQ(result.verdict, Verdict::Pass);
  EXPECT_THAT(result.notes, Contains(Property(&Text::english, HasSubstr("its own copy of b"))));
}

TEST(ExactInputs, AreTrustedOnlyWhereTheWorstOrderIsExactInBf16) {
  constexpr std::int64_t kTerms = 1000;
  const TensorInfo in = denseTensor("in", DataType::BF16, Role::Input, {{"i", kTerms}});
  std::vector<ExactInputs> sets = ExactInputs::setsFor({.factor = "in", .count = kTerms}, in.type);
  int trusted = 0;
  while (!sets.empty()) {
    const ExactInputs set = sets.back();
    sets.pop_back();
    const std::optional<Tolerance> proof = set.proof();
    if (!proof || proof->ofMagnitude != 0) {
      for (const ExactInputs& narrower : set.narrower()) sets.push_back(narrower);
      continue;
    }
    HostBuffer bytes(in.sizeBytes);
    set.write(in, bytes.data(), {});
    std::vector<double> values = TensorView{in, bytes.data()}.readAll();
    std::ranges::sort(values);
    const auto inBf16 = [](double sum, double term) { return roundTo(DataType::BF16, sum + term); };
    const double exact = std::accumulate(values.begin(), values.end(), 0.0);
    EXPECT_EQ(std::accumulate(values.begin(), values.end(), 0.0, inBf16), exact);
    EXPECT_EQ(std::accumulate(values.rbegin(), values.rend(), 0.0, inBf16), exact);
    trusted += static_cast<int>(kTerms - std::ranges::count(values, 0));
  }
  EXPECT_EQ(trusted, 2 * kTerms);  // Both patterns have every term.
}

}  // namespace
}  // namespace warpglass::testing
