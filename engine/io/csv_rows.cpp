#include "io/csv_rows.h"

#include <csv.h>

#include <algorithm>
#include <array>
#include <exception>
#include <memory>

#include "warpglass/plain_text.h"

namespace warpglass {
namespace {

class RowSplitter {
 public:
  RowSplitter(char separator, char lineEnd, const std::function<void(const CsvRow&)>& visit)
      : separator_(separator), lineEnd_(lineEnd), visit_(visit) {}

  void split(std::string_view text) {
    constexpr std::size_t kPieceBytes = 1 << 16;
    csv_parser parser{};
    csv_init(&parser, CSV_REPALL_NL);
    const std::unique_ptr<csv_parser, decltype(&csv_free)> owner(&parser, csv_free);
    csv_set_delim(&parser, separator_);
    csv_set_blk_size(&parser, kPieceBytes);
    for (std::size_t at = 0; at < text.size() && !failure_; at += kPieceBytes) {
      const std::string_view piece = text.substr(at, kPieceBytes);
      if (csv_parse(&parser, piece.data(), piece.size(), onCell, onRowEnd, this) != piece.size())
        throw std::bad_alloc();
    }
    csv_fini(&parser, onCell, onRowEnd, this);
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  /// No exception may pass through the C library.
  template <class Step>
  static void guarded(void* self, const Step& step) {
    auto& splitter = *static_cast<RowSplitter*>(self);
    try {
      if (!splitter.failure_) step(splitter);
    } catch (...) {
      splitter.failure_ = std::current_exception();
    }
  }
  static void onCell(void* bytes, std::size_t size, void* self) {
    guarded(self, [&](RowSplitter& splitter) { splitter.addCell({static_cast<const char*>(bytes), size}); });
  }
  static void onRowEnd(int terminator, void* self) {
    guarded(self, [&](RowSplitter& splitter) { splitter.endRow(terminator); });
  }

  void addCell(std::string_view cell) {
    line_ += std::ranges::count(cell, lineEnd_);
    cell = trimmed(cell);
    if (!cell.empty() || separator_ != ' ') row_.add(cell);
  }

  void endRow(int terminator) {
    row_.dropEmptyEnd();
    if (row_.size() > 0 && (!row_[0].starts_with('#') || isMissingValue(row_[0]))) visit_(row_);
    if (terminator == lineEnd_) ++line_;
    row_.clear();
    row_.line = line_;
  }

  char separator_, lineEnd_;
  const std::function<void(const CsvRow&)>& visit_;
  std::int64_t line_ = 1;
  CsvRow row_;
  std::exception_ptr failure_;
};

}  // namespace

void CsvRow::add(std::string_view cell) {
  text_ += cell;
  ends_.push_back(static_cast<std::uint32_t>(text_.size()));
}

void CsvRow::dropEmptyEnd() {
  while (size() > 0 && (*this)[size() - 1].empty()) ends_.pop_back();
}

void CsvRow::clear() {
  text_.clear();
  ends_.clear();
}

void forEachCsvRow(std::string_view text, char separator, const std::function<void(const CsvRow&)>& visit) {
  RowSplitter(separator, text.find('\n') == std::string_view::npos ? '\r' : '\n', visit).split(text);
}

bool isMissingValue(std::string_view cell) {
  constexpr auto kMarks = std::to_array<std::string_view>(
      {"NA", "N/A", "n/a", "NULL", "None", "#N/A", "#DIV/0!", "#VALUE!", "#NUM!", "#REF!", "#NAME?"});
  return std::ranges::find(kMarks, cell) != kMarks.end();
}

}  // namespace warpglass
