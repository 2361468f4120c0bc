// One output held against its reference, element by element.
#pragma once

#include <memory>

#include "check/tolerance.h"
#include "warpglass/check.h"

namespace warpglass {

class Comparison {
 public:
  /// `before` and `after` are the tensor's bytes around the checked launch. They must outlive the comparison.
  Comparison(const TensorView& before, const TensorView& after, std::shared_ptr<const Reference> reference,
             Tolerance tolerance, const Context& context);

  const Check& check() const { return check_; }
  const TensorView& output() const { return after_; }
  const std::shared_ptr<const Reference>& reference() const { return reference_; }
  std::span<const ErrorLevel> levels() const { return levels_.as<ErrorLevel>(); }  ///< By index.
  std::optional<std::int64_t> firstDamagedPaddingByte() const { return firstDamagedPaddingByte_; }
  ElementReport element(std::int64_t index) const;
  double expected(std::int64_t index) const;   ///< The reference, wrapped if the type is an integer.
  bool isUnchanged(std::int64_t index) const;  ///< Bit for bit.

 private:
  struct Totals;
  ElementReport judge(std::int64_t index, double value) const;
  Totals compareRange(std::int64_t begin, std::int64_t end);
  void comparePadding();

  TensorView before_, after_;
  std::shared_ptr<const Reference> reference_;
  Tolerance tolerance_;
  HostBuffer levels_;
  Check check_;
  std::optional<std::int64_t> firstDamagedPaddingByte_;
};

}  // namespace warpglass
