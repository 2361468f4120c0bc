#include "run/explanation.h"

#include <algorithm>
#include <numeric>

namespace warpglass {
namespace {

bool isMismatch(ErrorLevel errorLevel) { return errorLevel > level::kAtTolerance; }

/// Each finder returns nothing unless its pattern accounts for every mismatch.
class Explainer {
 public:
  Explainer(const Comparison& comparison, const Plan& plan, ExactCheck::Outcome onExactInputs, const Context& context)
      : comparison_(comparison),
        check_(comparison.check()),
        tensor_(comparison.output().info),
        plan_(plan),
        kernel_(plan.mainKernel()),
        onExactInputs_(onExactInputs),
        context_(context) {}

  Text explain() const {
    for (const auto finder : {&Explainer::damagedPadding, &Explainer::unwritten, &Explainer::transposed,
                              &Explainer::partialTiles, &Explainer::lostPrecision}) {
      if (Text text = (this->*finder)(); !text.empty()) return text;
    }
    return firstMismatch();
  }

  bool blamesRounding() const {
    const Text rounding = lostPrecision();
    return !rounding.empty() && rounding == explain();
  }

 private:
  /// Calls `visit(index, coordinates)` for each element in order, until it returns false. True if it never did.
  template <class Visit>
  bool allElements(const Visit& visit) const {
    std::vector<std::int64_t> at(tensor_.axes.size());
    for (std::int64_t index = 0; index < check_.elements; ++index) {
      if (index % (1 << 20) == 0) context_.throwIfStopped();
      if (!visit(index, at)) return false;
      for (std::size_t axis = at.size(); axis-- > 0; at[axis] = 0) {
        if (++at[axis] < tensor_.axes[axis].size) break;
      }
    }
    return true;
  }

  Text damagedPadding() const {
    const auto first = comparison_.firstDamagedPaddingByte();
    if (!first) return {};
    return say(
        "The padding of %1 was overwritten from byte %2 on, and %3 of %4 elements are wrong: the addresses "
        "ignore the gaps in its storage.",
        tensor_.name, grouped(*first), grouped(check_.mismatches), grouped(check_.elements));
  }

  /// How many elements a block is meant to cover along an axis of the grid.
  std::int64_t perBlock(int axis) const {
    if (!plan_.coverage) return kernel_->shape.block[axis];
    return axis < std::ssize(plan_.coverage->axes) ? plan_.coverage->axes[axis].perBlock : 1;
  }

  bool isOneBlockWide(std::int64_t extent) const {
    return std::ranges::any_of(std::array{0, 1, 2},
                               [&](int axis) { return kernel_->shape.grid[axis] > 1 && extent == perBlock(axis); });
  }

  bool isOneGridWide(std::int64_t extent) const {
    return std::ranges::any_of(std::array{0, 1, 2},
                               [&](int axis) { return extent == kernel_->shape.grid[axis] * perBlock(axis); });
  }

  struct Shortfall {
    std::string axis;  ///< Empty where the written elements are simply the first ones.
    std::int64_t written;
  };

  /// Where the written elements end, if they fill a box at the tensor's origin or are its first ones.
  std::vector<Shortfall> shortfalls() const {
    const std::int64_t written = check_.elements - check_.mismatches;
    std::vector<std::int64_t> box(tensor_.axes.size());
    allElements([&](std::int64_t index, const std::vector<std::int64_t>& at) {
      if (isMismatch(comparison_.levels()[index])) return true;
      for (std::size_t axis = 0; axis < at.size(); ++axis) box[axis] = std::max(box[axis], at[axis] + 1);
      return true;
    });
    std::vector<Shortfall> found;
    if (box.size() > 1 && std::reduce(box.begin(), box.end(), std::int64_t{1}, std::multiplies{}) == written) {
      for (std::size_t axis = 0; axis < box.size(); ++axis) {
        if (box[axis] < tensor_.axes[axis].size) found.push_back({tensor_.axes[axis].name, box[axis]});
      }
    }
    const auto follows = [&](const Shortfall& end) {
      return isOneGridWide(end.written) || isOneBlockWide(end.written);
    };
    if (check_.firstMismatch->index == written && (found.empty() || !std::ranges::all_of(found, follows))) {
      return {{"", written}};
    }
    return found;
  }

  static Text placeOf(const Shortfall& end) {
    const std::int64_t last = end.written - 1;
    if (end.axis.empty()) return say("element %1", last);
    if (end.axis == "row") return say("row %1", last);
    if (end.axis == "column") return say("column %1", last);
    return say("%1 = %2", end.axis, last);
  }

  bool isUnchanged(bool whereWrong) const {
    return allElements([&](std::int64_t index, const std::vector<std::int64_t>&) {
      return (whereWrong && !isMismatch(comparison_.levels()[index])) || comparison_.isUnchanged(index);
    });
  }

