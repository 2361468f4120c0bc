#include "check/computation.h"
#include "operations/operation.h"
#include "operations/tensors.h"

namespace warpglass::operations {
namespace {
namespace transpose_parts {

void describe(Planning& planning) {
  const std::int64_t rows = planning.whole("rows"), columns = planning.whole("columns");
  planning.add(rowMajor({"in", planning.type()}, rows, columns));
  planning.add(rowMajor({"out", planning.type(), Role::Output}, columns, rows));
  const Terms terms{.addends = {{"in"}}};
  planning.expect("out", 1, terms, [](const Inputs& inputs, Reference& reference, const Context& context) {
    const MatrixView transposed(inputs["in"], true);
    // A copy rounds nothing, so no term has a magnitude to excuse an error.
    computeByPieces(reference, context, [&](const Piece& piece) {
      transposed.addTo(piece, 1);
      std::fill(piece.magnitudes.begin(), piece.magnitudes.end(), 0);
    });
  });
  planning.countWork(0);
}

/// x runs along the input's columns, which are the output's rows.
Kernel kernelOf(const Planning& planning, std::string file) {
  return {.file = std::move(file),
          .arguments = planning.arguments({"in", "out", "rows", "columns"}),
          .block = {32, 8},
          .reaches = {{planning.whole("columns"), 0}, {planning.whole("rows"), 1}}};
}

void direct(Planning& planning) { planning.launch(kernelOf(planning, "transpose/direct")); }

auto throughTiles(const char* file) {
  return [=](Planning& planning) {
    Kernel kernel = kernelOf(planning, file);
    for (Reach& reach : kernel.reaches) reach.perBlock = 32;
    kernel.whyBlockIsFixed = say("A block moves a tile of 32 × 32, eight lines at a time.");
    planning.launch(kernel);
  };
}

}  // namespace transpose_parts
}  // namespace

Operation transpose() {
  using namespace transpose_parts;
  return {
      {"transpose",
       say("Transpose"),
       say("out = inᵀ, for row-major matrices."),
       {sizeParameter("rows", 64, say("Rows, columns"), say("The number of rows in the input.")),
        sizeParameter("columns", 96, say("Rows, columns"), say("The number of columns in the input.")),
        typeParameter()}},
      describe,
      {
          sound("direct", say("Reads rows and writes columns, so its stores are not coalesced."), direct),
          sound("tiled", say("Turns tiles round in shared memory, where a column lies in one bank."),
                throughTiles("transpose/tiled")),
          sound("padded", say("Pads each row of the tile by one, which ends the bank conflicts."),
                throughTiles("transpose/padded")),
      },
  };
}

}  // namespace warpglass::operations
