// How much of a kernel is searched, and what the verdict says of the rest.
#include <gmock/gmock.h>

#include "run/plan_inspection.h"
#include "run/preparation.h"
#include "support/running.h"
#include "warpglass/buffers.h"

namespace warpglass::testing {
namespace search_test {

using ::testing::Contains;
using ::testing::Field;
using ::testing::HasSubstr;
using ::testing::Not;

Experiment own(const std::string& body, std::int64_t blocks, std::int64_t threads = 32) {
  return {.grid = Dim3{blocks},
          .block = Dim3{threads},
          .code = UserKernel{.source = {"own.cu", "__global__ void k(int* out) {\n" + body + "\n}"},
                             .arguments = {{"out", "i32[" + std::to_string(blocks * threads) + "]"}}},
          .device = {DeviceChoice::Kind::Simulator},
          .samples = 1};
}

// Only the debug build goes round the loop, so the launch is over at once and the search is not.
constexpr const char* kLateRace = R"(int i = blockIdx.x * blockDim.x + threadIdx.x, sum = 0;
  for (int j = 0; j < 4000; ++j) sum += 1;
  out[i] = sum;
  if (i == 1500 * 32) out[i + 32] = -1;)";

const auto kHasRace = Contains(Field(&Finding::kind, FindingKind::Race));

TEST(Search, CoversEveryBlockOnTheSimulatorHoweverShortTheTimeout) {
  Workload workload = prepareWorkload(own(kLateRace, 2048), {});
  const PlanInspection besideGpu = inspectPlan(workload, Launches::NotYetRun, {});
  EXPECT_THAT(besideGpu.findings, Not(kHasRace));
  EXPECT_EQ(besideGpu.search->extent, Search::Extent::Partial);
  EXPECT_THAT(besideGpu.search->leftOut.english(), HasSubstr("of 2,048 blocks"));

  workload.plan.experiment.timeoutSeconds = 1e-6;
  const PlanInspection full = inspectPlan(workload, Launches::Ended, {});
  EXPECT_THAT(full.findings, kHasRace);
  EXPECT_EQ(full.search->extent, Search::Extent::Full);
  EXPECT_EQ(full.search->blocksSearched, 2048);
}

TEST(Search, TheVerdictsSentenceSaysWhatWasLeftOut) {
  Experiment experiment = own("out[threadIdx.x] = 1;", 1);
  const Result searched = run(experiment);
  EXPECT_EQ(searched.search->extent, Search::Extent::Full);
  EXPECT_THAT(searched.summary.english(), Not(HasSubstr("Races")));
  EXPECT_EQ(searched.launchCounters.at(0)->total.globalStoreRequests, 1);
  experiment.inspect = Inspect::Off;
  EXPECT_THAT(run(experiment).summary.english(), HasSubstr("were not looked for"));
}

TEST(Search, AKernelThatTimesOutIsNotSearchedForEver) {
  Experiment experiment = own("while (*(volatile int*)out == 0) {}", 1);
  experiment.timeoutSeconds = 0.05;
  const Result result = run(experiment);
  EXPECT_THAT(result.findings, Contains(Field(&Finding::kind, FindingKind::Timeout)));
  EXPECT_TRUE(result.partlySearched());
}

TEST(Search, SeesTheBranchesOfTheCardThatRuns) {
  Workload workload = prepareWorkload(own("#if __CUDA_ARCH__ >= 1000\n out[0] = threadIdx.x;\n#endif", 1), {});
  EXPECT_THAT(inspectPlan(workload, Launches::NotYetRun, {}).findings, Not(kHasRace));
  workload.plan.device.limits.computeCapability = 100;
  EXPECT_THAT(inspectPlan(workload, Launches::NotYetRun, {}).findings, kHasRace);
}

TEST(LaunchBuffers, ShowTheirValuesBeforeAndAfterInTheUsersShape) {
  const Subject subject{.experiment = own("out[threadIdx.x] = threadIdx.x;", 1), .shapes = {{"out", {4, 8}}}};
  EXPECT_THAT(engine().ask(ReadBuffers{subject}, {}).at(0).shape(), ::testing::ElementsAre(4, 8));
  const auto valueAt = [&](ReadValues::Which which) {
    return engine().ask(ReadBufferValues{subject, {0, "out", which, {2, 3, 1, 1}, 1, 1}}, {}).values.at(0);
  };
  EXPECT_EQ(valueAt(ReadValues::Which::Before), 0);
  EXPECT_EQ(valueAt(ReadValues::Which::After), 19);
  EXPECT_THROW(engine().ask(ReadBuffers{{.experiment = subject.experiment, .shapes = {{"out", {4, 9}}}}}, {}), Refusal);
}

}  // namespace search_test
}  // namespace warpglass::testing
