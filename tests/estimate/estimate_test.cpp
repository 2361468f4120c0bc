#include "warpglass/estimate.h"

#include "estimate/schedule.h"
#include "estimate/timed_list.h"
#include "support/running.h"
#include "warpglass/files.h"
#include "warpglass/speed.h"

namespace warpglass::testing {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::DoubleNear;
using ::testing::Field;
using ::testing::Ge;
using ::testing::HasSubstr;
using ::testing::Le;

constexpr std::int64_t kFullGrid = 1056;

/// Each kernel of the file takes `out` and one number.
Experiment kernel(const std::string& entry, std::int64_t number, std::int64_t grid = kFullGrid,
                  std::int64_t block = 256) {
  const std::string type = entry.starts_with("count") || entry == "relay" ? "i32" : "f32";
  const std::int64_t elements = grid * block * (entry == "crowded" ? 48 : 1);
  UserKernel own{
      .source = {"kernels.cu", readFile("tests/estimate/data/kernels.cu", 1 << 20), entry},
      .arguments = {{"out", type + "[" + std::to_string(elements) + "]:zeros"}, {"n", std::to_string(number)}}};
  if (entry == "copy")
    own.arguments.insert(own.arguments.begin(), {"in", "f32[" + std::to_string(elements * number) + "]:zeros"});
  return {
      .grid = Dim3{grid}, .block = Dim3{block}, .code = own, .device = {DeviceChoice::Kind::Simulator}, .samples = 1};
}

Estimate estimateOf(const Experiment& experiment) { return engine().ask(EstimateRun{experiment}, {}).estimate.value(); }
LaunchSpeed speedOf(const Experiment& experiment) { return engine().ask(ExplainSpeed{{experiment}}, {}); }

double partUs(const Estimate& estimate, Resource resource) {
  const auto part = std::ranges::find(estimate.parts, resource, &Demand::resource);
  return part == estimate.parts.end() ? 0 : part->us;
}

Experiment product(const std::string& implementation, std::int64_t side = 512) {
  return quick("matmul", implementation, {{"m", side}, {"n", side}, {"k", side}});
}

TEST(Estimate, NamesWhatBinds) {
  const std::vector<std::pair<Experiment, Resource>> cases{
      {kernel("copy", 1, 1, 32), Resource::Launch},      {kernel("twice", 1, 40'000, 32), Resource::BlockStarts},
      {kernel("copy", 16, 2048), Resource::Dram},        {kernel("twiceInDouble", 400), Resource::F64},
      {kernel("twice", 9000, 1, 32), Resource::Latency}, {kernel("rowOfTile", 32), Resource::Shared},
      {kernel("lookUp", 32), Resource::Constant},        {kernel("count", 2), Resource::Atomics}};
  for (const auto& [experiment, limit] : cases) {
    SCOPED_TRACE(nameOf(limit));
    const Estimate estimate = estimateOf(experiment);
    EXPECT_EQ(nameOf(estimate.limit), nameOf(limit));
    EXPECT_THAT(estimate.us, AllOf(Ge(estimate.lowUs), Le(estimate.highUs), Ge(partUs(estimate, limit))));
    EXPECT_LE(estimate.highUs, 2 * estimate.lowUs);
    EXPECT_FALSE(estimate.cause.empty() || estimate.remedy.empty());
  }
}

TEST(Estimate, CountsALoopsRoundsHoweverItWasUnrolled) {
  // One multiply-add a round, and 4 cycles for each in a lone warp.
  const auto instructions = [](int steps) { return speedOf(kernel("twice", steps, 1, 32)).instructions; };
  for (const int steps : {3, 7, 21, 1000}) {
    EXPECT_THAT(instructions(steps) - instructions(0), AllOf(Ge(steps), Le(1.3 * steps + 30))) << steps;
  }
  const double nanosecondsEach = estimateOf(kernel("twice", 2'000'000, 1, 32)).us / 2000;
  EXPECT_THAT(nanosecondsEach, DoubleNear(2.2, 0.15));
}

TEST(Estimate, LeavesOutADivisionsRarePath) {
  const auto instructions = [](int steps) { return speedOf(kernel("divide", steps, 1, 32)).instructions; };
  EXPECT_THAT((instructions(200) - instructions(100)) / 100, AllOf(Ge(8), Le(18)));
}

TEST(Estimate, BankConflictsMultiplyThePasses) {
  const double free = partUs(estimateOf(kernel("rowOfTile", 1)), Resource::Shared);
  EXPECT_THAT(partUs(estimateOf(kernel("rowOfTile", 33)), Resource::Shared), DoubleNear(free, free / 100));
  // 64 loads of 32 passes and 8 stores of one, against 72 of one.
  EXPECT_THAT(partUs(estimateOf(kernel("rowOfTile", 32)), Resource::Shared) / free, DoubleNear(28.6, 0.5));
}

TEST(Estimate, FollowsTheBytesThroughTheCaches) {
  constexpr double kThreads = 4096 * 256;
  const Traffic dense = speedOf(kernel("copy", 1, 4096)).traffic, strided = speedOf(kernel("copy", 16, 4096)).traffic;
  EXPECT_EQ(dense.l1.read, 4 * kThreads);
  EXPECT_EQ(dense.dram.read, 4 * kThreads);
  EXPECT_EQ(strided.l1.read, 4 * kThreads);
  EXPECT_EQ(strided.l2.read, 32 * kThreads);
  EXPECT_EQ(strided.dram.read, 64 * kThreads);
}

TEST(Estimate, AWarmCacheHelpsOnlyWhatFitsInIt) {
  const auto dramUs = [](std::int64_t grid, Cache cache) {
    Experiment experiment = kernel("copy", 16, grid);
    experiment.cache = cache;
    return partUs(estimateOf(experiment), Resource::Dram);
  };
  EXPECT_LT(dramUs(512, Cache::Warm), dramUs(512, Cache::Cold) / 10);
  EXPECT_GE(dramUs(4096, Cache::Warm), dramUs(4096, Cache::Cold));
}

TEST(Estimate, TilesSaveLoadsFromL1ButNotPassesThroughItsPort) {
  const LaunchSpeed naive = speedOf(product("naive")), tiled = speedOf(product("tiled"));
  EXPECT_EQ(naive.traffic.l1.read, 16 * tiled.traffic.l1.read);
  EXPECT_EQ(naive.traffic.dram.read, 2 * 4 * 512 * 512);
  EXPECT_EQ(tiled.traffic.dram.read, naive.traffic.dram.read);
  // Over many waves. At 512 a few registers, which differ between compilers, decide whether there is one wave or two.
  EXPECT_THAT(estimateOf(product("naive", 2048)).us / estimateOf(product("tiled", 2048)).us, AllOf(Ge(1.1), Le(1.7)));
}

TEST(Estimate, GivesTheTimeToTheLineThatTakesIt) {
  const LaunchSpeed speed = speedOf(kernel("rowOfTile", 32));
  const LineShare most = std::ranges::max(speed.lines, {}, &LineShare::share);
  EXPECT_EQ(most.line, 32);
  EXPECT_EQ(most.resource, Resource::Shared);
  EXPECT_THAT(most.share, AllOf(Ge(0.9), Le(1)));
}

TEST(Estimate, ALoneHeavyBlockDecidesTheTime) {
  const double alone = estimateOf(kernel("twice", 50'000, 1, 32)).us;
  for (const int grid : {20, 400, 5000}) {
    EXPECT_THAT(estimateOf(kernel("oneHeavyBlock", 50'000, grid, 32)).us, DoubleNear(alone, alone / 4)) << grid;
  }
}

TEST(Estimate, BlocksThatWaitForEachOtherWorkInSingleFile) {
  // No link can be quicker than a trip to L2.
  for (const char* entry : {"relay", "countUnderLock"}) {
    const Estimate estimate = estimateOf(kernel(entry, 0, 1000, 32));
    EXPECT_GT(estimate.us, 1000 * 0.14) << entry;
    EXPECT_THAT(estimate.cause.english(), HasSubstr("handed on")) << entry;
  }
  const auto scanUs = [](const char* rung) { return estimateOf(quick("scan", rung, {{"n", 1 << 20}})).us; };
  EXPECT_GT(scanUs("one-pass"), 4096 * 0.14);
  EXPECT_LT(scanUs("tuned"), 30);
}

TEST(Estimate, IsTheSameForARunAndForItsEstimateAlone) {
  const Experiment experiment = quick("reduce", "sequential", {{"n", 70'000}});
  const Result ran = run(experiment), estimated = engine().ask(EstimateRun{experiment}, {});
  ASSERT_GT(ran.launches.size(), 1);
  EXPECT_EQ(ran.estimate.value().us, estimated.estimate.value().us);
  EXPECT_GT(ran.estimate->us, ran.launches.front().estimatedUs.value());
  EXPECT_EQ(ran.timeline.spans.size(), ran.launches.size());
  EXPECT_TRUE(estimated.onlyEstimated);
  EXPECT_EQ(estimated.verdict, Verdict::Unchecked);
}

TEST(Estimate, FollowsTheCard) {
  const auto on = [](const char* card, Experiment experiment) {
    experiment.device.card = card;
    return estimateOf(experiment);
  };
  const Experiment streaming = kernel("copy", 16, 4096), doubles = kernel("twiceInDouble", 400);
  EXPECT_LT(on("h200", streaming).us, 0.85 * on("h100", streaming).us);
  const Estimate gaming = on("RTX4090", doubles);
  EXPECT_GT(gaming.us, 15 * on("h100", doubles).us);
  EXPECT_FALSE(gaming.calibrated);
  EXPECT_THAT(describe(gaming).english(), HasSubstr("not calibrated"));
  EXPECT_THAT([&] { on("h300", doubles); }, RefusesWith("h300", "h100, h200"));
}

TEST(Estimate, ReadsTheMachineCodeOfEveryCard) {
  for (const Card& card : knownCards()) {
    Experiment experiment = quick("vector-add", "guarded", {{"n", 1 << 22}});
    experiment.device.card = card.id;
    const LaunchSpeed speed = speedOf(experiment);
    EXPECT_NEAR(speed.traffic.l2.read, 8 << 22, 1) << card.id;
    EXPECT_THAT(speed.instructions / (1 << 17), AllOf(Ge(10), Le(30))) << card.id;
  }
}

TEST(Estimate, IsRefusedForWhatCannotBeWatched) {
  EXPECT_THAT([] { estimateOf(product("cublas")); }, RefusesWith("library"));
  EXPECT_FALSE(run(quick("matmul", "cublas", {})).estimate);
}

TEST(Estimate, KeepsToTheTimeout) {
  Experiment experiment = kernel("twice", 2'000'000'000, 1, 32);
  experiment.timeoutSeconds = 0.1;
  EXPECT_THAT([&] { estimateOf(experiment); }, RefusesWith("100 ms"));
}

TEST(Estimate, SaysWhenTheCardWouldRunAnotherKernel) {
  const auto saysSo = [](const Experiment& experiment) {
    return joined(engine().ask(EstimateRun{experiment}, {}).notes).english().find("Hopper") != std::string::npos;
  };
  EXPECT_TRUE(saysSo(quick("matmul", "tuned", {{"m", 128}, {"n", 128}, {"k", 128}, {"dtype", "f16"}})));
  EXPECT_FALSE(saysSo(quick("gemv", "tuned", {{"m", 128}, {"n", 128}})));
}

TEST(Estimate, StaysNearWhatAnH100Measured) {
  const Times times = readTimes("tests/estimate/calibration/h100.times");
  int compared = 0;
  for (const auto& [name, experiment] : readList("tests/estimate/calibration/list.txt")) {
    if (experiment.kernel().source.fileName.ends_with("starts.cu")) {
      EXPECT_THAT(estimateOf(experiment).us / times.at(name), DoubleNear(1, 0.1)) << name;
      ++compared;
    }
  }
  EXPECT_GE(compared, 8);
}

TEST(Contention, IsAdvisedOnlyWhereAtomicsQueue) {
  const Result queued = run(kernel("count", 2, 64));
  const Finding* advice = findingOf(queued, FindingKind::Contention);
  ASSERT_TRUE(advice);
  EXPECT_EQ(advice->severity, Severity::Advice);
  EXPECT_EQ(advice->line, 42);
  EXPECT_EQ(advice->buffer, "out");
  EXPECT_FALSE(findingOf(run(kernel("count", 64 * 256, 64)), FindingKind::Contention));
  // The hardware adds up a warp's ones in shared memory at once.
  const Result ones = engine().ask(EstimateRun{kernel("countOnes", 64)}, {});
  EXPECT_FALSE(findingOf(ones, FindingKind::Contention));
}

TEST(Contention, CountsTheUpdatesOfEachPlace) {
  const AtomicQueue queue = speedOf(kernel("count", 2)).atomics.value();
  EXPECT_EQ(queue.updates, kFullGrid * 256);
  EXPECT_EQ(queue.turns, kFullGrid * 128);
  ASSERT_EQ(queue.busiest.size(), 2);
  EXPECT_EQ(queue.busiest[1].element, 1);
  EXPECT_EQ(queue.busiest[1].updates, kFullGrid * 128);
}

TEST(MachineCode, IsTiedToThePtxAndTheSource) {
  const Listing listing = engine().ask(ReadMachineCode{{kernel("rowOfTile", 1)}}, {});
  const auto barrier =
      std::ranges::find_if(listing.machine, [](const auto& line) { return line.text.starts_with("BAR"); });
  ASSERT_NE(barrier, listing.machine.end());
  EXPECT_EQ(barrier->line, 30);
  EXPECT_THAT(listing.ptx.at(barrier->ptx.value()).text, HasSubstr("bar.sync"));
  EXPECT_THAT(barrier->liveRegisters, AllOf(Ge(1), Le(listing.launch.resources.registers)));
  EXPECT_THAT(listing.machine.back().text, HasSubstr("EXIT"));
  const auto isSpill = Field(&Listing::MachineLine::spill, true);
  EXPECT_THAT(listing.machine, ::testing::Not(Contains(isSpill)));
  EXPECT_THAT(engine().ask(ReadMachineCode{{kernel("crowded", 4, 1)}}, {}).machine, Contains(isSpill));
}

TEST(Schedule, OverlapsOnlyWhatHasRoom) {
  using estimate::Job;
  estimate::Schedule card;
  EXPECT_EQ(card.place({Job::Lane::Upload, 10}, 0).endUs, 10);
  EXPECT_EQ(card.place({Job::Lane::Upload, 10}, 0).endUs, 20);
  EXPECT_EQ(card.place({Job::Lane::Download, 10}, 0).endUs, 10);
  const Job half{Job::Lane::Multiprocessors, 10, 0.5};
  EXPECT_EQ(card.place(half, 0).startUs, 0);
  EXPECT_EQ(card.place(half, 2).startUs, 2);
  EXPECT_EQ(card.place(half, 0).startUs, 10);
}

}  // namespace
}  // namespace warpglass::testing
