#include "user_kernel/specs.h"

#include <cmath>

#include "core/strings.h"
#include "warpglass/signature.h"

namespace warpglass {
namespace {

constexpr std::string_view kPitched = "pitched:";
constexpr int kMaxNesting = 32;

__extension__ using Wide = __int128;

std::optional<Wide> parseWhole(std::string_view text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  const bool hexadecimal = text.starts_with("0x") || text.starts_with("0X");
  if (hexadecimal) text.remove_prefix(2);
  text = text.substr(0, text.find_last_not_of("uUlL") + 1);
  std::uint64_t magnitude = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), magnitude, hexadecimal ? 16 : 10);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return negative ? -Wide{magnitude} : Wide{magnitude};
}

std::optional<double> parseReal(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  const std::string_view suffix = text.substr(end - text.data());
  return error == std::errc() && (suffix.empty() || suffix == "f" || suffix == "F") ? std::optional(value)
                                                                                    : std::nullopt;
}

Scalar wholeScalar(const std::string& name, std::string_view text, Wide value, const SourceType& type) {
  const std::int64_t bits = type.kind == SourceType::Kind::Boolean ? 1 : 8 * type.sizeBytes;
  const bool isSigned = type.kind == SourceType::Kind::Signed;
  const Wide least = isSigned ? -(Wide{1} << (bits - 1)) : 0, most = (Wide{1} << (bits - isSigned)) - 1;
  if (value < least || value > most) {
    throw Refusal(say("%1 is of type %2, which holds %3 to %4, so it cannot be %5.", name, type.name,
                      static_cast<std::int64_t>(least), static_cast<std::uint64_t>(most), text),
                  Culprit::named(name));
  }
  // No DataType is a 16-bit integer, and a launch needs only the bytes.
  return {type.dataType.value_or(DataType::F16), static_cast<std::uint64_t>(value & ((Wide{1} << bits) - 1))};
}

}  // namespace

bool guessesTheRest(const UserKernel& kernel) { return std::ranges::count(kernel.arguments, guessTheRest()) > 0; }

std::string givenSpec(const UserKernel& kernel, std::string_view name) {
  const auto given = std::ranges::find(kernel.arguments, name, &Binding::name);
  return given == kernel.arguments.end() ? "" : given->spec;
}

namespace user_kernel {

bool isBufferSpec(std::string_view spec) {
  spec = trimmed(spec);
  return !spec.starts_with('{') && (spec.starts_with('@') || spec.starts_with(kPitched) || contains(spec, "["));
}

BufferSpec parseBufferSpec(const std::string& name, std::string_view spec) {
  std::string_view rest = trimmed(spec);
  BufferSpec buffer{.pitched = rest.starts_with(kPitched)};
  if (buffer.pitched) rest.remove_prefix(kPitched.size());
  if (rest.starts_with('@')) {
    buffer.fill = parseFill(rest);
    return buffer;
  }
  const std::string_view tail = trimmed(after(rest, "]"));
  if (!contains(after(rest, "["), "]") || (!tail.empty() && !tail.starts_with(':'))) {
    throw Refusal(say("%1 = “%2” is not a buffer. Write it as f32[100], f32[40,70]:random, pitched:f32[40,70] or "
                      "@FILE.",
                      name, spec),
                  Culprit::named(name));
  }
  const std::string_view typeName = trimmed(before(rest, "["));
  buffer.type = fromName<DataType>(typeName);
  if (!buffer.type) {
    throw Refusal(say("%1 has the unknown type “%2”. The types are: %3.", name, typeName,
                      listOf(namesOf(DataType{}), std::identity())),
                  Culprit::named(name));
  }
  for (const std::string_view size : splitAt(between(rest, "[", "]"), ',')) buffer.sizes.emplace_back(trimmed(size));
  try {
    if (!tail.empty()) buffer.fill = parseFill(tail.substr(1));
  } catch (const Refusal& why) {
    throw Refusal(say("%1: %2", name, why.message()), Culprit::named(name));
  }
  return buffer;
}

std::vector<std::string_view> fieldsOf(const std::string& name, std::string_view spec) {
  std::vector<std::string_view> fields;
  int depth = 0;
  for (std::size_t start = 1, at = 0; at < spec.size() && depth <= kMaxNesting; ++at) {
    const char letter = spec[at];
    if (depth == 1 && (letter == ',' || letter == '}')) {
      fields.push_back(trimmed(spec.substr(start, at - start)));
      start = at + 1;
    }
    depth += (letter == '{' || letter == '[') - (letter == '}' || letter == ']');
    if (depth > 0) continue;
    if (letter != '}' || at + 1 != spec.size()) break;
    if (fields.back().empty()) fields.pop_back();
    return fields;
  }
  throw Refusal(say("The braces of %1 do not match, or nest more than %2 deep.", name, kMaxNesting),
                Culprit::named(name));
}

std::optional<Scalar> parseScalar(const std::string& name, std::string_view text, const SourceType& type) {
  if (type.kind == SourceType::Kind::Other || type.sizeBytes > 8 ||
      (type.kind == SourceType::Kind::Real && !type.dataType)) {
    throw Refusal(say("%1 is of type %2, which cannot be given a value here.", name, type.name), Culprit::named(name));
  }
  const std::optional<Wide> whole = text == "true" ? 1 : text == "false" ? 0 : parseWhole(text);
  std::optional<double> real = parseReal(text);
  if (!real && whole) real = static_cast<double>(*whole);
  if (!real) return std::nullopt;
  if (type.kind == SourceType::Kind::Real) {
    if (std::isfinite(*real) && std::isinf(roundTo(*type.dataType, *real))) {
      throw Refusal(say("%1 is of type %2, for which %3 is too large.", name, type.name, text), Culprit::named(name));
    }
    return Scalar::of(*type.dataType, *real);
  }
  if (!whole && std::trunc(*real) != *real) {
    throw Refusal(say("%1 is of type %2, so it must be a whole number, not %3.", name, type.name, text),
                  Culprit::named(name));
  }
  return wholeScalar(name, text, whole ? *whole : static_cast<Wide>(std::clamp(*real, -1e30, 1e30)), type);
}

std::string formatScalar(const Scalar& scalar) {
  const double value = loadValue(scalar.type, reinterpret_cast<const std::byte*>(&scalar.bits));
  if (scalar.type == DataType::U64) return std::to_string(scalar.bits);
  if (scalar.type == DataType::I64) return std::to_string(static_cast<std::int64_t>(scalar.bits));
  return isInteger(scalar.type) ? std::to_string(static_cast<std::int64_t>(value)) : formatValue(value);
}

std::string formatFields(const SourceType& type) {
  if (type.kind == SourceType::Kind::Array) return type.name;
  std::string text = "{";
  return text.append(listOf(type.members, &SourceType::Member::name).english()).append("}");
}

}  // namespace user_kernel
}  // namespace warpglass
