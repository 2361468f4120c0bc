// Host programs compile by the command in their own comment, and on a GPU they print the reference's values.
#include <unistd.h>

#include <cstdio>
#include <filesystem>
#include <fstream>

#include "compiler/toolkit.h"
#include "core/strings.h"
#include "host_code/program.h"
#include "operations/planner.h"
#include "support/running.h"
#include "warpglass/catalog.h"

namespace warpglass::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

const DeviceInfo kAnyGpu{.kind = DeviceKind::Gpu, .memoryBytes = 1 << 30};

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
      {"gemm", "cublas", {{"transa", "t"}, {"ldc", 44}, {"beta", -0.5}, {"math", "tf32"}}},
      {"geam", "cublas", {{"transb", "t"}, {"dtype", "f64"}}},
      {.operation = "gemv", .parameters = {{"n", 3}, {"incx", -2}, {"incy", 3}}, .inputs = {{"x", padded}}},
      {"gemm-streams", "cublas", {{"copies", "pinned"}}},
      {"gemm-streams", "naive", {{"copies", "pageable"}}},
      {"transpose", "padded"},
      {"reduce", "sequential", {{"n", 70000}, {"dtype", "i32"}}},
      {"conv", "direct", {{"groups", 2}, {"layout", "nhwc"}}},
      {"conv", "cudnn", {{"c", 8}, {"dtype", "f16"}, {"layout", "nhwc"}, {"beta", 1}, {"epilogue", "bias-relu"}}},
  };
}

class WrittenProgram : public ::testing::TestWithParam<Experiment> {
 protected:
  void SetUp() override {
    if (!findNvcc()) GTEST_SKIP() << "This test needs nvcc, and there is none.";
    std::filesystem::create_directories(folder_);
    program_ = writeHostProgram(planOperation(GetParam(), kAnyGpu)).text;
    if (contains(program_, "cudnn.h") && !findToolkitLibrary("libcudnn.so")) GTEST_SKIP() << "This test needs cuDNN.";
    std::ofstream(folder_ / (GetParam().operation + ".cu")) << program_;
  }
  void TearDown() override { std::filesystem::remove_all(folder_); }

  /// What the command prints, which must end well.
  std::string shell(const std::string& command) const {
    FILE* pipe = popen(("cd '" + folder_.string() + "' && " + command + " 2>&1").c_str(), "r");
    std::string printed;
    for (int letter = std::fgetc(pipe); letter != EOF; letter = std::fgetc(pipe)) printed += static_cast<char>(letter);
    EXPECT_EQ(pclose(pipe), 0) << command << "\n" << printed << program_;
    return printed;
  }

  std::string nvcc() const { return "'" + findNvcc()->string() + "' "; }
  std::string ownCommand() const { return nvcc() + std::string(between(program_, "//   nvcc ", "\n")); }

 private:
  std::filesystem::path folder_ =
      std::filesystem::temp_directory_path() / ("warpglass-host-" + std::to_string(getpid()));
  std::string program_;
};

TEST_P(WrittenProgram, CompilesWithoutWarnings) {
  // The front end checks the host code too, in a fraction of the time that a whole build takes.
  EXPECT_EQ(shell(nvcc() + "-std=c++20 -arch=sm_90 -ptx " + GetParam().operation + ".cu"), "");
}

TEST_P(WrittenProgram, PrintsTheReferenceOnAGpu) {
  SKIP_WITHOUT_GPU();
  shell(ownCommand());
  const std::string printed = shell("./" + GetParam().operation + " 1000000");
  Experiment experiment = GetParam();
  experiment.samples = 1;
  experiment.inspect = Inspect::Off;
  const Result result = run(experiment);
  ASSERT_EQ(result.verdict, Verdict::Pass);
  for (const Check& check : result.checks) {
    const Sheet sheet = sheetOf(*result.tensor(check.tensor));
    std::int64_t index = 0;
    for (const std::string_view line : splitAt(printed, '\n')) {
      if (!line.starts_with(check.tensor + "[")) continue;
      const Sheet::Cell cell = sheet.cellOf(index++);
      const ElementReport element =
          engine().ask(ReadElement{result.id, check.tensor, {cell.row, cell.column, 1, 1, cell.slice}}, {});
      ASSERT_NEAR(std::stod(std::string(after(line, "= "))), element.reference.value(), element.tolerance) << line;
    }
    EXPECT_EQ(index, check.elements);
  }
}

INSTANTIATE_TEST_SUITE_P(Examples, WrittenProgram, ::testing::ValuesIn(examples()), [](const auto& example) {
  std::string name = example.param.operation + "_" + example.param.implementation;
  std::ranges::replace(name, '-', '_');
  return name;
});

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

TEST(HostPrograms, UseTheUsersLaunchAndTheDevicesPitch) {
  EXPECT_THAT(writeHostProgram(planOperation({"vector-add", "", {{"n", 32}}, Dim3{4}, Dim3{8}}, {})).text,
              HasSubstr("guarded<<<4, 8>>>(d_a, d_b, d_c, 32);"));
  const std::string pitched = writeHostProgram(planOperation({"pitched-2d"}, {})).text;
  EXPECT_THAT(pitched, HasSubstr("byPitch<<<dim3(7,3), dim3(16,16)>>>(d_in, inPitch, d_out, outPitch, 100, 40);"));
  EXPECT_THAT(pitched, Not(HasSubstr("AnyPointer")));
}

}  // namespace
}  // namespace warpglass::testing
