// Sweeps that are worth making of an experiment.
#include <algorithm>

#include "warpglass/catalog.h"
#include "warpglass/requests.h"
#include "warpglass/sweep.h"

namespace warpglass {
namespace {

SweepAxis implementationAxis(const Preview& preview) {
  const auto& parameters = preview.experiment.parameters;
  const auto given = parameters.find(kTypeParameter);
  const auto type = given == parameters.end() ? std::nullopt : fromName<DataType>(formatValue(given->second));
  SweepAxis axis{{"impl"}};
  for (const ImplementationInfo& implementation : findOperation(preview.experiment.operation).implementations) {
    const bool hasATime = implementation.library == Library::None || preview.device.isGpu();
    if (hasATime && !implementation.showsMistake && whyUnavailable(implementation, preview.device).empty() &&
        (!type || whyUnavailable(implementation, *type).empty())) {
      axis.values.push_back(implementation.name);
    }
  }
  return axis;
}

SweepAxis blockAxis(const Dim3& block) {
  if (block.y == 1) return {{"block"}, {"32", "64", "96", "128", "192", "256", "384", "512", "768", "1024"}};
  return {{"block"},
          {"8x4", "32x1", "8x8", "32x2", "16x8", "32x4", "8x32", "16x16", "32x8", "128x2", "32x16", "64x8", "32x32"}};
}

/// From an eighth of a whole number to twice it.
SweepAxis axisAround(std::vector<std::string> keys, const Value& value) {
  SweepAxis axis{std::move(keys)};
  const auto* whole = std::get_if<std::int64_t>(&value);
  if (!whole || *whole <= 0 || *whole > std::int64_t{1} << 60) return {axis.keys, {formatValue(value)}};
  for (std::int64_t step = std::max<std::int64_t>(*whole / 8, 1); step <= 2 * *whole; step *= 2) {
    axis.values.push_back(std::to_string(step));
  }
  return axis;
}

void suggestParameters(const Experiment& experiment, std::vector<SweepAxis>& axes) {
  const std::vector<ParameterInfo>& parameters = findOperation(experiment.operation).parameters;
  for (const ParameterInfo& parameter : parameters) {
    const auto given = experiment.parameters.find(parameter.name);
    if (given == experiment.parameters.end()) continue;
    std::vector<std::string> sizes;
    for (const ParameterInfo& other : parameters) {
      if (other.kind == ParameterInfo::Kind::Size && other.label.english() == parameter.label.english())
        sizes.push_back(other.name);
    }
    if (sizes.size() > 1 && sizes.front() == parameter.name) axes.push_back(axisAround(sizes, given->second));
    axes.push_back(parameter.choices.empty() ? axisAround({parameter.name}, given->second)
                                             : SweepAxis{{parameter.name}, parameter.choices});
  }
}

}  // namespace

Sweep sweepOfImplementations(const Experiment& base, const Preview& preview) {
  if (base.operation.empty()) throw Refusal(say("Only an operation has implementations to compare."));
  Experiment plain = base;
  plain.code = BuiltIn{};
  plain.grid = plain.block = std::nullopt;
  plain.sharedBytes.reset();
  return planSweep(std::move(plain), {implementationAxis(preview)});
}

Sweep sweepOfBlocks(const Experiment& base, const Preview& preview) {
  if (base.operation.empty()) {
    throw Refusal(say("The grid can follow the block only where an operation says how much data there is."));
  }
  if (!preview.launch)
    throw Refusal(say("A library chooses its own blocks. Choose a kernel to search its block sizes."));
  if (!preview.whyBlockIsFixed.empty()) throw Refusal(preview.whyBlockIsFixed);
  Experiment following = base;
  following.grid.reset();
  return planSweep(std::move(following), {blockAxis(preview.launch->block)});
}

std::vector<SweepAxis> suggestedAxes(const Preview& preview) {
  const Experiment& experiment = preview.experiment;
  std::vector<SweepAxis> axes;
  if (!experiment.operation.empty()) {
    suggestParameters(experiment, axes);
    if (experiment.is<BuiltIn>()) axes.push_back(implementationAxis(preview));
  }
  if (preview.launch && preview.whyBlockIsFixed.empty()) axes.push_back(blockAxis(preview.launch->block));
  if (preview.launch && preview.launch->grid.x == preview.launch->grid.volume()) {
    axes.push_back(axisAround({"grid"}, preview.launch->grid.x));
  }
  if (!experiment.is<UserKernel>()) return axes;
  for (const auto& [name, value] : experiment.kernel().source.defines)
    axes.push_back(axisAround({name}, parseValue(value)));
  for (const auto& [name, spec] : experiment.kernel().arguments) {
    if (!std::holds_alternative<std::string>(parseValue(spec))) axes.push_back(axisAround({name}, parseValue(spec)));
  }
  return axes;
}

}  // namespace warpglass
