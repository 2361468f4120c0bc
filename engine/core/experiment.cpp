#include "warpglass/experiment.h"

#include <fmt/ranges.h>

#include <charconv>

#include "core/strings.h"

namespace warpglass {
namespace {

template <class Number>
std::optional<Number> parseNumber(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

std::vector<double> parseList(std::string_view list, std::string_view fill) {
  std::vector<double> values;
  for (const std::string_view piece : splitAt(list, ',')) {
    const std::string_view item = trimmed(piece);
    const auto value = parseNumber<double>(item);
    if (!value && list == fill && item == list) {
      throw Refusal(
          say("“%1” is not a fill. Use random, zeros, ones, iota, const:V, a list such as 1,2,3, or @FILE.", fill));
    }
    if (!value) throw Refusal(say("Value %1 of the fill, “%2”, is not a number.", values.size() + 1, item));
    values.push_back(*value);
  }
  return values;
}

}  // namespace

Value parseValue(std::string_view text) {
  text = trimmed(text);
  if (const auto whole = parseNumber<std::int64_t>(text)) return *whole;
  const bool onlyDigits = text.find_first_not_of("+-0123456789") == std::string_view::npos;
  if (const auto real = parseNumber<double>(text); real && !onlyDigits) return *real;
  return std::string(text);
}

std::string formatValue(const Value& value) {
  return std::visit([](const auto& held) { return fmt::format("{}", held); }, value);
}

Fill parseFill(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with('@')) return {.kind = Fill::Kind::File, .path = std::string(text.substr(1))};
  if (constexpr std::string_view prefix = "const:"; text.starts_with(prefix)) {
    std::vector<double> values = parseList(text.substr(prefix.size()), text);
    if (values.size() != 1) throw Refusal(say("“%1” has %2 values, but const: takes one.", text, values.size()));
    return {Fill::Kind::Constant, std::move(values)};
  }
  if (const auto kind = fromName<Fill::Kind>(text); kind && *kind < Fill::Kind::Constant) return {*kind};
  return {Fill::Kind::List, parseList(text, text)};
}

std::string formatFill(const Fill& fill) {
  switch (fill.kind) {
    case Fill::Kind::Constant: return fmt::format("const:{}", fmt::join(fill.values, ","));
    case Fill::Kind::List: return fmt::format("{}", fmt::join(fill.values, ","));
    case Fill::Kind::File: return "@" + fill.path;
    default: return std::string(nameOf(fill.kind));
  }
}

bool isCompiledFile(std::string_view fileName) {
  constexpr std::array kExtensions{".cu", ".cpp", ".cc", ".cxx", ".c"};
  return std::ranges::any_of(kExtensions, [&](const char* extension) { return fileName.ends_with(extension); });
}

std::string nameOf(const UserProgram& program) {
  const auto first = std::ranges::find_if(program.files, isCompiledFile, &SourceFile::name);
  const std::string& path =
      program.executable.empty() && first != program.files.end() ? first->name : program.executable;
  return path.substr(path.rfind('/') + 1);
}

DeviceChoice parseDeviceChoice(std::string_view text) {
  if (const auto kind = fromName<DeviceChoice::Kind>(text)) return {*kind};
  if (constexpr std::string_view prefix = "gpu:"; text.starts_with(prefix)) {
    const auto index = parseNumber<int>(text.substr(prefix.size()));
    if (index && *index >= 0) return {DeviceChoice::Kind::Gpu, *index};
  }
  throw Refusal(say("“%1” is not a device. Use auto, gpu, gpu:N or sim.", text), Culprit::Device);
}

std::string formatDeviceChoice(const DeviceChoice& choice) {
  if (choice.kind == DeviceChoice::Kind::Gpu && choice.index != 0) return fmt::format("gpu:{}", choice.index);
  return std::string(nameOf(choice.kind));
}

}  // namespace warpglass
