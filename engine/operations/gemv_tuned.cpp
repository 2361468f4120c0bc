#include "operations/gemv_tuned.h"

#include <algorithm>
#include <bit>

#include "operations/blas.h"
#include "operations/ladders.h"

namespace warpglass::operations {
namespace {

using std::int64_t;

int64_t powerOfTwoAtMost(int64_t value) {
  return static_cast<int64_t>(std::bit_floor(static_cast<std::uint64_t>(value)));
}
int64_t powerOfTwoAtLeast(int64_t value) {
  return static_cast<int64_t>(std::bit_ceil(static_cast<std::uint64_t>(value)));
}

/// How gemv's threads share the matrix.
struct GemvShape {
  const char* entry = nullptr;
  int64_t vector = 1, down = 1, across = 1, loads = 1;
  int64_t outputs = 1, outputsPerBlock = 1;
  int64_t terms = 1, threadsPerSum = 1, termsPerBatch = 1;  ///< A batch is one turn of a block's loop.
  int64_t enoughBlocks = 1;
};

/// A whole chunk, if the columns are made of such.
int64_t vectorOfColumns(const GemvOperands& operands, DataType type) {
  const int64_t chunk = elementsPerChunk(type);
  return operands.m % chunk == 0 && operands.lda % chunk == 0 ? chunk : 1;
}

/// Blocks as tall as still leaves about one for each multiprocessor, and as wide as fills them.
GemvShape shapeOfColumns(const Planning& planning, const GemvOperands& operands) {
  constexpr int64_t kLoads = 8, kThreads = 512;
  const int64_t m = operands.m, n = operands.n, vector = vectorOfColumns(operands, planning.type());
  const int64_t enoughBlocks = divideUp(9L * planning.plan.device.limits.multiprocessors, 10);
  const int64_t down = std::clamp<int64_t>(powerOfTwoAtMost(m / vector / enoughBlocks), vector > 1 ? 8 : 32, 256);
  const int64_t across = std::min(kThreads / down, std::max(powerOfTwoAtLeast(n / kLoads), divideUp(kWarpSize, down)));
  const int64_t loads = vector * sizeOf(planning.type()) <= 4 ? 2 * kLoads : kLoads;
  return {"scaleColumns", vector, down, across, loads, m, down * vector, n, across, across * loads, enoughBlocks};
}

/// As many threads for each column as one batch of loads keeps busy.
GemvShape shapeOfDots(const Planning& planning, const GemvOperands& operands) {
  constexpr int64_t kThreads = 256;
  const int64_t m = operands.m, vector = operands.incx == 1 ? vectorOfColumns(operands, planning.type()) : 1;
  const int64_t loads = vector > 1 ? 4 : 8;
  const int64_t down = std::min(powerOfTwoAtLeast(divideUp(m, vector * loads)), kThreads), across = kThreads / down;
  return {"dotColumns",
          vector,
          down,
          across,
          loads,
          operands.n,
          across,
          m,
          down,
          down * vector * loads,
          4L * planning.plan.device.limits.multiprocessors};
}

}  // namespace

void launchTunedGemv(Planning& planning, const GemvOperands& operands) {
  constexpr int64_t kFewestBatches = 4;  // In a slice, to be worth the second launch.
  const GemvShape shape = operands.transposed ? shapeOfDots(planning, operands) : shapeOfColumns(planning, operands);
  const int64_t blocks = divideUp(shape.outputs, shape.outputsPerBlock);
  const int64_t wanted = blocks < shape.enoughBlocks ? 2 * shape.enoughBlocks / blocks : 1;
  const int64_t batches = std::max(divideUp(shape.terms, shape.termsPerBatch * wanted), kFewestBatches);
  const int64_t slice = std::min(batches * shape.termsPerBatch, shape.terms), slices = divideUp(shape.terms, slice);

  const Argument y{"y", operands.y}, incy = integerArgument("incy", operands.incy);
  const Argument alpha{"alpha", Scalar::of(sumType(planning.type()), operands.alpha)};
  const Argument beta{"beta", Scalar::of(sumType(planning.type()), operands.beta)};
  const Argument partial{"partial", slices > 1
                                        ? planning.scratch("partial", sumType(planning.type()), slices * shape.outputs)
                                        : operands.y};
  Kernel kernel{
      .file = "gemv/tuned",
      .arguments = {{"a", operands.a},
                    {"x", operands.x},
                    y,
                    partial,
                    integerArgument("m", operands.m),
                    integerArgument("n", operands.n),
                    integerArgument("lda", operands.lda),
                    integerArgument("incx", operands.incx),
                    incy,
                    alpha,
                    beta,
                    integerArgument("slice", slice)},
      .block = {shape.down, shape.across},
      .reaches = {{shape.outputs, operands.outputAxis, shape.outputsPerBlock}, {.needed = slices, .perBlock = 1}},
      .defines = numericDefines({{"VECTOR", shape.vector},
                                 {"DOWN", shape.down},
                                 {"ACROSS", shape.across},
                                 {"LOADS", shape.loads},
                                 {"SLICED", slices > 1},
                                 {"WHOLE_BATCHES", shape.terms % shape.termsPerBatch == 0}}),
      .entry = shape.entry};
  launchTiled(planning, kernel);
  const int64_t chain =
      divideUp(slice, shape.threadsPerSum) + shape.vector * shape.loads + shape.threadsPerSum + slices;
  planning.plan.accuracy.chain = std::min(planning.plan.accuracy.chain, chain);
  if (slices == 1) return;

  planning.launchHelper({.file = kernel.file,
                         .arguments = {partial, y, integerArgument("length", shape.outputs), incy, alpha, beta,
                                       integerArgument("slices", slices)},
                         .block = {kWarpSize, 8},
                         .reaches = {{.needed = shape.outputs, .perBlock = 8}},
                         .defines = kernel.defines,
                         .entry = "sumSlices"});
}

void tunedGemv(Planning& planning) {
  const auto first = [&](const char* name) { return planning.plan.pointerTo(name, planning.tensor(name).originBytes); };
  launchTunedGemv(planning, {.transposed = isTransposed(planning, "a"),
                             .m = planning.whole("m"),
                             .n = planning.whole("n"),
                             .lda = planning.whole("lda"),
                             .incx = planning.whole("incx"),
                             .incy = planning.whole("incy"),
                             .a = first("a"),
                             .x = first("x"),
                             .y = first("y"),
                             .alpha = planning.factor("alpha"),
                             .beta = planning.factor("beta")});
}

}  // namespace warpglass::operations
