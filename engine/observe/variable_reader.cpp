#include "observe/variable_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

namespace warpglass {
namespace {

constexpr std::int64_t kMostElementsShown = 8;

std::string formatParts(const SourceType& type, std::span<const std::byte> bytes) {
  std::string text;
  const auto add = [&](const std::string& part) { text.append(text.empty() ? "" : ", ").append(part); };
  for (const SourceType::Member& member : type.members) {
    add(formatVariable(*member.type, bytes.subspan(member.offsetBytes)));
  }
  for (std::int64_t index = 0; index < std::min(type.count, kMostElementsShown); ++index) {
    add(formatVariable(*type.element, bytes.subspan(index * type.element->sizeBytes)));
  }
  if (type.count > kMostElementsShown) add("…");
  return fmt::format("{{{}}}", text);
}

}  // namespace

std::optional<std::vector<std::byte>> readVariable(const SourceVariable& variable, const sim::WarpView& warp,
                                                   int lane) {
  const Location* location = variable.locationAt(warp.ptxLine());
  if (!location) return std::nullopt;
  const int frame = warp.callDepth();
  std::uint64_t bits = location->bits;
  std::span<const std::byte> whole = std::as_bytes(std::span(&bits, 1));
  if (location->storage == Location::Storage::Register) {
    const std::optional<int> number = warp.findRegister(frame, location->place);
    if (!number) return std::nullopt;
    bits = warp.registerBits(frame, *number, lane);
  } else if (location->storage == Location::Storage::Memory) {
    whole = warp.variable(frame, location->place, lane);
  }
  if (location->offsetBytes + variable.type->sizeBytes > std::ssize(whole)) return std::nullopt;
  const auto value = whole.subspan(location->offsetBytes, variable.type->sizeBytes);
  return std::vector(value.begin(), value.end());
}

std::string formatVariable(const SourceType& type, std::span<const std::byte> bytes) {
  using Kind = SourceType::Kind;
  if (type.kind == Kind::Other || type.sizeBytes > std::ssize(bytes)) return "?";
  if (type.kind == Kind::Array || type.kind == Kind::Struct) return formatParts(type, bytes);
  if (type.sizeBytes > 8 || type.sizeBytes < 1) return "?";
  if (type.kind == Kind::Real) return fmt::format("{:.7g}", loadValue(*type.dataType, bytes.data()));
  std::uint64_t bits = 0;
  std::memcpy(&bits, bytes.data(), type.sizeBytes);
  if (type.kind == Kind::Boolean) return bits != 0 ? "true" : "false";
  if (type.kind == Kind::Pointer) return fmt::format("{:#x}", bits);
  const std::int64_t spare = 64 - 8 * type.sizeBytes;
  return type.kind == Kind::Signed ? std::to_string(static_cast<std::int64_t>(bits << spare) >> spare)
                                   : std::to_string(bits);
}

}  // namespace warpglass
