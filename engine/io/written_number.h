// Numbers as people and spreadsheets write them, where a point or a comma may mark the decimals or group the digits.
#pragma once

#include <optional>
#include <string_view>

namespace warpglass {

/// What a piece of text means under each convention. "1,234" has two readings; "12" has the same one twice.
struct WrittenNumber {
  std::optional<double> withDecimalPoint, withDecimalComma;

  bool isNumber() const { return withDecimalPoint || withDecimalComma; }
  bool isAmbiguous() const;
};

WrittenNumber readWrittenNumber(std::string_view text);
inline bool isWrittenNumber(std::string_view text) { return readWrittenNumber(text).isNumber(); }
bool isPlainWholeNumber(std::string_view text);  ///< Digits, with a minus sign at the most.

}  // namespace warpglass
