#include "check/computation.h"
#include "operations/operation.h"
#include "operations/tensors.h"

namespace warpglass::operations {
namespace {
namespace matrix_add_parts {

void describe(Planning& planning) {
  const std::int64_t rows = planning.whole("rows"), columns = planning.whole("columns");
  planning.add(rowMajor({"a", planning.type()}, rows, columns));
  planning.add(rowMajor({"b", planning.type()}, rows, columns));
  planning.add(rowMajor({"c", planning.type(), Role::Output}, rows, columns));
  planning.expect("c", 1, {.addends = {{"a"}, {"b"}}}, computeSumOfTwo);
  planning.countWork(static_cast<double>(planning.tensor("c").elements()));
}

Kernel kernelOf(const Planning& planning, std::string file) {
  return {.file = std::move(file),
          .arguments = planning.arguments({"a", "b", "c", "rows", "columns"}),
          .block = {16, 16},
          .reaches = {{planning.whole("columns"), 1}, {planning.whole("rows"), 0}}};
}

void xIsColumn(Planning& planning) { planning.launch(kernelOf(planning, "matrix-add/x-is-column")); }

void xIsRow(Planning& planning) {
  Kernel kernel = kernelOf(planning, "matrix-add/x-is-row");
  std::swap(kernel.reaches[0], kernel.reaches[1]);
  planning.launch(kernel);
}

void singleBlock(Planning& planning) {
  Kernel kernel = kernelOf(planning, "matrix-add/single-block");
  kernel.block = {planning.whole("columns"), planning.whole("rows")};
  kernel.reaches.clear();
  planning.launch(kernel);
  // A smaller block would be no cure, since this kernel never looks at blockIdx.
  for (LaunchNote& note : planning.plan.launchNotes) {
    if (note.culprit == Culprit::Block && !planning.plan.experiment.block) note.fixLabel = {};
  }
}

}  // namespace matrix_add_parts
}  // namespace

Operation matrixAdd() {
  using namespace matrix_add_parts;
  return {
      {"matrix-add",
       say("Matrix addition"),
       say("c = a + b, for row-major matrices."),
       {sizeParameter("rows", 24, say("Rows, columns"), say("The number of rows in each matrix.")),
        sizeParameter("columns", 40, say("Rows, columns"), say("The number of columns in each matrix.")),
        typeParameter()}},
      describe,
      {
          sound("x-is-column", say("x picks the column, so a warp touches neighbouring addresses."), xIsColumn),
          sound("x-is-row", say("x picks the row: right, but a warp's accesses lie a row apart."), xIsRow),
          mistaken("single-block", say("One block the shape of the matrix, which cannot exceed 1,024 elements."),
                   singleBlock),
      },
  };
}

}  // namespace warpglass::operations
