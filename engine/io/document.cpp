#include "io/document.h"

#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>

#include "io/base64.h"
#include "warpglass/plain_text.h"

namespace warpglass::codec {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::size_t kMaxNesting = 100;
constexpr std::string_view kNotANumber = "NaN", kInfinity = "Infinity", kMinusInfinity = "-Infinity";

/// The members as a plain vector, which is reached without a search by key.
Json::object_t::Container& membersOf(Json& node) { return node.get_ref<Json::object_t&>(); }
const Json::object_t::Container& membersOf(const Json& node) { return node.get_ref<const Json::object_t&>(); }

/// The library's own builder has no bound on nesting, and copies an ordered object's members as it grows.
class Builder final : public Json::json_sax_t {
 public:
  Json document;

  bool null() override { return add(nullptr); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(std::int64_t value) override { return add(value); }
  bool number_unsigned(std::uint64_t value) override { return add(value); }
  bool number_float(double value, const std::string&) override { return add(value); }
  bool string(std::string& value) override { return add(value); }
  bool binary(Json::binary_t& value) override { return add(Json::binary(std::move(value))); }
  bool start_object(std::size_t) override { return open(); }
  bool start_array(std::size_t) override { return open(); }

  bool key(std::string& key) override {
    keys_.push_back(key);
    return true;
  }

  bool end_object() override {
    const std::size_t count = values_.size() - starts_.back();
    Json object = Json::object();
    membersOf(object).reserve(count);
    for (std::size_t i = count; i > 0; --i) {
      membersOf(object).emplace_back(std::move(*(keys_.end() - i)), std::move(*(values_.end() - i)));
    }
    keys_.resize(keys_.size() - count);
    return close(std::move(object));
  }

  bool end_array() override {
    return close(
        Json::array_t(std::move_iterator(values_.begin() + starts_.back()), std::move_iterator(values_.end())));
  }

  bool parse_error(std::size_t, const std::string&, const Json::exception& error) override {
    // The library's message opens with its own code in brackets, and may end in a whole, long token.
    std::string_view message = error.what();
    message.remove_prefix(message.find(' ') + 1);
    throw Refusal(say("The syntax is broken (%1).", message.substr(0, message.find("; last read"))));
  }

 private:
  bool add(Json value) {
    (starts_.empty() ? document : values_.emplace_back()) = std::move(value);
    return true;
  }

  bool open() {
    if (starts_.size() == kMaxNesting) throw Refusal(say("Values are nested more than %1 deep.", kMaxNesting));
    starts_.push_back(values_.size());
    return true;
  }

  bool close(Json container) {
    values_.resize(starts_.back());
    starts_.pop_back();
    return add(std::move(container));
  }

  // What the containers that are still open hold so far, and where each one's values start.
  std::vector<std::string> keys_;
  std::vector<Json> values_;
  std::vector<std::size_t> starts_;
};

Text describe(const Json& node) {
  constexpr std::size_t kShownBytes = 40;
  if (node.is_object()) return say("an object");
  if (node.is_array() || node.is_binary()) return say("a list");
  return verbatim(node.dump(-1, ' ', true, Json::error_handler_t::replace).substr(0, kShownBytes));
}

}  // namespace

void Out::setBool(bool value) const { *node_ = value; }
void Out::setInteger(std::int64_t value) const { *node_ = value; }
void Out::setUnsigned(std::uint64_t value) const { *node_ = value; }
void Out::setString(std::string_view value) const { *node_ = std::string(value); }

void Out::setReal(double value) const {
  if (std::isfinite(value) || format_ == Format::Cbor) {
    *node_ = value;
  } else {
    setString(std::isnan(value) ? kNotANumber : value > 0 ? kInfinity : kMinusInfinity);
  }
}

void Out::setBytes(std::span<const std::byte> value) const {
  const auto* first = reinterpret_cast<const std::uint8_t*>(value.data());
  *node_ = format_ == Format::Cbor ? Json::binary({first, first + value.size()}) : Json(toBase64(value));
}

void Out::setObject(std::size_t expectedMembers) const {
  *node_ = Json::object();
  membersOf(*node_).reserve(expectedMembers);
}

Out Out::member(std::string_view key) const {
  return {membersOf(*node_).emplace_back(std::string(key), nullptr).second, format_};
}

void Out::setArray(std::size_t expectedElements) const {
  *node_ = Json::array();
  node_->get_ref<Json::array_t&>().reserve(expectedElements);
}

Out Out::element() const { return {node_->get_ref<Json::array_t&>().emplace_back(), format_}; }

Kind In::kind() const {
  if (node_->is_object()) return Kind::Object;
  if (node_->is_array()) return Kind::Array;
  if (node_->is_string()) return Kind::String;
  if (node_->is_number()) return node_->is_number_float() ? Kind::Real : Kind::Integer;
  if (node_->is_binary()) return Kind::Bytes;
  return node_->is_boolean() ? Kind::Bool : Kind::Null;
}

bool In::asBool() const {
  if (!node_->is_boolean()) refuseKind(say("true or false"));
  return node_->get<bool>();
}

std::int64_t In::asInteger(std::int64_t minimum, std::int64_t maximum) const {
  if (!node_->is_number_integer()) refuseKind(say("a whole number"));
  const auto value = node_->get<std::int64_t>();
  if (value < minimum || value > maximum || (node_->is_number_unsigned() && value < 0)) {
    refuseKind(say("a whole number from %1 to %2", minimum, maximum));
  }
  return value;
}

std::uint64_t In::asUnsigned(std::uint64_t maximum) const {
  if (!node_->is_number_unsigned() || node_->get<std::uint64_t>() > maximum) {
    refuseKind(say("a whole number from %1 to %2", 0, maximum));
  }
  return node_->get<std::uint64_t>();
}

double In::asReal() const {
  if (node_->is_number()) return node_->get<double>();
  if (node_->is_string()) {
    if (asString() == kNotANumber) return std::numeric_limits<double>::quiet_NaN();
    if (asString() == kInfinity) return std::numeric_limits<double>::infinity();
    if (asString() == kMinusInfinity) return -std::numeric_limits<double>::infinity();
  }
  refuseKind(say("a number"));
}

const std::string& In::asString() const {
  if (!node_->is_string()) refuseKind(say("text in quotes"));
  return node_->get_ref<const std::string&>();
}

std::size_t In::asChoice(std::span<const std::string_view> names) const {
  const auto found = node_->is_string() ? std::ranges::find(names, asString()) : names.end();
  if (found != names.end()) return found - names.begin();
  std::vector<Text> known;
  for (const std::string_view name : names) known.push_back(verbatim(name));
  refuseKind(say("one of %1", joined(known)));
}

std::vector<std::byte> In::asBytes() const {
  if (node_->is_binary()) {
    const auto bytes = std::as_bytes(std::span(node_->get_binary()));
    return {bytes.begin(), bytes.end()};
  }
  auto bytes = node_->is_string() ? fromBase64(asString()) : std::nullopt;
  if (!bytes) refuseKind(say("a list, or bytes in base64"));
  return std::move(*bytes);
}

std::size_t In::elementCount() const {
  if (!node_->is_array()) refuseKind(say("a list"));
  return node_->size();
}

In In::element(std::size_t index) const {
  if (index >= elementCount()) refuse(say("The list needs at least %1 values.", index + 1));
  In child((*node_)[index], format_, unknownKeys_);
  child.parent_ = this;
  child.index_ = index;
  return child;
}

std::size_t In::memberCount() const {
  if (!node_->is_object()) refuseKind(say("an object"));
  return node_->size();
}

In In::member(std::size_t index) const {
  const auto& [key, value] = membersOf(*node_)[index];
  In child(value, format_, unknownKeys_);
  child.parent_ = this;
  child.key_ = key;
  return child;
}

std::optional<In> In::find(std::string_view key) const {
  for (std::size_t i = 0; i < memberCount(); ++i) {
    if (membersOf(*node_)[i].first == key) return member(i);
  }
  return std::nullopt;
}

void In::refuse(const Text& problem) const { throw Refusal(parent_ ? say("At %1: %2", path(), problem) : problem); }

void In::refuseKind(const Text& expected) const {
  refuse(say("Expected %1, but found %2.", expected, describe(*node_)));
}

std::string In::path() const {
  if (!parent_) return {};
  if (!key_) return parent_->path() + '[' + std::to_string(index_) + ']';
  return parent_->path().append(parent_->parent_ ? "." : "").append(*key_);
}

bool isUtf8(const std::string& text) {
  try {
    return !Json(text).dump().empty();
  } catch (const Json::type_error&) {
    return false;
  }
}

std::string writeDocument(Format format, const std::function<void(const Out&)>& write) {
  Json document;
  write(Out(document, format));
  if (format != Format::Cbor) {
    const std::string text = document.dump(format == Format::Json ? 2 : -1, ' ', false, Json::error_handler_t::replace);
    return (format == Format::Json ? printable(text) : text) + '\n';
  }
  std::string bytes;
  Json::to_cbor(document, bytes);
  return bytes;
}

void readDocument(std::string_view bytes, Format format, UnknownKeys unknownKeys,
                  const std::function<void(const In&)>& read) {
  Builder builder;
  Json::sax_parse(bytes.data(), bytes.data() + bytes.size(), &builder,
                  format == Format::Cbor ? Json::input_format_t::cbor : Json::input_format_t::json, true, true);
  read(In(builder.document, format, unknownKeys));
}

}  // namespace warpglass::codec
