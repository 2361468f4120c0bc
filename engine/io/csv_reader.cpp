// A table of numbers, out of a CSV file as spreadsheets and people save one. The text is gone through twice, first for
// its layout and then for its values, so that nothing is held beside the text and the array.
#include <algorithm>
#include <cctype>
#include <exception>
#include <span>

#include "core/strings.h"
#include "io/array_formats.h"
#include "io/csv_rows.h"
#include "io/csv_separator.h"
#include "io/written_number.h"

namespace warpglass {
namespace {

bool isFilled(std::string_view cell) { return !cell.empty(); }
bool isWord(std::string_view cell) { return isFilled(cell) && !isWrittenNumber(cell); }

/// Such as "1.5f", "O.25", "€3", or the wide digits of a Chinese keyboard.
bool isSpoiltNumber(std::string_view cell) {
  constexpr std::string_view kDigits = "0123456789";
  for (const std::string_view sign : {"-", "+", "\u2212", "€", "£", "¥", "."}) {
    if (cell.starts_with(sign)) cell.remove_prefix(sign.size());
  }
  const std::size_t mark = cell.find_last_of(".,");
  const bool hasDecimals = mark != std::string_view::npos && cell.find_first_of(kDigits, mark) == mark + 1;
  const std::string_view start = cell.substr(0, std::string_view("０").size());
  return cell.find_first_of(kDigits) == 0 || hasDecimals || (start >= "０" && start <= "９");
}

/// A row with a slip in it must not pass for a title, or its numbers would silently be lost.
bool isHeading(const CsvRow& row, std::int64_t tableWidth) {
  const std::string_view first = row[row.find(isFilled)];
  const bool hasLetter = std::ranges::any_of(first, [](unsigned char c) { return std::isalpha(c) || c >= 0x80; });
  if (!hasLetter || isWrittenNumber(first) || isMissingValue(first)) return false;
  const std::string_view last = row[row.size() - 1];
  if (tableWidth == 1 && row.size() == 2 && isWrittenNumber(last) && !isPlainWholeNumber(last)) return false;
  if (row.count(isFilled) != tableWidth) return !isSpoiltNumber(first) || contains(first, " ");
  return !isSpoiltNumber(first) && row.count(isWrittenNumber) == 0;
}

/// Whether the cells from `first` on are 0, 1, 2 and so on.
bool countsFromZero(const CsvRow& row, std::size_t first) {
  std::int64_t expected = 0;
  return row.find([&](std::string_view cell) { return cell != std::to_string(expected++); }, first) == row.size();
}

/// pandas and R number the rows in a first column that has no header.
class RowNumbers {
 public:
  explicit RowNumbers(const CsvRow& header) : width_(header.size()), holds_(isHeader(header)) {}
  void add(const CsvRow& row) {
    if (!holds_) return;
    if (!next_) next_ = row[0] == "0" ? 0 : 1;
    holds_ = row.size() == width_ && row[0] == std::to_string((*next_)++);
  }
  bool found() const { return holds_ && next_; }

 private:
  /// And not a row of values whose first is missing.
  static bool isHeader(const CsvRow& row) {
    return row.size() > 0 && row[0].empty() && (row.find(isWord) < row.size() || countsFromZero(row, 1));
  }

  std::size_t width_;
  bool holds_;
  std::optional<std::int64_t> next_;
};

/// Where the values lie.
struct CsvLayout {
  char separator = ',';
  std::int64_t firstLine = 0, rows = 0;
  std::size_t first = 0, end = 0;      ///< The columns.
  bool startsByCounting = false;       ///< The first row is 0, 1, 2…, as pandas names columns.
  bool mayHaveNumberedHeader = false;  ///< It also stands above a column of decimals.

  std::vector<std::int64_t> shape() const { return {rows, static_cast<std::int64_t>(end - first)}; }
  CsvLayout withoutFirstRow() const { return {separator, firstLine + 1, rows - 1, first, end}; }
};

/// Goes through the rows below the headings.
class LayoutSurvey {
 public:
  LayoutSurvey(const CsvRow& heading, const CsvRow& top, char separator, const std::string& name)
      : name_(name),
        layout_{separator, top.line, 1, top.find(isFilled), top.size()},
        topCells_(top.count(isFilled)),
        topIsNumbers_(top.find(isWord) == top.size()),
        underHeading_(heading),
        underTop_(top) {
    underHeading_.add(top);
    const bool hasHeader = heading.count(isFilled) == topCells_;
    layout_.startsByCounting = !hasHeader && countsFromZero(top, layout_.first);
    if (layout_.startsByCounting) isDecimalColumn_.assign(top.size(), true);
  }

