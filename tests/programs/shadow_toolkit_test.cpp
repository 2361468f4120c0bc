// warpglass-cli build.
#include "cli/command_line.h"
#include "compiler/toolkit.h"
#include "core/process.h"
#include "programs/programs.h"

namespace warpglass::testing {
namespace {

class ShadowToolkit : public CommandLine {
 protected:
  void SetUp() override { std::filesystem::copy("tests/programs/data/project", folder.path()); }

  void build(const std::string& command) const {
    const Outcome outcome = cli("build -- " + command);
    ASSERT_EQ(outcome.status, 0) << outcome.output << outcome.errors;
  }

  void expectHomeworkRuns(const std::string& program) const {
    const Outcome outcome = cli("exec " + program);
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    EXPECT_EQ(outcome.output, "5.5 9.5 13.5 8.5\n");
  }
};

TEST_F(ShadowToolkit, ServesAMakefileForARetiredCard) {
  build("make ARCH=sm_70");
  expectHomeworkRuns("./homework");
  expectRefusal("exec ./homework --device gpu", "source files");
}

TEST_F(ShadowToolkit, ServesCMake) {
  folder.write(
      "CMakeLists.txt",
      folder.read("CMakeLists.txt") +
          "set_target_properties(homework PROPERTIES CUDA_ARCHITECTURES native CUDA_SEPARABLE_COMPILATION ON)\n"
          "target_link_libraries(homework PRIVATE CUDA::cublas)\n");
  build("sh -c 'cmake -S . -B out && cmake --build out'");
  expectHomeworkRuns("out/homework");
}

TEST_F(ShadowToolkit, TakesThePlaceOfAnNvccNamedByItsPathAndKeepsTheSourcesInTheProgram) {
  SKIP_WITHOUT_CONFINEMENT();
  folder.write("racy.cu",
               "__global__ void add(int* sum) {\n  *sum += threadIdx.x;\n}\n"
               "int main() { int* sum; cudaMalloc(&sum, 4); cudaMemset(sum, 0, 4); add<<<1, 64>>>(sum); }");
  build(joinCommand({*findNvcc(), "-O3", "-cudart", "shared", "-lcublas", "-lcufft", "racy.cu"}));
  std::filesystem::remove(folder / "racy.cu");
  EXPECT_THAT(cli("exec ./a.out").errors, ::testing::HasSubstr("racy.cu:2: error [race]"));
}

TEST_F(ShadowToolkit, AProgramThatTheHostsCompilerLinkedSaysHowToRunIt) {
  folder.write("count.c", "int cudaGetDeviceCount(int*);\nint main() { int count; cudaGetDeviceCount(&count); }");
  build("cc count.c -lcudart");
  EXPECT_THAT(runToEnd({.command = {folder / "a.out"}}, {}).output, ::testing::HasSubstr("warpglass-cli exec"));
}

TEST_F(ShadowToolkit, GivesTheCommandsOwnStatus) { EXPECT_EQ(cli("build -- sh -c 'exit 7'").status, 7); }

}  // namespace
}  // namespace warpglass::testing
