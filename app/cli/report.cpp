#include "cli/report.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "warpglass/plain_text.h"
#include "warpglass/program.h"

namespace warpglass::cli {
namespace {

constexpr std::string_view kMistakeNote = "† shows a classic mistake on purpose.\n";

/// A line break in a file's name must not pass for the start of a line of ours.
std::string oneLine(std::string_view text) { return printable(text, LineBreaks::Escape); }

/// Labels in one column and their text in another. A label is printed once, before the first of its lines.
class Table {
 public:
  explicit Table(std::string_view indent = "") : indent_(indent) {}

  template <class... Arguments>
  void add(const std::string& label, fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    rows_.emplace_back(label == lastLabel_ ? "" : label,
                       oneLine(fmt::format(format, std::forward<Arguments>(arguments)...)));
    lastLabel_ = label;
  }

  std::string text() const {
    std::size_t width = 0;
    for (const auto& [label, line] : rows_) width = std::max(width, label.size());
    std::string text;
    for (const auto& [label, line] : rows_) text += fmt::format("{}{:<{}}  {}\n", indent_, label, width, line);
    return text;
  }

 private:
  std::string_view indent_;
  std::string lastLabel_;
  std::vector<std::pair<std::string, std::string>> rows_;
};

std::string count(std::int64_t number) { return grouped(number).english(); }
std::string bytes(std::int64_t number) { return byteSize(static_cast<double>(number)).english(); }
std::string time(double microseconds) { return duration(microseconds).english(); }
std::string marked(const ImplementationInfo& kernel) { return kernel.name + (kernel.showsMistake ? "†" : ""); }

std::string describe(const DeviceInfo& device) {
  if (!device.isGpu()) return device.name;
  return fmt::format("{} (compute capability {}.{}, {} multiprocessors, {})", device.name,
                     device.limits.computeCapability / 10, device.limits.computeCapability % 10,
                     device.limits.multiprocessors, bytes(device.memoryBytes));
}

void addSubject(Table& table, const Result& result) {
  const Experiment& experiment = result.experiment;
  std::vector<std::string> parts;
  if (!experiment.operation.empty()) parts.push_back(experiment.operation);
  if (experiment.is<BuiltIn>()) parts.push_back(experiment.implementation);
  if (experiment.is<UserKernel>()) parts.push_back(experiment.kernel().source.fileName);
  if (experiment.is<UserProgram>()) {
    parts.push_back(nameOf(experiment.program()));
    std::ranges::copy(experiment.program().arguments, std::back_inserter(parts));
  }
  for (const auto& [name, value] : experiment.parameters) parts.push_back(name + '=' + formatValue(value));
  table.add("Run", "{}", fmt::join(parts, " "));
  table.add("Device", "{}", describe(result.device));
  if (!result.device.whySimulating.empty()) table.add("Device", "{}", result.device.whySimulating.english());
}

/// A file gives its buffer the shape, which is not always the one that its maker had in mind.
void addOwnBuffers(Table& table, const Result& result) {
  if (!result.experiment.operation.empty()) return;
  for (const TensorInfo& tensor : result.tensors) {
    table.add("Buffers", "{}: {} {}", tensor.name, formatShape(tensor.shape()), nameOf(tensor.type));
  }
}

void addLaunches(Table& table, const std::vector<LaunchInfo>& launches) {
  constexpr std::size_t kShown = 6;
  for (const LaunchInfo& launch : std::span(launches).first(std::min(launches.size(), kShown))) {
    table.add("Launch", "{} {}", launch.name, formatLaunch(launch.shape));
    table.add("Launch", "  {} threads, {} registers each, {} of shared memory a block{}", count(launch.shape.threads()),
              launch.resources.registers, bytes(launch.resources.staticSharedBytes + launch.shape.sharedBytes),
              launch.occupancy ? fmt::format(", {:.0f}% occupancy", 100 * launch.occupancy->fraction) : "");
  }
  if (launches.size() > kShown) table.add("Launch", "and {} more", launches.size() - kShown);
}

/// Each kernel and shape once, however often it was launched.
void addProgram(Table& table, const Result& result) {
  constexpr std::size_t kShown = 8;
  const ProgramRun& run = *result.program;
  if (run.exitStatus) table.add("Ended", "with status {}", *run.exitStatus);
  if (run.signal) table.add("Ended", "by signal {}", *run.signal);
  table.add("Recorded", "calls: {}; launches: {}; allocations: {}, of {} at the most", count(run.callsMade),
            count(run.launchesMade), count(run.allocationsMade), bytes(run.peakDeviceBytes));

  std::vector<std::string> kinds;
  std::map<std::string, std::vector<double>> timesUs;
  for (std::size_t index = 0; index < std::min(result.launches.size(), run.launches.size()); ++index) {
    const std::string kind = result.launches[index].name + ' ' + formatLaunch(result.launches[index].shape);
    const auto [times, isNew] = timesUs.try_emplace(kind);
    if (isNew) kinds.push_back(kind);
    if (const auto& span = run.launches[index].onDevice) times->second.push_back(span->endUs - span->startUs);
  }
  for (const std::string& kind : std::span(kinds).first(std::min(kinds.size(), kShown))) {
    const std::vector<double>& times = timesUs[kind];
    if (times.empty()) table.add("Launch", "{}", kind);
    if (times.size() == 1) table.add("Launch", "{}: {}", kind, time(times.front()));
    if (times.size() > 1)
      table.add("Launch", "{}: {}, the median of {}", kind, time(spreadOf(times).median), times.size());
  }
  if (kinds.size() > kShown) table.add("Launch", "and {} more", kinds.size() - kShown);
}

void addCheck(Table& table, const Result& result, const Check& check) {
  // An element that was never written has no error to measure.
  if (check.unwritten > 0 && check.unwritten == check.mismatches) {
    table.add("Check", "{}: {} of {} never written", check.tensor, count(check.unwritten), count(check.elements));
  } else {
    table.add("Check", "{}: {} of {} wrong; largest error {:.3g}, or {:.3g} of the largest reference", check.tensor,
              count(check.mismatches), count(check.elements), check.maxAbsError, check.maxRelError);
  }
  const TensorInfo* tensor = result.tensor(check.tensor);
  if (const auto& first = check.firstMismatch; first && tensor) {
    table.add("Check", "  first: {} is {}, and should be {:.9g}", tensor->formatElement(first->index),
              first->level == level::kUnwritten ? "unwritten" : fmt::format("{:.9g}", first->value),
              first->reference.value_or(0));
  }
}

void addChecks(Table& table, const Result& result) {
  for (const Check& check : result.checks) addCheck(table, result, check);
  if (const Check* check = result.check()) {
    table.add("Reference", "{}", check->referenceSource.english());
    table.add("Tolerance", "{}", check->toleranceRule.english());
  }
}

void addTiming(Table& table, const Result& result) {
  const Timing& timing = result.timing;
  const Spread spread = spreadOf(timing.samplesUs);
  if (timing.source == DeviceKind::Simulator && !timing.samplesUs.empty()) {
    table.add("Simulation", "{}, which is the simulator's own time and says nothing about a GPU", time(spread.median));
  } else if (!timing.samplesUs.empty()) {
    table.add("Time", "{}, the median of {} samples with a {} cache (quartiles {} and {})", time(spread.median),
              count(std::ssize(timing.samplesUs)), nameOf(timing.cache), time(spread.lowerQuartile),
              time(spread.upperQuartile));
  }
  if (const auto rate = timing.gigabytesPerSecond()) table.add("Rate", "{:.5g} GB/s", *rate);
  if (const auto rate = timing.gigaflopsPerSecond()) table.add("Rate", "{:.6g} GFLOP/s", *rate);
  if (const auto alone = result.timeline.oneStreamUs) table.add("One stream", "{}", time(*alone));

  std::vector<std::string> phases;
  phases.reserve(result.phases.size());
  for (const auto& [phase, microseconds] : result.phases) {
    phases.push_back(fmt::format("{} {}", nameOf(phase), time(microseconds)));
  }
  if (!phases.empty()) table.add("Phases", "{}", fmt::join(phases, ", "));
}

void addCounters(Table& table, const Counters& counters) {
  const Counts& total = counters.total;
  table.add("Counters", "from {} of {} blocks: {} warp instructions, {} of {} branches divergent",
            count(counters.blocksInspected), count(counters.blocksLaunched), count(total.instructions),
            count(total.divergentBranches), count(total.branches));
  const auto addAccesses = [&](std::string_view kind, std::int64_t requests, std::int64_t cost, std::string_view unit) {
    if (requests > 0) table.add("Counters", "  {}: {} requests, {} {}", kind, count(requests), count(cost), unit);
  };
  addAccesses("global loads", total.globalLoadRequests, total.globalLoadSectors, "sectors");
  addAccesses("global stores", total.globalStoreRequests, total.globalStoreSectors, "sectors");
  addAccesses("shared loads", total.sharedLoadRequests, total.sharedLoadConflicts, "bank conflicts");
  addAccesses("shared stores", total.sharedStoreRequests, total.sharedStoreConflicts, "bank conflicts");
}

void addDetails(Table& table, const Result& result) {
  struct Format {
    std::string operator()(const std::vector<std::int64_t>& shape) const { return formatShape(shape); }
    std::string operator()(const Value& value) const { return formatValue(value); }
  };
  for (const auto& [key, value] : result.details) table.add("Details", "{}: {}", key, std::visit(Format(), value));
  if (!result.libraryCall) return;
  table.add("Library", "{}: {}", result.libraryCall->function, result.libraryCall->status);
  for (const AlgorithmTrial& trial : result.libraryCall->ranking) {
    const std::string outcome = trial.whyRefused.empty() ? bytes(trial.workspaceBytes) + " of workspace" : trial.status;
    table.add("Ranking", "{} {:<22} {:<18} {}{}", trial.chosen ? '*' : ' ', trial.algorithm, trial.mathType, outcome,
              trial.medianUs ? ", " + time(*trial.medianUs) : "");
  }
}

/// As a compiler writes its messages, so that editors can jump to the line.
std::string describe(const Finding& finding, const std::optional<KernelSource>& source) {
  std::string text;
  const std::string& file = finding.file.empty() && source ? source->fileName : finding.file;
  if (!file.empty() && finding.line > 0) text = fmt::format("{}:{}: ", file, finding.line);
  text += fmt::format("{} [{}]: {}", nameOf(finding.severity), nameOf(finding.kind), finding.message.english());
  if (finding.count > 1) text += fmt::format(" ({} times)", count(finding.count));
  return oneLine(text) + (finding.remedy.empty() ? "" : "\n    ") + oneLine(finding.remedy.english()) + '\n';
}

std::string describe(const ParameterInfo& parameter) {
  std::string text = parameter.help.english();
  if (!parameter.choices.empty()) text += fmt::format(" One of {}.", fmt::join(parameter.choices, ", "));
  if (!parameter.onlyFor.empty()) text += fmt::format(" Only for {}.", fmt::join(parameter.onlyFor, ", "));
  return text;
}

}  // namespace

std::string report(const Result& result) {
  std::string text(nameOf(result.verdict));
  std::ranges::transform(text, text.begin(), [](unsigned char c) { return std::toupper(c); });
  text += fmt::format(": {}\n", oneLine(result.summary.english()));
  for (const Text& note : result.notes) text += oneLine(note.english()) + '\n';

  Table table;
  addSubject(table, result);
  addOwnBuffers(table, result);
  result.program ? addProgram(table, result) : addLaunches(table, result.launches);
  addChecks(table, result);
  addTiming(table, result);
  if (result.counters && !result.program) addCounters(table, *result.counters);
  addDetails(table, result);
  text += '\n' + table.text();

  if (!result.findings.empty()) text += '\n';
  for (const Finding& finding : result.findings) text += describe(finding, result.source);
  if (!result.printed.empty()) text += "\nThe kernel printed:\n" + result.printed;
  return text.ends_with('\n') ? text : text + '\n';
}

std::string reportPoint(const Sweep& sweep, std::size_t point, std::string_view verdict) {
  std::size_t width = 0;
  for (std::size_t other = 0; other < sweep.size(); ++other) width = std::max(width, sweep.labelOf(other).size());
  const auto& [result, refusal] = sweep.points[point];

  std::vector<std::string> facts;
  for (const Measure what : {Measure::Time, Measure::ArithmeticRate, Measure::Bandwidth, Measure::Instructions,
                             Measure::GlobalSectors, Measure::BankConflicts}) {
    const bool suitsDevice = result && result->device.isGpu() != isCounter(what);
    if (const auto measured = suitsDevice ? measure(*result, what) : std::nullopt) {
      facts.push_back(formatMeasurement(*measured, what).english());
    }
  }
  if (!result || result->verdict == Verdict::Fail) facts = {(result ? result->summary : refusal).english()};
  if (result && result->partlySearched() && result->verdict != Verdict::Fail) {
    facts.push_back(result->search->leftOut.english());
  }
  if (verdict.empty()) verdict = result ? nameOf(result->verdict) : "refused";
  return oneLine(fmt::format("{:<{}}  {:<10}  {}", sweep.labelOf(point), width, verdict, fmt::join(facts, ";  "))) +
         '\n';
}

std::string report(const Machine& machine) {
  Table devices("  "), components("  ");
  for (const DeviceInfo& device : machine.devices) {
    const std::string name = device.isGpu() ? fmt::format("gpu:{}", device.index) : "sim";
    devices.add(name, "{}", describe(device));
    if (!device.whySimulating.empty()) devices.add(name, "{}", device.whySimulating.english());
  }
  for (const Component& component : machine.components) {
    components.add(component.name, "{:<16}{}", component.found ? "found " + component.version : "missing",
                   component.neededFor.english());
    if (!component.found) components.add(component.name, "{:<16}{}", "", component.remedy.english());
  }
  return fmt::format("Devices:\n{}\nSoftware:\n{}", devices.text(), components.text());
}

std::string report(const OperationInfo& operation) {
  Table parameters("  "), implementations("  ");
  for (const ParameterInfo& parameter : operation.parameters) {
    parameters.add(parameter.byDefault ? parameter.name + '=' + formatValue(*parameter.byDefault) : parameter.name,
                   "{}", describe(parameter));
  }
  for (const ImplementationInfo& implementation : operation.implementations) {
    std::vector<std::string_view> types;
    types.reserve(implementation.types.size());
    for (const DataType type : implementation.types) types.push_back(nameOf(type));
    implementations.add(marked(implementation), "{} [{}]", implementation.summary.english(), fmt::join(types, " "));
  }
  const bool hasMistake = std::ranges::any_of(operation.implementations, &ImplementationInfo::showsMistake);
  return fmt::format("{}: {}\n{}\n\nParameters (--set), with their defaults:\n{}\nImplementations (--impl):\n{}{}",
                     operation.name, operation.title.english(), operation.summary.english(), parameters.text(),
                     implementations.text(), hasMistake ? fmt::format("\n{}", kMistakeNote) : "");
}

std::string report(const std::vector<OperationInfo>& operations) {
  Table table;
  for (const OperationInfo& operation : operations) {
    std::vector<std::string> names;
    names.reserve(operation.implementations.size());
    for (const ImplementationInfo& implementation : operation.implementations) names.push_back(marked(implementation));
    table.add(operation.name, "{}", operation.title.english());
    table.add(operation.name, "  {}", fmt::join(names, ", "));
  }
  return fmt::format("{}\n{}`warpglass-cli list OPERATION` shows an operation's parameters.\n", table.text(),
                     kMistakeNote);
}

}  // namespace warpglass::cli
