#include "exercises/marking.h"

#include <algorithm>

#include "exercises/expected_output.h"
#include "exercises/watchdog.h"
#include "lessons/performance.h"
#include "warpglass/program.h"
#include "warpglass/requests.h"

namespace warpglass::exercises {
namespace {

Refusal solutionFails(const Exercise& exercise, std::size_t size, const Text& why) {
  return Refusal(say("The exercise's own solution does not pass “%1”. %2", exercise.titleOf(size), why));
}

void refuseBadSize(Engine& engine, const Exercise& exercise, std::size_t size, const Context& context) {
  try {
    engine.ask(PreviewRun{experimentOf(exercise, size, {exercise.starter})}, context);
  } catch (const Refusal& why) {
    if (why.culprit() == Culprit::Link || why.culprit() == Culprit::Confinement) throw;
    throw Refusal(say("The exercise cannot be run at “%1”. %2", exercise.titleOf(size), why.message()));
  }
}

Answer askSolution(Engine& engine, const Exercise& exercise, std::size_t index, bool confined, const Context& context) {
  const Size& size = exercise.sizes[index];
  const Part& part = exercise.parts[size.part];
  Answer answer{size.arguments};
  const bool needsOutput = exercise.isOfPrograms() && !size.output, needsTime = part.speed && part.speed->ofSolution;
  if (!needsOutput && !needsTime && part.compared.empty()) return answer;

  Experiment experiment = experimentOf(exercise, index, {.files = exercise.solution, .confined = confined});
  experiment.inspect = Inspect::Off;
  const auto [run, refusal] = runUnlessStalled(engine, {experiment}, 0, context);
  if (!run || run->verdict == Verdict::Fail) throw solutionFails(exercise, index, run ? run->summary : refusal);
  for (const std::string& name : part.compared) {
    if (const TensorInfo* tensor = run->tensor(name); !tensor || !tensor->isWritten()) {
      throw solutionFails(exercise, index, say("It writes no buffer “%1” to compare.", name));
    }
    answer.buffers[name] = engine.ask(ReadTensor{run->id, name}, context);
  }
  if (needsOutput) answer.output = run->program->output;
  if (needsTime && !run->estimate)
    throw solutionFails(exercise, index,
                        joined({say("Its time could not be estimated."), joined(run->notes, " ")}, " "));
  if (needsTime) answer.estimatedUs = run->estimate->us;
  return answer;
}

/// Decides a run's mark. The first thing that is amiss gives the reason.
class Judge {
 public:
  Judge(const Part& part, const Size& size, const Answer& answer, Result run)
      : part_(part), size_(size), answer_(answer), run_(std::move(run)) {}

  Mark judge(Engine& engine) && {
    if (isRight() && avoidsWhatItMust() && meetsRequirements(engine) && wasSearched() && isFastEnough()) {
      mark_.outcome = Outcome::Pass;
      mark_.points = size_.points;
    }
    mark_.reason = detail_.empty() ? run_.summary : joined({run_.summary, detail_}, " ");
    mark_.run = std::move(run_);
    return std::move(mark_);
  }

 private:
  bool miss(Outcome outcome, Text why, Text detail = {}) {
    detail_ = std::move(detail);
    mark_.outcome = outcome;
    run_.summary = std::move(why);
    if (outcome != Outcome::Incomplete) run_.verdict = Verdict::Fail;
    return false;
  }

  bool isRight() {
    if (run_.verdict == Verdict::Fail) {
      if (hasError(run_.findings)) mark_.cause = run_.findings.front();
      return miss(Outcome::Fail, run_.summary);
    }
    if (const std::optional<std::string>& output = size_.output ? size_.output : answer_.output) {
      const ExpectedOutput expected{*output, part_.tolerance};
      if (const auto difference = expected.differenceFrom(run_.program ? run_.program->output : run_.printed)) {
        return miss(Outcome::Fail, *difference);
      }
      if (run_.verdict == Verdict::Unchecked)
        run_.summary = say("It printed what is expected, and no mistake was found.");
      run_.verdict = Verdict::Pass;
    }
    return run_.verdict == Verdict::Pass ||
           miss(Outcome::Refused, say("There is no reference to compare its result with."));
  }

  bool avoidsWhatItMust() {
    const auto found = std::ranges::find_first_of(run_.findings, part_.avoided, {}, &Finding::kind);
    if (found == run_.findings.end()) return true;
    mark_.cause = *found;
    return miss(Outcome::Unmet, say("The result is right, but this part asks for more."), found->message);
  }

  bool meetsRequirements(Engine& engine) {
    for (const auto& [claim, otherwise] : part_.requirements) {
      const std::vector<Text> broken = lessons::brokenClaims({.trials = {{.claims = {claim}}}}, {run_}, engine);
      if (broken.empty()) continue;
      // As a pattern, it can be translated.
      return miss(Outcome::Unmet, say("The result is right, but this part asks for more."),
                  otherwise.empty() ? broken.front() : Text{otherwise});
    }
    return true;
  }

