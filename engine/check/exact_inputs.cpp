#include "check/exact_inputs.h"

#include <algorithm>
#include <cmath>

#include "check/fills.h"
#include "core/parallel.h"

namespace warpglass {
namespace {

/// No kernel is taken to sum in anything coarser, whatever the tensors' type.
constexpr DataType kCoarsest = DataType::BF16;
constexpr int kLargestAddend = 7, kLargestPositive = 4;
/// A counterweight and the terms that it balances. A prime, so that no tile holds whole stretches.
constexpr std::int64_t kStretch = 31;

/// From 1 to `largest`.
double countOf(std::uint64_t bits, int largest) { return static_cast<double>((bits >> 1) % largest + 1); }
double signedCountOf(std::uint64_t bits, int largest) { return (bits % 2 == 0 ? 1 : -1) * countOf(bits, largest); }

/// The largest power of two that divides a number other than 0.
double quantumOf(double number) {
  double quantum = std::exp2(std::ilogb(number));
  while (std::fmod(number, quantum) != 0) quantum /= 2;
  return quantum;
}

}  // namespace

ExactInputs::ExactInputs(Terms terms, DataType type, Pattern pattern)
    : terms_(std::move(terms)), type_(type), pattern_(pattern), end_(terms_.count) {}

std::vector<ExactInputs> ExactInputs::setsFor(const Terms& terms, DataType type) {
  if (terms.factor.empty() || terms.alpha == 0) return {{{terms.addends}, type, Pattern::Signed}};
  return {{terms, type, Pattern::Signed}, {terms, type, Pattern::Balanced}};
}

std::vector<std::string> ExactInputs::operands() const {
  std::vector<std::string> names{terms_.factor, terms_.partner};
  for (const Terms::Addend& addend : terms_.addends) names.push_back(addend.tensor);
  std::erase(names, "");
  return names;
}

/// A product that is stored in 16 bits shows a lost 1 only while it is small.
int ExactInputs::largestFactor() const { return terms_.partner.empty() ? 15 : largestPartner(); }
int ExactInputs::largestPartner() const { return terms_.partner.empty() || sizeOf(type_) == 2 ? 1 : 4; }

double ExactInputs::factorAt(std::int64_t index) const {
  const std::int64_t term = index / terms_.step % terms_.count;
  if (term < begin_ || term >= end_) return 0;
  const auto bitsBefore = [&](std::int64_t terms) { return randomBits(0, index - terms * terms_.step); };
  if (pattern_ == Pattern::Signed) return signedCountOf(bitsBefore(0), largestFactor());

  // A positive sum gets through a ReLU.
  const double sign = std::copysign(1, terms_.alpha);
  if (term % kStretch != kStretch - 1) return sign * countOf(bitsBefore(0), kLargestPositive);
  double balanced = 0;
  for (std::int64_t before = 1; before < kStretch; ++before) balanced += countOf(bitsBefore(before), kLargestPositive);
  return -sign * balanced;
}

double ExactInputs::valueOf(const std::string& operand, std::uint64_t key, std::int64_t index) const {
  if (operand == terms_.factor) return factorAt(index);
  if (operand != terms_.partner) return withAddends_ ? countOf(randomBits(key, index), kLargestAddend) : 0;
  return pattern_ == Pattern::Balanced ? 1 : signedCountOf(randomBits(key, index), largestPartner());
}

void ExactInputs::write(const TensorInfo& operand, std::byte* bytes, const Context& context) const {
  const std::uint64_t key = randomKey(0, operand.name);
  parallelFor(operand.elements(), 1 << 16, [&](std::int64_t begin, std::int64_t end) {
    context.throwIfStopped();
    std::vector<double> values(end - begin);
    for (std::int64_t index = begin; index < end; ++index) values[index - begin] = valueOf(operand.name, key, index);
    writeValues(operand, bytes, begin, values);
  });
}

/// Of any choice of the terms, with their factors: no more than all those of one sign.
double ExactInputs::largestPartialSum(std::int64_t terms) const {
  const std::int64_t ofTerms = pattern_ == Pattern::Signed ? terms * largestFactor() * largestPartner()
                                                           : (terms + kStretch - 1) * kLargestPositive;
  double largest = std::abs(terms_.alpha) * static_cast<double>(ofTerms);
  if (!withAddends_) return largest;
  for (const Terms::Addend& addend : terms_.addends) largest += std::abs(addend.scale) * kLargestAddend;
  return largest;
}

bool ExactInputs::isExact(std::int64_t terms) const {
  double quantum = quantumOf(terms_.alpha);
  for (const Terms::Addend& addend : terms_.addends) {
    if (withAddends_) quantum = std::min(quantum, quantumOf(addend.scale));
  }
  return quantum >= smallestSubnormal(type_) && largestPartialSum(terms) * unitRoundoff(kCoarsest) <= quantum;
}

Tolerance ExactInputs::suspicion() const {
  if (isInteger(type_)) return {.rule = say("Integers must be exact.")};
  if (terms_.count == 0) {
    const double factor = 8 * unitRoundoff(type_);
    return {.ofMagnitude = factor,
            .absolute = 2 * smallestSubnormal(type_),
            .rule = say("%1·S, where S sums the terms' magnitudes.", roughly(factor))};
  }
  // Not 0, since Winograd's transforms and the like round even whole numbers.
  return {.ofValue = isExact(1) ? 0 : 2 * unitRoundoff(type_),
          .atLeast = std::abs(terms_.alpha) / 2,
          .rule = say("Half of the smallest term, since these inputs leave nothing to round.")};
}

std::optional<Tolerance> ExactInputs::proof() const {
  if (isInteger(type_) || terms_.count == 0) return suspicion();
  const std::int64_t terms = end_ - begin_;
  if (std::isinf(roundTo(type_, largestPartialSum(terms)))) return std::nullopt;
  if (isExact(terms)) return suspicion();

  // With an alpha such as 0.3, each step may round. That is bounded, and for a few terms it stays below one of them.
  const auto roundings = static_cast<double>(terms + 3);
  const double drift = roundings * unitRoundoff(kCoarsest);
  if (drift > 0.125) return std::nullopt;
  const double factor = drift / (1 - drift);
  return Tolerance{.ofMagnitude = factor,
                   .absolute = roundings * smallestSubnormal(type_),
                   .atLeast = std::abs(terms_.alpha) / 2,
                   .rule = say("%1·S, where S sums the terms' magnitudes.", roughly(factor))};
}

std::vector<ExactInputs> ExactInputs::narrower() const {
  std::vector<ExactInputs> sets;
  if (terms_.count == 0) return sets;
  if (withAddends_ && !terms_.addends.empty() && !isExact(1)) sets.emplace_back(*this).withAddends_ = false;
  if (end_ - begin_ > 1) {
    const std::int64_t middle = begin_ + (end_ - begin_) / 2;
    sets.emplace_back(*this).end_ = middle;
    sets.emplace_back(*this).begin_ = middle;
  }
  return sets;
}

Text ExactInputs::describe() const {
  std::vector<Text> names;
  for (const std::string& name : operands()) names.push_back(verbatim("“" + name + "”"));
  if (end_ - begin_ == terms_.count) return say("small whole numbers in %1", joined(names));
  if (end_ - begin_ == 1) {
    return say("small whole numbers in %1, with every term 0 but number %2", joined(names), grouped(begin_));
  }
  return say("small whole numbers in %1, with every term 0 but numbers %2 to %3", joined(names), grouped(begin_),
             grouped(end_ - 1));
}

}  // namespace warpglass
