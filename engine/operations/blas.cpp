#include "operations/blas.h"

namespace warpglass::operations {

std::vector<ParameterInfo> productSizes(std::initializer_list<ParameterInfo> others) {
  const Text label = verbatim("m, n, k");
  std::vector<ParameterInfo> all{sizeParameter("m", 40, label, say("The number of rows in the result.")),
                                 sizeParameter("n", 70, label, say("The number of columns in the result.")),
                                 sizeParameter("k", 32, label, say("The number of terms in each sum."))};
  all.insert(all.end(), others);
  return all;
}

ParameterInfo transposeParameter(const std::string& matrix) {
  return choiceParameter(
      "trans" + matrix, namesOf(Transpose{}), say("Transpose"),
      say("Whether %1 is used as stored (n) or transposed (t). For real numbers c means t.", matrix));
}

ParameterInfo leadingParameter(const std::string& matrix, Text label) {
  return advanced(integerParameter(
      "ld" + matrix, std::nullopt, 1, std::move(label),
      say("The number of elements from one column of %1 to the next: its stored rows, unless you add padding.",
          matrix)));
}

ParameterInfo factorParameter(std::string name, double byDefault, Text help) {
  return realParameter(std::move(name), byDefault, verbatim("alpha, beta"), std::move(help));
}

ParameterInfo productAlgorithmParameter() {
  return advanced(
      choiceParameter("algorithm", std::array<std::string_view, 2>{"heuristic", "search"}, say("Algorithm"),
                      say("cuBLAS's own choice, or the fastest of that and cuBLASLt's algorithms, as measured.")),
      {"cublas"});
}

void takeSearch(Planning& planning) {
  Plan& plan = planning.plan;
  plan.searches = planning.chose("algorithm", "search");
  if (plan.searches && !plan.device.isGpu()) {
    plan.notes.push_back(
        say("Only a GPU can time the library's algorithms, so nothing was searched: this is the plain call."));
  }
}

bool isTransposed(const Planning& planning, const std::string& matrix) {
  return planning.choice<Transpose>("trans" + matrix) != Transpose::None;
}

double productFlops(const Planning& planning) {
  return 2 * static_cast<double>(planning.tensor("c").elements()) * static_cast<double>(planning.whole("k"));
}

void addBlasMatrix(Planning& planning, const Operand& operand, std::int64_t rows, std::int64_t columns,
                   bool transposed) {
  if (transposed) std::swap(rows, columns);
  const std::string parameter = "ld" + operand.name;
  const std::int64_t leading = planning.wholeOr(parameter, rows);
  if (leading < rows) {
    throw Refusal(say("%1 = %2 is too small: %3 is stored column by column as %4 × %5, so %1 must be at least %4.",
                      parameter, leading, operand.name, rows, columns),
                  Culprit::named(parameter));
  }
  planning.add(columnMajor(operand, rows, columns, leading));
}

Kernel naiveGemm(const GemmCall& call) {
  const DataType factors = sumType(call.type);
  return {.file = "gemm/naive",
          .arguments = {integerArgument("transA", call.transA != Transpose::None),
                        integerArgument("transB", call.transB != Transpose::None),
                        integerArgument("m", call.m),
                        integerArgument("n", call.n),
                        integerArgument("k", call.k),
                        {"alpha", Scalar::of(factors, call.alpha)},
                        {"a", call.a},
                        integerArgument("lda", call.lda),
                        {"b", call.b},
                        integerArgument("ldb", call.ldb),
                        {"beta", Scalar::of(factors, call.beta)},
                        {"c", call.c},
                        integerArgument("ldc", call.ldc)},
          .block = {16, 16},
          .reaches = {{call.n, 1}, {call.m, 0}},
          .defines = {{"TF32", call.tf32 ? "1" : "0"}}};
}

}  // namespace warpglass::operations
