#include "run/run_record.h"

#include <algorithm>
#include <limits>
#include <random>

#include "check/error_map.h"
#include "run/value_map.h"
#include "warpglass/catalog.h"

namespace warpglass {
namespace {

std::int64_t bytesKeptFor(const Plan& plan) {
  std::int64_t bytes = 0;
  for (const TensorInfo& tensor : plan.tensors) {
    bytes += tensor.sizeBytes;
    if (tensor.isWritten()) bytes += tensor.sizeBytes + tensor.elements() * (Reference::kBytesPerElement + 1);
  }
  return bytes;
}

std::int64_t bytesKeptBy(const RunRecord& record) {
  return (record.witness ? 2 : 1) * bytesKeptFor(record.workload.plan);
}

/// Without those that only choose how some implementation goes about it.
std::map<std::string, Value> problemOf(const Experiment& experiment) {
  std::map<std::string, Value> parameters = experiment.parameters;
  for (const ParameterInfo& parameter : findOperation(experiment.operation).parameters) {
    if (!parameter.onlyFor.empty()) parameters.erase(parameter.name);
  }
  return parameters;
}

/// A file may have changed since it was read, and a user's kernel brings references of its own.
bool sharesReferences(const Plan& a, const Plan& b) {
  const auto readsFile = [](const auto& named) { return named.second.kind == Fill::Kind::File; };
  const Experiment &first = a.experiment, &second = b.experiment;
  return first.is<BuiltIn>() && second.is<BuiltIn>() && first.operation == second.operation &&
         problemOf(first) == problemOf(second) && first.seed == second.seed && a.fills == b.fills &&
         a.device.kind == b.device.kind && std::ranges::none_of(a.fills, readsFile);
}

}  // namespace

TensorView RunRecord::before(std::size_t tensor) const {
  return {workload.plan.tensors[tensor], workload.images[tensor].data()};
}

TensorView RunRecord::after(std::size_t tensor) const {
  const auto found = written.find(tensor);
  return found == written.end() ? before(tensor) : TensorView{workload.plan.tensors[tensor], found->second.data()};
}

const Comparison& RunRecord::comparisonOf(const std::string& tensor) const {
  const auto found = comparisons.find(workload.plan.tensorIndex(tensor));
  if (found == comparisons.end()) throw Refusal(say("%1 has no reference to be compared with.", tensor));
  return found->second;
}

ErrorMap RunRecord::answer(const ReadErrorMap& request) const {
  if (witness) return witness->answer(request);
  const Comparison& comparison = comparisonOf(request.tensor);
  return reduceLevels(comparison.levels(), sheetOf(comparison.output().info), request.region, request.width,
                      request.height);
}

ElementReport RunRecord::answer(const ReadElement& request) const {
  if (witness) return witness->answer(request);
  const std::size_t tensor = workload.plan.tensorIndex(request.tensor);
  const Sheet sheet = sheetOf(workload.plan.tensors[tensor]);
  const Region region = sheet.clip(request.region);
  const auto comparison = comparisons.find(tensor);
  const bool compared = comparison != comparisons.end();
  const auto index = compared ? worstIn(comparison->second.levels(), sheet, region)
                              : sheet.indexOf({region.slice.value_or(0), region.top, region.left});
  if (!index) throw Refusal(say("%1 has no element there.", request.tensor));
  return compared ? comparison->second.element(*index)
                  : ElementReport{*index, before(tensor).at(*index), after(tensor).at(*index)};
}

ValueMap RunRecord::answer(const ReadValues& request) const {
  if (witness) return witness->answer(request);
  const std::size_t tensor = workload.plan.tensorIndex(request.tensor);
  const TensorView view = request.which == ReadValues::Which::Before ? before(tensor) : after(tensor);
  const Comparison* comparison =
      request.which == ReadValues::Which::Reference ? &comparisonOf(request.tensor) : nullptr;
  return valueMapOf(request, view.info,
                    [&](std::int64_t index) { return comparison ? comparison->expected(index) : view.at(index); });
}

Array RunRecord::answer(const ReadTensor& request) const {
  return after(workload.plan.tensorIndex(request.tensor)).toArray();
}

RunStore::References RunStore::makeRoomFor(const Plan& plan) {
  const std::scoped_lock lock(mutex_);
  References references;
  std::int64_t bytes = bytesKeptFor(plan);
  for (const auto& record : records_) {
    bytes += bytesKeptBy(*record);
    if (!sharesReferences(record->workload.plan, plan)) continue;
    for (const auto& [tensor, comparison] : record->comparisons) {
      references[comparison.check().tensor] = comparison.reference();
    }
  }
  while (!records_.empty() && (records_.size() >= kMostRuns || bytes > kMostBytes)) {
    bytes -= bytesKeptBy(*records_.front());
    records_.pop_front();
  }
  return references;
}

// Random, so that runs in different processes never share one. Small enough for a JSON number.
RunId newRunId() {
  std::random_device entropy;
  return std::uniform_int_distribution<RunId>(1, RunId{1} << 52)(entropy);
}

RunId RunStore::add(std::shared_ptr<RunRecord> record) {
  record->id = newRunId();
  const std::scoped_lock lock(mutex_);
  return records_.emplace_back(std::move(record))->id;
}

std::shared_ptr<const RunRecord> RunStore::find(RunId id) const {
  const std::scoped_lock lock(mutex_);
  const auto found = std::ranges::find(records_, id, &RunRecord::id);
  if (found == records_.end()) throw Refusal(say("This run's tensors are not kept. Run it again to look into them."));
  return *found;
}

}  // namespace warpglass
