// What the clocks said about a run.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "warpglass/device.h"
#include "warpglass/experiment.h"

namespace warpglass {

/// What an operation must do at the least, from which rates follow.
struct Work {
  double flops = 0, bytes = 0;

  WARPGLASS_FIELDS(flops, bytes)
};

struct Spread {
  double minimum = 0, lowerQuartile = 0, median = 0, upperQuartile = 0, maximum = 0;
};
Spread spreadOf(std::span<const double> samples);  ///< Zeros for no samples.

struct Timing {
  DeviceKind source = DeviceKind::Simulator;
  std::vector<double> samplesUs;
  Cache cache = Cache::Cold;
  Work work;

  double medianUs() const { return spreadOf(samplesUs).median; }
  /// None on the simulator, whose time says nothing about a GPU.
  std::optional<double> gigabytesPerSecond() const;
  std::optional<double> gigaflopsPerSecond() const;

  WARPGLASS_FIELDS(source, samplesUs, cache, work)
};

enum class Phase {
  Connect,
  Compile,
  Inputs,
  Inspect,
  Upload,
  Kernel,
  Download,
  Reference,
  Compare,
  Sampling,
  Program,
  Estimate
};
WARPGLASS_NAMES(Phase, "connect", "compile", "inputs", "inspect", "upload", "kernel", "download", "reference",
                "compare", "sampling", "program", "estimate")
Text titleOf(Phase phase);

/// By the host's clock.
struct PhaseTime {
  Phase phase = Phase::Compile;
  double microseconds = 0;

  WARPGLASS_FIELDS(phase, microseconds)
};

struct TimelineSpan {
  enum class Kind { Call, Wait, Kernel, Upload, Download };
  Kind kind = Kind::Kernel;
  std::optional<int> stream;  ///< None for the host's lane.
  std::string name;           ///< "cudaDeviceSynchronize", "naive"
  double startUs = 0, endUs = 0;

  WARPGLASS_FIELDS(kind, stream, name, startUs, endUs)
};
WARPGLASS_NAMES(TimelineSpan::Kind, "call", "wait", "kernel", "upload", "download")

/// One pass through a run's steps: measured on a GPU, and estimated on the simulator.
struct Timeline {
  std::vector<TimelineSpan> spans;
  std::optional<double> oneStreamUs;  ///< The same steps on a single stream, where the run uses several.

  WARPGLASS_FIELDS(spans, oneStreamUs)
};

}  // namespace warpglass
