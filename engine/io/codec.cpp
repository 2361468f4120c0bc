#include "io/codec.h"

#include <cctype>

#include "core/arithmetic.h"
#include "warpglass/program.h"
#include "warpglass/result.h"

namespace warpglass::codec {
namespace {

/// For a value that is written as the command line spells it.
template <class Parse>
auto parseString(const In& in, const Parse& parse) {
  const std::string& text = in.asString();
  try {
    return parse(text);
  } catch (const Refusal& refusal) {
    in.refuse(refusal.message());
  }
}

/// Whoever wrote a file has no say in what its program may do.
void dropRights(UserProgram& program) {
  program.confined = true;
  program.inheritsInput = false;
}

}  // namespace

Keys keysFrom(std::string_view fieldNames) {
  Keys keys(fieldNames.empty() ? 0 : 1);
  for (const unsigned char c : fieldNames) {
    if (c == ',') keys.emplace_back();
    if (std::isupper(c)) keys.back() += '_';
    if (std::isalnum(c)) keys.back() += static_cast<char>(std::tolower(c));
  }
  return keys;
}

std::optional<std::size_t> findKey(const In& member, const Keys& keys) {
  if (const auto found = std::ranges::find(keys, member.key()); found != keys.end()) return found - keys.begin();
  if (member.unknownKeys() == UnknownKeys::Ignore) return std::nullopt;
  std::vector<Text> known;
  for (const std::string& key : keys) known.push_back(verbatim(key));
  member.refuse(say("There is no such key. The keys here are %1.", joined(known)));
}

void checkFileKind(const In& in, const FileKind& kind) {
  const std::optional<In> format = in.find("format"), version = in.find("version");
  if (kind.mustDeclare && (!format || !version)) {
    in.refuse(say("It does not give its format as \"%1\", with a version.", kind.format));
  }
  if (format) format->asChoice({&kind.format, 1});
  const std::int64_t given = version ? version->asInteger(1, std::numeric_limits<int>::max()) : kind.version;
  if (given > kind.version) {
    in.refuse(say("A newer Warpglass wrote it, in version %1 of the format; this one reads up to version %2.", given,
                  kind.version));
  }
}

// Verbatim text is a string. A pattern is a list of itself and its arguments.
void encode(const Out& out, const Text& value) {
  if (value.verbatim) return out.setString(value.pattern);
  out.setArray(value.arguments.size() + 1);
  out.element().setString(value.pattern);
  for (const Text& argument : value.arguments) encode(out.element(), argument);
}

void decode(const In& in, Text& value) {
  if (in.kind() != Kind::Array) {
    value = verbatim(in.asString());
    return;
  }
  value = {in.element(0).asString(), std::vector<Text>(in.elementCount() - 1)};
  for (std::size_t i = 0; i < value.arguments.size(); ++i) decode(in.element(i + 1), value.arguments[i]);
}

void encode(const Out& out, const Dim3& value) { encode(out, std::array{value.x, value.y, value.z}); }

void decode(const In& in, Dim3& value) {
  value = {};
  if (in.kind() != Kind::Array) return decode(in, value.x);
  const std::size_t axes = in.elementCount();
  if (axes < 1 || axes > 3) in.refuse(say("Expected one to three numbers, but found %1.", axes));
  for (std::size_t axis = 0; axis < axes; ++axis) decode(in.element(axis), value[static_cast<int>(axis)]);
}

void encode(const Out& out, const Fill& value) {
  if (value.contents) return encodeStruct(out, value);
  if (value.kind != Fill::Kind::List) return out.setString(formatFill(value));
  out.setArray(value.values.size());
  for (const double element : value.values) out.element().setReal(element);
}

void decode(const In& in, Fill& value) {
  if (in.kind() == Kind::Object) return decodeStruct(in, value);
  if (in.kind() == Kind::Array) {
    value = {Fill::Kind::List};
    return decode(in, value.values);
  }
  value = parseString(in, parseFill);
}

void encode(const Out& out, const Binding& value) {
  if (value.name.find('=') != std::string::npos) return encodeStruct(out, value);
  out.setString(value.name + '=' + value.spec);
}

void decode(const In& in, Binding& value) {
  if (in.kind() == Kind::Object) return decodeStruct(in, value);
  const std::string& text = in.asString();
  const std::size_t equals = text.find('=');
  if (equals == std::string::npos) in.refuse(say("Expected %1, but found %2.", "NAME=SPEC", text));
  value = {text.substr(0, equals), text.substr(equals + 1)};
}

void encode(const Out& out, const DeviceChoice& value) {
  value.card.empty() ? out.setString(formatDeviceChoice(value)) : encodeStruct(out, value);
}

void decode(const In& in, DeviceChoice& value) {
  if (in.kind() != Kind::Object) {
    value = parseString(in, parseDeviceChoice);
    return;
  }
  decodeStruct(in, value);
  if (value.index < 0) in.refuse(say("“%1” is not a device. Use auto, gpu, gpu:N or sim.", formatDeviceChoice(value)));
}

void decode(const In& in, Array& value) {
  decodeStruct(in, value);
  std::int64_t bytes = sizeOf(value.type);
  for (const std::int64_t size : value.shape) bytes = saturatingProduct({bytes, std::max<std::int64_t>(size, 0)});
  if (bytes != std::ssize(value.bytes)) {
    in.refuse(
        say("The shape %1 needs %2 bytes, but there are %3.", formatShape(value.shape), bytes, value.bytes.size()));
  }
}

// JSON holds only UTF-8, so a program's binary data goes as bytes. By hand, a file may be given by its name alone.
void encode(const Out& out, const SourceFile& value) {
  if (out.format() == Format::Cbor || isUtf8(value.text)) return encodeStruct(out, value);
  out.setObject(2);
  out.member("name").setString(value.name);
  out.member("bytes").setBytes(std::as_bytes(std::span(value.text)));
}

void decode(const In& in, SourceFile& value) {
  if (in.kind() == Kind::String) {
    value = {in.asString()};
    return;
  }
  Keys keys = keysOf<SourceFile>();
  keys.emplace_back("bytes");
  decodeStruct(in, value, keys);
  if (const std::optional<In> packed = in.find("bytes")) {
    const std::vector<std::byte> bytes = packed->asBytes();
    value.text.assign(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  }
}

void encode(const Out& out, const UserProgram& value) {
  UserProgram written = value;
  if (out.format() != Format::Cbor) dropRights(written);
  encodeStruct(out, written);
}

void decode(const In& in, UserProgram& value) {
  decodeStruct(in, value);
  if (in.format() != Format::Cbor) dropRights(value);
}

void encode(const Out& out, const std::shared_ptr<const ProgramRun>& value) {
  if (value) encodeStruct(out, *value);
}

void decode(const In& in, std::shared_ptr<const ProgramRun>& value) {
  value = nullptr;
  if (in.kind() == Kind::Null) return;
  ProgramRun run;
  decodeStruct(in, run);
  value = std::make_shared<const ProgramRun>(std::move(run));
}

void encode(const Out& out, const Experiment& value) { encodeStruct(out, value); }
void decode(const In& in, Experiment& value) { decodeStruct(in, value); }
void encode(const Out& out, const Result& value) { encodeStruct(out, value); }
void decode(const In& in, Result& value) { decodeStruct(in, value); }

}  // namespace warpglass::codec
