// The search for races over whole launches: with several workers, and within its memory.
#include <gmock/gmock.h>

#include "simulator/scratch_kernel.h"

namespace warpglass::testing {
namespace {

using ::testing::IsEmpty;

ScratchKernel debugKernel(const std::string& body) {
  return ScratchKernel("__global__ void k(int* in, int* out) { const int t = threadIdx.x;\n" + body + "}",
                       Build::Debug);
}

TEST(Search, FindsOneRaceAmongManyBlocksOnSeveralWorkers) {
  ScratchKernel kernel = debugKernel(R"(
    int sum = 0;
    for (int i = 0; i < 20; ++i) sum += in[i];
    if (t == 0) out[blockIdx.x == 3000 ? 7 : blockIdx.x] = sum + blockIdx.x;)");
  const sim::Outcome outcome = kernel.launch({{4096}, {32}}, {.workers = 4, .check = true});
  ASSERT_EQ(outcome.findings.size(), 1);
  EXPECT_EQ(outcome.findings[0].byteOffset, 4 * 7);
  EXPECT_EQ(outcome.uncheckedBytes, 0);
}

TEST(Search, FollowsLocksFromWorkerToWorker) {
  ScratchKernel kernel = debugKernel(R"(
    for (int i = 0; i < 20; ++i) out[2 + blockIdx.x] += in[i];
    while (atomicCAS(out, 0, 1) != 0) continue;
    __threadfence();
    ++out[1];
    __threadfence();
    atomicExch(out, 0);)");
  EXPECT_THAT(kernel.launch({{2000}, {1}}, {.workers = 4, .check = true}).findings, IsEmpty());
  EXPECT_EQ(kernel.out(2).back(), 2000);
}

TEST(Search, SaysHowMuchMemoryItLeftOut) {
  ScratchKernel kernel = debugKernel("out[blockIdx.x * 1024 + t] = t; if (t == 0) out[blockIdx.x * 1024 + 1] = 9;");
  const sim::Outcome whole = kernel.launch({{4}, {1024}}, {.check = true});
  EXPECT_EQ(whole.touchedBytes, 4 * 4096);
  EXPECT_EQ(whole.uncheckedBytes, 0);
  EXPECT_EQ(whole.findings.at(0).count, 4);
  // What threads write over each other takes four times its size.
  const sim::Outcome part = kernel.launch({{4}, {1024}}, {.check = true, .historyBytes = 9 * 4096});
  EXPECT_EQ(part.uncheckedBytes, 2 * 4096);
  EXPECT_EQ(part.findings.at(0).count, 2);
}

TEST(Search, KeepsLittleMoreThanItsSizeOfMemoryThatEachThreadHasToItself) {
  ScratchKernel kernel = debugKernel("out[blockIdx.x * 1024 + t] += t;");
  EXPECT_EQ(kernel.launch({{4}, {1024}}, {.check = true, .historyBytes = 7 * 4096}).uncheckedBytes, 0);
}

TEST(Search, FindsARaceThatOnlyTheLastBlockOfALongLaunchHas) {
  const std::array<std::pair<std::string, FindingKind>, 4> mistakes{{{"out[t + 1] = 7", FindingKind::Race},
                                                                     {"out[t] = out[t + 32]", FindingKind::Race},
                                                                     {"in[t] = 1", FindingKind::Race},
                                                                     {"out[t + 1] = 1", FindingKind::SameValueStores}}};
  for (const auto& [mistake, kind] : mistakes) {
    ScratchKernel kernel =
        debugKernel("const int v = in[t] >= 0; if (blockIdx.x == gridDim.x - 1) { out[t] = v; " + mistake + "; }");
    const std::vector<Finding> findings = kernel.launch({{200}, {128}}, {.workers = 1, .check = true}).findings;
    ASSERT_FALSE(findings.empty()) << mistake;
    EXPECT_EQ(findings[0].kind, kind) << mistake;
  }
}

TEST(Search, KeepsLessThanItsSizeOfMemoryThatIsReadOnce) {
  ScratchKernel kernel = debugKernel("if (in[blockIdx.x * 1024 + t] < 0) out[0] = 1;");
  EXPECT_EQ(kernel.launch({{4}, {1024}}, {.check = true, .historyBytes = 2 * 4096}).uncheckedBytes, 0);
}

}  // namespace
}  // namespace warpglass::testing
