#include "check/computation.h"

#include <cblas.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cmath>
#include <vector>

#include "core/parallel.h"

/// Only OpenBLAS's threaded builds have it.
extern "C" [[gnu::weak]] int blas_thread_shutdown_();

namespace warpglass {
namespace {

/// Our own threads share out the tiles. OpenBLAS's would only compete with them, and from the moment that the program
/// is loaded they spin for about a tenth of a second.
[[gnu::constructor]] void dismissBlasThreads() {
  openblas_set_num_threads(1);
  if (blas_thread_shutdown_) blas_thread_shutdown_();
}

constexpr std::int64_t kPieceElements = 1 << 13;
constexpr std::int64_t kTileRows = 256, kTileColumns = 512;
/// 128 products of 16 by 32 signed bits add up exactly in a double's 53.
constexpr std::int64_t kTileTerms = 128;

/// Reports from any thread, a few times a second, and throws when the caller has asked to stop.
class Meter {
 public:
  Meter(const Context& context, double total) : context_(context), total_(total) {}

  void advance(std::int64_t work) {
    context_.throwIfStopped();
    const auto done = static_cast<double>(done_ += work);
    const auto now = std::chrono::steady_clock::now();
    auto due = due_.load();
    if (now >= due && due_.compare_exchange_strong(due, now + std::chrono::milliseconds(50))) {
      context_.report({Phase::Reference, done / total_});
    }
  }

 private:
  const Context& context_;
  double total_;
  std::atomic<std::int64_t> done_ = 0;
  std::atomic<std::chrono::steady_clock::time_point> due_{};
};

std::uint32_t lowBits(double whole) { return static_cast<std::uint32_t>(static_cast<std::int64_t>(whole)); }
double signedValue(std::uint32_t bits) { return static_cast<std::int32_t>(bits); }

/// A part of one product's result, with the parts of both factors that are being multiplied into it.
class Tile {
 public:
  Tile(const Products& products, Multiplying method, std::int64_t index) : products_(products), method_(method) {
    const std::int64_t across = divideUp(products.columns, kTileColumns), down = divideUp(products.rows, kTileRows);
    product_ = index / (across * down);
    top_ = index / across % down * kTileRows;
    first_ = index % across * kTileColumns;
    rows_ = std::min(kTileRows, products.rows - top_);
    columns_ = std::min(kTileColumns, products.columns - first_);
    sums_.resize(rows_ * columns_);
    magnitudes_.resize(rows_ * columns_);
  }

  void addTerms(std::int64_t firstTerm, std::int64_t terms) {
    left_.resize(rows_ * terms);
    right_.resize(terms * columns_);
    for (std::int64_t row = 0; row < rows_; ++row) {
      products_.left(product_, top_ + row, firstTerm, std::span(left_).subspan(row * terms, terms));
    }
    for (std::int64_t term = 0; term < terms; ++term) {
      products_.right(product_, firstTerm + term, first_, std::span(right_).subspan(term * columns_, columns_));
    }
    isInteger(products_.type) ? addIntegers() : addReals();
  }

  void store(Reference& reference) {
    for (std::int64_t row = 0; row < rows_; ++row) {
      const Piece piece{(product_ * products_.rows + top_ + row) * products_.columns + first_,
                        std::span(sums_).subspan(row * columns_, columns_),
                        std::span(magnitudes_).subspan(row * columns_, columns_)};
      if (products_.finish) products_.finish(piece);
      reference.set(piece.firstIndex, piece.values, piece.magnitudes);
    }
  }

 private:
  void multiply(const std::vector<double>& left, double keep, std::vector<double>& into) const {
    const std::int64_t terms = std::ssize(left) / rows_;
    if (method_ == Multiplying::ByLoops) {
      if (keep == 0) std::ranges::fill(into, 0);
      for (std::int64_t row = 0; row < rows_; ++row) {
        for (std::int64_t term = 0; term < terms; ++term) {
          const double factor = left[row * terms + term];
          for (std::int64_t column = 0; column < columns_; ++column) {
            into[row * columns_ + column] += factor * right_[term * columns_ + column];
          }
        }
      }
      return;
    }
    cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, rows_, columns_, terms, 1, left.data(), terms, right_.data(),
                columns_, keep, into.data(), columns_);
  }

  void addReals() {
    multiply(left_, 1, sums_);
    for (double& value : left_) value = std::abs(value);
    for (double& value : right_) value = std::abs(value);
    multiply(left_, 1, magnitudes_);
  }

  /// Takes the left factor 16 bits at a time, so that no product is rounded.
  void addIntegers() {
    std::vector<double> half(left_.size()), partial(sums_.size());
    for (const int shift : {0, 16}) {
      bool any = false;
      for (std::size_t i = 0; i < half.size(); ++i) {
        const std::uint32_t bits = lowBits(left_[i]);
        half[i] = static_cast<std::int16_t>(shift == 0 ? bits : (bits + 0x8000) >> 16);
        any |= half[i] != 0;
      }
      if (!any) continue;
      multiply(half, 0, partial);
      for (std::size_t i = 0; i < sums_.size(); ++i) {
        sums_[i] = signedValue(lowBits(sums_[i]) + (lowBits(partial[i]) << shift));
      }
    }
  }

  const Products& products_;
  Multiplying method_;
  std::int64_t product_ = 0, top_ = 0, first_ = 0, rows_ = 0, columns_ = 0;
  std::vector<double> left_, right_, sums_, magnitudes_;
};

}  // namespace

