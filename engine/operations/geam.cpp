#include "operations/blas.h"
#include "operations/ladders.h"
#include "operations/references.h"

namespace warpglass::operations {
namespace {
namespace geam_parts {

void describe(Planning& planning) {
  const std::int64_t m = planning.whole("m"), n = planning.whole("n");
  const DataType type = planning.type();
  const double alpha = planning.factor("alpha"), beta = planning.factor("beta");
  const bool transA = isTransposed(planning, "a"), transB = isTransposed(planning, "b");
  addBlasMatrix(planning, {"a", type}, m, n, transA);
  addBlasMatrix(planning, {"b", type}, m, n, transB);
  addBlasMatrix(planning, {"c", type, Role::Output}, m, n);
  planning.expect("c", 2, [=](const Inputs& inputs, Reference& reference, const Context& context) {
    const MatrixView a(inputs["a"], transA), b(inputs["b"], transB);
    computeByPieces(reference, context, [&](const Piece& piece) {
      a.addTo(piece, alpha);
      b.addTo(piece, beta);
    });
  });
  const auto elements = static_cast<double>(planning.tensor("c").elements());
  const double read = (alpha != 0 ? 1 : 0) + (beta != 0 ? 1 : 0);
  planning.plan.work = {.flops = std::max(2 * read - 1, 0.0) * elements,
                        .bytes = (read + 1) * elements * static_cast<double>(sizeOf(type))};
}

Kernel kernelOf(const Planning& planning, std::string file) {
  std::vector<Argument> arguments = planning.arguments({"m", "n", "alpha", "a", "lda", "beta", "b", "ldb", "c", "ldc"});
  arguments.insert(arguments.begin(), {integerArgument("transA", isTransposed(planning, "a")),
                                       integerArgument("transB", isTransposed(planning, "b"))});
  return {.file = std::move(file),
          .arguments = std::move(arguments),
          .block = {16, 16},
          .reaches = {{planning.whole("n"), 1}, {planning.whole("m"), 0}}};
}

void naive(Planning& planning) { planning.launch(kernelOf(planning, "geam/naive")); }

void inTiles(Planning& planning) {
  Kernel kernel = kernelOf(planning, "geam/tiled");
  kernel.block = {32, 8};
  for (Reach& reach : kernel.reaches) reach.perBlock = 32;
  kernel.whyBlockIsFixed = say("A block moves a tile of 32 × 32, eight lines at a time.");
  planning.launch(kernel);
}

void cublas(Planning& planning) {
  const Plan& plan = planning.plan;
  planning.addStep({GeamCall{.type = planning.type(),
                             .transA = planning.choice<Transpose>("transa"),
                             .transB = planning.choice<Transpose>("transb"),
                             .m = planning.asInt("m"),
                             .n = planning.asInt("n"),
                             .alpha = planning.factor("alpha"),
                             .beta = planning.factor("beta"),
                             .a = plan.pointerTo("a"),
                             .b = plan.pointerTo("b"),
                             .c = plan.pointerTo("c"),
                             .lda = planning.asInt("lda"),
                             .ldb = planning.asInt("ldb"),
                             .ldc = planning.asInt("ldc")}});
}

}  // namespace geam_parts
}  // namespace

Operation geam() {
  using namespace geam_parts;
  const Text sizes = verbatim("m, n"), leading = verbatim("lda, ldb, ldc");
  return {
      {.name = "geam",
       .title = say("BLAS matrix sum (geam)"),
       .summary = say("c = alpha·op(a) + beta·op(b), for column-major matrices. With beta = 0 it can transpose."),
       .parameters = {sizeParameter("m", 40, sizes, say("The number of rows in the result.")),
                      sizeParameter("n", 70, sizes, say("The number of columns in the result.")),
                      transposeParameter("a"), transposeParameter("b"), leadingParameter("a", leading),
                      leadingParameter("b", leading), leadingParameter("c", leading),
                      factorParameter("alpha", 1, say("Scales %1, which is not read if this is 0.", "a")),
                      factorParameter("beta", 1, say("Scales %1, which is not read if this is 0.", "b")),
                      typeParameter()},
       .libraryByDefault = true},
      describe,
      {
          sound("naive", say("A plain kernel with the arguments of cuBLAS."), naive),
          sound("tiled", say("Turns tiles round in shared memory, so that every access is coalesced."), inTiles),
          geamTuned(),
          fromLibrary(Library::Cublas, "cublas", say("NVIDIA's own sum, from cuBLAS."), cublas,
                      {DataType::F32, DataType::F64}),
      },
  };
}

}  // namespace warpglass::operations
