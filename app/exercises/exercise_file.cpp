// Reading an exercise's text, and writing the students' copy of it.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "exercises/answers_text.h"
#include "exercises/exercise.h"
#include "exercises/size_text.h"
#include "lessons/entries.h"
#include "options/experiment_options.h"
#include "warpglass/command.h"
#include "warpglass/plain_text.h"

namespace warpglass::exercises {
namespace {

using lessons::Entry;

constexpr double kMostPoints = 1e6;
constexpr const char* kUnnamedFile = "answer.cu";

enum class Key { Task, Options, Run, Exec, Points, Hidden, Compare, Tolerance, Avoid, Check, Otherwise, Speed };
WARPGLASS_NAMES(Key, "task", "options", "run", "exec", "points", "hidden", "compare", "tolerance", "avoid", "check",
                "otherwise", "speed")

enum class BlockRole { Starter, Solution, Given, Stdin, Output, Answers };
WARPGLASS_NAMES(BlockRole, "starter", "solution", "given", "stdin", "output", "answers")

template <class Enum>
Enum choose(std::string_view word) {
  if (const auto choice = fromName<Enum>(word)) return *choice;
  std::vector<Text> known;
  for (const std::string_view name : namesOf(Enum{})) known.push_back(verbatim(name));
  throw Refusal(say("“%1” is not one of %2.", word, joined(known)));
}

/// What follows a block's fence: perhaps a language, for editors, then its role, then perhaps a file's name.
std::pair<BlockRole, std::string> labelOf(const Entry& block) {
  std::vector<std::string> words = splitCommand(block.name);
  if (words.size() > 1 && !fromName<BlockRole>(words.front())) words.erase(words.begin());
  words.resize(2);
  return {choose<BlockRole>(words[0]), words[1].empty() ? kUnnamedFile : words[1]};
}

/// "1.25x" or "40 us".
SpeedGoal parseSpeedGoal(std::string_view text) {
  const std::size_t end = std::min(text.find_first_not_of("0123456789."), text.size());
  const std::string_view unit = trimmed(text.substr(end));
  const bool isMultiple = unit == "x" || unit == "×";
  if (end == 0 || !(isMultiple || unit == "us" || unit == "µs" || unit == "ms")) {
    throw Refusal(say("speed takes a multiple of the solution's time, as in 1.25x, or a time, as in 40 us."));
  }
  return {options::parseAmount("speed", std::string(text.substr(0, end))) * (unit == "ms" ? 1000 : 1), isMultiple};
}

std::vector<std::string> wordsIn(std::string list) {
  std::ranges::replace(list, ',', ' ');
  return splitCommand(list);
}

class ExerciseReader {
 public:
  explicit ExerciseReader(std::string_view text) : entries_(text) {}

  int line() const { return line_ > 0 ? line_ : entries_.line(); }

  Exercise read() {
    while (const std::optional<Entry> entry = entries_.next()) {
      switch (entry->kind) {
        case Entry::Kind::Title: exercise_.title = entry->text; break;
        case Entry::Kind::Heading: beginPart(*entry); break;
        case Entry::Kind::Block: readBlock(*entry); break;
        case Entry::Kind::Setting: readSetting(choose<Key>(entry->name), *entry); break;
      }
    }
    finishPart();
    if (exercise_.title.empty() || exercise_.parts.empty()) {
      throw Refusal(say("An exercise needs a title after “# ”, and parts that each start with “## ”."));
    }
    checkWhole();
    return std::move(exercise_);
  }

 private:
  /// What comes before the first part holds for all of them.
  Part& part() { return exercise_.parts.empty() ? common_ : exercise_.parts.back(); }

  [[noreturn]] void refuseAt(int line, Text why) {
    line_ = line;
    throw Refusal(std::move(why));
  }

  void beginPart(const Entry& heading) {
    finishPart();
    if (exercise_.parts.empty()) commonOptions_ = options_;
    options_ = commonOptions_;
    exercise_.parts.emplace_back(common_).title = heading.text;
    partLines_.push_back(heading.line);
    firstSize_ = exercise_.sizes.size();
  }

  void finishPart() {
    const int line = partLines_.empty() ? 1 : partLines_.back();
    if (input_ || output_)
      refuseAt(line, say("A block of input or output here has no “run:” or “exec:” line after it."));
    if (exercise_.parts.empty()) return;
    const std::span<Size> sizes = std::span(exercise_.sizes).subspan(firstSize_);
    if (sizes.empty()) refuseAt(line, say("This part has no “run:” or “exec:” line."));
    for (Size& size : sizes) size.points = part().points / static_cast<double>(sizes.size());
  }

