// What the planner refuses, and what it says about a launch. Nothing here runs a kernel.
#include "operations/planner.h"

#include "support/running.h"
#include "warpglass/catalog.h"

namespace warpglass::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using Parameters = std::map<std::string, Value>;

const DeviceInfo kSimulator;
const DeviceInfo kGpu{.kind = DeviceKind::Gpu, .name = "Test GPU", .memoryBytes = 1 << 30};

Plan planOf(const Experiment& experiment, const DeviceInfo& device = kSimulator) {
  return planOperation(experiment, device);
}

auto planning(const Experiment& experiment, const DeviceInfo& device = kSimulator) {
  return [=] { planOf(experiment, device); };
}

auto planning(const char* operation, const Parameters& parameters) { return planning({operation, "", parameters}); }

TEST(Planner, NamesWhatItDoesNotKnow) {
  EXPECT_THAT(planning({"matmull"}), RefusesWith("matmull", "vector-add"));
  EXPECT_THAT(planning({"matmul", "fast"}), RefusesWith("fast", "naive"));
  EXPECT_THAT(planning("vector-add", {{"lenght", 5}}), RefusesWith("lenght", "n, dtype"));
  EXPECT_THAT(planning("vector-add", {{"dtype", "f8"}}), RefusesWith("f8", "bf16"));
  EXPECT_THAT(planning({.operation = "vector-add", .inputs = {{"d", {}}}}), RefusesWith("“d”", "a, b, c"));
}

TEST(Planner, RefusesBadNumbersInTheUsersOwnWords) {
  for (const char* size : {"0", "-37", "2.5", "many", "nan", "-99999999999999999999"}) {
    EXPECT_THAT(planning("vector-add", {{"n", parseValue(size)}}), RefusesWith(size));
  }
  EXPECT_EQ(planOf({"vector-add", "", {{"n", 1e3}}}).tensors[0].elements(), 1000);
  EXPECT_THAT(planning("gemm", {{"alpha", 0.5}, {"dtype", "i32"}}), RefusesWith("alpha", "0.5"));
  EXPECT_THAT(planning("gemm", {{"beta", 1e60}}), RefusesWith("beta", "f32"));
  EXPECT_THAT(planning("gemv", {{"incx", 0}}), RefusesWith("incx"));
  EXPECT_THAT(planning("gemm", {{"m", 256}, {"lda", 64}}), RefusesWith("lda = 64", "256"));
  EXPECT_THAT(planning("conv", {{"h", 2}}), RefusesWith("filter", "h = 2"));
  EXPECT_THAT(planning("conv", {{"groups", 3}}), RefusesWith("groups = 3", "c = 4"));
  EXPECT_THAT(planning("conv", {{"accumulate", "f16"}}), RefusesWith("accumulate", "f32"));
  EXPECT_THAT(planning("symbols", {{"table", 16385}}), RefusesWith("16385", "64 KiB"));
  EXPECT_NO_THROW(planOf({"symbols", "global", {{"table", 16385}}}));
}

TEST(Planner, RefusesAnyAbsurdSizeForItsMemory) {
  for (const OperationInfo& operation : catalog()) {
    for (const char* size : {"4000000000000", "500000000000000000", "9223372036854775807", "99999999999999999999"}) {
      Parameters all;
      for (const ParameterInfo& parameter : operation.parameters) {
        if (parameter.kind != ParameterInfo::Kind::Size) continue;
        all[parameter.name] = parseValue(size);
        EXPECT_THAT(planning({operation.name, "", {{parameter.name, parseValue(size)}}}), RefusesWith("memory"))
            << operation.name << " " << parameter.name << "=" << size;
      }
      EXPECT_THAT(planning({operation.name, "", all}), RefusesWith("memory")) << operation.name;
    }
  }
  EXPECT_THAT(planning({"vector-add", "", {{"n", 100'000'000}}}, kGpu), RefusesWith("GPU memory", "1 GiB"));
}

