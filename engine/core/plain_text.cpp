#include "warpglass/plain_text.h"

#include <fmt/core.h>
#include <unicode/utf8.h>

namespace warpglass {
namespace {

bool isHiddenControl(UChar32 character) {
  const auto within = [character](UChar32 first, UChar32 last) { return character >= first && character <= last; };
  const bool setsDirection =
      character == 0x061C || within(0x200E, 0x200F) || within(0x202A, 0x202E) || within(0x2066, 0x2069);
  const bool breaksLine = within(0x2028, 0x2029), isOutsideXml = within(0xFFFE, 0xFFFF);
  return within(0x7F, 0x9F) || setsDirection || breaksLine || isOutsideXml;
}

}  // namespace

std::string printable(std::string_view text, LineBreaks lineBreaks) {
  std::string shown;
  shown.reserve(text.size());
  const bool keepsLines = lineBreaks == LineBreaks::Keep;
  while (!text.empty()) {
    if (keepsLines && text.starts_with("\r\n")) text.remove_prefix(1);
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
    const auto available = static_cast<std::int32_t>(std::min<std::size_t>(text.size(), U8_MAX_LENGTH));
    std::int32_t length = 0;
    UChar32 character = 0;
    U8_NEXT(bytes, length, available, character);  // NOLINT(bugprone-*): ICU's macro. Bad UTF-8 gives -1.
    if (isHiddenControl(character)) {
      shown += fmt::format("\\u{:04x}", character);
    } else if (character >= ' ' || character == '\t' || (character == '\n' && keepsLines)) {
      shown += text.substr(0, length);
    } else {
      for (std::int32_t i = 0; i < length; ++i) shown += fmt::format("\\x{:02x}", bytes[i]);
    }
    text.remove_prefix(length);
  }
  return shown;
}

}  // namespace warpglass
