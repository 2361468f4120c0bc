#include <limits>

#include "check/computation.h"
#include "operations/blas.h"
#include "operations/gemv_tuned.h"

namespace warpglass::operations {
namespace {
namespace gemv_parts {

std::int64_t termsOf(const Planning& planning) { return planning.whole(isTransposed(planning, "a") ? "m" : "n"); }
std::int64_t outputsOf(const Planning& planning) { return planning.whole(isTransposed(planning, "a") ? "n" : "m"); }

void addVector(Planning& planning, const Operand& operand, std::int64_t elements) {
  const std::string parameter = "inc" + operand.name;
  const std::int64_t increment = planning.whole(parameter);
  if (increment == 0) {
    throw Refusal(say("%1 cannot be 0: every element of %2 would lie in one place.", parameter, operand.name),
                  Culprit::named(parameter));
  }
  planning.add(vectorTensor(operand, elements, increment));
}

void describe(Planning& planning) {
  const DataType type = planning.type();
  const double alpha = planning.factor("alpha"), beta = planning.factor("beta");
  const bool transposed = isTransposed(planning, "a");
  addBlasMatrix(planning, {"a", type}, planning.whole("m"), planning.whole("n"));
  addVector(planning, {"x", type}, termsOf(planning));
  addVector(planning, {"y", type, roleOfScaledOutput(beta)}, outputsOf(planning));
  const Terms terms{{{"y", beta}}, "a", "x", termsOf(planning), transposed ? planning.whole("n") : 1, alpha};
  const Multiplying method = planning.multiplying();
  planning.expect("y", terms.count + 2, terms, [=](const Inputs& inputs, Reference& reference, const Context& context) {
    // As one row: yᵀ = xᵀ·op(a)ᵀ.
    const Products product = productOf(MatrixView(inputs["x"]), MatrixView(inputs["a"], !transposed), type);
    computeProducts(scaled(product, alpha, beta, inputs["y"]), method, reference, context);
  });
  planning.countWork(2 * static_cast<double>(planning.tensor("a").elements()));
}

void naive(Planning& planning) {
  std::vector<Argument> arguments =
      planning.arguments({"m", "n", "alpha", "a", "lda", "x", "incx", "beta", "y", "incy"});
  arguments.insert(arguments.begin(), integerArgument("transA", isTransposed(planning, "a")));
  planning.launch({.file = "gemv/naive", .arguments = std::move(arguments), .reaches = {{outputsOf(planning), 0}}});
}

GemvCall callOf(const Planning& planning) {
  const Plan& plan = planning.plan;
  return {.type = planning.type(),
          .transA = planning.choice<Transpose>("transa"),
          .m = planning.asInt("m"),
          .n = planning.asInt("n"),
          .alpha = planning.factor("alpha"),
          .beta = planning.factor("beta"),
          .a = plan.pointerTo("a"),
          .x = plan.pointerTo("x"),
          .y = plan.pointerTo("y"),
          .lda = planning.asInt("lda"),
          .incX = planning.asInt("incx"),
          .incY = planning.asInt("incy")};
}

void cublas(Planning& planning) { planning.addStep({callOf(planning)}); }

/// A strided vector is a matrix of one row, whose leading dimension is the increment.
void cublasGemm(Planning& planning) {
  for (const char* name : {"incx", "incy"}) {
    if (planning.whole(name) > 0) continue;
    throw Refusal(say("cublas-gemm cannot take %1 = %2, because a leading dimension cannot be negative. Choose cublas.",
                      name, planning.whole(name)),
                  Culprit::named(name));
  }
  const GemvCall gemv = callOf(planning);
  const auto outputs = static_cast<int>(outputsOf(planning)), terms = static_cast<int>(termsOf(planning));
  GemmCall gemm{gemv.type, gemv.transA, Transpose::None, outputs, 1,        terms, gemv.alpha,
                gemv.beta, gemv.a,      gemv.x,          gemv.y,  gemv.lda, terms, outputs};
  if (gemv.incX != 1 || gemv.incY != 1) {
    const Transpose flipped = gemv.transA == Transpose::None ? Transpose::Transposed : Transpose::None;
    gemm = {gemv.type, Transpose::None, flipped, 1,      outputs,   terms,    gemv.alpha,
            gemv.beta, gemv.x,          gemv.a,  gemv.y, gemv.incX, gemv.lda, gemv.incY};
  }
  planning.addStep({gemm});
}

ParameterInfo incrementParameter(const std::string& vector) {
  return advanced(integerParameter(
      "inc" + vector, 1, -std::numeric_limits<int>::max(), verbatim("incx, incy"),
      say("The distance between the elements of %1 in memory. A negative one starts from the far end.", vector)));
}

}  // namespace gemv_parts
}  // namespace

Operation gemv() {
  using namespace gemv_parts;
  const Text sizes = verbatim("m, n");
  return {
      {.name = "gemv",
       .title = say("BLAS matrix times vector (gemv)"),
       .summary = say("y = alpha·op(a)·x + beta·y, for a column-major matrix."),
       .parameters = {sizeParameter("m", 300, sizes, say("The number of rows in a, as it is stored.")),
                      sizeParameter("n", 70, sizes, say("The number of columns in a, as it is stored.")),
                      transposeParameter("a"), leadingParameter("a", verbatim("lda")), incrementParameter("x"),
                      incrementParameter("y"), factorParameter("alpha", 1, say("Scales the product.")),
                      factorParameter("beta", 0, say("Scales the old output, which is not read if this is 0.")),
                      typeParameter()},
       .libraryByDefault = true},
      describe,
      {
          sound("naive", say("A plain kernel with the arguments of cuBLAS."), naive),
          sound("tuned", say("Reads the matrix in long runs, with many wide loads in flight."), tunedGemv),
          fromLibrary(Library::Cublas, "cublas", say("NVIDIA's own product, from cuBLAS."), cublas,
                      {DataType::F32, DataType::F64}),
          fromLibrary(Library::Cublas, "cublas-gemm", say("The same product as a GEMM with one column."), cublasGemm),
      },
  };
}

}  // namespace warpglass::operations
