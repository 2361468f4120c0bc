// The planners of the tuned kernels that memory bounds: gemv, geam, reduce and vector-add.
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

/// The elements in one access: a whole chunk if all these parameters are multiples of one.
int64_t vectorLength(const Planning& planning, const std::vector<std::string>& parameters) {
  const int64_t chunk = elementsPerChunk(planning.type());
  return std::ranges::all_of(parameters, [&](const std::string& name) { return planning.whole(name) % chunk == 0; })
             ? chunk
             : 1;
}

/// How gemv's threads share the matrix.
struct GemvShape {
  const char* entry = nullptr;
  int64_t vector = 1, down = 1, across = 1, loads = 1;
  int64_t outputs = 1, outputsPerBlock = 1;
  int64_t terms = 1, threadsPerSum = 1, termsPerBatch = 1;  ///< A batch is one turn of a block's loop.
  int64_t enoughBlocks = 1;
};

/// Blocks as tall as still leaves about one for each multiprocessor, and as wide as fills them.
GemvShape shapeOfColumns(const Planning& planning) {
  constexpr int64_t kLoads = 8, kThreads = 512;
  const int64_t m = planning.whole("m"), n = planning.whole("n"), vector = vectorLength(planning, {"m", "lda"});
  const int64_t enoughBlocks = divideUp(9L * planning.plan.device.limits.multiprocessors, 10);
  const int64_t down = std::clamp<int64_t>(powerOfTwoAtMost(m / vector / enoughBlocks), vector > 1 ? 8 : 32, 256);
  const int64_t across = std::min(kThreads / down, std::max(powerOfTwoAtLeast(n / kLoads), divideUp(kWarpSize, down)));
  const int64_t loads = vector * sizeOf(planning.type()) <= 4 ? 2 * kLoads : kLoads;
  return {"scaleColumns", vector, down, across, loads, m, down * vector, n, across, across * loads, enoughBlocks};
}

/// As many threads for each column as one batch of loads keeps busy.
GemvShape shapeOfDots(const Planning& planning) {
  constexpr int64_t kThreads = 256;
  const int64_t m = planning.whole("m"),
                vector = planning.whole("incx") == 1 ? vectorLength(planning, {"m", "lda"}) : 1;
  const int64_t loads = vector > 1 ? 4 : 8;
  const int64_t down = std::min(powerOfTwoAtLeast(divideUp(m, vector * loads)), kThreads), across = kThreads / down;
  return {"dotColumns",
          vector,
          down,
          across,
          loads,
          planning.whole("n"),
          across,
          m,
          down,
          down * vector * loads,
          4L * planning.plan.device.limits.multiprocessors};
}

void gemvKernels(Planning& planning) {
  constexpr int64_t kFewestBatches = 4;  // In a slice, to be worth the second launch.
  const GemvShape shape = isTransposed(planning, "a") ? shapeOfDots(planning) : shapeOfColumns(planning);
  const int64_t blocks = divideUp(shape.outputs, shape.outputsPerBlock);
  const int64_t wanted = blocks < shape.enoughBlocks ? 2 * shape.enoughBlocks / blocks : 1;
  const int64_t batches = std::max(divideUp(shape.terms, shape.termsPerBatch * wanted), kFewestBatches);
  const int64_t slice = std::min(batches * shape.termsPerBatch, shape.terms), slices = divideUp(shape.terms, slice);

  const auto first = [&](const char* name) {
    return Argument{name, planning.plan.pointerTo(name, planning.tensor(name).originBytes)};
  };
  const Argument partial{"partial", slices > 1
                                        ? planning.scratch("partial", sumType(planning.type()), slices * shape.outputs)
                                        : planning.plan.pointerTo("y")};
  Kernel kernel{.file = "gemv/tuned",
                .arguments = planning.arguments({"m", "n", "lda", "incx", "incy", "alpha", "beta"}),
                .block = {shape.down, shape.across},
                .reaches = {{shape.outputs, 0, shape.outputsPerBlock}, {.needed = slices, .perBlock = 1}},
                .defines = numericDefines({{"VECTOR", shape.vector},
                                           {"DOWN", shape.down},
                                           {"ACROSS", shape.across},
                                           {"LOADS", shape.loads},
                                           {"SLICED", slices > 1},
                                           {"WHOLE_BATCHES", shape.terms % shape.termsPerBatch == 0}}),
                .entry = shape.entry};
  kernel.arguments.insert(kernel.arguments.begin(), {first("a"), first("x"), first("y"), partial});
  kernel.arguments.push_back(integerArgument("slice", slice));
  launchTiled(planning, kernel);
  const int64_t chain =
      divideUp(slice, shape.threadsPerSum) + shape.vector * shape.loads + shape.threadsPerSum + slices;
  planning.plan.accuracy.chain = std::min(planning.plan.accuracy.chain, chain);
  if (slices == 1) return;

  std::vector<Argument> arguments = planning.arguments({"incy", "alpha", "beta"});
  arguments.insert(arguments.begin(), {partial, first("y"), integerArgument("length", shape.outputs)});
  arguments.push_back(integerArgument("slices", slices));
  planning.launchHelper({.file = kernel.file,
                         .arguments = arguments,
                         .block = {kWarpSize, 8},
                         .reaches = {{.needed = shape.outputs, .perBlock = 8}},
                         .defines = kernel.defines,
                         .entry = "sumSlices"});
}

