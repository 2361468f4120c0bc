#include "cli/commands.h"

#include <algorithm>

#include "cli/report.h"
#include "options/experiment_options.h"
#include "warpglass/files.h"
#include "warpglass/input_files.h"
#include "warpglass/json.h"
#include "warpglass/notebook.h"
#include "warpglass/speed.h"

namespace warpglass::cli {
namespace {

options::Option jsonFlag(bool& json) {
  return options::flag("--json", "Print one JSON object, and nothing else, on standard output", json);
}

options::Option experimentFileOption(std::string& file) {
  return options::text("--save-experiment", "FILE.json", "These settings, as a file that both programs open", file);
}

/// An estimate needs no GPU, so one that is asked for and absent must not get in its way.
Experiment withoutGpu(Experiment experiment) {
  experiment.device = {.kind = DeviceChoice::Kind::Simulator, .card = experiment.device.card};
  return experiment;
}

std::vector<LaunchSpeed> explainLaunches(Engine& engine, const Result& result, const Context& context) {
  std::vector<LaunchSpeed> speeds;
  for (int launch = 0; result.estimate && launch < std::ssize(result.launches); ++launch) {
    speeds.push_back(engine.ask(ExplainSpeed{{result.experiment, launch}}, context));
  }
  return speeds;
}

void saveSweep(const Sweep& sweep, const std::string& csvFile, const std::string& notebook) {
  if (sweep.points.empty()) return;
  if (!notebook.empty()) appendToNotebook(notebook, {.sweeps = {sweep}});
  if (csvFile.empty()) return;
  std::string csv;
  for (const std::vector<std::string>& row : sweepTable(sweep)) csv += csvLine(row);
  writeFile(csvFile, {csv});
}

}  // namespace

ExitStatus listCommand(const options::Arguments& arguments, Terminal& terminal) {
  std::string name;
  bool json = false;
  const options::Syntax syntax{
      "warpglass-cli list",
      "Lists the operations, or one operation's parameters and implementations.",
      {{"Options", {options::text("operation", "OPERATION", "The one to describe", name), jsonFlag(json)}}}};
  if (!terminal.parse(syntax, arguments)) return ExitStatus::Done;
  if (name.empty()) {
    terminal.print(json ? formatJson(catalog()) : report(catalog()));
  } else {
    const OperationInfo& operation = findOperation(name);
    terminal.print(json ? formatJson({operation}) : report(operation));
  }
  return ExitStatus::Done;
}

ExitStatus devicesCommand(const options::Arguments& arguments, Terminal& terminal) {
  EngineOptions engine;
  bool json = false;
  const options::Syntax syntax{
      "warpglass-cli devices",
      "Lists the devices and the cards, and says what of NVIDIA's software was found, what is missing and how to get "
      "it.",
      {{"Options",
        {options::text("--remote", "COMMAND", "Ask the engine that this starts", engine.remoteCommand),
         jsonFlag(json)}}}};
  if (!terminal.parse(syntax, arguments)) return ExitStatus::Done;
  const Machine machine = makeEngine(engine)->ask(ListDevices{.withComponents = true}, terminal.context());
  terminal.print(json ? formatJson(machine) : report(machine));
  return ExitStatus::Done;
}

ExitStatus runCommand(const options::Arguments& arguments, Terminal& terminal) {
  options::ExperimentOptions given;
  std::string experimentFile;
  bool json = false;
  options::Syntax syntax{"warpglass-cli run", "Runs an operation or a kernel of your own, checks it and times it.",
                         given.groups(), options::operationsHelp()};
  syntax.groups.back().options.push_back(experimentFileOption(experimentFile));
  syntax.groups.back().options.push_back(jsonFlag(json));
  if (!terminal.parse(syntax, arguments)) return ExitStatus::Done;

  const Experiment experiment = given.experiment();
  given.checkOutputs(experiment, {{experimentFile, FileType::Experiment}});
  const std::unique_ptr<Engine> engine = makeEngine(given.engine);
  const Result result = engine->ask(Run{experiment}, terminal.context());
  options::Interruption::throwIfSignalled();
  if (!experimentFile.empty()) writeExperimentFile(experimentFile, experiment);
  given.writeOutputs(*engine, result, terminal.context());
  if (result.id == 0 && !given.saves.empty()) terminal.warn(say("The run left no tensors, so none was saved."));
  terminal.print(json ? formatJson(result) : report(result));
  return result.verdict == Verdict::Fail ? ExitStatus::Failed : ExitStatus::Done;
}

ExitStatus estimateCommand(const options::Arguments& arguments, Terminal& terminal) {
  options::ExperimentOptions given;
  std::string experimentFile;
  bool json = false, explains = false;
  options::Syntax syntax{"warpglass-cli estimate",
                         "Estimates how long a card would take over an operation or a kernel of your own, and says "
                         "what binds it. It samples blocks, so it needs no GPU and checks no result.",
                         given.groups(), options::operationsHelp()};
  options::dropOptions(syntax.groups, {"--save"});
  std::vector<options::Option>& kept = syntax.groups.back().options;
  kept.insert(
      kept.end(),
      {experimentFileOption(experimentFile),
       options::flag("--explain", "Also each launch's bytes through the caches, and its lines' shares", explains),
       jsonFlag(json)});
  if (!terminal.parse(syntax, arguments)) return ExitStatus::Done;

  const Experiment experiment = given.experiment();
  given.checkOutputs(experiment, {{experimentFile, FileType::Experiment}});
  const std::unique_ptr<Engine> engine = makeEngine(given.engine);
  const Result result = engine->ask(EstimateRun{withoutGpu(experiment)}, terminal.context());
  const auto speeds = explains ? explainLaunches(*engine, result, terminal.context()) : std::vector<LaunchSpeed>();
  options::Interruption::throwIfSignalled();
  if (!experimentFile.empty()) writeExperimentFile(experimentFile, experiment);
  given.writeOutputs(*engine, result, terminal.context());
  if (json) {
    terminal.print(explains ? formatJson(result, speeds) : formatJson(result));
  } else {
    terminal.print(report(result));
    for (const LaunchSpeed& speed : speeds) terminal.print('\n' + report(speed));
  }
  return result.verdict == Verdict::Fail ? ExitStatus::Failed : ExitStatus::Done;
}

ExitStatus sweepCommand(const options::Arguments& arguments, Terminal& terminal) {
  options::ExperimentOptions given;
  std::vector<SweepAxis> axes;
  std::string csvFile;
  bool json = false, onlyEstimates = false;
  options::Syntax syntax{"warpglass-cli sweep", "Runs an experiment over the values of one or two settings.",
                         given.groups(), options::operationsHelp()};
  syntax.groups.push_back(
      {"The sweep",
       {options::overOption(axes),
        options::flag("--estimate", "Only estimate each point: any size, no GPU and no check", onlyEstimates),
        options::text("--csv", "FILE", "Write a row for each point", csvFile), jsonFlag(json)}});
  if (!terminal.parse(syntax, arguments)) return ExitStatus::Done;
  if (axes.empty()) throw Refusal(say("Say what to vary, as in --over n=1000,2000."));
  if (!given.saves.empty()) throw Refusal(say("--save takes the tensors of one run, and a sweep has many."));

  Sweep sweep = planSweep(onlyEstimates ? withoutGpu(given.experiment()) : given.experiment(), std::move(axes));
  sweep.onlyEstimates = onlyEstimates;
  given.checkOutputs(sweep.base, {{csvFile, FileType::Csv}}, inputFilesOf(sweep));
  const std::unique_ptr<Engine> engine = makeEngine(given.engine);
  const auto runPoints = [&] {
    for (std::size_t point = 0; point < sweep.size(); ++point) {
      SweepPoint done = runSweepPoint(*engine, sweep, point, terminal.context());
      options::Interruption::throwIfSignalled();
      {
        const auto lock = terminal.interruption().lockWork();
        sweep.points.push_back(std::move(done));
      }
      if (!json) terminal.print(reportPoint(sweep, point));
    }
  };
  // Ctrl-C or a lost link must not cost the points that are done.
  terminal.interruption().saveAfter(runPoints, [&] { saveSweep(sweep, csvFile, given.notebook); });
  if (!sweep.firstRun()) {
    throw Refusal(say("Every point was refused. The first: %1", sweep.points.front().refusal));
  }
  terminal.print(json ? formatJson(sweep) : reportFastest(sweep));
  return std::ranges::any_of(sweep.points, &SweepPoint::failed) ? ExitStatus::Failed : ExitStatus::Done;
}

ExitStatus serveCommand(const options::Arguments& arguments, Terminal& terminal) {
  bool isChild = false;
  const options::Syntax syntax{
      "warpglass-cli serve",
      "Answers another Warpglass on standard input and output. It is what --remote starts.",
      {{"Options", {options::flag("--child", "Start no further process; Warpglass passes this itself", isChild)}}}};
  if (!terminal.parse(syntax, arguments)) return ExitStatus::Done;
  serve(isChild ? Client::Parent : Client::Remote);
}

}  // namespace warpglass::cli
