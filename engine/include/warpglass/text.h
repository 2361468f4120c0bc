// Messages that a client can translate, and the two exceptions that the engine throws.
#pragma once

#include <concepts>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "warpglass/fields.h"

namespace warpglass {

/// An English pattern with places %1 to %9, kept apart from what fills them so that it can be looked up in a
/// translation. Arguments are never searched for places, so a user's text stays as it is.
struct Text {
  std::string pattern;
  std::vector<Text> arguments;
  bool verbatim = false;  ///< The pattern is a name, a number or the user's own words: shown as it is.

  using Translate = std::string (*)(const std::string& pattern);
  std::string render(Translate translate) const;
  std::string english() const;
  bool empty() const { return pattern.empty(); }

  bool operator==(const Text&) const = default;
  WARPGLASS_FIELDS(pattern, arguments, verbatim)
};

Text verbatim(std::string_view text);
Text grouped(std::int64_t count);  ///< 51,380,224. For counts; a number that the user typed is passed as it is.
Text roughly(double number);       ///< Two significant digits.
Text byteSize(double bytes);       ///< 1.5 GiB
Text duration(double microseconds);
Text joined(const std::vector<Text>& parts, std::string_view separator = ", ");

inline Text toText(Text text) { return text; }
inline Text toText(std::string_view text) { return verbatim(text); }
Text toText(double number);
Text toText(std::integral auto number) { return verbatim(std::to_string(number)); }

/// `pattern` must be a string literal at the call, where the translation tools find it.
template <class... Arguments>
Text say(const char* pattern, const Arguments&... arguments) {
  return {pattern, {toText(arguments)...}};
}

/// What is to blame for a refusal, so that a client can point at it.
struct Culprit {
  enum Kind {
    Unknown,
    Link,   ///< The link to a remote engine, and nothing in the request.
    Named,  ///< A parameter, a tensor, an argument or a variable.
    // The settings of an experiment or a sweep:
    Operation,
    Implementation,
    Device,
    Grid,
    Block,
    Shared,
    Kernel,
    Entry,
    Define,
    Argument,
    Buffer,
    Samples,
    Warmup,
    Tolerance,
    Timeout,
    Sweep,
    Confinement,  ///< A program must be confined, and this machine cannot do that.
  };

  Kind kind;
  std::string name;  ///< For Named.

  Culprit(Kind kind = Unknown) : kind(kind) {}
  static Culprit named(std::string_view name);
  /// The name, or the setting as the command line spells it. Empty where there is neither.
  std::string_view spelling() const;

  bool operator==(const Culprit&) const = default;
  WARPGLASS_FIELDS(kind, name)
};
WARPGLASS_NAMES(Culprit::Kind, "unknown", "link", "named", "operation", "impl", "device", "grid", "block", "shared",
                "kernel", "entry", "define", "arg", "buffer", "samples", "warmup", "tolerance", "timeout", "over",
                "unconfined")

/// A request that cannot be carried out, with the cause. The command line exits with status 2.
class Refusal : public std::runtime_error {
 public:
  explicit Refusal(Text message, Culprit culprit = {});

  const Text& message() const { return message_; }
  const Culprit& culprit() const { return culprit_; }

 private:
  Text message_;
  Culprit culprit_;
};

/// The caller asked to stop.
class Stopped : public std::runtime_error {
 public:
  Stopped() : std::runtime_error("Stopped.") {}
};

}  // namespace warpglass
