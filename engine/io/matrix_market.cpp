#include "io/matrix_market.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <cstring>
#include <optional>

#include "core/host_buffer.h"
#include "core/strings.h"
#include "warpglass/files.h"

namespace warpglass {
namespace {
namespace matrix_market {

constexpr std::string_view kSeparators = " \t";

std::string inLowerCase(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return lower;
}

bool isWholeWithin(double number, double least, double most) {
  return number >= least && number <= most && number == std::floor(number);
}

void tidy(SparseMatrix& matrix) {
  auto& entries = matrix.entries;
  const auto place = [](const SparseMatrix::Entry& entry) { return std::int64_t{entry.row} << 32 | entry.column; };
  std::ranges::stable_sort(entries, {}, place);
  std::size_t kept = 0;
  for (const SparseMatrix::Entry& entry : entries) {
    if (kept > 0 && place(entries[kept - 1]) == place(entry)) {
      entries[kept - 1].value += entry.value;
    } else {
      entries[kept++] = entry;
    }
  }
  entries.resize(kept);
}

class Reader {
 public:
  Reader(std::string_view text, const std::string& name) : rest_(text), name_(name) {
    if (constexpr std::string_view kMark = "\xEF\xBB\xBF"; rest_.starts_with(kMark)) rest_.remove_prefix(kMark.size());
  }

  SparseMatrix read() {
    readBanner();
    if (!nextRecord()) throw Refusal(say("%1 ends before the line with its sizes.", name_));
    expectWords(isDense_ ? 2 : 3);
    matrix_.rows = wholeAt(0, 1, kMaxElements - 1);
    matrix_.columns = wholeAt(1, 1, kMaxElements);
    if (mirror_ != 0 && matrix_.rows != matrix_.columns) refuse(say("a symmetric matrix must be square."));
    isDense_ ? readColumns() : readEntries(wholeAt(2, 0, kMaxElements));
    if (nextRecord()) refuse(say("there are more entries than the line with the sizes announces."));
    tidy(matrix_);
    return std::move(matrix_);
  }

 private:
  [[noreturn]] void refuse(const Text& cause) const { throw Refusal(say("%1, line %2: %3", name_, line_, cause)); }

  /// False at the end of the file. Passes over empty lines.
  bool nextLine() {
    for (words_.clear(); words_.empty() && !rest_.empty(); ++line_) {
      std::string_view line = rest_.substr(0, rest_.find_first_of("\r\n"));
      rest_.remove_prefix(line.size());
      rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(rest_.size(), 1));
      for (line = trimmed(line); !line.empty(); line = trimmed(line.substr(words_.back().size()))) {
        words_.push_back(line.substr(0, line.find_first_of(kSeparators)));
      }
    }
    return !words_.empty();
  }

  bool nextRecord() {
    while (nextLine()) {
      if (!words_.front().starts_with('%')) return true;
    }
    return false;
  }

  void readBanner() {
    if (!nextLine() || words_.size() != 5 || !inLowerCase(words_[0]).ends_with("%matrixmarket")) {
      throw Refusal(say("%1 is no Matrix Market file, which begins with a line such as “%2”.", name_,
                        "%%MatrixMarket matrix coordinate real general"));
    }
    const auto choiceAt = [&](std::size_t word, const std::vector<std::string>& known) {
      std::string given = inLowerCase(words_[word]);
      if (std::ranges::count(known, given) == 0) {
        refuse(say("“%1” cannot be read. These can: %2.", given.substr(0, 40), listOf(known, std::identity())));
      }
      return given;
    };
    choiceAt(1, {"matrix"});
    isDense_ = choiceAt(2, {"coordinate", "array"}) == "array";
    isPattern_ = choiceAt(3, {"real", "double", "integer", "pattern"}) == "pattern";
    const std::string symmetry = choiceAt(4, {"general", "symmetric", "hermitian", "skew-symmetric"});
    if (symmetry != "general") mirror_ = symmetry == "skew-symmetric" ? -1 : 1;
  }

  void expectWords(std::size_t count) const {
    if (words_.size() != count) refuse(say("it should have %1 numbers, and has %2.", count, words_.size()));
  }

  double numberAt(std::size_t word) const {
    std::string text(words_[word].substr(words_[word].starts_with('+') ? 1 : 0));
    std::ranges::replace_if(text, [](char letter) { return letter == 'D' || letter == 'd'; }, 'e');  // Fortran's.
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || end != text.data() + text.size()) {
      refuse(say("“%1” is not a number.", words_[word].substr(0, 40)));
    }
    return number;
  }