  void add(const CsvRow& row) {
    ++layout_.rows;
    underHeading_.add(row);
    underTop_.add(row);
    layout_.first = std::min(layout_.first, row.find(isFilled));
    if (row.size() != layout_.end && topIsNumbers_ && row.find(isWord) == row.size()) {
      throw Refusal(say("%1, line %2: this row has %3 values, but line %4 has %5. Give every row as many.", name_,
                        row.line, row.count(isFilled), layout_.firstLine, topCells_));
    }
    for (std::size_t column = 0; column < std::min(row.size(), isDecimalColumn_.size()); ++column) {
      // pandas writes a whole float as 2.0.
      if (!isFilled(row[column]) || isPlainWholeNumber(row[column])) isDecimalColumn_[column] = false;
    }
  }

  CsvLayout layout() const {
    CsvLayout found = layout_;
    if (underHeading_.found() || underTop_.found()) {
      found.first = 1;
      found.startsByCounting = false;
      return underHeading_.found() ? found : found.withoutFirstRow();
    }
    found.startsByCounting &= found.rows > 1;
    found.mayHaveNumberedHeader = found.startsByCounting && std::ranges::count(isDecimalColumn_, true) > 0;
    return found;
  }

 private:
  const std::string& name_;
  CsvLayout layout_;
  std::int64_t topCells_;
  bool topIsNumbers_;
  RowNumbers underHeading_, underTop_;
  std::vector<bool> isDecimalColumn_;
};

/// How many values the table has across, by its last lines, which are least likely to be titles.
std::int64_t widthOfTable(std::string_view text, char separator) {
  constexpr std::size_t kTailBytes = 1 << 16;
  std::int64_t width = 0;
  const auto measure = [&](const CsvRow& row) { width = row.count(isFilled); };
  if (text.size() > kTailBytes) {
    const std::size_t lineBreak = text.find_last_of("\r\n", text.size() - kTailBytes);
    if (lineBreak != std::string_view::npos) forEachCsvRow(text.substr(lineBreak), separator, measure);
  }
  if (width == 0) forEachCsvRow(text, separator, measure);
  return width;
}

CsvLayout findLayout(std::string_view text, char separator, const std::string& name) {
  const std::int64_t width = widthOfTable(text, separator);
  CsvRow heading;
  std::optional<LayoutSurvey> survey;
  forEachCsvRow(text, separator, [&](const CsvRow& row) {
    if (survey) return survey->add(row);
    if (row.line == 1 && text.starts_with("sep=")) return;
    if (isHeading(row, width)) {
      heading = row;
    } else {
      survey.emplace(heading, row, separator, name);
    }
  });
  if (!survey) throw Refusal(say("%1 has no row of numbers.", name));
  return survey->layout();
}

/// The layouts that the text allows, the plainest first.
std::vector<CsvLayout> findLayouts(std::string_view text, const std::string& name, bool shapeIsKnown) {
  const CsvSeparator separator = findSeparator(text);
  std::vector<CsvLayout> layouts{findLayout(text, separator.likeliest, name)};
  const CsvLayout plain = layouts.front();
  if (shapeIsKnown) {
    if (plain.startsByCounting) layouts.push_back(plain.withoutFirstRow());
    if (separator.mayBeDecimalComma) layouts.push_back({kBesideDecimalCommas, plain.firstLine, plain.rows, 0, 1});
  } else if (plain.mayHaveNumberedHeader) {
    throw Refusal(
        say("%1, line %2 counts from 0 above decimals, so it could be the header that pandas writes, or values. If it "
            "is a header, begin the line with #. If it is values, write the first as 0.0.",
            name, plain.firstLine));
  } else if (separator.mayBeDecimalComma) {
    throw Refusal(
        say("%1 could be %2 × 2 whole numbers, or one column with a decimal comma in each line. For two columns, add "
            "a header such as a,b. For one, write decimal points.",
            name, plain.rows));
  }
  return layouts;
}

/// The first that passes the check. If none does, throws what the check says of the plainest.
const CsvLayout& fittingLayout(const std::vector<CsvLayout>& layouts, const ShapeCheck& checkShape) {
  if (!checkShape) return layouts.front();
  std::exception_ptr firstRefusal;
  for (const CsvLayout& layout : layouts) {
    try {
      checkShape(layout.shape());
      return layout;
    } catch (const Refusal&) {
      if (!firstRefusal) firstRefusal = std::current_exception();
    }
  }
  std::rethrow_exception(firstRefusal);
}

class ValueReader {
 public:
  ValueReader(const CsvLayout& layout, const std::string& name) : layout_(layout), name_(name) {}

