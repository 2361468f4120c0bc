// The 2-D forward convolution, as its implementations and its reference see it.
#pragma once

#include "operations/planning.h"

namespace warpglass::operations {

/// The parameters as one value, once they are known to fit.
ConvCall convCallOf(const Planning& planning);
/// The same for an implementation. Refuses an image whose padded size a kernel's int cannot hold.
ConvCall checkedConvCall(const Planning& planning);

/// Through GEMM, with the input's patches gathered a strip at a time.
void computeConvolution(const ConvCall& call, const Inputs& inputs, Multiplying method, Reference& reference,
                        const Context& context);

}  // namespace warpglass::operations
