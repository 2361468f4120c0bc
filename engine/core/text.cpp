#include "warpglass/text.h"

#include <fmt/core.h>

#include <utility>

namespace warpglass {

std::string Text::render(Translate translate) const {
  if (verbatim) return pattern;
  const std::string source = translate && !pattern.empty() ? translate(pattern) : pattern;
  std::string rendered;
  for (std::size_t i = 0; i < source.size(); ++i) {
    const auto place = static_cast<std::size_t>(source[i] == '%' ? source[i + 1] - '1' : -1);
    if (place < arguments.size() && place < 9) {
      rendered += arguments[place].render(translate);
      ++i;
    } else {
      rendered += source[i];
    }
  }
  return rendered;
}

std::string Text::english() const { return render(nullptr); }

Text verbatim(std::string_view text) { return {.pattern = std::string(text), .verbatim = true}; }

Text toText(double number) { return verbatim(fmt::format("{:.6g}", number)); }

Text roughly(double number) { return verbatim(fmt::format("{:.2g}", number)); }

Text grouped(std::int64_t count) {
  std::string digits = std::to_string(count);
  const std::size_t sign = count < 0 ? 1 : 0;
  for (std::size_t end = digits.size(); end > 3 + sign; end -= 3) digits.insert(end - 3, ",");
  return verbatim(digits);
}

Text byteSize(double bytes) {
  if (bytes < 1024) return verbatim(fmt::format("{:.0f} B", bytes));
  constexpr std::array units{"KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  std::size_t unit = 0;
  for (bytes /= 1024; bytes >= 1024 && unit + 1 < units.size(); bytes /= 1024) ++unit;
  return verbatim(fmt::format("{:.{}g} {}", bytes, bytes < 999.5 ? 3 : 4, units[unit]));
}

Text duration(double microseconds) {
  if (microseconds < 999.5) return verbatim(fmt::format("{:.3g} µs", microseconds));
  if (microseconds < 999.5e3) return verbatim(fmt::format("{:.3g} ms", microseconds / 1e3));
  if (microseconds < 120e6) return verbatim(fmt::format("{:.3g} s", microseconds / 1e6));
  if (microseconds < 7200e6) return verbatim(fmt::format("{:.0f} min", microseconds / 60e6));
  return verbatim(fmt::format("{:.0f} h", microseconds / 3600e6));
}

Text joined(const std::vector<Text>& parts, std::string_view separator) {
  if (parts.empty()) return {};
  if (parts.size() == 1) return parts.front();
  // Halving keeps the nesting shallow for long lists.
  const auto middle = parts.begin() + std::ssize(parts) / 2;
  return {"%1%2%3",
          {joined({parts.begin(), middle}, separator), verbatim(separator), joined({middle, parts.end()}, separator)}};
}

Culprit Culprit::named(std::string_view name) {
  Culprit culprit(Named);
  culprit.name = name;
  return culprit;
}

std::string_view Culprit::spelling() const { return kind > Named ? nameOf(kind) : name; }

Refusal::Refusal(Text message, Culprit culprit)
    : std::runtime_error(message.english()), message_(std::move(message)), culprit_(std::move(culprit)) {}

}  // namespace warpglass
