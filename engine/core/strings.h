// Picking pieces out of text.
#pragma once

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "warpglass/plain_text.h"
#include "warpglass/text.h"

namespace warpglass {

inline bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

/// What follows the first `mark`; nothing if there is none.
inline std::string_view after(std::string_view text, std::string_view mark) {
  const std::size_t at = text.find(mark);
  return at == std::string_view::npos ? std::string_view() : text.substr(at + mark.size());
}

/// What precedes the first `mark`; everything if there is none.
inline std::string_view before(std::string_view text, std::string_view mark) { return text.substr(0, text.find(mark)); }

inline std::string_view between(std::string_view text, std::string_view open, std::string_view close) {
  return before(after(text, open), close);
}

/// The pieces between separators, empty ones too.
inline std::vector<std::string_view> splitAt(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
    end = text.find(separator);
    pieces.push_back(text.substr(0, end));
  }
  return pieces;
}

/// The number that the text starts with, after any spaces; 0 if there is none.
inline std::int64_t leadingNumber(std::string_view text) {
  text = trimmed(text);
  std::int64_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

inline bool isIdentifier(std::string_view text) {
  const auto isDigit = [](char c) { return c >= '0' && c <= '9'; };
  const auto fits = [&](char c) { return isDigit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
  return !text.empty() && !isDigit(text.front()) && std::ranges::all_of(text, fits);
}

/// "a, b, c"
template <class Items, class Name>
Text listOf(const Items& items, Name nameOfItem) {
  std::vector<Text> names;
  names.reserve(items.size());
  for (const auto& item : items) names.push_back(verbatim(std::invoke(nameOfItem, item)));
  return joined(names);
}

}  // namespace warpglass
