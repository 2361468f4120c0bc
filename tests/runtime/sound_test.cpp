#include <cstring>

#include "capture/captured_launch.h"
#include "runtime/scenario.h"
#include "support/running.h"

namespace warpglass::testing {
namespace {

using ::testing::ElementsAre;

class SoundProgram : public ::testing::TestWithParam<const char*> {};

TEST_P(SoundProgram, PassesItsOwnChecksWithNoErrorAndNoLeak) {
  const Result result = runScenario("sound.cu", GetParam()).result;
  EXPECT_EQ(errorsOf(result), "");
  ASSERT_TRUE(result.program);
  EXPECT_EQ(result.program->exitStatus, 0) << result.program->output << result.program->errors;
  EXPECT_FALSE(findingOf(result, FindingKind::Leak));
  EXPECT_FALSE(result.partlySearched());
}

INSTANTIATE_TEST_SUITE_P(Runtime, SoundProgram,
                         ::testing::Values("describesTheDevice", "copiesBoxes", "usesVariables",
                                           "ordersStreamsInEveryWay", "interleavesTwoStreams",
                                           "sharesAPageWithUnfinishedWork", "registersHostMemory", "callsBack",
                                           "runsHostThreads", "capturesAndUpdatesAGraph",
                                           "buildsAGraphWithItsOwnMemory", "resetsTheDevice", "reusesHeap"),
                         [](const auto& scenario) { return scenario.param; });

TEST(Recording, KernelsPrintWhenTheHostNextWaits) {
  EXPECT_EQ(runScenario("sound.cu", "printsWhenTheHostWaits").result.program->output, "host\ndevice\nafter\n");
}

TEST(Recording, ALongLoopFoldsAndALaterNewLaunchIsStillKept) {
  const auto [result, kept] = runScenario("sound.cu", "loops", {.keep = {1100}});
  const ProgramRun& run = *result.program;
  EXPECT_EQ(errorsOf(result), "");
  EXPECT_EQ(run.launchesMade, 1203);
  EXPECT_THAT(run.repeats, ElementsAre(Repeat{4, 2, 400}, Repeat{4, 1, 3}));
  ASSERT_EQ(run.launches.size(), kLaunchesListedInRow + 2);
  EXPECT_EQ(run.launches[999].call, 4);
  EXPECT_FALSE(kept[999]);
  EXPECT_EQ(run.launches[1000].ordinal, 1100);
  EXPECT_TRUE(kept[1000] && kept[1001]);
  EXPECT_EQ(run.calls[*run.launches[1001].call].detail, "<<<2, 32>>>");
  EXPECT_EQ(run.calls[*run.allocations[1].freedBy].function, "cudaFree");
}

TEST(Recording, AKeptLaunchHasAllThatItReachesUnderTheKernelsNames) {
  const auto [result, kept] = runScenario("sound.cu", "followsPointers");
  EXPECT_EQ(errorsOf(result), "");
  ASSERT_EQ(kept.size(), 2);
  const auto valuesOf = [](const Snapshot& snapshot) {
    std::vector<float> values(snapshot.size() / sizeof(float));
    std::memcpy(values.data(), snapshot.bytes().data(), snapshot.size());
    return values;
  };
  const CapturedLaunch &first = *kept[0], &second = *kept[1];
  ASSERT_GE(first.buffers.size(), 4);
  const CapturedBuffer& turned = first.buffers[first.bufferNamed("turned")];
  EXPECT_EQ(first.output, "turned");
  EXPECT_EQ(turned.description.type, DataType::F32);
  EXPECT_THAT(valuesOf(*turned.after), ElementsAre(1, 5, 2, 6, 3, 7, 4, 8));
  EXPECT_THAT(valuesOf(first.buffers[3].before), ElementsAre(5, 6, 7, 8));
  // What did not change in between is there once.
  EXPECT_EQ(first.buffers[3].before.bytes().data(), second.buffers[3].before.bytes().data());
  EXPECT_EQ(turned.after->bytes().data(), second.buffers[0].before.bytes().data());
}

TEST(Recording, TheLastLaunchIsKeptAndNotRun) {
  const auto isLast = [](const LaunchInfo& launch, const std::string&) { return launch.name == "add"; };
  const auto [result, kept] = runScenario("sound.cu", "loops", {.isLast = isLast});
  ASSERT_EQ(kept.size(), 3);
  EXPECT_EQ(kept.back()->buffers.front().description.name, "x");
  EXPECT_FALSE(kept.back()->buffers.front().after);
  EXPECT_EQ(result.program->launchesMade, 3);
}

}  // namespace
}  // namespace warpglass::testing
