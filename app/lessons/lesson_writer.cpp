// Writing a lesson's text.
#include <algorithm>

#include "lessons/lesson.h"
#include "lessons/trial_text.h"
#include "warpglass/command.h"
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
  std::string text = focus.element ? "element " + std::to_string(*focus.element) : "";
  if (focus.line != 0) text += " line " + std::to_string(focus.line);
  if (focus.barrier != 0) text += " barrier " + std::to_string(focus.barrier);
  if (focus.step != 0) text += " step " + std::to_string(focus.step);
  return std::string(trimmed(text));
}

}  // namespace

std::string formatLesson(const Lesson& lesson) {
  std::string text = "# " + onOneLine(lesson.title) + '\n';
  for (const Step& step : lesson.steps) {
    text += "\n## " + onOneLine(step.title) + '\n' + entryText("say", step.setting) + entryText("ask", step.question) +
            entryText("code", step.code) + entryText("answer", step.answer) +
            entryText("view", joinCommand(step.views)) + entryText("select", focusText(step.focus)) +
            entryText("needs", step.needsGpu ? "gpu" : "");
    for (const Trial& trial : step.trials) text += trialText(trial);
  }
  return text;
}

void writeLesson(const std::filesystem::path& path, Lesson lesson) {
  for (Step& step : lesson.steps) {
    for (Trial& trial : step.trials) trial.experiment = seenFrom(std::move(trial.experiment), path);
  }
  const std::string text = formatLesson(lesson);
  if (std::ssize(text) > kMaxLessonBytes) {
    throw Refusal(say("The lesson would be larger than %1, the most that Warpglass opens. Remove some runs.",
                      byteSize(kMaxLessonBytes)));
  }
  writeFile(path, {text});
}

}  // namespace warpglass::lessons
