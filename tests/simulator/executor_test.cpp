#include <gmock/gmock.h>

#include "simulator/scratch_kernel.h"
#include "warpglass/context.h"

namespace warpglass::testing {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::IsEmpty;

class Executor : public ::testing::TestWithParam<Build> {
 protected:
  static ScratchKernel kernelWith(const std::string& body, const std::string& before = "") {
    return ScratchKernel(before + " __global__ void k(int* in, int* out) { const int t = threadIdx.x; " + body + " }",
                         GetParam());
  }
};

TEST_P(Executor, RunsEveryThreadOfA3DLaunchOnce) {
  ScratchKernel kernel = kernelWith(R"(
    const int block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    ++out[((block * blockDim.z + threadIdx.z) * blockDim.y + threadIdx.y) * blockDim.x + t];)");
  EXPECT_THAT(kernel.launch({{2, 3, 4}, {5, 3, 7}}).findings, IsEmpty());
  EXPECT_THAT(kernel.out(24 * 105), Each(1));
  EXPECT_EQ(kernel.out(24 * 105 + 1).back(), 0);
}

TEST_P(Executor, BringsDivergedLanesTogetherAgain) {
  ScratchKernel kernel =
      kernelWith(R"(
    for (int i = 0; i < t; ++i) {
      if (in[i] % 3 == t % 3) continue;
      out[32 + t] += depth(i % 4);
      if (in[i] > 20) break;
    }
    out[t] = __activemask();)",
                 "__noinline__ __device__ int depth(int n) { return n ? depth(n - 1) * 2 + n : 0; }");
  kernel.launch({{1}, {32}});
  EXPECT_THAT(kernel.out(32), Each(-1));
  EXPECT_EQ(kernel.out(37).back(), 0 + 4 + 11);
}

TEST_P(Executor, CallsThroughPointersAndJumpTables) {
  ScratchKernel kernel =
      kernelWith(R"(
    switch (in[t]) {
      case 0: out[t] = table[0](5); break;
      case 1: case 2: out[t] = table[t % 2](t); break;
      default: out[t] = -1;
    })",
                 "__device__ int twice(int a) { return 2 * a; } __device__ int next(int a) { return a + 10; }"
                 "__device__ int (*table[])(int) = {twice, next};");
  kernel.launch({{1}, {4}});
  EXPECT_THAT(kernel.out(4), ElementsAre(10, 11, 4, -1));
}

TEST_P(Executor, KeepsAtomicsAndLocksWholeAcrossWorkers) {
  ScratchKernel kernel = kernelWith(R"(
    for (int i = 0; i < 50; ++i) atomicAdd(out, 1);
    if (t != 0) return;
    while (atomicCAS(out + 1, 0, 1) != 0) continue;
    __threadfence();
    ++*static_cast<volatile int*>(out + 2);
    __threadfence();
    atomicExch(out + 1, 0);)");
  kernel.launch({{400}, {32}}, {.workers = 4});
  EXPECT_THAT(kernel.out(3), ElementsAre(400 * 32 * 50, 0, 400));
}

TEST_P(Executor, StartsMoreBlocksWhileTheFirstWaitForThem) {
  ScratchKernel kernel = kernelWith(R"(
    atomicAdd(out, 1);
    while (*static_cast<volatile int*>(out) < gridDim.x) continue;)");
  EXPECT_EQ(kernel.launch({{20}, {1}}, {.timeout = std::chrono::seconds(100)}).ending, sim::Ending::Completed);
}

TEST_P(Executor, PrintsAsTheDeviceDoesInTheOrderOfTheBlocks) {
  ScratchKernel kernel = kernelWith(R"(
    printf("%d.%u %5.2f|%-4s|%c %llx %e %%\n", blockIdx.x, t, 1.5f * t, t ? "yes" : "no", 'a' + t, 1ll << 40, 0.25);)");
  EXPECT_EQ(kernel.launch({{2}, {2}}).printed,
            "0.0  0.00|no  |a 10000000000 2.500000e-01 %\n0.1  1.50|yes |b 10000000000 2.500000e-01 %\n"
            "1.0  0.00|no  |a 10000000000 2.500000e-01 %\n1.1  1.50|yes |b 10000000000 2.500000e-01 %\n");
}

TEST_P(Executor, SurvivesBadFormatsAndKeepsOnlySoMuchText) {
  const sim::Outcome outcome =
      kernelWith(R"(for (int i = 0; i < 20; ++i) printf("%n %s %999999999d %s %", 1, 2, 3);)").launch({{1}, {32}});
  EXPECT_EQ(outcome.printed.size(), sim::kMaxPrintedBytes);
  EXPECT_TRUE(outcome.printedTooMuch);
}

constexpr const char* kEndless = "for (;;) *static_cast<volatile int*>(out + t) = 1;";

TEST_P(Executor, StopsInTheMiddleOfOneEndlessWarp) {
  std::stop_source source;
  const sim::Options options{.stop = source.get_token(), .progress = [&, calls = 0](double) mutable {
                               if (++calls == 2) source.request_stop();
                             }};
  EXPECT_THROW(kernelWith(kEndless).launch({{1}, {32}}, options), Stopped);
}

TEST_P(Executor, EndsAnEndlessLoopWithATimeoutFinding) {
  const sim::Outcome outcome = kernelWith(kEndless).launch({{1}, {32}}, {.timeout = std::chrono::milliseconds(20)});
  EXPECT_EQ(outcome.ending, sim::Ending::TimedOut);
  EXPECT_EQ(outcome.findings.at(0).kind, FindingKind::Timeout);
}

TEST_P(Executor, RunsTheChosenBlocksWhileTheBudgetLasts) {
  ScratchKernel kernel = kernelWith("out[blockIdx.x] = t + 1;");
  const std::int64_t each = kernel.launch({{1}, {1}}).instructions;
  const sim::Outcome outcome = kernel.launch({{4}, {1}}, {.blocks = {3, 1, 0}, .instructionBudget = 2 * each});
  EXPECT_EQ(outcome.ending, sim::Ending::BudgetSpent);
  EXPECT_THAT(kernel.out(4), ElementsAre(0, 1, 0, 1));
}

TEST_P(Executor, RefusesWhatAnH100Would) {
  ScratchKernel kernel = kernelWith("out[t] = 1;");
  for (const LaunchShape& shape : {LaunchShape{{1}, {33, 32}},
                                   {{1, 65536}, {1}},
                                   {{0}, {1}},
                                   {{1}, {1}, DeviceLimits().sharedBytesPerBlock + 1}}) {
    EXPECT_THROW(kernel.launch(shape), Refusal);
  }
}

INSTANTIATE_TEST_SUITE_P(BothBuilds, Executor, ::testing::Values(Build::Optimised, Build::Debug));

}  // namespace
}  // namespace warpglass::testing
