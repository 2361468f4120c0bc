#include <algorithm>
#include <bit>

#include "check/computation.h"
#include "operations/ladders.h"
#include "operations/operation.h"
#include "operations/tensors.h"

namespace warpglass::operations {
namespace {
namespace reduce_parts {

constexpr std::int64_t kThreads = 256;

void describe(Planning& planning) {
  const std::int64_t n = planning.whole("n");
  planning.add(vectorTensor({"in", planning.type()}, n));
  planning.add(vectorTensor({"sum", planning.type(), Role::Output}, 1));
  const Terms terms{.factor = "in", .count = n};
  planning.expect("sum", n, terms, [](const Inputs& inputs, Reference& reference, const Context& context) {
    computeTotal(inputs["in"], reference, context);
  });
  planning.countWork(static_cast<double>(n));
}

/// Each block leaves one partial sum, and the kernel is launched on those again until one is left.
void inPasses(Planning& planning, const char* file, bool sharesEveryValue) {
  Plan& plan = planning.plan;
  const Experiment& experiment = plan.experiment;
  const Dim3 firstBlock = experiment.block.value_or(Dim3{kThreads});
  if (firstBlock.volume() != firstBlock.x && firstBlock.x <= plan.device.limits.block.x && experiment.is<BuiltIn>()) {
    throw Refusal(say("%1 numbers its threads along x alone, so it cannot take a block of %2.",
                      experiment.implementation, formatExtent(firstBlock)),
                  Culprit::Block);
  }
  // A launch beyond the limits never runs, and needs no room for its sums.
  const std::int64_t firstThreads = std::min(firstBlock.x, plan.device.limits.block.x);
  // Blocks of one thread would leave as many sums as they were given.
  const Dim3 laterBlock = firstThreads > 1 ? firstBlock : Dim3{kThreads};
  const DataType partialType = sumType(planning.type());
  Pointer in = plan.pointerTo("in");
  plan.accuracy.chain = 1;
  for (std::int64_t n = planning.whole("n"), pass = 1; pass == 1 || n > 1; ++pass) {
    const bool first = pass == 1;
    const std::int64_t threads = first || firstThreads > 1 ? firstThreads : kThreads;
    const bool gridIsGiven = first && experiment.grid && experiment.grid->x <= plan.device.limits.grid.x;
    const std::int64_t blocks = gridIsGiven ? experiment.grid->x : divideUp(n, threads);
    const Pointer out =
        blocks == 1 ? plan.pointerTo("sum") : planning.scratch("partial" + std::to_string(pass), partialType, blocks);
    Kernel kernel{
        .file = file,
        .arguments = {{"in", in}, {"out", out}, integerArgument("n", n)},
        .block = first ? Dim3{kThreads} : laterBlock,
        .reaches = {{n}},
        .defines = {{"T", macroFor(plan.tensors[in.tensor].type)}, {"OUT", macroFor(plan.tensors[out.tensor].type)}},
        .sharedBytes = sharesEveryValue ? threads * sizeOf(partialType) : 0};
    if (!first) kernel.sharedBytes = std::max(kernel.sharedBytes, experiment.sharedBytes.value_or(0));
    first ? planning.launch(kernel) : planning.launchHelper(kernel);
    plan.accuracy.chain += std::bit_width(static_cast<std::uint64_t>(threads));
    in = out;
    n = blocks;
  }
}

auto tree(const char* file, bool sharesEveryValue = true) {
  return [=](Planning& planning) { inPasses(planning, file, sharesEveryValue); };
}

void tuned(Planning& planning) {
  // Many short blocks beat a few long ones: they keep the reads close together, and end together.
  constexpr std::int64_t kLoads = 8, kBlocksPerMultiprocessor = 64, kDepthOfTrees = 20;
  Plan& plan = planning.plan;
  const std::int64_t perThread = kLoads * elementsPerChunk(planning.type());
  const std::int64_t batches = divideUp(planning.whole("n"), kThreads * perThread);
  const std::int64_t wanted = std::min(batches, kBlocksPerMultiprocessor * plan.device.limits.multiprocessors);
  const Dim3 grid = plan.experiment.grid.value_or(Dim3{wanted});
  if (grid.volume() != grid.x && plan.experiment.is<BuiltIn>()) {
    throw Refusal(say("tuned counts its blocks along x alone, so it cannot take a grid of %1.", formatExtent(grid)),
                  Culprit::Grid);
  }
  // A launch beyond the limits never runs, and needs no room for its sums.
  const std::int64_t blocks = grid.x <= plan.device.limits.grid.x ? grid.x : 1;
  planning.scratch("blockSums", sumType(planning.type()), blocks);
  launchTiled(planning, {.file = "reduce/tuned",
                         .arguments = planning.arguments({"in", "blockSums", "sum", "n"}),
                         .block = {kThreads},
                         .reaches = {{.needed = wanted, .perBlock = 1, .strides = true}},
                         .defines = numericDefines({{"THREADS", kThreads}, {"LOADS", kLoads}})});
  plan.accuracy.chain = std::min(
      plan.accuracy.chain, 2 * perThread + divideUp(batches, blocks) + divideUp(blocks, kThreads) + kDepthOfTrees);
}

void cub(Planning& planning) {
  planning.addStep({CubCall{CubCall::Algorithm::Sum, planning.type(), planning.plan.pointerTo("in"),
                            planning.plan.pointerTo("sum"), planning.asInt("n")}});
}

}  // namespace reduce_parts
}  // namespace

Operation reduce() {
  using namespace reduce_parts;
  return {
      {"reduce",
       say("Reduction"),
       say("The sum of a vector's elements."),
       {sizeParameter("n", 2000, verbatim("n"), say("The number of elements.")), typeParameter()}},
      describe,
      {
          sound("interleaved", say("A tree in which every other thread drops out, so warps diverge."),
                tree("reduce/interleaved")),
          sound("sequential", say("A tree in which the upper half drops out, so whole warps rest."),
                tree("reduce/sequential")),
          sound("shuffle", say("Warps sum in registers, and share one value each."), tree("reduce/shuffle", false)),
          sound("tuned", say("Threads sum many elements each, and the last block to finish adds up the rest."), tuned),
          fromLibrary(Library::Cub, "cub", say("NVIDIA's own sum, from CUB."), cub, cubTypes()),
      },
  };
}

}  // namespace warpglass::operations
