// conv's f32 rungs: the method that `tuned` takes for a layer, that each is right, and what the rungs refuse.
#include <fmt/format.h>

#include <random>

#include "ladders/experiments.h"
#include "operations/planner.h"
#include "support/running.h"

namespace warpglass::testing {
namespace {
namespace conv_f32 {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::ElementsAreArray;
using ::testing::Not;

constexpr auto kFused = " alpha=2 beta=-1 epilogue=bias-relu mode=convolution";

DeviceInfo cardWith(std::int64_t memoryBytes = std::int64_t{80} << 30) {
  return {.kind = DeviceKind::Gpu, .name = "Test GPU", .memoryBytes = memoryBytes};
}

Plan planned(const char* rung, const std::string& settings, const DeviceInfo& device = cardWith()) {
  return planOperation(experimentOf("conv", rung, settings), device);
}

std::vector<std::string> kernelsOf(const Plan& plan) {
  std::vector<std::string> names;
  names.reserve(plan.steps.size());
  for (const Step& step : plan.steps) names.push_back(std::get<KernelStep>(step.action).source.entry);
  return names;
}

void expectRight(Experiment experiment, DeviceChoice::Kind device) {
  experiment.device = {device};
  experiment.samples = 1;
  const Result result = run(experiment);
  EXPECT_EQ(result.verdict, Verdict::Pass) << result.summary.english();
}

struct Layer {
  std::string settings;
  std::vector<std::string> kernels;
};

/// The smallest that take each path, with tiles cut short.
std::vector<Layer> smallLayers() {
  return {{"n=2 c=2 h=91 w=119 k=7 r=5 s=4 pad_h=2 stride_h=2", {"sliding"}},
          {"n=2 c=6 h=13 w=11 k=6 groups=6 pad_h=1 pad_w=1", {"sliding"}},
          {"n=1 c=37 h=1 w=90 k=3 r=1 s=40", {"sliding", "sumSlices"}},
          {"n=3 c=70 h=6 w=10 k=72 r=1 s=1", {"gathered"}},
          {"n=3 c=70 h=7 w=9 k=40 r=1 s=1", {"gathered"}},
          {"n=1 c=301 h=7 w=7 k=35 pad_h=1 pad_w=1 stride_w=2", {"gathered", "sumSlices"}},
          {"n=5 c=65 h=22 w=19 k=90 r=5 s=5 pad_h=2 pad_w=1", {"toPoints", "gathered", "fromPoints"}}};
}

void expectSmallLayersRight(DeviceChoice::Kind device) {
  for (const auto& [settings, kernels] : smallLayers()) {
    SCOPED_TRACE(settings);
    EXPECT_THAT(kernelsOf(planned("tuned", settings + kFused)), ElementsAreArray(kernels));
    expectRight(experimentOf("conv", "tuned", settings + kFused), device);
  }
}

TEST(ConvF32, TunedIsRightByEachMethod) { expectSmallLayersRight(DeviceChoice::Kind::Simulator); }

TEST(ConvF32, WinogradIsRightForEachSizeOfFilter) {
  for (const int taps : {2, 4}) {
    SCOPED_TRACE(taps);
    expectRight(experimentOf("conv", "winograd", fmt::format("n=1 c=3 h=7 w=6 k=2 r={0} s={0} pad_w=4", taps)),
                DeviceChoice::Kind::Simulator);
  }
}

TEST(ConvF32, TunedTransformsOnlyWhereThatIsAccurateAndFits) {
  const std::string layer = "n=32 c=128 h=56 w=56 k=128 pad_h=1 pad_w=1 ";
  const Plan plan = planned("tuned", layer);
  EXPECT_THAT(kernelsOf(plan), ElementsAre("toPoints", "gathered", "fromPoints"));
  EXPECT_FALSE(plan.accuracy.transforms);
  EXPECT_THAT(kernelsOf(planned("tuned", layer + "pad_h=3")), Not(Contains("toPoints")));
  EXPECT_THAT(kernelsOf(planned("tuned", layer, cardWith(256 << 20))), Not(Contains("toPoints")));
}

TEST(ConvF32, WinogradIsAllowedItsRoundingOnGivenInputs) {
  Experiment experiment = experimentOf("conv", "winograd", "n=1 c=32 h=6 w=6 k=2");
  EXPECT_FALSE(planOperation(experiment, cardWith()).accuracy.transforms);
  experiment.inputs["x"] = {Fill::Kind::Iota};
  EXPECT_TRUE(planOperation(experiment, cardWith()).accuracy.transforms);
  expectRight(experiment, DeviceChoice::Kind::Simulator);
}

TEST(ConvF32, RungsSayWhatTheyCannotTake) {
  for (const char* rung : {"gathered", "sliding", "winograd"})
    EXPECT_THAT([&] { planned(rung, "layout=nhwc"); }, RefusesWith(rung, "nchw"));
  EXPECT_THAT([] { planned("gathered", "r=12 s=20"); }, RefusesWith("31", "12 × 20"));
  EXPECT_THAT([] { planned("sliding", "stride_h=10"); }, RefusesWith("32 rows", "33 rows"));
  EXPECT_THAT([] { planned("winograd", "s=2"); }, RefusesWith("square", "3 × 2"));
  EXPECT_THAT([] { planned("winograd", "dilation_w=2"); }, RefusesWith("dilation_w", "2"));
  EXPECT_THAT([] { planned("winograd", "n=1 c=1 k=1 h=32000 w=32000"); }, RefusesWith("elements", "tuned"));
  EXPECT_THAT(kernelsOf(planned("tuned", "h=50 w=50 r=40 s=40")), ElementsAre("tiled"));
}

TEST(ConvF32OnGpu, TunedIsRightByEachMethod) {
  SKIP_WITHOUT_GPU();
  expectSmallLayersRight(DeviceChoice::Kind::Gpu);
}

TEST(ConvF32OnGpu, TunedIsRightOnRandomLayers) {
  SKIP_WITHOUT_GPU();
  std::mt19937 random(5);
  const auto oneOf = [&](std::initializer_list<int> values) { return std::data(values)[random() % values.size()]; };
  for (int round = 0; round < 24; ++round) {
    const int taps = oneOf({1, 3, 3, 5}), groups = oneOf({1, 1, 1, 2});
    const std::string settings =
        fmt::format("n={} c={} h={} w={} k={} r={} s={} pad_h={} pad_w={} stride_h={} groups={}{}", oneOf({1, 3, 8}),
                    groups * oneOf({1, 3, 20, 64, 130}), oneOf({7, 14, 27, 56}), oneOf({7, 28, 61}),
                    groups * oneOf({1, 16, 45, 128, 200}), taps, taps, taps / 2, oneOf({0, taps / 2}), oneOf({1, 1, 2}),
                    groups, round % 2 == 0 ? kFused : "");
    SCOPED_TRACE(settings);
    expectRight(experimentOf("conv", "tuned", settings), DeviceChoice::Kind::Gpu);
  }
}

}  // namespace conv_f32
}  // namespace
}  // namespace warpglass::testing
