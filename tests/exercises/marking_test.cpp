#include "exercises/marking.h"

#include "programs/programs.h"

namespace warpglass::testing {
namespace {

using exercises::Outcome;

std::string block(const std::string& label, const std::string& text) { return "```" + label + '\n' + text + "\n```\n"; }
std::string fill(const std::string& body) {
  return "__global__ void fill(int* x, int n) { int i = threadIdx.x; " + body + " }";
}

const std::string kRightFill = fill("if (i < n) x[i] = i;");
const std::string kFillHead = "# T\n" + block("starter k.cu", fill("")) + block("solution", kRightFill) +
                              "options: --block 8 --arg x=i32[n]\ncompare: x\n";

std::vector<std::string_view> outcomesOf(const exercises::Exercise& exercise, std::vector<SourceFile> files) {
  std::vector<std::string_view> outcomes;
  for (const auto& each : mark(engine(), exercise, answersOf(engine(), exercise, true, {}), {std::move(files)}, {})) {
    outcomes.push_back(nameOf(each.outcome));
  }
  return outcomes;
}

TEST(Marking, TheStudentsCopyMarksAsTheTeachersDoes) {
  const std::string text = kFillHead + "## P\nrun: --arg n=8\nrun: --arg n=5\n";
  const exercises::Exercise own = exercises::parseExercise(text, "t");
  const exercises::Exercise copy =
      exercises::parseExercise(formatHandout(text, own, answersOf(engine(), own, true, {})), "h");
  for (const exercises::Exercise* exercise : {&own, &copy}) {
    EXPECT_THAT(outcomesOf(*exercise, {{"a.cu", kRightFill}}), ::testing::Each("pass"));
    EXPECT_THAT(outcomesOf(*exercise, {{"a.cu", fill("x[i] = i;")}}), ::testing::ElementsAre("pass", "fail"));
    EXPECT_THAT(outcomesOf(*exercise, exercise->starter), ::testing::Each("fail"));
  }
}

TEST(Marking, OfSeveralFilesItTakesTheStartersOrElseNone) {
  const exercises::Exercise exercise = exercises::parseExercise(kFillHead + "## P\nrun: --arg n=8\n", "t");
  EXPECT_THAT(outcomesOf(exercise, {{"old.cu", fill("")}, {"hw/k.cu", kRightFill}}), ::testing::ElementsAre("pass"));
  EXPECT_THAT(outcomesOf(exercise, {{"old.cu", fill("")}, {"new.cu", kRightFill}}), ::testing::ElementsAre("refused"));
  EXPECT_THAT(outcomesOf(exercise, {}), ::testing::ElementsAre("refused"));
}

TEST(Marking, SpeedCountsOnlyForWhatIsRightEverywhere) {
  const std::string text = kFillHead + "## Right\nrun: --arg n=5\n## Fast\nspeed: 1.5x\nrun: --arg n=8\n";
  const exercises::Exercise own = exercises::parseExercise(text, "t");
  const exercises::Exercise copy =
      exercises::parseExercise(formatHandout(text, own, answersOf(engine(), own, true, {})), "h");
  const std::string slow =
      fill("if (i < n) { for (int k = 0; k < 500; ++k) x[i] = atomicAdd(x + i, 0) + 1; x[i] = i; }");
  EXPECT_THAT(outcomesOf(copy, {{"a.cu", kRightFill}}), ::testing::Each("pass"));
  EXPECT_THAT(outcomesOf(copy, {{"a.cu", slow}}), ::testing::ElementsAre("pass", "slow"));
  EXPECT_THAT(outcomesOf(copy, {{"a.cu", fill("x[i] = i;")}}), ::testing::ElementsAre("fail", "withheld"));
  EXPECT_THAT(outcomesOf(copy, copy.starter), ::testing::Each("fail"));
}

TEST(Marking, TheTeachersMistakeIsRefused) {
  const auto prepare = [](const std::string& rest) {
    return [rest] {
      const exercises::Exercise exercise = exercises::parseExercise(kFillHead + "## P\n" + rest, "t");
      checkSolution(engine(), exercise, answersOf(engine(), exercise, true, {}), true, {});
    };
  };
  EXPECT_THAT(prepare("compare: y\nrun: --arg n=8\n"), RefusesWith("“P: n=8”", "no buffer “y”"));
  EXPECT_THAT(prepare("run: reduce --set n=-1\n"), RefusesWith("cannot be run", "-1"));
  EXPECT_THAT(prepare("check: launch/threads = 9\nrun: --arg n=8\n"), RefusesWith("own solution", "but it is 8"));
}

TEST(Marking, AStudentsFileIsBuiltWithTheTeachersMainAndHeldToTheTeachersOutput) {
  SKIP_WITHOUT_CONFINEMENT();
  const std::string main =
      "#include <stdio.h>\n#include \"twice.c\"\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\", twice(n)); }";
  const exercises::Exercise exercise =
      exercises::parseExercise("# T\n" + block("given main.c", main) + block("starter twice.c", "") +
                                   block("solution twice.c", "int twice(int n) { return 2 * n; }") + "## P\n" +
                                   block("stdin", "2") + "exec:\n" + block("stdin", "3") + "exec:\n",
                               "t");
  EXPECT_THAT(
      outcomesOf(exercise, {{"/home/hw/mine.c", "int twice(int n) { return n * n; }"}, {"/home/hw/main.c", "forged"}}),
      ::testing::ElementsAre("pass", "fail"));
}

}  // namespace
}  // namespace warpglass::testing
