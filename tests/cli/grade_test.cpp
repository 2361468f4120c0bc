#include "cli/command_line.h"
#include "cli/grade_table.h"
#include "core/strings.h"
#include "exercises/expected_output.h"
#include "programs/programs.h"
#include "warpglass/json.h"

namespace warpglass::testing {
namespace {

using Grading = CommandLine;

std::string submission(const std::string& body) {
  return "__global__ void add(const float* a, const float* b, float* c, int n) {\n"
         "  int i = blockIdx.x * blockDim.x + threadIdx.x;\n  " +
         body + "\n}\n";
}

auto row(const std::string& start, const std::string& part = "") {
  return ::testing::AllOf(::testing::StartsWith(start), ::testing::HasSubstr(part));
}

TEST_F(Grading, NoSubmissionStopsTheRest) {
  folder.write("in/=empty.cu", "");
  folder.write("in/a-typo.cu", submission("c[i] = a[i] + bb[i];"));
  folder.write("in/b-huge.cu", std::string(20 << 20, ' '));
  folder.write("in/c-unguarded.cu", submission("c[i] = a[i] + b[i];"));
  folder.write("in/d-wrong.cu", submission("if (i < n) c[i] = a[i] - b[i];"));
  folder.write("in/e, right/add.cu", submission("if (i < n) c[i] = a[i] + b[i];"));
  folder.write("in/e, right/._add.cu", "What macOS leaves in an archive.");
  folder.write("in/f.pdf", "");

  const Outcome outcome = cli("grade vector-add in --over n=64,65 --block 64 --device sim --csv grades.csv");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.output, ::testing::HasSubstr("1 of 6 submissions pass."));
  EXPECT_THAT(outcome.errors, ::testing::HasSubstr("Skipping f.pdf"));
  const std::string csv = folder.read("grades.csv");
  EXPECT_THAT(splitAt(trimmed(csv), '\n'),
              ::testing::ElementsAre("submission,n,verdict,summary,errors,advice,mismatches,median_us,findings,"
                                     "estimated_us,estimated_low_us,estimated_high_us,limit",
                                     row("'=empty.cu,64,refused"), row("'=empty.cu,65,refused"),
                                     row("a-typo.cu,64,fail", "line 3: "), row("a-typo.cu,65,fail", ",compile,"),
                                     row("b-huge.cu,64,refused", "larger"), row("b-huge.cu,65,refused"),
                                     row("c-unguarded.cu,64,pass"), row("c-unguarded.cu,65,fail", "out-of-bounds"),
                                     row("d-wrong.cu,64,fail", ",64,,"), row("d-wrong.cu,65,fail", ",65,,"),
                                     row("\"e, right/add.cu\",64,pass"), row("\"e, right/add.cu\",65,pass")));
}

TEST_F(Grading, AnEndlessSubmissionTimesOut) {
  folder.write("in/a.cu", submission("while (n > 0) atomicAdd(c, 1);"));
  folder.write("in/b.cu", submission("if (i < n) c[i] = a[i] + b[i];"));
  cli("grade vector-add in --set n=32 --timeout 2 --device sim --csv grades.csv");
  const std::string csv = folder.read("grades.csv");
  EXPECT_THAT(splitAt(trimmed(csv), '\n'),
              ::testing::ElementsAre(row("submission,verdict"), row("a.cu,fail", "timeout"), row("b.cu,pass")));
}

TEST_F(Grading, TheTeachersMistakeIsNotBlamedOnTheStudents) {
  folder.write("in/a.cu", submission(""));
  folder.write("none/a.txt", "");
  expectRefusal("grade vector-add in --over n=5,-1 --csv grades.csv", "-1");
  expectRefusal("grade vector-add in --over size=5 --csv grades.csv", "size");
  expectRefusal("grade vector-add in", "--csv");
  expectRefusal("grade vector-add absent --csv grades.csv", "absent");
  expectRefusal("grade vector-add none --csv grades.csv", "no .cu file");
  EXPECT_FALSE(std::filesystem::exists(folder / "grades.csv"));
}

TEST_F(Grading, ASubmissionIncludesOnlyWhatIsItsOwnOrProvided) {
  SKIP_WITHOUT_CONFINEMENT();
  const std::string right = folder.write("in/alice/add.cuh", submission("if (i < n) c[i] = a[i] + b[i];"));
  folder.write("given/sizes.h", "");
  folder.write("in/alice/a.cu", "#include \"sizes.h\"\n#include \"add.cuh\"\n");
  folder.write("in/bob/b.cu", "#include \"" + right + "\"\n");
  std::filesystem::create_symlink(right, folder / "in/bob/link.cu");
  const Outcome outcome = cli("grade vector-add in -I given --set n=32 --device sim --csv grades.csv");
  EXPECT_THAT(outcome.errors, ::testing::HasSubstr("bob/link.cu, which is a link"));
  const std::string csv = folder.read("grades.csv");
  EXPECT_THAT(splitAt(trimmed(csv), '\n'),
              ::testing::ElementsAre(row("submission"), row("alice/a.cu,pass"), row("bob/b.cu,fail", "compile")));
}

TEST_F(Grading, AWholeProgramIsJudgedByItsFindingsItsStatusAndItsOutput) {
  SKIP_WITHOUT_CONFINEMENT();
  folder.write("given/size.h", "#define SIZE 4\n");
  folder.write("n.txt", "7");
  folder.write("expected.txt", "7 8 in * ms\n");
  folder.write("in/alice/main.c", R"(#include <stdio.h>
#include "size.h"
int next(int);
int main(int count, char** words) {
  int n = 0;
  fscanf(fopen("n.txt", "r"), "%d", &n);
  printf("%d.0 %d in %s ms", n, next(n), words[1]);
  return fopen(")" + folder / "expected.txt" +
                                      "\", \"r\") != 0;\n}\n");
  folder.write("in/alice/lib/next.c", "int next(int n) { return n + 1; }\n");
  folder.write("in/bob.c", "#include <stdio.h>\nint main() { puts(\"7 9\"); }\n");
  folder.write("in/carol.cu",
               "__global__ void k(int* x) { x[threadIdx.x] = 1; }\n"
               "int main() { int* x; cudaMalloc(&x, 4); k<<<1, 2>>>(x); cudaFree(x); }\n");
  const Outcome outcome =
      cli("grade --programs in -I given --data n.txt --expect-output expected.txt --csv grades.csv -- 3.5");
  EXPECT_EQ(outcome.status, 1) << outcome.errors;
  const std::string csv = folder.read("grades.csv");
  EXPECT_THAT(splitAt(trimmed(csv), '\n'),
              ::testing::ElementsAre(row("submission"), row("alice,pass"), row("bob.c,fail", "has “9”, where “8”"),
                                     row("carol.cu,fail", "carol.cu, line 1: ")));
}

TEST(Grades, APartialSearchIsNoPass) {
  Result run{.verdict = Verdict::Pass,
             .search = Search{Search::Extent::Partial, 1, 4, verbatim("Three are left out.")}};
  const Sweep sweep{.axes = {{{"n"}, {"8"}}}, .points = {{run}}};
  EXPECT_FALSE(cli::passes(sweep.points[0]));
  EXPECT_THAT(cli::gradeRow("a.cu", sweep, 0), row("a.cu,8,incomplete"));
  EXPECT_THAT(sweepTable(sweep)[1], ::testing::Contains("Three are left out."));
  EXPECT_THAT(formatJson(run), ::testing::HasSubstr(R"("left_out": "Three are left out.")"));
  run.search = Search{};
  EXPECT_TRUE(cli::passes({run}));
}

TEST(Grades, OutputIsComparedByWordsAndNumbers) {
  const auto difference = [](const char* printed, double tolerance = 0) {
    return exercises::ExpectedOutput{"\ufeffsum=1.5,\r\ntime: * ms\r\n", tolerance}
        .differenceFrom(printed)
        .value_or(Text())
        .english();
  };
  EXPECT_EQ(difference("sum = 1.50, time: 3.2 ms"), "");
  EXPECT_EQ(difference("sum=1.501,time:0 ms", 1e-3), "");
  EXPECT_EQ(difference("\nsum=1.501,"), "Line 2 of its output has “1.501”, where “1.5” is expected.");
  EXPECT_THAT(difference("sum=nan,time:0 ms", 1), ::testing::HasSubstr("“nan”"));
  EXPECT_THAT(difference("sum=1.5,time:"), ::testing::HasSubstr("ends where"));
  EXPECT_THAT(difference("sum=1.5,time:1 ms 2"), ::testing::HasSubstr("no more"));
}

}  // namespace
}  // namespace warpglass::testing
