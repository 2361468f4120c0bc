// Lets one encoder write every plain value as JSON or CBOR, and gives enumerations their outside names.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>
#include <tuple>

/// Lists a struct's fields. Their names, in snake_case, are keys in saved files: add fields, never rename them.
/// The accessors are templates so that only the files that call them pay for compiling the tuples. A list that leaves
/// a field out does not compile.
#define WARPGLASS_FIELDS(...)                                  \
  static constexpr std::string_view fieldNames = #__VA_ARGS__; \
  template <class Tie = ::warpglass::FieldTie>                 \
  auto fields() {                                              \
    return Tie::of(__VA_ARGS__);                               \
  }                                                            \
  template <class Tie = ::warpglass::FieldTie>                 \
  auto fields() const {                                        \
    return Tie::of(__VA_ARGS__);                               \
  }                                                            \
  __VA_OPT__(void everyFieldIsListed() const { [[maybe_unused]] const auto& [__VA_ARGS__] = *this; })

/// Gives a struct the key that it has as an alternative of a variant. A field of such a variant is saved under the tag
/// of what it holds, in place of its own name. The first alternative may have an empty tag, and is then not saved.
#define WARPGLASS_TAG(key) static constexpr std::string_view tag = key;

/// Names an enumeration's values, in order, as files and the command line spell them.
#define WARPGLASS_NAMES(Enum, ...) \
  constexpr auto namesOf(Enum) { return std::to_array<std::string_view>({__VA_ARGS__}); }

namespace warpglass {

struct FieldTie {
  template <class... Field>
  static auto of(Field&... field) {
    return std::tie(field...);
  }
};

template <class Enum>
constexpr std::string_view nameOf(Enum value) {
  return namesOf(value)[static_cast<std::size_t>(value)];
}

template <class Enum>
constexpr std::optional<Enum> fromName(std::string_view name) {
  const auto names = namesOf(Enum{});
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i] == name) return static_cast<Enum>(i);
  }
  return std::nullopt;
}

}  // namespace warpglass
