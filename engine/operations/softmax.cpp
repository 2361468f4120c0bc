#include <algorithm>
#include <bit>

#include "operations/ladders.h"
#include "operations/pattern_references.h"
#include "operations/tensors.h"

namespace warpglass::operations {
namespace {
namespace softmax_parts {

/// What the shuffles, exp and the division add to a thread's own chain of roundings.
constexpr std::int64_t kRoundingsAround = 48;

void describe(Planning& planning) {
  const std::int64_t rows = planning.whole("rows"), columns = planning.whole("columns");
  planning.add(rowMajor({"in", planning.type()}, rows, columns));
  planning.add(rowMajor({"out", planning.type(), Role::Output}, rows, columns));
  // No inputs leave exp nothing to round, so the expectation has no terms.
  planning.plan.expectations.push_back({"out", computeSoftmax});
  // A kernel may keep the powers in `out` until their sum is known. cuDNN's errors are as large as that makes them.
  planning.plan.accuracy = {
      .accumulator = sumType(planning.type()), .chain = 2 * columns + kRoundingsAround, .roundsProduct = true};
  planning.countWork(5 * static_cast<double>(planning.tensor("out").elements()));
}

Kernel kernelOf(const Planning& planning, const char* file) {
  return {.file = file,
          .arguments = planning.arguments({"in", "out", "rows", "columns"}),
          .block = {128},
          .reaches = {{planning.whole("rows"), 0}}};
}

auto byThreads(const char* file) {
  return [=](Planning& planning) { planning.launch(kernelOf(planning, file)); };
}

auto byWarps(const char* file) {
  return [=](Planning& planning) {
    launchWarpPerRow(planning, kernelOf(planning, file));
    planning.shortenChain(2 * divideUp(planning.whole("columns"), 32) + kRoundingsAround);
  };
}

void tuned(Planning& planning) {
  constexpr std::int64_t kMostThreads = 1024, kThreadsOfSmallTeams = 128;
  const std::int64_t vector = vectorLength(planning, {"columns"}), packs = planning.whole("columns") / vector;
  // A thread of the largest block has 64 registers, and half of them can hold values.
  const std::int64_t mostLoads = 128 / sizeOf(sumType(planning.type())) / vector;
  // Narrow loads keep enough bytes on their way only if each thread has more of them.
  const std::int64_t usualTeam = kMostThreads / (vector == 1 ? 4 : 2);
  const std::int64_t loads =
      std::min(packs, std::clamp(divideUp(packs, usualTeam), std::min<std::int64_t>(mostLoads / 2, 8), mostLoads));
  const std::int64_t wanted = divideUp(packs, loads);
  const std::int64_t team = wanted <= 32 ? static_cast<std::int64_t>(std::bit_ceil(static_cast<std::uint64_t>(wanted)))
                                         : std::min(roundUp(wanted, 32), kMostThreads);
  const std::int64_t threads = team <= 32 ? kThreadsOfSmallTeams : team, parts = divideUp(packs, team * loads);
  Kernel kernel = kernelOf(planning, "softmax/tuned");
  kernel.block = {threads};
  kernel.reaches[0].perBlock = threads / team;
  kernel.defines = numericDefines(
      {{"THREADS", threads}, {"TEAM", team}, {"LOADS", loads}, {"VECTOR", vector}, {"ONE_PART", parts == 1}});
  launchTiled(planning, std::move(kernel));
  planning.shortenChain(parts * (loads * vector + 2) + team / 32 + kRoundingsAround);
}

void cudnn(Planning& planning) {
  planning.addStep({SoftmaxCall{planning.type(), planning.plan.pointerTo("in"), planning.plan.pointerTo("out"),
                                planning.asInt("rows"), planning.asInt("columns")}});
}

}  // namespace softmax_parts
}  // namespace

Operation softmax() {
  using namespace softmax_parts;
  return {
      {"softmax",
       say("Softmax"),
       say("out = exp(in) / Σ exp(in), along each row."),
       {sizeParameter("rows", 48, say("Rows, columns"), say("The number of rows.")),
        sizeParameter("columns", 100, say("Rows, columns"), say("The number of values that share a sum.")),
        floatTypeParameter()}},
      describe,
      {
          sound("thread-per-row", say("A thread goes over its row three times, so its loads are not coalesced."),
                byThreads("softmax/thread-per-row"), floatTypes()),
          mistaken("unshifted", say("Does not subtract the row's largest value, so inputs above 88 overflow."),
                   byThreads("softmax/unshifted"), floatTypes()),
          sound("warp-per-row", say("A warp shares a row, and combines its results by shuffles."),
                byWarps("softmax/warp-per-row"), floatTypes()),
          sound("online", say("One pass finds both the largest value and the sum."), byWarps("softmax/online"),
                floatTypes()),
          sound("tuned", say("A row stays in the registers of as many threads as it needs."), tuned, floatTypes()),
          fromLibrary(Library::Cudnn, "cudnn", say("NVIDIA's own softmax, from cuDNN."), cudnn),
      },
  };
}

}  // namespace warpglass::operations
