#include <algorithm>
#include <bit>

#include "operations/ladders.h"
#include "operations/pattern_references.h"
#include "operations/tensors.h"

namespace warpglass::operations {
namespace {
namespace stencil_parts {

void describe(Planning& planning) {
  const std::int64_t depth = planning.whole("depth");
  std::vector<Axis> axes{{"row", planning.whole("height")}, {"column", planning.whole("width")}};
  std::vector<std::size_t> order{1, 0};
  if (depth > 1) {
    axes.insert(axes.begin(), {"slice", depth});
    order.insert(order.begin(), 2);
  }
  planning.add(storedTensor({"in", planning.type()}, axes, order));
  planning.add(storedTensor({"out", planning.type(), Role::Output}, axes, order));
  const std::int64_t neighbours = 2 * std::ssize(axes);
  planning.expect("out", neighbours + 2, {.addends = {{"in"}}}, computeStencil);
  planning.countWork(static_cast<double>(planning.tensor("out").elements()) * static_cast<double>(2 * neighbours + 1));
}

Kernel kernelOf(const Planning& planning, const char* file) {
  const int axes = static_cast<int>(planning.tensor("out").axes.size());
  return {.file = file,
          .arguments = planning.arguments({"in", "out", "width", "height", "depth"}),
          .block = {32, 8},
          .reaches = {{planning.whole("width"), axes - 1},
                      {planning.whole("height"), axes - 2},
                      {planning.whole("depth"), axes > 2 ? std::optional(0) : std::nullopt}}};
}

void naive(Planning& planning) { planning.launch(kernelOf(planning, "stencil/naive")); }

auto throughTiles(const char* file, std::int64_t layers = 1) {
  return [=](Planning& planning) {
    Kernel kernel = kernelOf(planning, file);
    kernel.reaches[2].perBlock = layers;
    launchTiled(planning, std::move(kernel));
  };
}

void tuned(Planning& planning) {
  constexpr std::int64_t kThreads = 128;
  const bool flat = planning.whole("depth") == 1;
  const std::int64_t rows = flat ? 1 : planning.whole("height"), layers = planning.whole(flat ? "height" : "depth");
  const std::int64_t vector = vectorLength(planning, {"width"}), packs = planning.whole("width") / vector;
  const std::int64_t steps = vector == 1 ? (flat ? 6 : 12) : flat && !isSixteenBit(planning.type()) ? 2 : 4;
  const auto covering = static_cast<std::int64_t>(std::bit_ceil(static_cast<std::uint64_t>(packs)));
  const std::int64_t across =
      flat ? std::clamp<std::int64_t>(covering, 32, kThreads) : std::min<std::int64_t>(covering, 32);
  Kernel kernel = kernelOf(planning, "stencil/tuned");
  kernel.block = {across, flat ? 1 : kThreads / across};
  kernel.reaches = {
      {.needed = divideUp(packs, across) * divideUp(rows, kernel.block.y) * divideUp(layers, steps), .perBlock = 1}};
  kernel.defines = numericDefines({{"STEPS", steps}, {"VECTOR", vector}, {"FLAT", flat}});
  launchTiled(planning, std::move(kernel));
}

}  // namespace stencil_parts
}  // namespace

Operation stencil() {
  using namespace stencil_parts;
  const Text label = say("Width, height, depth");
  return {
      {"stencil",
       say("Stencil"),
       say("out = in + Σ(neighbour − in)/8, over 4 neighbours, or 6 with depth. The boundary is copied."),
       {sizeParameter("width", 96, label, say("The number of points in a row.")),
        sizeParameter("height", 40, label, say("The number of rows.")),
        sizeParameter("depth", 1, label, say("The number of layers. With 1, the grid is flat.")),
        floatTypeParameter()}},
      describe,
      {
          sound("naive", say("Each thread reads all its neighbours from global memory."), naive, floatTypes()),
          sound("tiled", say("A block shares its tile, with a halo of the points around it."),
                throughTiles("stencil/tiled"), floatTypes()),
          mistaken("no-halo", say("Loads the tile but not its halo, so the tiles' edges go wrong."),
                   throughTiles("stencil/no-halo"), floatTypes()),
          sound("marching", say("A block walks through the layers, and keeps three of them in registers."),
                throughTiles("stencil/marching", 16), floatTypes()),
          sound("tuned", say("Threads load 16 bytes of several layers at once, and leave the rest to L1."), tuned,
                floatTypes()),
      },
  };
}

}  // namespace warpglass::operations
