// Refusing a plan whose tensors would not fit.
#include <algorithm>
#include <thread>

#include "check/computation.h"
#include "core/arithmetic.h"
#include "operations/planner.h"

namespace warpglass {
namespace {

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
  // The run on exact inputs has tensors of its own.
  if (plan.experiment.is<UserKernel>() && !plan.experiment.operation.empty()) needed.hostBytes *= 2;
  needed.hostBytes += static_cast<double>(kScratchBytesPerThread * std::thread::hardware_concurrency());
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

}  // namespace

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
