#include "operations/matmul_product.h"

#include <cmath>
#include <numeric>

namespace warpglass::operations::matmul_rungs {

using std::int64_t;

Product operandsOf(const Planning& planning) {
  const int64_t m = planning.whole("m"), n = planning.whole("n"), k = planning.whole("k");
  const auto matrix = [&](const char* name, int64_t rows, int64_t columns) {
    return Rows{planning.plan.pointerTo(name), rows, columns, planning.leadingDimension(name)};
  };
  return {planning.type(), m, n, k, matrix("a", m, k), matrix("b", k, n), matrix("c", m, n)};
}

int64_t vectorOf(const Rows& matrix, DataType type) {
  return std::gcd(std::gcd(matrix.columns, matrix.leading), elementsPerChunk(type));
}

bool hasWholeChunks(const Rows& matrix, DataType type) { return vectorOf(matrix, type) == elementsPerChunk(type); }

int64_t paddedLength(const Rows& matrix) { return roundUp(matrix.columns, matrix.columns >= 256 ? 64 : 8); }

Product withWholeChunks(Planning& planning) {
  Product product = operandsOf(planning);
  for (Rows* operand : {&product.a, &product.b}) {
    if (!hasWholeChunks(*operand, product.type)) *operand = padRows(planning, *operand, paddedLength(*operand));
  }
  return product;
}

Kernel blockForEachTile(std::string file, const Product& product, int64_t tileM, int64_t tileN, int64_t threads) {
  return {.file = std::move(file),
          .arguments = {{"a", product.a.start},
                        {"b", product.b.start},
                        {"c", product.c.start},
                        integerArgument("m", product.m),
                        integerArgument("n", product.n),
                        integerArgument("k", product.k),
                        integerArgument("lda", product.a.leading),
                        integerArgument("ldb", product.b.leading),
                        integerArgument("ldc", product.c.leading)},
          .block = {threads},
          .reaches = {{.needed = product.tiles(tileM, tileN), .perBlock = 1}}};
}

int64_t beginSlices(Planning& planning, Product& product, int64_t sliceK) {
  const int64_t slices = divideUp(product.k, sliceK);
  if (slices > 1) {
    product.c.start = planning.scratch("partial", sumType(product.type), slices * product.m * product.n);
    product.c.leading = product.n;
  }
  return slices;
}

void endSlices(Planning& planning, const Product& product, int64_t slices) {
  if (slices == 1) return;
  std::vector<Argument> arguments = planning.arguments({"partial", "c", "m", "n", "ldc"});
  arguments.push_back(integerArgument("slices", slices));
  planning.launchHelper({.file = "matmul/sum-slices", .arguments = arguments, .reaches = {{product.m * product.n}}});
}

double partialsPerMultiprocessor(const Product& product, int64_t slices, const DeviceLimits& limits) {
  return static_cast<double>(slices * product.m * product.n) / limits.multiprocessors;
}

double costOfPadding(const Rows& operand) { return 4000 + static_cast<double>(operand.rows * operand.columns) / 600; }

double withMemoryTraffic(double cycles, const Product& product) {
  return std::hypot(cycles, static_cast<double>((product.m + product.n) * product.k) / 1460);
}

}  // namespace warpglass::operations::matmul_rungs
