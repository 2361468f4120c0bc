// What stands between the values of a CSV text.
#pragma once

#include <string_view>

namespace warpglass {

/// The separator under which a column of "1,5" is read as one number a line.
constexpr char kBesideDecimalCommas = ';';

struct CsvSeparator {
  char likeliest = ',';
  /// Each line is like "1,5", and nothing tells two whole numbers from one with a decimal comma.
  bool mayBeDecimalComma = false;
};

CsvSeparator findSeparator(std::string_view text);

}  // namespace warpglass
