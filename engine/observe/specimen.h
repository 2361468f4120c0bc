// One kernel launch of an experiment, ready to be run again and again under observation.
#pragma once

#include <array>
#include <bit>
#include <mutex>
#include <optional>

#include "compiler/debug_info.h"
#include "simulated/replay.h"
#include "warpglass/traces.h"

namespace warpglass::observe {

/// A block that takes more warp instructions than this is given up, so that an endless kernel hangs nothing.
constexpr std::int64_t kMaxBlockInstructions = 40'000'000;

/// Thread-safe.
class Specimen {
 public:
  /// Throws Refusal, also for a text that does not compile.
  Specimen(const Subject& subject, const Context& context);

  const Plan& plan() const { return workload_.plan; }
  const KernelStep& step() const;
  const LaunchShape& shape() const { return step().shape; }
  const std::vector<std::string>& kernelNames() const { return kernelNames_; }
  int chosen() const { return chosen_; }
  LaunchInfo launchInfo() const;
  LaunchInfo compileFor(int computeCapability, const Context& context) const;

  const SimulatedKernel& kernel(Build build, const Context& context) const;
  const DebugInfo& debugInfo(const Context& context) const;
  /// As the launch finds them.
  std::vector<HostBuffer> freshTensors(const Context& context) const;

 private:
  Workload workload_;
  std::vector<std::string> kernelNames_;
  int chosen_ = 0;
  std::size_t step_ = 0;

  mutable std::mutex filling_;
  mutable std::optional<std::vector<HostBuffer>> before_;  ///< Made on first use: occupancy needs no data.
  mutable std::array<std::mutex, 2> building_;             ///< By Build, so that the debug build holds up no picture.
  mutable std::array<std::optional<SimulatedKernel>, 2> kernels_;
  mutable std::optional<DebugInfo> debugInfo_;
};

/// Why the simulator stopped early or may differ from a GPU, if it did or may.
Text caveatOf(const sim::Outcome& outcome);

/// Lets a simulator's worker use an observer that the caller goes on owning.
std::function<std::unique_ptr<sim::Observer>()> lend(sim::Observer& observer);

/// Calls `body(lane)` for each lane of the mask, from the lowest.
template <class Body>
void forEachLane(sim::LaneMask lanes, const Body& body) {
  for (; lanes != 0; lanes &= lanes - 1) body(std::countr_zero(lanes));
}

}  // namespace warpglass::observe
