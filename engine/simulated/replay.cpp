#include "simulated/replay.h"

#include <algorithm>
#include <cstring>
#include <unordered_set>

#include "plan/inputs.h"
#include "simulated/debug_declarations.h"

namespace warpglass {
namespace {

sim::Allocation allocationOf(const Plan& plan, const TensorInfo& tensor, std::span<std::byte> bytes) {
  sim::Allocation allocation{tensor.name, bytes, sizeOf(tensor.type)};
  // A single byte of poison is too likely a value.
  if (!plan.fills.contains(tensor.name) && allocation.elementBytes > 1) allocation.poison = poisonWord(tensor.type);
  // Findings can name rows and slices only where memory holds them in the logical order.
  const auto& axes = tensor.axes;
  if ((axes.size() == 2 || axes.size() == 3) && axes.back().strideBytes == allocation.elementBytes &&
      inStorageOrder(tensor) == tensor) {
    allocation.rowPitchBytes = axes[axes.size() - 2].strideBytes;
    if (axes.size() == 3) allocation.slicePitchBytes = axes.front().strideBytes;
  }
  return allocation;
}

std::span<std::byte> variableFor(const sim::Memory& memory, const CompiledKernel& kernel, const std::string& name,
                                 std::size_t neededBytes) {
  const std::span<std::byte> bytes = memory.variable(kernel.variable(name).loweredName).value();
  if (bytes.size() < neededBytes) {
    throw Refusal(say("The variable %1 holds %2 bytes, but %3 were given for it.", name, bytes.size(), neededBytes));
  }
  return bytes.first(neededBytes);
}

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

}  // namespace

SimulatedKernel::SimulatedKernel(const Plan& plan, std::size_t step, Build build, const Context& context)
    : plan_(&plan),
      step_(&std::get<KernelStep>(plan.steps[step].action)),
      options_{.needsHopper = step_->needsHopper, .build = build, .fuseMultiplyAdd = step_->fuseMultiplyAdd},
      compiled_(compile(step_->source, options_, context.stop)),
      module_(compiled_->ptx),
      entry_(&module_.entry(compiled_->loweredName)) {
  // The module's variables come first in memory, and then the tensors in the order that mapTensors takes them.
  const sim::Memory memory(module_);
  for (const sim::Allocation& variable : memory.allocations()) buffers_.push_back({variable.name});
  for (std::size_t i = 0; i < plan.tensors.size(); ++i) {
    const TensorInfo& tensor = plan.tensors[i];
    if (tensor.placement != Placement::Symbol) {
      buffers_.push_back({tensor.name, i});
    } else if (const auto variable = std::ranges::find(buffers_, tensor.name, &Buffer::name);
               variable != buffers_.end()) {
      variable->tensor = i;
    }
  }
}

std::optional<std::size_t> SimulatedKernel::tensorOf(int buffer) const {
  return buffer >= 0 && buffer < std::ssize(buffers_) ? buffers_[buffer].tensor : std::nullopt;
}

std::vector<std::uint64_t> SimulatedKernel::mapTensors(sim::Memory& memory, std::span<HostBuffer> tensors) const {
  std::vector<std::uint64_t> addresses(tensors.size());
  for (std::size_t i = 0; i < tensors.size(); ++i) {
    const TensorInfo& tensor = plan_->tensors[i];
    if (tensor.placement != Placement::Symbol) {
      addresses[i] = memory.map(allocationOf(*plan_, tensor, tensors[i].bytes()));
    } else if (tensor.role != Role::Output) {
      std::ranges::copy(tensors[i].bytes(), variableFor(memory, *compiled_, tensor.name, tensors[i].size()).begin());
    }
  }
  return addresses;
}

sim::Outcome SimulatedKernel::launch(std::span<HostBuffer> tensors, sim::Options options, const Context& context,
                                     Phase phase) const {
  sim::Memory memory(module_);
  const std::vector<std::uint64_t> addresses = mapTensors(memory, tensors);
  for (const Argument& symbol : step_->symbols) {
    const std::vector<std::byte> bytes = bytesOf(symbol, addresses);
    std::ranges::copy(bytes, variableFor(memory, *compiled_, symbol.name, bytes.size()).begin());
  }

  const DebugDeclarations declarations(step_->source, options_, context.stop);
  options.declarations = &declarations;
  options.stop = context.stop;
  options.progress = [&](double fraction) { context.report({phase, fraction}); };
  sim::Outcome outcome =
      sim::launch(module_, *entry_, step_->shape, packArguments(*step_, *entry_, addresses), memory, options);

  for (std::size_t i = 0; i < tensors.size(); ++i) {
    const TensorInfo& tensor = plan_->tensors[i];
    if (tensor.placement == Placement::Symbol && tensor.isWritten()) {
      std::ranges::copy(variableFor(memory, *compiled_, tensor.name, tensors[i].size()), tensors[i].data());
    }
  }
  return outcome;
}

std::vector<HostBuffer> privateCopies(std::span<const HostBuffer> originals) {
  std::vector<HostBuffer> copies(originals.size());
  std::ranges::transform(originals, copies.begin(), &HostBuffer::privateCopy);
  return copies;
}

std::vector<HostBuffer> tensorsBefore(const Workload& workload, std::size_t step, const Context& context) {
  std::vector<HostBuffer> tensors;
  for (const HostBuffer& image : workload.images) {
    context.throwIfStopped();
    tensors.push_back(HostBuffer::shareable(image.size()));
    std::ranges::copy(image.bytes(), tensors.back().data());
  }
  for (std::size_t earlier = 0; earlier < step; ++earlier) {
    if (!std::holds_alternative<KernelStep>(workload.plan.steps[earlier].action)) continue;
    SimulatedKernel(workload.plan, earlier, Build::Optimised, context).launch(tensors, {}, context);
  }
  return tensors;
}

std::vector<std::int64_t> blocksInOrder(const Dim3& grid, std::int64_t count) {
  count = std::min(count, grid.volume());
  std::vector<std::int64_t> order;
  std::unordered_set<std::int64_t> chosen;
  const auto choose = [&](const Dim3& block) {
    if (std::ssize(order) < count && chosen.insert(grid.indexOf(block)).second) order.push_back(grid.indexOf(block));
  };
  const auto corner = [&](int bits) {
    return Dim3{(bits & 1) != 0 ? grid.x - 1 : 0, (bits & 2) != 0 ? grid.y - 1 : 0, (bits & 4) != 0 ? grid.z - 1 : 0};
  };

  for (const int bits : {0, 7, 1, 2, 3, 4, 5, 6}) choose(corner(bits));
  // The first block's neighbours show races between blocks; the others lie along the far edges, where tiles are
  // partial.
  for (int axis = 0; axis < 3; ++axis) {
    Dim3 neighbour = corner(0), onEdge = corner(7);
    neighbour[axis] = std::min<std::int64_t>(1, grid[axis] - 1);
    choose(neighbour);
    for (int quarter = 1; quarter < 4; ++quarter) {
      onEdge[axis] = grid[axis] * quarter / 4;
      choose(onEdge);
    }
  }
  for (std::int64_t block = 0; std::ssize(order) < count; ++block) {
    if (!chosen.contains(block)) order.push_back(block);
  }
  return order;
}

}  // namespace warpglass
