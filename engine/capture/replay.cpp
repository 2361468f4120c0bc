#include "capture/replay.h"

#include <algorithm>
#include <unordered_set>

#include "capture/declarations.h"

namespace warpglass {

sim::Outcome launchOn(sim::Device& device, const CapturedLaunch& launch, Build build, sim::Options options,
                      const Context& context, Phase phase) {
  const sim::Module& module = launch.code->module(build, context.stop);
  const DebugDeclarations declarations(*launch.code, build, context.stop);
  options.declarations = &declarations;
  options.stop = context.stop;
  options.cooperative = launch.cooperative;
  options.progress = [&](double fraction) { context.report({phase, fraction}); };
  return sim::launch(module, module.entry(launch.entry), launch.shape(), launch.parameters, device, options);
}

Replay::Replay(const CapturedLaunch& launch, Build build) : launch_(launch), build_(build), device_(launch.limits) {
  device_.setHeapBytes(launch.heapBytes);
  for (const CapturedBuffer& buffer : launch.buffers) {
    sim::Allocation allocation =
        allocationOf(buffer.description, copies_.emplace_back(buffer.before.privateCopy()).bytes);
    // Only the debug build is searched for unset values.
    if (build == Build::Debug) allocation.written = written_.emplace_back(buffer.written.privateCopy()).bytes;
    allocation.kind = buffer.kind;
    allocation.tag = static_cast<int>(copies_.size()) - 1;
    device_.mapAt(buffer.address, std::move(allocation));
    if (buffer.freed) device_.release(buffer.address);
  }
}

std::vector<std::int64_t> blocksInOrder(const Dim3& grid, std::int64_t count) {
  count = std::min(count, grid.volume());
  std::vector<std::int64_t> order;
  std::unordered_set<std::int64_t> chosen;
  const auto choose = [&](const Dim3& block) {
    if (std::ssize(order) < count && chosen.insert(grid.indexOf(block)).second) order.push_back(grid.indexOf(block));
  };
  const auto corner = [&](int bits) {
    return Dim3{(bits & 1) != 0 ? grid.x - 1 : 0, (bits & 2) != 0 ? grid.y - 1 : 0, (bits & 4) != 0 ? grid.z - 1 : 0};
  };

  for (const int bits : {0, 7, 1, 2, 3, 4, 5, 6}) choose(corner(bits));
  // The first block's neighbours show races between blocks; the others lie along the far edges, where tiles are
  // partial.
  for (int axis = 0; axis < 3; ++axis) {
    Dim3 neighbour = corner(0), onEdge = corner(7);
    neighbour[axis] = std::min<std::int64_t>(1, grid[axis] - 1);
    choose(neighbour);
    for (int quarter = 1; quarter < 4; ++quarter) {
      onEdge[axis] = grid[axis] * quarter / 4;
      choose(onEdge);
    }
  }
  for (std::int64_t block = 0; std::ssize(order) < count; ++block) {
    if (!chosen.contains(block)) order.push_back(block);
  }
  return order;
}

}  // namespace warpglass