void Piece::scale(double alpha, DataType type) const {
  if (alpha == 1) return;
  const bool wraps = isInteger(type);
  for (double& value : values) value = wraps ? signedValue(lowBits(alpha) * lowBits(value)) : alpha * value;
  for (double& magnitude : magnitudes) magnitude *= std::abs(alpha);
}

void Piece::add(double factor, std::span<const double> terms, DataType type) const {
  const bool wraps = isInteger(type);
  for (std::int64_t i = 0; i < size(); ++i) {
    const double term = factor * terms[i];
    values[i] = wraps ? signedValue(lowBits(values[i]) + lowBits(factor) * lowBits(terms[i])) : values[i] + term;
    magnitudes[i] += std::abs(term);
  }
}

void Piece::add(double factor, const TensorView& tensor) const {
  if (factor == 0) return;
  std::vector<double> terms(size());
  tensor.read(firstIndex, terms);
  add(factor, terms, tensor.info.type);
}

void computeByPieces(Reference& reference, const Context& context, const std::function<void(const Piece&)>& compute) {
  const std::int64_t elements = std::ssize(reference.values());
  Meter meter(context, static_cast<double>(elements));
  parallelFor(elements, kPieceElements, [&](std::int64_t begin, std::int64_t end) {
    std::vector<double> values(end - begin), magnitudes(end - begin);
    compute({begin, values, magnitudes});
    reference.set(begin, values, magnitudes);
    meter.advance(end - begin);
  });
}

void computeSumOfTwo(const Inputs& inputs, Reference& reference, const Context& context) {
  computeByPieces(reference, context, [&](const Piece& piece) {
    piece.add(1, inputs["a"]);
    piece.add(1, inputs["b"]);
  });
}

void computeTotal(const TensorView& tensor, Reference& reference, const Context& context) {
  const std::int64_t elements = tensor.info.elements();
  const bool wraps = isInteger(tensor.info.type);
  // Extended precision, because a tree of f64 additions is itself more exact than a plain loop of them.
  struct Sum {
    long double value = 0, magnitude = 0;
  };
  std::vector<Sum> partials(divideUp(elements, kPieceElements));
  Meter meter(context, static_cast<double>(elements));
  parallelFor(elements, kPieceElements, [&](std::int64_t begin, std::int64_t end) {
    std::vector<double> values(end - begin);
    tensor.read(begin, values);
    Sum sum;
    for (const double value : values) sum = {sum.value + value, sum.magnitude + std::abs(value)};
    if (wraps) sum.value = signedValue(lowBits(static_cast<double>(sum.value)));
    partials[begin / kPieceElements] = sum;
    meter.advance(end - begin);
  });
  Sum total;
  for (const Sum& sum : partials) total = {total.value + sum.value, total.magnitude + sum.magnitude};
  const auto value = static_cast<double>(total.value), magnitude = static_cast<double>(total.magnitude);
  const double wrapped = wraps ? signedValue(lowBits(value)) : value;
  reference.set(0, {&wrapped, 1}, {&magnitude, 1});
}

MatrixView::MatrixView(const TensorView& tensor, bool transposed)
    : type_(tensor.info.type), origin_(tensor.bytes + tensor.info.originBytes), columns_(tensor.info.axes.back()) {
  const std::vector<Axis>& axes = tensor.info.axes;
  if (axes.size() > 1) rows_ = axes[axes.size() - 2];
  if (axes.size() > 2) matrixStrideBytes_ = axes.front().strideBytes;
  if (transposed) std::swap(rows_, columns_);
}

void MatrixView::readRow(std::int64_t matrix, std::int64_t row, std::int64_t firstColumn,
                         std::span<double> values) const {
  const std::int64_t offset =
      matrix * matrixStrideBytes_ + row * rows_.strideBytes + firstColumn * columns_.strideBytes;
  loadValues(type_, origin_ + offset, columns_.strideBytes, values);
}

void MatrixView::addTo(const Piece& piece, double factor) const {
  if (factor == 0) return;
  std::vector<double> terms(piece.size());
  for (std::int64_t done = 0, length = 0; done < piece.size(); done += length) {
    const std::int64_t index = piece.firstIndex + done;
    length = std::min(piece.size() - done, columns() - index % columns());
    readRow(0, index / columns(), index % columns(), std::span(terms).subspan(done, length));
  }
  piece.add(factor, terms, type_);
}

Products productOf(const MatrixView& left, const MatrixView& right, DataType type) {
  return {.rows = left.rows(),
          .columns = right.columns(),
          .terms = left.columns(),
          .type = type,
          .left = std::bind_front(&MatrixView::readRow, left),
          .right = std::bind_front(&MatrixView::readRow, right)};
}

Products scaled(Products products, double alpha, double beta, const TensorView& old) {
  if (alpha == 0) products.terms = 0;
  products.finish = [=](const Piece& piece) {
    piece.scale(alpha, old.info.type);
    piece.add(beta, old);
  };
  return products;
}

void computeProducts(const Products& products, Multiplying method, Reference& reference, const Context& context) {
  const std::int64_t tiles =
      products.count * divideUp(products.rows, kTileRows) * divideUp(products.columns, kTileColumns);
  Meter meter(context, static_cast<double>(tiles) * static_cast<double>(products.terms + 1));
  parallelFor(tiles, 1, [&](std::int64_t index, std::int64_t) {
    Tile tile(products, method, index);
    for (std::int64_t first = 0; first < products.terms; first += kTileTerms) {
      const std::int64_t terms = std::min(kTileTerms, products.terms - first);
      tile.addTerms(first, terms);
      meter.advance(terms);
    }
    tile.store(reference);
    meter.advance(1);
  });
}

}  // namespace warpglass
