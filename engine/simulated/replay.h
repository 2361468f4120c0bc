// A plan's kernels on the simulator, whatever device the plan is for.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "compiler/compiler.h"
#include "plan/workload.h"
#include "simulator/simulator.h"

namespace warpglass {

/// One kernel step, compiled for the simulator and decoded. Several threads may launch it at once.
class SimulatedKernel {
 public:
  /// `plan` must outlive it, and its step must be a kernel. Throws Refusal, and CompileFailure.
  SimulatedKernel(const Plan& plan, std::size_t step, Build build, const Context& context);

  /// Runs on `tensors`, which it changes, with the step's arguments and symbols. The context's stop token applies, and
  /// progress is reported as `phase`.
  sim::Outcome launch(std::span<HostBuffer> tensors, sim::Options options, const Context& context,
                      Phase phase = Phase::Inspect) const;

  const CompiledKernel& compiled() const { return *compiled_; }
  const sim::Entry& entry() const { return *entry_; }
  const LaunchShape& shape() const { return step_->shape; }
  /// What sim::Access::buffer stands for in global or constant memory: a tensor of the plan, or else a variable.
  std::optional<std::size_t> tensorOf(int buffer) const;
  std::size_t bufferCount() const { return buffers_.size(); }
  const std::string& nameOf(int buffer) const { return buffers_[buffer].name; }

 private:
  struct Buffer {
    std::string name;
    std::optional<std::size_t> tensor;
  };
  std::vector<std::uint64_t> mapTensors(sim::Memory& memory, std::span<HostBuffer> tensors) const;

  const Plan* plan_;
  const KernelStep* step_;
  CompileOptions options_;
  std::shared_ptr<const CompiledKernel> compiled_;
  sim::Module module_;
  const sim::Entry* entry_;
  std::vector<Buffer> buffers_;
};

/// Copy-on-write, so it is cheap at any size. `originals` are images, or come from tensorsBefore.
std::vector<HostBuffer> privateCopies(std::span<const HostBuffer> originals);

/// The tensors as a later step finds them, by running the steps before it. Take privateCopies to launch on.
std::vector<HostBuffer> tensorsBefore(const Workload& workload, std::size_t step, const Context& context);

/// Up to `count` block numbers in the order that tells most: first, last, corners, a spread along the edges, and then
/// the rest ascending. A longer list begins with the shorter one.
std::vector<std::int64_t> blocksInOrder(const Dim3& grid, std::int64_t count);

}  // namespace warpglass
