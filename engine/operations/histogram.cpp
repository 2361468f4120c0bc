#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "check/fills.h"
#include "operations/ladders.h"
#include "operations/pattern_references.h"
#include "operations/tensors.h"

namespace warpglass::operations {
namespace {
namespace histogram_parts {

constexpr std::array<std::string_view, 2> kData{"uniform", "skewed"};
constexpr std::int64_t kCounterBytes = 4;

/// A number from 0 to 1 picks the bin. For skewed data it is first squared four times.
Recipe randomBins(const Planning& planning) {
  const std::uint64_t key = randomKey(planning.plan.experiment.seed, "in");
  const std::int64_t bins = planning.whole("bins");
  const int squarings = planning.chose("data", kData[1]) ? 4 : 0;
  std::vector<std::string> code{fmt::format("for (size_t i = 0; i < {}; ++i) {{", planning.whole("n")),
                                fmt::format("  double share = (randomBits({:#x}, i) >> 24) * 0x1p-40;", key)};
  if (squarings > 0) code.push_back(fmt::format("  for (int k = 0; k < {}; ++k) share *= share;", squarings));
  code.insert(code.end(), {fmt::format("  h_in[i] = int(share * {});", bins), "}"});
  const auto make = [=](const Inputs&, std::int64_t index, std::span<double> values) {
    for (double& value : values) {
      double share = static_cast<double>(randomBits(key, index++) >> 24) * 0x1p-40;
      for (int k = 0; k < squarings; ++k) share *= share;
      value = std::floor(share * static_cast<double>(bins));
    }
  };
  return {make, std::move(code), true};
}

void describe(Planning& planning) {
  Plan& plan = planning.plan;
  planning.add(vectorTensor({"in", DataType::I32}, planning.whole("n")));
  if (plan.fills.at("in").kind == Fill::Kind::Random) plan.recipes["in"] = randomBins(planning);
  planning.add(vectorTensor({"counts", DataType::I32, Role::Output}, planning.whole("bins")));
  if (plan.fills.try_emplace("counts", Fill{Fill::Kind::Zeros}).first->second.kind != Fill::Kind::Zeros) {
    throw Refusal(say("counts starts as zeros, and takes no other values."), Culprit::named("counts"));
  }
  plan.expectations.push_back({"counts", computeHistogram, say("exact integers on the CPU")});
  planning.countWork(0);
}

Kernel kernelOf(const Planning& planning, const char* file) {
  return {
      .file = file, .arguments = planning.arguments({"in", "counts", "n", "bins"}), .reaches = {{planning.whole("n")}}};
}

auto direct(const char* file) {
  return [=](Planning& planning) { planning.launch(kernelOf(planning, file)); };
}

Kernel withPrivateCopy(const Planning& planning, const char* file) {
  Kernel kernel = kernelOf(planning, file);
  kernel.sharedBytes = planning.whole("bins") * kCounterBytes;
  return kernel;
}

void privatized(Planning& planning) { planning.launch(withPrivateCopy(planning, "histogram/privatized")); }

void coarsened(Planning& planning) {
  constexpr std::int64_t kValuesPerThread = 64;
  Kernel kernel = withPrivateCopy(planning, "histogram/coarsened");
  kernel.reaches = {{.needed = divideUp(planning.whole("n"), kValuesPerThread), .strides = true}};
  planning.launch(kernel);
}

void tuned(Planning& planning) {
  constexpr std::int64_t kThreads = 512, kLoads = 4, kBlocksPerMultiprocessor = 4, kMostKept = 12288;
  const std::int64_t bins = planning.whole("bins"), kept = std::min(bins, kMostKept);
  const std::int64_t blocks = std::min(divideUp(planning.whole("n"), kThreads * kLoads * 4),
                                       kBlocksPerMultiprocessor * planning.plan.device.limits.multiprocessors);
  // As CUB does, so that the two times compare.
  launchClear(planning, planning.plan.pointerTo("counts"));
  Kernel kernel = kernelOf(planning, "histogram/tuned");
  kernel.arguments.push_back(integerArgument("kept", kept));
  kernel.block = {kThreads};
  kernel.reaches = {{.needed = blocks, .perBlock = 1, .strides = true}};
  kernel.defines = numericDefines({{"THREADS", kThreads}, {"LOADS", kLoads}, {"ALL_KEPT", kept == bins}});
  kernel.sharedBytes = kept * kCounterBytes;
  launchTiled(planning, std::move(kernel));
}

void cub(Planning& planning) {
  // CUB keeps a copy of the bins for each block, and finds it by a product of ints.
  constexpr std::int64_t kMostBins = 1 << 20;
  if (planning.whole("bins") > kMostBins) {
    throw Refusal(say("cub takes up to %1 bins, not %2. Choose tuned.", grouped(kMostBins), planning.whole("bins")),
                  Culprit::named("bins"));
  }
  planning.addStep({CubCall{CubCall::Algorithm::Histogram, DataType::I32, planning.plan.pointerTo("in"),
                            planning.plan.pointerTo("counts"), planning.asInt("n"), planning.asInt("bins")}});
}

}  // namespace histogram_parts
}  // namespace

Operation histogram() {
  using namespace histogram_parts;
  const std::vector types{DataType::I32};
  return {
      {"histogram",
       say("Histogram"),
       say("How often each value from 0 to bins − 1 occurs. Other values are skipped."),
       {sizeParameter("n", 20000, verbatim("n"), say("The number of elements.")),
        integerParameter("bins", 256, 1, say("Bins"), say("The number of counters.")),
        choiceParameter("data", kData, say("Data"),
                        say("How random values are spread: over all bins alike, or mostly into the first few."))}},
      describe,
      {
          sound("global-atomics", say("Each thread adds 1 to a counter in global memory."),
                direct("histogram/global-atomics"), types),
          mistaken("no-atomics", say("Counts with a plain +=, so threads overwrite each other's counts."),
                   direct("histogram/no-atomics"), types),
          sound("privatized", say("Each block counts in a copy of its own, in shared memory."), privatized, types),
          sound("coarsened", say("Threads count many values each, so fewer copies are handed in."), coarsened, types),
          sound("tuned", say("Keeps many 16-byte loads in flight, and takes any number of bins."), tuned, types),
          fromLibrary(Library::Cub, "cub", say("NVIDIA's own histogram, from CUB."), cub, types),
      },
  };
}

}  // namespace warpglass::operations
