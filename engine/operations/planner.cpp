#include "operations/planner.h"

#include <algorithm>
#include <thread>

#include "compiler/launch_hints.h"
#include "core/arithmetic.h"
#include "core/strings.h"
#include "operations/operation.h"
#include "operations/references.h"
#include "warpglass/signature.h"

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

/// In floating point, which no sum of absurd sizes can overflow.
struct MemoryNeeded {
  double hostBytes = 0, deviceBytes = 0;
};

MemoryNeeded memoryNeeded(const Plan& plan) {
  MemoryNeeded needed;
  for (const TensorInfo& tensor : plan.tensors) {
    const auto bytes = static_cast<double>(tensor.sizeBytes);
    needed.deviceBytes += bytes;
    needed.hostBytes += tensor.role == Role::Input ? bytes : 2 * bytes;  // Before the run, and after it.
  }
  for (const Expectation& expectation : plan.expectations) {
    const auto elements = static_cast<double>(plan.tensors[plan.tensorIndex(expectation.tensor)].elements());
    needed.hostBytes += elements * (Reference::kBytesPerElement + sizeof(ErrorLevel));
  }
  needed.hostBytes += static_cast<double>(operations::kScratchBytesPerThread * std::thread::hardware_concurrency());
  return needed;
}

void refuseBeyondMemory(const Plan& plan) {
  const TensorInfo& largest = *std::ranges::max_element(plan.tensors, {}, &TensorInfo::sizeBytes);
  const std::string shape = formatShape(largest.shape());
  if (largest.sizeBytes >= kSaturated) {
    throw Refusal(say("%1, of %2 elements, is too large for any memory. Choose smaller sizes.", largest.name, shape));
  }
  const MemoryNeeded needed = memoryNeeded(plan);
  const auto deviceBytes = static_cast<double>(plan.device.memoryBytes);
  if (plan.device.isGpu() && needed.deviceBytes > deviceBytes) {
    throw Refusal(say("This needs %1 of GPU memory, and %2 has %3. The largest tensor is %4, of %5 elements.",
                      byteSize(needed.deviceBytes), plan.device.name, byteSize(deviceBytes), largest.name, shape));
  }
  if (const auto hostBytes = static_cast<double>(hostMemoryBytes()); needed.hostBytes > hostBytes) {
    throw Refusal(
        say("This needs %1 of memory to run and check, and the host has %2. The largest tensor is %3, of %4 "
            "elements.",
            byteSize(needed.hostBytes), byteSize(hostBytes), largest.name, shape));
  }
}

void guessLaunch(Experiment& experiment) {
  const LaunchShape hinted = launchHintsOf(experiment.kernel().source).shape;
  experiment.grid = experiment.grid.value_or(hinted.grid);
  experiment.block = experiment.block.value_or(hinted.block);
  if (!experiment.sharedBytes && hinted.sharedBytes > 0) experiment.sharedBytes = hinted.sharedBytes;
}

}  // namespace

Plan planOperation(const Experiment& experiment, const DeviceInfo& device) {
  refuseImpossibleLaunch(experiment);
  Planning planning;
  Plan& plan = planning.plan;
  plan.experiment = experiment;
  plan.device = device;
  if (experiment.operation.empty()) {
    if (experiment.is<UserKernel>() && guessesTheRest(experiment.kernel())) guessLaunch(plan.experiment);
    return std::move(plan);
  }

  const Operation& operation = operations::operationNamed(experiment.operation);
  plan.experiment.parameters = operations::resolveParameters(operation.info, experiment.parameters);
  const Implementation& implementation = chooseImplementation(operation, planning);
  operation.describe(planning);
  refuseUnknownInputs(plan);
  refuseOversized(plan);
  for (const auto& [name, value] : plan.experiment.parameters) {
    if (const auto* whole = std::get_if<std::int64_t>(&value)) operations::refuseBeyondInt(name, *whole);
  }

  const std::size_t described = plan.tensors.size();
  implementation.plan(planning);
  if (plan.tensors.size() > described) refuseOversized(plan);
  plan.suspect = implementation.info.showsMistake;
  return std::move(plan);
}

void refuseOversized(const Plan& plan) {
  if (plan.tensors.empty()) return;
  refuseBeyondMemory(plan);
  for (const TensorInfo& tensor : plan.tensors) {
    if (tensor.elements() <= kMaxElements) continue;
    throw Refusal(say("%1 would have %2 elements, and a tensor can have %3 at the most.", tensor.name,
                      grouped(tensor.elements()), grouped(kMaxElements)));
  }
}

}  // namespace warpglass
