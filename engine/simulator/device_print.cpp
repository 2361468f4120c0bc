#include "simulator/device_print.h"

#include <algorithm>
#include <cstdio>
#include <string_view>

#include "simulator/checks/checks.h"
#include "simulator/port.h"

namespace warpglass::sim {
namespace {

constexpr std::size_t kMaxStringBytes = 1 << 16;
constexpr int kMaxWidth = 4096;

class Formatter {
 public:
  Formatter(const Warp& warp, int lane, std::uint64_t arguments, std::string& to)
      : warp_(warp), lane_(lane), arguments_(arguments), to_(to) {}

  int format(std::string_view text) {
    rest_ = text;
    while (!rest_.empty() && to_.size() <= kMaxPrintedBytes) {
      const std::string_view start = rest_;
      if (!accept("%")) {
        to_ += takeCharacter();
      } else if (accept("%")) {
        to_ += '%';
      } else if (!convert()) {
        to_ += start.substr(0, start.size() - rest_.size());
      }
    }
    return count_;
  }

 private:
  bool startsWithOneOf(std::string_view characters) const { return rest_.find_first_of(characters) == 0; }

  char takeCharacter() {
    const char first = rest_.front();
    rest_.remove_prefix(1);
    return first;
  }

  bool accept(std::string_view characters) { return startsWithOneOf(characters) && takeCharacter() != '\0'; }

  template <class T>
  T takeArgument() {
    T value{};
    arguments_ = (arguments_ + sizeof value - 1) / sizeof value * sizeof value;
    warp_.port().peek(warp_, lane_, arguments_, std::as_writable_bytes(std::span(&value, 1)));
    if (Checks* checks = warp_.port().checks()) checks->values.printed(warp_, lane_, arguments_, sizeof value);
    arguments_ += sizeof value;
    ++count_;
    return value;
  }

  int takeNumber() {
    if (accept("*")) return std::clamp(takeArgument<int>(), -kMaxWidth, kMaxWidth);
    int number = 0;
    while (startsWithOneOf("0123456789")) number = std::min(10 * number + takeCharacter() - '0', kMaxWidth);
    return number;
  }

  /// The host's printf sees only a specification put together here, from known characters and bounded numbers.
  template <class T>
  void print(const std::string& specification, T value) {
    std::string text(std::max(0, std::snprintf(nullptr, 0, specification.c_str(), value)), '\0');
    std::snprintf(text.data(), text.size() + 1, specification.c_str(), value);
    to_ += text;
  }

  bool convert() {
    std::string specification = "%";
    while (startsWithOneOf("-+ #0")) specification += takeCharacter();
    if (const int width = takeNumber(); width != 0) specification += std::to_string(width);
    if (const int precision = accept(".") ? takeNumber() : -1; precision >= 0)
      specification += '.' + std::to_string(precision);
    std::string length;
    while (startsWithOneOf("hlzjt")) length += takeCharacter();
    const bool isWide = !length.empty() && length[0] != 'h';
    if (accept("s")) {
      const auto address = takeArgument<std::uint64_t>();
      print(specification + 's', address == 0 ? "(null)" : readDeviceString(warp_, lane_, address).c_str());
    } else if (accept("p")) {
      print(specification + 'p', std::bit_cast<const void*>(takeArgument<std::uint64_t>()));
    } else if (accept("c")) {
      print(specification + 'c', takeArgument<int>());
    } else if (startsWithOneOf("fFeEgGaA")) {
      print(specification + takeCharacter(), takeArgument<double>());
    } else if (startsWithOneOf("diouxX") && isWide) {
      print(specification + "ll" + takeCharacter(), takeArgument<long long>());
    } else if (startsWithOneOf("diouxX")) {
      print(specification + (length == "h" || length == "hh" ? length : "") + takeCharacter(), takeArgument<int>());
    } else {
      return false;
    }
    return true;
  }

  const Warp& warp_;
  int lane_, count_ = 0;
  std::uint64_t arguments_;
  std::string& to_;
  std::string_view rest_;
};

}  // namespace

std::string readDeviceString(const Warp& warp, int lane, std::uint64_t address) {
  std::string text;
  std::byte byte{};
  while (text.size() < kMaxStringBytes && warp.port().peek(warp, lane, address + text.size(), {&byte, 1}) &&
         byte != std::byte{0}) {
    text += static_cast<char>(byte);
  }
  return text;
}

int formatDevicePrint(const Warp& warp, int lane, std::uint64_t format, std::uint64_t arguments, std::string& to) {
  return Formatter(warp, lane, arguments, to).format(readDeviceString(warp, lane, format));
}

}  // namespace warpglass::sim
