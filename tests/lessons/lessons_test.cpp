#include <fstream>

#include "lessons/performance.h"
#include "programs/programs.h"
#include "support/scratch_folder.h"
#include "warpglass/input_files.h"

namespace warpglass::testing {
namespace {

using lessons::parseLesson;
const DeviceChoice kSimulator{DeviceChoice::Kind::Simulator};

std::vector<std::string> shelf() {
  std::ifstream order("resources/lessons/order.txt");
  return {std::istream_iterator<std::string>(order), {}};
}

std::vector<std::string> brokenClaimsOf(const lessons::Step& step, const std::vector<lessons::Outcome>& outcomes) {
  std::vector<std::string> broken;
  for (const Text& claim : lessons::brokenClaims(step, outcomes, engine())) broken.push_back(claim.english());
  return broken;
}

class BuiltInLesson : public ::testing::TestWithParam<std::string> {};

TEST_P(BuiltInLesson, EveryStepShowsWhatItClaims) {
  const std::string path = "resources/lessons/" + GetParam() + ".lesson";
  const lessons::Lesson lesson = lessons::readLesson(path);
  for (std::size_t index = 0; index < lesson.steps.size(); ++index) {
    const lessons::Step& step = lesson.steps[index];
    SCOPED_TRACE(step.title);
    if (step.trials.back().experiment.is<UserProgram>()) SKIP_WITHOUT_CONFINEMENT();
    EXPECT_FALSE(step.question.empty() || step.answer.empty() || step.views.empty() ||
                 step.trials.back().claims.empty());
    const auto outcomes = step.needsGpu ? lessons::replay(lesson, index, lessons::readRecording(path))
                                        : lessons::perform(engine(), step, kSimulator, {});
    EXPECT_THAT(brokenClaimsOf(step, outcomes), ::testing::IsEmpty());
  }
}
INSTANTIATE_TEST_SUITE_P(Shelf, BuiltInLesson, ::testing::ValuesIn(shelf()));

TEST(Lessons, TheShelfListsEveryFile) {
  std::vector<std::string> files;
  for (const auto& entry : std::filesystem::directory_iterator("resources/lessons")) {
    if (entry.path().extension() == lessons::kLessonExtension) files.push_back(entry.path().stem());
  }
  EXPECT_THAT(shelf(), ::testing::UnorderedElementsAreArray(files));
}

TEST(Lessons, AFalseClaimIsReported) {
  const lessons::Step step = parseLesson(
                                 "# T\n## S\nrun: vector-add --set n=2 --input a=ones --input b=1,2\n"
                                 "check: verdict = fail\ncheck: check/elements > 2\ncheck: memory/c = 2 4\n"
                                 "check: no/such = 1\ncheck: summary has wrong\ncheck: memory/c = 2 3\n",
                                 "t.lesson")
                                 .steps[0];
  const auto broken = brokenClaimsOf(step, lessons::perform(engine(), step, kSimulator, {}));
  ASSERT_EQ(broken.size(), 5);
  EXPECT_EQ(broken[2], "Line 6 expects memory/c = 2 4, but it is 2 3");
}

TEST(Lessons, AFileFromWindowsReadsLikeACleanOne) {
  const std::string clean = "# T\n## S\nask: One\n  two?\n```\n__global__ void k() {}\n```\nrun: --grid 2\n";
  std::string saved = "\xEF\xBB\xBF";
  for (const char c : clean) saved += c == '\n' ? std::string("\r\n") : std::string(1, c);
  EXPECT_EQ(lessons::formatLesson(parseLesson(saved, "a")), lessons::formatLesson(parseLesson(clean, "b")));
  EXPECT_EQ(parseLesson(saved, "a").steps[0].question, "One two?");
}

TEST(Lessons, WritingKeepsAKernelThatLooksLikeALesson) {
  Experiment own{
      .grid = Dim3{2},
      .code = UserKernel{.source = {"lesson.cu", "/*\n```\n## run: x\n*/\n"}, .arguments = {{"s", "{1, 2}"}}}};
  const lessons::Lesson lesson{"T", {{.title = "a\nrun: b", .trials = {{own}}}}};
  const lessons::Lesson read = parseLesson(lessons::formatLesson(lesson), "t");
  ASSERT_EQ(read.steps.size(), 1);
  ASSERT_EQ(read.steps[0].trials.size(), 1);
  own.kernel().source.confined = true;
  EXPECT_EQ(read.steps[0].trials[0].experiment, own);
}

TEST(Lessons, MistakesAreRefusedWithTheirLine) {
  const auto reading = [](const std::string& step) {
    return [=] { parseLesson("# T\n## S\n" + step, "mine.lesson"); };
  };
  EXPECT_THAT(reading("question: Why?\n"), RefusesWith("mine.lesson, line 3", "question"));
  EXPECT_THAT(reading("ask: Why?\n"), RefusesWith("line 2", "run:"));
  EXPECT_THAT(reading("run: matmul --grid x\n"), RefusesWith("line 3", "--grid"));
  EXPECT_THAT(reading("run: matmul --remote 'echo hello'\n"), RefusesWith("start a command"));
  EXPECT_THAT(reading("run: matmul\n```\nvoid f();\n"), RefusesWith("line 4", "closing"));
  EXPECT_THAT(reading("run: matmul\ncheck: verdict is pass\n"), RefusesWith("line 4", "KEY = VALUE"));
}

TEST(Lessons, ARecordingOfOtherSizesIsNotShown) {
  const lessons::Lesson lesson = parseLesson("# T\n## S\nneeds: gpu\nrun: vector-add --set n=8\n", "t");
  EXPECT_EQ(lessons::replay(lesson, 0, {.runs = {run(quick("vector-add", "", {{"n", 8}}))}}).size(), 1);
  EXPECT_THAT([&] { lessons::replay(lesson, 0, {.runs = {run(quick("vector-add", "", {{"n", 9}}))}}); },
              RefusesWith("--record"));
}

TEST(Lessons, EveryPathStartsFromTheLessonsFolder) {
  const ScratchFolder folder;
  folder.write("k.cu", "// mine");
  const Experiment read =
      lessons::readLesson(folder.write("a.lesson",
                                       "# T\n## S\nrun: --kernel k.cu --arg x=@x.npy --buffer b=@b.npy "
                                       "--symbol s=@s.csv --expect x=@e.npy --input x=@/i.csv\n"))
          .steps[0]
          .trials[0]
          .experiment;
  EXPECT_EQ(read.kernel().source.text, "// mine");
  EXPECT_THAT(inputFilesOf(read), ::testing::UnorderedElementsAre(folder / "k.cu", folder / "x.npy", folder / "b.npy",
                                                                  folder / "s.csv", folder / "e.npy", "/i.csv"));
}

TEST(Lessons, OneThatIsSavedElsewhereStillFindsItsFiles) {
  const ScratchFolder folder;
  const Experiment sum{.operation = "vector-add", .inputs = {{"a", parseFill("@tests/remote/data/a.csv")}}};
  lessons::writeLesson(folder / "a.lesson", {"T", {{.title = "S", .trials = {{sum}}}}});
  const Experiment read = lessons::readLesson(folder / "a.lesson").steps[0].trials[0].experiment;
  EXPECT_TRUE(std::filesystem::equivalent(read.inputs.at("a").path, "tests/remote/data/a.csv"));
}

TEST(Lessons, TitlesAreReadWithoutTheSteps) {
  const lessons::Lesson titles = lessons::parseTitles("# T\n## A\nrun: --wrong\n```\n## no step\n```\n## B\n");
  ASSERT_EQ(titles.steps.size(), 2);
  EXPECT_EQ(titles.title + titles.steps[0].title + titles.steps[1].title, "TAB");
}

TEST(Lessons, AWholeProgramIsWrittenAndReadBackConfined) {
  Experiment own{.code = UserProgram{.files = {{"my main.cu", "#include \"k.cuh\"\n"}, {"k.cuh", "/* ``` */\n"}},
                                     .defines = {{"N", "4"}},
                                     .arguments = {"--over", "x"},
                                     .input = "1 2\n",
                                     .confined = false}};
  const std::string text = lessons::formatLesson({"T", {{.title = "S", .trials = {{own}}}}});
  own.program().confined = true;
  EXPECT_EQ(parseLesson(text, "t").steps.at(0).trials.at(0).experiment, own) << text;
}

TEST(Lessons, AKernelIncludesOnlyWhatIsInTheLessonsFolder) {
  const ScratchFolder folder;
  folder.write("private.h", "");
  folder.write("week/k.cuh", "");
  const auto verdictOf = [&](const std::string& header, const std::string& options) {
    folder.write("week/a.cu", "#include \"" + header + "\"\n__global__ void k() {}\n");
    const auto lesson = parseLesson("# T\n## S\nrun: --kernel a.cu --device sim " + options, folder / "week/a.lesson");
    return run(lesson.steps.at(0).trials.at(0).experiment).verdict;
  };
  EXPECT_EQ(verdictOf("k.cuh", ""), Verdict::Unchecked);
  EXPECT_EQ(verdictOf("../private.h", ""), Verdict::Fail);
  EXPECT_EQ(verdictOf("private.h", "-I .."), Verdict::Fail);
}

TEST(Lessons, AnAddedStepKeepsItsKernelsHeadersOrIsRefused) {
  const ScratchFolder folder;
  const std::string text = "#include \"k.cuh\"\n__global__ void k() {}\n";
  folder.write("week/code/k.cuh", "");
  folder.write("week/code/a.cu", text);
  folder.write("other/notes.txt", "");
  const std::filesystem::path kernel = folder / "week/code/a.cu";
  const Experiment own{.code = UserKernel{.source = {kernel.string(), text}}};
  const lessons::Step step{.title = "S", .trials = {{own}}};
  Experiment read = lessons::appendStep(folder / "week/a.lesson", step).steps.at(0).trials.at(0).experiment;
  read.device = parseDeviceChoice("sim");
  EXPECT_EQ(run(read).verdict, Verdict::Unchecked);
  EXPECT_THAT([&] { lessons::appendStep(folder / "other/a.lesson", step); }, RefusesWith("headers"));
  EXPECT_FALSE(std::filesystem::exists(folder / "other/a.lesson"));
}

TEST(Lessons, AProgramGetsOnlyWhatIsInTheLessonsFolder) {
  const ScratchFolder folder;
  folder.write("private.txt", "");
  folder.write("week/a.cu", "#include \"k.cuh\"\n");
  folder.write("week/k.cuh", "");
  const auto reading = [&](const std::string& line) {
    return [path = folder / "week/a.lesson", line] { return parseLesson("# T\n## S\nexec: " + line, path); };
  };
  EXPECT_EQ(reading("a.cu")().steps[0].trials[0].experiment.program().files.size(), 2);
  EXPECT_THAT(reading("a.cu ../private.txt"), RefusesWith("line 3", "outside"));
  EXPECT_THAT(reading("a.cu --stdin ../private.txt"), RefusesWith("outside"));
  EXPECT_THAT(reading("a.cu --unconfined"), RefusesWith("--unconfined"));
  EXPECT_THAT(reading("a.cu --remote sh"), RefusesWith("start a command"));
}

}  // namespace
}  // namespace warpglass::testing
