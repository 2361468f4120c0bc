// Marking an attempt at an exercise. It runs on the simulator, so every machine gives the same marks.
#pragma once

#include <functional>

#include "exercises/attempt.h"

namespace warpglass::exercises {

enum class Outcome {
  Pass,
  Fail,        ///< Its result is wrong, or it has a finding of severity `error`.
  Unmet,       ///< It is right, but not done as the part asks.
  Slow,        ///< It is right, but its estimate misses the goal.
  Withheld,    ///< It is fast enough, but wrong at another size.
  Incomplete,  ///< The search for races had to leave something out, or there is no estimate.
  Refused,     ///< It could not be launched.
};
WARPGLASS_NAMES(Outcome, "pass", "fail", "unmet", "slow", "withheld", "incomplete", "refused")

struct Mark {
  Outcome outcome = Outcome::Refused;
  Text reason;  ///< In a sentence, for the student.
  std::optional<Finding> cause;
  std::optional<Result> run;
  double points = 0;
};
using Marks = std::vector<Mark>;  ///< One for each size.

double pointsOf(const Marks& marks);
bool allPass(const Marks& marks);

/// The recorded ones, or else those that the solution gives. A size that cannot be run, and a solution that fails, are
/// the teacher's mistakes, and are refused.
Answers answersOf(Engine& engine, const Exercise& exercise, bool confined, const Context& context);

/// The run of one size, with the solution's buffers as its reference. Throws Refusal.
Experiment experimentOf(const Exercise& exercise, const Answers& answers, std::size_t size, const Attempt& attempt);

/// Both throw Stopped, and a Refusal if nothing can be marked here, as when a program cannot be confined.
/// One size alone does not know whether its points for speed are to be withheld.
Mark markSize(Engine& engine, const Exercise& exercise, const Answers& answers, std::size_t size,
              const Attempt& attempt, const Context& context);
/// `onSize` hears of each size as it is begun.
Marks mark(Engine& engine, const Exercise& exercise, const Answers& answers, const Attempt& attempt,
           const Context& context, const std::function<void(std::size_t)>& onSize = {});

/// Throws a Refusal if the exercise has a solution that does not earn all points.
void checkSolution(Engine& engine, const Exercise& exercise, const Answers& answers, bool confined,
                   const Context& context);

}  // namespace warpglass::exercises
