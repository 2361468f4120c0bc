// Lessons as text.
#include <algorithm>
#include <sstream>

#include "lessons/lesson.h"
#include "options/experiment_options.h"
#include "warpglass/command.h"
#include "warpglass/files.h"
#include "warpglass/input_files.h"
#include "warpglass/notebook.h"
#include "warpglass/plain_text.h"

namespace warpglass::lessons {
namespace {

constexpr std::string_view kTitleMark = "# ", kStepMark = "## ";
constexpr std::string_view kFence = "```", kByteOrderMark = "\xEF\xBB\xBF";

int parsePositive(const std::string& word) {
  const Value value = parseValue(word);
  const auto* whole = std::get_if<std::int64_t>(&value);
  if (!whole || *whole < 0 || *whole > kMaxElements) throw Refusal(say("“%1” is not a whole number, 0 or more.", word));
  return static_cast<int>(*whole);
}

Claim parseClaim(const std::string& text, int line) {
  std::istringstream words(text);
  std::string subject, relation, expected;
  std::getline(words >> subject >> relation >> std::ws, expected);
  const auto known = fromName<Claim::Relation>(relation);
  if (!known || expected.empty()) throw Refusal(say("A check has the form KEY = VALUE, with =, <, > or has."));
  return {subject, *known, expected, line};
}

void parseFocus(const std::string& text, Focus& focus) {
  std::istringstream words(text);
  for (std::string what, number; words >> what; number.clear()) {
    words >> number;
    if (what == "element") {
      focus.element = parsePositive(number);
    } else if (what == "line" || what == "barrier") {
      (what == "line" ? focus.line : focus.barrier) = parsePositive(number);
    } else {
      throw Refusal(say("%1 takes one of %2, not “%3”.", "select", "element, line, barrier", what));
    }
  }
}

Trial parseTrial(const std::string& command, std::optional<UserKernel> kernel, const std::filesystem::path& folder) {
  Trial trial;
  options::ExperimentOptions given;
  given.folder = folder;
  options::Syntax syntax{.program = "run:", .groups = given.groups()};
  syntax.groups.front().options.push_back(options::overOption(trial.axes));
  if (options::parse(syntax, splitCommand(command)) || !given.engine.remoteCommand.empty() || !given.saves.empty() ||
      !given.notebook.empty()) {
    throw Refusal(say("A lesson describes experiments. It cannot ask for help, start a command or write a file."));
  }
  Experiment base{.operation = given.subject};
  if (kernel) base.code = std::move(*kernel);
  trial.experiment = given.appliedTo(std::move(base));
  if (given.subject.empty() && trial.experiment.is<BuiltIn>())
    throw Refusal(say("Name an operation, or give a kernel above this line."));
  if (!trial.axes.empty()) planSweep(trial.experiment, trial.axes);
  return trial;
}

class LessonReader {
 public:
  LessonReader(std::string_view text, std::filesystem::path folder) : folder_(std::move(folder)) {
    std::istringstream stream{std::string(text.substr(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0))};
    for (std::string line; std::getline(stream, line);) lines_.push_back(line.erase(line.find_last_not_of('\r') + 1));
  }

  int line() const { return line_; }

  Lesson readTitles() {
    while (more()) readHeadingOrKernel(trimmed(next()));
    return std::move(lesson_);
  }

  Lesson read() {
    while (more()) {
      const std::string_view text = trimmed(next());
      if (text.starts_with(kStepMark)) finishStep();
      if (!readHeadingOrKernel(text) && !text.empty() && !text.starts_with("//")) readEntry(text);
    }
    if (lesson_.title.empty() || lesson_.steps.empty()) {
      throw Refusal(say("A lesson needs a title after “# ”, and steps that each start with “## ”."));
    }
    finishStep();
    return std::move(lesson_);
  }

 private:
  bool more() const { return line_ < std::ssize(lines_); }
  const std::string& next() { return lines_[line_++]; }

  Step& step() {
    if (lesson_.steps.empty()) throw Refusal(say("This comes before the first step, which starts with “## ”."));
    return lesson_.steps.back();
  }

  void finishStep() {
    if (lesson_.steps.empty() || (!step().trials.empty() && !kernel_)) return;
    line_ = stepLine_;
    throw Refusal(kernel_ ? say("This step has a kernel with no “run:” line after it.")
                          : say("This step has no “run:” line."));
  }

  /// False for a line that starts neither.
  bool readHeadingOrKernel(std::string_view text) {
    if (text.starts_with(kStepMark)) {
      lesson_.steps.push_back({std::string(trimmed(text.substr(kStepMark.size())))});
      stepLine_ = line_;
    } else if (text.starts_with(kTitleMark)) {
      lesson_.title = trimmed(text.substr(kTitleMark.size()));
    } else if (text.starts_with(kFence)) {
      readKernel(text.substr(0, text.find_first_not_of('`')));
    } else {
      return false;
    }
    return true;
  }

  void readKernel(std::string_view fence) {
    const int opening = line_;
    kernel_ = UserKernel{.source = {.fileName = "lesson.cu"}};
    while (more()) {
      const std::string& text = next();
      if (trimmed(text) == fence) return;
      kernel_->source.text += text + '\n';
    }
    line_ = opening;
    throw Refusal(say("This kernel has no closing %1.", fence));
  }

