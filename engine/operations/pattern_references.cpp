#include "operations/pattern_references.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "check/computation.h"
#include "core/parallel.h"

namespace warpglass::operations {
namespace {

/// Calls `visit(first, values)` for the elements from `begin` to `end`, in order and a few thousand at a time.
template <class Visit>
void readInOrder(const TensorView& tensor, std::int64_t begin, std::int64_t end, const Visit& visit) {
  constexpr std::int64_t kAtOnce = 1 << 13;
  std::vector<double> values;
  for (std::int64_t first = begin; first < end; first += kAtOnce) {
    values.resize(std::min(kAtOnce, end - first));
    tensor.read(first, values);
    visit(first, values);
  }
}

template <class Visit>
void readAllInOrder(const TensorView& tensor, const Context& context, const Visit& visit) {
  const std::int64_t elements = tensor.info.elements();
  readInOrder(tensor, 0, elements, [&](std::int64_t first, std::vector<double>& values) {
    context.throwIfStopped();
    if (first % (1 << 20) == 0)
      context.step(Phase::Reference, static_cast<double>(first) / static_cast<double>(elements));
    visit(first, values);
  });
}

}  // namespace

void computeScan(bool exclusive, const Inputs& inputs, Reference& reference, const Context& context) {
  const bool wraps = isInteger(inputs["in"].info.type);
  // Extended precision, because a tree of f64 additions is itself more exact than a plain loop of them.
  long double sum = 0;
  double magnitude = 0;
  std::vector<double> magnitudes;
  readAllInOrder(inputs["in"], context, [&](std::int64_t first, std::vector<double>& values) {
    magnitudes.clear();
    for (double& value : values) {
      const auto before = static_cast<double>(sum);
      magnitudes.push_back(exclusive ? magnitude : magnitude + std::abs(value));
      magnitude += std::abs(value);
      sum = wraps ? static_cast<std::int32_t>(static_cast<std::int64_t>(before + value)) : sum + value;
      value = exclusive ? before : static_cast<double>(sum);
    }
    reference.set(first, values, magnitudes);
  });
}

void computeHistogram(const Inputs& inputs, Reference& reference, const Context& context) {
  std::vector<std::int32_t> counts(reference.values().size());
  readAllInOrder(inputs["in"], context, [&](std::int64_t, const std::vector<double>& values) {
    for (const double value : values) {
      if (value >= 0 && value < static_cast<double>(counts.size())) ++counts[static_cast<std::size_t>(value)];
    }
  });
  computeByPieces(reference, context, [&](const Piece& piece) {
    std::copy_n(counts.begin() + piece.firstIndex, piece.size(), piece.values.begin());
  });
}

void computeStencil(const Inputs& inputs, Reference& reference, const Context& context) {
  const TensorView in = inputs["in"];
  const std::int64_t elements = in.info.elements();
  computeByPieces(reference, context, [&](const Piece& piece) {
    const std::int64_t first = piece.firstIndex, size = piece.size();
    std::vector<double> centres(size), neighbours(size);
    std::vector<bool> isEdge(size);
    in.read(first, centres);
    std::int64_t step = elements;
    for (const Axis& axis : in.info.axes) {
      step /= axis.size;
      for (std::int64_t i = 0; i < size; ++i) {
        const std::int64_t along = (first + i) / step % axis.size;
        if (along == 0 || along == axis.size - 1) isEdge[i] = true;
      }
      for (const std::int64_t from : {first - step, first + step}) {
        // Only points on the boundary have neighbours outside the tensor.
        const std::int64_t begin = std::max<std::int64_t>(from, 0), end = std::min(from + size, elements);
        if (begin < end) in.read(begin, std::span(neighbours).subspan(begin - from, end - begin));
        for (std::int64_t i = 0; i < size; ++i) {
          piece.values[i] += neighbours[i] - centres[i];
          piece.magnitudes[i] += std::abs(neighbours[i]) + std::abs(centres[i]);
        }
      }
    }
    for (std::int64_t i = 0; i < size; ++i) {
      piece.values[i] = isEdge[i] ? centres[i] : centres[i] + piece.values[i] / 8;
      piece.magnitudes[i] = isEdge[i] ? 0 : std::abs(centres[i]) + piece.magnitudes[i] / 8;
    }
  });
}

void computeSoftmax(const Inputs& inputs, Reference& reference, const Context& context) {
  const TensorView in = inputs["in"];
  const std::int64_t rows = in.info.axes.front().size, columns = in.info.axes.back().size;
  // A quick exp gives 0 for what is below the least normal number, so the tolerance must reach that far.
  const bool isWide = in.info.type == DataType::F64;
  const double least = isWide ? std::numeric_limits<double>::min() / unitRoundoff(DataType::F64)
                              : std::numeric_limits<float>::min() / unitRoundoff(DataType::F32);
  parallelFor(rows, divideUp(1 << 16, columns), [&](std::int64_t firstRow, std::int64_t endRow) {
    std::vector<double> magnitudes;
    context.step(Phase::Reference, static_cast<double>(firstRow) / static_cast<double>(rows));
    for (std::int64_t begin = firstRow * columns; begin < endRow * columns; begin += columns) {
      const auto overRow = [&](const auto& visit) {
        readInOrder(in, begin, begin + columns, [&](std::int64_t first, std::vector<double>& values) {
          context.throwIfStopped();
          visit(first, values);
        });
      };
      double largest = -HUGE_VAL;
      long double sum = 0;
      overRow([&](std::int64_t, const auto& values) { largest = std::max(largest, std::ranges::max(values)); });
      overRow([&](std::int64_t, const auto& values) {
        for (const double value : values) sum += std::exp(value - largest);
      });
      overRow([&](std::int64_t first, std::vector<double>& values) {
        magnitudes.clear();
        for (double& value : values) {
          // The rounding of the difference grows with it, and exp turns that into a relative error.
          const double distance = largest - value;
          value = std::exp(-distance) / static_cast<double>(sum);
          magnitudes.push_back(least + (value > 0 ? value * (1 + distance / 4) : 0));
        }
        reference.set(first, values, magnitudes);
      });
    }
  });
}

void computeSparseProduct(const Inputs& inputs, Reference& reference, const Context& context) {
  const auto* starts = reinterpret_cast<const std::int32_t*>(inputs["starts"].bytes);
  const auto* indices = reinterpret_cast<const std::int32_t*>(inputs["indices"].bytes);
  const auto* a = reinterpret_cast<const float*>(inputs["a"].bytes);
  const auto* x = reinterpret_cast<const float*>(inputs["x"].bytes);
  computeByPieces(reference, context, [&](const Piece& piece) {
    for (std::int64_t i = 0; i < piece.size(); ++i) {
      context.throwIfStopped();
      for (std::int32_t entry = starts[piece.firstIndex + i]; entry < starts[piece.firstIndex + i + 1]; ++entry) {
        const double term = double{a[entry]} * x[indices[entry]];
        piece.values[i] += term;
        piece.magnitudes[i] += std::abs(term);
      }
    }
  });
}

}  // namespace warpglass::operations