  void readBlock(const Entry& block) {
    line_ = block.line;
    const auto [role, name] = labelOf(block);
    const auto addTo = [&, name = name](std::vector<SourceFile>& files) {
      if (std::filesystem::path(name).filename() != name || name.starts_with('.') || printable(name) != name) {
        throw Refusal(say("“%1” is not a plain file name.", name));
      }
      if (std::ranges::count(files, name, &SourceFile::name) > 0) throw Refusal(say("There are two files “%1”.", name));
      if (!exercise_.parts.empty()) throw Refusal(say("This belongs before the first part."));
      files.push_back({name, block.text});
    };
    switch (role) {
      case BlockRole::Starter: addTo(exercise_.starter); break;
      case BlockRole::Solution: addTo(exercise_.solution); break;
      case BlockRole::Given: addTo(exercise_.given); break;
      case BlockRole::Stdin: input_ = block.text; break;
      case BlockRole::Output: output_ = block.text; break;
      case BlockRole::Answers: exercise_.answers = parseAnswers(block.text); break;
    }
    line_ = 0;
  }

  void readSetting(Key key, const Entry& entry) {
    const std::string& value = entry.text;
    switch (key) {
      case Key::Task:
        if (!exercise_.parts.empty()) throw Refusal(say("This belongs before the first part."));
        return exercise_.task.push_back(value);
      case Key::Options:
        if (exercise_.sizes.size() > firstSize_) throw Refusal(say("Options go above the part's sizes."));
        std::ranges::move(splitCommand(value), std::back_inserter(options_));
        return;
      case Key::Run: return addSizes(Runs::Kernel, value);
      case Key::Exec: return addSizes(Runs::Program, value);
      case Key::Points:
        part().points = options::parseAmount("points", value);
        if (part().points > kMostPoints) throw Refusal(say("A part has %1 points at the most.", grouped(1'000'000)));
        return;
      case Key::Hidden:
        if (exercise_.parts.empty()) throw Refusal(say("This belongs in a part, which starts with “## ”."));
        if (value != "yes" && value != "no") throw Refusal(say("“%1” is not one of %2.", value, "yes, no"));
        part().hidden = value == "yes";
        return;
      case Key::Compare: part().compared = wordsIn(value); return;
      case Key::Tolerance: part().tolerance = options::parseAmount("tolerance", value); return;
      case Key::Avoid:
        for (const std::string& kind : wordsIn(value)) part().avoided.push_back(choose<FindingKind>(kind));
        return;
      case Key::Check: return part().requirements.push_back({lessons::parseClaim(value, entry.line)});
      case Key::Otherwise:
        if (part().requirements.empty()) throw Refusal(say("“otherwise:” follows the check that it is about."));
        part().requirements.back().otherwise = value;
        return;
      case Key::Speed: part().speed = parseSpeedGoal(value); return;
    }
  }

  void addSizes(Runs runs, const std::string& arguments) {
    if (exercise_.parts.empty()) throw Refusal(say("This belongs in a part, which starts with “## ”."));
    if (!exercise_.sizes.empty() && exercise_.isOfPrograms() != (runs == Runs::Program)) {
      throw Refusal(say("An exercise has either “run:” lines, for kernels, or “exec:” lines, for a program."));
    }
    if (input_ && runs == Runs::Kernel) throw Refusal(say("Only a whole program has standard input."));
    for (Size& size : parseSizes(runs, options_, splitCommand(arguments))) {
      size.part = exercise_.parts.size() - 1;
      size.output = output_;
      if (input_) size.experiment.program().input = *input_;
      exercise_.sizes.push_back(std::move(size));
    }
    if (exercise_.sizes.size() > kMaxSizes) throw Refusal(say("An exercise has %1 sizes at the most.", kMaxSizes));
    input_ = output_ = std::nullopt;
  }

