// Whole programs that call the libraries print what they print on an H100.
#include <fstream>
#include <set>
#include <sstream>

#include "compiler/toolkit.h"
#include "core/strings.h"
#include "support/running.h"
#include "warpglass/program.h"

namespace warpglass::testing {
namespace {

std::string dataFile(const std::string& name) {
  std::ostringstream text;
  text << std::ifstream("tests/library/data/" + name).rdbuf();
  return text.str();
}

Result runProgram(const std::string& name, std::vector<std::string> arguments = {}) {
  Experiment experiment{.device = {DeviceChoice::Kind::Simulator}};
  experiment.code = UserProgram{.files = {{name + ".cu", dataFile(name + ".cu")}, {"calls.h", dataFile("calls.h")}},
                                .nvccOptions = {"-std=c++20"},
                                .arguments = std::move(arguments),
                                .confined = false};
  return run(experiment);
}

/// Without its argument a program makes no mistake. With it, the mistakes are all ones that the library answers.
void expectTheOutputOfAGpu(const std::string& library, bool mistakes) {
  const Result result = mistakes ? runProgram(library, {"mistakes"}) : runProgram(library);
  ASSERT_TRUE(result.program) << result.summary.english();
  EXPECT_EQ(result.program->output, dataFile(library + (mistakes ? "-mistakes.txt" : ".txt")));
  for (const Finding& finding : result.findings) {
    if (finding.severity != Severity::Error) continue;
    EXPECT_EQ(finding.kind, FindingKind::FailedCall) << finding.message.english();
    EXPECT_TRUE(mistakes || library == "curand") << finding.message.english();
  }
}

#define SKIP_WITHOUT(library) \
  if (!findNvcc() || !findToolkitLibrary("lib" library ".so")) GTEST_SKIP() << "This test needs nvcc and " library "."

TEST(LibraryPrograms, CublasComputesAndRefusesAsOnAGpu) {
  SKIP_WITHOUT("cublas");
  for (const bool mistakes : {false, true}) expectTheOutputOfAGpu("cublas", mistakes);
}

TEST(LibraryPrograms, StructuredRoutinesAgreeWithGemmAtSizesOfSeveralPieces) {
  SKIP_WITHOUT("cublas");
  const Result result = runProgram("pieces");
  ASSERT_TRUE(result.program) << result.summary.english();
  EXPECT_EQ(result.program->output, "0.000 0.000 0.000 0.000 0.000 0.000 0.000 0.000 0.000 ");
}

TEST(LibraryPrograms, CudnnComputesAndRefusesAsOnAGpu) {
  SKIP_WITHOUT("cudnn");
  for (const bool mistakes : {false, true}) expectTheOutputOfAGpu("cudnn", mistakes);
}

TEST(LibraryPrograms, CurandGivesTheNumbersOfAGpu) {
  SKIP_WITHOUT("curand");
  expectTheOutputOfAGpu("curand", false);
}

TEST(LibraryPrograms, CusparseComputesAndRefusesAsOnAGpu) {
  SKIP_WITHOUT("cusparse");
  for (const bool mistakes : {false, true}) expectTheOutputOfAGpu("cusparse", mistakes);
}

TEST(LibraryPrograms, EachBadOperandHasItsFindingOnItsLine) {
  SKIP_WITHOUT("cudnn");
  const std::string text = dataFile("operands.cu");
  std::set<std::pair<int, std::string>> marked, found;
  for (int number = 0; const std::string_view line : splitAt(text, '\n')) {
    if (++number > 1 && contains(line, "// ")) marked.emplace(number, after(line, "// "));
  }
  const Result result = runProgram("operands");
  ASSERT_TRUE(result.program) << result.summary.english();
  for (const Finding& finding : result.findings) {
    if (finding.severity == Severity::Error) found.emplace(finding.line, nameOf(finding.kind));
  }
  EXPECT_EQ(found, marked);
  EXPECT_THAT(result.program->output, ::testing::EndsWith("cudaErrorIllegalAddress\n"));
  EXPECT_THAT(result.notes,
              ::testing::Contains(::testing::Property(&Text::english, ::testing::HasSubstr("on the CPU"))));
}

}  // namespace
}  // namespace warpglass::testing