  /// Only the poison proves that nothing was stored. Another old value counts where it ends as the launch does.
  Text unwritten() const {
    if (check_.unwritten == check_.elements) return say("Nothing was written to %1.", tensor_.name);
    if (!isUnchanged(true)) return {};
    if (isUnchanged(false)) {
      return say("%1 is as it was before the run: the kernel stored the same values there, or none. %2", tensor_.name,
                 firstMismatch());
    }

    const Text some = grouped(check_.mismatches), all = grouped(check_.elements);
    const std::vector<Shortfall> ends = kernel_ ? shortfalls() : std::vector<Shortfall>{};
    const auto each = [&](auto test) {
      return !ends.empty() &&
             std::ranges::all_of(ends, [&](const Shortfall& end) { return (this->*test)(end.written); });
    };
    if (each(&Explainer::isOneGridWide)) {
      if (ends.size() == 1) {
        return say("%1 of %2 elements were never written: the grid stops at %3.", some, all, placeOf(ends[0]));
      }
      return say("%1 of %2 elements were never written: the grid stops at %3 and %4.", some, all,
                 placeOf(ends[ends.size() - 2]), placeOf(ends.back()));
    }
    if (each(&Explainer::isOneBlockWide)) {
      return say("%1 of %2 elements were never written: only the first block's share was, as if blockIdx were ignored.",
                 some, all);
    }
    if (check_.unwritten != check_.mismatches) return {};
    if (Text tiles = partialTiles(); !tiles.empty()) return tiles;
    return say("%1 of %2 elements were never written; the first is %3.", some, all,
               tensor_.formatElement(check_.firstMismatch->index));
  }

  /// Whether the output holds the reference's elements with the roles of rows and columns exchanged.
  bool holdsTranspose(std::int64_t rows, std::int64_t columns) const {
    return allElements([&](std::int64_t index, const std::vector<std::int64_t>&) {
      const ElementReport mirrored = comparison_.element(index % rows * columns + index / rows);
      return std::abs(comparison_.output().at(index) - *mirrored.reference) <= mirrored.tolerance;
    });
  }

  Text transposed() const {
    if (tensor_.axes.size() != 2) return {};
    const std::int64_t rows = tensor_.axes[0].size, columns = tensor_.axes[1].size;
    if (!holdsTranspose(rows, columns) && !holdsTranspose(columns, rows)) return {};
    return say("%1 holds the transpose of the right answer: rows and columns are swapped.", tensor_.name);
  }

  /// The tiles that a block may cover, along each axis of the output. Of the user's kernel only the block is known.
  std::vector<std::vector<std::int64_t>> likelyTiles() const {
    if (!kernel_ || tensor_.name != plan_.output) return {};
    if (plan_.coverage) {
      std::vector<std::int64_t> tile(tensor_.axes.size(), 1);
      for (const Coverage::Extent& extent : plan_.coverage->axes) {
        if (extent.outputAxis) tile[*extent.outputAxis] = extent.perBlock;
      }
      return {tile};
    }
    const Dim3& block = kernel_->shape.block;
    if (plan_.experiment.is<BuiltIn>() || tensor_.axes.size() > 2) return {};
    if (tensor_.axes.size() == 2) return {{block.y, block.x}, {block.x, block.y}};
    return {std::vector(tensor_.axes.size(), block.volume())};
  }

  Text partialTiles() const {
    for (const std::vector<std::int64_t>& tile : likelyTiles()) {
      if (Text text = partialTilesOf(tile); !text.empty()) return text;
    }
    return {};
  }

  Text partialTilesOf(const std::vector<std::int64_t>& tile) const {
    std::vector<std::int64_t> whole(tile.size());
    std::int64_t inWholeTiles = 1;
    for (std::size_t axis = 0; axis < tile.size(); ++axis) {
      whole[axis] = tensor_.axes[axis].size / tile[axis] * tile[axis];
      inWholeTiles *= whole[axis];
    }
    // A few strays that happen to lie at an edge are no pattern.
    const std::int64_t inPartialTiles = check_.elements - inWholeTiles;
    if (inWholeTiles == 0 || inPartialTiles < check_.mismatches || check_.mismatches * 4 < inPartialTiles) return {};
    const bool wholeTilesAreRight = allElements([&](std::int64_t index, const std::vector<std::int64_t>& at) {
      return !isMismatch(comparison_.levels()[index]) || !std::ranges::equal(at, whole, std::less{});
    });
    if (!wholeTilesAreRight) return {};
    return say("%1 of %2 elements are wrong, all in the partial tiles at the edges; the whole tiles of %3 are right.",
               grouped(check_.mismatches), grouped(check_.elements), formatShape(tile));
  }

  /// A sum in f16 may also overflow, where the answer is large.
  bool roundingExplains(const Accuracy& accuracy) const {
    const Reference& reference = *comparison_.reference();
    const Tolerance tolerance = roundingTolerance(tensor_.type, accuracy, reference);
    return allElements([&](std::int64_t index, const std::vector<std::int64_t>&) {
      if (!isMismatch(comparison_.levels()[index])) return true;
      const ElementReport element = comparison_.element(index);
      if (std::isinf(element.value)) return std::isinf(roundTo(accuracy.accumulator, reference.magnitude(index)));
      return element.error <= tolerance.at(*element.reference, reference.magnitude(index));
    });
  }

