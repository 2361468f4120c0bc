// Sparse matrices in Matrix Market files.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "warpglass/tensor.h"

namespace warpglass {

struct SparseMatrix {
  struct Entry {
    std::int32_t row = 0, column = 0;  ///< From 0.
    double value = 0;
  };
  std::int64_t rows = 0, columns = 0;
  std::vector<Entry> entries;  ///< Row by row, and each place once.
};

bool isMatrixMarketFile(const std::filesystem::path& path);  ///< By its extension.

/// A symmetric file's other half is filled in, and entries for one place are added up. These throw a Refusal that names
/// the file, the line and the cause.
SparseMatrix parseMatrixMarket(std::string_view text, const std::string& name);
SparseMatrix readMatrixMarket(const std::filesystem::path& path);

/// As an experiment carries it to another engine: a table of three columns, whose first row holds the sizes.
Array asTable(const SparseMatrix& matrix);
SparseMatrix sparseMatrixIn(const Array& table, const std::string& name);

}  // namespace warpglass
