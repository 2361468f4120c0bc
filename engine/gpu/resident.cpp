#include "gpu/resident.h"

#include <algorithm>

#include "gpu/waiting.h"

namespace warpglass::gpu {
namespace {

bool startsFromImage(const TensorInfo& tensor) {
  return tensor.placement != Placement::Symbol || tensor.role != Role::Output;
}

}  // namespace

void Resident::load(const Context& context) {
  const Plan& plan = workload_.plan;
  int lastStream = 0;
  for (const Step& step : plan.steps) lastStream = std::max(lastStream, step.stream);
  for (int number = 0; number <= lastStream; ++number) streams_.push_back(makeStream());
  junction_ = makeEvent();
  loadCode();
  placeTensors();
  for (std::size_t i = 0; i < tensors_.size(); ++i) {
    context.step(Phase::Upload, static_cast<double>(i) / static_cast<double>(tensors_.size()));
    if (startsFromImage(plan.tensors[i])) tensors_[i].upload(workload_.images[i], stream(), context);
  }
  setSymbols(context);
  for (std::size_t i = 0; i < plan.steps.size(); ++i) {
    context.throwIfStopped();
    steps_.push_back({makeAction(i), plan.steps[i].stream});
  }
}

void Resident::loadCode() {
  for (const auto& compiled : workload_.kernels) {
    if (compiled) code_.try_emplace(compiled.get(), *compiled);
  }
}

void Resident::placeTensors() {
  for (const TensorInfo& tensor : workload_.plan.tensors) {
    if (tensor.placement == Placement::Symbol) {
      const auto declares = [&](const auto& compiled) { return compiled && compiled->variables.contains(tensor.name); };
      const auto found = std::ranges::find_if(workload_.kernels, declares);
      const std::size_t step =
          found == workload_.kernels.end() ? workload_.plan.mainStep : found - workload_.kernels.begin();
      tensors_.emplace_back(tensor, variable(step, tensor.name, tensor.sizeBytes).data());
    } else {
      tensors_.emplace_back(tensor, tensors_.size());
    }
    addresses_.ofTensors.push_back(reinterpret_cast<std::uint64_t>(tensors_.back().data()));
  }
}

std::span<std::byte> Resident::variable(std::size_t step, const std::string& name, std::int64_t bytes) const {
  const CompiledKernel& compiled = *workload_.kernels[step];
  const std::span<std::byte> found = code_.at(&compiled).variable(compiled.variable(name));
  if (bytes > std::ssize(found)) {
    throw Refusal(
        say("The variable %1 has %2 bytes, which cannot hold %3.", name, grouped(std::ssize(found)), grouped(bytes)),
        Culprit::named(name));
  }
  return found;
}

void Resident::setSymbols(const Context& context) {
  for (std::size_t i = 0; i < workload_.plan.steps.size(); ++i) {
    const auto* kernel = std::get_if<KernelStep>(&workload_.plan.steps[i].action);
    if (kernel == nullptr) continue;
    for (const Argument& symbol : kernel->symbols) {
      const std::vector<std::byte> value = bytesOf(symbol, addresses_.ofTensors);
      copyAsync(variable(i, symbol.name, std::ssize(value)).data(), value.data(), std::ssize(value), stream());
      waitFor(stream(), context);
    }
  }
  // A kernel may count in its file's variables, so each launch must find them as the first did.
  for (const auto& [compiled, code] : code_) {
    for (const auto& [name, declared] : compiled->variables) {
      if (declared.isConstant) continue;
      const std::span<std::byte> live = code.variable(declared);
      variables_.push_back(backUp(live, live.data()));
    }
  }
}

std::unique_ptr<Action> Resident::makeAction(std::size_t step) const {
  const auto make = [&]<class Kind>(const Kind& action) {
    if constexpr (std::is_same_v<Kind, KernelStep>) {
      const CompiledKernel& compiled = *workload_.kernels[step];
      return makeKernelAction(action, compiled, code_.at(&compiled), workload_.plan, addresses_);
    } else if constexpr (std::is_same_v<Kind, CopyStep>) {
      return makeCopyAction(action, workload_, addresses_);
    } else {
      return makeLibraryAction(action, workload_.plan, addresses_);
    }
  };
  return std::visit(make, workload_.plan.steps[step].action);
}

void Resident::enqueue(Streams streams) const {
  if (streams == Streams::One) {
    for (const Queued& step : steps_) step.action->enqueue(stream());
  } else {
    enqueue([&](std::size_t i) { steps_[i].action->enqueue(stream(steps_[i].stream)); });
  }
}

void Resident::enqueue(const std::function<void(std::size_t)>& each) const {
  const auto follow = [&](cudaStream_t follower) {
    check(cudaStreamWaitEvent(follower, junction_.get()), "cudaStreamWaitEvent");
  };
  const auto others = std::span(streams_).subspan(1);
  if (!others.empty()) record(junction_, stream());
  for (const Stream& other : others) follow(other.get());
  for (std::size_t i = 0; i < steps_.size(); ++i) each(i);
  for (const Stream& other : others) {
    record(junction_, other.get());
    follow(stream());
  }
}

Resident::Backup Resident::backUp(std::span<std::byte> live, const std::byte* contents) const {
  Backup backup{live, allocate(std::ssize(live), say("a copy of the data that the launch changes"))};
  copyAsync(backup.saved.get(), contents, std::ssize(live), stream());
  return backup;
}

void Resident::copyBack(const std::vector<Backup>& backups) const {
  for (const Backup& backup : backups)
    copyAsync(backup.live.data(), backup.saved.get(), std::ssize(backup.live), stream());
}

void Resident::reset(const Context& context) const {
  copyBack(variables_);
  for (std::size_t i = 0; i < tensors_.size(); ++i) {
    const TensorInfo& tensor = tensors_[i].info();
    if (tensor.role != Role::Input && startsFromImage(tensor))
      tensors_[i].upload(workload_.images[i], stream(), context);
  }
}

void Resident::restore() {
  if (!inPlace_) {
    std::vector<Backup> backups;
    for (std::size_t i = 0; i < tensors_.size(); ++i) {
      const TensorInfo& tensor = tensors_[i].info();
      const bool startsFilled = tensor.role == Role::InOut || workload_.plan.fills.contains(tensor.name);
      if (tensor.role == Role::Input || tensor.placement == Placement::Symbol || !startsFilled) continue;
      backups.push_back(
          backUp({tensors_[i].data(), static_cast<std::size_t>(tensor.sizeBytes)}, workload_.images[i].data()));
    }
    inPlace_ = std::move(backups);
  }
  copyBack(variables_);
  copyBack(*inPlace_);
}

}  // namespace warpglass::gpu
