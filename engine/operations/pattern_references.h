// The references of the parallel patterns. Each reads the input named `in`, but for the sparse product.
#pragma once

#include "check/reference.h"

namespace warpglass::operations {

void computeScan(bool exclusive, const Inputs& inputs, Reference& reference, const Context& context);
void computeHistogram(const Inputs& inputs, Reference& reference, const Context& context);
void computeStencil(const Inputs& inputs, Reference& reference, const Context& context);
void computeSoftmax(const Inputs& inputs, Reference& reference, const Context& context);
/// Of `starts`, `indices`, `a` and `x`.
void computeSparseProduct(const Inputs& inputs, Reference& reference, const Context& context);

}  // namespace warpglass::operations
