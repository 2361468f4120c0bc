// Writing a lesson's text.
#include <algorithm>

#include "lessons/lesson.h"
#include "lessons/trial_text.h"
#include "warpglass/command.h"
#include "warpglass/confinement.h"
#include "warpglass/files.h"
#include "warpglass/input_files.h"
#include "warpglass/plain_text.h"

namespace warpglass::lessons {
namespace {

std::string onOneLine(std::string text) {
  std::ranges::replace_if(text, [](char c) { return c == '\n' || c == '\r'; }, ' ');
  return text;
}

std::string entryText(const std::string& key, const std::string& value) {
  return value.empty() ? "" : key + ": " + onOneLine(value) + '\n';
}

std::string trialText(const Trial& trial) {
  const TrialText written = formatTrial(trial);
  std::string text = written.blocks + written.key + ": " + onOneLine(written.arguments) + '\n';
  for (const Claim& claim : trial.claims) {
    text += entryText("check", claim.subject + ' ' + std::string(nameOf(claim.relation)) + ' ' + claim.expected);
  }
  return text;
}

std::string focusText(const Focus& focus) {
  std::vector<std::string> words;
  const auto add = [&words](bool wanted, const char* what, const std::string& value) {
    if (!wanted) return;
    words.emplace_back(what);
    words.push_back(value);
  };
  add(focus.launch != 0, "launch", std::to_string(focus.launch));
  add(!focus.tensor.empty(), "tensor", focus.tensor);
  add(focus.element.has_value(), "element", std::to_string(focus.element.value_or(0)));
  add(focus.block.has_value(), "block", std::to_string(focus.block.value_or(0)));
  add(focus.thread.has_value(), "thread", std::to_string(focus.thread.value_or(0)));
  add(focus.scope != Focus::Scope::Thread, "scope", std::string(nameOf(focus.scope)));
  add(!focus.file.empty(), "file", focus.file);
  add(focus.line != 0, "line", std::to_string(focus.line));
  add(focus.barrier != 0, "barrier", std::to_string(focus.barrier));
  add(focus.step != 0, "step", std::to_string(focus.step));
  return joinCommand(words);
}

std::string stepText(const Step& step) {
  std::string text = "\n## " + onOneLine(step.title) + '\n' + entryText("say", step.setting) +
                     entryText("picture", step.picture) + entryText("ask", step.question) +
                     entryText("code", step.code) + entryText("answer", step.answer) +
                     entryText("try", step.invitation) + entryText("view", joinCommand(step.views)) +
                     entryText("select", focusText(step.focus)) + entryText("needs", step.needsGpu ? "gpu" : "");
  for (const Trial& trial : step.trials) text += trialText(trial);
  return text;
}

void checkLessonSize(const std::string& text) {
  if (std::ssize(text) <= kMaxLessonBytes) return;
  throw Refusal(say("The lesson would be larger than %1, the most that Warpglass opens. Remove some runs.",
                    byteSize(kMaxLessonBytes)));
}

/// A lesson's kernel is confined, so it must name the folders of its headers.
void keepHeaders(KernelSource& source, const std::filesystem::path& lessonFile) {
  confineOwnKernel(source);
  const std::filesystem::path home = weakly_canonical(absolute(lessonFile).parent_path());
  for (std::string& folder : source.includeFolders) {
    if (!liesWithin(folder, home)) {
      throw Refusal(say("The kernel's headers are in %1, and a lesson's must lie in or below its own folder.", folder));
    }
    folder = std::filesystem::proximate(folder).string();
  }
}

}  // namespace

std::string formatLesson(const Lesson& lesson) {
  std::string text = "# " + onOneLine(lesson.title) + '\n';
  for (const Step& step : lesson.steps) text += stepText(step);
  return text;
}

void writeLesson(const std::filesystem::path& path, Lesson lesson) {
  for (Step& step : lesson.steps) {
    for (Trial& trial : step.trials) trial.experiment = seenFrom(std::move(trial.experiment), path);
  }
  const std::string text = formatLesson(lesson);
  checkLessonSize(text);
  writeFile(path, {text});
}

Lesson appendStep(const std::filesystem::path& path, Step step) {
  for (Trial& trial : step.trials) {
    if (trial.experiment.is<UserKernel>()) keepHeaders(trial.experiment.kernel().source, path);
    trial.experiment = seenFrom(std::move(trial.experiment), path);
  }
  std::error_code unreachable;
  std::string text = exists(path, unreachable) ? readFile(path, kMaxLessonBytes) : std::string();
  if (trimmed(text).empty()) text = formatLesson({path.stem().string(), {}});
  if (!text.ends_with('\n')) text += '\n';
  text += stepText(step);
  checkLessonSize(text);
  Lesson lesson = parseLesson(text, path);
  writeFile(path, {text});
  return lesson;
}

}  // namespace warpglass::lessons
