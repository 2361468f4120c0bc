// Every plain value to and from JSON and CBOR, by its WARPGLASS_FIELDS or WARPGLASS_NAMES.
//
// Keys are the fields' names in snake_case. A field that is zero or empty, and is so by default, is left out of a
// packed document, and a missing key takes its default.
#pragma once

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>
#include <map>
#include <memory>
#include <type_traits>
#include <variant>

#include "io/document.h"

namespace warpglass {
struct Array;
struct Binding;
struct DeviceChoice;
struct Dim3;
struct Experiment;
struct Fill;
struct ProgramRun;
struct Result;
struct SourceFile;
struct UserProgram;
}  // namespace warpglass

namespace warpglass::codec {

// Values with a form of their own, and large ones that are compiled only once.
void encode(const Out& out, const Text& value);
void decode(const In& in, Text& value);
void encode(const Out& out, const Dim3& value);
void decode(const In& in, Dim3& value);
void encode(const Out& out, const Fill& value);
void decode(const In& in, Fill& value);
void encode(const Out& out, const Binding& value);
void decode(const In& in, Binding& value);
void encode(const Out& out, const DeviceChoice& value);
void decode(const In& in, DeviceChoice& value);
void encode(const Out& out, const Experiment& value);
void decode(const In& in, Experiment& value);
void encode(const Out& out, const Result& value);
void decode(const In& in, Result& value);
void encode(const Out& out, const UserProgram& value);
void decode(const In& in, UserProgram& value);
void encode(const Out& out, const std::shared_ptr<const ProgramRun>& value);
void decode(const In& in, std::shared_ptr<const ProgramRun>& value);
void encode(const Out& out, const SourceFile& value);
void decode(const In& in, SourceFile& value);
void decode(const In& in, Array& value);

template <class T>
void encode(const Out& out, const T& value);
template <class T>
void decode(const In& in, T& value);

template <class T, template <class...> class Template>
constexpr bool kIs = false;
template <template <class...> class Template, class... Arguments>
constexpr bool kIs<Template<Arguments...>, Template> = true;

template <class T>
concept Number = std::is_arithmetic_v<T> || std::is_same_v<T, std::byte>;

template <class T>
concept TaggedVariant = kIs<T, std::variant> && requires { std::variant_alternative_t<0, T>::tag; };

/// Calls `visit(std::type_identity<Alternative>())` for each alternative that is saved.
template <class... Alternatives, class Visit>
void forEachTag(const std::variant<Alternatives...>&, const Visit& visit) {
  ((Alternatives::tag.empty() ? void() : visit(std::type_identity<Alternatives>())), ...);
}

using Keys = std::vector<std::string>;
Keys keysFrom(std::string_view fieldNames);

template <class T>
const Keys& fieldKeysOf() {
  static const Keys keys = keysFrom(T::fieldNames);
  return keys;
}

template <class T>
constexpr bool kHasTags = false;
template <class... Fields>
constexpr bool kHasTags<std::tuple<Fields&...>> = (TaggedVariant<Fields> || ...);

/// The keys that a struct may have: those of its fields, with a tagged variant's tags in place of its own.
template <class T>
const Keys& keysOf() {
  if constexpr (!kHasTags<decltype(std::declval<T&>().fields())>) {
    return fieldKeysOf<T>();
  } else {
    static const Keys keys = [] {
      Keys all;
      auto own = fieldKeysOf<T>().begin();
      const auto add = [&]<class Field>(const Field& field) {
        if constexpr (TaggedVariant<Field>) {
          forEachTag(field, [&]<class Held>(std::type_identity<Held>) { all.emplace_back(Held::tag); });
        } else {
          all.push_back(*own);
        }
        ++own;
      };
      const T example{};
      std::apply([&](const auto&... fields) { (add(fields), ...); }, example.fields());
      return all;
    }();
    return keys;
  }
}

/// Which of `keys` a member has; none for an unknown key that may be ignored.
std::optional<std::size_t> findKey(const In& member, const Keys& keys);

template <class T>
bool isBlank(const Out& out, const T& value) {
  if constexpr (requires { value.empty(); }) {
    return value.empty();
  } else if constexpr (kIs<T, std::optional> || kIs<T, std::shared_ptr>) {
    return !value;
  } else if constexpr (std::is_integral_v<T>) {
    return out.packsNumbers() && value == T{};
  } else {
    return false;
  }
}

template <class Field>
void encodeField(const Out& out, const std::string& key, const Field& field, const Field& byDefault) {
  if constexpr (TaggedVariant<Field>) {
    std::visit([&](const auto& held) { held.tag.empty() ? void() : encode(out.member(held.tag), held); }, field);
  } else if (!isBlank(out, field) || !isBlank(out, byDefault)) {
    encode(out.member(key), field);
  }
}

/// Reads `member` into the field if `key` is one of the field's. `next` counts through the keys.
template <class Field>
void decodeField(const In& member, std::size_t key, std::size_t& next, Field& field) {
  if constexpr (TaggedVariant<Field>) {
    forEachTag(field, [&]<class Held>(std::type_identity<Held>) {
      if (key != next++ || member.kind() == Kind::Null) return;
      const std::string_view earlier = std::visit([](const auto& held) { return held.tag; }, field);
      if (field.index() != 0) member.refuse(say("It cannot be given together with “%1”.", earlier));
      decode(member, field.template emplace<Held>(Held{}));
    });
  } else if (key == next++) {
    decode(member, field);
  }
}

/// Adds a struct's fields to an object.
template <class T>
void encodeFields(const Out& out, const T& value) {
  static const T kDefault{};
  [[maybe_unused]] const auto fields = value.fields();
  [[maybe_unused]] const auto defaults = kDefault.fields();
  [[maybe_unused]] const Keys& keys = fieldKeysOf<T>();
  [&]<std::size_t... I>(std::index_sequence<I...>) {
    (encodeField(out, keys[I], get<I>(fields), get<I>(defaults)), ...);
  }(std::make_index_sequence<std::tuple_size_v<decltype(fields)>>());
}

template <class T>
void encodeStruct(const Out& out, const T& value) {
  out.setObject(keysOf<T>().size());
  encodeFields(out, value);
}

/// `keys` may go on beyond the struct's own, with those that the caller reads.
template <class T>
void decodeStruct(const In& in, T& value, const Keys& keys = keysOf<T>()) {
  value = T{};
  const auto fields = value.fields();
  for (std::size_t i = 0; i < in.memberCount(); ++i) {
    const In member = in.member(i);
    [[maybe_unused]] const std::size_t key = findKey(member, keys).value_or(keys.size());
    [[maybe_unused]] std::size_t next = 0;
    std::apply([&](auto&... field) { (decodeField(member, key, next, field), ...); }, fields);
  }
}

template <class List>
void encodeList(const Out& out, const List& list) {
  using Element = typename List::value_type;
  if constexpr (kIs<List, std::vector> && Number<Element>) {
    static_assert(std::endian::native == std::endian::little);
    constexpr std::size_t kLongestUnpacked = 16;
    if (sizeof(Element) == 1 || (out.packsNumbers() && list.size() > kLongestUnpacked)) {
      return out.setBytes(std::as_bytes(std::span(list)));
    }
  }
  out.setArray(list.size());
  for (const Element& element : list) encode(out.element(), element);
}

template <class Element>
void decodeVector(const In& in, std::vector<Element>& list) {
  if constexpr (std::is_same_v<Element, std::byte>) {
    list = in.asBytes();
    return;
  } else if constexpr (Number<Element>) {
    if (in.kind() == Kind::String || in.kind() == Kind::Bytes) {
      const std::vector<std::byte> bytes = in.asBytes();
      if (bytes.size() % sizeof(Element) != 0) in.refuse(say("The packed numbers are cut short."));
      list.resize(bytes.size() / sizeof(Element));
      if (!bytes.empty()) std::memcpy(list.data(), bytes.data(), bytes.size());
      return;
    }
  }
  list.resize(in.elementCount());
  for (std::size_t i = 0; i < list.size(); ++i) decode(in.element(i), list[i]);
}

/// A variant without tags is written as its value alone, so each alternative must be of another kind.
template <class T>
constexpr Kind kindOf() {
  if constexpr (std::is_same_v<T, std::string>) return Kind::String;
  if constexpr (std::is_floating_point_v<T>) return Kind::Real;
  if constexpr (std::is_integral_v<T>) return Kind::Integer;
  return kIs<T, std::vector> ? Kind::Array : Kind::Object;
}

template <class... Alternatives>
void decodeVariant(const In& in, std::variant<Alternatives...>& value) {
  static_assert(std::popcount(((1U << static_cast<int>(kindOf<Alternatives>())) | ...)) == sizeof...(Alternatives));
  const Kind kind = in.kind() == Kind::Bytes ? Kind::Array : in.kind();
  if (!((kind == kindOf<Alternatives>() && (decode(in, value.template emplace<Alternatives>()), true)) || ...)) {
    in.refuse(say("Expected a number, or text in quotes."));
  }
}

template <class T>
void encode(const Out& out, const T& value) {
  if constexpr (std::is_same_v<T, bool>) {
    out.setBool(value);
  } else if constexpr (std::is_floating_point_v<T>) {
    out.setReal(value);
  } else if constexpr (std::is_signed_v<T>) {
    out.setInteger(value);
  } else if constexpr (Number<T>) {
    out.setUnsigned(static_cast<std::uint64_t>(value));
  } else if constexpr (std::is_enum_v<T>) {
    out.setString(nameOf(value));
  } else if constexpr (std::is_convertible_v<T, std::string_view>) {
    out.setString(value);
  } else if constexpr (kIs<T, std::optional>) {
    if (value) encode(out, *value);
  } else if constexpr (TaggedVariant<T>) {
    out.setObject(1);
    encodeField(out, {}, value, value);
  } else if constexpr (kIs<T, std::variant>) {
    std::visit([&](const auto& held) { encode(out, held); }, value);
  } else if constexpr (kIs<T, std::map>) {
    out.setObject(value.size());
    for (const auto& [key, member] : value) encode(out.member(key), member);
  } else if constexpr (requires { value.begin(); }) {
    encodeList(out, value);
  } else {
    encodeStruct(out, value);
  }
}

template <class T>
void decode(const In& in, T& value) {
  if constexpr (std::is_same_v<T, bool>) {
    value = in.asBool();
  } else if constexpr (std::is_floating_point_v<T>) {
    value = static_cast<T>(in.asReal());
  } else if constexpr (std::is_signed_v<T>) {
    value = static_cast<T>(in.asInteger(std::numeric_limits<T>::min(), std::numeric_limits<T>::max()));
  } else if constexpr (Number<T>) {
    value = static_cast<T>(in.asUnsigned(~std::uint64_t{0} >> (64 - 8 * sizeof(T))));
  } else if constexpr (std::is_enum_v<T>) {
    value = static_cast<T>(in.asChoice(namesOf(T{})));
  } else if constexpr (std::is_same_v<T, std::string>) {
    value = in.asString();
  } else if constexpr (kIs<T, std::optional>) {
    value.reset();
    if (in.kind() != Kind::Null) decode(in, *(value = typename T::value_type{}));
  } else if constexpr (TaggedVariant<T>) {
    value = T{};
    Keys tags;
    forEachTag(value, [&]<class Held>(std::type_identity<Held>) { tags.emplace_back(Held::tag); });
    for (std::size_t i = 0; i < in.memberCount(); ++i) {
      std::size_t next = 0;
      decodeField(in.member(i), findKey(in.member(i), tags).value_or(tags.size()), next, value);
    }
  } else if constexpr (kIs<T, std::variant>) {
    decodeVariant(in, value);
  } else if constexpr (kIs<T, std::map>) {
    value.clear();
    for (std::size_t i = 0; i < in.memberCount(); ++i) decode(in.member(i), value[std::string(in.member(i).key())]);
  } else if constexpr (kIs<T, std::vector>) {
    decodeVector(in, value);
  } else if constexpr (requires { value.begin(); }) {
    for (std::size_t i = 0; i < value.size(); ++i) decode(in.element(i), value[i]);
  } else {
    decodeStruct(in, value);
  }
}

template <class T>
std::string serialise(const T& value, Format format) {
  return writeDocument(format, [&](const Out& out) { encode(out, value); });
}

/// Throws Refusal.
template <class T>
T deserialise(std::string_view bytes, Format format, UnknownKeys unknownKeys = UnknownKeys::Ignore) {
  T value{};
  readDocument(bytes, format, unknownKeys, [&](const In& in) { decode(in, value); });
  return value;
}

/// What the top of a saved file says about the rest.
struct FileKind {
  std::string_view format;
  std::int64_t version;
  bool mustDeclare;  ///< Otherwise a file that says nothing is taken for this kind and version.
};

/// Throws a Refusal for another kind of file, or a newer version.
void checkFileKind(const In& in, const FileKind& kind);

template <class T>
void encodeFile(const Out& out, const FileKind& kind, const T& value) {
  out.setObject(keysOf<T>().size() + 2);
  out.member("format").setString(kind.format);
  out.member("version").setInteger(kind.version);
  encodeFields(out, value);
}

template <class T>
void decodeFile(const In& in, const FileKind& kind, T& value) {
  checkFileKind(in, kind);
  Keys keys = keysOf<T>();
  keys.insert(keys.end(), {"format", "version"});
  decodeStruct(in, value, keys);
}

}  // namespace warpglass::codec
