// cuBLAS and cuDNN, through whole runs.
#include <sstream>

#include "gpu/gpu_fixture.h"

namespace warpglass::gpu {
namespace {

using ::testing::HasSubstr;

class Libraries : public OnGpu {
 protected:
  /// `settings` is "key=value key=value".
  Result run(const std::string& operation, const std::string& settings) {
    Experiment experiment{.operation = operation,
                          .implementation = operation == "conv" || operation == "softmax" ? "cudnn" : "cublas",
                          .device = {DeviceChoice::Kind::Gpu},
                          .inspect = Inspect::Off,
                          .samples = 2,
                          .warmup = 0};
    std::istringstream words(settings);
    for (std::string key, value; std::getline(words >> std::ws, key, '=') && words >> value;) {
      experiment.parameters[key] = parseValue(value);
    }
    return engine_->ask(warpglass::Run{experiment}, {});
  }

  void expectRight(const std::string& operation, const std::string& settings) {
    try {
      const Result result = run(operation, settings);
      EXPECT_EQ(result.verdict, Verdict::Pass) << settings << ": " << result.summary.english();
      EXPECT_FALSE(result.launches.empty()) << settings;
    } catch (const Refusal& refusal) {
      ADD_FAILURE() << settings << ": " << refusal.what();
    }
  }

  /// Each offer of the library, and not only the one that wins this time.
  void expectRightSearch(const std::string& operation, const std::string& settings) {
    const Result result = run(operation, settings + " algorithm=search");
    EXPECT_EQ(result.verdict, Verdict::Pass) << settings << ": " << result.summary.english();
    EXPECT_FALSE(result.launches.empty()) << settings;
    const std::vector<AlgorithmTrial>& ranking = result.libraryCall->ranking;
    EXPECT_EQ(std::ranges::count(ranking, true, &AlgorithmTrial::chosen), 1) << settings;
    const bool rounds = result.tensor(result.output)->type == DataType::F16 ||
                        result.tensor(result.output)->type == DataType::BF16 || settings.ends_with("tf32");
    int offers = 0;
    for (const AlgorithmTrial& trial : ranking) {
      if (!trial.medianUs) continue;
      offers += trial.algorithm.starts_with('#') ? 1 : 0;
      EXPECT_GE(*trial.medianUs, std::get<double>(result.details.at("fastest_us")));
      EXPECT_LT(trial.maxRelError.value_or(1), rounds ? 0.02 : 1e-5) << settings << ": " << trial.algorithm;
    }
    EXPECT_GT(offers, 0) << settings;
  }

  std::optional<LibraryRefusal> convRefusal(const std::string& settings) {
    try {
      run("conv", settings);
    } catch (const LibraryRefusal& refusal) {
      return refusal;
    }
    return std::nullopt;
  }

