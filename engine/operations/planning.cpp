#include "operations/planning.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "operations/tensors.h"
#include "warpglass/catalog.h"

namespace warpglass::operations {

std::int64_t Planning::whole(const std::string& name) const {
  return std::get<std::int64_t>(plan.experiment.parameters.at(name));
}

double Planning::real(const std::string& name) const { return std::get<double>(plan.experiment.parameters.at(name)); }

DataType Planning::type() const {
  return plan.experiment.parameters.contains(kTypeParameter) ? choice<DataType>(kTypeParameter) : onlyType;
}

std::int64_t Planning::wholeOr(const std::string& name, std::int64_t byDefault) {
  plan.experiment.parameters.try_emplace(name, byDefault);
  return whole(name);
}

double Planning::factor(const std::string& name) const {
  const double given = real(name);
  const DataType held = isInteger(type()) ? type() : sumType(type());
  const double rounded = roundTo(held, given);
  if (isInteger(held) && rounded != given) {
    throw Refusal(say("%1 = %2 must be a whole number that fits %3, because the type is an integer.", name,
                      formatValue(given), nameOf(held)),
                  Culprit::named(name));
  }
  if (std::isinf(rounded)) {
    throw Refusal(say("%1 = %2 is too large for %3.", name, formatValue(given), nameOf(held)), Culprit::named(name));
  }
  return rounded;
}

Pointer Planning::add(TensorInfo tensor) {
  if (const auto given = plan.experiment.inputs.find(tensor.name); given != plan.experiment.inputs.end()) {
    plan.fills.insert(*given);
  } else if (tensor.role != Role::Output) {
    plan.fills.emplace(tensor.name, Fill{});
  }
  if (tensor.isWritten() && plan.output.empty()) {
    plan.output = tensor.name;
    if (isPitched(tensor)) {
      const Axis& rows = tensor.axes[tensor.axes.size() - 2];
      plan.details["pitch_bytes"] = rows.strideBytes;
      plan.details["slice_pitch_bytes"] = tensor.axes.size() > 2 ? tensor.axes.front().strideBytes : tensor.sizeBytes;
    }
  }
  plan.tensors.push_back(std::move(tensor));
  return {plan.tensors.size() - 1};
}

Pointer Planning::scratch(std::string name, DataType type, std::int64_t elements) {
  plan.tensors.push_back(vectorTensor({std::move(name), type, Role::Scratch}, elements));
  return {plan.tensors.size() - 1};
}

int Planning::leadingDimension(std::string_view name) const {
  const TensorInfo& matrix = tensor(name);
  const std::int64_t elements =
      std::max(matrix.axes.back().strideBytes, matrix.axes[matrix.axes.size() - 2].strideBytes) / sizeOf(matrix.type);
  refuseBeyondInt("ld" + matrix.name, elements);
  return static_cast<int>(elements);
}

void Planning::expect(std::string tensor, std::int64_t chain, Terms terms, decltype(Expectation::compute) compute) {
  plan.accuracy.accumulator = sumType(type());
  plan.accuracy.chain = std::max(plan.accuracy.chain, chain);
  Expectation& expectation = plan.expectations.emplace_back(Expectation{std::move(tensor), std::move(compute)});
  std::erase_if(terms.addends, [](const Terms::Addend& addend) { return addend.scale == 0; });
  expectation.terms = std::move(terms);
  if (isInteger(type())) expectation.source = say("exact integers on the CPU");
}

Multiplying Planning::multiplying() const {
  return type() == DataType::F64 && !plan.device.isGpu() ? Multiplying::ByLoops : Multiplying::ByBlas;
}

void Planning::countWork(double flops) {
  plan.work = {.flops = flops};
  for (const TensorInfo& each : plan.tensors) {
    const double passes = each.role == Role::InOut ? 2 : 1;
    plan.work.bytes += passes * static_cast<double>(each.elements()) * static_cast<double>(sizeOf(each.type));
  }
}

Argument Planning::argument(std::string_view name) const {
  const std::string label(name);
  if (const auto found = plan.experiment.parameters.find(label); found != plan.experiment.parameters.end()) {
    if (std::holds_alternative<double>(found->second)) return {label, Scalar::of(sumType(type()), factor(label))};
    return integerArgument(label, whole(label));
  }
  if (name.starts_with("ld")) return integerArgument(label, leadingDimension(name.substr(2)));
  if (constexpr std::string_view kPitch = "Pitch"; name.ends_with(kPitch)) {
    name.remove_suffix(kPitch.size());
    return {label, Scalar::of(DataType::U64, static_cast<double>(leadingDimension(name) * sizeOf(tensor(name).type)))};
  }
  return {label, plan.pointerTo(name)};
}

std::vector<Argument> Planning::arguments(std::initializer_list<std::string_view> names) const {
  std::vector<Argument> all;
  for (const std::string_view name : names) all.push_back(argument(name));
  return all;
}

Argument integerArgument(std::string name, std::int64_t value) {
  refuseBeyondInt(name, value);
  return {std::move(name), Scalar::of(DataType::I32, static_cast<double>(value))};
}

Aggregate integerStruct(std::string typeName, std::initializer_list<std::int64_t> values) {
  Aggregate aggregate{.typeName = std::move(typeName)};
  for (const std::int64_t value : values) {
    aggregate.fields.push_back({aggregate.sizeBytes, Scalar::of(DataType::I32, static_cast<double>(value))});
    aggregate.sizeBytes += sizeof(std::int32_t);
  }
  return aggregate;
}

DataType sumType(DataType type) {
  if (isInteger(type)) return DataType::U32;
  return type == DataType::F64 ? DataType::F64 : DataType::F32;
}

void refuseBeyondInt(const std::string& name, std::int64_t value) {
  constexpr std::int64_t kLimit = std::numeric_limits<int>::max();
  if (value > kLimit)
    throw Refusal(say("%1 = %2 is above the limit of %3.", name, value, grouped(kLimit)), Culprit::named(name));
}

}  // namespace warpglass::operations
