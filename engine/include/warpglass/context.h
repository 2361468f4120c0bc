// How a caller follows, and stops, work that takes time.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "warpglass/text.h"
#include "warpglass/timing.h"

namespace warpglass {

struct Progress {
  Phase phase = Phase::Compile;
  double fraction = 0;  ///< Of this phase.
  Text note;
  std::vector<double> newSamplesUs;  ///< Timing samples taken since the last report.
  DeviceKind sampleSource = DeviceKind::Simulator;

  // In Phase::Program:
  std::string output, errors;         ///< What it wrote to its two streams since the last report. No news of launches.
  std::int64_t launch = 0;            ///< The one under way, from 1, which `fraction` is then of.
  std::optional<double> secondsLeft;  ///< Of simulating that launch.

  WARPGLASS_FIELDS(phase, fraction, note, newSamplesUs, sampleSource, output, errors, launch, secondsLeft)
};

struct Context {
  std::stop_token stop;
  /// May be empty. Called from any of the engine's threads, perhaps from two at once.
  std::function<void(const Progress&)> onProgress;

  void throwIfStopped() const {
    if (stop.stop_requested()) throw Stopped();
  }
  void report(const Progress& progress) const {
    if (onProgress) onProgress(progress);
  }
  /// Reports, and throws if the caller asked to stop.
  void step(Phase phase, double fraction) const {
    throwIfStopped();
    report({phase, fraction});
  }
};

}  // namespace warpglass
