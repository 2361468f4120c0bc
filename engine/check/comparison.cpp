#include "check/comparison.h"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <limits>

#include "check/error_map.h"
#include "check/fills.h"
#include "core/parallel.h"

namespace warpglass {
namespace {

constexpr std::int64_t kPiece = 1 << 16;
constexpr int kOverviewSide = 96;

/// Like std::max, but a NaN wins.
double larger(double a, double b) { return std::isnan(a) || a > b ? a : b; }

bool isWorse(const ElementReport& a, const ElementReport& b) {
  return a.level != b.level ? a.level > b.level : a.error > b.error;
}

}  // namespace

struct Comparison::Totals {
  std::int64_t mismatches = 0, unwritten = 0, notANumber = 0;
  std::optional<std::int64_t> firstMismatch;
  ElementReport worst;
  double maxError = 0, maxReference = 0, maxTolerance = 0;

  void add(const ElementReport& element) {
    if (element.level > level::kAtTolerance) {
      if (mismatches++ == 0) firstMismatch = element.index;
      unwritten += element.level == level::kUnwritten ? 1 : 0;
      notANumber += element.level == level::kNotANumber ? 1 : 0;
    }
    if (isWorse(element, worst)) worst = element;
    if (element.level != level::kUnwritten) maxError = larger(maxError, element.error);
    if (std::isfinite(*element.reference)) {
      maxReference = std::max(maxReference, std::abs(*element.reference));
      maxTolerance = std::max(maxTolerance, element.tolerance);
    }
  }

  void append(const Totals& later) {
    mismatches += later.mismatches;
    unwritten += later.unwritten;
    notANumber += later.notANumber;
    if (!firstMismatch) firstMismatch = later.firstMismatch;
    if (isWorse(later.worst, worst)) worst = later.worst;
    maxError = larger(maxError, later.maxError);
    maxReference = std::max(maxReference, later.maxReference);
    maxTolerance = std::max(maxTolerance, later.maxTolerance);
  }
};

Comparison::Comparison(const TensorView& before, const TensorView& after, std::shared_ptr<const Reference> reference,
                       Tolerance tolerance, const Context& context)
    : before_(before),
      after_(after),
      reference_(std::move(reference)),
      tolerance_(std::move(tolerance)),
      levels_(after.info.elements()) {
  const std::int64_t elements = after.info.elements();
  std::vector<Totals> pieces(divideUp(elements, kPiece));
  std::atomic<std::int64_t> done = 0;
  parallelFor(elements, kPiece, [&](std::int64_t begin, std::int64_t end) {
    context.step(Phase::Compare, static_cast<double>(done.fetch_add(end - begin)) / static_cast<double>(elements));
    pieces[begin / kPiece] = compareRange(begin, end);
  });
  Totals totals;
  for (const Totals& piece : pieces) totals.append(piece);

  const Sheet sheet = sheetOf(after.info);
  check_ = {.tensor = after.info.name,
            .elements = elements,
            .mismatches = totals.mismatches,
            .unwritten = totals.unwritten,
            .notANumber = totals.notANumber,
            .worst = element(totals.worst.index),
            .maxAbsError = totals.maxError,
            .maxRelError = totals.maxError == 0 ? 0 : totals.maxError / totals.maxReference,
            .maxTolerance = totals.maxTolerance,
            .provesLittle = totals.maxError != 0 && totals.maxTolerance > totals.maxReference,
            .toleranceRule = tolerance_.rule,
            .overview = reduceLevels(levels(), sheet, sheet.whole(), kOverviewSide, kOverviewSide)};
  if (totals.firstMismatch) check_.firstMismatch = element(*totals.firstMismatch);
  comparePadding();
}

double Comparison::expected(std::int64_t index) const {
  const double exact = reference_->values()[index];
  return isInteger(after_.info.type) ? roundTo(after_.info.type, exact) : exact;
}

bool Comparison::isUnchanged(std::int64_t index) const {
  const std::int64_t offset = after_.info.byteOffsetOf(index);
  return std::memcmp(before_.bytes + offset, after_.bytes + offset, sizeOf(after_.info.type)) == 0;
}

ElementReport Comparison::judge(std::int64_t index, double value) const {
  const DataType type = after_.info.type;
  const double expected = this->expected(index);
  ElementReport report{.index = index, .value = value, .reference = expected, .level = level::kExact};
  report.tolerance = tolerance_.at(expected, reference_->magnitude(index));
  if (value == expected || value == roundTo(type, expected)) return report;

  report.error = std::abs(value - expected);
  const bool finite = std::isfinite(value) && std::isfinite(expected);
  if (finite && report.error <= report.tolerance) {
    report.level = level::ofRatio(report.error / report.tolerance);
    return report;
  }

  // Any other old value may have been stored again. The poison is a NaN too, and must not pass for an expected one.
  if (isPoison(type, after_.bytes + after_.info.byteOffsetOf(index)) && isUnchanged(index)) {
    report.level = level::kUnwritten;
  } else if (std::isnan(value) && std::isnan(expected)) {
    report.error = 0;
  } else if (std::isnan(value)) {
    report.level = level::kNotANumber;
  } else {
    if (!finite) report.error = std::numeric_limits<double>::infinity();
    report.level = finite ? level::ofRatio(report.error / report.tolerance) : level::kFarOut;
  }
  return report;
}

Comparison::Totals Comparison::compareRange(std::int64_t begin, std::int64_t end) {
  std::vector<double> values(end - begin);
  after_.read(begin, values);
  const auto levels = levels_.as<ErrorLevel>();
  Totals totals;
  for (std::int64_t index = begin; index < end; ++index) {
    const ElementReport report = judge(index, values[index - begin]);
    levels[index] = report.level;
    totals.add(report);
  }
  return totals;
}

void Comparison::comparePadding() {
  forEachPadding(after_.info, [&](std::int64_t begin, std::int64_t end) {
    if (std::memcmp(before_.bytes + begin, after_.bytes + begin, end - begin) == 0) return;
    for (std::int64_t offset = begin; offset < end; ++offset) {
      if (before_.bytes[offset] != after_.bytes[offset] && check_.damagedPaddingBytes++ == 0) {
        firstDamagedPaddingByte_ = offset;
      }
    }
  });
}

ElementReport Comparison::element(std::int64_t index) const {
  ElementReport report = judge(index, after_.at(index));
  report.before = before_.at(index);
  return report;
}

}  // namespace warpglass
