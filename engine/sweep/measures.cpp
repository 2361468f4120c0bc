// The figures that a sweep plots and tabulates.
#include <algorithm>
#include <cmath>

#include "warpglass/sweep.h"

namespace warpglass {
namespace {

std::optional<Measurement> timed(const Timing& timing, Measure what) {
  if (timing.source != DeviceKind::Gpu || timing.samplesUs.empty()) return std::nullopt;
  const Spread spread = spreadOf(timing.samplesUs);
  if (what == Measure::Time) return Measurement{spread.median, spread.lowerQuartile, spread.upperQuartile};

  const auto rate = what == Measure::Bandwidth ? timing.gigabytesPerSecond() : timing.gigaflopsPerSecond();
  if (!rate) return std::nullopt;
  return Measurement{*rate, *rate * spread.median / spread.upperQuartile, *rate * spread.median / spread.lowerQuartile};
}

std::optional<Measurement> estimated(const Estimate& estimate, const Work& work, Measure what) {
  if (what == Measure::Time) return Measurement{estimate.us, estimate.lowUs, estimate.highUs, false, true};
  const double kilos = (what == Measure::Bandwidth ? work.bytes : work.flops) / 1e3;
  if (kilos <= 0 || estimate.lowUs <= 0) return std::nullopt;
  return Measurement{kilos / estimate.us, kilos / estimate.highUs, kilos / estimate.lowUs, false, true};
}

std::int64_t countOf(const Counts& counts, Measure what) {
  switch (what) {
    case Measure::GlobalSectors: return counts.globalLoadSectors + counts.globalStoreSectors;
    case Measure::GlobalRequests: return counts.globalLoadRequests + counts.globalStoreRequests;
    case Measure::SharedRequests: return counts.sharedLoadRequests + counts.sharedStoreRequests;
    case Measure::BankConflicts: return counts.sharedLoadConflicts + counts.sharedStoreConflicts;
    case Measure::DivergentBranches: return counts.divergentBranches;
    default: return counts.instructions;
  }
}

std::optional<double> timeOfSoundRun(const SweepPoint& point) {
  const auto time = point.result && !point.failed() ? measure(*point.result, Measure::Time) : std::nullopt;
  return time && !time->estimated ? std::optional(time->value) : std::nullopt;
}

using Cells = std::vector<std::pair<std::string, std::string>>;

std::string cell(std::optional<double> number) { return number ? formatValue(*number) : ""; }

Cells cellsOf(const std::optional<Estimate>& given, bool tied) {
  const Estimate estimate = given.value_or(Estimate{});
  Cells cells{{"estimated_us", cell(estimate.us)},
              {"estimated_low_us", cell(estimate.lowUs)},
              {"estimated_high_us", cell(estimate.highUs)},
              {"estimate_card", estimate.card},
              {"estimate_calibrated", estimate.calibrated ? "1" : "0"},
              {"estimate_limit", std::string(nameOf(estimate.limit))},
              {"tied_for_best", tied ? "1" : "0"}};
  for (auto& [column, value] : cells) {
    if (!given) value.clear();
  }
  return cells;
}

/// A refused point has the same columns, left blank.
Cells cellsOf(const Sweep& sweep, std::size_t index, bool tied) {
  Cells cells;
  for (std::size_t axis = 0; axis < sweep.axes.size(); ++axis) {
    for (const std::string& key : sweep.axes[axis].keys) {
      cells.emplace_back(key, sweep.axes[axis].values[sweep.placeOf(index, axis)]);
    }
  }
  const SweepPoint point = index < sweep.points.size() ? sweep.points[index] : SweepPoint{};
  const Result result = point.result.value_or(Result{});
  const bool sampled = !result.timing.samplesUs.empty();
  const Spread spread = spreadOf(result.timing.samplesUs);
  const auto ifSampled = [&](double number) { return sampled ? cell(number) : ""; };
  cells.insert(cells.end(), {{"verdict", std::string(point.result ? nameOf(result.verdict) : "refused")},
                             {"median_us", ifSampled(spread.median)},
                             {"lower_quartile_us", ifSampled(spread.lowerQuartile)},
                             {"upper_quartile_us", ifSampled(spread.upperQuartile)},
                             {"time_source", std::string(sampled ? nameOf(result.timing.source) : "")},
                             {"gflop_per_s", cell(result.timing.gigaflopsPerSecond())},
                             {"gb_per_s", cell(result.timing.gigabytesPerSecond())},
                             {"share_of_library", cell(shareOfLibrary(sweep, index))},
                             {"max_rel_error", result.check() ? cell(result.check()->maxRelError) : ""}});

  const auto names = namesOf(Measure{});
  for (auto counter = static_cast<std::size_t>(Measure::Instructions); counter < names.size(); ++counter) {
    std::string column(names[counter]);
    std::ranges::replace(column, '-', '_');
    const auto counted = measure(result, static_cast<Measure>(counter));
    cells.emplace_back(column, counted ? cell(counted->value) : "");
  }
  const Versions& versions = result.device.versions;
  cells.insert(cells.end(),
               {{"blocks_inspected", result.counters ? std::to_string(result.counters->blocksInspected) : ""},
                {"blocks", result.counters ? std::to_string(result.counters->blocksLaunched) : ""},
                {"device", result.device.name},
                {"driver", versions.driver},
                {"runtime", versions.runtime},
                {"nvrtc", versions.nvrtc},
                {"cublas", versions.cublas},
                {"cudnn", versions.cudnn},
                {"message", (point.result ? result.summary : point.refusal).english()},
                {"search", std::string(result.search ? nameOf(result.search->extent) : "")},
                {"left_out", result.search ? result.search->leftOut.english() : ""}});
  std::ranges::move(cellsOf(result.estimate, tied), std::back_inserter(cells));
  return cells;
}

}  // namespace

std::optional<Measurement> measure(const Result& result, Measure what) {
  if (!isCounter(what)) {
    // A GPU's run that was not timed has no figure, so that no estimate stands among measurements.
    if (result.device.isGpu() && !result.onlyEstimated) return timed(result.timing, what);
    return result.estimate ? estimated(*result.estimate, result.timing.work, what) : std::nullopt;
  }
  if (!result.counters || result.counters->blocksInspected == 0) return std::nullopt;
  const Counters& counters = *result.counters;
  const double count =
      std::round(static_cast<double>(countOf(counters.total, what)) * static_cast<double>(counters.blocksLaunched) /
                 static_cast<double>(counters.blocksInspected));
  return Measurement{count, count, count, counters.blocksInspected < counters.blocksLaunched};
}

Text titleOf(Measure what, bool estimated) {
  switch (what) {
    case Measure::Time: return estimated ? say("Estimated time (µs)") : say("Median time (µs)");
    case Measure::ArithmeticRate: return estimated ? say("Estimated rate (GFLOP/s)") : say("Arithmetic rate (GFLOP/s)");
    case Measure::Bandwidth: return estimated ? say("Estimated bandwidth (GB/s)") : say("Bandwidth (GB/s)");
    case Measure::Instructions: return say("Warp instructions");
    case Measure::GlobalSectors: return say("Global sectors (32 B each)");
    case Measure::GlobalRequests: return say("Global requests");
    case Measure::SharedRequests: return say("Shared requests");
    case Measure::BankConflicts: return say("Bank conflicts");
    case Measure::DivergentBranches: return say("Divergent branches");
  }
  return {};
}

Text formatMeasurement(const Measurement& measurement, Measure what) {
  if (measurement.estimated) {
    const auto plain = [what](double value) { return formatMeasurement({value}, what); };
    return say("estimated %1 (%2 to %3)", plain(measurement.value), plain(measurement.low), plain(measurement.high));
  }
  const Text whole = grouped(std::llround(measurement.value));
  const Text number = measurement.scaled ? say("about %1", whole) : whole;
  const Text rate = measurement.value < 100 ? roughly(measurement.value) : whole;
  switch (what) {
    case Measure::Time: return duration(measurement.value);
    case Measure::ArithmeticRate: return say("%1 GFLOP/s", rate);
    case Measure::Bandwidth: return say("%1 GB/s", rate);
    case Measure::Instructions: return say("%1 instructions", number);
    case Measure::GlobalSectors: return say("%1 sectors", number);
    case Measure::GlobalRequests:
    case Measure::SharedRequests: return say("%1 requests", number);
    case Measure::BankConflicts: return say("%1 bank conflicts", number);
    case Measure::DivergentBranches: return say("%1 divergent branches", number);
  }
  return {};
}

bool moreIsBetter(Measure what) { return what == Measure::ArithmeticRate || what == Measure::Bandwidth; }

Measure plottedMeasure(const Sweep& sweep) {
  const bool hasTimes = !sweep.firstRun() || sweep.firstRun()->device.isGpu() || isEstimated(sweep, Measure::Time);
  return sweep.plotted.value_or(hasTimes ? Measure::Time : Measure::GlobalSectors);
}

bool isEstimated(const Sweep& sweep, Measure what) {
  if (isCounter(what)) return false;
  return sweep.onlyEstimates || std::ranges::any_of(sweep.points, [](const SweepPoint& point) {
           return point.result && point.result->estimate && !point.result->device.isGpu();
         });
}

std::optional<double> shareOfLibrary(const Sweep& sweep, std::size_t point) {
  const auto own = point < sweep.points.size() ? timeOfSoundRun(sweep.points[point]) : std::nullopt;
  if (!own) return std::nullopt;
  const auto differsInImplementationAlone = [&](std::size_t other) {
    for (std::size_t axis = 0; axis < sweep.axes.size(); ++axis) {
      if (sweep.axes[axis].name() != "impl" && sweep.placeOf(other, axis) != sweep.placeOf(point, axis)) return false;
    }
    return true;
  };
  if (std::ranges::count(sweep.axes, "impl", &SweepAxis::name) == 0) return std::nullopt;
  for (std::size_t other = 0; other < sweep.points.size(); ++other) {
    const auto& result = sweep.points[other].result;
    if (!result || !result->libraryCall || !differsInImplementationAlone(other)) continue;
    if (const auto library = timeOfSoundRun(sweep.points[other])) return *library / *own;
  }
  return std::nullopt;
}

std::optional<std::size_t> bestPoint(const Sweep& sweep, Measure what) {
  std::optional<std::size_t> best;
  double bestValue = 0;
  for (std::size_t index = 0; index < sweep.points.size(); ++index) {
    const SweepPoint& point = sweep.points[index];
    const auto measured = point.result && !point.failed() ? measure(*point.result, what) : std::nullopt;
    if (measured && (!best || (moreIsBetter(what) ? measured->value > bestValue : measured->value < bestValue))) {
      best = index;
      bestValue = measured->value;
    }
  }
  return best;
}

std::vector<std::size_t> tiedForBest(const Sweep& sweep, Measure what) {
  const auto best = isEstimated(sweep, what) ? bestPoint(sweep, what) : std::nullopt;
  if (!best) return {};
  const Measurement top = *measure(*sweep.points[*best].result, what);
  const auto holds = [](const Measurement& range, double value) { return range.low <= value && value <= range.high; };
  std::vector<std::size_t> tied;
  for (std::size_t index = 0; index < sweep.points.size(); ++index) {
    const SweepPoint& point = sweep.points[index];
    const auto own = point.result && !point.failed() ? measure(*point.result, what) : std::nullopt;
    // As isTie, but also for rates, whose points may differ in their work.
    if (own && holds(top, own->value) && holds(*own, top.value)) tied.push_back(index);
  }
  if (tied.size() < 2) tied.clear();
  return tied;
}

std::vector<std::vector<std::string>> sweepTable(const Sweep& sweep) {
  std::vector<std::vector<std::string>> table(sweep.points.size() + 1);
  for (const auto& [column, value] : cellsOf(sweep, 0, false)) table.front().push_back(column);
  const std::vector<std::size_t> tied = tiedForBest(sweep, Measure::Time);
  for (std::size_t point = 0; point < sweep.points.size(); ++point) {
    for (auto& [column, value] : cellsOf(sweep, point, std::ranges::binary_search(tied, point)))
      table[point + 1].push_back(std::move(value));
  }
  return table;
}

}  // namespace warpglass
