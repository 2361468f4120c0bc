#include <bit>

#include "observe/subjects.h"

namespace warpglass::testing {
namespace {

using ::testing::ElementsAre;

constexpr ThreadId kThread{{2, 1, 0}, {5, 5, 0}};

std::string valuesOfVariable(const ThreadReport& report, const std::string& name) {
  const auto found = std::ranges::find(report.variables, name, &VariableNote::name);
  return found == report.variables.end() ? "none" : found->values;
}

Footprint footprintIn(const ThreadReport& report, const std::string& name) {
  for (const Footprint& footprint : report.footprints) {
    if (report.launch.buffers[footprint.buffer].tensor.name == name) return footprint;
  }
  return {};
}

AccessSite siteAt(const Experiment& experiment, const std::string& name, Direction direction) {
  const WarpAccesses accesses = engine().ask(TraceAccesses{{experiment}}, {});
  for (const AccessSite& site : accesses.sites) {
    if (accesses.launch.buffers[site.buffer].tensor.name == name && site.direction == direction) return site;
  }
  return {};
}

int racesIn(const Experiment& experiment) {
  int races = 0;
  for (const TraceStep& step : engine().ask(TraceBlock{{experiment}}, {}).steps) {
    races += std::ranges::count_if(step.touches, [](const Touch& touch) { return touch.race.has_value(); });
  }
  return races;
}

TEST(Inspecting, AThreadOfAProductReadsARowAndAColumn) {
  const Experiment naive = launched(product("naive", 40, 70, 32), {5, 3}, {16, 16});
  const ThreadReport report = engine().ask(InspectThreads{{naive}, kThread}, {});
  EXPECT_EQ(valuesOfVariable(report, "row"), "21");
  EXPECT_EQ(valuesOfVariable(report, "col"), "37");
  EXPECT_THAT(footprintIn(report, "a").read.runs, ElementsAre(IndexRun{21 * 32, 32}));
  EXPECT_EQ(footprintIn(report, "b").read.runs.size(), 32);
  EXPECT_THAT(footprintIn(report, "c").written.runs, ElementsAre(IndexRun{21 * 70 + 37, 1}));
}

TEST(Inspecting, AWarpAndABlockGiveRangesAndSharedMemory) {
  const Subject tiled{product("tiled", 40, 70, 32)};
  const ThreadReport warp = engine().ask(InspectThreads{tiled, kThread, Scope::Warp}, {});
  EXPECT_EQ(valuesOfVariable(warp, "col"), "32 … 47");
  EXPECT_EQ(footprintIn(warp, "aTile").written.count, 32);
  EXPECT_EQ(footprintIn(warp, "bTile").read.count, 256);
  EXPECT_EQ(footprintIn(engine().ask(InspectThreads{tiled, kThread, Scope::Block}, {}), "c").written.count, 256);
}

TEST(Inspecting, ALoopsVariableShowsItsCourse) {
  const Experiment loop = kernelWithBody("for (int i = threadIdx.x; i < 64; i += 8)\nout[i] = i;", {1}, {8});
  const ThreadReport report = engine().ask(InspectThreads{{loop}, {{0, 0, 0}, {3, 0, 0}}}, {});
  EXPECT_THAT(valuesOfVariable(report, "i"), ::testing::StartsWith("3, 11 … "));
  EXPECT_EQ(footprintIn(report, "out").written.count, 8);
}

TEST(Inspecting, ALoopThatDoublesIsNotShownAsOneThatCounts) {
  const Experiment loop = kernelWithBody("for (int i = 1; i < 64; i *= 2)\nout[i] = i;", {1}, {1});
  const ThreadReport report = engine().ask(InspectThreads{{loop}, {}}, {});
  EXPECT_THAT(valuesOfVariable(report, "i"), ::testing::StartsWith("1, 2, 4 … "));
}

TEST(Inspecting, AFunctionsParameterShowsOnlyWhatItWasGiven) {
  Experiment calls = kernelWithBody("int i = place();\nout[i] = square(i);", {1}, {8});
  calls.kernel().source.text.insert(
      0, "__device__ int square(int x) {\nreturn x * x;\n}\n__device__ int place() {\nreturn threadIdx.x;\n}\n");
  EXPECT_EQ(valuesOfVariable(engine().ask(InspectThreads{{calls}, {{0, 0, 0}, {3, 0, 0}}}, {}), "x"), "3");
}

TEST(Inspecting, AThreadThatTheLaunchLacksIsRefused) {
  EXPECT_THAT([] { engine().ask(InspectThreads{{product("naive", 8, 8, 8)}, kThread}, {}); },
              RefusesWith("no thread", "(2,1,0)"));
}

TEST(Accesses, TheWrongAxisCostsASectorALane) {
  const auto add = [](const char* kernel) {
    return launched(quick("matrix-add", kernel, {{"rows", 64}, {"columns", 64}}), {2, 8}, {32, 8});
  };
  EXPECT_EQ(siteAt(add("x-is-column"), "a", Direction::Load).cost, 4);
  const AccessSite strided = siteAt(add("x-is-row"), "a", Direction::Load);
  EXPECT_EQ(strided.cost, 32);
  EXPECT_EQ(strided.leastCost, 4);
  EXPECT_EQ(strided.requests.at(0).offsets.at(3), 3 * 64 * 4);
}

TEST(Accesses, PaddingEndsTheBankConflict) {
  const auto passes = [](const char* kernel) {
    return siteAt(quick("transpose", kernel, {{"rows", 64}, {"columns", 64}}), "tile", Direction::Load)
        .requests.at(0)
        .cost;
  };
  EXPECT_EQ(passes("tiled"), 32);
  EXPECT_EQ(passes("padded"), 1);
}

TEST(Stepping, ATiledProductLoadsTwoTilesBetweenFourBarriers) {
  Experiment tiled = product("tiled", 16, 16, 32);
  tiled.inputs["a"] = {Fill::Kind::Iota};
  const BlockTrace trace = engine().ask(TraceBlock{{tiled}}, {});
  EXPECT_EQ(std::ranges::count(trace.steps, true, &TraceStep::releases), 4);
  std::vector<double> corner;
  int exited = 0;
  for (const TraceStep& step : trace.steps) {
    exited += std::popcount(step.exited);
    if (step.releases) {
      EXPECT_THAT(step.line, ::testing::AnyOf(lineWith(trace.launch.source, "now read"),
                                              lineWith(trace.launch.source, "now overwrite")));
    }
    for (const Touch& touch : step.touches) {
      const bool fills =
          touch.direction == Direction::Store && trace.launch.buffers[touch.buffer].tensor.name == "aTile";
      if (fills && touch.indices.at(0) == 0) corner.push_back(touch.values.at(0));
    }
  }
  EXPECT_THAT(corner, ElementsAre(0, 16));
  EXPECT_EQ(exited, 256);
}

TEST(Stepping, OnlyAMissingBarrierGivesARace) {
  EXPECT_EQ(racesIn(product("tiled", 16, 16, 32)), 0);
  EXPECT_GT(racesIn(product("tiled-no-first-barrier", 16, 16, 32)), 0);
  EXPECT_GT(racesIn(product("tiled-no-second-barrier", 16, 16, 32)), 0);
  EXPECT_EQ(racesIn(kernelWithBody(
                "__shared__ int s[32];\ns[threadIdx.x] = 1;\n__syncwarp();\nout[threadIdx.x] = s[31 - threadIdx.x];",
                {1}, {32})),
            0);
}

TEST(Stepping, ALongBlockIsCutShortAndSaysSo) {
  const BlockTrace trace = engine().ask(TraceBlock{{product("naive", 16, 16, 4096)}}, {});
  EXPECT_EQ(trace.steps.size(), kMaxTraceSteps);
  EXPECT_THAT(trace.launch.caveat.english(), ::testing::HasSubstr("10,000 steps"));
}

}  // namespace
}  // namespace warpglass::testing
