// Text that came from a user or a file, tidied and made safe to show.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace warpglass {

inline std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kSpaces = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(kSpaces), text.size()));
  return text.substr(0, text.find_last_not_of(kSpaces) + 1);
}

enum class LineBreaks { Keep, Escape };

/// Spells out what would steer a terminal, reorder the text around it or break an XML file: control characters other
/// than the tab (`\x1b`, `\u009b`), the marks of direction (`\u202e`) and bytes that are not UTF-8 (`\xff`). JSON stays
/// JSON, with the same value. All that goes to a terminal, a CSV file or an SVG file passes through here.
std::string printable(std::string_view text, LineBreaks lineBreaks = LineBreaks::Keep);

}  // namespace warpglass
