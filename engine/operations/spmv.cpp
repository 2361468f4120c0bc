#include <algorithm>
#include <array>

#include "operations/ladders.h"
#include "operations/pattern_references.h"
#include "operations/sparse_matrix.h"
#include "operations/tensors.h"

namespace warpglass::operations {
namespace {
namespace spmv_parts {

constexpr std::array<std::string_view, 2> kLengths{"even", "skewed"};

std::int64_t entriesOf(const Planning& planning) { return planning.tensor("a").elements(); }

void describe(Planning& planning) {
  addSparseMatrix(planning);
  planning.add(vectorTensor({"x"}, planning.whole("columns")));
  planning.add(vectorTensor({"y", DataType::F32, Role::Output}, planning.whole("rows")));
  planning.expect("y", longestRowOf(planning) + 1, {.factor = "a", .partner = "x", .count = entriesOf(planning)},
                  computeSparseProduct);
  planning.countWork(2 * static_cast<double>(entriesOf(planning)));
}

Kernel kernelOf(const Planning& planning, const char* file) {
  return {.file = file,
          .arguments = planning.arguments({"starts", "indices", "a", "x", "y", "rows"}),
          .block = {128},
          .reaches = {{planning.whole("rows"), 0}}};
}

auto byThreads(const char* file) {
  return [=](Planning& planning) { planning.launch(kernelOf(planning, file)); };
}

void warpPerRow(Planning& planning) { launchWarpPerRow(planning, kernelOf(planning, "spmv/warp-per-row")); }

void ell(Planning& planning) {
  addPaddedMatrix(planning);
  // Exact inputs would replace `a`, and leave its padded copy as it was.
  planning.plan.expectations.front().terms.reset();
  Kernel kernel = kernelOf(planning, "spmv/ell");
  kernel.arguments = planning.arguments({"ellIndices", "ellValues", "x", "y", "rows"});
  kernel.arguments.push_back(integerArgument("longest", longestRowOf(planning)));
  planning.launch(kernel);
}

void tuned(Planning& planning) {
  constexpr std::int64_t kThreads = 128, kItems = 8, kShare = 32 * kItems;
  const std::int64_t entries = entriesOf(planning);
  planning.scratch("firstRows", DataType::I32, divideUp(entries, kShare));
  Kernel helper{.file = "spmv/find-rows",
                .arguments = planning.arguments({"starts", "firstRows", "y", "rows"}),
                .reaches = {{std::max(divideUp(planning.whole("rows"), 4), divideUp(entries, kShare))}},
                .defines = numericDefines({{"SHARE", kShare}})};
  helper.arguments.push_back(integerArgument("entries", entries));
  planning.launchHelper(helper);
  Kernel kernel{.file = "spmv/tuned",
                .arguments = planning.arguments({"starts", "indices", "a", "x", "y", "firstRows", "rows"}),
                .block = {kThreads},
                .reaches = {{.needed = entries, .perBlock = kThreads * kItems}},
                .defines = numericDefines({{"ITEMS", kItems}, {"THREADS", kThreads}})};
  kernel.arguments.push_back(integerArgument("entries", entries));
  launchTiled(planning, std::move(kernel));
}

void cusparse(Planning& planning) {
  const Plan& plan = planning.plan;
  planning.addStep({SpmvCall{plan.pointerTo("starts"), plan.pointerTo("indices"), plan.pointerTo("a"),
                             plan.pointerTo("x"), plan.pointerTo("y"), planning.asInt("rows"),
                             planning.asInt("columns"), static_cast<int>(entriesOf(planning))}});
}

}  // namespace spmv_parts
}  // namespace

Operation spmv() {
  using namespace spmv_parts;
  const std::vector types{DataType::F32};
  return {
      {"spmv",
       say("Sparse product"),
       say("y = a·x, for a matrix in compressed rows: a seeded one, or a Matrix Market file given as a."),
       {sizeParameter("rows", 512, say("Rows, columns"), say("The number of rows.")),
        sizeParameter("columns", 512, say("Rows, columns"), say("The number of columns.")),
        integerParameter("per_row", 16, 1, say("Per row"), say("How many entries a row has, roughly on average.")),
        choiceParameter("lengths", kLengths, say("Lengths"),
                        say("Whether all rows are alike, or most are short and a few very long."))}},
      describe,
      {
          sound("thread-per-row", say("A thread adds up a row, and its warp waits for the longest."),
                byThreads("spmv/thread-per-row"), types),
          mistaken("one-too-many", say("Takes the next row's first entry too, and leaves the arrays at the end."),
                   byThreads("spmv/one-too-many"), types),
          sound("warp-per-row", say("A warp adds up a row, so its loads coalesce."), warpPerRow, types),
          sound("ell", say("Rows padded to one length, so that a thread for each coalesces too."), ell, types),
          sound("tuned", say("Every warp takes the same number of entries, wherever the rows end."), tuned, types),
          fromLibrary(Library::Cusparse, "cusparse", say("NVIDIA's own product, from cuSPARSE."), cusparse, types),
      },
  };
}

}  // namespace warpglass::operations
