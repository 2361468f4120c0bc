#include "cli/grade_table.h"

#include <fmt/ranges.h>

#include <set>

#include "warpglass/files.h"

namespace warpglass::cli {
namespace {

std::string placeOf(const Finding& finding) {
  if (finding.line == 0) return "";
  return fmt::format("{}{}line {}: ", finding.file, finding.file.empty() ? "" : ", ", finding.line);
}

std::string kindsOf(const std::vector<Finding>& findings, Severity severity) {
  std::set<std::string_view> kinds;
  for (const Finding& finding : findings) {
    if (finding.severity == severity) kinds.insert(nameOf(finding.kind));
  }
  return fmt::format("{}", fmt::join(kinds, " "));
}

}  // namespace

bool passes(const SweepPoint& point) { return point.result && !point.failed() && !point.result->partlySearched(); }

std::string_view gradeOf(const SweepPoint& point) {
  if (!point.result) return "refused";
  return !point.failed() && point.result->partlySearched() ? "incomplete" : nameOf(point.result->verdict);
}

std::string gradeHeading(const Sweep& sweep) {
  std::vector<std::string> cells{"submission"};
  for (const SweepAxis& axis : sweep.axes) cells.insert(cells.end(), axis.keys.begin(), axis.keys.end());
  cells.insert(cells.end(), {"verdict", "summary", "errors", "advice", "mismatches", "median_us", "findings",
                             "estimated_us", "estimated_low_us", "estimated_high_us", "limit"});
  return csvLine(cells);
}

std::string gradeRow(const std::filesystem::path& submission, const Sweep& sweep, std::size_t point) {
  std::vector<std::string> cells{submission};
  for (std::size_t axis = 0; axis < sweep.axes.size(); ++axis) {
    cells.insert(cells.end(), sweep.axes[axis].keys.size(), sweep.axes[axis].values[sweep.placeOf(point, axis)]);
  }
  const auto& [result, refusal] = sweep.points[point];
  if (!result) {
    cells.insert(cells.end(), {"refused", refusal.english(), "", "", "", "", "", "", "", "", ""});
    return csvLine(cells);
  }
  std::vector<std::string> findings;
  for (const Finding& finding : result->findings) {
    findings.push_back(placeOf(finding) + finding.message.english());
  }
  const auto time = measure(*result, Measure::Time);
  cells.insert(cells.end(), {std::string(gradeOf(sweep.points[point])), result->summary.english(),
                             kindsOf(result->findings, Severity::Error), kindsOf(result->findings, Severity::Advice),
                             result->check() ? std::to_string(result->check()->mismatches) : "",
                             time && !time->estimated ? fmt::format("{:.6g}", time->value) : "",
                             fmt::format("{}", fmt::join(findings, " | "))});
  const std::optional<Estimate>& estimate = result->estimate;
  for (const auto us : {&Estimate::us, &Estimate::lowUs, &Estimate::highUs}) {
    cells.push_back(estimate ? fmt::format("{:.4g}", (*estimate).*us) : "");
  }
  cells.emplace_back(estimate ? nameOf(estimate->limit) : "");
  return csvLine(cells);
}

}  // namespace warpglass::cli