  void readEntry(std::string_view text) {
    const std::size_t colon = std::min(text.find(':'), text.size());
    const std::string_view key = trimmed(text.substr(0, colon));
    std::string value(trimmed(text.substr(std::min(colon + 1, text.size()))));
    while (more() && lines_[line_].find_first_of(" \t") == 0 && !trimmed(lines_[line_]).empty()) {
      value.append(" ").append(trimmed(next()));
    }

    if (key == "say" || key == "ask" || key == "answer") {
      (key == "say" ? step().setting : key == "ask" ? step().question : step().answer) = value;
    } else if (key == "run") {
      step().trials.push_back(parseTrial(value, std::exchange(kernel_, std::nullopt), folder_));
    } else if (key == "check") {
      if (step().trials.empty()) throw Refusal(say("A check follows the “run:” line that it is about."));
      step().trials.back().claims.push_back(parseClaim(value, line_));
    } else if (key == "view") {
      step().views = splitCommand(value);
      if (step().views.size() > 2) throw Refusal(say("A step shows one or two views, not %1.", step().views.size()));
    } else if (key == "select") {
      parseFocus(value, step().focus);
    } else if (key == "needs") {
      if (value != "gpu") throw Refusal(say("%1 takes one of %2, not “%3”.", "needs", "gpu", value));
      step().needsGpu = true;
    } else {
      throw Refusal(
          say("“%1” is not one of say, ask, answer, run, check, view, select and needs. To go on with the line before, "
              "indent this one.",
              key));
    }
  }

  std::filesystem::path folder_;
  std::vector<std::string> lines_;
  int line_ = 0, stepLine_ = 0;  ///< From 1.
  std::optional<UserKernel> kernel_;
  Lesson lesson_;
};

std::string onOneLine(std::string text) {
  std::ranges::replace_if(text, [](char c) { return c == '\n' || c == '\r'; }, ' ');
  return text;
}

std::string entryText(const std::string& key, const std::string& value) {
  return value.empty() ? "" : key + ": " + onOneLine(value) + '\n';
}

std::string trialText(const Trial& trial) {
  std::string text;
  std::vector<std::string> words = argumentsOf(trial.experiment);
  if (const UserKernel* kernel = std::get_if<UserKernel>(&trial.experiment.code)) {
    std::string fence(kFence);
    while (kernel->source.text.find(fence) != std::string::npos) fence += '`';
    text = fence + "cuda\n" + kernel->source.text + (kernel->source.text.ends_with('\n') ? "" : "\n") + fence + '\n';
    const auto named = std::ranges::find(words, "--kernel");
    words.erase(named, named + 2);
  }
  for (const SweepAxis& axis : trial.axes) {
    words.insert(words.end(), {"--over", axis.name() + '='});
    for (const std::string& value : axis.values) words.back() += (&value == axis.values.data() ? "" : ",") + value;
  }
  text += "run: " + onOneLine(joinCommand(words)) + '\n';
  for (const Claim& claim : trial.claims) {
    text += entryText("check", claim.subject + ' ' + std::string(nameOf(claim.relation)) + ' ' + claim.expected);
  }
  return text;
}

std::string focusText(const Focus& focus) {
  std::string text = focus.element ? "element " + std::to_string(*focus.element) : "";
  if (focus.line != 0) text += " line " + std::to_string(focus.line);
  if (focus.barrier != 0) text += " barrier " + std::to_string(focus.barrier);
  return std::string(trimmed(text));
}

}  // namespace

Lesson parseLesson(std::string_view text, const std::filesystem::path& file) {
  LessonReader reader(text, file.parent_path());
  try {
    if (text.find('\0') != std::string_view::npos) throw Refusal(say("This is not UTF-8 text. Save it as UTF-8."));
    return reader.read();
  } catch (const Refusal& why) {
    throw Refusal(say("%1, line %2: %3", file.string(), std::max(reader.line(), 1), why.message()));
  }
}

Lesson parseTitles(std::string_view text) { return LessonReader(text, {}).readTitles(); }

Lesson readLesson(const std::filesystem::path& path) { return parseLesson(readFile(path, kMaxLessonBytes), path); }

std::string formatLesson(const Lesson& lesson) {
  std::string text = "# " + onOneLine(lesson.title) + '\n';
  for (const Step& step : lesson.steps) {
    text += "\n## " + onOneLine(step.title) + '\n' + entryText("say", step.setting) + entryText("ask", step.question) +
            entryText("answer", step.answer) + entryText("view", joinCommand(step.views)) +
            entryText("select", focusText(step.focus)) + entryText("needs", step.needsGpu ? "gpu" : "");
    for (const Trial& trial : step.trials) text += trialText(trial);
  }
  return text;
}

void writeLesson(const std::filesystem::path& path, Lesson lesson) {
  for (Step& step : lesson.steps) {
    for (Trial& trial : step.trials) trial.experiment = seenFrom(std::move(trial.experiment), path);
  }
  writeFile(path, {formatLesson(lesson)});
}

std::filesystem::path recordingPathOf(std::filesystem::path lesson) {
  return lesson.replace_extension(".recorded") += kNotebookExtension;
}

}  // namespace warpglass::lessons
