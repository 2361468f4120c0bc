#include "view/run_table.h"

#include "model/words.h"
#include "model/workspace.h"
#include "warpglass/command.h"

namespace warpglass::gui {

QStringList provenanceColumns() {
  return {"operation",     "kernel",         "source",        "cache",   "device", "driver_version", "runtime_version",
          "nvrtc_version", "cublas_version", "cudnn_version", "command", "search", "left_out"};
}

Table::Row provenanceOf(const Result& result) {
  const Versions& versions = result.device.versions;
  return {toQt(result.experiment.operation),
          kernelName(result.experiment),
          toQt(nameOf(result.device.kind)),
          toQt(nameOf(result.timing.cache)),
          toQt(result.device.name),
          toQt(versions.driver),
          toQt(versions.runtime),
          toQt(versions.nvrtc),
          toQt(versions.cublas),
          toQt(versions.cudnn),
          toQt(formatCommand(result.experiment)),
          toQt(result.search ? nameOf(result.search->extent) : ""),
          toQt(result.search ? result.search->leftOut : Text())};
}

QStringList estimateColumns() {
  return {"estimated_us",  "estimated_low_us",    "estimated_high_us",
          "estimate_card", "estimate_calibrated", "estimate_limit"};
}

Table::Row estimateCellsOf(const Result& result) {
  if (!result.estimate) return Table::Row(estimateColumns().size());
  const Estimate& estimate = *result.estimate;
  return {estimate.us,
          estimate.lowUs,
          estimate.highUs,
          toQt(estimate.card),
          std::int64_t{estimate.calibrated},
          toQt(nameOf(estimate.limit))};
}

Table tableOfRuns(const Workspace& workspace) {
  Table table{QStringList{"run", "verdict", "samples", "median_us", "lower_quartile_us", "upper_quartile_us",
                          "gb_per_s", "gflop_per_s", "summary"} +
              provenanceColumns() + estimateColumns() + QStringList{"name", "notes"}};
  for (const RunRecord& record : workspace.history()) {
    const Result& result = *record.result;
    const Timing& timing = result.timing;
    const Spread spread = spreadOf(timing.samplesUs);
    const auto measured = [&timing](std::optional<double> value) {
      return value && !timing.samplesUs.empty() ? Table::Cell(*value) : QString();
    };
    Table::Row& row = table.rows.emplace_back(
        Table::Row{std::int64_t{record.number}, toQt(nameOf(result.verdict)), std::ssize(timing.samplesUs),
                   measured(spread.median), measured(spread.lowerQuartile), measured(spread.upperQuartile),
                   measured(timing.gigabytesPerSecond()), measured(timing.gigaflopsPerSecond()), toQt(result.summary)});
    std::ranges::move(provenanceOf(result), std::back_inserter(row));
    std::ranges::move(estimateCellsOf(result), std::back_inserter(row));
    row.insert(row.end(), {toQt(record.remarks.name), toQt(record.remarks.notes)});
  }
  return table;
}

}  // namespace warpglass::gui
