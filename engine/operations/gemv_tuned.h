// How gemv's tuned kernel shares out the matrix.
#pragma once

#include "operations/planning.h"

namespace warpglass::operations {

/// y = alpha·op(a)·x + beta·y, where `a` is m × n and column-major.
struct GemvOperands {
  bool transposed = false;
  std::int64_t m = 1, n = 1, lda = 1, incx = 1, incy = 1;
  Pointer a, x, y;  ///< To the first elements.
  double alpha = 1, beta = 0;
  int outputAxis = 0;  ///< Of the plan's output, along which y runs.
};

void launchTunedGemv(Planning& planning, const GemvOperands& operands);
void tunedGemv(Planning& planning);

}  // namespace warpglass::operations
