#include "library/matrix.h"

#include <cblas.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <vector>

#include "core/parallel.h"
#include "warpglass/launch.h"

namespace warpglass::library {
namespace {

constexpr std::int64_t kRunElements = 4096, kTileSide = 512, kTileTerms = 256;

float roundedToTf32(float value) {
  return std::isfinite(value) ? std::bit_cast<float>((std::bit_cast<std::uint32_t>(value) + 0x1000) & ~0x1FFFU) : value;
}

/// Part of one side of a product, as OpenBLAS takes it.
template <class Real>
class Panel {
 public:
  Panel(const Product::Side& side, std::int64_t first, std::int64_t count, bool tf32)
      : side_(side), first_(first), count_(count), tf32_(tf32) {}

  void load(std::int64_t firstTerm, std::int64_t terms) {
    const auto [lines, length] = side_.alongTerms ? std::pair{count_, terms} : std::pair{terms, count_};
    line_.resize(length);
    values_.resize(lines * length);
    for (std::int64_t line = 0; line < lines; ++line) {
      side_.alongTerms ? side_.load(first_ + line, firstTerm, line_) : side_.load(firstTerm + line, first_, line_);
      std::ranges::transform(line_, values_.begin() + line * length, [](double x) { return static_cast<Real>(x); });
    }
    if constexpr (std::is_same_v<Real, float>) {
      if (tf32_) std::ranges::transform(values_, values_.begin(), roundedToTf32);
    }
  }

  const Real* data() const { return values_.data(); }
  int leading() const { return static_cast<int>(line_.size()); }

 private:
  const Product::Side& side_;
  std::int64_t first_, count_;
  bool tf32_;
  std::vector<double> line_;
  std::vector<Real> values_;
};

template <class Real, class Gemm>
void multiplyTile(const Product& product, std::int64_t top, std::int64_t first, Gemm gemm, const Context& context) {
  const std::int64_t rows = std::min(kTileSide, product.rows - top),
                     columns = std::min(kTileSide, product.columns - first);
  const bool tf32 = product.precision == Precision::Tf32;
  Panel<Real> left(product.left, top, rows, tf32), right(product.right, first, columns, tf32);
  std::vector<Real> sums(rows * columns);
  context.throwIfStopped();
  for (std::int64_t term = 0; term < product.terms; term += kTileTerms) {
    const std::int64_t terms = std::min(kTileTerms, product.terms - term);
    left.load(term, terms);
    right.load(term, terms);
    gemm(CblasColMajor, product.left.alongTerms ? CblasTrans : CblasNoTrans,
         product.right.alongTerms ? CblasNoTrans : CblasTrans, rows, columns, terms, 1, left.data(), left.leading(),
         right.data(), right.leading(), 1, sums.data(), rows);
    context.throwIfStopped();
  }
  std::vector<double> values(rows);
  for (std::int64_t column = 0; column < columns; ++column) {
    std::copy_n(sums.begin() + column * rows, rows, values.begin());
    product.store(top, first + column, values);
  }
}

/// For a matrix whose columns are a side's lines. It is read in the direction in which its elements lie closest.
Product::Side sideOf(const Matrix& matrix) {
  const bool alongTerms =
      matrix.columns == 1 || (matrix.rows > 1 && std::abs(matrix.downBytes) <= std::abs(matrix.acrossBytes));
  return {alongTerms,
          [read = matrix.transposed(!alongTerms)](std::int64_t line, std::int64_t first, std::span<double> values) {
            read.load(first, line, values);
          }};
}

}  // namespace

Matrix Matrix::columnMajor(DataType type, std::byte* start, std::int64_t rows, std::int64_t columns,
                           std::int64_t leading) {
  return {type, start, rows, columns, sizeOf(type), leading * sizeOf(type)};
}

Matrix Matrix::vector(DataType type, std::byte* start, std::int64_t elements, std::int64_t increment) {
  const std::int64_t stepBytes = increment * sizeOf(type);
  return {type, increment < 0 ? start - (elements - 1) * stepBytes : start, elements, 1, stepBytes, 0};
}

Matrix Matrix::transposed(bool really) const {
  return really ? Matrix{type, first, columns, rows, acrossBytes, downBytes} : *this;
}

void Matrix::load(std::int64_t row, std::int64_t column, std::span<double> values) const {
  loadValues(type, at(row, column), downBytes, values);
}

void Matrix::store(std::int64_t row, std::int64_t column, std::span<const double> values) const {
  storeValues(type, at(row, column), downBytes, values);
}

void Matrix::blend(std::int64_t row, std::int64_t column, double alpha, std::span<double> values, double beta) const {
  for (double& value : values) value *= alpha;
  if (beta != 0) {
    std::vector<double> old(values.size());
    load(row, column, old);
    for (std::size_t i = 0; i < old.size(); ++i) values[i] += beta * old[i];
  }
  store(row, column, values);
}

void forEachRun(const Matrix& matrix, const Context& context, const VisitRun& visit) {
  std::vector<double> values;
  for (std::int64_t column = 0; column < matrix.columns; ++column) {
    for (std::int64_t row = 0; row < matrix.rows; row += kRunElements) {
      context.throwIfStopped();
      values.assign(std::min(kRunElements, matrix.rows - row), 0);
      visit(row, column, values);
    }
  }
}

void add(double alpha, const Matrix& a, double beta, const Matrix& b, const Matrix& c, const Context& context) {
  std::vector<double> terms;
  forEachRun(c, context, [&](std::int64_t row, std::int64_t column, std::span<double> sums) {
    const auto addFrom = [&](double factor, const Matrix& operand) {
      if (factor == 0) return;
      terms.resize(sums.size());
      operand.load(row, column, terms);
      for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += factor * terms[i];
    };
    addFrom(alpha, a);
    addFrom(beta, b);
    c.store(row, column, sums);
  });
}

Precision precisionOf(DataType type, bool tf32) {
  if (type == DataType::F64 || isInteger(type)) return Precision::Double;
  return tf32 && type == DataType::F32 ? Precision::Tf32 : Precision::Single;
}

void multiply(const Product& product, const Context& context) {
  const std::int64_t down = divideUp(product.rows, kTileSide);
  parallelFor(down * divideUp(product.columns, kTileSide), 1, [&](std::int64_t tile, std::int64_t) {
    const std::int64_t top = tile % down * kTileSide, first = tile / down * kTileSide;
    product.precision == Precision::Double ? multiplyTile<double>(product, top, first, cblas_dgemm, context)
                                           : multiplyTile<float>(product, top, first, cblas_sgemm, context);
  });
}

void multiply(double alpha, const Matrix& a, const Matrix& b, double beta, const Matrix& c, Precision precision,
              const Context& context) {
  multiply(
      {c.rows, c.columns, alpha == 0 ? 0 : a.columns, precision, sideOf(a.transposed()), sideOf(b),
       [&](std::int64_t row, std::int64_t column, std::span<double> sums) { c.blend(row, column, alpha, sums, beta); }},
      context);
}

}  // namespace warpglass::library
