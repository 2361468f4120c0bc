#include "io/written_number.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <string>

namespace warpglass {
namespace {

/// Stands for the apostrophes and special spaces that group digits under either convention.
constexpr char kGroupMark = '\'';

std::string inAscii(std::string_view text) {
  constexpr auto kSpellings = std::to_array<std::pair<std::string_view, char>>(
      {{"\u2212", '-'}, {"\u00a0", kGroupMark}, {"\u202f", kGroupMark}, {"\u2019", kGroupMark}});
  std::string ascii(text);
  if (std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; })) return ascii;
  for (const auto& [spelling, plain] : kSpellings) {
    for (auto at = ascii.find(spelling); at != std::string::npos; at = ascii.find(spelling, at)) {
      ascii.replace(at, spelling.size(), 1, plain);
    }
  }
  // No-break spaces also pad cells.
  ascii.erase(ascii.find_last_not_of(kGroupMark) + 1);
  return ascii.erase(0, ascii.find_first_not_of(kGroupMark));
}

/// Whether the marks in a number's whole part stand before every third digit, as in 12,345,678.
bool isGroupedInThrees(std::string_view whole, char mark) {
  if (whole.front() == '0' || whole.size() % 4 == 0) return false;
  for (std::size_t i = 0; i < whole.size(); ++i) {
    if ((whole[i] == mark) != ((whole.size() - i) % 4 == 0)) return false;
  }
  return true;
}

std::optional<double> readWith(std::string text, char decimalMark, char groupMark) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.erase(0, 1);
  std::ranges::replace(text, kGroupMark, groupMark);
  if (const std::size_t last = text.rfind(groupMark); last != std::string::npos) {
    const std::size_t start = text.starts_with('-') ? 1 : 0, end = std::min(text.find(decimalMark), text.size());
    if (last > end || text.find_first_of("eE") != std::string::npos ||
        !isGroupedInThrees(std::string_view(text).substr(start, end - start), groupMark)) {
      return std::nullopt;
    }
    std::erase(text, groupMark);
  }
  std::ranges::replace(text, decimalMark, '.');
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

}  // namespace

bool WrittenNumber::isAmbiguous() const {
  return withDecimalPoint && withDecimalComma && *withDecimalPoint != *withDecimalComma &&
         !std::isnan(*withDecimalPoint);
}

bool isPlainWholeNumber(std::string_view text) {
  if (text.starts_with('-')) text.remove_prefix(1);
  return !text.empty() && std::ranges::all_of(text, [](char c) { return c >= '0' && c <= '9'; });
}

WrittenNumber readWrittenNumber(std::string_view text) {
  // Nearly every cell is as C writes it, and then only a point before the last three digits leaves any doubt.
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error == std::errc() && end == text.data() + text.size()) {
    const std::size_t point = text.find('.');
    if (point == std::string_view::npos) return {value, value};
    if (text.size() - point != 4) return {value};
  }
  const std::string ascii = inAscii(text);
  return {readWith(ascii, '.', ','), readWith(ascii, ',', '.')};
}

}  // namespace warpglass
