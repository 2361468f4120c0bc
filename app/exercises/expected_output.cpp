#include "exercises/expected_output.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace warpglass::exercises {
namespace {

/// Punctuation makes words of its own, so that the number in "sum=1.50," can be compared as one.
class WordReader {
 public:
  explicit WordReader(std::string_view text) : rest_(text) {
    constexpr std::string_view kByteOrderMark = "\ufeff";
    if (rest_.starts_with(kByteOrderMark)) rest_.remove_prefix(kByteOrderMark.size());
  }

  /// Empty at the end.
  std::string_view next() {
    constexpr std::string_view kSpaces = " \t\r\n", kWordEnds = " \t\r\n=,;:()[]{}";
    const std::string_view spaces = rest_.substr(0, rest_.find_first_not_of(kSpaces));
    line_ += std::ranges::count(spaces, '\n');
    rest_.remove_prefix(spaces.size());
    const std::string_view word = rest_.substr(0, std::max<std::size_t>(rest_.find_first_of(kWordEnds), 1));
    rest_.remove_prefix(word.size());
    return word;
  }
  std::int64_t line() const { return line_; }

 private:
  std::string_view rest_;
  std::int64_t line_ = 1;
};

/// In a long double, which tells all 64-bit integers apart.
std::optional<long double> numberIn(std::string_view word) {
  long double number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  return error == std::errc() && end == word.data() + word.size() ? std::optional(number) : std::nullopt;
}

bool agree(std::string_view got, std::string_view wanted, double tolerance) {
  if (got == wanted || wanted == "*") return true;
  const auto value = numberIn(got), reference = numberIn(wanted);
  return value && reference && std::isfinite(*reference) &&
         std::abs(*value - *reference) <= tolerance * std::max(1.0L, std::abs(*reference));
}

}  // namespace

std::optional<Text> ExpectedOutput::differenceFrom(std::string_view printed) const {
  constexpr std::size_t kShownBytes = 60;
  for (WordReader theirs(printed), ours(text);;) {
    const std::string_view got = theirs.next(), wanted = ours.next();
    if (got.empty() && wanted.empty()) return std::nullopt;
    const std::string_view gotShown = got.substr(0, kShownBytes), wantedShown = wanted.substr(0, kShownBytes);
    if (got.empty()) return say("Its output ends where “%1” is expected.", wantedShown);
    if (wanted.empty())
      return say("Line %1 of its output has “%2”, where no more is expected.", theirs.line(), gotShown);
    if (!agree(got, wanted, tolerance)) {
      return say("Line %1 of its output has “%2”, where “%3” is expected.", theirs.line(), gotShown, wantedShown);
    }
  }
}

}  // namespace warpglass::exercises
