#include "check/computation.h"
#include "operations/blas.h"
#include "operations/ladders.h"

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
  const Terms terms{.addends = {{"a", alpha}, {"b", beta}}};
  planning.expect("c", 2, terms, [=](const Inputs& inputs, Reference& reference, const Context& context) {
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

void tuned(Planning& planning) {
  constexpr std::int64_t kTile = 64;
  std::vector<std::string> aligned{"m", "ldc"};
  for (const auto& [matrix, factor] : {std::pair{"a", "alpha"}, std::pair{"b", "beta"}}) {
    if (planning.factor(factor) == 0) continue;
    aligned.push_back(std::string("ld") + matrix);
    if (isTransposed(planning, matrix)) aligned.emplace_back("n");
  }
  const std::int64_t vector = vectorLength(planning, aligned), down = kTile / vector,
                     across = std::max<std::int64_t>(16, 256 / down);
  launchTiled(planning,
              {.file = "geam/tuned",
               .arguments = planning.arguments({"a", "b", "c", "m", "n", "lda", "ldb", "ldc", "alpha", "beta"}),
               .block = {down, across},
               .reaches = {{.needed = divideUp(planning.whole("m"), kTile) * divideUp(planning.whole("n"), kTile),
                            .perBlock = 1}},
               .defines = numericDefines({{"TRANSPOSE_A", isTransposed(planning, "a")},
                                          {"TRANSPOSE_B", isTransposed(planning, "b")},
                                          {"VECTOR", vector},
                                          {"TILE", kTile},
                                          {"DOWN", down},
                                          {"ACROSS", across}})});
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
          sound("tuned", say("Larger tiles and 16-byte accesses, at the speed of a copy."), tuned),
          fromLibrary(Library::Cublas, "cublas", say("NVIDIA's own sum, from cuBLAS."), cublas,
                      {DataType::F32, DataType::F64}),
      },
  };
}

}  // namespace warpglass::operations
