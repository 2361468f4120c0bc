#include "simulated/simulated_plan.h"

#include <sys/mman.h>

#include <algorithm>
#include <cstring>

#include "library/patterns.h"

namespace warpglass {
namespace {

std::vector<std::byte> packArguments(const KernelStep& step, const sim::Entry& entry,
                                     std::span<const std::uint64_t> addresses) {
  if (step.arguments.size() != entry.parameters.size()) {
    throw Refusal(
        say("The kernel takes %1 arguments, but %2 were given.", entry.parameters.size(), step.arguments.size()));
  }
  std::vector<std::byte> packed(entry.parameterBytes);
  for (std::size_t i = 0; i < step.arguments.size(); ++i) {
    const std::vector<std::byte> bytes = bytesOf(step.arguments[i], addresses);
    if (std::ssize(bytes) != entry.parameters[i].bytes) {
      throw Refusal(say("The argument %1 has %2 bytes, but the kernel's parameter has %3.", step.arguments[i].name,
                        bytes.size(), entry.parameters[i].bytes));
    }
    std::ranges::copy(bytes, packed.begin() + entry.parameters[i].offset);
  }
  return packed;
}

sim::Allocation::Kind kindOf(const sim::GlobalVariable& variable) {
  return variable.constant ? sim::Allocation::Kind::Constant : sim::Allocation::Kind::Variable;
}

/// Copying at once into huge pages is several times faster than a fault for each small page that a kernel writes.
HostBuffer residentCopy(const HostBuffer& image, const TensorInfo& info) {
  constexpr std::int64_t kFewestBytes = 1 << 20;
  // A kernel may touch only a little of a tensor, and the rest must then cost nothing if room is short.
  if (image.size() < kFewestBytes || image.size() > hostMemoryBytes() / 16) return image.privateCopy();
  if (info.role == Role::Input) {
    HostBuffer copy = image.privateCopy();
    madvise(copy.data(), copy.size(), MADV_POPULATE_READ);
    return copy;
  }
  HostBuffer copy(image.size());
  std::memcpy(copy.data(), image.data(), image.size());
  return copy;
}

}  // namespace

SimulatedPlan::StepCode SimulatedPlan::codeOf(const Plan& plan) {
  const auto linker = std::make_shared<sim::Linker>();
  StepCode code(plan.steps.size());
  for (std::size_t step = 0; step < code.size(); ++step) {
    const auto* kernel = std::get_if<KernelStep>(&plan.steps[step].action);
    if (!kernel) continue;
    const CompileOptions options{.computeCapability = plan.device.limits.computeCapability,
                                 .needsHopper = kernel->needsHopper,
                                 .fuseMultiplyAdd = kernel->fuseMultiplyAdd};
    // As on a GPU, each step has variables of its own.
    code[step] = std::make_shared<KernelCode>(kernel->source, options, linker, std::to_string(step));
  }
  return code;
}

SimulatedPlan::SimulatedPlan(const Plan& plan, std::span<const HostBuffer> images, StepCode code, Unset unset,
                             Pages pages)
    : plan_(plan), images_(images), code_(std::move(code)), tensors_(images.size()), device_(plan.device.limits) {
  for (std::size_t i = 0; i < tensors_.size(); ++i) {
    const TensorInfo& info = plan.tensors[i];
    Tensor& tensor = tensors_[i];
    tensor.bytes = pages == Pages::Resident ? residentCopy(images[i], info) : images[i].privateCopy();
    if (info.placement == Placement::Symbol) continue;
    if (unset == Unset::Followed && !plan.fills.contains(info.name)) tensor.written = HostBuffer(images[i].size());
    sim::Allocation allocation = allocationOf(info, tensor.bytes.bytes());
    allocation.written = tensor.written.bytes();
    allocation.tag = static_cast<int>(i);
    tensor.address = device_.map(std::move(allocation));
  }
}

std::vector<std::uint64_t> SimulatedPlan::addresses() const {
  std::vector<std::uint64_t> all(tensors_.size());
  std::ranges::transform(tensors_, all.begin(), &Tensor::address);
  return all;
}

CapturedLaunch SimulatedPlan::launchOf(std::size_t step, const Context& context) const {
  const auto& kernel = std::get<KernelStep>(plan_.steps[step].action);
  const auto compiled = code_[step]->compiled(Build::Optimised, context.stop);
  const sim::Entry& entry = code_[step]->module(Build::Optimised, context.stop).entry(compiled->loweredName);
  return {.code = code_[step],
          .entry = entry.name,
          .source = kernel.source,
          .info = {.name = compiled->name,
                   .shape = kernel.shape,
                   .resources = compiled->resources,
                   .occupancy = occupancyOf(kernel.shape, compiled->resources, plan_.device.limits),
                   .stream = plan_.steps[step].stream},
          .limits = plan_.device.limits,
          .parameters = packArguments(kernel, entry, addresses()),
          .output = plan_.output,
          .onlyLaunch = std::ranges::count_if(code_, [](const auto& each) { return each != nullptr; }) == 1};
}

std::map<std::string, SimulatedPlan::Variable> SimulatedPlan::variablesOf(std::size_t step,
                                                                          const Context& context) const {
  std::map<std::string, Variable> variables;
  const auto named = [&](const std::string& name, std::size_t neededBytes) -> Variable& {
    const auto [place, isNew] = variables.try_emplace(name);
    Variable& variable = place->second;
    if (isNew) {
      const auto compiled = code_[step]->compiled(Build::Optimised, context.stop);
      variable.declared =
          code_[step]->module(Build::Optimised, context.stop).variable(compiled->variable(name).loweredName);
      variable.bytes = variable.declared->initial;
      variable.bytes.resize(variable.declared->bytes);
    }
    if (variable.bytes.size() < neededBytes) {
      throw Refusal(
          say("The variable %1 holds %2 bytes, but %3 were given for it.", name, variable.bytes.size(), neededBytes));
    }
    return variable;
  };
  for (std::size_t i = 0; i < tensors_.size(); ++i) {
    const TensorInfo& tensor = plan_.tensors[i];
    if (tensor.placement != Placement::Symbol) continue;
    Variable& variable = named(tensor.name, tensors_[i].bytes.size());
    variable.tensor = i;
    if (tensor.role != Role::Output) std::ranges::copy(tensors_[i].bytes.bytes(), variable.bytes.begin());
  }
  for (const Argument& symbol : std::get<KernelStep>(plan_.steps[step].action).symbols) {
    const std::vector<std::byte> bytes = bytesOf(symbol, addresses());
    std::ranges::copy(bytes, named(symbol.name, bytes.size()).bytes.begin());
  }
  return variables;
}

CapturedLaunch SimulatedPlan::capture(std::size_t step, const Context& context) {
  CapturedLaunch launch = launchOf(step, context);
  for (std::size_t i = 0; i < tensors_.size(); ++i) {
    context.throwIfStopped();
    const Tensor& tensor = tensors_[i];
    CapturedBuffer& buffer = launch.buffers.emplace_back(CapturedBuffer{tensor.address, plan_.tensors[i]});
    if (tensor.changed) {
      buffer.before = Snapshot::of(tensor.bytes.bytes());
      buffer.written = Snapshot::of(tensor.written.bytes());
    } else {
      buffer.before = Snapshot({std::shared_ptr<const HostBuffer>(), &images_[i]});
      buffer.written = Snapshot::zeros(tensor.written.size());
    }
  }
  for (const auto& [name, variable] : variablesOf(step, context)) {
    CapturedBuffer& buffer = variable.tensor ? launch.buffers[*variable.tensor] : launch.buffers.emplace_back();
    if (!variable.tensor) {
      const auto& types = code_[step]->debugInfo(context.stop).variables;
      const auto type = types.find(name);
      buffer.description =
          tensorOfVariable(name, type != types.end() ? type->second.get() : nullptr, variable.declared->bytes);
    }
    buffer.address = variable.declared->address;
    buffer.before = Snapshot::of(variable.bytes);
    buffer.kind = kindOf(*variable.declared);
  }
  return launch;
}

sim::Outcome SimulatedPlan::runKernel(std::size_t step, sim::Options options, const Context& context, Phase phase) {
  const CapturedLaunch launch = launchOf(step, context);
  const std::map<std::string, Variable> variables = variablesOf(step, context);
  device_.load(code_[step]->module(Build::Optimised, context.stop));
  const auto onDevice = [&](const Variable& variable) { return device_.find(variable.declared->address)->bytes; };
  for (const auto& [name, variable] : variables) std::ranges::copy(variable.bytes, onDevice(variable).begin());

  sim::Outcome outcome = launchOn(device_, launch, Build::Optimised, std::move(options), context, phase);

  for (const int number : outcome.buffersWritten) {
    if (const auto tensor = Replay::bufferOf(device_.numbered(number).get())) tensors_[*tensor].changed = true;
  }
  for (const auto& [name, variable] : variables) {
    if (!variable.tensor || !plan_.tensors[*variable.tensor].isWritten()) continue;
    HostBuffer& bytes = tensors_[*variable.tensor].bytes;
    std::ranges::copy(onDevice(variable).first(bytes.size()), bytes.data());
  }
  return outcome;
}

template <class Call>
void SimulatedPlan::callLibrary(const Call& call, const Context& context) {
  std::vector<std::byte*> bytes(tensors_.size());
  std::ranges::transform(tensors_, bytes.begin(), [](Tensor& tensor) { return tensor.bytes.data(); });
  library::Computed computed = library::computeOnCpu(call, {plan_.tensors, bytes}, context);
  if (!libraryCall_) libraryCall_ = std::move(computed.call);

  Tensor& result = tensors_[computed.tensor];
  result.changed = true;
  if (result.written.size() == 0) return;
  const library::Matrix& written = computed.written;
  for (std::int64_t column = 0; column < written.columns; ++column) {
    for (std::int64_t row = 0; row < written.rows; ++row) {
      std::fill_n(result.written.data() + (written.at(row, column) - result.bytes.data()), sizeOf(written.type),
                  std::byte{1});
    }
  }
}

sim::Outcome SimulatedPlan::run(std::size_t step, sim::Options options, const Context& context, Phase phase) {
  if (code_[step]) return runKernel(step, std::move(options), context, phase);
  const auto ifLibrary = [&]<class Action>(const Action& action) {
    if constexpr (!std::is_same_v<Action, KernelStep> && !std::is_same_v<Action, CopyStep>)
      callLibrary(action, context);
  };
  std::visit(ifLibrary, plan_.steps[step].action);
  return {};
}

CapturedLaunch captureStep(const Workload& workload, std::size_t step, const Context& context) {
  SimulatedPlan pass(workload.plan, workload.images, SimulatedPlan::codeOf(workload.plan));
  for (std::size_t earlier = 0; earlier < step; ++earlier) pass.run(earlier, {}, context, Phase::Inspect);
  return pass.capture(step, context);
}

}  // namespace warpglass
