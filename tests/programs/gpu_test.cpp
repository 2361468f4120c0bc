// Whole programs on a real GPU.
#include "programs/programs.h"

namespace warpglass::testing {
namespace {

constexpr const char* kMakesAMistake = R"(#include <cstdio>
__global__ void fill(int* values) { values[threadIdx.x] = threadIdx.x; }
int main() {
  int *values, host[32];
  cudaMalloc(&values, sizeof host);
  for (int round = 0; round < 5; ++round) fill<<<1, 32>>>(values);
  cudaMemcpy(host, values, sizeof host, cudaMemcpyDeviceToHost);
  cudaSetDevice(64);
  printf("%d\n", host[31]);
})";

TEST(ProgramOnGpu, HasItsCallsTimesAndFailuresRecorded) {
  SKIP_WITHOUT_GPU();
  Experiment experiment = ownProgram({{"main.cu", kMakesAMistake}});
  experiment.device = {DeviceChoice::Kind::Gpu};
  const Result result = run(experiment);
  ASSERT_EQ(outputOf(result), "31\n");
  if (result.program->callsMade == 0 && !result.notes.empty()) GTEST_SKIP() << result.notes.front().english();

  const Finding* failure = findingOf(result, FindingKind::FailedCall);
  ASSERT_TRUE(failure);
  EXPECT_EQ(failure->line, 8);
  ASSERT_EQ(result.launches.size(), 5);
  EXPECT_EQ(result.launches.front().name, "fill");
  EXPECT_EQ(result.launches.front().shape, (LaunchShape{{1}, {32}}));
  const TimeSpan span = result.program->launches.front().onDevice.value_or(TimeSpan{});
  EXPECT_GT(span.endUs, span.startUs);
  ASSERT_EQ(result.program->allocations.size(), 1);
  EXPECT_EQ(result.program->allocations.front().name, "values");
  EXPECT_THAT(result.program->repeats, ::testing::ElementsAre(Repeat{1, 1, 5}));
}

}  // namespace
}  // namespace warpglass::testing
