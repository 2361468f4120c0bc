// One experiment, run over the values of one or two of its settings.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "warpglass/context.h"
#include "warpglass/engine.h"
#include "warpglass/figure_settings.h"
#include "warpglass/result.h"

namespace warpglass {

struct Preview;

constexpr std::size_t kMaxSweepAxes = 2, kMaxSweepPoints = 1000;

struct SweepAxis {
  /// They move together. Each is a parameter, `impl`, `grid`, `block`, or a scalar or macro of the user's kernel.
  std::vector<std::string> keys;
  std::vector<std::string> values;  ///< As the command line spells them.

  std::string name() const;  ///< "m+n+k"
  WARPGLASS_FIELDS(keys, values)
};

SweepAxis parseSweepAxis(std::string_view text);  ///< "m+n+k=256,512". Throws Refusal.

struct SweepPoint {
  std::optional<Result> result;
  Text refusal;  ///< Why there is no result.

  bool failed() const { return result && result->verdict == Verdict::Fail; }
  WARPGLASS_FIELDS(result, refusal)
};

/// What a sweep can plot. Times and rates are a GPU's, or else estimated; the rest are the simulator's counters.
enum class Measure {
  Time,
  ArithmeticRate,
  Bandwidth,
  Instructions,
  GlobalSectors,
  GlobalRequests,
  SharedRequests,
  BankConflicts,
  DivergentBranches,
};
WARPGLASS_NAMES(Measure, "time", "arithmetic-rate", "bandwidth", "instructions", "global-sectors", "global-requests",
                "shared-requests", "bank-conflicts", "divergent-branches")

struct Measurement {
  double value = 0;
  double low = 0, high = 0;  ///< The quartiles, or an estimate's range; for a counter, its value.
  bool scaled = false;       ///< A counter of some blocks, scaled up to the whole launch.
  bool estimated = false;
};

/// In µs, GFLOP/s, GB/s or a count. None where the run has no such figure: the simulator's time is never one.
std::optional<Measurement> measure(const Result& result, Measure what);
Text titleOf(Measure what, bool estimated = false);  ///< With its unit.
/// "4.1 µs", "about 1,200 sectors", "estimated 64 µs (52 µs to 79 µs)"
Text formatMeasurement(const Measurement& measurement, Measure what);
bool moreIsBetter(Measure what);
constexpr bool isCounter(Measure what) { return what >= Measure::Instructions; }

struct Sweep {
  Experiment base;
  std::vector<SweepAxis> axes;
  std::vector<SweepPoint> points;  ///< Those run so far, with the last axis fastest.
  std::optional<Measure> plotted;  ///< None for the time or, if no point has one, the global sectors.
  std::optional<bool> asHeatmap;   ///< With two axes; otherwise lines. None leaves it to the view.
  FigureSettings figure;
  bool onlyEstimates = false;  ///< Its points ask EstimateRun.

  std::size_t size() const;                                        ///< Of all points, run or not.
  std::size_t placeOf(std::size_t point, std::size_t axis) const;  ///< Which of that axis's values the point has.
  std::string labelOf(std::size_t point) const;                    ///< "impl=tiled, tile=8"
  Experiment experimentAt(std::size_t point) const;                ///< Throws Refusal.
  const Result* firstRun() const;                                  ///< None while every point is refused.

  WARPGLASS_FIELDS(base, axes, points, plotted, asHeatmap, figure, onlyEstimates)
};

/// A sweep with no points yet. Refuses unknown or repeated keys, and too many axes or points.
Sweep planSweep(Experiment base, std::vector<SweepAxis> axes);
/// Every sound implementation that the device and the type allow, each with its own launch.
Sweep sweepOfImplementations(const Experiment& base, const Preview& preview);
/// Blocks of 32 to 1,024 threads, with as many axes as the launch has, and a grid that follows the data.
Sweep sweepOfBlocks(const Experiment& base, const Preview& preview);
/// Each setting that can be varied, with values to start from.
std::vector<SweepAxis> suggestedAxes(const Preview& preview);

/// A point that is refused is an answer too. Throws Stopped, and a Refusal if a remote engine is lost.
SweepPoint runSweepPoint(Engine& engine, const Sweep& sweep, std::size_t point, const Context& context);

Measure plottedMeasure(const Sweep& sweep);
/// Whether the points' figures of this kind are estimates, and not measured or counted.
bool isEstimated(const Sweep& sweep, Measure what);
/// The library's median time over this point's, where the sweep has a library's run with the other setting the same.
std::optional<double> shareOfLibrary(const Sweep& sweep, std::size_t point);
/// The point that is not wrong and does best by this measure.
std::optional<std::size_t> bestPoint(const Sweep& sweep, Measure what);
/// The best point and the sound ones whose estimates tie with it, in the sweep's order. Empty where it stands alone.
std::vector<std::size_t> tiedForBest(const Sweep& sweep, Measure what);

/// A heading, then a row for each point so far, as CSV's cells.
std::vector<std::vector<std::string>> sweepTable(const Sweep& sweep);

}  // namespace warpglass
