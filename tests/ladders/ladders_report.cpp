#include "ladders/ladders_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

namespace warpglass::testing {
namespace {

std::string captionOf(const DeviceInfo& device) {
  const Versions& versions = device.versions;
  return fmt::format("{}, CUDA {}", device.name, versions.runtime) +
         (versions.cublas.empty() ? "" : ", cuBLAS " + versions.cublas) +
         (versions.cudnn.empty() ? "" : ", cuDNN " + versions.cudnn);
}

std::string timeOf(double us) { return us < 1000 ? fmt::format("{:.1f} µs", us) : fmt::format("{:.2f} ms", us / 1000); }

/// Nothing if there are no rows.
std::string section(std::string_view title, std::string_view head, const std::string& rows) {
  return rows.empty() ? ""
                      : fmt::format("\n{}{}\n{}", title.empty() ? "" : fmt::format("### {}\n\n", title), head, rows);
}

std::string_view mark(bool lacksSearch) { return lacksSearch ? "†" : ""; }

std::string headlineRow(const Contest& contest) {
  const Measurement& best = contest.rungs.back();
  return fmt::format("| `{}` {} | {} | {} | {} {} | **{:.2f}**{} |\n", contest.entry.operation, contest.entry.title,
                     timeOf(best.medianUs), best.rate, contest.library.name, timeOf(contest.libraryUs()),
                     contest.share(), mark(contest.lacksSearch));
}

std::string lowerRungRows(const Contest& contest) {
  std::string rows;
  for (const Measurement& rung : std::span(contest.rungs).first(contest.rungs.size() - 1)) {
    rows += fmt::format("| {} | `{}` | {} | {} | {:.2f} |\n",
                        rows.empty() ? fmt::format("`{}` {}", contest.entry.operation, contest.entry.title) : "",
                        rung.name, timeOf(rung.medianUs), rung.rate, contest.shareOf(rung));
  }
  return rows;
}

std::string shapeRow(const Contest& contest) {
  return fmt::format("| {} | {} | {} | {} | {:.2f}{} |\n", contest.entry.title, timeOf(contest.rungs.back().medianUs),
                     timeOf(contest.library.medianUs),
                     contest.searchUs ? timeOf(*contest.searchUs) + (contest.searchIsRough ? "‡" : "") : "",
                     contest.share(), mark(contest.lacksSearch));
}

/// The contests of one suite.
class Standing {
 public:
  Standing(const Suite& suite, const std::vector<Contest>& all) : suite_(suite) {
    std::ranges::copy_if(all, std::back_inserter(contests_),
                         [&](const Contest& contest) { return contest.entry.suite == &suite; });
  }

  bool empty() const { return contests_.empty(); }
  const Contest& worst() const { return *std::ranges::min_element(contests_, {}, &Contest::share); }
  double geometricMean(double (Contest::*share)() const = &Contest::share) const {
    double sum = 0;
    for (const Contest& contest : contests_) sum += std::log((contest.*share)());
    return std::exp(sum / static_cast<double>(contests_.size()));
  }

  /// A mean that lacks some of its shapes says so.
  std::string summaryRow() const {
    const auto planned = std::ranges::count(allEntries(), &suite_, &Entry::suite), held = std::ssize(contests_);
    return fmt::format("| {} | {} | **{:.2f}**{} | {:.2f} | {} | {:.2f} |\n", suite_.title,
                       held == planned ? std::to_string(held) : fmt::format("{} of {}", held, planned), geometricMean(),
                       mark(std::ranges::any_of(contests_, &Contest::lacksSearch)), worst().share(),
                       planned > 1 ? worst().entry.title : "", geometricMean(&Contest::shareOfDefault));
  }

  std::string shapeTable() const {
    std::string rows;
    for (const Contest& contest : contests_) rows += shapeRow(contest);
    return section(suite_.title, "| Shape | `tuned` | Library | Its search | Share |\n|---|--:|--:|--:|--:|", rows);
  }

