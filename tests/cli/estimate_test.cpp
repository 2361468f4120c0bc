#include <nlohmann/json.hpp>

#include "cli/command_line.h"
#include "cli/grade_table.h"
#include "cli/report.h"
#include "warpglass/json.h"
#include "warpglass/notebook.h"

namespace warpglass::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

Result estimatedAt(double us) {
  return {.verdict = Verdict::Pass,
          .timing = {.samplesUs = {777}},
          .estimate = Estimate{"a100",
                               false,
                               us,
                               0.8 * us,
                               1.25 * us,
                               Resource::Dram,
                               {{Resource::BlockStarts, 2}, {Resource::Dram, us}},
                               verbatim("It moves much."),
                               verbatim("Move less.")}};
}

TEST(PrintedEstimates, HaveTheKeysThatScriptsRelyOn) {
  EXPECT_EQ(nlohmann::json::parse(formatJson(estimatedAt(40)))["estimate"], nlohmann::json::parse(R"({
    "card": "a100", "us": 40, "low_us": 32, "high_us": 50, "calibrated": false, "limit": "dram",
    "parts": {"block-starts": 2, "dram": 40}, "cause": "It moves much.", "remedy": "Move less."})"));
  EXPECT_TRUE(nlohmann::json::parse(formatJson(Result{})).at("estimate").is_null());
}

TEST(PrintedEstimates, ReplaceTheSimulatorsTimeAndStandBesideAGpus) {
  Result run = estimatedAt(40);
  EXPECT_THAT(cli::report(run), AllOf(HasSubstr("estimated 40"), HasSubstr("not calibrated"), HasSubstr("Move less."),
                                      Not(HasSubstr("777"))));
  EXPECT_THAT(cli::gradeRow("a.cu", {.points = {{run}}}, 0), HasSubstr(",,,40,32,50,dram"));
  run.device.kind = run.timing.source = DeviceKind::Gpu;
  EXPECT_THAT(cli::report(run), AllOf(HasSubstr("777"), HasSubstr("estimated 40")));
  EXPECT_THAT(cli::gradeRow("a.cu", {.points = {{run}}}, 0), HasSubstr(",777,,40,32,50,dram"));
}

TEST(PrintedEstimates, ShowTiesAsTies) {
  Sweep sweep{.axes = {{{"tile"}, {"4", "8", "16", "32"}}},
              .points = {{estimatedAt(90)}, {estimatedAt(44)}, {estimatedAt(40)}, {estimatedAt(1)}}};
  sweep.points.back().result->verdict = Verdict::Fail;
  EXPECT_THAT(cli::reportFastest(sweep),
              AllOf(HasSubstr("tile=16: estimated 40"), ::testing::EndsWith("Tied with  tile=8\n")));
}

TEST_F(CommandLine, EstimatesWithNoGpuWhateverTheDevice) {
  const std::string large = "vector-add --impl vectorized --set n=8000000 --card h200 --device gpu:99";
  const auto printed = nlohmann::json::parse(cli("estimate " + large + " --explain --json").output);
  EXPECT_EQ(printed["estimate"]["card"], "h200");
  EXPECT_EQ(printed["estimate"]["limit"], "dram");
  EXPECT_NEAR(printed["speed"][0]["traffic"]["dram"]["read_bytes"].get<double>(), 64e6, 6e6);
  EXPECT_THAT(cli("estimate " + large).output, AllOf(::testing::StartsWith("ESTIMATE: "), HasSubstr("# binds")));
  EXPECT_THAT(cli("sweep " + large + " --over block=256,512 --estimate").output, HasSubstr("Tied with"));
}

TEST_F(CommandLine, TheCardOutlastsTheDeviceAndEveryFile) {
  ASSERT_EQ(
      cli("run vector-add --set n=32 --card A100 --device sim --save-experiment e.json --notebook n.warpglass").status,
      0);
  EXPECT_EQ(readNotebook(folder / "n.warpglass").runs.at(0).experiment.device.card, "a100");
  EXPECT_THAT(formatCommand(readExperimentFile(folder / "e.json")), HasSubstr("--device sim --card a100"));
  const auto device = nlohmann::json::parse(cli("run e.json --remote \"'$CLI' serve\" --json").output)["device"];
  EXPECT_EQ(device["card"], "a100");
  EXPECT_EQ(device["compute_capability"], 80);
  EXPECT_THAT(cli("devices").output, HasSubstr("rtx4090"));
  expectRefusal("estimate matmul --card voodoo", "h200");
}

}  // namespace
}  // namespace warpglass::testing
