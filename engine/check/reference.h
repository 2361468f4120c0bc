// The right answer for one output, and how far a correct implementation may stray from it.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/host_buffer.h"
#include "core/storage.h"
#include "warpglass/context.h"

namespace warpglass {

/// The tensors as they were before the run, already rounded to their types.
struct Inputs {
  std::span<const TensorInfo> tensors;
  std::span<const HostBuffer> images;

  TensorView operator[](std::string_view name) const;
};

/// Values in float64, by logical index, each with the sum of its terms' magnitudes.
class Reference {
 public:
  explicit Reference(std::int64_t elements);

  /// Without `magnitudes`, each value is its own. Integers must be exact, wrapped or not. Threads may set
  /// different elements at once.
  void set(std::int64_t firstIndex, std::span<const double> values, std::span<const double> magnitudes = {});

  std::span<const double> values() const { return values_.as<double>(); }
  double magnitude(std::int64_t index) const {
    return std::bit_cast<double>(std::uint64_t{magnitudes_.as<std::uint16_t>()[index]} << kDroppedBits);
  }
  double largestMagnitude() const;

  static constexpr std::int64_t kBytesPerElement = sizeof(double) + sizeof(std::uint16_t);

 private:
  static constexpr int kDroppedBits = 48;

  HostBuffer values_;
  HostBuffer magnitudes_;  ///< The top 16 bits of each, rounded up: a tolerance needs no more.
};

/// How an implementation rounds.
struct Accuracy {
  DataType accumulator = DataType::F32;
  std::int64_t chain = 1;      ///< Its longest chain of additions; short, for a tree.
  bool tf32 = false;           ///< Factors are first rounded to 10 bits.
  bool transforms = false;     ///< Winograd or FFT, which spread the largest terms' rounding over all outputs.
  bool roundsProduct = false;  ///< To the output's type, before a bias or the old output is added, or it is scaled.
};

/// ofValue·|reference| + ofMagnitude·S + absolute, and never less than `atLeast`.
struct Tolerance {
  double ofValue = 0, ofMagnitude = 0, absolute = 0, atLeast = 0;
  Text rule;

  double at(double reference, double magnitude) const {
    return std::max(ofValue * std::abs(reference) + ofMagnitude * magnitude + absolute, atLeast);
  }
};

/// How an operation's outputs are made of its inputs: alpha·Σ factor·partner, plus what is added.
struct Terms {
  struct Addend {
    std::string tensor;
    double scale = 1;
  };

  std::vector<Addend> addends;  ///< Each gives an output one element.
  std::string factor;           ///< Has an element for each term of the sum. Empty where there is no sum.
  std::string partner;          ///< Multiplies it. Empty for a plain sum.
  std::int64_t count = 0;
  std::int64_t step = 1;  ///< In the factor's logical indices, from one term to the next.
  double alpha = 1;
};

struct Expectation {
  std::string tensor;
  /// Depends on the parameters and inputs alone, never on the implementation, so that runs can share it.
  /// Reports Phase::Reference through the context at least every 100 ms.
  std::function<void(const Inputs&, Reference&, const Context&)> compute;
  Text source = say("float64 on the CPU");
  std::optional<Tolerance> tolerance;  ///< Where the terms are unknown, so that none follows from the accuracy.
  std::optional<Terms> terms;          ///< Where `compute` holds for any inputs.
};

}  // namespace warpglass
