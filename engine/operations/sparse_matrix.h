// The matrix of a sparse product, seeded or from a file, as tensors of a plan.
#pragma once

#include "operations/planning.h"

namespace warpglass::operations {

/// Adds `starts`, `indices` and `a`, and the details `entries` and `longest_row`. A file sets `rows` and `columns`.
void addSparseMatrix(Planning& planning);
/// Adds `ellIndices` and `ellValues`: the same matrix with its rows padded to the longest, and stored across them.
void addPaddedMatrix(Planning& planning);

std::int64_t longestRowOf(const Planning& planning);

}  // namespace warpglass::operations
