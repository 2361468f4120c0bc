// Programs that crash, wait, fork, fill memory or print without end.
#include <csignal>
#include <sstream>

#include "program/program_runner.h"
#include "programs/programs.h"
#include "warpglass/program_files.h"

namespace warpglass::testing {
namespace {

class BadProgram : public ::testing::TestWithParam<bool> {
 protected:
  void SetUp() override {
    if (GetParam()) SKIP_WITHOUT_CONFINEMENT();
  }

  static Experiment misbehaving(const std::string& way) {
    Experiment experiment = ownProgram(readProgramFiles({"tests/programs/data/misbehaves.c"}).files, {way});
    experiment.program().confined = GetParam();
    return experiment;
  }

  static Result runWithSmallLimits(const Experiment& experiment) {
    const program::ProgramLimits limits{{.memoryBytes = 100 << 20, .processes = 10}, 2 << 20, 1 << 20};
    return program::runProgram(experiment, {}, {}, {.limits = limits}).result;
  }

  /// The program prints the numbers of its processes, which mean nothing outside a confinement.
  static void expectAllGone(const std::string& output) {
    std::istringstream numbers(GetParam() ? "" : output);
    for (pid_t id = 0; numbers >> id;) EXPECT_NE(::kill(id, 0), 0) << id;
  }

  static void expectFinding(const Result& result, FindingKind kind, const std::string& words) {
    EXPECT_EQ(result.verdict, Verdict::Fail);
    ASSERT_TRUE(findingOf(result, kind)) << result.summary.english();
    EXPECT_THAT(result.summary.english(), ::testing::HasSubstr(words));
    ASSERT_FALSE(result.program->calls.empty());
    EXPECT_EQ(result.program->calls.front().function, "cudaMalloc");
    EXPECT_NE(result.program->output, "");
    EXPECT_EQ(result.program->exitStatus, std::nullopt);
    expectAllGone(result.program->output);
  }
};

TEST_P(BadProgram, Crashes) {
  const Result result = run(misbehaving("crash"));
  expectFinding(result, FindingKind::Crash, "");
  EXPECT_EQ(result.findings.front().line, 13);
  EXPECT_EQ(result.program->signal, SIGSEGV);
}

TEST_P(BadProgram, FailsByItsOwnAccount) {
  const Result result = run(misbehaving("fail"));
  EXPECT_EQ(result.verdict, Verdict::Fail);
  EXPECT_FALSE(hasError(result.findings));
  EXPECT_EQ(result.program->exitStatus, 3);
}

TEST_P(BadProgram, NeverEnds) {
  Experiment experiment = misbehaving("wait");
  experiment.timeoutSeconds = 1.5;
  expectFinding(run(experiment), FindingKind::Timeout, "1.5 seconds of its own");
  experiment = misbehaving("wait");
  experiment.program().limitSeconds = 1.5;
  expectFinding(run(experiment), FindingKind::Timeout, "whole run");
}

TEST_P(BadProgram, Forks) {
  expectFinding(runWithSmallLimits(misbehaving("fork")), FindingKind::Crash, "10 processes");
}

TEST_P(BadProgram, FillsMemory) {
  expectFinding(runWithSmallLimits(misbehaving("fill")), FindingKind::Crash, "100 MiB");
}

TEST_P(BadProgram, PrintsWithoutEnd) {
  const Result result = runWithSmallLimits(misbehaving("print"));
  expectFinding(result, FindingKind::Crash, "printed more than 2 MiB");
  EXPECT_EQ(result.program->output.size(), 1 << 20);
}

TEST_P(BadProgram, LeavesADaemon) {
  const Result result = run(misbehaving("leave"));
  EXPECT_EQ(result.program->exitStatus, 0);
  expectAllGone(result.program->output);
}

TEST_P(BadProgram, IsStopped) {
  std::stop_source stop;
  std::string output;
  const Context context{stop.get_token(), [&](const Progress& progress) {
                          if (progress.output.empty()) return;
                          output += progress.output;
                          stop.request_stop();
                        }};
  EXPECT_THROW(engine().ask(warpglass::Run{misbehaving("wait")}, context), Stopped);
  EXPECT_NE(output, "");
  expectAllGone(output);
}

INSTANTIATE_TEST_SUITE_P(Own, BadProgram, ::testing::Values(false));
INSTANTIATE_TEST_SUITE_P(Confined, BadProgram, ::testing::Values(true));

}  // namespace
}  // namespace warpglass::testing
