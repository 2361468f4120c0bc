// Matrices in the host's memory, of any type and strides, and the arithmetic that the libraries do on them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>

#include "warpglass/context.h"
#include "warpglass/data_type.h"

namespace warpglass::library {

struct Matrix {
  DataType type = DataType::F32;
  std::byte* first = nullptr;
  std::int64_t rows = 0, columns = 0;
  std::int64_t downBytes = 0, acrossBytes = 0;

  static Matrix columnMajor(DataType type, std::byte* start, std::int64_t rows, std::int64_t columns,
                            std::int64_t leading);
  /// One column. By BLAS's rule, a negative increment puts element 0 last.
  static Matrix vector(DataType type, std::byte* start, std::int64_t elements, std::int64_t increment);

  Matrix transposed(bool really = true) const;
  std::byte* at(std::int64_t row, std::int64_t column) const { return first + row * downBytes + column * acrossBytes; }
  // Both go down a column.
  void load(std::int64_t row, std::int64_t column, std::span<double> values) const;
  void store(std::int64_t row, std::int64_t column, std::span<const double> values) const;
  /// Stores alpha·values + beta·old. With a beta of 0 the old elements are not read.
  void blend(std::int64_t row, std::int64_t column, double alpha, std::span<double> values, double beta) const;
};

/// Calls `visit(row, column, zeros)` for short runs down the columns, which cover the matrix, in order.
using VisitRun = std::function<void(std::int64_t row, std::int64_t column, std::span<double> values)>;
void forEachRun(const Matrix& matrix, const Context& context, const VisitRun& visit);

/// c = alpha·a + beta·b, where a factor of 0 leaves its operand unread. Either may be c itself.
void add(double alpha, const Matrix& a, double beta, const Matrix& b, const Matrix& c, const Context& context);

/// What a product is summed in. TF32 is single precision with factors rounded to 10 bits.
enum class Precision { Tf32, Single, Double };
Precision precisionOf(DataType type, bool tf32 = false);

/// rows × terms by terms × columns, through OpenBLAS, a tile at a time on all cores.
struct Product {
  struct Side {
    /// Gives some terms of one row of the left side, or of one column of the right; or else, some rows or columns of
    /// one term.
    bool alongTerms = true;
    std::function<void(std::int64_t line, std::int64_t first, std::span<double> values)> load;
  };

  std::int64_t rows = 0, columns = 0, terms = 0;
  Precision precision = Precision::Single;
  Side left, right;
  VisitRun store;  ///< Gets the sums.
};
void multiply(const Product& product, const Context& context);

/// c = alpha·a·b + beta·c, where a factor of 0 leaves its operands unread.
void multiply(double alpha, const Matrix& a, const Matrix& b, double beta, const Matrix& c, Precision precision,
              const Context& context);

}  // namespace warpglass::library
