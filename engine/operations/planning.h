// A plan in the making, with the helpers that operations and their implementations fill it through.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "check/computation.h"
#include "plan/plan.h"

namespace warpglass::operations {

/// The work that lies along one axis of the grid.
struct Reach {
  std::int64_t needed = 1;
  std::optional<int> outputAxis;  ///< The output's axis that it runs along, if it is just one.
  std::int64_t perBlock = 0;      ///< 0 where each thread takes one.
  bool strides = false;           ///< The kernel loops, so any number of blocks will do.
};

struct Kernel {
  std::string file;  ///< "matmul/naive" is kernels/matmul/naive.cu.
  std::vector<Argument> arguments;
  Dim3 block{256};
  std::vector<Reach> reaches;  ///< x, then y, then z: the axes that the kernel uses. The grid follows from them.
  std::map<std::string, std::string> defines;  ///< T and SUM follow from `dtype`, unless they are here.
  Text whyBlockIsFixed;                        ///< If set, any other block is refused.
  std::string entry;                           ///< By default the file's name in camelCase.
  std::optional<Dim3> grid;                    ///< In place of `reaches`, for a kernel that takes any grid.
  std::int64_t sharedBytes = 0;
  std::vector<Argument> symbols;
  int stream = 0;
  bool needsHopper = false;
};

class Planning {
 public:
  Plan plan;
  DataType onlyType = DataType::F32;  ///< Of an operation without `dtype`.

  // The resolved parameters.

  std::int64_t whole(const std::string& name) const;
  /// For a library call, once the parameters are known to fit.
  int asInt(const std::string& name) const { return static_cast<int>(whole(name)); }
  double real(const std::string& name) const;
  template <class Enum>
  Enum choice(const std::string& name) const {
    return *fromName<Enum>(std::get<std::string>(plan.experiment.parameters.at(name)));
  }
  bool chose(const std::string& name, std::string_view option) const {
    return std::get<std::string>(plan.experiment.parameters.at(name)) == option;
  }
  DataType type() const;
  /// A parameter whose default follows from the others.
  std::int64_t wholeOr(const std::string& name, std::int64_t byDefault);
  /// Alpha or beta, rounded as the device gets it. Refuses one that the type cannot hold.
  double factor(const std::string& name) const;

  // Tensors and their references.

  /// Gives it the user's fill, or else `random` if it is read. The first that is written is the plan's output.
  Pointer add(TensorInfo tensor);
  /// Memory between launches, which starts poisoned.
  Pointer scratch(std::string name, DataType type, std::int64_t elements);
  const TensorInfo& tensor(std::string_view name) const { return plan.tensors[plan.tensorIndex(name)]; }
  /// In elements, between a matrix's rows or columns, whichever lie further apart.
  int leadingDimension(std::string_view name) const;
  /// `chain` is the longest chain of additions, which an implementation may shorten in `plan.accuracy`.
  void expect(std::string tensor, std::int64_t chain, Terms terms, decltype(Expectation::compute) compute);
  void shortenChain(std::int64_t chain) { plan.accuracy.chain = std::min(plan.accuracy.chain, chain); }
  Multiplying multiplying() const;  ///< For the reference.
  /// Counts each element of the tensors so far as moved once each way that it goes.
  void countWork(double flops);

  // Steps.

  /// Each name is a tensor's, a numeric parameter's, "ld" and a matrix's, or a matrix's and "Pitch" (in bytes).
  std::vector<Argument> arguments(std::initializer_list<std::string_view> names) const;
  /// The main launch, which the user's grid, block and shared bytes shape. Returns its shape.
  LaunchShape launch(const Kernel& kernel);
  /// A launch before or after the main one, just as it is described.
  LaunchShape launchHelper(const Kernel& kernel);
  void addStep(Step step) { plan.steps.push_back(std::move(step)); }

 private:
  Argument argument(std::string_view name) const;
  void addKernelStep(const Kernel& kernel, const LaunchShape& shape);
};

Argument integerArgument(std::string name, std::int64_t value);
/// A struct of ints, passed by value.
Aggregate integerStruct(std::string typeName, std::initializer_list<std::int64_t> values);

/// What sums of this type are kept in: f32 for 16 bits, and u32 for integers, so that they wrap.
DataType sumType(DataType type);
inline std::string macroFor(DataType type) { return std::string(cudaTypeName(type)); }

/// Refuses a whole number that a kernel's or a library's int cannot hold.
void refuseBeyondInt(const std::string& name, std::int64_t value);

/// The text of kernels/FILE.cu.
std::string_view kernelText(std::string_view file);

}  // namespace warpglass::operations
