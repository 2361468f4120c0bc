// Host programs print what the direct run gives: on the simulator, and on a GPU by the command in their own comment.
#include <unistd.h>

#include <cstdio>
#include <filesystem>
#include <fstream>

#include "compiler/host_compiler.h"
#include "compiler/toolkit.h"
#include "core/strings.h"
#include "host_code/program.h"
#include "operations/planner.h"
#include "simulated/simulator_session.h"
#include "support/running.h"
#include "warpglass/catalog.h"
#include "warpglass/program.h"

namespace warpglass::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

Experiment ownKernelExample() {
  const UserKernel kernel{.source = {.text = R"(struct View { int columns; const float* cells; };
__constant__ float gain[2];
__global__ void scaled(View view, float* out) { out[threadIdx.x] = view.cells[threadIdx.x % view.columns] * gain[1]; }
int
main() { return 1; })"},
                          .arguments = {{"view", "{2,cells+4}"}, {"out", "f32[3]"}},
                          .buffers = {{"cells", "f32[3]:1,2,3"}},
                          .symbols = {{"gain", parseFill("0,10")}},
                          .expected = {{"out", parseFill("20,30,20")}}};
  return {.block = Dim3{3}, .code = kernel};
}

/// Each operation, and each kind of memory, argument, fill and library call.
std::vector<Experiment> examples() {
  const Fill list = parseFill("1,2,3,4,5,6"), iota = parseFill("iota"), padded = parseFill("1,9,0.5,9,2");
  return {
      {.operation = "vector-add", .parameters = {{"n", 6}, {"dtype", "f16"}}, .inputs = {{"a", list}, {"b", iota}}},
      {"matrix-add", "x-is-row", {{"dtype", "i32"}}},
      {"pitched-2d"},
      {"pitched-3d", "", {{"dtype", "f64"}}},
      {"symbols"},
      {"matmul", "tiled-submatrix", {{"m", 32}, {"n", 48}, {"memory", "pitched"}}},
      {"matmul", "cublas", {{"dtype", "bf16"}, {"memory", "pitched"}}},
      {"gemm", "cublas", {{"transa", "t"}, {"ldc", 44}, {"beta", -0.5}, {"math", "tf32"}, {"algorithm", "search"}}},
      {"geam", "cublas", {{"transb", "t"}, {"dtype", "f64"}}},
      {.operation = "gemv", .parameters = {{"n", 3}, {"incx", -2}, {"incy", 3}}, .inputs = {{"x", padded}}},
      {"gemm-streams", "cublas", {{"copies", "pinned"}}},
      {"gemm-streams", "naive", {{"copies", "pageable"}}},
      {"transpose", "padded"},
      {"reduce", "sequential", {{"n", 70000}, {"dtype", "i32"}}},
      {"scan", "multi-launch", {{"n", 300}, {"mode", "exclusive"}}},
      {"histogram", "privatized", {{"n", 500}, {"bins", 40}, {"data", "skewed"}}},
      {"stencil", "marching", {{"width", 9}, {"height", 5}, {"depth", 4}}},
      {"softmax", "cudnn", {{"rows", 3}}},
      {"spmv", "ell", {{"rows", 21}, {"lengths", "skewed"}}},
      {"spmv", "cusparse", {{"rows", 21}, {"lengths", "skewed"}}},
      {"conv", "direct", {{"groups", 2}, {"layout", "nhwc"}}},
      {"conv",
       "cudnn",
       {{"c", 8},
        {"dtype", "f16"},
        {"layout", "nhwc"},
        {"beta", 1},
        {"epilogue", "bias-relu"},
        {"algorithm", "search"}}},
      ownKernelExample(),
  };
}

class WrittenProgram : public ::testing::TestWithParam<Experiment> {
 protected:
  void SetUp() override {
    if (!findNvcc()) GTEST_SKIP() << "This test needs nvcc, and there is none.";
    std::filesystem::create_directories(folder_);
    writeFor(DeviceChoice::Kind::Simulator);
    if (contains(program_, "cudnn.h") && !findToolkitLibrary("libcudnn.so")) GTEST_SKIP() << "This test needs cuDNN.";
    if (contains(program_, "cusparse.h") && !findToolkitLibrary("libcusparse.so"))
      GTEST_SKIP() << "This test needs cuSPARSE.";
  }
  void TearDown() override { std::filesystem::remove_all(folder_); }

  void writeFor(DeviceChoice::Kind device) {
    Experiment experiment = GetParam();
    experiment.device = {device};
    program_ = engine().ask(WriteHostProgram{experiment}, {}).text;
    std::ofstream(folder_ / (name() + ".cu")) << program_;
  }

  /// What the command prints, which must end well.
  std::string shell(const std::string& command) const {
    FILE* pipe = popen(("cd '" + folder_.string() + "' && " + command + " 2>&1").c_str(), "r");
    std::string printed;
    for (int letter = std::fgetc(pipe); letter != EOF; letter = std::fgetc(pipe)) printed += static_cast<char>(letter);
    EXPECT_EQ(pclose(pipe), 0) << command << "\n" << printed << program_;
    return printed;
  }

  static std::string name() { return GetParam().operation.empty() ? "kernel" : GetParam().operation; }
  const std::string& program() const { return program_; }
  std::string ownCommand() const {
    const std::filesystem::path host = HostCompiler::find().forCpp;
    return "'" + findNvcc()->string() + (host.empty() ? "' " : "' -ccbin '" + host.string() + "' ") +
           std::string(between(program_, "//   nvcc ", "\n"));
  }

