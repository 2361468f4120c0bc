// An exercise: a task, code to start from, and the sizes that a solution is marked at. docs/exercises.md has the
// format.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lessons/lesson.h"

namespace warpglass::exercises {

constexpr std::string_view kExerciseExtension = ".exercise";
constexpr std::int64_t kMaxExerciseBytes = 16 << 20;
constexpr std::size_t kMaxSizes = 200;

/// Something that a run must show, beyond a right result.
struct Requirement {
  lessons::Claim claim;
  std::string otherwise;  ///< What the student is told.
};

struct SpeedGoal {
  double most = 0;
  bool ofSolution = false;  ///< `most` is a multiple of the solution's estimate, and otherwise in µs.
};

/// Sizes that are judged alike, and share their points equally.
struct Part {
  std::string title;
  double points = 1;
  bool hidden = false;                ///< It is left out of the students' copy.
  std::vector<std::string> compared;  ///< The buffers that must come out as the solution's do.
  double tolerance = 0;               ///< For printed numbers.
  std::vector<FindingKind> avoided;
  std::vector<Requirement> requirements;
  std::optional<SpeedGoal> speed;
};

/// One run.
struct Size {
  std::size_t part = 0;
  std::string label;      ///< "n=1000, grid 4". May be empty.
  std::string arguments;  ///< All that describes it, by which a recorded answer is known to be its own.
  Experiment experiment;  ///< Without the code that is to be marked.
  std::optional<std::string> output;
  double points = 0;
};

/// What the solution gave at one size, as far as marking needs it.
struct Answer {
  std::string arguments;
  std::map<std::string, Array> buffers;
  std::optional<std::string> output;
  std::optional<double> estimatedUs;
};
using Answers = std::vector<Answer>;  ///< One for each size.

struct Exercise {
  std::string title;
  std::vector<std::string> task;  ///< Paragraphs.
  std::vector<SourceFile> starter, solution;
  std::vector<SourceFile> given;  ///< Built with every program, in place of its own files of these names.
  std::vector<Part> parts;
  std::vector<Size> sizes;
  std::optional<Answers> answers;  ///< In the students' copy, which has no solution.

  bool isOfPrograms() const { return sizes.front().experiment.is<UserProgram>(); }
  double points() const;
  std::string titleOf(std::size_t size) const;  ///< "Any length: n=1000"
};

/// `fileName` is for messages. Throws a Refusal that names the line. Compiles and runs nothing, and reads no file.
Exercise parseExercise(std::string_view text, const std::string& fileName);

/// The students' copy of an exercise's text: without solution, hidden parts and comments, and with what stands in for
/// the solution. Throws a Refusal if that would be too large to open.
std::string formatHandout(std::string_view text, const Exercise& exercise, const Answers& answers);

std::string formatPoints(double points);  ///< To two decimals at the most.

}  // namespace warpglass::exercises
