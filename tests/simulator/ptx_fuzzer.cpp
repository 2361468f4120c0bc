// A libFuzzer target: any text is refused or decoded, and whatever is decoded runs without harming the program.
// Start it from a folder of PTX, such as `nvcc -ptx` and `nvcc -G -ptx` make of the kernels in data/.
#include <algorithm>
#include <array>

#include "simulator/program.h"

namespace warpglass::sim {
namespace {

/// A legal module may need gigabytes, which only slows the search.
bool isSmall(const Program& program) {
  constexpr std::int64_t kBytes = 1 << 16;
  return std::ranges::all_of(program.variables, [](const GlobalVariable& each) { return each.bytes < kBytes; }) &&
         std::ranges::all_of(program.functions, [](const Function& each) { return each.memoryBytes < kBytes; });
}

void launchEntries(const Module& module) {
  for (const Entry& entry : module.entries()) {
    alignas(CacheLine) std::array<std::byte, 1024> buffer{};
    Device device;
    const std::vector parameters(entry.parameterBytes / 8 + 1, device.map({"buffer", buffer, 4}));
    for (const bool watched : {false, true}) {
      for (const Pace pace : {Pace::ByTurns, Pace::Lockstep}) {
        launch(module, entry, {{2}, {40}, 256}, std::as_bytes(std::span(parameters)), device,
               {.instructionBudget = 1000,
                .adviseOnMemory = watched,
                .adviseOnBranches = watched,
                .check = watched,
                .pace = pace});
      }
    }
  }
}

}  // namespace
}  // namespace warpglass::sim

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const char* text, std::size_t size) {
  try {
    const warpglass::sim::Module module({text, size});
    if (warpglass::sim::isSmall(module.program())) warpglass::sim::launchEntries(module);
  } catch (const warpglass::Refusal&) {
    return 0;
  }
  return 0;
}
