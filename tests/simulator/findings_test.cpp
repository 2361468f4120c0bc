// The kernels in data/ say what must be found in them, and nothing else may be.
#include <gmock/gmock.h>

#include <cstdio>
#include <fstream>
#include <sstream>

#include "simulator/scratch_kernel.h"

namespace warpglass::testing {
namespace {

/// From `// finds KIND: WORDS`, for an error, or `// advises KIND: WORDS` at the end of a line. The words are part of
/// the message or the remedy.
struct Expectation {
  std::string kind, words;
  int line = 0;
  Severity severity = Severity::Error;

  bool concerns(const Finding& finding) const {
    return nameOf(finding.kind) == kind && finding.severity == severity &&
           (finding.line == line || finding.otherLine == line);
  }
};

/// From `KERNEL(name, blocks, threads)`.
struct Specimen {
  std::string name;
  LaunchShape shape;
  std::vector<Expectation> expectations;
};

std::vector<Specimen> specimensIn(const std::string& text) {
  std::vector<Specimen> specimens;
  std::istringstream lines(text);
  std::string line;
  for (int number = 1; std::getline(lines, line); ++number) {
    std::array<char, 64> name{};
    int blocks = 0, threads = 0;
    if (std::sscanf(line.c_str(), "KERNEL(%63[^,], %d, %d)", name.data(), &blocks, &threads) == 3) {
      specimens.push_back({name.data(), {{blocks}, {threads}, 128}});
    }
    for (const Severity severity : {Severity::Error, Severity::Advice}) {
      const std::string_view mark = severity == Severity::Error ? "// finds " : "// advises ";
      if (line.find(mark) == std::string::npos) continue;
      const std::string rest = line.substr(line.find(mark) + mark.size());
      specimens.back().expectations.push_back(
          {rest.substr(0, rest.find(':')), rest.substr(rest.find(':') + 2), number, severity});
    }
  }
  return specimens;
}

std::string wordsOf(const Finding& finding) {
  return std::string(nameOf(finding.kind)) + " on line " + std::to_string(finding.line) + ": " +
         finding.message.english() + ' ' + finding.remedy.english() + '\n';
}

void expectFindings(const Specimen& specimen, const std::vector<Finding>& findings) {
  for (const Expectation& expected : specimen.expectations) {
    std::string words;
    for (const Finding& finding : findings) words += expected.concerns(finding) ? wordsOf(finding) : "";
    EXPECT_THAT(words, ::testing::HasSubstr(expected.words)) << expected.kind << " on line " << expected.line;
  }
  for (const Finding& finding : findings) {
    const auto concerns = [&](const Expectation& expected) { return expected.concerns(finding); };
    EXPECT_TRUE(std::ranges::any_of(specimen.expectations, concerns)) << wordsOf(finding);
    EXPECT_GE(finding.threads.size(), finding.kind == FindingKind::Race ? 2 : 1) << wordsOf(finding);
  }
}

class KernelsIn : public ::testing::TestWithParam<std::tuple<const char*, Build>> {};

TEST_P(KernelsIn, GetTheirFindingsAndNoOthers) {
  const auto [file, build] = GetParam();
  std::ostringstream text;
  text << std::ifstream(std::string("tests/simulator/data/") + file + ".cu").rdbuf();
  std::vector<Specimen> specimens = specimensIn(text.str());
  ASSERT_FALSE(specimens.empty());
  ScratchKernel kernels(text.str(), build, specimens.front().name);
  for (Specimen& specimen : specimens) {
    SCOPED_TRACE(specimen.name);
    for (const sim::Pace pace : {sim::Pace::ByTurns, sim::Pace::Lockstep}) {
      SCOPED_TRACE(pace == sim::Pace::Lockstep ? "in lockstep" : "by turns");
      sim::Outcome outcome =
          kernels.launch(specimen.shape, {.instructionBudget = 5'000'000, .check = build == Build::Debug, .pace = pace},
                         specimen.name);
      if (outcome.stuck) outcome.findings.push_back(*outcome.stuck);
      expectFindings(specimen, outcome.findings);
      // Lockstep may come upon other threads first.
      for (Expectation& expected : specimen.expectations) expected.words = expected.kind;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Mistakes, KernelsIn,
                         ::testing::Combine(::testing::Values("races", "uninitialised", "faults", "waiting"),
                                            ::testing::Values(Build::Debug)));
INSTANTIATE_TEST_SUITE_P(Correct, KernelsIn,
                         ::testing::Combine(::testing::Values("sound"),
                                            ::testing::Values(Build::Debug, Build::Optimised)));

TEST(Findings, FoldTheirRepeatsAndKeepTheFirst) {
  ScratchKernel kernel("__global__ void k(int* in, int* out) { out[4090 + blockIdx.x * 32 + threadIdx.x] = 1; }");
  const std::vector<Finding> findings = kernel.launch({{3}, {32}}).findings;
  ASSERT_EQ(findings.size(), 1);
  EXPECT_EQ(findings[0].count, 90);
  EXPECT_EQ(findings[0].buffer, "out");
  EXPECT_EQ(findings[0].byteOffset, 4 * 4096);
  EXPECT_EQ(findings[0].threads.at(0).thread.x, 6);
}

}  // namespace
}  // namespace warpglass::testing
