// An experiment as a file, and as a command.
#include "options/experiment_options.h"
#include "support/running.h"
#include "support/scratch_folder.h"
#include "warpglass/command.h"
#include "warpglass/json.h"

namespace warpglass::testing {
namespace {

using Words = std::vector<std::string>;

Experiment withEverythingSet(const std::string& kernelFile) {
  return {.operation = "gemm",
          .implementation = "naive",
          .parameters = {{"m", 3}, {"alpha", 0.1}, {"transa", "t"}},
          .grid = Dim3{2, 3, 4},
          .block = Dim3{8, 4},
          .sharedBytes = 64,
          .inputs = {{"a", parseFill("1,-2.5,3")}, {"b", parseFill("const:1e-3")}, {"c", parseFill("@it's $HOME.csv")}},
          .seed = ~std::uint64_t{0},
          .code = UserKernel{.source = {kernelFile,
                                        "// \"é\"\n",
                                        "scale<float, 16>",
                                        {{"N", "(1 << 4)"}},
                                        {"../common", "my headers"}},
                             .arguments = {{"p", "{out, 2}"}, {"n", "-1"}},
                             .buffers = {{"out", "pitched:f32[2,3]"}},
                             .symbols = {{"table", parseFill("iota")}},
                             .expected = {{"out", parseFill("@out.npy")}},
                             .compareWithSimulator = true,
                             .fuseMultiplyAdd = false,
                             .insist = true},
          .device = {DeviceChoice::Kind::Gpu, 1, "h200"},
          .inspect = Inspect::All,
          .samples = 5,
          .warmup = 0,
          .cache = Cache::Warm,
          .tolerance = 0,
          .timeoutSeconds = 0.5};
}

TEST(ExperimentFile, AProgramIsConfinedWhateverItClaims) {
  const Experiment read = parseExperiment(
      R"({"program": {"files": [{"name": "a.cu", "text": "int main() {}"}], "confined": false, "inherits_input": true}})");
  EXPECT_EQ(read.program(), (UserProgram{.files = {{"a.cu", "int main() {}"}}, .confined = true}));
}

TEST(ExperimentFile, ReadsBackEveryField) {
  for (const Experiment& experiment : {Experiment(), withEverythingSet("k.cu")}) {
    EXPECT_EQ(parseExperiment(formatExperiment(experiment)), experiment) << formatExperiment(experiment);
  }
}

TEST(ExperimentFile, FindsItsFilesFromItsOwnFolder) {
  const ScratchFolder folder;
  folder.write("k.cu", "// mine");
  const Experiment read = readExperimentFile(folder.write("e.json",
                                                          "\ufeff"
                                                          R"({
    "block": 32, // A comment.
    "inputs": {"a": "@a.csv", "b": [1, 2]},
    "kernel": {"source": {"file_name": "k.cu"}, "arguments": ["p={@p.npy, 1}"]}})"));
  EXPECT_EQ(read.block, Dim3{32});
  EXPECT_EQ(read.inputs.at("a").path, folder / "a.csv");
  EXPECT_EQ(read.inputs.at("b"), parseFill("1,2"));
  EXPECT_EQ(read.kernel().source.text, "// mine");
  EXPECT_EQ(read.kernel().arguments[0].spec, "{@" + folder / "p.npy, 1}");
}

TEST(ExperimentFile, NamesTheKeyToBlame) {
  const auto parsing = [](const char* json) { return [=] { parseExperiment(json); }; };
  EXPECT_THAT(parsing(R"({"operaton": "matmul"})"), RefusesWith("operaton", "operation"));
  EXPECT_THAT(parsing(R"({"grid": [1, "2"]})"), RefusesWith("grid[1]", "whole number"));
  EXPECT_THAT(parsing(R"({"seed": -1})"), RefusesWith("seed", "-1"));
  EXPECT_THAT(parsing(R"({"cache": "hot"})"), RefusesWith("cache", "cold, warm"));
  EXPECT_THAT(parsing(R"({"version": 99})"), RefusesWith("newer"));
  EXPECT_THAT(parsing("{\n\"seed\": 1,\n}"), RefusesWith("line 3"));
}

TEST(Command, RepeatsTheExperiment) {
  const ScratchFolder folder;
  const Experiment experiment = withEverythingSet(folder.write("my kernel.cu", "// \"é\"\n"));
  const Words words = splitCommand(formatCommand(experiment));
  EXPECT_EQ(options::parseExperimentArguments({words.begin() + 2, words.end()}), experiment)
      << formatCommand(experiment);
}

TEST(Command, QuotesSoThatAShellExpandsNothing) {
  const ScratchFolder folder;
  const Words words{"", "a b", "it's", "$HOME", "`id`", "*", "~", "{a,b}", "\\", "x;y", "\"", "#"};
  ASSERT_EQ(std::system(("printf '%s|' " + joinCommand(words) + " >" + joinCommand({folder / "out"})).c_str()), 0);
  EXPECT_EQ(folder.read("out"), "|a b|it's|$HOME|`id`|*|~|{a,b}|\\|x;y|\"|#|");
  EXPECT_EQ(splitCommand(joinCommand(words)), words);
}

TEST(Command, SplitsAsAShellDoes) {
  EXPECT_EQ(splitCommand(R"( ssh  "my \"lab\"" a\ b '\' $X;)"), (Words{"ssh", "my \"lab\"", "a b", "\\", "$X;"}));
  EXPECT_THAT([] { splitCommand("ssh 'lab"); }, RefusesWith("never closes"));
}

TEST(ExperimentFile, KeepsAProgramWithItsDataButNotItsRights) {
  const ScratchFolder folder;
  Experiment saved{.code =
                       UserProgram{.files = {{"a.cu", "int main() {}"}, {"d.bin", {"\xff\0\x80", 3}}, {"empty.h", ""}},
                                   .arguments = {"4"},
                                   .confined = false}};
  writeExperimentFile(folder / "e.json", saved);
  saved.program().confined = true;
  EXPECT_EQ(readExperimentFile(folder / "e.json"), saved);
}

TEST(ExperimentFile, GivesAProgramTheFilesThatItNamesInItsOwnFolderOnly) {
  const ScratchFolder folder;
  folder.write("private.h", "// private");
  folder.write("hw/inc/k.cuh", "// header");
  folder.write("hw/a.cu", "#include \"k.cuh\"\n#include \"../private.h\"\n");
  const Experiment read =
      readExperimentFile(folder.write("hw/e.json", R"({"program": {"files": ["a.cu"], "include_folders": ["inc"]}})"));
  ASSERT_EQ(read.program().files.size(), 2);
  EXPECT_EQ(read.program().files[1], (SourceFile{"inc/k.cuh", "// header"}));

  const std::string reaching = folder.write("hw/e.json", R"({"program": {"files": ["a.cu", "../private.h"]}})");
  EXPECT_THAT([&] { readExperimentFile(reaching); }, RefusesWith("../private.h lies outside"));
}

TEST(Command, GivesAProgramItsInputDataAndArguments) {
  const Experiment program{
      .code = UserProgram{.files = {{"a.cu"}, {"k.cuh"}, {"d.txt"}}, .arguments = {"-n", "4"}, .input = "1 2"}};
  EXPECT_EQ(formatCommand(program, "ssh lab"),
            "printf %s '1 2' | warpglass-cli exec a.cu d.txt --confined --remote 'ssh lab' -- -n 4");
}

}  // namespace
}  // namespace warpglass::testing
