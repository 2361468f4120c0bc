// The parallel patterns: values worked out by hand, the sizes at which `tuned` takes another path, and sparse files.
#include <unistd.h>

#include <cmath>
#include <filesystem>
#include <fstream>
#include <numeric>

#include "io/matrix_market.h"
#include "ladders/experiments.h"
#include "support/running.h"
#include "warpglass/catalog.h"
#include "warpglass/input_files.h"

namespace warpglass::testing {
namespace {
namespace patterns {

using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::ElementsAreArray;
using ::testing::FieldsAre;
using ::testing::HasSubstr;
using ::testing::Pointwise;
using Fills = std::map<std::string, std::string>;

Experiment simulated(const char* operation, const std::string& rung, const std::string& settings,
                     const Fills& fills = {}) {
  Experiment experiment = quick(operation, rung, experimentOf("", "", settings).parameters);
  for (const auto& [name, fill] : fills) experiment.inputs[name] = parseFill(fill);
  return experiment;
}

std::vector<double> valuesOf(const Experiment& experiment, const std::string& tensor = "") {
  const Result result = run(experiment);
  EXPECT_EQ(result.verdict, Verdict::Pass) << result.summary.english();
  const Array array = engine().ask(ReadTensor{result.id, tensor.empty() ? result.output : tensor}, {});
  std::vector<double> values(array.bytes.size() / sizeOf(array.type));
  loadValues(array.type, array.bytes.data(), sizeOf(array.type), values);
  return values;
}

void expectOfEverySoundRung(const char* operation, const std::string& settings, const Fills& fills,
                            const std::vector<double>& expected) {
  for (const ImplementationInfo& rung : findOperation(operation).implementations) {
    if (rung.showsMistake) continue;
    EXPECT_THAT(valuesOf(simulated(operation, rung.name, settings, fills)), Pointwise(DoubleNear(1e-6), expected))
        << rung.name;
  }
}

TEST(Patterns, GiveWhatTheirDefinitionsSay) {
  expectOfEverySoundRung("scan", "n=6", {{"in", "3,1,7,0,4,1"}}, {3, 4, 11, 11, 15, 16});
  EXPECT_THAT(valuesOf(simulated("scan", "cub", "n=3 mode=exclusive dtype=i32", {{"in", "2147483647,1,5"}})),
              ElementsAre(0, 2147483647, -2147483648));
  expectOfEverySoundRung("histogram", "n=8 bins=4", {{"in", "0,3,3,1,3,0,4,-1"}}, {2, 1, 0, 3});
  expectOfEverySoundRung("stencil", "width=4 height=3", {{"in", "1,0,0,0,0,8,0,0,0,0,0,0"}},
                         {1, 0, 0, 0, 0, 4, 1, 0, 0, 0, 0, 0});
  std::string cube = "0";
  for (int i = 1; i < 27; ++i) cube += i == 4 ? ",16" : i == 13 ? ",8" : ",0";
  EXPECT_EQ(valuesOf(simulated("stencil", "", "width=3 height=3 depth=3", {{"in", cube}})).at(13), 8 + (8 - 5 * 8) / 8);
  expectOfEverySoundRung("softmax", "rows=2 columns=3", {{"in", "1001,1002,1003,-inf,-2000,-2000"}},
                         {0.090030573, 0.244728471, 0.665240956, 0, 0.5, 0.5});
}

TEST(Patterns, AreRightAndFreeOfRacesOverManyBlocks) {
  for (Experiment experiment : {
           simulated("scan", "multi-launch", "n=65537 dtype=i32 mode=exclusive"),
           simulated("scan", "tuned", "n=140001 dtype=f64"),
           simulated("scan", "shuffle", "n=700 dtype=bf16"),
           simulated("histogram", "tuned", "n=20003 bins=20000 data=skewed"),
           simulated("stencil", "marching", "width=37 height=11 depth=19"),
           simulated("stencil", "tuned", "width=136 height=11 depth=7"),
           simulated("softmax", "tuned", "rows=2 columns=17001"),
           simulated("spmv", "tuned", "rows=1100 columns=999 per_row=5 lengths=skewed"),
       }) {
    SCOPED_TRACE(experiment.operation + " " + experiment.implementation);
    const Result plain = run(experiment);
    EXPECT_EQ(plain.verdict, Verdict::Pass) << plain.summary.english();
    // Only a suspect is searched, and the user's own text is one.
    experiment.code = UserKernel{engine().ask(PreviewRun{experiment}, {}).source.value()};
    experiment.inspect = Inspect::All;
    const Result searched = run(experiment);
    EXPECT_EQ(searched.verdict, Verdict::Pass) << searched.summary.english();
    EXPECT_EQ(searched.search.value().extent, Search::Extent::Full);
  }
}

TEST(Patterns, ShowTheirMistakes) {
  const auto shows = [](Experiment experiment, FindingKind kind) {
    experiment.inspect = Inspect::All;
    return findingOf(run(experiment), kind) != nullptr;
  };
  EXPECT_TRUE(shows(simulated("scan", "one-barrier", "n=64"), FindingKind::Race));
  EXPECT_TRUE(shows(simulated("histogram", "no-atomics", "n=64 bins=4"), FindingKind::Race));
  EXPECT_TRUE(shows(simulated("stencil", "no-halo", ""), FindingKind::Uninitialized));
  EXPECT_TRUE(shows(simulated("spmv", "one-too-many", ""), FindingKind::OutOfBounds));
  EXPECT_GT(run(simulated("softmax", "unshifted", "", {{"in", "iota"}})).checks.at(0).notANumber, 0);
  EXPECT_EQ(run(simulated("softmax", "unshifted", "")).verdict, Verdict::Pass);
}

TEST(Patterns, HaveEvenAndSkewedData) {
  const std::vector<double> uniform = valuesOf(simulated("histogram", "cub", "n=10000 bins=10"));
  EXPECT_THAT(uniform, ::testing::Each(DoubleNear(1000, 120)));
  const std::vector<double> skewed = valuesOf(simulated("histogram", "cub", "n=10000 bins=10 data=skewed"));
  EXPECT_NEAR(skewed.front(), 10000 * std::pow(0.1, 1.0 / 16), 120);
  EXPECT_EQ(std::reduce(skewed.begin(), skewed.end()), 10000);

  const Fills ones{{"a", "ones"}, {"x", "ones"}};
  expectOfEverySoundRung("spmv", "rows=8 columns=20 lengths=skewed", ones, {4, 7, 4, 13, 4, 7, 4, 20});
  EXPECT_THAT(valuesOf(simulated("spmv", "", "rows=2 columns=3"), "indices"), ElementsAre(0, 1, 2, 0, 1, 2));
}

TEST(Patterns, RefuseInputsThatTheyMakeThemselves) {
  EXPECT_THAT([] { run(simulated("histogram", "", "", {{"counts", "ones"}})); }, RefusesWith("starts as zeros"));
  EXPECT_THAT([] { run(simulated("spmv", "", "", {{"indices", "iota"}})); }, RefusesWith("indices", ".mtx"));
  EXPECT_THAT([] { run(simulated("spmv", "", "rows=99999999999999 per_row=99999999999")); }, RefusesWith("memory"));
}

TEST(Patterns, SayThatALibraryWasComputedOnTheCpu) {
  const Result result = run(simulated("reduce", "cub", ""));
  EXPECT_EQ(result.libraryCall.value().function, "cub::DeviceReduce::Sum");
  EXPECT_THAT(result.notes.back().english(), HasSubstr("computed on the CPU"));
  EXPECT_TRUE(result.timing.samplesUs.empty());
}

auto entriesIn(const std::string& kind, const std::string& rest) {
  return parseMatrixMarket("%%MatrixMarket matrix " + kind + "\n" + rest, "m.mtx").entries;
}

TEST(MatrixMarket, ReadsEachKind) {
  EXPECT_THAT(entriesIn("coordinate real general", "% note\n\n2 3 3\n2 1 1.5D0\n1\t3  +2\n2 1 1e1"),
              ElementsAre(FieldsAre(0, 2, 2), FieldsAre(1, 0, 11.5)));
  EXPECT_THAT(entriesIn("Coordinate Pattern Symmetric\r", "2 2 2\r\n1 1\r\n2 1\r\n"),
              ElementsAre(FieldsAre(0, 0, 1), FieldsAre(0, 1, 1), FieldsAre(1, 0, 1)));
  EXPECT_THAT(entriesIn("array integer general", "2 2\n0\n3\n4\n0\n"),
              ElementsAre(FieldsAre(0, 1, 4), FieldsAre(1, 0, 3)));
  EXPECT_THAT(entriesIn("array real skew-symmetric", "2 2\n3\n"), ElementsAre(FieldsAre(0, 1, -3), FieldsAre(1, 0, 3)));
  EXPECT_EQ(parseMatrixMarket("\xEF\xBB\xBF%%MatrixMarket matrix array real general\n1 1\n7", "").entries.size(), 1);
}

TEST(MatrixMarket, NamesWhatIsWrong) {
  const auto reading = [](const char* rest, const char* kind = "coordinate real general") {
    return [=] { entriesIn(kind, rest); };
  };
  EXPECT_THAT([] { parseMatrixMarket("1,2\n3,4\n", "m.mtx"); }, RefusesWith("m.mtx is no Matrix Market file"));
  EXPECT_THAT(reading("", "coordinate complex general"), RefusesWith("line 1", "“complex”"));
  EXPECT_THAT(reading("2 2 1\n0 1 5\n"), RefusesWith("line 3", "from 1 to 2"));
  EXPECT_THAT(reading("2 2 1\n1 1 2,5\n"), RefusesWith("line 3", "“2,5”"));
  EXPECT_THAT(reading("2 2 1\n1 1\n"), RefusesWith("3 numbers, and has 2"));
  EXPECT_THAT(reading("2 2 2000000000\n1 1 5\n"), RefusesWith("ends after 1 of"));
  EXPECT_THAT(reading("2 2 1\n1 1 5\n2 2 5\n"), RefusesWith("line 4", "more entries"));
  EXPECT_THAT(reading("2 3 0\n", "coordinate real symmetric"), RefusesWith("square"));
  EXPECT_THAT([] { sparseMatrixIn(asTable({2, 2, {{0, 2, 1}}}), "m.mtx"); }, RefusesWith("damaged"));
}

TEST(MatrixMarket, GivesEveryRungItsMatrixWithEmptyAndLongRows) {
  const auto path = std::filesystem::temp_directory_path() / ("warpglass-" + std::to_string(getpid()) + ".mtx");
  const std::map<int, int> lengths{{2, 256}, {3, 1}, {9, 700}, {400, 3}, {402, 64}, {403, 1}};
  std::vector<double> expected(410);
  {
    std::ofstream file(path);
    file << "%%MatrixMarket matrix coordinate integer general\n410 700 1025\n";
    for (const auto& [row, length] : lengths) {
      for (int column = length; column > 0; --column) file << row + 1 << ' ' << column << " 2\n";
      expected[row] = length * (length - 1);
    }
  }
  const Fills fills{{"a", "@" + path.string()}, {"x", "iota"}};
  expectOfEverySoundRung("spmv", "", fills, expected);
  EXPECT_THAT([&] { run(simulated("matmul", "", "", {{"a", fills.at("a")}})); }, RefusesWith("sparse matrix"));

  // As it travels to another machine.
  Experiment attached = simulated("spmv", "", "", fills);
  std::set<std::string> paths;
  attachInputFiles(attached, paths);
  std::filesystem::remove(path);
  EXPECT_THAT(valuesOf(attached), ElementsAreArray(expected));
  EXPECT_THAT(engine().ask(WriteHostProgram{attached}, {}).text, HasSubstr("startsValues[] = {0, 0, 0, 256, 257,"));
}

}  // namespace patterns
}  // namespace
}  // namespace warpglass::testing
