// A plan's library calls, carried out on the CPU where there is no GPU.
#pragma once

#include <span>

#include "library/library_steps.h"
#include "library/matrix.h"
#include "warpglass/library_call.h"
#include "warpglass/tensor.h"

namespace warpglass::library {

/// A plan's tensors, and where each one's bytes are in the host's memory.
struct HostTensors {
  std::span<const TensorInfo> infos;
  std::span<std::byte* const> bytes;
};

struct Computed {
  LibraryCall call;
  std::size_t tensor = 0;  ///< The result's.
  Matrix written;          ///< Its elements that the call has set.
};

/// These throw a LibraryRefusal with the status that the library would give.
Computed computeOnCpu(const GemmCall& call, const HostTensors& tensors, const Context& context);
Computed computeOnCpu(const GeamCall& call, const HostTensors& tensors, const Context& context);
Computed computeOnCpu(const GemvCall& call, const HostTensors& tensors, const Context& context);
Computed computeOnCpu(const ConvCall& call, const HostTensors& tensors, const Context& context);

}  // namespace warpglass::library
