// Computing references, in their two shapes: element by element, and matrix products. Both work in small pieces on
// all cores, so that they need little memory and Stop is answered soon.
#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "check/reference.h"

namespace warpglass {

constexpr std::int64_t kScratchBytesPerThread = 8 << 20;

/// Neighbouring elements of an output, each with the sum of its terms' magnitudes.
struct Piece {
  std::int64_t firstIndex = 0;
  std::span<double> values, magnitudes;

  std::int64_t size() const { return std::ssize(values); }
  /// Sets each value to `alpha` times itself. Integers wrap.
  void scale(double alpha, DataType type) const;
  /// Adds `factor` times each of `terms`. Integers wrap.
  void add(double factor, std::span<const double> terms, DataType type) const;
  /// The same for the elements of `tensor` at this piece's indices. With a factor of 0 they are not read.
  void add(double factor, const TensorView& tensor) const;
};

/// Calls `compute` for pieces of zeros that together cover the reference.
void computeByPieces(Reference& reference, const Context& context, const std::function<void(const Piece&)>& compute);

/// The reference of c = a + b.
void computeSumOfTwo(const Inputs& inputs, Reference& reference, const Context& context);
/// The sum of all elements.
void computeTotal(const TensorView& tensor, Reference& reference, const Context& context);

/// The last two axes of a tensor as a matrix, and a vector as one row.
class MatrixView {
 public:
  explicit MatrixView(const TensorView& tensor, bool transposed = false);

  std::int64_t rows() const { return rows_.size; }
  std::int64_t columns() const { return columns_.size; }
  /// `matrix` counts along the first of three axes.
  void readRow(std::int64_t matrix, std::int64_t row, std::int64_t firstColumn, std::span<double> values) const;
  /// Adds `factor` times the elements that the piece's indices count, row by row. With a factor of 0 none is read.
  void addTo(const Piece& piece, double factor) const;

 private:
  DataType type_;
  const std::byte* origin_;
  std::int64_t matrixStrideBytes_ = 0;
  Axis rows_, columns_;
};

/// Several products of rows × terms by terms × columns, whose results follow each other row by row in the output.
struct Products {
  using ReadRow =
      std::function<void(std::int64_t product, std::int64_t row, std::int64_t firstColumn, std::span<double> values)>;

  std::int64_t count = 1, rows = 1, columns = 1, terms = 1;
  DataType type = DataType::F32;
  ReadRow left, right;
  std::function<void(const Piece&)> finish;  ///< May be empty. Gets the sums of part of one row.
};

Products productOf(const MatrixView& left, const MatrixView& right, DataType type);
/// By BLAS's rules: alpha·product + beta·old, where a factor of 0 leaves its operands unread.
Products scaled(Products products, double alpha, double beta, const TensorView& old);
/// Plain loops are much slower, and are for an output that OpenBLAS's dgemm may itself have computed.
enum class Multiplying { ByBlas, ByLoops };
void computeProducts(const Products& products, Multiplying method, Reference& reference, const Context& context);

}  // namespace warpglass
