#include "check/computation.h"
#include "operations/blas.h"

namespace warpglass::operations {
namespace {
namespace gemm_parts {

enum class Math { Default, Tf32 };
WARPGLASS_NAMES(Math, "default", "tf32")

void describe(Planning& planning) {
  const std::int64_t m = planning.whole("m"), n = planning.whole("n"), k = planning.whole("k");
  const DataType type = planning.type();
  const double alpha = planning.factor("alpha"), beta = planning.factor("beta");
  const bool transA = isTransposed(planning, "a"), transB = isTransposed(planning, "b");
  planning.plan.accuracy.tf32 = planning.choice<Math>("math") == Math::Tf32;
  if (planning.plan.accuracy.tf32 && type != DataType::F32) {
    throw Refusal(say("math = tf32 is a way to multiply f32, and the type is %1.", nameOf(type)),
                  Culprit::named("math"));
  }
  addBlasMatrix(planning, {"a", type}, m, k, transA);
  addBlasMatrix(planning, {"b", type}, k, n, transB);
  addBlasMatrix(planning, {"c", type, roleOfScaledOutput(beta)}, m, n);
  const Terms terms{{{"c", beta}}, "a", "b", k, transA ? m : 1, alpha};
  const Multiplying method = planning.multiplying();
  planning.expect("c", k + 2, terms, [=](const Inputs& inputs, Reference& reference, const Context& context) {
    const Products product = productOf(MatrixView(inputs["a"], transA), MatrixView(inputs["b"], transB), type);
    computeProducts(scaled(product, alpha, beta, inputs["c"]), method, reference, context);
  });
  planning.countWork(productFlops(planning));
}

GemmCall callOf(const Planning& planning) {
  const Plan& plan = planning.plan;
  return {.type = planning.type(),
          .transA = planning.choice<Transpose>("transa"),
          .transB = planning.choice<Transpose>("transb"),
          .m = planning.asInt("m"),
          .n = planning.asInt("n"),
          .k = planning.asInt("k"),
          .alpha = planning.factor("alpha"),
          .beta = planning.factor("beta"),
          .a = plan.pointerTo("a"),
          .b = plan.pointerTo("b"),
          .c = plan.pointerTo("c"),
          .lda = planning.asInt("lda"),
          .ldb = planning.asInt("ldb"),
          .ldc = planning.asInt("ldc"),
          .tf32 = plan.accuracy.tf32};
}

void naive(Planning& planning) { planning.launch(naiveGemm(callOf(planning))); }

void cublas(Planning& planning) {
  planning.addStep({callOf(planning)});
  takeSearch(planning);
}

}  // namespace gemm_parts
}  // namespace

Operation gemm() {
  using namespace gemm_parts;
  const Text leading = verbatim("lda, ldb, ldc");
  return {
      {.name = "gemm",
       .title = say("BLAS matrix product (gemm)"),
       .summary = say("c = alpha·op(a)·op(b) + beta·c, for column-major matrices."),
       .parameters = productSizes(
           {transposeParameter("a"), transposeParameter("b"), leadingParameter("a", leading),
            leadingParameter("b", leading), leadingParameter("c", leading),
            factorParameter("alpha", 1, say("Scales the product.")),
            factorParameter("beta", 0, say("Scales the old output, which is not read if this is 0.")), typeParameter(),
            advanced(choiceParameter("math", namesOf(Math{}), say("Math"),
                                     say("tf32 rounds f32 factors to 10 bits, so that tensor cores can take them."))),
            productAlgorithmParameter()}),
       .libraryByDefault = true},
      describe,
      {
          sound("naive", say("A plain kernel with the arguments of cuBLAS."), naive),
          fromLibrary(Library::Cublas, "cublas", say("NVIDIA's own product, from cuBLAS."), cublas),
      },
  };
}

}  // namespace warpglass::operations
