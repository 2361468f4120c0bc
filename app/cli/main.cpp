#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "cli/commands.h"
#include "options/experiment_options.h"
#include "warpglass/program_files.h"

namespace warpglass::cli {
namespace {

struct Command {
  std::string_view name, summary;
  ExitStatus (*run)(const options::Arguments&, Terminal&);
};

constexpr auto kCommands = std::to_array<Command>({
    {"list", "The operations, their parameters and their implementations", listCommand},
    {"devices", "The GPUs, the simulator, the cards, and the NVIDIA software that was found", devicesCommand},
    {"fetch", "Fetch NVIDIA's compiler from conda-forge, and say what else is missing", fetchCommand},
    {"run", "Run an operation or a kernel of your own, check it and time it", runCommand},
    {"estimate", "Say how long a card would take, and why, with no GPU and at any size", estimateCommand},
    {"exec", "Run a whole program, with or without a GPU, and name its mistakes", execCommand},
    {"build", "Run make or CMake so that what they build runs on the simulator", buildCommand},
    {"sweep", "Run over the values of one or two settings, and tabulate the results", sweepCommand},
    {"grade", "Mark a class's submissions for an exercise, or check a folder of kernels or programs", gradeCommand},
    {"exercise", "Show an exercise, check your code against it, or write the students' copy", exerciseCommand},
    {"lesson", "Check what a lesson claims, or record its steps that need a GPU", lessonCommand},
    {"serve", "Answer another Warpglass on standard input and output", serveCommand},
});

options::Syntax overview() {
  std::string footer = "Commands, each with its own --help:\n";
  for (const Command& command : kCommands) footer += fmt::format("  {:<14}{}\n", command.name, command.summary);
  return {.program = "warpglass-cli",
          .summary = "Runs CUDA kernels on a GPU or on a simulator, checks them, times them and names their mistakes.",
          .footer = footer + '\n' + options::operationsHelp()};
}

bool compilesHere(const Command& command, const options::Arguments& arguments) {
  const auto needsNone = [](const std::string& word) {
    return word == "-h" || word == "--help" || word == "--version" || word.starts_with("--remote");
  };
  return std::ranges::count(std::array{listCommand, devicesCommand, fetchCommand, serveCommand}, command.run) == 0 &&
         std::ranges::none_of(arguments, needsNone);
}

ExitStatus dispatch(const options::Arguments& arguments, Terminal& terminal) {
  const std::string name = arguments.empty() ? "" : arguments.front();
  if (name == kShadowCompilerCommand) {
    return runShadowCompiler({arguments.begin() + 1, arguments.end()}) == 0 ? ExitStatus::Done : ExitStatus::Failed;
  }
  const auto* command = std::ranges::find(kCommands, name, &Command::name);
  if (command != kCommands.end()) {
    // From before any file is read. A server looks after its own signals.
    if (command->run != serveCommand) terminal.interruption();
    if (compilesHere(*command, arguments)) offerCompiler(terminal);
    return command->run({arguments.begin() + 1, arguments.end()}, terminal);
  }
  if (name.starts_with('-') && !terminal.parse(overview(), arguments)) return ExitStatus::Done;

  std::vector<Text> names;
  names.reserve(kCommands.size());
  for (const Command& known : kCommands) names.push_back(verbatim(known.name));
  if (name.empty()) throw Refusal(say("Name a command: %1. See warpglass-cli --help.", joined(names)));
  throw Refusal(say("“%1” is not a command. The commands are %2.", name, joined(names)));
}

ExitStatus runProgram(const options::Arguments& arguments, Terminal& terminal) {
  try {
    return dispatch(arguments, terminal);
  } catch (const std::bad_alloc&) {
    terminal.warn(say("The host ran out of memory."));
  } catch (const Refusal& refusal) {
    // Ctrl-C also reaches ssh, and then the broken link is not the news. Its own words may take several lines.
    const bool blamesLink = refusal.culprit() == Culprit::Link;
    terminal.warn(blamesLink && options::Interruption::exitStatus() != 0 ? say("Stopped.") : refusal.message(),
                  blamesLink ? LineBreaks::Keep : LineBreaks::Escape);
  } catch (const std::exception& error) {
    terminal.warn(verbatim(error.what()));
  }
  return ExitStatus::Refused;
}

}  // namespace
}  // namespace warpglass::cli

int main(int count, char** words) {
  warpglass::cli::Terminal terminal;
  const warpglass::cli::ExitStatus status = warpglass::cli::runProgram({words + 1, words + count}, terminal);
  const int interrupted = warpglass::options::Interruption::exitStatus();
  return interrupted != 0 ? interrupted : static_cast<int>(status);
}
