// What a program's events and its report say of its times, with no GPU.
#include <iterator>
#include <sstream>

#include "runtime/scenario.h"
#include "support/running.h"

namespace warpglass::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

struct Timed {
  Result result;
  std::vector<double> us;
  std::string notes;
};

Timed runTimed(const std::string& scenario, const std::string& card = "h100", const program::RunOptions& options = {}) {
  const UserProgram code{
      .files = {scenarioFile("timed.cu")}, .nvccOptions = {"-rdc=true"}, .arguments = {scenario}, .confined = false};
  Timed timed{program::runProgram({.code = code, .inspect = Inspect::Off}, simulatorDevice(findCard(card)), {}, options)
                  .result};
  std::istringstream output(timed.result.program ? timed.result.program->output : "");
  timed.us = {std::istream_iterator<double>(output), {}};
  timed.notes = joined(timed.result.notes, " ").english();
  return timed;
}

TEST(ProgramTimes, EventsGiveTheLaunchsEstimateAndL2CarriesOver) {
  const auto [result, us, notes] = runTimed("timesALaunchColdThenWarmThenTenTimes");
  ASSERT_EQ(us.size(), 3) << result.summary.english();
  EXPECT_NEAR(us[0], result.launches[0].estimatedUs.value(), 0.01);
  EXPECT_LT(us[1], us[0]);
  EXPECT_GT(us[2], 5 * us[1]);
  EXPECT_LT(us[2], 10 * us[1]);
  EXPECT_GT(result.estimate.value().us, us[0] + us[1] + us[2]);
  EXPECT_LE(result.program->launches[2].onDevice.value().endUs, result.program->launches[3].onDevice.value().startUs);
  EXPECT_THAT(notes, HasSubstr("events are estimates for the H100"));
  EXPECT_THAT(notes, HasSubstr("host's clocks are not"));
  EXPECT_EQ(runTimed("timesALaunchColdThenWarmThenTenTimes").us, us);
}

TEST(ProgramTimes, CopiesTakeTheLinksTimeAndOverlapInTwoStreams) {
  const auto [result, us, notes] = runTimed("timesCopiesAloneAndTogether");
  ASSERT_EQ(us.size(), 5) << result.summary.english();
  const double pageable = us[0], pinned = us[1], inTurn = us[2], together = us[3], byKernel = us[4];
  const double gigabytesEachSecond = (8 << 20) / pinned / 1e3;
  EXPECT_TRUE(gigabytesEachSecond > 20 && gigabytesEachSecond < 64) << gigabytesEachSecond;
  EXPECT_GT(pageable, 1.3 * pinned);
  EXPECT_NEAR(inTurn / pinned, 2, 0.1);
  EXPECT_NEAR(together / pinned, 1, 0.1);
  EXPECT_NEAR(byKernel / pinned, 1, 0.1);
  const auto copy = std::ranges::find(result.program->calls, "cudaMemcpy", &ProgramCall::function);
  EXPECT_GE(copy->onHost.value().endUs, copy->onDevice.value().endUs);
}

TEST(ProgramTimes, OtherArgumentsAndOtherDataGetSamplesOfTheirOwn) {
  const std::vector<double> strides = runTimed("timesOneKernelWithOtherArguments").us;
  EXPECT_GT(strides.at(1), 2 * strides.at(0));

  const auto [result, us, notes] = runTimed("timesOneKernelWithOtherData");
  EXPECT_GT(us.at(0), 3 * us.at(1));
  const auto contention = findingOf(result, FindingKind::Contention);
  ASSERT_TRUE(contention);
  EXPECT_EQ(contention->file, "tests/runtime/data/timed.cu");
  EXPECT_EQ(contention->line, 16);
  EXPECT_EQ(contention->launch, 0);
}

TEST(ProgramTimes, PastTheBudgetALaunchIsScaledFromAnotherAndANoteSaysSo) {
  const auto [result, us, notes] = runTimed("timesMoreLaunchesThanAreSampled", "h100", {.estimatingBudget = 0});
  EXPECT_NEAR(us.at(1) / us.at(0), 2, 0.1);
  EXPECT_THAT(notes, HasSubstr("2 estimated launches, 1 were not sampled themselves"));
}

TEST(ProgramTimes, ALaunchWithNoEstimateIsNamedWhereItsTimeIsAsked) {
  const auto [result, us, notes] = runTimed("timesALaunchThatLaunches");
  const auto advice = findingOf(result, FindingKind::Unsupported);
  ASSERT_TRUE(advice);
  EXPECT_THAT(advice->message.english(), HasSubstr("parent could not be estimated"));
  EXPECT_EQ(advice->count, 1);
  EXPECT_EQ(result.verdict, Verdict::Unchecked);
  EXPECT_FALSE(result.estimate || result.launches[0].estimatedUs || result.program->launches[0].onDevice);
  EXPECT_TRUE(result.launches[1].estimatedUs);
  EXPECT_THAT(notes, HasSubstr("no estimate as a whole"));
}

TEST(ProgramTimes, EventsAroundHostCodeAloneGiveItsOwnTime) {
  const auto [result, us, notes] = runTimed("timesItsOwnCode");
  EXPECT_GE(us.at(0), 30'000);
  EXPECT_THAT(notes, HasSubstr("measured on this computer"));
  EXPECT_THAT(notes, Not(HasSubstr("estimates")));
}

TEST(ProgramTimes, TheCardSetsPropertiesLimitsAndArchitecture) {
  EXPECT_EQ(runTimed("describesItsCard").result.program->output,
            "Warpglass simulator (H100 model) 9.0 132 5120 900 cudaSuccess");
  const Result older = runTimed("describesItsCard", "t4").result;
  EXPECT_EQ(older.program->output, "Warpglass simulator (T4 model) 7.5 40 256 750 cudaErrorInvalidValue");
  EXPECT_EQ(older.estimate.value().card, "t4");
}

}  // namespace
}  // namespace warpglass::testing
