// One run of a whole program: it is built, run and judged.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "program/limits.h"
#include "warpglass/context.h"
#include "warpglass/result.h"

namespace warpglass {
struct CapturedLaunch;
}

namespace warpglass::program {

struct RunOptions {
  std::optional<ProgramLimits> limits;  ///< In place of the usual ones.
  // As in runtime::ServerOptions.
  std::set<std::int64_t> keep;
  std::optional<std::int64_t> estimatingBudget;
  std::function<bool(const LaunchInfo& launch, const std::string& loweredName)> isLast;
};

struct FinishedProgram {
  Result result;                                            ///< Without an id.
  std::vector<std::shared_ptr<const CapturedLaunch>> kept;  ///< As result.launches; null for one that was not kept.
};

/// Refuses settings that cannot apply to a program. Gives the choice of device, which for a built one is the simulator.
DeviceChoice checkedDeviceChoice(const Experiment& experiment);

/// Throws Refusal and Stopped.
FinishedProgram runProgram(const Experiment& experiment, const DeviceInfo& device, const Context& context,
                           const RunOptions& options = {});

}  // namespace warpglass::program
