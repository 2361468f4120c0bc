// Reading a lesson's text.
#include <algorithm>
#include <sstream>
#include <utility>

#include "lessons/lesson.h"
#include "lessons/trial_text.h"
#include "warpglass/command.h"
#include "warpglass/files.h"
#include "warpglass/notebook.h"
#include "warpglass/plain_text.h"

namespace warpglass::lessons {
namespace {

constexpr std::string_view kTitleMark = "# ", kStepMark = "## ";
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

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
    } else if (what == "line" || what == "barrier" || what == "step") {
      (what == "line" ? focus.line : what == "step" ? focus.step : focus.barrier) = parsePositive(number);
    } else {
      throw Refusal(say("%1 takes one of %2, not “%3”.", "select", "element, line, barrier, step", what));
    }
  }
}

class LessonReader {
 public:
  LessonReader(std::string_view text, std::filesystem::path folder) : folder_(std::move(folder)) {
    std::istringstream stream{std::string(text.substr(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0))};
    for (std::string line; std::getline(stream, line);) lines_.push_back(line.erase(line.find_last_not_of('\r') + 1));
  }

  int line() const { return line_; }

  Lesson readTitles() {
    while (more()) readHeadingOrBlock(trimmed(next()));
    return std::move(lesson_);
  }

  Lesson read() {
    while (more()) {
      const std::string_view text = trimmed(next());
      if (text.starts_with(kStepMark)) finishStep();
      if (!readHeadingOrBlock(text) && !text.empty() && !text.starts_with("//")) readEntry(text);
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
    if (lesson_.steps.empty() || (!step().trials.empty() && blocks_.empty())) return;
    line_ = stepLine_;
    throw Refusal(!blocks_.empty() ? say("This step has a kernel with no “run:” line after it.")
                                   : say("This step has no “run:” line."));
  }

  /// False for a line that starts neither.
  bool readHeadingOrBlock(std::string_view text) {
    if (text.starts_with(kStepMark)) {
      lesson_.steps.push_back({std::string(trimmed(text.substr(kStepMark.size())))});
      stepLine_ = line_;
    } else if (text.starts_with(kTitleMark)) {
      lesson_.title = trimmed(text.substr(kTitleMark.size()));
    } else if (text.starts_with(kFence)) {
      readBlock(text);
    } else {
      return false;
    }
    return true;
  }

  void readBlock(std::string_view start) {
    const int opening = line_;
    const std::string_view fence = start.substr(0, start.find_first_not_of('`'));
    std::vector<std::string> label = splitCommand(start.substr(fence.size()));
    label.resize(2);
    blocks_.push_back({label[0], label[1]});
    while (more()) {
      const std::string& text = next();
      if (trimmed(text) == fence) return;
      blocks_.back().text += text + '\n';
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
    } else if (key == "run" || key == "estimate" || key == "exec") {
      step().trials.push_back(
          (key == "exec" ? parseExecLine : parseRunLine)(value, std::exchange(blocks_, {}), folder_));
      step().trials.back().onlyEstimated = key == "estimate";
    } else if (key == "check") {
      if (step().trials.empty()) throw Refusal(say("A check follows the “run:” line that it is about."));
      step().trials.back().claims.push_back(parseClaim(value, line_));
    } else if (key == "view") {
      step().views = splitCommand(value);
      if (step().views.size() > 2) throw Refusal(say("A step shows one or two views, not %1.", step().views.size()));
    } else if (key == "code") {
      step().code = value;
    } else if (key == "select") {
      parseFocus(value, step().focus);
    } else if (key == "needs") {
      if (value != "gpu") throw Refusal(say("%1 takes one of %2, not “%3”.", "needs", "gpu", value));
      step().needsGpu = true;
    } else {
      throw Refusal(
          say("“%1” is not one of say, ask, code, answer, run, estimate, exec, check, view, select and needs. To go on "
              "with "
              "the line before, indent this one.",
              key));
    }
  }

  std::filesystem::path folder_;
  std::vector<std::string> lines_;
  int line_ = 0, stepLine_ = 0;  ///< From 1.
  std::vector<Block> blocks_;    ///< For the next trial.
  Lesson lesson_;
};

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

std::filesystem::path recordingPathOf(std::filesystem::path lesson) {
  return lesson.replace_extension(".recorded") += kNotebookExtension;
}

}  // namespace warpglass::lessons
