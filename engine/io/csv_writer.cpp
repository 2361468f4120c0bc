#include <csv.h>
#include <fmt/core.h>

#include <cstring>
#include <iterator>

#include "io/array_formats.h"
#include "io/written_number.h"
#include "warpglass/plain_text.h"

namespace warpglass {
namespace {

template <class T>
T load(const std::byte* from) {
  T value{};
  std::memcpy(&value, from, sizeof value);
  return value;
}

/// With the fewest digits that read back as the same element.
void appendElement(std::string& text, DataType type, const std::byte* element) {
  const auto append = [&](auto value) { fmt::format_to(std::back_inserter(text), "{}", value); };
  switch (type) {
    case DataType::I64: return append(load<std::int64_t>(element));
    case DataType::U64: return append(load<std::uint64_t>(element));
    case DataType::F32: return append(load<float>(element));
    default: return append(loadValue(type, element));
  }
}

/// Whether the first row, written plainly, could be taken for the header that pandas writes above decimals.
bool resemblesNumberedHeader(const Array& array, std::int64_t columns) {
  const std::int64_t elementBytes = sizeOf(array.type), count = std::ssize(array.bytes) / elementBytes;
  const auto hasOnlyDecimalsUnder = [&](std::int64_t column) {
    for (std::int64_t i = columns + column; i < count; i += columns) {
      std::string text;
      appendElement(text, array.type, &array.bytes[i * elementBytes]);
      if (isPlainWholeNumber(text)) return false;
    }
    return count > columns;
  };
  bool hasDecimals = false;
  for (std::int64_t column = 0; column < columns; ++column) {
    if (loadValue(array.type, &array.bytes[column * elementBytes]) != static_cast<double>(column)) return false;
    hasDecimals = hasDecimals || hasOnlyDecimalsUnder(column);
  }
  return hasDecimals;
}

std::string csvCell(std::string_view text) {
  std::string cell = printable(text, LineBreaks::Escape);
  if (cell.find_first_of("=+-@\t") == 0 && !isWrittenNumber(cell)) cell.insert(0, 1, '\'');
  if (cell.find_first_of(",;\"\t") == std::string::npos) return cell;
  std::string quoted(csv_write(nullptr, 0, cell.data(), cell.size()), '\0');
  csv_write(quoted.data(), quoted.size(), cell.data(), cell.size());
  return quoted;
}

}  // namespace

void writeCsv(const Array& array, const AddBytes& add) {
  const std::int64_t elementBytes = sizeOf(array.type), count = std::ssize(array.bytes) / elementBytes;
  const std::int64_t columns = array.shape.size() < 2 ? 1 : array.shape.back();
  std::string text;
  for (std::int64_t i = 0; i < count; ++i) {
    text.clear();
    appendElement(text, array.type, &array.bytes[i * elementBytes]);
    if (i == 0 && text == "0" && resemblesNumberedHeader(array, columns)) text = "0.0";
    add(text += (i + 1) % columns == 0 ? '\n' : ',');
  }
}

std::string csvLine(const std::vector<std::string>& cells) {
  std::string line;
  for (const std::string& cell : cells) line.append(&cell == cells.data() ? "" : ",").append(csvCell(cell));
  return line + '\n';
}

}  // namespace warpglass