TEST(Planner, RefusesWhatAnIntCannotHold) {
  EXPECT_THAT(planning("conv", {{"stride_h", 5'000'000'000}}), RefusesWith("stride_h = 5000000000", "limit"));
  EXPECT_THAT(planning("conv", {{"pad_h", 2'000'000'000}, {"stride_h", 2'000'000'000}}), RefusesWith("pad_h", "limit"));
  EXPECT_THAT(planning("gemm-streams", {{"streams", 1000}}), RefusesWith("streams = 1000", "limit"));
}

TEST(Planner, DefaultsToALibraryOnlyWhereItCanServe) {
  const auto chosen = [](const Experiment& experiment, const DeviceInfo& device) {
    return planOf(experiment, device).experiment.implementation;
  };
  EXPECT_EQ(chosen({"gemm"}, kGpu), "cublas");
  EXPECT_EQ(chosen({"matmul"}, kGpu), "naive");
  EXPECT_EQ(chosen({"gemm"}, kSimulator), "naive");
  EXPECT_EQ(chosen({"gemm", "", {{"dtype", "i32"}}}, kGpu), "naive");
  EXPECT_EQ(chosen({.operation = "conv", .block = Dim3{8, 8}}, kGpu), "direct");
  EXPECT_THAT(planning({"gemm", "cublas", {{"dtype", "i32"}}}, kGpu), RefusesWith("i32"));
  EXPECT_THAT(planning({"gemm", "cublas", {}, Dim3{4}}, kGpu), RefusesWith("cuBLAS", "grid"));
}

TEST(Planner, RefusesLaunchesThatMeanNothing) {
  EXPECT_THAT(planning({.operation = "vector-add", .grid = Dim3{0}}), RefusesWith("grid", "0"));
  EXPECT_THAT(planning({.operation = "vector-add", .block = Dim3{8, -2}}), RefusesWith("block", "-2"));
  EXPECT_THAT(planning({"matmul", "tiled", {}, {}, Dim3{8, 8}}), RefusesWith("16 × 16", "8 × 8", "tile"));
}

TEST(Planner, ExplainsAGridThatStopsShort) {
  const Plan plan = planOf({.operation = "matmul", .grid = Dim3{4, 3}});
  ASSERT_EQ(plan.launchNotes.size(), 1);
  const LaunchNote& note = plan.launchNotes.front();
  EXPECT_FALSE(note.breaksLimit);
  EXPECT_EQ(note.message.english(), "Along x the grid reaches 4 × 16 = 64, but c has 70 columns.");
  EXPECT_EQ(note.fixLabel.english(), "Use a grid of 5 × 3");
  EXPECT_THAT(planOf({"vector-add", "grid-stride", {}, Dim3{1}, Dim3{1}}).launchNotes, IsEmpty());
}

TEST(Planner, OffersFixesThatWork) {
  constexpr std::int64_t kHuge = std::numeric_limits<std::int64_t>::max();
  for (Experiment experiment : std::vector<Experiment>{
           {"vector-add", "", {{"n", 2048}}, {}, Dim3{1500}},
           {"vector-add", "", {}, {}, Dim3{16, 16}},
           {"vector-add", "", {}, Dim3{kHuge, kHuge}, Dim3{kHuge, kHuge, kHuge}},
           {"matrix-add", "", {{"rows", 65536}, {"columns", 1}}, {}, Dim3{32, 1}},
           {"matrix-add", "x-is-row", {}, Dim3{1, 1}, Dim3{64, 64}},
           {"conv", "", {}, {}, Dim3{1, 1, 128}},
           {"reduce", "sequential", {}, Dim3{kHuge}},
       }) {
    // One fix may uncover the next, as when a block within the limits still has an unused axis.
    std::vector<LaunchNote> notes = planOf(experiment).launchNotes;
    ASSERT_FALSE(notes.empty()) << experiment.operation;
    for (int clicks = 0; clicks < 2 && !notes.empty(); ++clicks) {
      EXPECT_FALSE(notes.front().fixLabel.empty());
      experiment.grid = notes.front().fix.grid;
      experiment.block = notes.front().fix.block;
      notes = planOf(experiment).launchNotes;
    }
    EXPECT_THAT(notes, IsEmpty()) << experiment.operation;
  }
}

TEST(Planner, OffersNoFixWhereNoLaunchWouldWork) {
  for (const Experiment& experiment :
       {Experiment{"matmul", "tiled", {{"tile", 64}}}, Experiment{"matrix-add", "single-block", {{"rows", 40}}}}) {
    const std::vector<LaunchNote> notes = planOf(experiment).launchNotes;
    ASSERT_EQ(notes.size(), 1);
    EXPECT_TRUE(notes.front().breaksLimit);
    EXPECT_TRUE(notes.front().fixLabel.empty());
  }
}

TEST(Planner, KnowsTheLimitsOfRegistersAndSharedMemory) {
  EXPECT_THAT(brokenLimits({{1}, {1024}, 232448}, {.registers = 64}, {}), IsEmpty());
  const std::vector<LaunchNote> notes = brokenLimits({{1}, {1024}, 232448}, {65, 16}, {});
  ASSERT_EQ(notes.size(), 2);
  EXPECT_THAT(notes[0].message.english(), HasSubstr("65 registers"));
  EXPECT_EQ(notes[0].fix.block, Dim3{896});
  EXPECT_EQ(notes[1].fix.sharedBytes, 232432);
}

TEST(Planner, DescribesStorageAndWork) {
  const Plan volume = planOf({"pitched-3d", "", {{"width", 64}, {"height", 64}, {"depth", 64}}});
  EXPECT_EQ(std::get<std::int64_t>(volume.details.at("pitch_bytes")), 512);
  EXPECT_EQ(std::get<std::int64_t>(volume.details.at("slice_pitch_bytes")), 32768);

  const Plan conv = planOf({"conv", "", {{"stride_h", 2}, {"pad_w", 1}, {"groups", 2}}});
  EXPECT_THAT(std::get<std::vector<std::int64_t>>(conv.details.at("output_shape")), ElementsAre(2, 8, 9, 28));
  EXPECT_EQ(conv.work.flops, 2 * (2 * 8 * 9 * 28) * (2 * 3 * 3));

  EXPECT_FALSE(planOf({"gemm"}).fills.contains("c"));
  EXPECT_EQ(planOf({"gemm", "", {{"beta", 2}}}).tensors.back().role, Role::InOut);
}

TEST(Planner, MarksWhatIsRiskyOnAGpu) {
  EXPECT_TRUE(planOf({"vector-add", "unguarded"}).suspect);
  EXPECT_TRUE(planOf({"vector-add", "serial", {{"n", 10'000'000}}}).slow);
  const Plan ordinary = planOf({"vector-add", "guarded", {{"n", 10'000'000}}});
  EXPECT_FALSE(ordinary.slow || ordinary.suspect);
}

}  // namespace
}  // namespace warpglass::testing
