// Every rung at sizes that cut its tiles short, on the simulator and on a GPU.
#include <limits>
#include <ostream>
#include <random>

#include "ladders/experiments.h"
#include "support/running.h"

namespace warpglass::testing {
namespace {

struct Case {
  std::string operation, rung, settings;

  Experiment on(DeviceChoice::Kind device) const {
    Experiment experiment = experimentOf(operation, rung, settings);
    experiment.device = {device};
    experiment.samples = 1;
    return experiment;
  }
  friend std::ostream& operator<<(std::ostream& out, const Case& each) {
    return out << each.operation << ' ' << each.rung << ' ' << each.settings;
  }
};

constexpr auto kSimulator = DeviceChoice::Kind::Simulator, kGpu = DeviceChoice::Kind::Gpu;

std::string crooked(const char* more) {
  return std::string("n=2 h=9 w=11 r=3 s=2 pad_h=2 pad_w=1 stride_w=2 dilation_h=2 ") + more;
}
std::string fused(const char* more) { return crooked(more) + " alpha=2 beta=-1 epilogue=bias-relu mode=convolution"; }

/// One for each kernel, long enough in k for its stages to be used again.
std::vector<Case> oneForEachKernel() {
  return {{"matmul", "register-tiles", "m=5 n=131 k=19"},
          {"matmul", "vector-loads", "m=131 n=7 k=19 memory=pitched"},
          {"matmul", "warp-tiles", "m=5 n=131 k=35"},
          {"matmul", "double-buffered", "m=5 n=36 k=35"},
          {"matmul", "wmma", "m=5 n=19 k=67 dtype=f16"},
          {"matmul", "mma", "m=5 n=19 k=259 dtype=f16"},
          {"matmul", "skinny", "m=5 n=19 k=1030 dtype=f16"},
          {"matmul", "dmma", "m=5 n=18 k=50 dtype=f64"},
          {"conv", "tiled", fused("c=6 k=10 groups=2")},
          {"conv", "gathered", fused("c=14 k=10 groups=2")},
          {"conv", "sliding", fused("c=6 k=10 groups=2")},
          {"conv", "winograd", "n=1 c=6 h=5 w=7 k=4 groups=2 pad_h=1 beta=2 epilogue=bias-relu mode=convolution"},
          {"conv", "implicit-gemm", fused("c=21 k=13 dtype=f16")},
          {"conv", "strips", fused("c=3 k=21 dtype=f16 layout=nhwc")},
          {"conv", "patches", fused("c=72 k=24 dtype=f16 layout=nhwc")},
          {"conv", "tuned", fused("c=16 k=16 groups=16 dtype=f16 layout=nhwc")},
          {"gemv", "tuned", "m=36 n=2100 incx=-2 incy=3 beta=2"},
          {"gemv", "tuned", "m=301 n=7 transa=t lda=303 incy=-1"},
          {"geam", "tuned", "m=68 n=72 transa=t transb=t alpha=2"},
          {"reduce", "tuned", "n=20003"},
          {"vector-add", "vectorized", "n=1003"}};
}

std::vector<Case> otherPaths() {
  return {{"matmul", "tuned", "m=37 n=53 k=1201"},
          {"matmul", "tuned", "m=1 n=1 k=1 dtype=i32"},
          {"matmul", "tuned", "m=37 n=53 k=1201 dtype=i32"},
          {"matmul", "tuned", "m=3 n=12 k=9001 dtype=bf16"},
          {"matmul", "tuned", "m=19 n=1 k=520 dtype=f16"},
          {"matmul", "tuned", "m=19 n=3 k=9001"},
          {"matmul", "tuned", "m=19 n=1 k=36 memory=pitched"},
          {"matmul", "tuned", "m=1 n=19 k=36 memory=pitched"},
          {"matmul", "tuned", "m=37 n=33 k=41 dtype=f64 memory=pitched"},
          {"matmul", "tuned", "m=70 n=72 k=40 dtype=bf16 memory=pitched"},
          {"conv", "tuned", crooked("c=16 k=48 groups=2 dtype=bf16 layout=nhwc")},
          {"conv", "tuned", fused("c=3 k=5 dtype=f16 layout=nhwc accumulate=f16")},
          {"conv", "strips", "n=2 c=1 h=9 w=23 k=72 r=2 s=5 pad_w=2 stride_h=3 beta=1 dtype=bf16"},
          {"conv", "patches", "n=3 c=21 h=5 w=4 k=13 stride_h=3 pad_h=1 beta=1 dtype=bf16"},
          {"conv", "patches", crooked("c=20 k=12 groups=4 dtype=f16 layout=nhwc")},
          {"conv", "strips", fused("c=6 k=136 dtype=f16 layout=nhwc")},
          {"conv", "patches", "n=1 c=1100 h=5 w=6 k=4 r=5 s=5 dtype=f16 layout=nhwc"},
          {"conv", "tuned", "n=3 c=131 h=35 w=19 k=131 groups=131 pad_h=1 dilation_w=2 dtype=f16 layout=nhwc"},
          {"conv", "tuned", fused("c=5 k=37 dtype=i32 layout=nhwc")},
          {"conv", "tuned", crooked("c=6 k=6 groups=6 dtype=f16")},
          {"conv", "tuned", crooked("c=5 k=5 groups=5 dtype=i32 layout=nhwc")},
          {"gemv", "tuned", "m=40000 n=2 transa=t dtype=f16"},
          {"gemv", "tuned", "m=33 n=5 dtype=i32 alpha=3"},
          {"gemv", "tuned", "m=36 n=1024"},
          {"gemv", "tuned", "m=1024 n=5 transa=t"},
          {"geam", "tuned", "m=67 n=3 transb=t ldc=70 dtype=f64"},
          {"reduce", "tuned", "n=7 dtype=bf16"},
          {"vector-add", "vectorized", "n=21 dtype=f16"}};
}

std::vector<Case> hopperPaths() {
  return {{"matmul", "wgmma", "m=131 n=264 k=328 dtype=f16"},
          {"matmul", "wgmma", "m=5 n=19 k=67 dtype=bf16"},
          {"matmul", "wgmma", "m=2100 n=2104 k=328 dtype=f16"},
          {"matmul", "fitted", "m=5 n=19 k=67 dtype=bf16"},
          {"matmul", "fitted", "m=131 n=264 k=2056 dtype=f16"},
          {"matmul", "fitted", "m=1000 n=1000 k=1000 dtype=f16"},
          {"matmul", "fitted", "m=2500 n=2504 k=328 dtype=bf16"},
          {"matmul", "fitted", "m=2500 n=2502 k=70 dtype=f16 memory=pitched"},
          {"matmul", "fitted", "m=33 n=35 k=60001 dtype=f16"},
          {"matmul", "tuned", "m=33 n=35 k=20001 dtype=f16"},
          {"conv", "wgmma", fused("c=21 k=24 dtype=f16")},
          {"conv", "wgmma", fused("c=3 k=8 dtype=bf16 layout=nhwc")},
          {"conv", "halo",
           "n=2 c=21 h=9 w=11 k=24 r=3 s=2 pad_h=2 alpha=2 beta=-1 epilogue=bias-relu mode=convolution dtype=f16"},
          {"conv", "halo", "n=7 c=64 h=61 w=59 k=136 beta=1 dtype=bf16 layout=nhwc"},
          {"conv", "halo", "n=1 c=3 h=4 w=3 k=8 r=4 s=3 pad_h=0 pad_w=0 dtype=f16 layout=nhwc"},
          {"conv", "clusters", fused("c=1000 k=44 dtype=f16 layout=nhwc")},
          {"conv", "clusters", "n=5 c=421 h=7 w=7 k=13 pad_h=1 pad_w=1 beta=1 dtype=bf16"},
          {"conv", "clusters", "n=9 c=24 h=61 w=59 k=31 r=5 s=4 stride_h=2 dtype=f16 layout=nhwc"},
          {"conv", "wgmma", "n=9 c=72 h=61 w=59 k=136 beta=1 dtype=f16 layout=nhwc"}};
}

void expectClean(const Result& result) {
  EXPECT_EQ(result.verdict, Verdict::Pass) << result.summary.english();
  for (const Finding& finding : result.findings)
    EXPECT_NE(finding.severity, Severity::Error) << finding.message.english();
}

void expectAllPass(const std::vector<Case>& cases, DeviceChoice::Kind device) {
  for (const Case& each : cases) {
    SCOPED_TRACE(::testing::PrintToString(each));
    expectClean(run(each.on(device)));
  }
}

TEST(Rungs, AreRightAndFreeOfRacesWhenInspectedAsTheUsersOwn) {
  for (const Case& each : oneForEachKernel()) {
    SCOPED_TRACE(::testing::PrintToString(each));
    Experiment experiment = each.on(kSimulator);
    experiment.code = UserKernel{engine().ask(PreviewRun{experiment}, {}).source.value_or(KernelSource{})};
    experiment.inspect = Inspect::All;
    expectClean(run(experiment));
  }
}

TEST(Rungs, AreRightOnTheirOtherPaths) { expectAllPass(otherPaths(), kSimulator); }

TEST(Rungs, LeaveSpareBlocksIdle) {
  for (const Case& each : oneForEachKernel()) {
    SCOPED_TRACE(::testing::PrintToString(each));
    Experiment experiment = each.on(kSimulator);
    experiment.grid = engine().ask(PreviewRun{experiment}, {}).launch.value_or(LaunchShape{}).grid;
    experiment.grid->x += 2;
    const bool takesSlices = each.rung == "double-buffered" || each.rung == "skinny" || each.rung == "dmma";
    if (each.operation == "gemv" || takesSlices) experiment.grid->y += 1;
    expectClean(run(experiment));
  }
}

TEST(Rungs, CountersShowWhatVectorLoadsBuy) {
  const auto loadsOf = [](const char* rung) {
    Experiment experiment = Case{"matmul", rung, "m=128 n=128 k=16"}.on(kSimulator);
    experiment.inspect = Inspect::All;
    return run(experiment).counters.value_or(Counters{}).total.globalLoadRequests;
  };
  EXPECT_EQ(loadsOf("register-tiles"), 2 * 128 * 16 / 32);
  EXPECT_EQ(loadsOf("vector-loads"), 2 * 128 * 16 / 32 / 4);
}

TEST(Rungs, GemvIgnoresTheMatrixWhenAlphaIsZero) {
  Experiment experiment = Case{"gemv", "tuned", "m=301 n=7 transa=t alpha=0 beta=2"}.on(kSimulator);
  experiment.inputs["a"] = {Fill::Kind::Constant, {std::numeric_limits<double>::quiet_NaN()}};
  expectClean(run(experiment));
}

TEST(RungsOnGpu, AreRightAtAwkwardSizes) {
  SKIP_WITHOUT_GPU();
  expectAllPass(oneForEachKernel(), kGpu);
  expectAllPass(otherPaths(), kGpu);
}

TEST(RungsOnGpu, AreRightOnHopper) {
  SKIP_WITHOUT_GPU();
  if (engine().ask(ListDevices{}, {}).devices.front().limits.computeCapability != 90)
    GTEST_SKIP() << "This test needs Hopper.";
  expectAllPass(hopperPaths(), kGpu);
}

/// Sizes of every magnitude, half of them aligned, so that `tuned` goes through its tiles.
class RandomSettings {
 public:
  std::string size(const char* name, unsigned bits) {
    const auto value = 1 + random_() % (1U << (1 + random_() % bits));
    return setting(name, std::to_string(random_() % 2 == 0 ? value : (value + 7) / 8 * 8));
  }
  std::string oneOf(const char* name, const std::vector<std::string>& values) {
    return setting(name, values[random_() % values.size()]);
  }

