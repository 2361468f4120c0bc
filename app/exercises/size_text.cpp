#include "exercises/size_text.h"

#include <algorithm>
#include <array>

#include "options/experiment_options.h"
#include "warpglass/command.h"
#include "warpglass/input_files.h"
#include "warpglass/plain_text.h"

namespace warpglass::exercises {
namespace {

/// An endless kernel costs this much at every size.
constexpr double kUsualTimeoutSeconds = 10;

/// "n=1000, grid 4" of --set n=1000 --grid 4.
std::vector<Text> settingsIn(const options::Arguments& words) {
  constexpr auto kSelfNaming = std::to_array<std::string_view>({"--set", "--arg", "--define", "-D", "--input"});
  constexpr auto kUnsaid = std::to_array<std::string_view>({"--over", "--inspect", "--timeout", "--time-limit"});
  std::vector<Text> settings;
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (*word == "--") {
      settings.push_back(verbatim("arguments " + joinCommand({word + 1, words.end()})));
      break;
    }
    if (!word->starts_with('-') || word + 1 == words.end() || word[1].starts_with("--")) continue;
    const std::string &option = *word, &value = *++word;
    if (std::ranges::count(kUnsaid, option) > 0) continue;
    const bool namesItself = std::ranges::count(kSelfNaming, option) > 0;
    settings.push_back(verbatim(namesItself ? value : option.substr(option.starts_with("--") ? 2 : 1) + ' ' + value));
  }
  return settings;
}

Sweep parseSweep(Runs runs, const options::Arguments& words) {
  options::ExperimentOptions given;
  std::vector<SweepAxis> axes;
  options::Syntax syntax{.program = "run:", .groups = given.groups()};
  if (runs == Runs::Program) {
    syntax = {.program = "exec:", .groups = given.groupsForPrograms(), .afterDashes = &given.program.arguments};
    options::dropOptions(syntax.groups, {"subject", "files"});
  }
  // An exercise is whole in its one file, has no say in what code may do, and is marked alike on every machine.
  const std::vector<std::string> barred{"--kernel",     "-I",       "--stdin",           "--confined",
                                        "--unconfined", "--device", "--remote",          "--save",
                                        "--notebook",   "--insist", "--expect-simulator"};
  for (options::Group& group : syntax.groups) {
    for (options::Option& option : group.options) {
      if (std::ranges::count(barred, option.name) == 0) continue;
      option.take = [name = option.name](const std::string&) {
        throw Refusal(say("An exercise cannot use %1.", name));
      };
    }
  }
  syntax.groups.front().options.push_back(options::overOption(axes));
  if (options::parse(syntax, words)) throw Refusal(say("--help and --version describe no experiment."));

  Experiment base{.operation = given.subject,
                  .code = UserKernel{},
                  .device = {DeviceChoice::Kind::Simulator},
                  .inspect = Inspect::All,
                  .samples = 1,
                  .timeoutSeconds = kUsualTimeoutSeconds};
  if (runs == Runs::Program) base.code = UserProgram{};
  base = given.appliedTo(std::move(base));
  return axes.empty() ? Sweep{base} : planSweep(base, axes);
}

}  // namespace

std::vector<Size> parseSizes(Runs runs, const options::Arguments& shared, const options::Arguments& own) {
  // A program's own arguments come last, whichever line gave them.
  const auto sharedEnd = std::ranges::find(shared, "--"), ownEnd = std::ranges::find(own, "--");
  options::Arguments words(shared.begin(), sharedEnd);
  words.insert(words.end(), own.begin(), ownEnd);
  words.insert(words.end(), sharedEnd, shared.end());
  words.insert(words.end(), ownEnd + (sharedEnd != shared.end() && ownEnd != own.end()), own.end());

  const Sweep sweep = parseSweep(runs, words);
  std::vector<Size> sizes;
  for (std::size_t point = 0; point < sweep.size(); ++point) {
    std::vector<Text> settings = settingsIn(own);
    if (!sweep.axes.empty()) settings.push_back(verbatim(sweep.labelOf(point)));
    sizes.push_back({.label = joined(settings).english(),
                     .arguments = printable(trimmed(joinCommand(words) + ' ' + sweep.labelOf(point))),
                     .experiment = sweep.experimentAt(point)});
    for (const std::filesystem::path& file : inputFilesOf(sizes.back().experiment)) {
      if (file.empty()) continue;
      throw Refusal(say("An exercise is one file, so it cannot read %1. Give the values as a list.", file.string()));
    }
  }
  return sizes;
}

}  // namespace warpglass::exercises