 private:
  const Suite& suite_;
  std::vector<Contest> contests_;
};

// The chart's geometry, in pixels.
constexpr int kWidth = 960, kLeft = 130, kLabelWidth = 140, kRow = 19, kTop = 56;

std::string label(double x, int y, std::string_view text, std::string_view attributes = "") {
  return fmt::format("<text x='{:.0f}' y='{}' {}>{}</text>\n", x, y, attributes, text);
}

std::string bar(const Contest& contest, const Measurement& rung, double perShare, int y) {
  const double share = contest.shareOf(rung), length = share * perShare;
  const bool best = &rung == &contest.rungs.back();
  return label(kLeft - 8, y + 12, rung.name, "text-anchor='end'") +
         fmt::format("<rect x='{}' y='{}' width='{:.1f}' height='15' fill='{}'/>\n", kLeft, y, length,
                     best ? "#0072b2" : "#9ecae1") +
         label(kLeft + (length + kLabelWidth > perShare ? std::max(length, perShare) : length) + 6, y + 12,
               fmt::format("{:.2f} · {}", share, rung.rate));
}

}  // namespace

std::string ladderTables(const std::vector<Contest>& contests, const DeviceInfo& device) {
  std::string headlines, rungs, summaries, suites, others;
  for (const Contest& contest : contests) {
    if (contest.entry.floor) {
      headlines += headlineRow(contest);
      rungs += lowerRungRows(contest);
    } else if (!contest.entry.suite) {
      others += fmt::format("| `{}` {}", contest.entry.operation, shapeRow(contest));
    }
  }
  for (const Suite& suite : kSuites) {
    const Standing standing(suite, contests);
    if (standing.empty()) continue;
    summaries += standing.summaryRow();
    suites += standing.shapeTable();
  }
  std::string caveat;
  if (std::ranges::any_of(contests, &Contest::lacksSearch))
    caveat += " A share with a † lacks the library's search, and may be too high.";
  if (std::ranges::any_of(contests, &Contest::searchIsRough))
    caveat += " At a ‡ the search's winner misses the tolerance, and its time counts all the same.";
  return fmt::format("Measured on {}.{}\n", captionOf(device), caveat) +
         section("", "| Work | Best rung | Rate | Against | Share |\n|---|--:|--:|--:|--:|", headlines) +
         section("Shapes from real networks",
                 "| Work | Shapes | Geometric mean | Worst | The worst shape | Mean with no search "
                 "|\n|---|--:|--:|--:|---|--:|",
                 summaries) +
         section("The rungs below", "| Work | Rung | Time | Rate | Share |\n|---|---|--:|--:|--:|", rungs) + suites +
         section("Other shapes",
                 "| Operation | Shape | `tuned` | Library | Its search | Share |\n|---|---|--:|--:|--:|--:|", others);
}

std::string missedFloors(const std::vector<Contest>& contests) {
  std::string lines;
  const auto hold = [&](const std::string& what, double share, double floor) {
    if (share < floor) lines += fmt::format("Below its floor of {:.2f}: {}, at {:.3f}\n", floor, what, share);
  };
  for (const Contest& contest : contests) {
    hold(contest.entry.operation + " " + contest.entry.title, contest.share(), contest.entry.floor.value_or(0));
  }
  for (const Suite& suite : kSuites) {
    const Standing standing(suite, contests);
    if (standing.empty()) continue;
    hold(fmt::format("the mean of {}", suite.name), standing.geometricMean(), suite.meanFloor);
    hold(fmt::format("the worst of {}", suite.name), standing.worst().share(), suite.worstFloor);
  }
  return lines;
}

std::string ladderChart(const std::vector<Contest>& contests, const DeviceInfo& device) {
  double largest = 1;
  for (const Contest& contest : contests) {
    if (!contest.entry.floor) continue;
    for (const Measurement& rung : contest.rungs) largest = std::max(largest, contest.shareOf(rung));
  }
  const double perShare = (kWidth - kLeft - kLabelWidth) / largest;
  std::string body;
  int y = kTop;
  for (const Contest& contest : contests) {
    if (!contest.entry.floor) continue;
    body += label(12, y + 13,
                  fmt::format("{} {}, against {}", contest.entry.operation, contest.entry.title, contest.library.name),
                  "font-weight='bold'");
    y += kRow;
    const int first = y;
    for (const Measurement& rung : contest.rungs) {
      body += bar(contest, rung, perShare, y);
      y += kRow;
    }
    body +=
        fmt::format("<path d='M{:.1f} {}V{}' stroke='#222' stroke-dasharray='3 2'/>\n", kLeft + perShare, first - 3, y);
    y += 6;
  }
  return fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='0 0 {0} {1}' font-family='sans-serif' "
      "font-size='12' fill='#222'>\n<rect width='{0}' height='{1}' fill='white'/>\n{2}{3}{4}</svg>\n",
      kWidth, y + 6,
      label(12, 24, "Each rung's share of the library's speed (dashed line: 1)", "font-size='16' font-weight='bold'"),
      label(12, 43, captionOf(device) + "; medians with a cold L2 cache", "fill='#555'"), body);
}

}  // namespace warpglass::testing
