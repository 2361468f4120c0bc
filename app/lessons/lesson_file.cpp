// Reading a lesson's text.
#include <algorithm>
#include <sstream>
#include <utility>

#include "lessons/lesson.h"
#include "lessons/trial_text.h"
#include "warpglass/command.h"
#include "warpglass/files.h"
#include "warpglass/input_files.h"
#include "warpglass/notebook.h"

namespace warpglass::lessons {
namespace {

int parsePositive(const std::string& word) {
  const Value value = parseValue(word);
  const auto* whole = std::get_if<std::int64_t>(&value);
  if (!whole || *whole < 0 || *whole > kMaxElements) throw Refusal(say("“%1” is not a whole number, 0 or more.", word));
  return static_cast<int>(*whole);
}

void parseFocus(const std::string& text, Focus& focus) {
  const std::vector<std::string> words = splitCommand(text);
  for (std::size_t at = 0; at < words.size(); at += 2) {
    const std::string& what = words[at];
    const std::string value = at + 1 < words.size() ? words[at + 1] : std::string();
    if (what == "element" || what == "block" || what == "thread") {
      (what == "element" ? focus.element : what == "block" ? focus.block : focus.thread) = parsePositive(value);
    } else if (what == "line" || what == "barrier" || what == "step") {
      (what == "line" ? focus.line : what == "step" ? focus.step : focus.barrier) = parsePositive(value);
    } else if (what == "launch") {
      focus.launch = parsePositive(value);
    } else if (what == "tensor" || what == "file") {
      (what == "tensor" ? focus.tensor : focus.file) = value;
    } else if (what == "scope") {
      const auto scope = fromName<Focus::Scope>(value);
      if (!scope) throw Refusal(say("%1 takes one of %2, not “%3”.", "scope", "thread, warp, block", value));
      focus.scope = *scope;
    } else {
      throw Refusal(say("%1 takes one of %2, not “%3”.", "select",
                        "element, tensor, block, thread, scope, line, file, barrier, step, launch", what));
    }
  }
}

class LessonReader {
 public:
  LessonReader(std::string_view text, std::filesystem::path folder) : folder_(std::move(folder)), entries_(text) {}

  int line() const { return blamedLine_ > 0 ? blamedLine_ : entries_.line(); }

  Lesson readTitles() {
    while (const std::optional<Entry> entry = entries_.next()) readHeading(*entry);
    return std::move(lesson_);
  }

  Lesson read() {
    while (const std::optional<Entry> entry = entries_.next()) {
      if (entry->kind == Entry::Kind::Heading) finishStep();
      readHeading(*entry);
      if (entry->kind == Entry::Kind::Block) readBlock(*entry);
      if (entry->kind == Entry::Kind::Setting) readSetting(entry->name, entry->text);
    }
    if (lesson_.title.empty() || lesson_.steps.empty()) {
      throw Refusal(say("A lesson needs a title after “# ”, and steps that each start with “## ”."));
    }
    finishStep();
    return std::move(lesson_);
  }

 private:
  Step& step() {
    if (lesson_.steps.empty()) throw Refusal(say("This comes before the first step, which starts with “## ”."));
    return lesson_.steps.back();
  }

  void finishStep() {
    if (lesson_.steps.empty()) return;
    const Step& last = step();
    const bool tells = !last.setting.empty() || !last.answer.empty() || !last.picture.empty();
    const bool expectsRun = !last.views.empty() || !last.code.empty() || last.needsGpu;
    if (blocks_.empty() && (!last.runsNothing() || (tells && !expectsRun))) return;
    blamedLine_ = stepLine_;
    throw Refusal(!blocks_.empty() ? say("This step has a kernel with no “run:” line after it.")
                                   : say("This step has no “run:” line."));
  }

  /// Whoever wrote the lesson may not choose which other pictures of the user's go into its handouts.
  void readPicture(const std::string& name) {
    if (!liesWithin(folder_ / name, folder_))
      throw Refusal(say("The picture %1 lies outside the lesson's folder. Move it there.", name));
    if (std::error_code absent; !is_regular_file(folder_ / name, absent))
      throw Refusal(say("There is no picture %1 in the lesson's folder.", name));
    if (!step().picture.empty()) throw Refusal(say("A step has one picture. Start another step for this one."));
    step().picture = name;
  }

  void readHeading(const Entry& entry) {
    if (entry.kind == Entry::Kind::Title) lesson_.title = entry.text;
    if (entry.kind != Entry::Kind::Heading) return;
    lesson_.steps.push_back({entry.text});
    stepLine_ = entry.line;
  }

  void readBlock(const Entry& block) {
    std::vector<std::string> label = splitCommand(block.name);
    label.resize(2);
    blocks_.push_back({label[0], label[1], block.text});
  }

  void readSetting(const std::string& key, const std::string& value) {
    if (key == "say" || key == "ask" || key == "answer") {
      (key == "say" ? step().setting : key == "ask" ? step().question : step().answer) = value;
    } else if (key == "run" || key == "estimate" || key == "exec") {
      step().trials.push_back(
          (key == "exec" ? parseExecLine : parseRunLine)(value, std::exchange(blocks_, {}), folder_));
      step().trials.back().onlyEstimated = key == "estimate";
    } else if (key == "check") {
      if (step().trials.empty()) throw Refusal(say("A check follows the “run:” line that it is about."));
      step().trials.back().claims.push_back(parseClaim(value, entries_.line()));
    } else if (key == "view") {
      step().views = splitCommand(value);
      if (step().views.size() > 2) throw Refusal(say("A step shows one or two views, not %1.", step().views.size()));
    } else if (key == "try") {
      step().invitation = value;
    } else if (key == "code") {
      step().code = value;
    } else if (key == "picture") {
      readPicture(value);
    } else if (key == "select") {
      parseFocus(value, step().focus);
    } else if (key == "needs") {
      if (value != "gpu") throw Refusal(say("%1 takes one of %2, not “%3”.", "needs", "gpu", value));
      step().needsGpu = true;
    } else {
      throw Refusal(
          say("“%1” is not one of say, picture, ask, code, answer, try, run, estimate, exec, check, view, select and "
              "needs. To go on with the line before, indent this one.",
              key));
    }
  }

  std::filesystem::path folder_;
  EntryReader entries_;
  int blamedLine_ = 0, stepLine_ = 0;  ///< From 1.
  std::vector<Block> blocks_;          ///< For the next trial.
  Lesson lesson_;
};

}  // namespace

Claim parseClaim(const std::string& text, int line) {
  std::istringstream words(text);
  std::string subject, relation, expected;
  std::getline(words >> subject >> relation >> std::ws, expected);
  const auto known = fromName<Claim::Relation>(relation);
  if (!known || expected.empty()) throw Refusal(say("A check has the form KEY = VALUE, with =, <, > or has."));
  return {subject, *known, expected, line};
}

Lesson parseLesson(std::string_view text, const std::filesystem::path& file) {
  LessonReader reader(text, file.parent_path());
  try {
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
