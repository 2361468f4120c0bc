#include "options/experiment_options.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "warpglass/array_file.h"
#include "warpglass/card.h"
#include "warpglass/command.h"
#include "warpglass/input_files.h"
#include "warpglass/json.h"
#include "warpglass/notebook.h"
#include "warpglass/requests.h"

namespace warpglass::options {
namespace {

namespace fs = std::filesystem;

template <class Number>
std::optional<Number> toNumber(std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

template <class Number>
Number parseCount(const char* option, const std::string& given) {
  const auto count = toNumber<Number>(given);
  if (count && !given.starts_with('-')) return *count;
  throw Refusal(
      say("%1 takes a whole number from 0 to %2, not “%3”.", option, std::numeric_limits<Number>::max(), given));
}

template <class Enum>
Enum parseChoice(const char* option, const std::string& given) {
  if (const auto choice = fromName<Enum>(given)) return *choice;
  std::vector<Text> known;
  for (const std::string_view name : namesOf(Enum{})) known.push_back(verbatim(name));
  throw Refusal(say("%1 takes one of %2, not “%3”.", option, joined(known), given));
}

void assignFill(std::map<std::string, Fill>& fills, const char* option, const std::string& given) {
  const auto [name, fill] = splitAssignment(option, "NAME=FILL", given);
  fills[name] = parseFill(fill);
}

Binding parseBinding(const char* option, const std::string& given) {
  auto [name, spec] = splitAssignment(option, "NAME=SPEC", given);
  return {std::move(name), std::move(spec)};
}

void setParameter(Experiment& experiment, const std::string& given) {
  const auto [key, value] = splitAssignment("--set", "KEY=VALUE", given);
  experiment.parameters[key] = parseValue(value);
}

void setMacro(Experiment& experiment, const std::string& given) {
  const bool isBare = given.find('=') == std::string::npos;  // As with a compiler's -D, that means 1.
  const auto [name, value] = splitAssignment("--define", "NAME=VALUE", isBare ? given + "=1" : given);
  experiment.kernel().source.defines[name] = value;
}

void addIncludeFolder(Experiment& experiment, const std::string& given) {
  if (experiment.is<BuiltIn>())
    throw Refusal(say("%1 is for a kernel of your own. Name its file with --kernel.", "-I"));
  (experiment.is<UserKernel>() ? experiment.kernel().source.includeFolders : experiment.program().includeFolders)
      .push_back(given);
}

void setBuffer(Experiment& experiment, const std::string& given) {
  const Binding buffer = parseBinding("--buffer", given);
  std::erase_if(experiment.kernel().buffers, [&](const Binding& old) { return old.name == buffer.name; });
  experiment.kernel().buffers.push_back(buffer);
}

void setFusing(Experiment& experiment, const std::string& given) {
  if (given != "true" && given != "false") {
    throw Refusal(say("%1 takes one of %2, not “%3”.", "--fmad", "true, false", given));
  }
  experiment.kernel().fuseMultiplyAdd = given == "true";
}

void setDevice(Experiment& experiment, const std::string& given) {
  DeviceChoice choice = parseDeviceChoice(given);
  choice.card = experiment.device.card;
  experiment.device = std::move(choice);
}

bool namesFile(const std::string& subject) { return subject.find_first_of("./") != std::string::npos; }

}  // namespace

double parseAmount(const char* option, const std::string& given) {
  const auto amount = toNumber<double>(given);
  if (amount && *amount >= 0) return *amount;
  throw Refusal(say("%1 takes a number, 0 or more, not “%2”.", option, given));
}

Option overOption(std::vector<SweepAxis>& axes) {
  return {"--over", "KEY=V1,V2,…",
          "What to vary: a parameter, impl, grid, block (16x16), or a scalar or macro of your kernel. "
          "m+n+k=256,512 moves several together. Once or twice",
          [&axes](const std::string& given) { axes.push_back(parseSweepAxis(given)); }};
}

Option ExperimentOptions::edit(std::string name, std::string valueName, std::string help, Edit change) {
  return {std::move(name), std::move(valueName), std::move(help),
          [this, change = std::move(change)](const std::string& value) {
            edits_.emplace_back([=](Experiment& experiment) { change(experiment, value); });
          }};
}

Group ExperimentOptions::problemGroup() {
  return {
      "What to run",
      {text("subject", "OPERATION|FILE", "An operation, or a file that holds an experiment", subject),
       edit("--impl", "NAME", "Which implementation", [](auto& e, auto& v) { e.implementation = v; }),
       edit("--set", "KEY=VALUE", "A parameter of the operation", setParameter),
       edit("--grid", "X[,Y[,Z]]", "Blocks; by default the fewest that cover the data",
            [](auto& e, auto& v) { e.grid = parseExtent("--grid", v); }),
       edit("--block", "X[,Y[,Z]]", "Threads in a block",
            [](auto& e, auto& v) { e.block = parseExtent("--block", v); }),
       edit("--shared", "BYTES", "Dynamic shared memory for each block",
            [](auto& e, auto& v) { e.sharedBytes = parseCount<std::int64_t>("--shared", v); }),
       edit("--input", "NAME=FILL", "random, zeros, ones, iota, const:V, a list 1,2,3, or @FILE (.npy, CSV or .mtx)",
            [](auto& e, auto& v) { assignFill(e.inputs, "--input", v); }),
       edit("--seed", "N", "For random; the same on every machine",
            [](auto& e, auto& v) { e.seed = parseCount<std::uint64_t>("--seed", v); })}};
}

Group ExperimentOptions::kernelGroup() {
  const auto kernelEdit = [this](const char* name, const char* valueName, const char* help, const Edit& change) {
    return edit(name, valueName, help, [=](Experiment& experiment, const std::string& value) {
      if (!experiment.is<UserKernel>())
        throw Refusal(say("%1 is for a kernel of your own. Name its file with --kernel.", name));
      change(experiment, value);
    });
  };
  Option argument =
      kernelEdit("--arg", "NAME=SPEC", "The next argument: a number, TYPE[N], TYPE[N]:FILL, @FILE, {a,b} or a name",
                 [](auto& e, auto& v) { e.kernel().arguments.push_back(parseBinding("--arg", v)); });
  argument.take = [this, take = argument.take](const std::string& value) {
    givesArguments_ = true;
    take(value);
  };
  return {"A kernel of your own",
          {text("--kernel", "FILE.cu", "Alone, or in place of an operation's kernel", kernelFile_),
           kernelEdit("--entry", "NAME", "Which kernel of the file; scale<float,16> too",
                      [](auto& e, auto& v) { e.kernel().source.entry = v; }),
           kernelEdit("--define", "NAME=VALUE", "A macro", setMacro),
           edit("-I", "FOLDER", "Where else #include looks", addIncludeFolder), argument,
           kernelEdit("--buffer", "NAME=SPEC", "A buffer that arguments can name; also pitched:TYPE[ROWS,COLUMNS]",
                      setBuffer),
           kernelEdit("--symbol", "NAME=FILL", "A __constant__ or __device__ variable",
                      [](auto& e, auto& v) { assignFill(e.kernel().symbols, "--symbol", v); }),
           kernelEdit("--expect", "NAME=@FILE", "The reference for a buffer",
                      [](auto& e, auto& v) { assignFill(e.kernel().expected, "--expect", v); }),
           kernelEdit("--expect-simulator", "", "On a GPU, take the simulator's run as the reference",
                      [](auto& e, auto&) { e.kernel().compareWithSimulator = true; }),
           kernelEdit("--fmad", "true|false", "Whether to fuse multiplies and adds, as nvcc's option", setFusing),
           kernelEdit("--insist", "", "Send it to the GPU even if it may hang",
                      [](auto& e, auto&) { e.kernel().insist = true; }),
           edit("--timeout", "SECONDS", "How long it may run; 60 by default",
                [](auto& e, auto& v) { e.timeoutSeconds = parseAmount("--timeout", v); })}};
}

Group ExperimentOptions::runGroup() {
  return {"How to run it",
          {edit("--device", "auto|gpu[:N]|sim", "auto takes a GPU if there is one, else the simulator", setDevice),
           edit("--card", "NAME", "That times are estimated for and the simulator stands for; devices lists them",
                [](auto& e, auto& v) { e.device.card = findCard(v).id; }),
           text("--remote", "COMMAND", "Run on the engine that this starts: 'ssh lab warpglass-cli serve'",
                engine.remoteCommand),
           edit("--inspect", "auto|all|off", "How many blocks the simulator examines for counters and findings",
                [](auto& e, auto& v) { e.inspect = parseChoice<Inspect>("--inspect", v); }),
           edit("--samples", "N", "Timed launches",
                [](auto& e, auto& v) { e.samples = parseCount<std::int64_t>("--samples", v); }),
           edit("--warmup", "N", "Launches before the timed ones",
                [](auto& e, auto& v) { e.warmup = parseCount<std::int64_t>("--warmup", v); }),
           edit("--cache", "cold|warm", "cold flushes L2 between samples",
                [](auto& e, auto& v) { e.cache = parseChoice<Cache>("--cache", v); }),
           edit("--tolerance", "X", "Allow |error| up to X * max(1, |reference|)",
                [](auto& e, auto& v) { e.tolerance = parseAmount("--tolerance", v); })}};
}

Group ExperimentOptions::outputGroup() {
  return {"What to keep",
          {{"--save", "NAME=FILE", "A tensor after the run, as .npy or .csv",
            [this](const std::string& value) { saves.push_back(splitAssignment("--save", "NAME=FILE", value)); }},
           text("--notebook", "FILE", "Append the run to a notebook", notebook)}};
}

std::vector<Group> ExperimentOptions::groups() { return {problemGroup(), kernelGroup(), runGroup(), outputGroup()}; }

Group ExperimentOptions::programGroup() {
  takesPrograms_ = true;
  Group group = program.group();
  std::erase_if(group.options, [](const Option& option) { return option.name == "-I"; });  // The kernel's serves both.
  return group;
}

std::vector<Group> ExperimentOptions::groupsForPrograms() {
  const auto only = [](Group group, std::initializer_list<std::string_view> names) {
    std::erase_if(group.options, [&](const Option& option) { return std::ranges::count(names, option.name) == 0; });
    return group;
  };
  takesPrograms_ = true;
  Group what = program.group(), how = only(runGroup(), {"--device", "--card", "--remote", "--inspect"});
  what.options.insert(
      what.options.begin(),
      text("subject", "SOURCE|PROGRAM", "A source file, a program that build made, or an experiment's file", subject));
  how.options.push_back(edit("--timeout", "SECONDS",
                             "For its host code, and for a launch in which no block finishes; 60 by default",
                             [](auto& e, auto& v) { e.timeoutSeconds = parseAmount("--timeout", v); }));
  return {what, how, only(outputGroup(), {"--notebook"})};
}

Experiment ExperimentOptions::subjectExperiment() const {
  if (!namesExperiment()) {
    throw Refusal(
        say("Name an operation, an experiment file, or a kernel with --kernel. To see the operations, run "
            "warpglass-cli list."));
  }
  if (takesPrograms_ && kernelFile_.empty() && ProgramOptions::namesProgram(subject))
    return {.code = program.read(subject)};
  if (subject.ends_with(".cu")) {
    throw Refusal(
        say("To run a kernel of %1, put --kernel before it. To run its main, use warpglass-cli exec.", subject));
  }
  return namesFile(subject) ? readExperimentFile(subject) : Experiment{.operation = subject};
}

Experiment ExperimentOptions::appliedTo(Experiment base) const {
  if (!kernelFile_.empty()) {
    if (!base.is<UserKernel>()) base.code.emplace<UserKernel>();
    base.kernel().source.fileName = folder / kernelFile_;
    base.kernel().source.text = readKernelFile(folder / kernelFile_).text;
  }
  if (base.is<UserKernel>() && givesArguments_) base.kernel().arguments.clear();
  for (const auto& change : edits_) change(base);
  program.applyTo(base);
  rebaseInputFiles(base, folder);
  return base;
}

void ExperimentOptions::checkOutputs(const Experiment& experiment, std::vector<OutputFile> further,
                                     std::vector<fs::path> moreInputs) const {
  // Reading it names the damage, where it has any.
  std::error_code missing;
  if (const auto bytes = fs::file_size(notebook, missing); !missing && bytes > 0) readNotebook(notebook);

  for (const auto& [tensor, file] : saves) further.push_back({file, arrayFileTypeOf(file)});
  further.push_back({notebook, FileType::Notebook});
  std::ranges::move(inputFilesOf(experiment), std::back_inserter(moreInputs));
  // A notebook is only ever added to.
  if (namesFile(subject) && !subject.ends_with(kNotebookExtension)) moreInputs.emplace_back(subject);
  checkOutputFiles(further, moreInputs);
}

void ExperimentOptions::writeOutputs(Engine& source, const Result& result, const Context& context) const {
  if (!notebook.empty()) appendToNotebook(notebook, {.runs = {result}}, context.stop);
  if (result.id == 0) return;  // Nothing was launched, or the device was lost.
  for (const auto& [tensor, file] : saves) {
    writeArrayFile(file, source.ask(ReadTensor{result.id, tensor}, context), context.stop);
  }
}

Experiment parseExperimentArguments(const Arguments& arguments) {
  ExperimentOptions options;
  if (parse({.program = "warpglass-cli run", .groups = options.groups()}, arguments)) {
    throw Refusal(say("--help and --version describe no experiment."));
  }
  return options.experiment();
}

std::string operationsHelp() {
  std::string help = "Operations:\n";
  for (const OperationInfo& operation : catalog()) {
    help += fmt::format("  {:<14}{}\n", operation.name, operation.title.english());
  }
  return help + "\n`warpglass-cli list OPERATION` shows an operation's parameters and implementations.";
}

}  // namespace warpglass::options
