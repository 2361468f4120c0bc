// A small launch with the axes that a kernel uses, read from its PTX.
#include <algorithm>
#include <bit>
#include <cmath>

#include "core/strings.h"
#include "ptx/outline.h"
#include "user_kernel/user_kernel.h"

namespace warpglass::user_kernel {
namespace {

class KernelTraits {
 public:
  explicit KernelTraits(const CompiledKernel& debug)
      : unit_(ptx::outline(debug.ptx)), usage_(ptx::usageOf(unit_, debug.loweredName)) {
    for (const ptx::Function* function : usage_.functions) {
      for (const ptx::Statement& statement : function->statements) {
        if (!isUsersOwn(*function, statement)) continue;
        for (const ptx::Term& operand : statement.operands) ownNames_.insert(operand.name);
      }
    }
  }

  /// The toolkit's headers read all three axes to number the threads, so they tell only of the first.
  bool reads(std::string_view index, int axis) const {
    const std::string name = std::string(index).append(".").append(1, "xyz"[axis]);
    return (axis == 0 ? usage_.names : ownNames_).contains(name);
  }

  bool worksByWarps() const {
    return usage_.hasOpcode("shfl.") || usage_.hasOpcode("wmma.") || usage_.hasOpcode("mma.");
  }

  bool hasDynamicSharedMemory() const {
    return std::ranges::any_of(sharedVariables(), [](const ptx::Variable* variable) { return variable->external; });
  }

  /// Of its first shared array; 0 if it has none. The PTX has bytes, and an element's size as their alignment.
  std::int64_t sharedElements() const {
    for (const ptx::Variable* variable : sharedVariables()) {
      if (variable->bytes > variable->alignment) return variable->bytes / variable->alignment;
    }
    return 0;
  }

 private:
  bool isUsersOwn(const ptx::Function& function, const ptx::Statement& statement) const {
    if (statement.location < 0) return false;
    const auto file = unit_.files.find(function.locations[statement.location].at.file);
    return file != unit_.files.end() &&
           (contains(file->second, kCompiledFileName) || !contains(file->second, "/include/"));
  }

  std::vector<const ptx::Variable*> sharedVariables() const {
    std::vector<const ptx::Variable*> shared;
    const auto addUsed = [&](const std::vector<ptx::Variable>& variables) {
      for (const ptx::Variable& variable : variables) {
        if (variable.space == ptx::StateSpace::Shared && usage_.names.contains(variable.name))
          shared.push_back(&variable);
      }
    };
    for (const ptx::Function* function : usage_.functions) addUsed(function->variables);
    addUsed(unit_.variables);
    return shared;
  }

  ptx::Unit unit_;
  ptx::Usage usage_;
  std::set<std::string_view> ownNames_;
};

/// A shared array mostly has an element for each thread, but it may have a halo too.
std::vector<Dim3> likelyBlocks(const KernelTraits& traits, std::int64_t mostThreads) {
  const bool isSquare = traits.reads("%tid", 1);
  const std::int64_t elements = traits.sharedElements();
  const auto side = static_cast<std::uint64_t>(isSquare ? std::sqrt(elements) : static_cast<double>(elements));
  std::vector<Dim3> blocks;
  const auto offer = [&](const Dim3& block) {
    const bool fits = block.volume() > 1 && block.volume() <= (mostThreads > 0 ? mostThreads : 1024);
    if (fits && std::ranges::count(blocks, block) == 0) blocks.push_back(block);
  };
  if (traits.reads("%tid", 2)) {
    for (const std::int64_t edge : {8, 4, 2}) offer({edge, edge, edge});
    blocks.resize(1);
    return blocks;
  }
  for (const std::uint64_t each : {side, std::bit_floor(side)}) {
    offer({static_cast<std::int64_t>(each), isSquare ? static_cast<std::int64_t>(each) : 1});
  }
  if (!blocks.empty()) return blocks;
  if (isSquare) {
    for (const std::int64_t edge : {16, 8, 4}) offer({edge, edge});
  } else {
    offer({traits.worksByWarps() && elements == 0 ? kWarpSize : 64});
    offer({mostThreads});
  }
  blocks.resize(1);
  return blocks;
}

}  // namespace

std::vector<LaunchShape> likelyLaunches(const Experiment& experiment, const UserBuild& build) {
  const KernelTraits traits(*build.debug);
  Dim3 grid;
  for (int axis = 0; axis < 3; ++axis)
    grid[axis] = !traits.reads("%ctaid", axis) ? 1 : traits.reads("%ctaid", 2) ? 2 : 4;
  std::vector<LaunchShape> launches;
  for (const Dim3& block :
       experiment.block ? std::vector{*experiment.block} : likelyBlocks(traits, build.debug->mostThreads)) {
    const std::int64_t sharedBytes =
        traits.hasDynamicSharedMemory() ? 16 * std::min<std::int64_t>(block.volume(), 1024) : 0;
    launches.push_back({experiment.grid.value_or(grid), block, experiment.sharedBytes.value_or(sharedBytes)});
  }
  return launches;
}

}  // namespace warpglass::user_kernel
