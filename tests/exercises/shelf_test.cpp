// Every built-in exercise, with its solution and with the mistakes that students make in it.
#include "exercises/shelf.h"

#include "exercises/marking.h"
#include "programs/programs.h"

namespace warpglass::testing {
namespace {

using exercises::Outcome;

struct Slip {
  std::string_view exercise;
  std::string_view right, wrong;  ///< The first `right` of the solution becomes `wrong`.
  std::size_t size;               ///< That catches it.
  Outcome outcome;
  std::string_view sign;  ///< The finding's kind, or else words of the reason.
};

constexpr Slip kSlips[] = {
    {"add-vectors", "blockIdx.x * blockDim.x + ", "", 1, Outcome::Fail, "never"},
    {"add-vectors", "blockDim.x", "32", 1, Outcome::Fail, "out-of-bounds"},
    {"scale-and-add", "if (i < n) ", "", 2, Outcome::Fail, "out-of-bounds"},
    {"scale-and-add", " + y[i]", "", 0, Outcome::Fail, "wrong"},
    {"grid-stride", "gridDim.x * blockDim.x", "gridDim.x", 3, Outcome::Unmet, "same-value-stores"},
    {"grid-stride", "i += step", "i += 2 * step", 0, Outcome::Fail, "never"},
    {"grid-stride", "i = first; i < n; i += step",
     "i = first * (n / step + 1); i < min(n, (first + 1) * (n / step + 1)); ++i", 3, Outcome::Unmet, "uncoalesced"},
    {"whole-program", "(n + 255) / 256", "n / 256", 1, Outcome::Fail, "“3000”, where “9000000”"},
    {"whole-program", "cudaFree(device);", "", 2, Outcome::Unmet, "leak"},
    {"add-matrices", "row * columns", "row * rows", 1, Outcome::Fail, ""},
    {"add-matrices", "row * columns + col", "col * rows + row", 3, Outcome::Unmet, "uncoalesced"},
    {"pitched-rows", "row * inPitch", "row * width * 4", 1, Outcome::Fail, ""},
    {"pitched-rows", "(char*)out", "out", 0, Outcome::Fail, "out-of-bounds"},
    {"constant-filter", "at >= 0 && ", "", 0, Outcome::Fail, "out-of-bounds"},
    {"constant-filter", "weights[j]", "weights[4 - j]", 2, Outcome::Fail, "wrong"},
    {"tiled-product", "__syncthreads();  // All have read.", "", 0, Outcome::Fail, "race"},
    {"tiled-product", " && first + x < k", "", 1, Outcome::Fail, "out-of-bounds"},
    {"tiled-product", "as[y][i] * bs[i][x]", "a[row * k + first + i] * b[(first + i) * n + col]", 0, Outcome::Unmet,
     "once for each block"},
    {"transpose-tiles", "[33]", "[32]", 3, Outcome::Unmet, "bank-conflict"},
    {"transpose-tiles", "__syncthreads();", "", 0, Outcome::Fail, "race"},
    {"block-sum", "i < n ? in[i] : 0", "in[i]", 1, Outcome::Fail, "out-of-bounds"},
    {"block-sum", "__syncthreads();", "if (t < 2 * gap) __syncthreads();", 0, Outcome::Fail, "barrier"},
    {"block-sum", "if (t < gap) part[t] += part[t + gap];", "if (t % (256 / gap) == 0) part[t] += part[t + 128 / gap];",
     2, Outcome::Unmet, "upper half"},
    {"private-histogram", "atomicAdd(&mine[value], 1);", "++mine[value];", 0, Outcome::Fail, "race"},
    {"private-histogram", "value >= 0 && ", "", 2, Outcome::Fail, "out-of-bounds"},
    {"private-histogram", "&mine[value]", "&counts[value]", 3, Outcome::Slow, "estimated"},
    {"warp-sum", "gap = 16", "gap = 8", 0, Outcome::Fail, "wrong"},
    {"warp-sum", "int col = lane; col < columns; col += 32", "int col = 0; lane == 0 && col < columns; ++col", 3,
     Outcome::Unmet, "All 32 lanes"},
    {"scan-in-three", "__syncthreads();  // All have read.", "", 0, Outcome::Fail, "race"},
    {"scan-in-three", "blockIdx.x - 1", "blockIdx.x", 3, Outcome::Fail, "wrong"},
    {"heat-step", "i < 10 * 34", "i < 256", 0, Outcome::Fail, "uninitialized"},
    {"heat-step", "x < width - 1", "x < width", 1, Outcome::Fail, ""},
    {"heat-step", "tile[r][c - 1] - value + (tile[r][c + 1]", "in[y * width + x - 1] - value + (in[y * width + x + 1]",
     3, Outcome::Unmet, "once for each block"},
    {"sparse-rows", "e < end", "e <= end", 0, Outcome::Fail, "out-of-bounds"},
    {"sparse-rows", "x[indices[e]]", "x[row]", 0, Outcome::Fail, "wrong"},
    {"sparse-rows", "e += 32)", "e += 16)", 2, Outcome::Fail, "wrong"},
};

std::vector<std::string> exerciseNames() {
  std::vector<std::string> names;
  for (const exercises::ShelvedExercise& known : exercises::builtInExercises()) names.emplace_back(known.name);
  return names;
}

class BuiltInExercise : public ::testing::TestWithParam<std::string> {};

TEST_P(BuiltInExercise, PassesItsSolutionAndCatchesTypicalMistakes) {
  const exercises::Exercise exercise = exercises::readExercise(GetParam());
  if (exercise.isOfPrograms()) SKIP_WITHOUT_CONFINEMENT();
  const exercises::Answers answers = answersOf(engine(), exercise, true, {});
  const exercises::Marks marks = mark(engine(), exercise, answers, {exercise.solution}, {});
  for (const exercises::Mark& each : marks) EXPECT_EQ(each.outcome, Outcome::Pass) << each.reason.english();
  EXPECT_DOUBLE_EQ(pointsOf(marks), 10);

  EXPECT_GE(std::ranges::count(kSlips, GetParam(), &Slip::exercise), 2);
  for (const Slip& slip : kSlips) {
    if (slip.exercise != GetParam()) continue;
    exercises::Attempt attempt{exercise.solution};
    std::string& text = attempt.files.front().text;
    text.replace(text.find(slip.right), slip.right.size(), slip.wrong);
    const exercises::Mark caught = markSize(engine(), exercise, answers, slip.size, attempt, {});
    const std::string said =
        (caught.cause ? std::string(nameOf(caught.cause->kind)) + ": " : "") + caught.reason.english();
    EXPECT_EQ(nameOf(caught.outcome), nameOf(slip.outcome)) << slip.right << ": " << said;
    EXPECT_THAT(said,
                ::testing::AllOf(::testing::HasSubstr(slip.sign), ::testing::Not(::testing::StartsWith("compile"))))
        << slip.right;
  }
}
INSTANTIATE_TEST_SUITE_P(Shelf, BuiltInExercise, ::testing::ValuesIn(exerciseNames()));

TEST(BuiltInExercises, AreAllOnTheShelf) {
  std::vector<std::string> files;
  for (const auto& entry : std::filesystem::directory_iterator("resources/exercises")) {
    if (entry.path().extension() == exercises::kExerciseExtension) files.push_back(entry.path().stem());
  }
  EXPECT_THAT(exerciseNames(), ::testing::UnorderedElementsAreArray(files));
}

}  // namespace
}  // namespace warpglass::testing
