#include "io/csv_separator.h"

#include <cctype>
#include <tuple>

#include "core/strings.h"
#include "io/csv_rows.h"
#include "io/written_number.h"

namespace warpglass {
namespace {

/// The separator under which the most rows, and then the most cells, are numbers.
char bestSeparator(std::string_view sample) {
  char best = ',';
  std::pair<std::int64_t, std::int64_t> bestScore;
  for (const char separator : {',', ';', '\t', '|', ' '}) {
    std::pair<std::int64_t, std::int64_t> score;
    forEachCsvRow(sample, separator, [&](const CsvRow& row) {
      const std::int64_t numbers = row.count(isWrittenNumber);
      score.first += numbers + row.count(std::mem_fn(&std::string_view::empty)) == std::ssize(row);
      score.second += numbers;
    });
    if (score > bestScore) std::tie(best, bestScore) = std::pair(separator, score);
  }
  return best;
}

/// Weighs whether the one comma in each line divides two columns, or is a decimal mark.
class CommaEvidence {
 public:
  /// Takes a whole line as one cell.
  void add(std::string_view line) {
    const std::string_view whole = before(line, ","), fraction = after(line, ",");
    if (!readWrittenNumber(line).withDecimalComma) {
      // A title says nothing, but two names or any other row of numbers speak of columns.
      const bool isTitle = !isWrittenNumber(whole) && (!contains(line, ",") || contains(line, " "));
      showsColumns_ |= !isTitle;
      return;
    }
    if (!contains(line, ",")) {
      showsDecimals_ = true;
      return;
    }
    showsColumns_ |= !isPlainWholeNumber(whole) || fraction.empty();
    showsDecimals_ |= (fraction.size() > 1 && fraction.starts_with('0')) || whole == "-0";

    const std::int64_t left = leadingNumber(whole), right = leadingNumber(fraction);
    countsUp_ &= right > 0 && left == right - 1 && (pairs_ == 0 || left - 1 == lastRight_);
    lastRight_ = right;
    sameWidths_ &= pairs_ == 0 || fraction.size() == lastWidth_;
    lastWidth_ = fraction.size();
    padded_ += fraction.ends_with('0');
    ++pairs_;
  }

  CsvSeparator verdict() const {
    if (pairs_ == 0 || showsColumns_) return {};
    if (showsDecimals_) return {kBesideDecimalCommas};
    // Decimals end in 0 only where all are padded to one width. And 1,2 above 3,4 is someone counting.
    return {',', pairs_ > 1 && !countsUp_ && (padded_ == 0 || sameWidths_)};
  }

 private:
  bool showsColumns_ = false, showsDecimals_ = false, countsUp_ = true, sameWidths_ = true;
  std::int64_t pairs_ = 0, padded_ = 0, lastRight_ = 0;
  std::size_t lastWidth_ = 0;
};

}  // namespace

CsvSeparator findSeparator(std::string_view text) {
  constexpr std::string_view kHint = "sep=";
  if (text.starts_with(kHint) && text.size() > kHint.size()) return {text[kHint.size()]};

  constexpr std::size_t kSampleBytes = 1 << 16;
  std::string_view sample = text.substr(0, kSampleBytes);
  const char best = bestSeparator(sample);
  if (best != ',' || contains(sample, "\"")) return {best};

  if (sample.size() < text.size()) sample = sample.substr(0, sample.rfind('\n'));
  CommaEvidence evidence;
  forEachCsvRow(sample, kBesideDecimalCommas, [&](const CsvRow& row) { evidence.add(row[0]); });
  return evidence.verdict();
}

}  // namespace warpglass