void geamKernel(Planning& planning) {
  constexpr int64_t kTile = 64;
  std::vector<std::string> aligned{"m", "ldc"};
  for (const auto& [matrix, factor] : {std::pair{"a", "alpha"}, std::pair{"b", "beta"}}) {
    if (planning.factor(factor) == 0) continue;
    aligned.push_back(std::string("ld") + matrix);
    if (isTransposed(planning, matrix)) aligned.emplace_back("n");
  }
  const int64_t vector = vectorLength(planning, aligned), down = kTile / vector,
                across = std::max<int64_t>(16, 256 / down);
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

void reduceKernel(Planning& planning) {
  // Many short blocks beat a few long ones: they keep the reads close together, and end together.
  constexpr int64_t kThreads = 256, kLoads = 8, kBlocksPerMultiprocessor = 64, kDepthOfTrees = 20;
  Plan& plan = planning.plan;
  const int64_t perThread = kLoads * elementsPerChunk(planning.type());
  const int64_t batches = divideUp(planning.whole("n"), kThreads * perThread);
  const int64_t wanted = std::min(batches, kBlocksPerMultiprocessor * plan.device.limits.multiprocessors);
  const Dim3 grid = plan.experiment.grid.value_or(Dim3{wanted});
  if (grid.volume() != grid.x && plan.experiment.is<BuiltIn>()) {
    throw Refusal(say("tuned counts its blocks along x alone, so it cannot take a grid of %1.", formatExtent(grid)),
                  Culprit::Grid);
  }
  // A launch beyond the limits never runs, and needs no room for its sums.
  const int64_t blocks = grid.x <= plan.device.limits.grid.x ? grid.x : 1;
  planning.scratch("blockSums", sumType(planning.type()), blocks);
  launchTiled(planning, {.file = "reduce/tuned",
                         .arguments = planning.arguments({"in", "blockSums", "sum", "n"}),
                         .block = {kThreads},
                         .reaches = {{.needed = wanted, .perBlock = 1, .strides = true}},
                         .defines = numericDefines({{"THREADS", kThreads}, {"LOADS", kLoads}})});
  plan.accuracy.chain = std::min(
      plan.accuracy.chain, 2 * perThread + divideUp(batches, blocks) + divideUp(blocks, kThreads) + kDepthOfTrees);
}

void vectorized(Planning& planning) {
  planning.launch(
      {.file = "vector-add/vectorized",
       .arguments = planning.arguments({"a", "b", "c", "n"}),
       .block = {128},
       .reaches = {{.needed = divideUp(planning.whole("n"), elementsPerChunk(planning.type())), .strides = true}}});
}

}  // namespace

Implementation gemvTuned() {
  return sound("tuned", say("Reads the matrix in long runs, with many wide loads in flight."), gemvKernels);
}

Implementation geamTuned() {
  return sound("tuned", say("Larger tiles and 16-byte accesses, at the speed of a copy."), geamKernel);
}

Implementation reduceTuned() {
  return sound("tuned", say("Threads sum many elements each, and the last block to finish adds up the rest."),
               reduceKernel);
}

Implementation vectorAddVectorized() {
  return sound("vectorized", say("Each thread moves 16 bytes at a time."), vectorized);
}

}  // namespace warpglass::operations
