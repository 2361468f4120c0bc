// A launch that repeats takes its earlier result where that is safe, and nowhere else.
#include "runtime/scenario.h"
#include "support/running.h"

namespace warpglass::testing {
namespace {

Result runRepeats(const std::string& scenario) {
  const UserProgram code{
      .files = {scenarioFile("repeats.cu")}, .nvccOptions = {"-rdc=true"}, .arguments = {scenario}, .confined = false};
  return program::runProgram({.code = code, .inspect = Inspect::Off}, simulatorDevice(), {}).result;
}

struct Repeating {
  const char* scenario;
  std::int64_t simulated;
};

class RepeatingProgram : public ::testing::TestWithParam<Repeating> {};

TEST_P(RepeatingProgram, GetsRightResultsFromSoManySimulatedLaunches) {
  const Result result = runRepeats(GetParam().scenario);
  EXPECT_EQ(errorsOf(result), "");
  ASSERT_TRUE(result.program);
  EXPECT_EQ(result.program->exitStatus, 0) << result.program->output;
  EXPECT_EQ(result.program->launchesMade - result.program->launchesReused, GetParam().simulated);
}

// Each has ten rounds.
INSTANTIATE_TEST_SUITE_P(Reuse, RepeatingProgram,
                         ::testing::ValuesIn<Repeating>({{"timesOneKernel", 1},
                                                         {"timesSeveralKernels", 3},
                                                         {"timesAGraph", 1},
                                                         {"restoresItsInputByACopy", 1},
                                                         {"addsInPlace", 10},
                                                         {"flipsInPlace", 2},
                                                         {"accumulatesAtomically", 10},
                                                         {"writesOnlySomeElements", 2},
                                                         {"changesVariables", 5},
                                                         {"changesWhatAPointerLeadsTo", 5},
                                                         {"changesATexture", 5},
                                                         {"changesManagedMemory", 5},
                                                         {"changesPinnedMemory", 5},
                                                         {"changesRegisteredMemory", 5},
                                                         {"readsTheClock", 10},
                                                         {"allocatesOnTheDevice", 10},
                                                         {"countsOnTheHeap", 11},
                                                         {"launchesChildren", 10}}),
                         [](const auto& repeating) { return repeating.param.scenario; });

TEST(Reuse, AKernelPrintsInEveryRoundAlsoAfterItPrintedNothing) {
  EXPECT_EQ(runRepeats("prints").program->output, "aaaa");
}

TEST(ProgramTimes, AKernelThatReadsTheClockGetsANote) {
  EXPECT_THAT(joined(runRepeats("readsTheClock").notes).english(), ::testing::HasSubstr("stamp reads the clock"));
}

TEST(Reuse, HidesNoMistakeOfALaterRound) {
  const Result freed = runRepeats("usesFreedMemoryInALaterRound");
  EXPECT_TRUE(findingOf(freed, FindingKind::UseAfterFree));
  EXPECT_EQ(freed.program->launchesReused, 8);
  const Result raced = runRepeats("racesInALaterRound");
  EXPECT_TRUE(findingOf(raced, FindingKind::Race));
  EXPECT_EQ(raced.program->launchesReused, 9);
}

TEST(Reuse, RandomStepsAgreeWithTheHost) {
  const Result result = runRepeats("takesRandomSteps");
  EXPECT_EQ(result.program->exitStatus, 0) << result.program->output;
  EXPECT_GT(result.program->launchesReused, 20);
}

}  // namespace
}  // namespace warpglass::testing