  bool wasSearched() { return !run_.partlySearched() || miss(Outcome::Incomplete, run_.search->leftOut); }

  bool isFastEnough() {
    if (!part_.speed) return true;
    if (!run_.estimate)
      return miss(Outcome::Incomplete, say("Its time could not be estimated."), joined(run_.notes, " "));
    const Estimate& estimate = *run_.estimate;
    const double goalUs = part_.speed->most * (part_.speed->ofSolution ? answer_.estimatedUs.value_or(0) : 1);
    const Text found = say("Its time: %1.", describe(estimate));
    if (estimate.us > goalUs) {
      return miss(Outcome::Slow, say("It is right, but misses the goal of %1.", duration(goalUs)),
                  joined({found, estimate.cause}, " "));
    }
    run_.summary = say("It is right, and meets the goal of %1.", duration(goalUs));
    detail_ = found;
    return true;
  }

  const Part& part_;
  const Size& size_;
  const Answer& answer_;
  Result run_;
  Mark mark_;
  Text detail_;  ///< For the reason, and too long for the run's summary.
};

/// Leaving out a guard or a barrier must not pay.
void withholdPointsForSpeed(const Exercise& exercise, Marks& marks) {
  const auto isWrong = [](const Mark& each) {
    return each.outcome == Outcome::Fail || each.outcome == Outcome::Refused;
  };
  if (std::ranges::none_of(marks, isWrong)) return;
  for (std::size_t size = 0; size < marks.size(); ++size) {
    Mark& its = marks[size];
    if (!exercise.parts[exercise.sizes[size].part].speed || its.outcome != Outcome::Pass) continue;
    its.outcome = Outcome::Withheld;
    its.points = 0;
    its.reason = say("It is fast enough, but speed counts only once it is right at every size.");
  }
}

}  // namespace

double pointsOf(const Marks& marks) {
  double sum = 0;
  for (const Mark& each : marks) sum += each.points;
  return sum;
}

bool allPass(const Marks& marks) {
  return std::ranges::count(marks, Outcome::Pass, &Mark::outcome) == std::ssize(marks);
}

Answers answersOf(Engine& engine, const Exercise& exercise, bool confined, const Context& context) {
  for (std::size_t size = 0; size < exercise.sizes.size(); ++size) refuseBadSize(engine, exercise, size, context);
  if (exercise.answers && exercise.solution.empty()) return *exercise.answers;
  Answers answers;
  answers.reserve(exercise.sizes.size());
  for (std::size_t size = 0; size < exercise.sizes.size(); ++size) {
    answers.push_back(askSolution(engine, exercise, size, confined, context));
  }
  return answers;
}

Experiment experimentOf(const Exercise& exercise, const Answers& answers, std::size_t size, const Attempt& attempt) {
  Experiment experiment = experimentOf(exercise, size, attempt);
  if (!experiment.is<UserKernel>()) return experiment;
  for (const auto& [name, values] : answers[size].buffers) {
    experiment.kernel().expected[name] = {.kind = Fill::Kind::File, .path = name + "-expected", .contents = values};
  }
  return experiment;
}

Mark markSize(Engine& engine, const Exercise& exercise, const Answers& answers, std::size_t size,
              const Attempt& attempt, const Context& context) {
  Sweep alone;
  try {
    alone.base = experimentOf(exercise, answers, size, attempt);
  } catch (const Refusal& why) {
    return {.reason = why.message()};
  }
  auto [run, refusal] = runUnlessStalled(engine, alone, 0, context);
  if (!run) return {.reason = refusal};
  const Size& its = exercise.sizes[size];
  return Judge(exercise.parts[its.part], its, answers[size], std::move(*run)).judge(engine);
}

Marks mark(Engine& engine, const Exercise& exercise, const Answers& answers, const Attempt& attempt,
           const Context& context, const std::function<void(std::size_t)>& onSize) {
  Marks marks;
  for (std::size_t size = 0; size < exercise.sizes.size(); ++size) {
    if (onSize) onSize(size);
    marks.push_back(markSize(engine, exercise, answers, size, attempt, context));
  }
  withholdPointsForSpeed(exercise, marks);
  return marks;
}

void checkSolution(Engine& engine, const Exercise& exercise, const Answers& answers, bool confined,
                   const Context& context) {
  for (std::size_t size = 0; !exercise.solution.empty() && size < exercise.sizes.size(); ++size) {
    const Mark own =
        markSize(engine, exercise, answers, size, {.files = exercise.solution, .confined = confined}, context);
    if (own.outcome != Outcome::Pass) throw solutionFails(exercise, size, own.reason);
  }
}

}  // namespace warpglass::exercises