  /// Named only where a narrow format is known to take part: a loose enough bound would excuse any small mistake.
  Text lostPrecision() const {
    if (onExactInputs_ == ExactCheck::Outcome::Wrong) return {};
    const Accuracy& accuracy = plan_.accuracy;
    const Text some = grouped(check_.mismatches), all = grouped(check_.elements), error = roughly(check_.maxRelError);
    if (accuracy.tf32 && roundingExplains(accuracy)) {
      return say(
          "%1 of %2 elements miss the tolerance (relative error %3): precision was lost in TF32, which keeps 10 "
          "bits of each factor.",
          some, all, error);
    }
    if (isInteger(tensor_.type) || sizeOf(tensor_.type) != 2) return {};
    if (roundingExplains(accuracy)) {
      return say("%1 of %2 elements miss the tolerance (relative error %3): precision was lost in %4.", some, all,
                 error, nameOf(tensor_.type));
    }
    // Rounding each partial sum leaves an error that grows with the root of their number, all over the output.
    const double ofNarrowSums = 2 * unitRoundoff(tensor_.type) * std::sqrt(static_cast<double>(accuracy.chain));
    if (onExactInputs_ == ExactCheck::Outcome::Right && check_.unwritten == 0 && check_.maxRelError <= ofNarrowSums &&
        check_.mismatches * 10 >= check_.elements) {
      return say(
          "%1 of %2 elements are slightly wrong (relative error %3), by as much precision as is lost by summing "
          "in %4 and not in f32.",
          some, all, error, nameOf(tensor_.type));
    }
    return {};
  }

  Text firstMismatch() const {
    const ElementReport& first = *check_.firstMismatch;
    const Text some = grouped(check_.mismatches), all = grouped(check_.elements);
    const std::string name = tensor_.formatElement(first.index);
    if (first.level == level::kUnwritten) {
      return say("%1 of %2 elements are wrong; the first, %3, was never written.", some, all, name);
    }
    // Six digits usually tell the two apart.
    const bool lookAlike = toText(first.value) == toText(*first.reference);
    const auto number = [&](double value) { return lookAlike ? verbatim(formatValue(value)) : toText(value); };
    if (check_.elements == 1)
      return say("%1 is %2 and should be %3.", name, number(first.value), number(*first.reference));
    return say("%1 of %2 elements are wrong; the first, %3, is %4 and should be %5.", some, all, name,
               number(first.value), number(*first.reference));
  }

  const Comparison& comparison_;
  const Check& check_;
  const TensorInfo& tensor_;
  const Plan& plan_;
  const KernelStep* kernel_;
  ExactCheck::Outcome onExactInputs_;
  const Context& context_;
};

}  // namespace

Text explainMismatch(const RunRecord& run, const std::string& tensor, const ExactCheck& exact, const Context& context) {
  const Plan& plan = run.workload.plan;
  const Comparison& comparison = (run.witness ? *run.witness : run).comparisons.at(plan.tensorIndex(tensor));
  Text mismatch = Explainer(comparison, plan, exact.outcome, context).explain();
  if (!run.witness) return mismatch;
  return say("The kernel passes on the given inputs, but is wrong on ones that leave nothing to round (%1): %2",
             exact.inputs, mismatch);
}

bool looksLikeRounding(const Comparison& comparison, const Plan& plan, const Context& context) {
  return Explainer(comparison, plan, ExactCheck::Outcome::Right, context).blamesRounding();
}

Text explainMatch(std::span<const Check> checks, const Accuracy& accuracy, ExactCheck::Outcome onExactInputs) {
  std::int64_t elements = 0;
  double largestError = 0;
  for (const Check& check : checks) {
    elements += check.elements;
    largestError = std::max(largestError, check.maxRelError);
  }
  const Text all = grouped(elements), error = roughly(largestError);
  if (std::ranges::any_of(checks, &Check::provesLittle)) {
    if (onExactInputs == ExactCheck::Outcome::Right) {
      return say("The output is within the tolerance (relative error %1), and exact on inputs of whole numbers.",
                 error);
    }
    return say(
        "The output is within the tolerance (relative error %1), but that exceeds the answer itself, so the "
        "check proves little.",
        error);
  }
  if (elements == 1) {
    return largestError == 0 ? say("The result matches the reference exactly.")
                             : say("The result matches the reference; its relative error is %1.", error);
  }
  if (largestError == 0) return say("All %1 elements match the reference exactly.", all);
  if (accuracy.accumulator == DataType::F16) {
    return say("All %1 elements match as well as sums in f16 allow; the largest relative error is %2.", all, error);
  }
  if (accuracy.tf32) {
    return say("All %1 elements match as well as TF32 allows; the largest relative error is %2.", all, error);
  }
  return say("All %1 elements match the reference; the largest relative error is %2.", all, error);
}

}  // namespace warpglass
