// What an operation's file provides: its description, its tensors and reference, and its implementations.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "operations/planning.h"
#include "warpglass/catalog.h"

namespace warpglass::operations {

struct Implementation {
  ImplementationInfo info;
  /// Adds the steps, and any scratch tensors. By then the operation's tensors are known to fit, and every whole
  /// parameter fits an int.
  std::function<void(Planning&)> plan;
};

struct Operation {
  OperationInfo info;  ///< The catalog fills in its implementations.
  /// Adds what all implementations share: tensors, references, work and details. Sizes may still be absurd.
  void (*describe)(Planning&) = nullptr;
  std::vector<Implementation> implementations;
};

Operation vectorAdd();
Operation matrixAdd();
Operation pitched2d();
Operation pitched3d();
Operation symbols();
Operation matmul();
Operation gemm();
Operation geam();
Operation gemv();
Operation gemmStreams();
Operation transpose();
Operation reduce();
Operation scan();
Operation histogram();
Operation stencil();
Operation softmax();
Operation spmv();
Operation conv();

/// Throws as findOperation does.
const Operation& operationNamed(std::string_view name);

std::vector<DataType> allTypes();
std::vector<DataType> floatTypes();

// Rows of an operation's table of implementations.

Implementation sound(std::string name, Text summary, std::function<void(Planning&)> plan,
                     std::vector<DataType> types = allTypes());
Implementation mistaken(std::string name, Text summary, std::function<void(Planning&)> plan,
                        std::vector<DataType> types = allTypes());
Implementation fromLibrary(Library library, std::string name, Text summary, std::function<void(Planning&)> plan,
                           std::vector<DataType> types = floatTypes());

// Rows of its table of parameters.

ParameterInfo sizeParameter(std::string name, std::int64_t byDefault, Text label, Text help);
ParameterInfo integerParameter(std::string name, std::optional<Value> byDefault, std::int64_t minimum, Text label,
                               Text help);
ParameterInfo realParameter(std::string name, double byDefault, Text label, Text help);
/// The first choice is the default.
ParameterInfo choiceParameter(std::string name, std::span<const std::string_view> choices, Text label, Text help);
ParameterInfo typeParameter();
ParameterInfo floatTypeParameter();
ParameterInfo advanced(ParameterInfo parameter, std::vector<std::string> onlyFor = {});

/// The given values, checked and in their parameters' own kinds, with the defaults for the rest. Throws Refusal.
std::map<std::string, Value> resolveParameters(const OperationInfo& operation,
                                               const std::map<std::string, Value>& given);

}  // namespace warpglass::operations
