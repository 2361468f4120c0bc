// The files that data/save-formats wrote, in each version of the formats. They are never edited.
#include "support/running.h"
#include "warpglass/json.h"
#include "warpglass/notebook.h"
#include "warpglass/program.h"

namespace warpglass::testing {
namespace {

void expectEditedSum(const Experiment& experiment) {
  EXPECT_EQ(experiment.operation, "vector-add");
  EXPECT_EQ(experiment.parameters.at("n"), Value(3));
  EXPECT_EQ(experiment.block, Dim3{4});
  EXPECT_EQ(experiment.inputs.at("a"), parseFill("1,2.5,-3"));
  ASSERT_TRUE(experiment.is<UserKernel>());
  EXPECT_THAT(experiment.kernel().source.text, ::testing::StartsWith("// Edited: the guard is gone.\n"));
}

TEST(SavedFormats, ExperimentVersion1) { expectEditedSum(readExperimentFile("tests/io/data/experiment-1.json")); }

TEST(SavedFormats, NotebookVersion1) {
  const Notebook notebook = readNotebook("tests/io/data/notebook-1.warpglass");
  ASSERT_EQ(notebook.runs.size(), 2);
  const Result &edited = notebook.runs[0], &product = notebook.runs[1];
  expectEditedSum(edited.experiment);
  EXPECT_EQ(edited.verdict, Verdict::Fail);
  ASSERT_TRUE(findingOf(edited, FindingKind::OutOfBounds));
  EXPECT_EQ(findingOf(edited, FindingKind::OutOfBounds)->line, 4);

  EXPECT_EQ(product.verdict, Verdict::Pass);
  EXPECT_EQ(product.timing.samplesUs.size(), 20);
  EXPECT_EQ(product.check()->overview.levels.size(), 20 * 24);
  EXPECT_EQ(product.counters->blocksInspected, 4);

  ASSERT_EQ(notebook.sweeps.size(), 1);
  const Sweep& sweep = notebook.sweeps[0];
  ASSERT_EQ(sweep.points.size(), 4);
  EXPECT_EQ(sweep.labelOf(3), "impl=padded, columns=32");
  EXPECT_FALSE(sweep.points[0].refusal.empty());
  EXPECT_GT(sweep.points[1].result->counters->total.sharedLoadConflicts, 0);
  EXPECT_EQ(sweep.points[3].result->counters->total.sharedLoadConflicts, 0);
}

TEST(SavedFormats, ExperimentVersion2) { expectEditedSum(readExperimentFile("tests/io/data/experiment-2.json")); }

TEST(SavedFormats, NotebookVersion2) {
  const Notebook notebook = readNotebook("tests/io/data/notebook-2.warpglass");
  ASSERT_EQ(notebook.runs.size(), 3);
  EXPECT_EQ(notebook.sweeps.at(0).points.size(), 4);
  expectEditedSum(notebook.runs[0].experiment);

  const Result& whole = notebook.runs[2];
  ASSERT_TRUE(whole.experiment.is<UserProgram>() && whole.program);
  EXPECT_THAT(whole.experiment.program().files.at(0).text, ::testing::HasSubstr("fill<<<1, 32>>>"));
  EXPECT_EQ(whole.program->output, "7\n");
  EXPECT_EQ(whole.program->calls.size(), 4);
  EXPECT_EQ(whole.launches.at(0).shape.threads(), 32);
}

}  // namespace
}  // namespace warpglass::testing
