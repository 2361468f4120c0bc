#include <algorithm>
#include <csignal>

#include "core/strings.h"
#include "runtime/scenario.h"
#include "support/running.h"

namespace warpglass::testing {
namespace {

struct Mistake {
  std::string scenario;
  FindingKind kind;
  std::string says;  ///< In its message or its remedy.
  Severity severity = Severity::Error;
};

void PrintTo(const Mistake& mistake, std::ostream* out) { *out << mistake.scenario; }

int lineMarked(const std::string& scenario) {
  const SourceFile file = scenarioFile("mistakes.cu");
  const auto lines = splitAt(file.text, '\n');
  const auto isMarked = [&](std::string_view line) {
    return std::ranges::count(splitAt(after(line, "// "), ' '), scenario) > 0;
  };
  return static_cast<int>(std::ranges::find_if(lines.begin() + 1, lines.end(), isMarked) - lines.begin()) + 1;
}

class MistakenProgram : public ::testing::TestWithParam<Mistake> {};

TEST_P(MistakenProgram, GetsOneFindingOnItsLine) {
  const Mistake& mistake = GetParam();
  const Result result = runScenario("mistakes.cu", mistake.scenario).result;
  const Finding* finding = findingOf(result, mistake.kind);
  ASSERT_TRUE(finding) << errorsOf(result);
  EXPECT_EQ(finding->severity, mistake.severity);
  EXPECT_EQ(finding->file, "tests/runtime/data/mistakes.cu");
  EXPECT_EQ(finding->line, lineMarked(mistake.scenario));
  EXPECT_THAT(finding->message.english() + " " + finding->remedy.english(), ::testing::HasSubstr(mistake.says));
  EXPECT_EQ(std::ranges::count(result.findings, Severity::Error, &Finding::severity),
            mistake.severity == Severity::Error)
      << errorsOf(result);
  // The statuses that the scenario checks.
  EXPECT_EQ(result.program->exitStatus.value_or(0), 0) << result.program->output;
}

using enum FindingKind;

INSTANTIATE_TEST_SUITE_P(
    Runtime, MistakenProgram,
    ::testing::ValuesIn(std::vector<Mistake>{
        {"copyTooLong", FailedCall, "256 bytes into small, which has 64"},
        {"wrongDirection", FailedCall, "make the direction cudaMemcpyDeviceToHost"},
        {"copyToVariable", FailedCall, "cudaMemcpyToSymbol"},
        {"copyFromNowhere", FailedCall, "The source, at 0x1000"},
        {"hostSourceTooShort", OutOfBounds,
         "source is a block of 16 bytes on the host's heap, but the copy reaches 64"},
        {"hostDestinationTooShort", OutOfBounds, "destination is a block of 20 bytes"},
        {"freedTwice", FailedCall, "x has been freed already"},
        {"blockTooLarge", InvalidLaunch, "fill<<<1, 2048>>> is not launched"},
        {"hostPointer", OutOfBounds, "points to host memory"},
        {"nullPointer", OutOfBounds, "is a null pointer"},
        {"sizeofForgotten", OutOfBounds, "64 bytes for 64 elements of double: multiply by sizeof(double)"},
        {"sizeofForgottenInCopy", Uninitialized, "only 64 of the 256 bytes of x: multiply by the sizeof"},
        {"neverCleared", Uninitialized, "does not clear total"},
        {"unsetInLaterLaunch", Uninitialized, "total"},
        {"freedForKernel", UseAfterFree, "has freed"},
        {"freedForHost", UseAfterFree, "The host accesses x"},
        {"hostReadsDevice", HostAccess, "The host accesses x"},
        {"hostCrashes", Crash, "null pointer"},
        {"hostAborts", Crash, "SIGABRT"},
        {"streamsRace", Race, "reads byte 0 of x, which fill"},
        {"nonBlockingStreamRaces", Race, "cudaMemset"},
        {"branchesRace", Race, "depend on the earlier one"},
        {"hostReadsTooEarly", Race, "The host reads byte 124 of x"},
        {"hostRefillsTooEarly", Race, "may not have read yet"},
        {"waitsDuringCapture", FailedCall, "cudaErrorStreamCaptureUnsupported"},
        {"lackingFunction", Unsupported, "cudaIpcGetMemHandle"},
        {"leaks", Leak, "kept, of 4 B", Severity::Advice},
        {"neverCopiedBack", UnusedResult, "what fill writes to x", Severity::Advice},
        {"neverWaitsForPrint", UnusedResult, "cudaDeviceSynchronize", Severity::Advice},
        {"copiesBackTooLittle", UnusedResult, "Only 64 of the 256 bytes", Severity::Advice},
        {"launchesTooFew", Uninitialized, "the last 128 of the 256 bytes", Severity::Advice},
        {"setsBytesToOne", MemsetValue, "16,843,009", Severity::Advice},
    }),
    [](const auto& mistake) { return mistake.param.scenario; });

TEST(CrashedProgram, KeepsItsOutputAndItsCalls) {
  const ProgramRun run = *runScenario("mistakes.cu", "hostReadsDevice").result.program;
  EXPECT_EQ(run.output, "before\n");
  EXPECT_EQ(run.signal, SIGSEGV);
  ASSERT_EQ(run.calls.size(), 2);
  EXPECT_EQ(run.calls[1].copy->to.allocation, run.calls[0].allocation);
}

}  // namespace
}  // namespace warpglass::testing
