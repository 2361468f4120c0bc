// Whether a program printed what it should.
#pragma once

#include <optional>
#include <string>

#include "warpglass/text.h"

namespace warpglass::exercises {

struct ExpectedOutput {
  std::string text;      ///< In which the word * stands for any one word, such as a time.
  double tolerance = 0;  ///< Numbers may differ by so much of max(1, |expected|).

  /// The first, in a sentence. Words and numbers are compared one by one, so spaces and line breaks do not count.
  std::optional<Text> differenceFrom(std::string_view printed) const;
};

}  // namespace warpglass::exercises
