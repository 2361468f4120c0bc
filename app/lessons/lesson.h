// A lesson: a few steps that each set up an experiment, ask a question and answer it. docs/lessons.md has the format.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "warpglass/sweep.h"

namespace warpglass::lessons {

constexpr std::string_view kLessonExtension = ".lesson";
constexpr std::int64_t kMaxLessonBytes = 1 << 20;

/// What the answer says of a run, in a form that can be checked: `launch/threads = 32`.
struct Claim {
  enum class Relation { Equal, Below, Above, Has };
  std::string subject;
  Relation relation = Relation::Equal;
  std::string expected;
  int line = 0;
};
WARPGLASS_NAMES(Claim::Relation, "=", "<", ">", "has")

Claim parseClaim(const std::string& text, int line);  ///< Throws Refusal.

/// One run or, with axes, one sweep.
struct Trial {
  Experiment experiment;
  std::vector<SweepAxis> axes;
  std::vector<Claim> claims;
  bool onlyEstimated = false;
};

/// What the views are to point at.
struct Focus {
  enum class Scope { Thread, Warp, Block };
  std::optional<std::int64_t> element;
  std::string tensor;                         ///< The element's. Empty for the output.
  std::optional<std::int64_t> block, thread;  ///< Their numbers in the grid and in the block, with x fastest.
  Scope scope = Scope::Thread;
  int line = 0;
  std::string file;           ///< The line's, where there are several.
  int barrier = 0, step = 0;  ///< A moment of Stepping.
  int launch = 0;             ///< From 1; 0 for the main one.
};
WARPGLASS_NAMES(Focus::Scope, "thread", "warp", "block")

struct Step {
  std::string title, setting, question, answer;
  std::vector<Trial> trials;  ///< In order; the last stays on show.
  std::vector<std::string> views;
  Focus focus;
  bool needsGpu = false;
  std::string code;        ///< Words of the line that the question is about.
  std::string picture;     ///< Its path from the lesson's folder, which it lies in or below.
  std::string invitation;  ///< What to try in the window after the answer. No handout has it.

  bool runsNothing() const { return trials.empty(); }
};

struct Lesson {
  std::string title;
  std::vector<Step> steps;
};

/// Its paths start from the folder of `file`. Throws a Refusal that names the file and the line. Compiles and runs
/// nothing.
Lesson parseLesson(std::string_view text, const std::filesystem::path& file);
/// Only its own title and its steps', which is quick enough for a menu.
Lesson parseTitles(std::string_view text);
Lesson readLesson(const std::filesystem::path& path);
std::string formatLesson(const Lesson& lesson);
/// With paths that start from the file's folder. Throws Refusal.
void writeLesson(const std::filesystem::path& path, Lesson lesson);
/// Adds a step after the file's own text, which stays as it is, or starts the file. Gives the lesson as it then reads.
/// Throws a Refusal, and writes nothing, if it would not open or would lack its kernel's headers.
Lesson appendStep(const std::filesystem::path& path, Step step);

/// NAME.recorded.warpglass: the notebook beside a lesson that holds the runs of its steps that need a GPU.
std::filesystem::path recordingPathOf(std::filesystem::path lesson);

}  // namespace warpglass::lessons
