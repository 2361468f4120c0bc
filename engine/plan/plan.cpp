#include "plan/plan.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace warpglass {
namespace {

struct ArgumentEncoder {
  std::span<const std::uint64_t> addresses;

  std::vector<std::byte> operator()(const Scalar& scalar) const {
    const auto bytes = std::as_bytes(std::span(&scalar.bits, 1)).first(sizeOf(scalar.type));
    return {bytes.begin(), bytes.end()};
  }
  std::vector<std::byte> operator()(const Pointer& pointer) const {
    return (*this)(Scalar{DataType::U64, addresses[pointer.tensor] + pointer.offsetBytes});
  }
  std::vector<std::byte> operator()(const Aggregate& aggregate) const {
    std::vector<std::byte> bytes(aggregate.sizeBytes);
    for (const Aggregate::Field& field : aggregate.fields) {
      const std::vector<std::byte> value = std::visit(*this, field.value);
      if (field.offsetBytes + std::ssize(value) > aggregate.sizeBytes) {
        throw std::logic_error("A field lies outside " + aggregate.typeName);
      }
      std::ranges::copy(value, bytes.begin() + field.offsetBytes);
    }
    return bytes;
  }
  std::vector<std::byte> operator()(const TensorMap&) const {
    throw Refusal(say("This kernel takes a tensor map, which only a Hopper GPU can use."));
  }
};

}  // namespace

Scalar Scalar::of(DataType type, double value) {
  Scalar scalar{type};
  storeValue(type, reinterpret_cast<std::byte*>(&scalar.bits), value);
  return scalar;
}

std::vector<std::byte> bytesOf(const Argument& argument, std::span<const std::uint64_t> addresses) {
  return std::visit(ArgumentEncoder{addresses}, argument.value);
}

const KernelStep* Plan::mainKernel() const {
  return mainStep < steps.size() ? std::get_if<KernelStep>(&steps[mainStep].action) : nullptr;
}

KernelStep* Plan::mainKernel() { return const_cast<KernelStep*>(std::as_const(*this).mainKernel()); }

std::size_t Plan::tensorIndex(std::string_view name) const {
  std::vector<Text> known;
  for (std::size_t i = 0; i < tensors.size(); ++i) {
    if (tensors[i].name == name) return i;
    known.push_back(verbatim(tensors[i].name));
  }
  if (known.empty())
    throw Refusal(say("There is no tensor named “%1”, nor any other.", name), Culprit::named(std::string(name)));
  throw Refusal(say("There is no tensor named “%1”. There are: %2.", name, joined(known)),
                Culprit::named(std::string(name)));
}

}  // namespace warpglass