  std::int32_t wholeAt(std::size_t word, std::int64_t least, std::int64_t most) const {
    const double number = numberAt(word);
    if (!isWholeWithin(number, static_cast<double>(least), static_cast<double>(most))) {
      refuse(say("%1 should be a whole number from %2 to %3.", words_[word].substr(0, 40), least, grouped(most)));
    }
    return static_cast<std::int32_t>(number);
  }

  void add(std::int32_t row, std::int32_t column, double value) {
    matrix_.entries.push_back({row, column, value});
    if (mirror_ != 0 && row != column) matrix_.entries.push_back({column, row, mirror_ * value});
  }

  void readEntries(std::int64_t count) {
    for (std::int64_t entry = 0; entry < count; ++entry) {
      if (!nextRecord()) throw Refusal(say("%1 ends after %2 of its %3 entries.", name_, entry, count));
      expectWords(isPattern_ ? 2 : 3);
      const std::int32_t row = wholeAt(0, 1, matrix_.rows), column = wholeAt(1, 1, matrix_.columns);
      add(row - 1, column - 1, isPattern_ ? 1 : numberAt(2));
    }
  }

  /// Of a symmetric matrix, the lower half; of a skew-symmetric one, without the diagonal.
  void readColumns() {
    for (std::int32_t column = 0; column < matrix_.columns; ++column) {
      for (std::int32_t row = mirror_ == 0 ? 0 : column + (mirror_ < 0 ? 1 : 0); row < matrix_.rows; ++row) {
        if (!nextRecord()) throw Refusal(say("%1 ends before row %2 of column %3.", name_, row + 1, column + 1));
        expectWords(1);
        if (const double value = numberAt(0); value != 0) add(row, column, value);
      }
    }
  }

  std::string_view rest_;
  const std::string& name_;
  std::int64_t line_ = 0;
  std::vector<std::string_view> words_;
  bool isDense_ = false, isPattern_ = false;
  int mirror_ = 0;  ///< What an entry is multiplied by across the diagonal; 0 where it has no image.
  SparseMatrix matrix_;
};

}  // namespace matrix_market
}  // namespace

bool isMatrixMarketFile(const std::filesystem::path& path) {
  const std::string extension = matrix_market::inLowerCase(path.extension().string());
  return extension == ".mtx" || extension == ".mm";
}

SparseMatrix parseMatrixMarket(std::string_view text, const std::string& name) {
  return matrix_market::Reader(text, name).read();
}

SparseMatrix readMatrixMarket(const std::filesystem::path& path) {
  // A short line makes two entries of 16 bytes, in a vector that grows and is then sorted.
  return parseMatrixMarket(readFile(path, hostMemoryBytes() / 16), path.string());
}

Array asTable(const SparseMatrix& matrix) {
  std::vector<double> cells{static_cast<double>(matrix.rows), static_cast<double>(matrix.columns), 0};
  for (const auto& [row, column, value] : matrix.entries) {
    cells.insert(cells.end(), {static_cast<double>(row), static_cast<double>(column), value});
  }
  const auto bytes = std::as_bytes(std::span(cells));
  return {DataType::F64, {std::ssize(cells) / 3, 3}, {bytes.begin(), bytes.end()}};
}

SparseMatrix sparseMatrixIn(const Array& table, const std::string& name) {
  using matrix_market::isWholeWithin;
  const auto require = [&](bool holds) {
    if (!holds) throw Refusal(say("The copy of %1 in this experiment is damaged.", name));
  };
  std::vector<double> cells(table.bytes.size() / sizeof(double));
  require(table.type == DataType::F64 && !cells.empty() && cells.size() % 3 == 0);
  std::memcpy(cells.data(), table.bytes.data(), cells.size() * sizeof(double));
  require(isWholeWithin(cells[0], 1, kMaxElements - 1) && isWholeWithin(cells[1], 1, kMaxElements));
  SparseMatrix matrix{static_cast<std::int64_t>(cells[0]), static_cast<std::int64_t>(cells[1])};
  for (std::size_t at = 3; at < cells.size(); at += 3) {
    require(isWholeWithin(cells[at], 0, cells[0] - 1) && isWholeWithin(cells[at + 1], 0, cells[1] - 1));
    matrix.entries.push_back(
        {static_cast<std::int32_t>(cells[at]), static_cast<std::int32_t>(cells[at + 1]), cells[at + 2]});
  }
  matrix_market::tidy(matrix);
  return matrix;
}

}  // namespace warpglass