  static void expectTheDirectRunsValues(const std::string& printed, DeviceChoice::Kind device) {
    Experiment experiment = GetParam();
    experiment.device = {device};
    experiment.samples = 1;
    experiment.inspect = Inspect::Off;
    const Result result = run(experiment);
    ASSERT_EQ(result.verdict, Verdict::Pass) << result.summary.english();
    for (const Check& check : result.checks) {
      const Sheet sheet = sheetOf(*result.tensor(check.tensor));
      std::int64_t index = 0;
      for (const std::string_view line : splitAt(printed, '\n')) {
        if (!line.starts_with(check.tensor + "[")) continue;
        const Sheet::Cell cell = sheet.cellOf(index++);
        const ElementReport element =
            engine().ask(ReadElement{result.id, check.tensor, {cell.row, cell.column, 1, 1, cell.slice}}, {});
        ASSERT_NEAR(std::stod(std::string(after(line, "= "))), element.value, element.tolerance) << line;
      }
      EXPECT_EQ(index, check.elements);
    }
  }

 private:
  std::filesystem::path folder_ =
      std::filesystem::temp_directory_path() / ("warpglass-host-" + std::to_string(getpid()));
  std::string program_;
};

TEST_P(WrittenProgram, AgreesWithTheDirectRunOnTheSimulator) {
  const Result result = run({.code = UserProgram{.files = {{name() + ".cu", program()}},
                                                 .nvccOptions = {"-std=c++20"},
                                                 .arguments = {"1000000"},
                                                 .confined = false},
                             .device = {DeviceChoice::Kind::Simulator},
                             .inspect = Inspect::Off});
  ASSERT_EQ(result.verdict, Verdict::Unchecked) << result.summary.english() << '\n' << program();
  // Nor a warning or a leak. Some kernels are there to show atomics that queue.
  for (const Finding& finding : result.findings)
    EXPECT_EQ(finding.kind, FindingKind::Contention) << finding.message.english();
  expectTheDirectRunsValues(result.program->output, DeviceChoice::Kind::Simulator);
}

TEST_P(WrittenProgram, AgreesWithTheDirectRunOnAGpu) {
  SKIP_WITHOUT_GPU();
  writeFor(DeviceChoice::Kind::Gpu);
  shell(ownCommand());
  expectTheDirectRunsValues(shell("./" + name() + " 1000000"), DeviceChoice::Kind::Gpu);
}

std::string nameOfExample(const ::testing::TestParamInfo<Experiment>& example) {
  std::string name =
      example.param.operation.empty() ? "kernel" : example.param.operation + "_" + example.param.implementation;
  std::ranges::replace(name, '-', '_');
  return name;
}

std::vector<Experiment> everyImplementation() {
  std::vector<Experiment> all;
  for (const OperationInfo& operation : catalog()) {
    for (const ImplementationInfo& implementation : operation.implementations) {
      if (implementation.showsMistake || !whyUnavailable(implementation, simulatorDevice()).empty()) continue;
      all.push_back({operation.name, implementation.name});
      if (std::ranges::count(operation.parameters, kTypeParameter, &ParameterInfo::name) > 0)
        all.back().parameters[kTypeParameter] = std::string(nameOf(implementation.types.front()));
    }
  }
  return all;
}

INSTANTIATE_TEST_SUITE_P(Examples, WrittenProgram, ::testing::ValuesIn(examples()), nameOfExample);
// It takes minutes. Run it with --gtest_also_run_disabled_tests after a change to how host code is written.
INSTANTIATE_TEST_SUITE_P(DISABLED_Every, WrittenProgram, ::testing::ValuesIn(everyImplementation()), nameOfExample);

TEST(HostPrograms, HaveAnExampleOfEachOperation) {
  for (const OperationInfo& operation : catalog()) {
    EXPECT_GT(std::ranges::count(examples(), operation.name, &Experiment::operation), 0) << operation.name;
  }
}

TEST(HostPrograms, KnowWhereTheirWorkBeginsWhateverAKernelsCommentsSay) {
  Plan plan = planOperation({"vector-add"}, {});
  plan.mainKernel()->source.text.insert(0, "// The work. These calls return before the GPU has done it.\n");
  const HostProgram program = writeHostProgram(plan);
  const auto lines = splitAt(program.text, '\n');
  EXPECT_THAT(lines.at(program.workLine), HasSubstr("guarded<<<"));  // The next one, since lines count from 1.
}

TEST(HostPrograms, SearchOnlyWhereAGpuCanTimeTheLibrary) {
  DeviceInfo gpu = simulatorDevice();
  gpu.kind = DeviceKind::Gpu;
  for (const auto& [operation, library, call] :
       {std::tuple{"matmul", "cublas", "cublasLtMatmul("}, {"conv", "cudnn", "cudnnBackendExecute("}}) {
    const Experiment experiment{operation, library, {{"algorithm", "search"}}};
    EXPECT_THAT(writeHostProgram(planOperation(experiment, gpu)).text, HasSubstr(call));
    EXPECT_THAT(writeHostProgram(planOperation(experiment, simulatorDevice())).text,
                ::testing::AllOf(Not(HasSubstr(call)), HasSubstr("searches nothing")));
  }
}

TEST(HostPrograms, UseTheUsersLaunchAndTheDevicesPitch) {
  EXPECT_THAT(writeHostProgram(planOperation({"vector-add", "", {{"n", 32}}, Dim3{4}, Dim3{8}}, {})).text,
              HasSubstr("guarded<<<4, 8>>>(d_a, d_b, d_c, 32);"));
  const std::string pitched = writeHostProgram(planOperation({"pitched-2d"}, {})).text;
  EXPECT_THAT(pitched, HasSubstr("byPitch<<<dim3(7,3), dim3(16,16)>>>(d_in, inPitch, d_out, outPitch, 100, 40);"));
  EXPECT_THAT(pitched, Not(HasSubstr("AnyPointer")));
}

}  // namespace
}  // namespace warpglass::testing
