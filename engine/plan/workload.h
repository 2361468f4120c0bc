// A plan with its kernels compiled and its inputs made: all that a device needs.
#pragma once

#include <memory>
#include <vector>

#include "core/host_buffer.h"
#include "plan/plan.h"

namespace warpglass {

struct CompiledKernel;

struct Workload {
  Plan plan;
  /// By step, for the plan's device; null where the step is no kernel.
  std::vector<std::shared_ptr<const CompiledKernel>> kernels;
  /// By tensor: its bytes before the run, with padding and unfilled outputs poisoned. Shareable, never written.
  std::vector<HostBuffer> images;

  Inputs inputs() const { return {plan.tensors, images}; }
};

}  // namespace warpglass