 private:
  static std::string setting(const std::string& name, const std::string& value) { return name + "=" + value + " "; }
  std::mt19937 random_{7};
};

TEST(RungsOnGpu, TunedIsRightAtRandomSizes) {
  SKIP_WITHOUT_GPU();
  RandomSettings random;
  std::vector<Case> cases;
  const auto add = [&](const char* operation, std::initializer_list<std::string> settings) {
    Case& added = cases.emplace_back(
        Case{operation, "tuned", random.oneOf("dtype", {"f16", "f16", "bf16", "f32", "f32", "f64", "i32"})});
    for (const std::string& setting : settings) added.settings += setting;
  };
  for (int round = 0; round < 25; ++round) {
    add("matmul", {random.size("m", 12), random.size("n", 12), random.size("k", 12),
                   random.oneOf("memory", {"linear", "pitched"})});
    add("conv", {random.size("n", 4), random.size("c", 8), random.size("h", 6), random.size("w", 6),
                 random.size("k", 8), "pad_h=2 pad_w=1 ", random.oneOf("r", {"1", "3", "5"}),
                 random.oneOf("stride_h", {"1", "2", "3"}), random.oneOf("layout", {"nchw", "nhwc"}),
                 random.oneOf("beta", {"0", "1"}), random.oneOf("epilogue", {"none", "bias-relu"})});
    add("gemv", {random.size("m", 13), random.size("n", 13), random.oneOf("transa", {"n", "t"}),
                 random.oneOf("incx", {"1", "1", "-3"})});
    if (round % 3 == 0)
      add("geam", {random.size("m", 10), random.size("n", 10), random.oneOf("transa", {"n", "t"}),
                   random.oneOf("transb", {"n", "t"})});
  }
  expectAllPass(cases, kGpu);
}

}  // namespace
}  // namespace warpglass::testing
