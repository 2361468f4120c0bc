#include "lessons/trial_text.h"

#include <algorithm>
#include <utility>

#include "options/experiment_options.h"
#include "warpglass/command.h"
#include "warpglass/confinement.h"
#include "warpglass/input_files.h"

namespace warpglass::lessons {
namespace {

constexpr const char* kUnnamedBlock = "lesson.cu";
constexpr const char* kInputLanguage = "stdin";

/// Without its folder, which means nothing where the lesson is read.
std::string nameOfKernelFile(const std::string& path) {
  const std::filesystem::path name = std::filesystem::path(path).filename();
  return name.empty() ? kUnnamedBlock : name.string();
}

void parseArguments(const options::Syntax& syntax, const std::string& arguments,
                    const options::ExperimentOptions& given) {
  if (options::parse(syntax, splitCommand(arguments)) || !given.engine.remoteCommand.empty() || !given.saves.empty() ||
      !given.notebook.empty()) {
    throw Refusal(say("A lesson describes experiments. It cannot ask for help, start a command or write a file."));
  }
}

std::string fenced(const std::vector<std::string>& label, const std::string& text) {
  if (text.find('\0') != std::string::npos)
    throw Refusal(say("%1 is not text, so a lesson cannot hold it.", label.back()));
  std::string fence(kFence);
  while (text.find(fence) != std::string::npos) fence += '`';
  return fence + joinCommand(label) + '\n' + text + (text.ends_with('\n') ? "" : "\n") + fence + '\n';
}

TrialText formatProgramTrial(Experiment experiment) {
  TrialText written{.key = "exec"};
  UserProgram& program = experiment.program();
  for (const SourceFile& file : program.files) written.blocks += fenced({"cuda", file.name}, file.text);
  if (!program.input.empty()) written.blocks += fenced({kInputLanguage}, program.input);
  program.files.clear();
  program.confined = false;  // In a lesson that goes without saying.
  written.arguments = joinCommand(argumentsOf(experiment));
  return written;
}

}  // namespace

Trial parseRunLine(const std::string& arguments, const std::vector<Block>& blocks,
                   const std::filesystem::path& folder) {
  Trial trial;
  options::ExperimentOptions given;
  given.folder = folder;
  options::Syntax syntax{.program = "run:", .groups = given.groups()};
  syntax.groups.front().options.push_back(options::overOption(trial.axes));
  parseArguments(syntax, arguments, given);
  Experiment base{.operation = given.subject};
  if (!blocks.empty()) base.code = UserKernel{.source = {nameOfKernelFile(blocks.back().fileName), blocks.back().text}};
  trial.experiment = given.appliedTo(std::move(base));
  confineKernel(trial.experiment, folder);
  if (given.subject.empty() && trial.experiment.is<BuiltIn>()) {
    throw Refusal(say("Name an operation, or give a kernel above this line."));
  }
  if (!trial.axes.empty()) planSweep(trial.experiment, trial.axes);
  return trial;
}

Trial parseExecLine(const std::string& arguments, const std::vector<Block>& blocks,
                    const std::filesystem::path& folder) {
  options::ExperimentOptions given;
  given.folder = folder;
  std::vector<std::string> names;
  UserProgram program;
  options::Syntax syntax{
      .program = "exec:", .groups = given.groupsForPrograms(), .afterDashes = &given.program.arguments};
  // A lesson has no say in what its program may read or do.
  options::dropOptions(syntax.groups, {"subject", "files", "--stdin", "--confined", "--unconfined"});
  syntax.groups.push_back(
      {"Files",
       {{"files", "FILE…", "", [&](const std::string& name) { names.push_back(name); }},
        {"--stdin", "FILE", "", [&](const std::string& name) { program.input = readFileWithin(folder, name); }}}});
  parseArguments(syntax, arguments, given);

  for (const Block& block : blocks) {
    if (block.language == kInputLanguage) {
      program.input = block.text;
    } else {
      program.files.push_back({block.fileName.empty() ? kUnnamedBlock : block.fileName, block.text});
    }
  }
  if (program.files.empty() && names.empty())
    throw Refusal(say("Name a program's files, or give its text above this line."));
  if (program.files.empty() && names.size() == 1 && !isCompiledFile(names.front())) {
    program.executable = std::exchange(names, {}).front();
  }
  Trial trial{given.appliedTo({.code = std::move(program)})};
  addFilesWithin(folder, names, trial.experiment.program());
  return trial;
}

TrialText formatTrial(const Trial& trial) {
  if (trial.experiment.is<UserProgram>()) return formatProgramTrial(trial.experiment);
  TrialText written{.key = trial.onlyEstimated ? "estimate" : "run"};
  std::vector<std::string> words = argumentsOf(trial.experiment);
  if (trial.experiment.is<UserKernel>()) {
    const KernelSource& source = trial.experiment.kernel().source;
    written.blocks = fenced({"cuda", nameOfKernelFile(source.fileName)}, source.text);
    const auto named = std::ranges::find(words, "--kernel");
    words.erase(named, named + 2);
  }
  for (const SweepAxis& axis : trial.axes) {
    words.insert(words.end(), {"--over", axis.name() + '='});
    for (const std::string& value : axis.values) words.back() += (&value == axis.values.data() ? "" : ",") + value;
  }
  written.arguments = joinCommand(words);
  return written;
}

}  // namespace warpglass::lessons
