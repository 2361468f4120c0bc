#include "operations/planner.h"

#include <algorithm>

#include "core/strings.h"
#include "operations/operation.h"

namespace warpglass {
namespace {

using operations::Implementation;
using operations::Operation;
using operations::Planning;

/// The setting that asks for a launch of the user's own, which a library cannot give.
std::optional<Culprit::Kind> ownLaunchOption(const Experiment& experiment) {
  if (experiment.is<UserKernel>()) return Culprit::Kernel;
  if (experiment.grid) return Culprit::Grid;
  if (experiment.block) return Culprit::Block;
  if (experiment.sharedBytes) return Culprit::Shared;
  return std::nullopt;
}

/// A library is the default only for an experiment that it can carry out.
std::string_view defaultFor(const OperationInfo& operation, const Planning& planning) {
  const ImplementationInfo& usual = defaultImplementation(operation, planning.plan.device);
  const bool suits = whyUnavailable(usual, planning.type()).empty() && !ownLaunchOption(planning.plan.experiment);
  return suits ? usual.name : operation.implementations.front().name;
}

const Implementation& chooseImplementation(const Operation& operation, Planning& planning) {
  Experiment& experiment = planning.plan.experiment;
  if (experiment.implementation.empty()) experiment.implementation = defaultFor(operation.info, planning);
  const ImplementationInfo& info = findImplementation(operation.info, experiment.implementation);
  if (Text why = whyUnavailable(info, planning.plan.device); !why.empty())
    throw Refusal(std::move(why), Culprit::Implementation);
  if (Text why = whyUnavailable(info, planning.type()); !why.empty())
    throw Refusal(std::move(why), Culprit::named(kTypeParameter));
  if (const auto option = ownLaunchOption(experiment); info.library != Library::None && option) {
    throw Refusal(say("%1 chooses its own kernels and launches, so “%2” cannot be set. Leave it out, or choose %3.",
                      nameOf(info.library), nameOf(*option), operation.info.implementations.front().name),
                  *option);
  }
  return operation.implementations[&info - operation.info.implementations.data()];
}

void refuseImpossibleLaunch(const Experiment& experiment) {
  for (const auto& [field, extent] :
       {std::pair{Culprit::Grid, experiment.grid}, std::pair{Culprit::Block, experiment.block}}) {
    if (extent && std::min({extent->x, extent->y, extent->z}) < 1) {
      throw Refusal(say("The %1 must be at least 1 along each axis, not %2.", nameOf(field), formatExtent(*extent)),
                    field);
    }
  }
  if (experiment.sharedBytes.value_or(0) < 0) {
    throw Refusal(say("Shared memory must be 0 bytes or more, not %1.", *experiment.sharedBytes), Culprit::Shared);
  }
}

void refuseUnknownInputs(const Plan& plan) {
  for (const auto& [name, fill] : plan.experiment.inputs) {
    if (plan.fills.contains(name)) continue;
    throw Refusal(say("%1 has no tensor “%2”. It has: %3.", plan.experiment.operation, name,
                      listOf(plan.tensors, &TensorInfo::name)),
                  Culprit::named(name));
  }
}

}  // namespace

Plan planOperation(const Experiment& experiment, const DeviceInfo& device) {
  refuseImpossibleLaunch(experiment);
  Planning planning;
  Plan& plan = planning.plan;
  plan.experiment = experiment;
  plan.device = device;
  if (experiment.operation.empty()) return std::move(plan);

  const Operation& operation = operations::operationNamed(experiment.operation);
  plan.experiment.parameters = operations::resolveParameters(operation.info, experiment.parameters);
  planning.onlyType = operation.info.implementations.front().types.front();
  const Implementation& implementation = chooseImplementation(operation, planning);
  operation.describe(planning);
  refuseUnknownInputs(plan);
  refuseOversized(plan);
  for (const auto& [name, value] : plan.experiment.parameters) {
    if (const auto* whole = std::get_if<std::int64_t>(&value)) operations::refuseBeyondInt(name, *whole);
  }

  const std::size_t described = plan.tensors.size();
  const Accuracy ofAnyOrder = plan.accuracy;
  implementation.plan(planning);
  // What the implementation knows of its own sums says nothing of the user's.
  if (experiment.is<UserKernel>()) plan.accuracy = ofAnyOrder;
  if (plan.tensors.size() > described) refuseOversized(plan);
  plan.suspect = implementation.info.showsMistake;
  return std::move(plan);
}

}  // namespace warpglass
