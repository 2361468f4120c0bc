// What --json prints. Scripts rely on these keys, so they are spelled out and do not follow the structs.
#include "io/codec.h"
#include "warpglass/json.h"
#include "warpglass/program.h"
#include "warpglass/requests.h"
#include "warpglass/speed.h"
#include "warpglass/sweep.h"

namespace warpglass {
namespace {

/// An object being written.
class Object {
 public:
  explicit Object(const codec::Out& out) : out_(out) { out.setObject(kUsualMembers); }

  template <class T>
  const Object& add(std::string_view key, const T& value) const {
    codec::encode(out_.member(key), value);
    return *this;
  }
  const Object& add(std::string_view key, const Text& text) const { return add(key, text.english()); }

  /// Null where there is nothing to write.
  template <class T, class Write>
  const Object& addObject(std::string_view key, const T* value, const Write& write) const {
    const codec::Out member = out_.member(key);
    if (value) write(Object(member), *value);
    return *this;
  }

  template <class T, class Write>
  const Object& addList(std::string_view key, const std::vector<T>& list, const Write& write) const {
    const codec::Out member = out_.member(key);
    member.setArray(list.size());
    for (const T& item : list) write(Object(member.element()), item);
    return *this;
  }

 private:
  static constexpr std::size_t kUsualMembers = 24;
  codec::Out out_;
};

template <class T>
const T* pointerTo(const std::optional<T>& value) {
  return value ? &*value : nullptr;
}

template <class T>
std::optional<T> unlessBlank(const T& value) {
  return value == T{} ? std::nullopt : std::optional(value);
}

void writeDevice(const Object& json, const DeviceInfo& device) {
  json.add("kind", device.kind).add("name", device.name).add("index", device.index);
  json.add("compute_capability", device.limits.computeCapability).add("memory_bytes", device.memoryBytes);
  json.add("multiprocessors", device.limits.multiprocessors);
  json.add("clock_mhz", device.clockMhz).add("memory_clock_mhz", device.memoryClockMhz);
  json.add("versions", device.versions).add("why_simulating", unlessBlank(device.whySimulating.english()));
  json.add("card", unlessBlank(device.card));
}

void writeCard(const Object& json, const Card& card) {
  json.add("id", card.id).add("name", card.name).add("calibrated", card.calibrated);
  json.add("compute_capability", card.limits.computeCapability).add("multiprocessors", card.limits.multiprocessors);
}

void writeEstimate(const Object& json, const Estimate& estimate) {
  json.add("card", estimate.card).add("us", estimate.us).add("low_us", estimate.lowUs).add("high_us", estimate.highUs);
  json.add("calibrated", estimate.calibrated).add("limit", estimate.limit);
  json.addObject("parts", &estimate.parts, [](const Object& parts, const std::vector<Demand>& demands) {
    for (const Demand& demand : demands) parts.add(nameOf(demand.resource), demand.us);
  });
  json.add("cause", estimate.cause).add("remedy", unlessBlank(estimate.remedy.english()));
}

void writeSpeed(const Object& json, const LaunchSpeed& speed) {
  json.add("name", speed.launch.name).addObject("estimate", &speed.estimate, writeEstimate);
  json.addObject("traffic", &speed.traffic, [](const Object& levels, const Traffic& traffic) {
    const auto writeFlow = [](const Object& bytes, const Flow& flow) {
      bytes.add("read_bytes", flow.read).add("written_bytes", flow.written);
    };
    levels.addObject("shared", &traffic.shared, writeFlow).addObject("l1", &traffic.l1, writeFlow);
    levels.addObject("l2", &traffic.l2, writeFlow).addObject("dram", &traffic.dram, writeFlow);
  });
  json.addList("lines", speed.lines, [](const Object& line, const LineShare& share) {
    line.add("line", share.line).add("share", share.share).add("resource", share.resource);
  });
  json.addObject("atomics", pointerTo(speed.atomics), [](const Object& atomics, const AtomicQueue& queue) {
    atomics.add("buffer", queue.buffer).add("shared", queue.shared).add("line", queue.line);
    atomics.add("updates", queue.updates).add("turns", queue.turns).add("ns_each", queue.nanosecondsEach);
  });
  json.add("instructions", speed.instructions).add("warps_in_flight", speed.warpsInFlight);
  json.add("blocks_sampled", speed.blocksSampled);
}

void writeLaunch(const Object& json, const LaunchInfo& launch) {
  json.add("name", launch.name).add("grid", launch.shape.grid).add("block", launch.shape.block);
  json.add("threads", launch.shape.threads()).add("blocks", launch.shape.grid.volume());
  json.add("warps", launch.shape.warps()).add("dynamic_shared_bytes", launch.shape.sharedBytes);
  json.add("static_shared_bytes", launch.resources.staticSharedBytes).add("registers", launch.resources.registers);
  json.add("local_bytes", launch.resources.localBytes).add("occupancy", launch.occupancy);
  json.add("from_library", launch.fromLibrary).add("stream", launch.stream).add("estimated_us", launch.estimatedUs);
}

void writeElement(const Object& json, const ElementReport& element) {
  json.add("index", element.index).add("value", element.value).add("reference", element.reference);
  json.add("error", element.error).add("tolerance", element.tolerance);
}

void writeCheck(const Object& json, const Check& check) {
  json.add("tensor", check.tensor).add("elements", check.elements).add("mismatches", check.mismatches);
  json.add("unwritten", check.unwritten).add("not_a_number", check.notANumber);
  json.add("damaged_padding_bytes", check.damagedPaddingBytes);
  json.add("first_mismatch", check.firstMismatch ? std::optional(check.firstMismatch->index) : std::nullopt);
  json.add("max_abs_error", check.maxAbsError).add("max_rel_error", check.maxRelError);
  json.add("max_tolerance", check.maxTolerance).add("tolerance_rule", check.toleranceRule);
  json.add("proves_little", check.provesLittle).add("reference", check.referenceSource);
  json.addObject("worst", &check.worst, writeElement);
}

void writeTiming(const Object& json, const Timing& timing) {
  const Spread spread = spreadOf(timing.samplesUs);
  const auto ifSampled = [&](double value) { return timing.samplesUs.empty() ? std::nullopt : std::optional(value); };
  json.add("source", timing.source).add("median_us", ifSampled(spread.median));
  json.add("lower_quartile_us", ifSampled(spread.lowerQuartile));
  json.add("upper_quartile_us", ifSampled(spread.upperQuartile));
  json.add("min_us", ifSampled(spread.minimum)).add("max_us", ifSampled(spread.maximum));
  json.add("gigabytes_per_second", timing.gigabytesPerSecond());
  json.add("gigaflops_per_second", timing.gigaflopsPerSecond());
  json.add("bytes", timing.work.bytes).add("flops", timing.work.flops);
  json.add("cache", timing.cache).add("samples_us", timing.samplesUs);
}

void addCounts(const Object& json, const Counts& counts) {
  auto key = codec::keysOf<Counts>().begin();
  std::apply([&](const auto&... count) { (json.add(*key++, count), ...); }, counts.fields());
}

void writeCounters(const Object& json, const Counters& counters) {
  json.add("blocks_inspected", counters.blocksInspected).add("blocks_launched", counters.blocksLaunched);
  addCounts(json, counters.total);
  json.addList("lines", counters.lines, [](const Object& line, const LineCounts& counts) {
    addCounts(line.add("line", counts.line).add("executions", counts.executions), counts.counts);
    if (!counts.file.empty()) line.add("file", counts.file);
  });
}

void writeSearch(const Object& json, const Search& search) {
  json.add("extent", search.extent).add("blocks_searched", search.blocksSearched);
  json.add("blocks_launched", search.blocksLaunched).add("left_out", unlessBlank(search.leftOut.english()));
}

void writeFinding(const Object& json, const Finding& finding, const Result& result) {
  json.add("kind", finding.kind).add("severity", finding.severity).add("line", unlessBlank(finding.line));
  json.add("message", finding.message).add("remedy", finding.remedy);
  json.add("other_line", unlessBlank(finding.otherLine)).add("threads", finding.threads);
  json.add("buffer", unlessBlank(finding.buffer)).add("byte_offset", finding.byteOffset);
  const auto fileOf = [&](const std::string& file, int line) {
    return unlessBlank(file.empty() && line > 0 && result.source ? result.source->fileName : file);
  };
  json.add("file", fileOf(finding.file, finding.line)).add("other_file", fileOf(finding.otherFile, finding.otherLine));
  json.add("count", finding.count).add("launch", finding.launch);
}

void writeArguments(const Object& json, const std::vector<CallArgument>& arguments) {
  for (const CallArgument& argument : arguments) json.add(argument.name, argument.value);
}

void writeLibraryCall(const Object& json, const LibraryCall& call) {
  json.add("function", call.function).add("status", call.status);
  json.addObject("arguments", &call.arguments, writeArguments);
  json.addObject("descriptors", &call.descriptors, [](const Object& named, const std::vector<Descriptor>& all) {
    for (const Descriptor& descriptor : all) named.addObject(descriptor.name, &descriptor.settings, writeArguments);
  });
}

void writeTrial(const Object& json, const AlgorithmTrial& trial) {
  json.add("algorithm", trial.algorithm).add("math_type", trial.mathType).add("status", trial.status);
  json.add("workspace_bytes", trial.workspaceBytes).add("median_us", trial.medianUs);
  json.add("max_rel_error", trial.maxRelError).add("why_refused", unlessBlank(trial.whyRefused.english()));
  json.add("chosen", trial.chosen);
}

void writeDetails(const Object& json, const Result& result) {
  const bool isRanked = result.libraryCall && !result.libraryCall->ranking.empty();
  for (const auto& [key, value] : result.details) {
    if (!isRanked || key != "ranking") json.add(key, value);
  }
  if (result.libraryCall) json.addObject("library_call", &*result.libraryCall, writeLibraryCall);
  if (isRanked) json.addList("ranking", result.libraryCall->ranking, writeTrial);
}

void writePhases(const Object& json, const std::vector<PhaseTime>& phases) {
  std::map<Phase, double> totals;
  for (const PhaseTime& time : phases) totals[time.phase] += time.microseconds;
  for (const auto& [phase, microseconds] : totals) json.add(nameOf(phase), microseconds);
}

void writeTensor(const Object& json, const TensorInfo& tensor) {
  json.add("name", tensor.name).add("type", tensor.type).add("role", tensor.role).add("shape", tensor.shape());
  json.add("bytes", tensor.sizeBytes);
}

void writeCall(const Object& json, const ProgramCall& call) {
  json.add("kind", call.kind).add("function", call.function).add("detail", call.detail);
  json.add("file", unlessBlank(call.source.file)).add("line", unlessBlank(call.source.line));
  json.add("status", call.status).add("failed", call.failed).add("thread", call.thread).add("stream", call.stream);
  json.add("launch", call.launch).add("on_host", call.onHost).add("on_device", call.onDevice);
}

void writeProgram(const Object& json, const ProgramRun& run) {
  json.add("exit_status", run.exitStatus).add("signal", run.signal).add("stdout", run.output).add("stderr", run.errors);
  json.add("calls_made", run.callsMade).add("launches_made", run.launchesMade);
  json.add("launches_reused", run.launchesReused);
  json.add("allocations_made", run.allocationsMade).add("peak_device_bytes", run.peakDeviceBytes);
  json.addList("calls", run.calls, writeCall).add("repeats", run.repeats);
}

void writeResult(const Object& json, const Result& result) {
  std::vector<std::string> notes;
  notes.reserve(result.notes.size());
  for (const Text& note : result.notes) notes.push_back(note.english());
  json.add("verdict", result.verdict).add("summary", result.summary).add("notes", notes);
  json.add("operation", unlessBlank(result.experiment.operation));
  json.add("implementation", unlessBlank(result.experiment.implementation));
  json.add("parameters", result.experiment.parameters);
  json.addObject("device", &result.device, writeDevice);
  json.addObject("launch", result.launch(), writeLaunch).addList("launches", result.launches, writeLaunch);
  json.addList("tensors", result.tensors, writeTensor);
  json.addObject("check", result.check(), writeCheck).addList("checks", result.checks, writeCheck);
  json.addObject("timing", &result.timing, writeTiming).addObject("phases_us", &result.phases, writePhases);
  json.addObject("estimate", pointerTo(result.estimate), writeEstimate).add("only_estimated", result.onlyEstimated);
  json.add("timeline", result.timeline).add("spans_estimated", !result.device.isGpu());
  json.addObject("counters", pointerTo(result.counters), writeCounters);
  json.addList("findings", result.findings,
               [&](const Object& item, const Finding& finding) { writeFinding(item, finding, result); });
  json.addObject("search", pointerTo(result.search), writeSearch);
  json.addObject("details", &result, writeDetails).add("printed", result.printed);
  if (result.experiment.is<UserProgram>()) json.addObject("program", result.program.get(), writeProgram);
}

void writePoint(const Object& json, const Sweep& sweep, std::size_t index) {
  std::map<std::string, Value> values;
  for (std::size_t axis = 0; axis < sweep.axes.size(); ++axis) {
    for (const std::string& key : sweep.axes[axis].keys) {
      values[key] = parseValue(sweep.axes[axis].values[sweep.placeOf(index, axis)]);
    }
  }
  json.add("values", values).add("share_of_library", shareOfLibrary(sweep, index));
  const SweepPoint& point = sweep.points[index];
  if (point.result) return writeResult(json, *point.result);
  json.add("verdict", "refused").add("summary", point.refusal.english());
}

void writeComponent(const Object& json, const Component& component) {
  json.add("name", component.name).add("found", component.found).add("version", unlessBlank(component.version));
  json.add("needed_for", component.neededFor).add("remedy", unlessBlank(component.remedy.english()));
}

void writeParameter(const Object& json, const ParameterInfo& parameter) {
  json.add("name", parameter.name).add("kind", parameter.kind).add("help", parameter.help);
  json.add("default", parameter.byDefault).add("choices", parameter.choices).add("only_for", parameter.onlyFor);
  const bool isWhole = parameter.kind == ParameterInfo::Kind::Size || parameter.kind == ParameterInfo::Kind::Integer;
  if (isWhole) json.add("minimum", parameter.minimum);
}

void writeImplementation(const Object& json, const ImplementationInfo& implementation) {
  json.add("name", implementation.name).add("summary", implementation.summary).add("types", implementation.types);
  json.add("shows_mistake", implementation.showsMistake).add("library", unlessBlank(implementation.library));
  json.add("minimum_capability", implementation.minimumCapability).add("needs_hopper", implementation.needsHopper);
}

void writeOperation(const Object& json, const OperationInfo& operation) {
  json.add("name", operation.name).add("title", operation.title).add("summary", operation.summary);
  json.addList("parameters", operation.parameters, writeParameter);
  json.addList("implementations", operation.implementations, writeImplementation);
  json.add("library_by_default", operation.libraryByDefault);
}

std::string print(const std::function<void(const Object&)>& write) {
  return codec::writeDocument(codec::Format::Json, [&](const codec::Out& out) { write(Object(out)); });
}

}  // namespace

std::string formatJson(const Result& result) {
  return print([&](const Object& json) { writeResult(json, result); });
}

std::string formatJson(const Result& result, const std::vector<LaunchSpeed>& speeds) {
  return print([&](const Object& json) {
    writeResult(json, result);
    json.addList("speed", speeds, writeSpeed);
  });
}

std::string formatJson(const Sweep& sweep) {
  return print([&](const Object& json) {
    json.addList("points", sweep.points, [&](const Object& item, const SweepPoint& point) {
      writePoint(item, sweep, &point - sweep.points.data());
    });
  });
}

std::string formatJson(const Machine& machine) {
  return print([&](const Object& json) {
    json.addList("devices", machine.devices, writeDevice).addList("components", machine.components, writeComponent);
    json.addList("cards", knownCards(), writeCard);
  });
}

std::string formatJson(const std::vector<OperationInfo>& operations) {
  return print([&](const Object& json) { json.addList("operations", operations, writeOperation); });
}

}  // namespace warpglass