  Array read(std::string_view text) {
    fill(text);
    // The mark came to light only after numbers had been read by the usual one.
    if (readBeforeMark_ && decimalComma_ == !usuallyHasDecimalCommas()) fill(text);
    if (doubtful_ && !decimalComma_) {
      const WrittenNumber number = readWrittenNumber(doubtful_->second);
      throw Refusal(
          say("%1, line %2: \"%3\" could be %4 or %5. Save the file without thousands separators, or with "
              "another number of decimals than three.",
              name_, doubtful_->first, doubtful_->second, *number.withDecimalPoint, *number.withDecimalComma));
    }
    return std::move(array_);
  }

 private:
  bool usuallyHasDecimalCommas() const { return layout_.separator == kBesideDecimalCommas; }

  void fill(std::string_view text) {
    array_ = {DataType::F64, layout_.shape()};
    // A file whose rows differ has fewer values than its shape says, and is refused on the way.
    const std::size_t values = std::min<std::size_t>(array_.shape[0] * array_.shape[1], text.size() / 2 + 1);
    array_.bytes.reserve(values * sizeof(double));
    forEachCsvRow(text, layout_.separator, [this](const CsvRow& row) {
      if (row.line >= layout_.firstLine) addRow(row);
    });
  }

  void addRow(const CsvRow& row) {
    for (std::size_t column = layout_.first; column < std::max(layout_.end, row.size()); ++column) {
      const double value = valueAt(row, column);
      const auto bytes = std::as_bytes(std::span(&value, 1));
      array_.bytes.insert(array_.bytes.end(), bytes.begin(), bytes.end());
    }
  }

  /// The first number that can be read in one way only decides the decimal mark.
  double valueAt(const CsvRow& row, std::size_t column) {
    const std::string_view cell = column < row.size() ? row[column] : "";
    const WrittenNumber number = readWrittenNumber(cell);
    if (!number.isNumber()) refuseCell(row, column);
    if (!decimalComma_ && number.isAmbiguous()) {
      readBeforeMark_ = true;
      if (!doubtful_ && contains(cell, ",") != usuallyHasDecimalCommas()) doubtful_.emplace(row.line, cell);
    } else if (!decimalComma_ && !(number.withDecimalPoint && number.withDecimalComma)) {
      decimalComma_ = number.withDecimalComma.has_value();
    }
    const bool byComma = decimalComma_.value_or(usuallyHasDecimalCommas());
    if (const auto value = byComma ? number.withDecimalComma : number.withDecimalPoint) return *value;
    throw Refusal(
        say("%1, line %2, column %3: \"%4\" has another decimal mark than the numbers before it. Use a "
            "point throughout, or a comma.",
            name_, row.line, column + 1, cell));
  }

  [[noreturn]] void refuseCell(const CsvRow& row, std::size_t column) const {
    constexpr std::size_t kShownBytes = 40;
    const std::size_t word = row.find(isWord);
    if (word == row.size()) {
      throw Refusal(say("%1, line %2, column %3 is empty. Give it a value.", name_, row.line, column + 1));
    }
    throw Refusal(
        say("%1, line %2, column %3: \"%4\" is not a number. Correct it, or begin the line with # to have "
            "it skipped.",
            name_, row.line, word + 1, row[word].substr(0, kShownBytes)));
  }

  const CsvLayout& layout_;
  const std::string& name_;
  Array array_;
  std::optional<bool> decimalComma_;
  bool readBeforeMark_ = false;
  /// The first number of two readings whose mark is not the usual one beside this separator, and its line.
  std::optional<std::pair<std::int64_t, std::string>> doubtful_;
};

}  // namespace

Array parseCsv(std::string_view text, const std::string& name, const ShapeCheck& checkShape) {
  if (text.find('\0') != std::string_view::npos) {
    throw Refusal(
        say("%1 is not UTF-8 text; it may be UTF-16 or a workbook. Save it as CSV UTF-8, or as a file "
            "whose name ends in .npy.",
            name));
  }
  constexpr std::string_view kByteOrderMark = "\ufeff";
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  const std::vector<CsvLayout> layouts = findLayouts(text, name, static_cast<bool>(checkShape));
  return ValueReader(fittingLayout(layouts, checkShape), name).read(text);
}

}  // namespace warpglass
