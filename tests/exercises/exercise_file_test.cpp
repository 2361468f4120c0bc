#include "exercises/exercise.h"
#include "support/running.h"

namespace warpglass::testing {
namespace {

using exercises::parseExercise;
using ::testing::HasSubstr;

const std::string kHead = "# T\n```cuda starter k.cu\n// Start\n```\n";  // Four lines.

const std::string kWithSecrets = kHead + R"(// A secret note.
task: One
  two.
```cuda solution k.cu
secret code
```
options: --arg x=i32[n] --block 4
compare: x
## Open
points: 3
run: --arg n=4 --grid 1
run: --arg n=1 --over grid=1,2
## A secret part
hidden: yes
run: --arg n=7 --define secret
)";

TEST(ExerciseFile, SharesSettingsAndPointsAmongSizes) {
  const exercises::Exercise exercise = parseExercise(kWithSecrets, "t");
  ASSERT_EQ(exercise.sizes.size(), 4);
  EXPECT_EQ(exercise.task, std::vector<std::string>{"One two."});
  EXPECT_EQ(exercise.points(), 4);
  EXPECT_EQ(exercise.sizes[2].points, 1);
  EXPECT_EQ(exercise.titleOf(0), "Open: n=4, grid 1");
  EXPECT_EQ(exercise.titleOf(2), "Open: n=1, grid=2");
  EXPECT_EQ(exercise.sizes[2].experiment.grid, Dim3{2});
  EXPECT_EQ(exercise.sizes[3].experiment.kernel().arguments, (std::vector<Binding>{{"x", "i32[n]"}, {"n", "7"}}));
  EXPECT_EQ(exercise.sizes[3].experiment.device.kind, DeviceChoice::Kind::Simulator);
  EXPECT_EQ(exercise.parts[1].compared, std::vector<std::string>{"x"});
}

TEST(ExerciseFile, AProgramsOwnArgumentsComeLast) {
  const auto exercise = parseExercise(
      kHead + "options: -D A=1 -- in.txt\n## P\n```stdin\n7\n```\n```output\n8\n```\nexec: -D B=2 -- 5\n", "t");
  const UserProgram& program = exercise.sizes[0].experiment.program();
  EXPECT_EQ(program.arguments, (std::vector<std::string>{"in.txt", "5"}));
  EXPECT_EQ(program.defines.size(), 2);
  EXPECT_EQ(program.input, "7\n");
  EXPECT_TRUE(program.confined);
}

TEST(ExerciseFile, TheStudentsCopyKeepsTheAnswersAndNoSecret) {
  std::string fromWindows = "\xEF\xBB\xBF";
  for (const char c : kWithSecrets) fromWindows += c == '\n' ? std::string("\r\n") : std::string(1, c);
  const exercises::Exercise exercise = parseExercise(fromWindows, "t");
  exercises::Answers answers;
  answers.reserve(exercise.sizes.size());
  const Array values{DataType::U8, {2}, {std::byte{0}, std::byte{255}}};
  for (const exercises::Size& size : exercise.sizes)
    answers.push_back({size.arguments, {{"x", values}}, "\xff\n```\n", 1.5});

  std::string handout = formatHandout(fromWindows, exercise, answers);
  EXPECT_THAT(handout, ::testing::Not(HasSubstr("secret")));
  const exercises::Exercise copy = parseExercise(handout, "h");
  EXPECT_EQ(copy.starter, exercise.starter);
  ASSERT_EQ(copy.answers->size(), 3);
  EXPECT_EQ(copy.answers->back().buffers.at("x"), values);
  EXPECT_EQ(copy.answers->back().output, "\xff\n```\n");
  EXPECT_EQ(copy.answers->back().estimatedUs, 1.5);

  const auto changed = [&](std::string_view from, std::string_view to) {
    return [text = std::string(handout).replace(handout.find(from), from.size(), to)] { parseExercise(text, "h"); };
  };
  EXPECT_THAT(changed("n=4", "n=5"), RefusesWith("have been changed"));
  EXPECT_THAT(changed("00ff", "00f"), RefusesWith("damaged"));
  EXPECT_THAT(changed("[2]", "[4611686018427387905,2]"), RefusesWith("damaged"));
}

TEST(ExerciseFile, AMistakeIsRefusedWithItsLine) {
  for (const auto& [rest, cause] : std::vector<std::pair<std::string, std::string>>{
           {"", "parts that each start"},
           {"## P\n", "line 5: This part has no"},
           {"## P\npoint: 2\n", "line 6: “point” is not one of"},
           {"## P\npoints: 1,5\n", "line 6: points takes a number"},
           {"## P\npoints: inf\n", "at the most"},
           {"## P\nspeed: fast\n", "1.25x"},
           {"## P\navoid: bugs\n", "bank-conflict"},
           {"## P\nrun: --grid 1\n", "line 5: This part has no reference"},
           {"## P\nexec:\n", "no reference"},
           {"## P\ncompare: x\nrun: --grid 1\n", "no block marked “solution”"},
           {"## P\nrun: reduce\noptions: --block 8\n", "line 7: Options go above"},
           {"## P\nrun: reduce\nexec:\n", "either"},
           {"## P\nrun: reduce\n```output\n```\n", "no “run:” or “exec:” line after it"},
           {"## P\nrun: reduce --input in=@/home/x.csv\n", "cannot read /home/x.csv"},
           {"## P\nrun: reduce --arg in=@x.csv\n", "cannot read x.csv"},
           {"## P\nrun: reduce -I /\n", "cannot use -I"},
           {"## P\nrun: reduce --remote sh\n", "cannot use --remote"},
           {"## P\nexec: --unconfined\n", "cannot use --unconfined"},
           {"## P\nexec: --stdin x\n", "cannot use --stdin"},
           {"```given ../x.h\n```\n", "line 5: “../x.h” is not a plain"},
           {"```cuda\n```\n", "starter, solution"},
           {"```given x.h\n```cuda solution\nsecret\n```\n", "line 5: This kernel has no closing"},
       }) {
    EXPECT_THAT([text = kHead + rest] { parseExercise(text, "t"); }, RefusesWith(cause)) << rest;
  }
}

}  // namespace
}  // namespace warpglass::testing
