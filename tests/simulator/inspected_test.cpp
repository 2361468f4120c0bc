// Findings that take both builds of a kernel, or a whole run.
#include <gmock/gmock.h>

#include "run/plan_inspection.h"
#include "run/preparation.h"
#include "support/running.h"

namespace warpglass::testing {
namespace {

using ::testing::HasSubstr;

PlanInspection inspectionOf(const std::string& body) {
  Experiment experiment = quick("", "", {});
  experiment.code = UserKernel{
      .source = {"own.cu", "__global__ void k(const int2* in, int2* out) { const int t = threadIdx.x;\n" + body + "}"},
      .arguments = {{"in", "i32[128]:iota"}, {"out", "i32[128]"}}};
  experiment.grid = Dim3{1};
  experiment.block = Dim3{32};
  experiment.inspect = Inspect::All;
  return inspectPlan(prepareWorkload(experiment, {}), Launches::Ended, {});
}

TEST(Inspected, OnlyABranchThatSurvivesOptimisationGetsDivergenceAdvice) {
  const auto diverges = [](const std::string& body) {
    return std::ranges::count(inspectionOf(body).findings, FindingKind::Divergence, &Finding::kind) > 0;
  };
  EXPECT_FALSE(
      diverges("const int2 p = in[t], q = in[t + 32];\n const int2 chosen = p.x % 4 ? p : q;\n out[t] = chosen;"));
  EXPECT_TRUE(diverges("if (in[t].x % 4)\n out[t] = in[t + 32];"));
}

TEST(Inspected, OnlyABarrierErrorKeepsAKernelOffAGpu) {
  const PlanInspection exits = inspectionOf("if (t < 20) { __syncthreads(); out[t] = in[t]; }");
  EXPECT_EQ(exits.findings.at(0).kind, FindingKind::Barrier);
  EXPECT_FALSE(hasError(exits.findings));
  EXPECT_FALSE(exits.mayHang);
  EXPECT_TRUE(inspectionOf("if (t < 20) __syncthreads(); out[t] = in[t];").mayHang);
}

TEST(Inspected, AnAtomicSumPassesWithTheZerosThatItIsToldToHave) {
  Experiment experiment = quick("reduce", "", {{"n", 100}});
  experiment.code = UserKernel{
      .source = {"own.cu",
                 "__global__ void k(const float* in, float* sum, int n) { if (threadIdx.x < n) atomicAdd(sum, "
                 "in[threadIdx.x]); }"},
      .arguments = {{"in", "in"}, {"sum", "sum"}, {"n", "n"}}};
  experiment.grid = Dim3{1};
  experiment.block = Dim3{128};
  experiment.inspect = Inspect::Auto;
  EXPECT_THAT(run(experiment).findings.at(0).remedy.english(), HasSubstr("zeros"));
  experiment.inputs["sum"] = parseFill("zeros");
  EXPECT_EQ(run(experiment).verdict, Verdict::Pass);
}

}  // namespace
}  // namespace warpglass::testing
