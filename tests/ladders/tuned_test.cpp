// What `tuned` chooses on GPUs that are not here, and what the rungs refuse.
#include "compiler/compiler.h"
#include "ladders/experiments.h"
#include "operations/planner.h"
#include "support/running.h"

namespace warpglass::testing {
namespace {

DeviceInfo gpu(int capability, int multiprocessors, std::int64_t sharedKibibytes) {
  return {.kind = DeviceKind::Gpu,
          .name = "Test GPU",
          .memoryBytes = std::int64_t{80} << 30,
          .limits = {.computeCapability = capability,
                     .multiprocessors = multiprocessors,
                     .sharedBytesPerBlock = sharedKibibytes << 10}};
}

DeviceInfo turing() { return gpu(75, 40, 64); }
DeviceInfo hopper() { return gpu(90, 132, 227); }

Plan planOf(const char* operation, const char* rung, const std::string& settings, const DeviceInfo& device) {
  return planOperation(experimentOf(operation, rung, settings), device);
}

TEST(Tuned, FallsBackToARungThatFitsTheGpu) {
  struct Expected {
    DeviceInfo device;
    const char *operation, *type, *file;
  };
  const DeviceInfo ampere = gpu(86, 82, 99), blackwell = gpu(120, 170, 99);
  for (const auto& [device, operation, type, file] :
       std::vector<Expected>{{turing(), "matmul", "f32", "warp-tiles"},
                             {turing(), "matmul", "f16", "wmma"},
                             {turing(), "matmul", "bf16", "register-tiles"},
                             {turing(), "conv", "f16", "tiled"},
                             {ampere, "matmul", "f32", "double-buffered"},
                             {ampere, "matmul", "bf16", "mma"},
                             {blackwell, "conv", "f16", "implicit-gemm"},
                             {ampere, "matmul", "f64", "register-tiles"},
                             {gpu(80, 108, 163), "matmul", "f64", "dmma"},
                             {hopper(), "matmul", "f32", "dmma"},
                             {hopper(), "matmul", "f16", "wgmma"},
                             {hopper(), "conv", "bf16", "halo"}}) {
    const std::string sizes = operation == std::string("conv") ? "c=64 h=224 w=224 k=128" : "m=2048 n=2048 k=512";
    const Plan plan = planOf(operation, "tuned", sizes + " dtype=" + type, device);
    const KernelStep& kernel = *plan.mainKernel();
    EXPECT_EQ(kernel.source.fileName, std::string(operation) + "/" + file + ".cu");
    const auto compiled = compile(
        kernel.source, {.computeCapability = device.limits.computeCapability, .needsHopper = kernel.needsHopper}, {});
    EXPECT_THAT(brokenLimits(kernel.shape, compiled->resources, device.limits), ::testing::IsEmpty()) << file;
  }
}

TEST(Tuned, GivesEachKindOfLayerItsRung) {
  const DeviceInfo ampere = gpu(86, 82, 99);
  for (const auto& [device, layer, file] : std::vector<std::tuple<DeviceInfo, std::string, std::string>>{
           {hopper(), "n=16 c=3 h=224 w=224 k=64 r=7 s=7 stride_h=2 stride_w=2", "strips"},
           {hopper(), "n=8 c=128 h=56 w=56 k=256", "wgmma"},
           {hopper(), "n=16 c=832 h=11 w=11 k=128 r=5 s=5", "clusters"},
           {hopper(), "n=8 c=128 h=56 w=56 k=128 groups=32", "patches"},
           {hopper(), "n=8 c=128 h=56 w=56 k=128 groups=128", "depthwise"},
           {ampere, "n=1 c=512 h=9 w=9 k=512", "patches"},
           {ampere, "n=8 c=3 h=224 w=224 k=768 r=16 s=16 stride_h=16 stride_w=16", "implicit-gemm"}}) {
    const Plan plan = planOf("conv", "tuned", layer + " dtype=f16 layout=nhwc", device);
    const KernelStep& kernel = *plan.mainKernel();
    EXPECT_EQ(kernel.source.fileName, "conv/" + file + ".cu") << layer;
    EXPECT_THAT(brokenLimits(kernel.shape, {}, device.limits), ::testing::IsEmpty()) << layer;
  }
}

TEST(Tuned, CutsALongSumIntoSlicesOnlyWhenTilesAreFew) {
  for (const std::string type : {"f32", "f16"}) {
    EXPECT_EQ(planOf("matmul", "tuned", "m=64 n=64 k=65536 dtype=" + type, hopper()).steps.size(), 2);
    EXPECT_EQ(planOf("matmul", "tuned", "m=4096 n=4096 k=4096 dtype=" + type, hopper()).steps.size(), 1);
  }
}

TEST(Tuned, FitsTheProductsKernelToItsShape) {
  for (const auto& [settings, file] :
       std::vector<std::pair<const char*, const char*>>{{"m=4096 n=4096 k=4096 dtype=f16", "matmul/wgmma.cu"},
                                                        {"m=4096 n=768 k=3072 dtype=f16", "matmul/fitted.cu"},
                                                        {"m=2560 n=64 k=2560 dtype=f16", "matmul/fitted.cu"},
                                                        {"m=1760 n=16 k=1760 dtype=f16", "matmul/skinny.cu"},
                                                        {"m=35 n=8457 k=2560 dtype=f16", "matmul/skinny.cu"},
                                                        {"m=7680 n=1 k=2560 dtype=f32", "gemv/tuned.cu"}}) {
    const Plan plan = planOf("matmul", "tuned", settings, hopper());
    EXPECT_EQ(plan.mainKernel()->source.fileName, file) << settings;
    EXPECT_GT(plan.mainKernel()->shape.grid.volume(), 100) << settings;
    EXPECT_EQ(plan.steps.size(), 1) << settings;
  }
}

TEST(Tuned, PrefersAWideTileToItsTranspose) {
  const Plan plan = planOf("matmul", "tuned", "m=4096 n=128 k=4096 dtype=f16", hopper());
  EXPECT_EQ(plan.mainKernel()->source.defines.at("TILE_M"), "64");
  EXPECT_EQ(plan.mainKernel()->source.defines.at("TILE_N"), "128");
}

TEST(Tuned, PairsBlocksOnlyWhereLoadsAreDear) {
  const auto clusterOf = [](const char* settings) {
    return planOf("matmul", "wgmma", settings, hopper()).mainKernel()->source.defines.at("CLUSTER");
  };
  EXPECT_EQ(clusterOf("m=4096 n=4096 k=4096 dtype=f16"), "1");
  EXPECT_EQ(clusterOf("m=3000 n=3000 k=3000 dtype=f16"), "2");
}

TEST(Tuned, StaysWithinTheLaunchLimitsAtExtremeShapes) {
  for (const auto& [operation, settings] :
       std::vector<std::pair<const char*, const char*>>{{"matmul", "m=30000000 n=1 k=1"},
                                                        {"matmul", "m=1 n=30000000 k=1 dtype=f16"},
                                                        {"matmul", "m=1 n=1 k=30000000 dtype=f16"},
                                                        {"conv", "n=1 c=1 k=1 h=3000000 w=3"},
                                                        {"conv", "n=1 c=1 k=1 h=3000000 w=3 dtype=f16"},
                                                        {"conv", "n=1 c=3000000 k=1 h=3 w=3 dtype=f16"},
                                                        {"conv", "n=1 c=32 k=8 h=900 w=900 r=900 s=900 dtype=f16"},
                                                        {"gemv", "m=1 n=30000000"},
                                                        {"gemv", "m=1 n=30000000 transa=t"},
                                                        {"geam", "m=1 n=30000000"}}) {
    for (const DeviceInfo& device : {turing(), hopper()}) {
      for (const Step& step : planOf(operation, "tuned", settings, device).steps) {
        EXPECT_THAT(brokenLimits(std::get<KernelStep>(step.action).shape, {}, device.limits), ::testing::IsEmpty())
            << settings;
      }
    }
  }
}

TEST(Rungs, SayWhyTheyCannotRun) {
  EXPECT_THAT([] { run(quick("matmul", "wgmma", {{"dtype", "f16"}})); }, RefusesWith("Hopper"));
  EXPECT_THAT([] { planOf("matmul", "mma", "dtype=f16", turing()); }, RefusesWith("8.0", "7.5"));
  EXPECT_THAT([] { planOf("matmul", "wmma", "dtype=bf16", turing()); }, RefusesWith("bf16", "tuned"));
  EXPECT_THAT([] { planOf("conv", "implicit-gemm", "dtype=f16 groups=2", hopper()); },
              RefusesWith("groups = 2", "tuned"));
  EXPECT_THAT([] { planOf("conv", "strips", "dtype=f16 c=33", hopper()); }, RefusesWith("32 channels", "33"));
  EXPECT_THAT([] { planOf("conv", "strips", "dtype=f16 dilation_w=2", hopper()); }, RefusesWith("dilation_w", "2"));
  EXPECT_THAT([] { planOf("conv", "patches", "dtype=f16 groups=2", hopper()); }, RefusesWith("nchw", "groups = 2"));
  EXPECT_THAT([] { planOf("conv", "patches", "dtype=f16 h=40 w=40 r=30 s=30", hopper()); },
              RefusesWith("30 × 30", "shared memory"));
  EXPECT_THAT([] { planOf("conv", "clusters", "dtype=f16 stride_h=9", hopper()); }, RefusesWith("stride_h", "9"));
  EXPECT_THAT([] { planOf("conv", "wgmma", "dtype=f16 k=12", hopper()); }, RefusesWith("filters", "12"));
  EXPECT_THAT([] { planOf("conv", "wgmma", "dtype=f16 stride_w=9", hopper()); }, RefusesWith("strides", "9"));
  EXPECT_THAT([] { planOf("conv", "halo", "dtype=f16 k=8 c=72", hopper()); }, RefusesWith("64 channels", "72"));
  EXPECT_THAT([] { planOf("conv", "halo", "dtype=f16 k=8 dilation_w=2", hopper()); }, RefusesWith("dilation_w", "2"));
  EXPECT_THAT([] { planOf("conv", "halo", "dtype=f16 k=8 r=5 s=5", hopper()); }, RefusesWith("5 × 5", "shared memory"));
}

}  // namespace
}  // namespace warpglass::testing
