#include <nlohmann/json.hpp>

#include "cli/command_line.h"
#include "support/arrays.h"
#include "warpglass/array_file.h"
#include "warpglass/catalog.h"
#include "warpglass/notebook.h"

namespace warpglass::testing {
namespace {

using nlohmann::json;
using ::testing::AllOf;
using ::testing::HasSubstr;

TEST_F(CommandLine, ListsTheCatalogAndTheDevices) {
  EXPECT_EQ(json::parse(cli("list --json").output)["operations"].size(), catalog().size());
  EXPECT_THAT(cli("list matmul").output, AllOf(HasSubstr("tile=16"), HasSubstr("tiled-no-first-barrier†")));
  EXPECT_EQ(json::parse(cli("devices --json").output)["devices"].back()["kind"], "simulator");
  EXPECT_THAT(cli("devices").output, ::testing::ContainsRegex("NVRTC +found 1[23]"));
  EXPECT_THAT(cli("run --help").output, AllOf(HasSubstr("--tolerance"), HasSubstr("vector-add")));
}

TEST_F(CommandLine, PrintsTheKeysThatScriptsRelyOn) {
  const Outcome outcome = cli("run vector-add --set n=32 --grid 4 --block 8 --device sim --samples 3 --json");
  EXPECT_EQ(outcome.status, 0);
  const json printed = json::parse(outcome.output).flatten();
  const json expected = json::parse(R"({
    "verdict": "pass", "device": {"kind": "simulator"},
    "launch": {"grid": [4, 1, 1], "block": [8, 1, 1], "threads": 32}, "launches": [{"name": "guarded"}],
    "check": {"elements": 32, "mismatches": 0, "unwritten": 0, "first_mismatch": null, "max_abs_error": 0,
              "max_rel_error": 0},
    "timing": {"source": "simulator", "gigaflops_per_second": null},
    "counters": {"blocks_inspected": 4, "global_load_requests": 8, "global_load_sectors": 8,
                 "global_store_requests": 4, "global_store_sectors": 4, "shared_load_conflicts": 0,
                 "shared_store_conflicts": 0},
    "findings": [{"kind": "partial-warp", "severity": "advice"}], "details": {}, "printed": ""})")
                            .flatten();
  for (const auto& [key, value] : expected.items()) EXPECT_EQ(printed.value(key, json("absent")), value) << key;
  EXPECT_TRUE(printed.contains("/timing/median_us") && printed.contains("/timing/samples_us/2"));
}

TEST_F(CommandLine, FailsWithStatusOne) {
  const Outcome wrong = cli("run vector-add --set n=32 --grid 3 --block 8 --device sim");
  EXPECT_EQ(wrong.status, 1);
  EXPECT_THAT(wrong.output, AllOf(::testing::StartsWith("FAIL: "), HasSubstr("c[24] is unwritten")));

  const Outcome oversized = cli("run vector-add --block 2048 --device sim --json");
  EXPECT_EQ(oversized.status, 1);
  EXPECT_EQ(json::parse(oversized.output)["findings"][0]["kind"], "invalid-launch");
}

TEST_F(CommandLine, KeepsAKernelsPrintingAndNanInsideTheJson) {
  folder.write("k.cu", "__global__ void k(float* x) { printf(\"\\\"%d\\\"\\n\", N); x[0] = x[1] / x[1]; }");
  folder.write("x.csv", "1,0");
  const Outcome outcome =
      cli("run --kernel k.cu --define N=7 --grid 1 --block 1 --arg 'x=f32[2]' --expect x=@x.csv --json");
  const json printed = json::parse(outcome.output);
  EXPECT_EQ(printed["printed"], "\"7\"\n");
  EXPECT_EQ(printed["check"]["worst"]["value"], "NaN");
}

TEST_F(CommandLine, ReadsAndSavesTensorsHereOrThroughARemoteEngine) {
  folder.write("a.csv", "\ufeffA;;\r\n1,5;2;3\r\n4;5;6\r\n");
  for (const std::string where : {"", "--remote \"'$CLI' serve\""}) {
    ASSERT_EQ(cli("run transpose --set rows=2 --set columns=3 --input in=@a.csv --save out=t.csv --save out=t.npy "
                  "--notebook n.warpglass " +
                  where)
                  .status,
              0);
    EXPECT_EQ(folder.read("t.csv"), "1.5,4\n2,5\n3,6\n");
    EXPECT_EQ(readArrayFile(folder / "t.npy"), arrayOf(DataType::F32, {3, 2}, {1.5, 4, 2, 5, 3, 6}));
    std::filesystem::remove(folder / "t.csv");
  }
  EXPECT_EQ(readNotebook(folder / "n.warpglass").runs.size(), 2);
  expectRefusal("run transpose --set rows=3 --set columns=2 --input in=@a.csv", "2 × 3, but in has the shape 3 × 2");
}

TEST_F(CommandLine, OptionsOverrideAnExperimentFile) {
  folder.write("e.json", R"({"operation": "matmul", "implementation": "tiled", "parameters": {"m": 3, "n": 4}})");
  const json printed = json::parse(cli("run e.json --set n=5 --json").output);
  EXPECT_EQ(printed["implementation"], "tiled");
  EXPECT_EQ(printed["check"]["elements"], 15);
}

TEST_F(CommandLine, RefusesWithOneMessageThatNamesTheCause) {
  folder.write("damaged.warpglass", "{");
  for (const auto& [arguments, cause] : std::vector<std::pair<std::string, std::string>>{
           {"", "Name a command"},
           {"walk", "“walk”"},
           {"list matmull", "matmull"},
           {"run", "Name an operation"},
           {"run k.cu", "--kernel"},
           {"run absent.json", "absent.json"},
           {"run matmul extra", "“extra”"},
           {"run matmul --colour red", "--colour"},
           {"run matmul --impl", "--impl needs a value"},
           {"run matmul --impl fastest", "fastest"},
           {"run matmul --set m", "KEY=VALUE"},
           {"run matmul --set m=0 --json", "0"},
           {"run matmul --set m=99999999999999999999", "99999999999999999999"},
           {"run matmul --set m=2000000 --set n=2000000", "memory"},
           {"run matmul --grid 1,2,3,4", "1,2,3,4"},
           {"run matmul --seed -1", "--seed"},
           {"run matmul --tolerance nan", "--tolerance"},
           {"run matmul --device tpu", "tpu"},
           {"run matmul --device gpu:99", "GPU"},
           {"run matmul --input z=ones", "z"},
           {"run matmul --input a=@absent.npy", "absent.npy"},
           {"run matmul --entry k", "--kernel"},
           {"run matmul --kernel absent.cu", "absent.cu"},
           {"run matmul --kernel /dev/zero", "larger than"},
           {"run matmul --save z=z.npy", "z"},
           {"run matmul --save c=c.xlsx", ".npy or .csv"},
           {"run matmul --save c=absent/c.npy", "no folder absent"},
           {"run matmul --notebook damaged.warpglass", "left as it is"},
           {"run matmul --remote 'no-such-program serve'", "no-such-program"},
           {"list >/dev/full", "No space left"},
       }) {
    expectRefusal(arguments, cause);
  }
}

TEST_F(CommandLine, CtrlCStopsARun) {
  folder.writeScript("server", "touch started; exec sleep 600");
  const Outcome outcome =
      cli("run matmul --remote ./server & until [ -e started ]; do sleep 0.01; done; kill -INT $!; wait $!");
  EXPECT_EQ(outcome.status, 130);
  EXPECT_THAT(outcome.errors, HasSubstr("Stopped."));
}

}  // namespace
}  // namespace warpglass::testing
