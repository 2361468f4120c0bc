// What a search may take of a library's offers, and the call that it then makes, in words. Needs no GPU.
#pragma once

#include "library/call_descriptions.h"
#include "library/offers.h"

namespace warpglass::gpu {

/// Empty unless the offer is less precise than the call must be.
Text whyRuledOut(const Offer& offer, const GemmCall& call);
Text whyRuledOut(const Offer& offer, const ConvCall& call);

std::string mathOf(const Offer& offer);  ///< "tensor-op" or "fma"

std::string elementConstant(DataType type);         ///< "CUDA_R_16F"
std::string computeConstant(const GemmCall& call);  ///< "CUBLAS_COMPUTE_32F"

/// The calls of cublasLtMatmul and cudnnBackendExecute.
LibraryCall describe(const GemmCall& call, Tensors tensors, const Offer& offer, std::int64_t workspaceBytes);
LibraryCall describe(const ConvCall& call, Tensors tensors, const Offer& offer, std::int64_t workspaceBytes);

}  // namespace warpglass::gpu