  std::unique_ptr<Engine> engine_ = makeLocalEngine();
};

TEST_F(Libraries, CublasTakesEveryParameter) {
  for (const std::string type : {"f32", "f64", "f16", "bf16"}) {
    expectRight("gemm", "m=33 n=17 k=65 transa=t transb=c lda=70 ldb=19 ldc=40 alpha=0.5 beta=-2 dtype=" + type);
    expectRight("gemm", "m=16 n=8 k=8192 dtype=" + type);
  }
  for (const std::string type : {"f32", "f64"}) {
    expectRight("geam", "m=33 n=17 transa=t lda=20 ldb=35 ldc=40 alpha=2 beta=-1 dtype=" + type);
    expectRight("gemv", "m=33 n=17 transa=t lda=35 incx=-2 incy=3 alpha=2 beta=0.5 dtype=" + type);
  }
  expectRight("gemm", "m=112 n=1 k=88 transa=t beta=1 dtype=bf16");
  for (const std::string copies : {"off", "pageable", "pinned"}) {
    expectRight("gemm-streams", "products=5 streams=3 copies=" + copies);
  }
}

TEST_F(Libraries, Tf32CostsPrecision) {
  if (device().limits.computeCapability < 80) GTEST_SKIP() << "This GPU has no TF32.";
  const Result rough = run("gemm", "m=256 n=256 k=256 math=tf32"), fine = run("gemm", "m=256 n=256 k=256");
  EXPECT_EQ(rough.verdict, Verdict::Pass);
  EXPECT_GT(rough.check()->maxRelError, 50 * fine.check()->maxRelError);
}

TEST_F(Libraries, CudnnTakesEveryParameter) {
  for (const std::string type : {"f32", "f64", "f16", "bf16"}) {
    for (const std::string layout : {"nchw", "nhwc"}) {
      for (const char* rest : {"c=16 k=32", "c=3 k=5 r=3 s=2 stride_h=2 dilation_w=2 pad_h=2 mode=convolution",
                               "c=16 k=32 alpha=0.5 beta=2", "c=8 k=12 groups=4 beta=1", "c=16 k=32 epilogue=bias-relu",
                               "c=3 k=5 epilogue=bias-relu beta=-1 alpha=2", "c=16 k=32 math=default beta=1",
                               "c=64 k=64 math=tensor-op"}) {
        expectRight("conv",
                    joined({verbatim("n=2 h=13 w=11 dtype=" + type), verbatim("layout=" + layout), verbatim(rest)}, " ")
                        .english());
      }
    }
  }
  expectRight("conv", "c=16 k=32 dtype=f16 layout=nhwc accumulate=f16");
}

TEST_F(Libraries, CudnnsSoftmaxIsWithinItsToleranceOnLongRows) {
  for (const std::string type : {"f16", "bf16", "f32"}) {
    for (const char* columns : {" columns=100", " columns=4096", " columns=30001"})
      expectRight("softmax", ("rows=64 dtype=" + type).append(columns));
  }
}

TEST_F(Libraries, EveryAlgorithmThatASearchTimesIsRight) {
  for (const std::string type : {"f32 math=fma", "f32 math=tensor-op", "f16"}) {
    const std::string settings = "n=4 c=32 h=28 w=28 k=32 r=3 s=3 pad_h=1 pad_w=1 dtype=" + type;
    const Result result = run("conv", settings + " algorithm=search");
    const std::vector<AlgorithmTrial>& ranking = result.libraryCall->ranking;
    const auto chosen = std::ranges::find(ranking, true, &AlgorithmTrial::chosen);
    ASSERT_NE(chosen, ranking.end());
    EXPECT_GE(ranking.size(), 8);
    EXPECT_EQ(std::get<std::string>(result.details.at("algorithm")), chosen->algorithm);
    for (const AlgorithmTrial& trial : ranking) {
      EXPECT_EQ(trial.medianUs.has_value(), trial.whyRefused.empty()) << trial.algorithm;
      if (!trial.medianUs) continue;
      EXPECT_GE(trial.medianUs, chosen->medianUs);
      if (trial.algorithm.starts_with('#')) continue;
      EXPECT_LT(trial.maxRelError.value_or(1), 0.02) << trial.algorithm;
      expectRight("conv", settings + " algorithm=" + trial.algorithm);
    }
  }
}

TEST_F(Libraries, ASearchTakesEveryParameter) {
  for (const std::string type : {"f32", "f32 math=tf32", "f64", "f16", "bf16"}) {
    expectRightSearch("gemm", "m=33 n=17 k=65 transa=t transb=c lda=70 ldb=19 ldc=40 alpha=0.5 beta=-2 dtype=" + type);
    expectRightSearch("gemm", "m=16 n=8 k=8192 dtype=" + type);
  }
  expectRightSearch("matmul", "m=200 n=136 k=264 memory=pitched dtype=f16");
  for (const std::string rest :
       {"dtype=f32 c=3 k=5 r=3 s=2 stride_h=2 dilation_w=2 pad_h=2 mode=convolution",
        "dtype=f64 c=8 k=12 groups=4 alpha=0.5 beta=2", "dtype=bf16 layout=nhwc c=16 k=32 epilogue=bias-relu",
        "dtype=f16 layout=nhwc c=16 k=32 epilogue=bias-relu beta=1"}) {
    expectRightSearch("conv", "n=2 h=13 w=11 " + rest);
  }
}

TEST_F(Libraries, CudnnsRefusalsNameTheStatusAndTheParameter) {
  for (const auto& [settings, status, field] : {std::tuple("c=4 k=8 pitfall=output-channels", "BAD_PARAM", "pitfall"),
                                                std::tuple("c=4 k=8 pitfall=filter-order", "BAD_PARAM", "pitfall"),
                                                std::tuple("r=5 s=5 algorithm=winograd", "NOT_SUPPORTED", "r"),
                                                std::tuple("algorithm=direct", "NOT_SUPPORTED", "algorithm")}) {
    const auto refusal = convRefusal(settings);
    ASSERT_TRUE(refusal) << settings;
    EXPECT_THAT(refusal->call().status, HasSubstr(status)) << settings;
    EXPECT_EQ(refusal->culprit().name, field) << refusal->what();
  }
  expectRight("conv", "");
}

TEST_F(Libraries, TheirKernelsAreShownAsLaunched) {
  const Result result = run("conv", "n=8 c=64 h=56 w=56 k=64 dtype=f16 layout=nchw");
  ASSERT_FALSE(result.launches.empty());
  for (const LaunchInfo& launch : result.launches) {
    EXPECT_TRUE(launch.fromLibrary);
    EXPECT_FALSE(launch.name.starts_with("_Z")) << launch.name;
    EXPECT_GT(launch.resources.registers, 0);
    EXPECT_GE(launch.shape.threads(), kWarpSize);
  }
}

}  // namespace
}  // namespace warpglass::gpu
