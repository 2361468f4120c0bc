// What the matrix products and the other BLAS operations have in common.
#pragma once

#include "operations/operation.h"
#include "operations/tensors.h"

namespace warpglass::operations {

/// m, n and k, for a product of m × k by k × n.
std::vector<ParameterInfo> productSizes(std::initializer_list<ParameterInfo> others);
ParameterInfo transposeParameter(const std::string& matrix);
ParameterInfo leadingParameter(const std::string& matrix, Text label);
ParameterInfo factorParameter(std::string name, double byDefault, Text help);
ParameterInfo productAlgorithmParameter();

/// Has the plan search if `algorithm` says so. On the simulator it notes that there will be none.
void takeSearch(Planning& planning);
bool isTransposed(const Planning& planning, const std::string& matrix);
double productFlops(const Planning& planning);

/// Adds a column-major matrix with the leading dimension that its parameter gives, which is refused if it is too
/// small. It is stored as columns × rows if it is `transposed`.
void addBlasMatrix(Planning& planning, const Operand& operand, std::int64_t rows, std::int64_t columns,
                   bool transposed = false);

/// The plain kernel that carries out a cuBLAS call.
Kernel naiveGemm(const GemmCall& call);

}  // namespace warpglass::operations
