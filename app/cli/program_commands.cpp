// The commands for whole programs.
#include <unistd.h>

#include <cstdlib>
#include <system_error>

#include "cli/commands.h"
#include "cli/report.h"
#include "options/experiment_options.h"
#include "warpglass/files.h"
#include "warpglass/json.h"
#include "warpglass/program_files.h"
#include "warpglass/requests.h"

namespace warpglass::cli {
namespace {

/// A remote engine cannot read ours, so what is piped in goes ahead with the program.
void connectInput(UserProgram& program, bool isRemote) {
  if (!isRemote) {
    program.inheritsInput = true;
    return;
  }
  std::error_code closed;
  const std::filesystem::file_status input = std::filesystem::status("/dev/stdin", closed);
  if (is_regular_file(input) || is_fifo(input)) program.input = readFile("/dev/stdin", kMaxProgramBytes);
}

}  // namespace

ExitStatus execCommand(const options::Arguments& arguments, Terminal& terminal) {
  options::ExperimentOptions given;
  std::string experimentFile;
  bool json = false;
  options::Syntax syntax{"warpglass-cli exec",
                         "Runs a whole CUDA program, with or without a GPU, and names its mistakes.",
                         given.groupsForPrograms(), "As in: warpglass-cli exec main.cu kernels.cu -I include -- 1024",
                         &given.program.arguments};
  syntax.groups.back().options.push_back(options::text(
      "--save-experiment", "FILE.json", "These settings, as a file that both programs open", experimentFile));
  syntax.groups.back().options.push_back(
      options::flag("--json", "Print one JSON object, with the program's output in it, and nothing else", json));
  if (!terminal.parse(syntax, arguments)) return ExitStatus::Done;
  if (given.subject.empty()) throw Refusal(say("Name a program's source files, or a program that build has made."));

  Experiment experiment = given.experiment();
  if (!experiment.is<UserProgram>()) {
    throw Refusal(say("%1 holds no whole program. Give it to warpglass-cli run.", given.subject));
  }
  UserProgram& program = experiment.program();
  if (!given.program.givesInput() && program.input.empty()) connectInput(program, !given.engine.remoteCommand.empty());
  given.checkOutputs(experiment, {{experimentFile, FileType::Experiment}});

  if (!json) terminal.passOutputOn(program.confined ? Terminal::Passing::Printable : Terminal::Passing::AsItIs);
  const std::unique_ptr<Engine> engine = makeEngine(given.engine);
  const Result result = engine->ask(Run{experiment}, terminal.context());
  options::Interruption::throwIfSignalled();
  if (!experimentFile.empty()) writeExperimentFile(experimentFile, result.experiment);
  given.writeOutputs(*engine, result, terminal.context());
  json ? terminal.print(formatJson(result)) : terminal.printAside(report(result));
  return result.verdict == Verdict::Fail ? ExitStatus::Failed : ExitStatus::Done;
}

ExitStatus buildCommand(const options::Arguments& arguments, Terminal& terminal) {
  options::Arguments command;
  const options::Syntax syntax{"warpglass-cli build",
                               "Runs the command that follows --, such as make, with a toolkit whose programs run on "
                               "the simulator. Start them with warpglass-cli exec.",
                               {},
                               "As in: warpglass-cli build -- make -j4",
                               &command};
  if (!arguments.empty() && !arguments.front().starts_with('-')) {
    command = arguments;
  } else if (!terminal.parse(syntax, arguments)) {
    return ExitStatus::Done;
  }
  if (command.empty()) throw Refusal(say("Name the command that builds, as in: warpglass-cli build -- make"));

  ShadowedCommand shadowed =
      withShadowToolkit(std::move(command), {std::filesystem::read_symlink("/proc/self/exe"), kShadowCompilerCommand});
  options::Interruption::throwIfSignalled();
  for (const auto& [name, value] : shadowed.variables) ::setenv(name.c_str(), value.c_str(), 1);
  std::vector<char*> words(shadowed.command.size() + 1);
  for (std::size_t index = 0; index < shadowed.command.size(); ++index) words[index] = shadowed.command[index].data();
  ::execvp(words.front(), words.data());
  throw Refusal(say("Cannot start %1: %2.", words.front(), std::generic_category().message(errno)));
}

}  // namespace warpglass::cli
