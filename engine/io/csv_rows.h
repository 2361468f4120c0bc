// A CSV text, one row at a time.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace warpglass {

/// Its cells are trimmed, and the last is not empty. They lie in one string, since a row may have millions.
class CsvRow {
 public:
  std::int64_t line = 1;

  std::size_t size() const { return ends_.size(); }
  std::string_view operator[](std::size_t column) const {
    const std::size_t start = column == 0 ? 0 : ends_[column - 1];
    return {text_.data() + start, ends_[column] - start};
  }
  /// The first column whose cell passes `test`, or size().
  template <class Test>
  std::size_t find(const Test& test, std::size_t column = 0) const {
    while (column < size() && !test((*this)[column])) ++column;
    return column;
  }
  template <class Test>
  std::int64_t count(const Test& test) const {
    std::int64_t passed = 0;
    for (std::size_t column = 0; column < size(); ++column) passed += test((*this)[column]);
    return passed;
  }

  void add(std::string_view cell);
  void dropEmptyEnd();
  void clear();

 private:
  std::string text_;
  std::vector<std::uint32_t> ends_;
};

/// Passes over empty rows and comments. `visit` may throw.
void forEachCsvRow(std::string_view text, char separator, const std::function<void(const CsvRow&)>& visit);

/// What spreadsheets, R and Python write in place of a value.
bool isMissingValue(std::string_view cell);

}  // namespace warpglass
