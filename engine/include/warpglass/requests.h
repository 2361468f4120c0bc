// Running an experiment, and asking about a run.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "warpglass/context.h"
#include "warpglass/engine.h"
#include "warpglass/result.h"

namespace warpglass {

struct Machine {
  std::vector<DeviceInfo> devices;  ///< The GPUs, then the simulator. `auto` takes the first.
  std::vector<Component> components;

  WARPGLASS_FIELDS(devices, components)
};

struct ListDevices {
  using Answer = Machine;
  bool withComponents = false;  ///< Slower: it loads the libraries.

  WARPGLASS_FIELDS(withComponents)
};

/// Something wrong with a launch, known before it runs.
struct LaunchNote {
  bool breaksLimit = false;               ///< Otherwise it only misses data, and can be run.
  Culprit::Kind culprit = Culprit::Grid;  ///< Grid, Block or Shared.
  Text message;
  Text fixLabel;  ///< "Use a grid of 5 × 3"
  LaunchShape fix;

  WARPGLASS_FIELDS(breaksLimit, culprit, message, fixLabel, fix)
};

struct Preview {
  Experiment experiment;  ///< With the implementation and the parameters' defaults filled in.
  DeviceInfo device;
  std::vector<TensorInfo> tensors;
  std::optional<KernelSource> source;
  std::optional<LaunchShape> launch;  ///< None for a library, which chooses its own.
  Text whyBlockIsFixed;
  std::vector<LaunchNote> notes;
  bool risky = false;  ///< On a GPU it might fault, hang or run for seconds.

  WARPGLASS_FIELDS(experiment, device, tensors, source, launch, whyBlockIsFixed, notes, risky)
};

/// Quick: it compiles, allocates and runs nothing. Bad sizes and names are refused as Run would refuse them.
struct PreviewRun {
  using Answer = Preview;
  Experiment experiment;

  WARPGLASS_FIELDS(experiment)
};

struct SimulationForecast {
  double seconds = 0;                 ///< Of simulation. 0 on a GPU.
  std::optional<Experiment> smaller;  ///< Offered above kLongSimulationSeconds.

  WARPGLASS_FIELDS(seconds, smaller)
};
constexpr double kLongSimulationSeconds = 10;

/// How long the simulator would take, from timing a few of the launch's blocks.
struct ForecastSimulation {
  using Answer = SimulationForecast;
  Experiment experiment;

  WARPGLASS_FIELDS(experiment)
};

struct Run {
  using Answer = Result;
  Experiment experiment;

  WARPGLASS_FIELDS(experiment)
};

/// Samples blocks, so it is quick at any size. The result is unchecked, unless the kernel does not compile or cannot
/// be launched, and has no tensors to read. Refused for a program and for a library's call.
struct EstimateRun {
  using Answer = Result;
  Experiment experiment;

  WARPGLASS_FIELDS(experiment)
};

/// Goes on sampling a run, and reports the samples as progress. Answers with their number when it has taken
/// `samples`; the caller may stop it sooner.
struct RepeatRun {
  using Answer = std::int64_t;
  RunId run = 0;
  std::int64_t samples = 1'000'000;

  WARPGLASS_FIELDS(run, samples)
};

// The engine keeps the tensors of its latest runs. A question about an older one is refused.

struct ReadErrorMap {
  using Answer = ErrorMap;
  RunId run = 0;
  std::string tensor;
  Region region;
  int width = 0, height = 0;  ///< At the most.

  WARPGLASS_FIELDS(run, tensor, region, width, height)
};

/// The worst element of a region, as the error map shows it; the first, for a tensor without a reference.
struct ReadElement {
  using Answer = ElementReport;
  RunId run = 0;
  std::string tensor;
  Region region;

  WARPGLASS_FIELDS(run, tensor, region)
};

struct ValueMap {
  Region region;
  int width = 0, height = 0;
  std::vector<double> values;  ///< Row by row; each pixel holds its first element. NaN past a vector's end.

  WARPGLASS_FIELDS(region, width, height, values)
};

struct ReadValues {
  using Answer = ValueMap;
  enum class Which { Before, After, Reference };
  RunId run = 0;
  std::string tensor;
  Which which = Which::After;
  Region region;
  int width = 0, height = 0;

  WARPGLASS_FIELDS(run, tensor, which, region, width, height)
};
WARPGLASS_NAMES(ReadValues::Which, "before", "after", "reference")

/// A whole tensor after the run.
struct ReadTensor {
  using Answer = Array;
  RunId run = 0;
  std::string tensor;

  WARPGLASS_FIELDS(run, tensor)
};

struct HostProgram {
  std::string text;
  int workLine = 1;  ///< Where the launches or calls begin, after the preparations.

  WARPGLASS_FIELDS(text, workLine)
};

/// A complete .cu program that makes the experiment's allocations, copies and launches.
struct WriteHostProgram {
  using Answer = HostProgram;
  Experiment experiment;

  WARPGLASS_FIELDS(experiment)
};

struct Roofs {
  struct Arithmetic {
    std::string name;  ///< "f32", "tf32", "f16", "f64"
    double gigaflopsPerSecond = 0;

    WARPGLASS_FIELDS(name, gigaflopsPerSecond)
  };
  double copyGigabytesPerSecond = 0;  ///< A device-to-device copy of 2²⁶ floats, read and written.
  std::vector<Arithmetic> arithmetic;

  WARPGLASS_FIELDS(copyGigabytesPerSecond, arithmetic)
};

/// The most that this GPU is measured to deliver. For the simulator, the rates that its card's estimates rest on.
struct MeasureRoofs {
  using Answer = Roofs;
  DeviceChoice device;

  WARPGLASS_FIELDS(device)
};

}  // namespace warpglass
