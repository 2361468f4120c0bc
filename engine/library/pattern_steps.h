// The libraries' calls for the parallel patterns, as plain values.
#pragma once

#include "library/library_steps.h"

namespace warpglass {

struct CubCall {
  enum class Algorithm { Sum, InclusiveSum, ExclusiveSum, Histogram };
  Algorithm algorithm = Algorithm::Sum;
  DataType type = DataType::F32;
  Pointer in, out;
  int n = 0, bins = 0;
};

/// cuDNN's, over each row of a row-major matrix.
struct SoftmaxCall {
  DataType type = DataType::F32;
  Pointer in, out;
  int rows = 0, columns = 0;
};

/// cuSPARSE's y = a·x, in f32, for a matrix in compressed rows.
struct SpmvCall {
  Pointer starts, indices, values, x, y;
  int rows = 0, columns = 0, entries = 0;
};

}  // namespace warpglass
