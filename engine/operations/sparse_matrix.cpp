#include "operations/sparse_matrix.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <memory>

#include "check/fills.h"
#include "core/arithmetic.h"
#include "io/matrix_market.h"
#include "operations/tensors.h"

namespace warpglass::operations {
namespace {
namespace sparse_parts {

struct Source {
  std::int64_t entries = 0, longestRow = 0;
  Recipe starts, indices;
  std::optional<Recipe> values;  ///< None where they are an input like any other.
};

/// A recipe that needs nothing but each element's index.
template <class ValueAt>
Recipe byIndex(const ValueAt& valueAt, std::vector<std::string> hostCode = {}) {
  const auto make = [=](const Inputs&, std::int64_t index, std::span<double> values) {
    for (double& value : values) value = static_cast<double>(valueAt(index++));
  };
  return {make, std::move(hostCode)};
}

std::span<const std::int32_t> integersOf(const TensorView& tensor) {
  return {reinterpret_cast<const std::int32_t*>(tensor.bytes), static_cast<std::size_t>(tensor.info.elements())};
}

/// A row's level is how often 2 divides its number, counted from 1. So each level has half the rows of the one below,
/// and the entries before any row can be counted without a list of them.
std::vector<std::int64_t> lengthsByLevel(const Planning& planning) {
  const auto perRow = static_cast<double>(planning.whole("per_row"));
  const bool skewed = planning.chose("lengths", "skewed");
  std::vector<std::int64_t> lengths(std::bit_width(static_cast<std::uint64_t>(planning.whole("rows"))));
  double length = skewed ? perRow / 4 : perRow;
  for (std::int64_t& each : lengths) {
    each = static_cast<std::int64_t>(std::min(std::ceil(length), static_cast<double>(planning.whole("columns"))));
    if (skewed) length *= 1.75;
  }
  return lengths;
}

std::int64_t entriesBefore(std::int64_t row, const std::vector<std::int64_t>& lengths) {
  std::int64_t entries = 0;
  for (const std::int64_t length : lengths) {
    entries = std::min(entries + saturatingProduct({row - row / 2, length}), kSaturated);
    row /= 2;
  }
  return entries;
}

/// A row is cut into as many stretches as it has entries, and each entry lies at a random place in its own.
Recipe seededIndices(std::int64_t rows, std::int64_t columns, std::uint64_t key) {
  const auto make = [=](const Inputs& earlier, std::int64_t entry, std::span<double> values) {
    const auto starts = integersOf(earlier["starts"]);
    auto next = std::ranges::upper_bound(starts, entry);
    for (double& value : values) {
      if (entry == *next) ++next;
      const std::int64_t k = entry - next[-1], length = *next - next[-1];
      const std::int64_t low = k * columns / length, high = (k + 1) * columns / length;
      value = static_cast<double>(low + randomBits(key, entry++) % (high - low));
    }
  };
  return {
      make,
      {fmt::format("for (size_t row = 0; row < {}; ++row) {{", rows),
       "  const size_t first = h_starts[row], length = h_starts[row + 1] - first;",
       "  for (size_t k = 0; k < length; ++k) {  // One entry in each stretch of the row.",
       fmt::format("    const size_t low = k * {0} / length, high = (k + 1) * {0} / length;", columns),
       fmt::format("    h_indices[first + k] = low + randomBits({:#x}, first + k) % (high - low);", key), "  }", "}"},
      true};
}

Source seeded(const Planning& planning) {
  const std::int64_t rows = planning.whole("rows");
  const std::vector<std::int64_t> lengths = lengthsByLevel(planning);
  const bool even = lengths.front() == lengths.back();
  std::vector<std::string> code{fmt::format("for (int row = 1; row <= {}; ++row)", rows),
                                fmt::format("  h_starts[row] = h_starts[row - 1] + {};",
                                            even ? std::to_string(lengths.front()) : "lengths[__builtin_ctz(row)]")};
  if (!even) code.insert(code.begin(), fmt::format("const int lengths[] = {{{}}};", fmt::join(lengths, ", ")));
  return {entriesBefore(rows, lengths), lengths.back(),
          byIndex([=](std::int64_t row) { return entriesBefore(row, lengths); }, std::move(code)),
          seededIndices(rows, planning.whole("columns"), randomKey(planning.plan.experiment.seed, "indices"))};
}

SparseMatrix matrixOf(const Fill& fill) {
  try {
    SparseMatrix matrix = fill.contents ? sparseMatrixIn(*fill.contents, fill.path) : readMatrixMarket(fill.path);
    if (matrix.entries.empty()) throw Refusal(say("%1 has no entries, so there is nothing to multiply.", fill.path));
    return matrix;
  } catch (const Refusal& refusal) {
    throw Refusal(refusal.message(), Culprit::named("a"));
  }
}

Source fromFile(Planning& planning, const Fill& fill) {
  const auto matrix = std::make_shared<const SparseMatrix>(matrixOf(fill));
  planning.plan.experiment.parameters["rows"] = matrix->rows;
  planning.plan.experiment.parameters["columns"] = matrix->columns;
  planning.plan.notes.push_back(say("The sizes come from %1: %2 × %3, with %4 entries.", fill.path,
                                    grouped(matrix->rows), grouped(matrix->columns),
                                    grouped(std::ssize(matrix->entries))));
  std::int64_t longest = 0, length = 0, row = 0;
  for (const SparseMatrix::Entry& entry : matrix->entries) {
    length = std::exchange(row, entry.row) == entry.row ? length + 1 : 1;
    longest = std::max(longest, length);
  }
  const auto startOf = [=](std::int64_t wanted) {
    return std::ranges::lower_bound(matrix->entries, wanted, {}, &SparseMatrix::Entry::row) - matrix->entries.begin();
  };
  return {std::ssize(matrix->entries), longest, byIndex(startOf),
          byIndex([=](std::int64_t entry) { return matrix->entries[entry].column; }),
          byIndex([=](std::int64_t entry) { return matrix->entries[entry].value; })};
}

void addMade(Planning& planning, TensorInfo tensor, Text note, Recipe recipe) {
  if (const auto& given = planning.plan.experiment.inputs;
      given.contains(tensor.name) && given.at(tensor.name).kind != Fill::Kind::Random) {
    throw Refusal(say("%1 follows from the matrix. For a matrix of your own, give a Matrix Market file (.mtx) as a.",
                      tensor.name),
                  Culprit::named(tensor.name));
  }
  planning.plan.recipes[tensor.name] = std::move(recipe);
  tensor.storageNote = std::move(note);
  planning.add(std::move(tensor));
}

Recipe padded(const std::string& name, const std::string& from, int padding, std::int64_t rows, std::int64_t longest) {
  const auto make = [=](const Inputs& earlier, std::int64_t index, std::span<double> values) {
    const auto starts = integersOf(earlier["starts"]);
    const TensorView source = earlier[from];
    for (double& value : values) {
      const std::int64_t row = index % rows, entry = starts[row] + index / rows;
      ++index;
      value = entry < starts[row + 1] ? source.at(entry) : padding;
    }
  };
  return {make,
          {fmt::format("for (size_t k = 0; k < {}; ++k)", longest),
           fmt::format("  for (size_t row = 0; row < {}; ++row) {{", rows),
           "    const size_t entry = h_starts[row] + k, end = h_starts[row + 1];",
           fmt::format("    h_{}[k * {} + row] = entry < end ? h_{}[entry] : {};", name, rows, from, padding), "  }"}};
}

}  // namespace sparse_parts
}  // namespace

void addSparseMatrix(Planning& planning) {
  using namespace sparse_parts;
  Plan& plan = planning.plan;
  const auto given = plan.experiment.inputs.find("a");
  const bool hasFile = given != plan.experiment.inputs.end() && isMatrixMarketFile(given->second.path);
  Source source = hasFile ? fromFile(planning, given->second) : seeded(planning);
  addMade(planning, vectorTensor({"starts", DataType::I32}, planning.whole("rows") + 1),
          say("Each row's first entry, and then the number of entries."), std::move(source.starts));
  addMade(planning, vectorTensor({"indices", DataType::I32}, source.entries), say("Each entry's column."),
          std::move(source.indices));
  planning.add(vectorTensor({"a"}, source.entries));
  plan.tensors.back().storageNote = say("Each entry's value, row by row.");
  if (source.values) plan.recipes["a"] = std::move(*source.values);
  plan.details["entries"] = source.entries;
  plan.details["longest_row"] = source.longestRow;
}

void addPaddedMatrix(Planning& planning) {
  using namespace sparse_parts;
  const std::int64_t rows = planning.whole("rows"), longest = longestRowOf(planning);
  const Text note = say("Line k holds entry k of every row of the matrix, or padding.");
  addMade(planning, rowMajor({"ellIndices", DataType::I32}, longest, rows), note,
          padded("ellIndices", "indices", -1, rows, longest));
  addMade(planning, rowMajor({"ellValues"}, longest, rows), note, padded("ellValues", "a", 0, rows, longest));
}

std::int64_t longestRowOf(const Planning& planning) {
  return std::get<std::int64_t>(planning.plan.details.at("longest_row"));
}

}  // namespace warpglass::operations
