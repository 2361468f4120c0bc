// A JSON or CBOR document, behind an interface that is quick to compile. codec.h moves whole values in and out.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "warpglass/text.h"

namespace warpglass::codec {

enum class Format {
  Json,        ///< Indented, for people.
  PackedJson,  ///< On one line, with long lists of numbers as base64.
  Cbor,        ///< Only between engines; never a file.
};

/// A place in a document being written. It is null until it is set.
class Out {
 public:
  Out(nlohmann::ordered_json& node, Format format) : node_(&node), format_(format) {}
  Format format() const { return format_; }
  bool packsNumbers() const { return format_ != Format::Json; }

  void setBool(bool value) const;
  void setInteger(std::int64_t value) const;
  void setUnsigned(std::uint64_t value) const;
  void setReal(double value) const;  ///< In JSON, NaN and the infinities are strings.
  void setString(std::string_view value) const;
  void setBytes(std::span<const std::byte> value) const;  ///< In JSON, base64.

  /// Adding a member or an element ends the life of the earlier ones' Outs.
  void setObject(std::size_t expectedMembers) const;
  Out member(std::string_view key) const;  ///< A new one.
  void setArray(std::size_t expectedElements) const;
  Out element() const;

 private:
  nlohmann::ordered_json* node_;
  Format format_;
};

enum class UnknownKeys { Ignore, Refuse };
enum class Kind { Null, Bool, Integer, Real, String, Bytes, Array, Object };

/// A place in a document being read. Asking for what is not there throws a Refusal with the place's path.
class In {
 public:
  In(const nlohmann::ordered_json& node, Format format, UnknownKeys unknownKeys)
      : node_(&node), format_(format), unknownKeys_(unknownKeys) {}
  Format format() const { return format_; }
  Kind kind() const;
  UnknownKeys unknownKeys() const { return unknownKeys_; }

  bool asBool() const;
  std::int64_t asInteger(std::int64_t minimum, std::int64_t maximum) const;
  std::uint64_t asUnsigned(std::uint64_t maximum) const;
  double asReal() const;
  const std::string& asString() const;
  std::size_t asChoice(std::span<const std::string_view> names) const;
  std::vector<std::byte> asBytes() const;

  /// An In refers to its parent, which must outlive it.
  std::size_t elementCount() const;
  In element(std::size_t index) const;
  std::size_t memberCount() const;
  In member(std::size_t index) const;
  std::optional<In> find(std::string_view key) const;
  std::string_view key() const { return key_.value_or(""); }  ///< A member's.

  [[noreturn]] void refuse(const Text& problem) const;

 private:
  [[noreturn]] void refuseKind(const Text& expected) const;
  std::string path() const;

  const nlohmann::ordered_json* node_;
  Format format_;
  UnknownKeys unknownKeys_;
  const In* parent_ = nullptr;
  std::optional<std::string_view> key_;
  std::size_t index_ = 0;
};

/// Whether JSON can hold it as a string. What is not is written with U+FFFD in its place.
bool isUtf8(const std::string& text);

std::string writeDocument(Format format, const std::function<void(const Out&)>& write);
/// Throws a Refusal for bad syntax or nesting beyond reason.
void readDocument(std::string_view bytes, Format format, UnknownKeys unknownKeys,
                  const std::function<void(const In&)>& read);

}  // namespace warpglass::codec
