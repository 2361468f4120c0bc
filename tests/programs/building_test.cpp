// Building a program from its sources. Most are C, which compiles in a fraction of CUDA's time.
#include "programs/programs.h"
#include "support/scratch_folder.h"
#include "warpglass/traces.h"

namespace warpglass::testing {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::Field;
using ::testing::HasSubstr;

constexpr const char* kPrintsValue = "#include <stdio.h>\n#include \"value.h\"\nint main() { puts(VALUE); }\n";

TEST(Building, LinksDeviceCodeAcrossFilesWithoutBeingTold) {
  const Result result =
      run(ownProgram({{"a.cu",
                       "#include <cstdio>\nextern __device__ int stored;\n__device__ int twice(int);\n"
                       "__global__ void show() { printf(\"%d\\n\", twice(stored)); }\n"
                       "int main() { show<<<1, 1>>>(); cudaDeviceSynchronize(); }"},
                      {"b.cu", "__device__ int stored = 21;\n__device__ int twice(int x) { return 2 * x; }"}}));
  EXPECT_EQ(outputOf(result), "42\n");
}

TEST(Building, KeepsTheVariablesAndArraysOfEachFileForFindingsAndViews) {
  const Result result = run(ownProgram({{"main.cu", R"(#include "shift.cuh"
__device__ int twice(int given) { int doubled = 2 * given; return doubled; }
int main() { float* out; cudaMalloc(&out, 64); shift<<<1, 4>>>(out); cudaDeviceSynchronize(); })"},
                                        {"shift.cuh", R"(__device__ int twice(int);
__global__ void shift(float* out) {
  __shared__ float tile[4][6];
  int place = twice(threadIdx.x);
  float unset;
  if (place == 0) unset = 1;
  out[place] = tile[2][3];
  out[place + 1] = unset;
})"}}));
  std::vector<std::string> messages;
  messages.reserve(result.findings.size());
  for (const Finding& finding : result.findings) messages.push_back(finding.message.english());
  EXPECT_THAT(messages, Contains(HasSubstr("tile[2][3]")));
  EXPECT_THAT(messages, Contains(HasSubstr("unset")));

  const ThreadReport report =
      engine().ask(InspectThreads{{result.experiment, 0, result.id}, {{0, 0, 0}, {3, 0, 0}}}, {});
  EXPECT_EQ(report.launch.firstLine, 2);
  EXPECT_THAT(report.variables, Contains(AllOf(Field(&VariableNote::name, "place"), Field(&VariableNote::values, "6"),
                                               Field(&VariableNote::line, 4))));
  EXPECT_THAT(report.variables, ::testing::Not(Contains(Field(&VariableNote::name, "doubled"))));
}

TEST(Building, NeverRunsWhatAChangedOrNewHeaderHasOutdated) {
  const ScratchFolder folder;
  Experiment experiment = ownProgram({{folder.write("src/main.c", kPrintsValue), kPrintsValue}});
  experiment.program().includeFolders = {folder / "include"};
  folder.write("include/value.h", "#define VALUE \"first\"");
  const Result first = run(experiment);
  EXPECT_EQ(outputOf(first), "first\n");
  EXPECT_THAT(first.experiment.program().files, Contains(Field(&SourceFile::name, folder / "include/value.h")));
  folder.write("include/value.h", "#define VALUE \"again\"");
  EXPECT_EQ(outputOf(run(experiment)), "again\n");
  folder.write("src/value.h", "#define VALUE \"nearer\"");
  EXPECT_EQ(outputOf(run(experiment)), "nearer\n");
  experiment.program().files.push_back({folder / "src/value.h", "#define VALUE \"not saved yet\""});
  EXPECT_EQ(outputOf(run(experiment)), "not saved yet\n");
}

TEST(Building, TheUsersWordsStayText) {
  Experiment experiment =
      ownProgram({{"it's $(a), `b`.c", "\xEF\xBB\xBF#include <stdio.h>\r\nint main() { puts(__FILE__ WORDS); }\r\n"}});
  experiment.program().defines = {{"WORDS", "\" $HOME, 'c' \\\\\""}};
  EXPECT_EQ(outputOf(run(experiment)), "it's $(a), `b`.c $HOME, 'c' \\\n");
  experiment.program().nvccOptions = {"-ccbin=touch"};
  EXPECT_THAT([&] { run(experiment); }, RefusesWith("-ccbin", "-use_fast_math"));
}

TEST(Building, AFileThatAnotherIncludesIsNotCompiledAgain) {
  EXPECT_EQ(outputOf(run(ownProgram({{"part.c", "int part() { return 7; }"},
                                     {"main.c",
                                      "#include <stdio.h>\n#include \"part.c\"\n"
                                      "int main() { printf(\"%d\", part()); }"}}))),
            "7");
}

TEST(Building, HasOpenMp) {
  EXPECT_EQ(outputOf(run(ownProgram({{"main.c",
                                      "#include <stdio.h>\nint main() {\n"
                                      "#pragma omp parallel num_threads(3)\nputchar('x');\n}"}}))),
            "xxx");
}

TEST(Building, ErrorsAreFindingsWithFileAndLine) {
  const auto at = [](const char* file, int line) {
    return AllOf(Field(&Finding::kind, FindingKind::Compile), Field(&Finding::file, file), Field(&Finding::line, line));
  };
  const Result inHeader = run(
      ownProgram({{"src/main.cu", "#include \"../a.cuh\"\nint main() {}"}, {"a.cuh", "\n\n__device__ int x = nope;"}}));
  EXPECT_EQ(inHeader.verdict, Verdict::Fail);
  EXPECT_EQ(inHeader.program, nullptr);
  EXPECT_THAT(inHeader.findings, Contains(at("a.cuh", 3)));

  const Result unlinked = run(ownProgram({{"main.c", "void elsewhere(void);\nint main() {\n  elsewhere();\n}"}}));
  EXPECT_THAT(unlinked.findings, Contains(at("main.c", 3)));
  EXPECT_THAT(unlinked.summary.english(), HasSubstr("elsewhere is declared and used"));
  EXPECT_THAT(run(ownProgram({{"a.c", "int x;"}})).summary.english(), HasSubstr("no main"));
}

TEST(Building, ALibraryThatTheSimulatorLacksLinksAndIsNamed) {
  const Result result = run(ownProgram(
      {{"main.c", "int cuInit(unsigned), cudaFree(void*);\nint main() {\n  return !cuInit(0) + cudaFree(0);\n}"}}));
  const Finding* finding = findingOf(result, FindingKind::Unsupported);
  ASSERT_TRUE(finding) << result.summary.english();
  EXPECT_THAT(finding->message.english(), HasSubstr("cuInit"));
  EXPECT_EQ(finding->line, 3);
  EXPECT_EQ(result.program->exitStatus, 0);
}

}  // namespace
}  // namespace warpglass::testing
