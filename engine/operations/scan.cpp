#include <algorithm>
#include <array>

#include "operations/ladders.h"
#include "operations/pattern_references.h"
#include "operations/tensors.h"

namespace warpglass::operations {
namespace {
namespace scan_parts {

constexpr std::array<std::string_view, 2> kModes{"inclusive", "exclusive"};
constexpr std::int64_t kThreads = 256;
constexpr std::int64_t kDepthOfSection = 24;  ///< Additions in a row within a block, at the most.

bool isExclusive(const Planning& planning) { return planning.chose("mode", kModes[1]); }

void describe(Planning& planning) {
  const std::int64_t n = planning.whole("n");
  planning.add(vectorTensor({"in", planning.type()}, n));
  planning.add(vectorTensor({"out", planning.type(), Role::Output}, n));
  planning.expect(
      "out", n, {.factor = "in", .count = n},
      [exclusive = isExclusive(planning)](const Inputs& inputs, Reference& reference, const Context& context) {
        computeScan(exclusive, inputs, reference, context);
      });
  planning.countWork(static_cast<double>(n));
}

Kernel kernelOf(const Planning& planning, const char* file, std::vector<Argument> arguments, const Reach& reach) {
  return {.file = file,
          .arguments = std::move(arguments),
          .block = {kThreads},
          .reaches = {reach},
          .defines = numericDefines({{"EXCLUSIVE", isExclusive(planning)}})};
}

Text whyWarpsAreFixed() { return say("It has one place in shared memory for each of its 8 warps."); }

/// One block takes the array section by section.
auto inOneBlock(const char* file, bool sharesEveryValue = true) {
  return [=](Planning& planning) {
    Kernel kernel = kernelOf(planning, file, planning.arguments({"in", "out", "n"}), {.needed = 1, .perBlock = 1});
    const std::int64_t threads =
        std::min(planning.plan.experiment.block.value_or(kernel.block).x, planning.plan.device.limits.block.x);
    if (sharesEveryValue) {
      kernel.sharedBytes = threads * sizeOf(sumType(planning.type()));
    } else {
      kernel.whyBlockIsFixed = whyWarpsAreFixed();
    }
    planning.launch(kernel);
    const std::int64_t sections = divideUp(planning.whole("n"), threads);
    planning.shortenChain(sections + kDepthOfSection);
    planning.plan.slow |= sections > 100'000;
  };
}

/// Adds the launches that sum the sections of `in` and scan those sums. Returns where they leave the result.
Pointer scanSections(Planning& planning, Pointer in, std::int64_t n, int level) {
  const DataType type = sumType(planning.type());
  const std::int64_t sections = divideUp(n, kThreads);
  const Pointer upTo = planning.scratch("upTo" + std::to_string(level), type, sections);
  if (sections == 1) return upTo;  // A first block never reads it.

  const Pointer sums = planning.scratch("sums" + std::to_string(level), type, sections);
  planning.launchHelper({.file = "reduce/shuffle",
                         .arguments = {{"in", in}, {"out", sums}, integerArgument("n", n)},
                         .block = {kThreads},
                         .reaches = {{n}},
                         .defines = {{"T", macroFor(planning.plan.tensors[in.tensor].type)}, {"OUT", macroFor(type)}}});
  const Pointer above = scanSections(planning, sums, sections, level + 1);
  planning.launchHelper({.file = "scan/multi-launch",
                         .arguments = {{"in", sums}, {"out", upTo}, {"upTo", above}, integerArgument("n", sections)},
                         .block = {kThreads},
                         .reaches = {{sections}},
                         .defines = {{"T", macroFor(type)}, {"EXCLUSIVE", "0"}}});
  return upTo;
}

void multiLaunch(Planning& planning) {
  std::vector<Argument> arguments = planning.arguments({"in", "out", "n"});
  const Pointer upTo = scanSections(planning, planning.plan.pointerTo("in"), planning.whole("n"), 1);
  arguments.insert(arguments.end() - 1, {"upTo", upTo});
  Kernel kernel = kernelOf(planning, "scan/multi-launch", std::move(arguments), {planning.whole("n"), 0});
  kernel.whyBlockIsFixed = whyWarpsAreFixed();
  planning.launch(kernel);
  planning.shortenChain(kDepthOfSection * std::ssize(planning.plan.steps));
}

void onePass(Planning& planning) {
  const std::int64_t sections = divideUp(planning.whole("n"), kThreads);
  launchClear(planning, planning.scratch("flags", DataType::I32, sections + 1));
  planning.scratch("carries", sumType(planning.type()), sections + 1);
  Kernel kernel = kernelOf(planning, "scan/one-pass", planning.arguments({"in", "out", "flags", "carries", "n"}),
                           {planning.whole("n"), 0});
  kernel.whyBlockIsFixed = whyWarpsAreFixed();
  planning.launch(kernel);
  planning.shortenChain(sections + kDepthOfSection);
  planning.plan.slow |= sections > 100'000;
}

void tuned(Planning& planning) {
  constexpr std::int64_t kTunedThreads = 128, kLoads = 16;
  const std::int64_t n = planning.whole("n"), tile = kTunedThreads * kLoads * elementsPerChunk(planning.type());
  const std::int64_t tiles = divideUp(n, tile), wordsPerNotice = sizeOf(sumType(planning.type())) / 4;
  launchClear(planning, planning.scratch("board", DataType::U64, 1 + tiles * wordsPerNotice));
  Kernel kernel = kernelOf(planning, "scan/tuned", planning.arguments({"in", "out", "board", "n"}), {n, 0, tile});
  kernel.block = {kTunedThreads};
  kernel.defines.merge(numericDefines({{"THREADS", kTunedThreads}, {"LOADS", kLoads}}));
  launchTiled(planning, std::move(kernel));
  planning.shortenChain(tiles + kLoads + 2 * kDepthOfSection);
}

void cub(Planning& planning) {
  planning.addStep(
      {CubCall{isExclusive(planning) ? CubCall::Algorithm::ExclusiveSum : CubCall::Algorithm::InclusiveSum,
               planning.type(), planning.plan.pointerTo("in"), planning.plan.pointerTo("out"), planning.asInt("n")}});
}

}  // namespace scan_parts
}  // namespace

Operation scan() {
  using namespace scan_parts;
  return {
      {"scan",
       say("Scan"),
       say("The running sums of a vector's elements."),
       {sizeParameter("n", 2000, verbatim("n"), say("The number of elements.")), typeParameter(),
        choiceParameter("mode", kModes, say("Mode"), say("Whether each sum includes its own element."))}},
      describe,
      {
          sound("kogge-stone", say("One block, in which every thread adds in every round."),
                inOneBlock("scan/kogge-stone")),
          mistaken("one-barrier", say("Reads and writes in the same round, with no barrier between them."),
                   inOneBlock("scan/one-barrier")),
          sound("brent-kung", say("A tree up and a tree down: more rounds, and far fewer additions."),
                inOneBlock("scan/brent-kung")),
          sound("shuffle", say("Warps scan in registers, and share one value each."),
                inOneBlock("scan/shuffle", false)),
          sound("multi-launch", say("Many blocks, after launches that work out each one's carry."), multiLaunch),
          sound("one-pass", say("Each block waits for the carry of the block before it."), onePass),
          sound("tuned", say("Blocks announce their sums at once, and look back over many others."), tuned),
          fromLibrary(Library::Cub, "cub", say("NVIDIA's own scan, from CUB."), cub, cubTypes()),
      },
  };
}

}  // namespace warpglass::operations