  void checkWhole() {
    const bool hasKey = !exercise_.solution.empty() || exercise_.answers;
    if (exercise_.starter.empty()) refuseAt(1, say("An exercise needs a block marked “starter”."));
    if (!exercise_.isOfPrograms() &&
        (exercise_.starter.size() > 1 || exercise_.solution.size() > 1 || !exercise_.given.empty())) {
      refuseAt(1, say("Only an exercise of whole programs, with “exec:” lines, can have several files."));
    }
    for (const SourceFile& file : exercise_.given) {
      if (std::ranges::count(exercise_.starter, file.name, &SourceFile::name) == 0) continue;
      refuseAt(1, say("There are two files “%1”.", file.name));
    }
    for (const Size& size : exercise_.sizes) {
      const Part& its = exercise_.parts[size.part];
      const Experiment& experiment = size.experiment;
      const int line = partLines_[size.part];
      if (!hasKey && (!its.compared.empty() || (its.speed && its.speed->ofSolution))) {
        refuseAt(line, say("This part is held against the solution, but there is no block marked “solution”."));
      }
      if (exercise_.isOfPrograms() && !its.compared.empty()) {
        refuseAt(line, say("A program is judged by what it prints, so it has no buffers to compare."));
      }
      if (!its.avoided.empty() && experiment.inspect == Inspect::Off) {
        refuseAt(line, say("With --inspect off there are no findings to avoid."));
      }
      const bool hasReference =
          size.output || (exercise_.isOfPrograms() ? hasKey
                                                   : !experiment.operation.empty() || !its.compared.empty() ||
                                                         !experiment.kernel().expected.empty());
      if (!hasReference) {
        refuseAt(line, say("This part has no reference. Name an operation, give a block marked “output”, or give a "
                           "solution and, for a kernel, the buffers to “compare:”."));
      }
    }
    if (exercise_.answers &&
        !std::ranges::equal(*exercise_.answers, exercise_.sizes, {}, &Answer::arguments, &Size::arguments)) {
      refuseAt(1,
               say("The sizes have been changed since the answers were recorded. Get a fresh copy of the exercise."));
    }
  }

  lessons::EntryReader entries_;
  int line_ = 0;  ///< To blame, if it is not the one that was last read.
  Exercise exercise_;
  Part common_;
  options::Arguments commonOptions_, options_;
  std::vector<int> partLines_;
  std::size_t firstSize_ = 0;                  ///< Of the part that is being read.
  std::optional<std::string> input_, output_;  ///< For its next line of sizes.
};

}  // namespace

double Exercise::points() const {
  double sum = 0;
  for (const Part& part : parts) sum += part.points;
  return sum;
}

std::string Exercise::titleOf(std::size_t size) const {
  const Size& its = sizes[size];
  return parts[its.part].title + (its.label.empty() ? "" : ": " + its.label);
}

Exercise parseExercise(std::string_view text, const std::string& fileName) {
  ExerciseReader reader(text);
  try {
    return reader.read();
  } catch (const Refusal& why) {
    throw Refusal(say("%1, line %2: %3", fileName, std::max(reader.line(), 1), why.message()));
  }
}

std::string formatHandout(std::string_view text, const Exercise& exercise, const Answers& answers) {
  Answers shown;
  for (std::size_t size = 0; size < answers.size(); ++size) {
    if (!exercise.parts[exercise.sizes[size].part].hidden) shown.push_back(answers[size]);
  }
  if (shown.empty()) throw Refusal(say("Every part is hidden, so students would have nothing to check."));

  std::string handout;
  lessons::EntryReader entries(text);
  std::size_t parts = 0;
  while (const std::optional<Entry> entry = entries.next()) {
    parts += entry->kind == Entry::Kind::Heading;
    const auto role = entry->kind == Entry::Kind::Block ? std::optional(labelOf(*entry).first) : std::nullopt;
    if (role == BlockRole::Solution || role == BlockRole::Answers) continue;
    if (parts > 0 && exercise.parts[parts - 1].hidden && entry->kind != Entry::Kind::Title) continue;
    handout.append(role || entry->kind == Entry::Kind::Heading ? "\n" : "").append(entries.textOf(*entry));
  }
  handout += fmt::format("\n{0}answers\n{1}{0}\n", lessons::kFence, formatAnswers(shown));
  if (std::ssize(handout) > kMaxExerciseBytes) {
    throw Refusal(
        say("With the solution's answers the students' copy would be larger than %1. Compare smaller buffers.",
            byteSize(kMaxExerciseBytes)));
  }
  return handout;
}

std::string formatPoints(double points) { return fmt::format("{:.10g}", std::round(100 * points) / 100); }

}  // namespace warpglass::exercises
