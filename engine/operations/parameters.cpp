// Parameters: how operations declare them, and how the user's values are checked.
#include <algorithm>
#include <cmath>

#include "core/arithmetic.h"
#include "core/strings.h"
#include "operations/operation.h"

namespace warpglass::operations {
namespace {

/// A whole number too long for 64 bits arrives as text, and comes back as an infinity.
std::optional<double> numberIn(const Value& value) {
  if (const auto* whole = std::get_if<std::int64_t>(&value)) return static_cast<double>(*whole);
  if (const auto* real = std::get_if<double>(&value)) return *real;
  std::string_view digits = std::get<std::string>(value);
  const bool negative = digits.starts_with('-');
  digits.remove_prefix(negative ? 1 : 0);
  if (digits.size() < 19 || digits.find_first_not_of("0123456789") != std::string_view::npos) return std::nullopt;
  return negative ? -HUGE_VAL : HUGE_VAL;
}

std::int64_t checkedWhole(const ParameterInfo& parameter, const Value& value) {
  const std::string& name = parameter.name;
  const std::string given = formatValue(value);
  const std::optional<double> number = numberIn(value);
  if (!number || *number != std::floor(*number)) {
    throw Refusal(say("%1 must be a whole number, not “%2”.", name, given), Culprit::named(name));
  }
  if (*number < static_cast<double>(parameter.minimum)) {
    throw Refusal(say("%1 must be at least %2, not %3.", name, parameter.minimum, given), Culprit::named(name));
  }
  if (*number >= static_cast<double>(kSaturated)) {
    throw Refusal(say("%1 = %2 is too large for any memory.", name, given), Culprit::named(name));
  }
  const auto* exact = std::get_if<std::int64_t>(&value);
  return exact ? *exact : static_cast<std::int64_t>(*number);
}

double checkedReal(const ParameterInfo& parameter, const Value& value) {
  const std::optional<double> number = numberIn(value);
  if (!number || !std::isfinite(*number)) {
    throw Refusal(say("%1 must be a finite number, not “%2”.", parameter.name, formatValue(value)),
                  Culprit::named(parameter.name));
  }
  return *number;
}

std::string checkedChoice(const ParameterInfo& parameter, const Value& value) {
  std::string given = formatValue(value);
  if (std::ranges::find(parameter.choices, given) != parameter.choices.end()) return given;
  throw Refusal(
      say("%1 cannot be “%2”. Choose from: %3.", parameter.name, given, listOf(parameter.choices, std::identity())),
      Culprit::named(parameter.name));
}

Value checked(const ParameterInfo& parameter, const Value& value) {
  if (parameter.kind == ParameterInfo::Kind::Real) return checkedReal(parameter, value);
  if (parameter.kind == ParameterInfo::Kind::Choice) return checkedChoice(parameter, value);
  return checkedWhole(parameter, value);
}

}  // namespace

ParameterInfo sizeParameter(std::string name, std::int64_t byDefault, Text label, Text help) {
  return {std::move(name), ParameterInfo::Kind::Size, std::move(help), byDefault, 1, {}, std::move(label)};
}

ParameterInfo integerParameter(std::string name, std::optional<Value> byDefault, std::int64_t minimum, Text label,
                               Text help) {
  return {std::move(name), ParameterInfo::Kind::Integer, std::move(help), std::move(byDefault), minimum, {},
          std::move(label)};
}

ParameterInfo realParameter(std::string name, double byDefault, Text label, Text help) {
  return {std::move(name), ParameterInfo::Kind::Real, std::move(help), byDefault, 0, {}, std::move(label)};
}

ParameterInfo choiceParameter(std::string name, std::span<const std::string_view> choices, Text label, Text help) {
  return {std::move(name),
          ParameterInfo::Kind::Choice,
          std::move(help),
          std::string(choices.front()),
          0,
          std::vector<std::string>(choices.begin(), choices.end()),
          std::move(label)};
}

ParameterInfo typeParameter() {
  std::vector<std::string_view> names;
  for (const DataType type : allTypes()) names.push_back(nameOf(type));
  return choiceParameter(kTypeParameter, names, say("Type"),
                         say("The type of the elements. Sixteen-bit types are summed in f32, and integers wrap."));
}

ParameterInfo floatTypeParameter() {
  ParameterInfo parameter = typeParameter();
  std::erase(parameter.choices, nameOf(DataType::I32));
  parameter.help = say("The type of the elements. Sixteen-bit types are summed in f32.");
  return parameter;
}

ParameterInfo advanced(ParameterInfo parameter, std::vector<std::string> onlyFor) {
  parameter.advanced = true;
  parameter.onlyFor = std::move(onlyFor);
  return parameter;
}

std::map<std::string, Value> resolveParameters(const OperationInfo& operation,
                                               const std::map<std::string, Value>& given) {
  std::map<std::string, Value> resolved;
  for (const auto& [name, value] : given) {
    const auto parameter = std::ranges::find(operation.parameters, name, &ParameterInfo::name);
    if (parameter == operation.parameters.end()) {
      throw Refusal(say("%1 has no parameter “%2”. It has: %3.", operation.name, name,
                        listOf(operation.parameters, &ParameterInfo::name)),
                    Culprit::named(name));
    }
    resolved.emplace(name, checked(*parameter, value));
  }
  for (const ParameterInfo& parameter : operation.parameters) {
    if (parameter.byDefault) resolved.try_emplace(parameter.name, *parameter.byDefault);
  }
  return resolved;
}

}  // namespace warpglass::operations
