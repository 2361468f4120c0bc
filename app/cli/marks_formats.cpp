#include "cli/marks_formats.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>

#include "warpglass/files.h"
#include "warpglass/outputs.h"
#include "warpglass/plain_text.h"

namespace warpglass::cli {
namespace {

using exercises::formatPoints;
using exercises::Outcome;

/// With its place, and on a second line what would help.
std::string adviceOn(const exercises::Mark& mark, std::string_view indent) {
  const std::string remedy = printable(remedyOf(mark).english(), LineBreaks::Escape);
  return printable(placeOf(mark) + mark.reason.english(), LineBreaks::Escape) +
         (remedy.empty() ? "" : fmt::format("\n{}{}", indent, remedy));
}

}  // namespace

std::string MarkedWork::score() const {
  return fmt::format("{} of {} points", formatPoints(pointsOf(marks)), formatPoints(exercise.points()));
}

std::string placeOf(const exercises::Mark& mark) {
  if (!mark.cause || mark.cause->line == 0) return "";
  const std::string& file =
      mark.cause->file.empty() && mark.run->source ? mark.run->source->fileName : mark.cause->file;
  return fmt::format("{}{}line {}: ", file, file.empty() ? "" : ", ", mark.cause->line);
}

Text remedyOf(const exercises::Mark& mark) {
  if (mark.outcome == Outcome::Slow && mark.run->estimate) return mark.run->estimate->remedy;
  return mark.cause ? mark.cause->remedy : Text();
}

std::string reportMarks(const MarkedWork& work) {
  constexpr std::string_view kIndent = "            ";
  std::string text = fmt::format("{}: {}\n\n", printable(work.exercise.title), work.score()), last;
  for (std::size_t size = 0; size < work.marks.size(); ++size) {
    const exercises::Mark& mark = work.marks[size];
    text += fmt::format("{:<{}}{}  ({} of {})\n", nameOf(mark.outcome), kIndent.size(), work.exercise.titleOf(size),
                        formatPoints(mark.points), formatPoints(work.exercise.sizes[size].points));
    if (mark.outcome == Outcome::Pass && !work.exercise.parts[work.exercise.sizes[size].part].speed) continue;
    const std::string advice = adviceOn(mark, kIndent);
    text += fmt::format("{}{}\n", kIndent, advice == std::exchange(last, advice) ? "The same." : advice);
  }
  return text;
}

std::string marksHeading(const exercises::Exercise& exercise) {
  std::vector<std::string> cells{"submission", "id", "late", "verdict", "points", "out_of", "summary"};
  for (std::size_t size = 0; size < exercise.sizes.size(); ++size) {
    cells.push_back(exercise.titleOf(size));
    if (exercise.parts[exercise.sizes[size].part].speed) cells.push_back(exercise.titleOf(size) + " (estimated_us)");
  }
  return csvLine(cells);
}

std::string marksRow(const MarkedWork& work) {
  const auto& [exercise, student, marks] = work;
  const auto missed = std::ranges::find_if(marks, [](const auto& mark) { return mark.outcome != Outcome::Pass; });
  std::vector<std::string> cells{student.name,
                                 student.id,
                                 student.late ? "late" : "",
                                 std::string(nameOf(missed == marks.end() ? Outcome::Pass : missed->outcome)),
                                 formatPoints(pointsOf(marks)),
                                 formatPoints(exercise.points()),
                                 missed == marks.end() ? "" : placeOf(*missed) + missed->reason.english()};
  for (std::size_t size = 0; size < marks.size(); ++size) {
    cells.push_back(formatPoints(marks[size].points));
    if (!exercise.parts[exercise.sizes[size].part].speed) continue;
    const std::optional<Result>& run = marks[size].run;
    cells.push_back(run && run->estimate ? fmt::format("{:.4g}", run->estimate->us) : "");
  }
  return csvLine(cells);
}

std::string formatGradescope(const MarkedWork& work) {
  const auto rounded = [](double points) { return std::round(100 * points) / 100; };
  nlohmann::ordered_json json{{"extra_data", {{"generator", kMarkingSignature}}},
                              {"score", rounded(pointsOf(work.marks))},
                              {"output", printable(work.exercise.title)},
                              {"output_format", "text"},
                              {"test_output_format", "text"},
                              {"test_name_format", "text"}};
  for (std::size_t index = 0; index < work.marks.size(); ++index) {
    const exercises::Mark& mark = work.marks[index];
    const exercises::Size& size = work.exercise.sizes[index];
    json["tests"].push_back({{"name", printable(work.exercise.titleOf(index))},
                             {"score", rounded(mark.points)},
                             {"max_score", rounded(size.points)},
                             {"status", mark.outcome == Outcome::Pass ? "passed" : "failed"},
                             {"output", adviceOn(mark, "")},
                             {"visibility", work.exercise.parts[size.part].hidden ? "after_published" : "visible"},
                             {"extra_data", {{"outcome", nameOf(mark.outcome)}}}});
  }
  return json.dump(2) + '\n';
}

}  // namespace warpglass::cli
