#include "cli/report.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <cmath>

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
std::string share(double fraction) { return fmt::format("{:.0f}%", 100 * fraction); }
bool wasTimedOnGpu(const Result& result) {
  return result.timing.source == DeviceKind::Gpu && !result.timing.samplesUs.empty();
}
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
  if (result.onlyEstimated) return;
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
    table.add("Launch", "{} {}{}", launch.name, formatLaunch(launch.shape),
              launch.estimatedUs && launches.size() > 1 ? ": estimated " + time(*launch.estimatedUs) : "");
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
  struct Times {
    std::vector<double> measuredUs, estimatedUs;
  };
  std::map<std::string, Times> timesOf;
  for (std::size_t index = 0; index < std::min(result.launches.size(), run.launches.size()); ++index) {
    const std::string kind = result.launches[index].name + ' ' + formatLaunch(result.launches[index].shape);
    const auto [times, isNew] = timesOf.try_emplace(kind);
    if (isNew) kinds.push_back(kind);
    const std::optional<TimeSpan>& span = run.launches[index].onDevice;
    if (span && result.device.isGpu()) times->second.measuredUs.push_back(span->endUs - span->startUs);
    if (const auto us = result.launches[index].estimatedUs) times->second.estimatedUs.push_back(*us);
  }
  for (const std::string& kind : std::span(kinds).first(std::min(kinds.size(), kShown))) {
    std::vector<std::string> times;
    const auto addMedian = [&](const char* mark, const std::vector<double>& us) {
      if (us.empty()) return;
      times.push_back(mark + time(spreadOf(us).median) +
                      (us.size() > 1 ? fmt::format(", the median of {}", us.size()) : ""));
    };
    addMedian("", timesOf[kind].measuredUs);
    addMedian("estimated ", timesOf[kind].estimatedUs);
    table.add("Launch", "{}{}{}", kind, times.empty() ? "" : ": ", fmt::join(times, "; "));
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

void addEstimate(Table& table, const Estimate& estimate, const std::string& label) {
  table.add(label, "{}", describe(estimate).english());
  table.add("Bound by", "{}. {}", titleOf(estimate.limit).english(), estimate.cause.english());
  if (!estimate.remedy.empty()) table.add("Would help", "{}", estimate.remedy.english());
}

/// The time that each would need alone, the longest first.
void addResources(Table& table, const Estimate& estimate) {
  constexpr double kLongestBar = 30;
  std::vector<Demand> parts = estimate.parts;
  std::ranges::stable_sort(parts, std::greater(), &Demand::us);
  for (const auto& [resource, us] : parts) {
    const auto length = static_cast<std::size_t>(us > 0 ? std::ceil(kLongestBar * us / parts.front().us) : 0);
    table.add("Each alone", "{:<21}{:>9}  {}{}", titleOf(resource).english(), time(us), std::string(length, '#'),
              resource == estimate.limit ? " binds" : "");
  }
}

void addTiming(Table& table, const Result& result) {
  const Timing& timing = result.timing;
  const Spread spread = spreadOf(timing.samplesUs);
  if (wasTimedOnGpu(result)) {
    table.add("Time", "{}, the median of {} samples with a {} cache (quartiles {} and {})", time(spread.median),
              count(std::ssize(timing.samplesUs)), nameOf(timing.cache), time(spread.lowerQuartile),
              time(spread.upperQuartile));
  }
  if (const auto rate = timing.gigabytesPerSecond()) table.add("Rate", "{:.5g} GB/s", *rate);
  if (const auto rate = timing.gigaflopsPerSecond()) table.add("Rate", "{:.6g} GFLOP/s", *rate);
  if (result.estimate) {
    addEstimate(table, *result.estimate, result.program ? "In all" : "Time");
    if (result.onlyEstimated) addResources(table, *result.estimate);
  }
  if (const auto alone = result.timeline.oneStreamUs) {
    table.add("One stream", "{}{}", result.device.isGpu() ? "" : "estimated ", time(*alone));
  }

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
  std::size_t nameWidth = 22;
  for (const AlgorithmTrial& trial : result.libraryCall->ranking)
    nameWidth = std::max(nameWidth, trial.algorithm.size());
  for (const AlgorithmTrial& trial : result.libraryCall->ranking) {
    const std::string outcome = trial.whyRefused.empty() ? bytes(trial.workspaceBytes) + " of workspace"
                                                         : trial.status + ": " + trial.whyRefused.english();
    table.add("Ranking", "{} {:<{}} {:<18} {}{}", trial.chosen ? '*' : ' ', trial.algorithm, nameWidth, trial.mathType,
              outcome, trial.medianUs ? ", " + time(*trial.medianUs) : "");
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
  std::string text(result.onlyEstimated && result.verdict != Verdict::Fail ? "estimate" : nameOf(result.verdict));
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

std::string report(const LaunchSpeed& speed) {
  constexpr double kLeastShare = 0.01;
  Table table;
  table.add("Launch", "{} {}", speed.launch.name, formatLaunch(speed.launch.shape));
  table.add("Launch", "  {}", describe(speed.estimate).english());
  table.add("Launch", "  from {} sampled blocks, with {} warps in flight on a multiprocessor",
            count(speed.blocksSampled), speed.warpsInFlight);
  const auto addFlow = [&](std::string_view way, const Flow& flow) {
    if (flow.read + flow.written == 0) return;
    table.add("Traffic", "{:<26}{:>10} read  {:>10} written", way, byteSize(flow.read).english(),
              byteSize(flow.written).english());
  };
  addFlow("Threads and shared memory", speed.traffic.shared);
  addFlow("Threads and L1", speed.traffic.l1);
  addFlow("L1 and L2", speed.traffic.l2);
  addFlow("L2 and DRAM", speed.traffic.dram);
  for (const LineShare& line : speed.lines) {
    if (line.share < kLeastShare) continue;
    table.add("Lines", "line {:<5}{:>4}  {}", line.line, share(line.share), titleOf(line.resource).english());
  }
  if (const auto& queue = speed.atomics) {
    table.add("Atomics", "{}, line {}: {} updates, and {} turns of {:.2g} ns at the busiest place", queue->buffer,
              queue->line, count(std::llround(queue->updates)), count(std::llround(queue->turns)),
              queue->nanosecondsEach);
  }
  return table.text();
}

std::string reportPoint(const Sweep& sweep, std::size_t point, std::string_view verdict) {
  std::size_t width = 0;
  for (std::size_t other = 0; other < sweep.size(); ++other) width = std::max(width, sweep.labelOf(other).size());
  const auto& [result, refusal] = sweep.points[point];

  std::vector<std::string> facts;
  for (const Measure what : {Measure::Time, Measure::ArithmeticRate, Measure::Bandwidth, Measure::Instructions,
                             Measure::GlobalSectors, Measure::BankConflicts}) {
    const bool suitsDevice = result && wasTimedOnGpu(*result) != isCounter(what);
    if (const auto measured = suitsDevice ? measure(*result, what) : std::nullopt) {
      facts.push_back(formatMeasurement(*measured, what).english());
    }
  }
  if (result && result->estimate) {
    const Estimate& estimate = *result->estimate;
    facts.insert(wasTimedOnGpu(*result) ? facts.end() : facts.begin(),
                 fmt::format("estimated {} ({} to {}), bound by {}", time(estimate.us), time(estimate.lowUs),
                             time(estimate.highUs), nameOf(estimate.limit)));
  }
  if (!result || result->verdict == Verdict::Fail) facts = {(result ? result->summary : refusal).english()};
  if (result && result->partlySearched() && result->verdict != Verdict::Fail) {
    facts.push_back(result->search->leftOut.english());
  }
  if (verdict.empty()) verdict = result ? nameOf(result->verdict) : "refused";
  return oneLine(fmt::format("{:<{}}  {:<10}  {}", sweep.labelOf(point), width, verdict, fmt::join(facts, ";  "))) +
         '\n';
}

std::string reportFastest(const Sweep& sweep) {
  std::vector<std::pair<std::string, const Estimate*>> sound;
  for (std::size_t index = 0; index < sweep.points.size(); ++index) {
    const auto& result = sweep.points[index].result;
    if (result && wasTimedOnGpu(*result)) return "";
    if (result && result->estimate && !sweep.points[index].failed())
      sound.emplace_back(sweep.labelOf(index), &*result->estimate);
  }
  if (sound.size() < 2) return "";
  std::ranges::stable_sort(sound, {}, [](const auto& point) { return point.second->us; });
  const Estimate& fastest = *sound.front().second;
  std::vector<std::string> tied;
  for (const auto& [label, estimate] : std::span(sound).subspan(1)) {
    if (isTie(fastest, *estimate)) tied.push_back(label);
  }
  Table table;
  table.add("Fastest", "{}: {}", sound.front().first, describe(fastest).english());
  if (!tied.empty()) table.add("Tied with", "{}", fmt::join(tied, ";  "));
  return '\n' + table.text();
}

std::string report(const Machine& machine) {
  Table devices("  "), cards("  "), components("  ");
  for (const Card& card : knownCards()) {
    cards.add(card.id, "{:<10}compute capability {}.{}, {} multiprocessors; {}", card.name,
              card.limits.computeCapability / 10, card.limits.computeCapability % 10, card.limits.multiprocessors,
              card.calibrated ? "calibrated" : "from published figures, not calibrated");
  }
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
  return fmt::format("Devices:\n{}\nCards (--card), for estimates and the simulator:\n{}\nSoftware:\n{}",
                     devices.text(), cards.text(), components.text());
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
