// Library calls in words: their arguments and descriptors, and the rules behind their statuses. Needs no GPU.
#pragma once

#include <span>
#include <string>

#include "library/library_interface.h"
#include "warpglass/library_call.h"
#include "warpglass/tensor.h"

namespace warpglass::gpu {

using Tensors = std::span<const TensorInfo>;

/// With the status of success.
LibraryCall describe(const GemmCall& call, Tensors tensors);
LibraryCall describe(const GeamCall& call, Tensors tensors);
LibraryCall describe(const GemvCall& call, Tensors tensors);
/// Until a method is chosen, the algorithm and its workspace are left open.
LibraryCall describe(const ConvCall& call, Tensors tensors, const std::optional<ConvMethod>& method = {},
                     std::int64_t workspaceBytes = 0);

std::string dataTypeConstant(DataType type);  ///< "CUDNN_DATA_HALF"
std::string mathModeOf(const GemmCall& call);
std::string constantOf(ConvMath math);  ///< "CUDNN_FMA_MATH"
ConvShapes shapesOf(const ConvCall& call);

/// The parameter to change, and the rule that it breaks.
struct Blame {
  std::string parameter;
  Text rule;
};
/// The rule by which cuDNN would refuse this algorithm, if there is one.
std::optional<Blame> brokenRule(const ConvCall& call, ConvAlgorithm algorithm);
Blame blame(const ConvCall& call, ConvAlgorithm algorithm);

LibraryRefusal refusalOf(const LibraryError& error, LibraryCall call, const Blame& blame);

}  // namespace warpglass::gpu
