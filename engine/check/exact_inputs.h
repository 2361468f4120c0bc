// Inputs that leave a kernel nothing to round. Random terms cancel, so a tolerance that allows for the rounding of a
// long sum also allows for losing a term of it. On these inputs every term moves the result by a whole number.
#pragma once

#include <optional>
#include <vector>

#include "check/reference.h"

namespace warpglass {

class ExactInputs {
 public:
  /// The sets to try, which have all the terms.
  static std::vector<ExactInputs> setsFor(const Terms& terms, DataType type);

  /// The tensors that take these values.
  std::vector<std::string> operands() const;
  void write(const TensorInfo& operand, std::byte* bytes, const Context& context) const;

  /// Any wrong term exceeds it. So may a right kernel that keeps long sums in 16 bits.
  Tolerance suspicion() const;
  /// No right kernel exceeds it, in whatever order and precision it sums. None while there are too many terms.
  std::optional<Tolerance> proof() const;
  /// The same with some terms set to 0. A wrong term is still in one of them, while rounding fades.
  std::vector<ExactInputs> narrower() const;

  Text describe() const;

 private:
  enum class Pattern {
    Signed,   ///< Random whole numbers other than 0, which tell one place from another.
    Balanced  ///< Positive, so that lost terms cannot cancel, with a counterweight now and then to keep sums small.
  };

  ExactInputs(Terms terms, DataType type, Pattern pattern);
  double valueOf(const std::string& operand, std::uint64_t key, std::int64_t index) const;
  double factorAt(std::int64_t index) const;
  int largestFactor() const;
  int largestPartner() const;
  double largestPartialSum(std::int64_t terms) const;
  bool isExact(std::int64_t terms) const;

  Terms terms_;
  DataType type_;
  Pattern pattern_;
  std::int64_t begin_ = 0, end_;  ///< The terms that are not 0.
  bool withAddends_ = true;
};

}  // namespace warpglass
